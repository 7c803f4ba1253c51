from django.db import models
from django.urls import reverse

from campaigns.models import Campaign
from characters.models import Floor
from rules import limits
from rules.items.treasure import Find
from rules.monsters.stats import Group
from web.typed_json import TypedJSONField


class Encounter(models.Model):
    """Prepared for later. It holds copies of its monsters, and treasure that is not yet items."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=limits.NAME)
    notes = models.TextField(blank=True)
    # False for a room's, which its adventure shows instead of the list of encounters.
    listed = models.BooleanField(default=True)
    # Who is there now, and who was at first if play has changed that.
    monsters = TypedJSONField[tuple[Group, ...]](default=list)
    stocked = TypedJSONField[tuple[Group, ...] | None](null=True, blank=True)
    treasure = TypedJSONField[tuple[Find, ...]](default=list)
    # Where the items lie that the party has left in its room.
    floor = models.OneToOneField(Floor, models.SET_NULL, null=True, blank=True)
    position = models.PositiveIntegerField(default=0)
    played = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("encounter", args=[self.campaign_id, self.pk])

    @property
    def stocked_groups(self) -> tuple[Group, ...]:
        return self.monsters if self.stocked is None else self.stocked

    @property
    def unfound(self) -> list[Find]:
        return [find.rest for find in self.treasure if not find.found]
