from django.db import models
from django.urls import reverse
from msgspec.structs import replace

from campaigns.models import Campaign
from characters.items.treasure import Treasure
from characters.items.values import LeftItem, Thing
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
    treasure = TypedJSONField[tuple[Treasure, ...]](default=list)
    # All of it is found, whatever each entry says.
    treasure_dropped = models.BooleanField(default=False)
    # The pile, while the party is elsewhere.
    left_behind = TypedJSONField[tuple[LeftItem, ...]](default=list)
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
    def hoard(self) -> list[Treasure]:
        """All its treasure, found or not."""
        if self.treasure_dropped:
            return [replace(treasure, found=True) for treasure in self.treasure]
        return list(self.treasure)

    @property
    def unfound(self) -> list[Treasure]:
        return [treasure for treasure in self.hoard if not treasure.found]

    @property
    def finds(self) -> tuple[Find, ...]:
        return tuple(treasure.find for treasure in self.hoard)

    @property
    def things(self) -> list[Thing]:
        return [*self.hoard]
