import msgspec
from django.db import models
from django.urls import reverse

from campaigns.models import Campaign, LogEntry
from characters.models import Character
from characters.things import Thing
from rules import limits
from rules.monsters import Group, Monster


class Encounter(models.Model):
    """Prepared for later. It holds copies of its monsters, and treasure that is not yet items."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=limits.NAME)
    notes = models.TextField(blank=True)
    monsters = models.JSONField(default=list)
    treasure = models.JSONField(default=list)
    treasure_dropped = models.BooleanField(default=False)
    position = models.PositiveIntegerField(default=0)
    played = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "pk"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("encounter", args=[self.campaign_id, self.pk])

    @property
    def groups(self) -> tuple[Group, ...]:
        return msgspec.convert(self.monsters, tuple[Group, ...])

    @property
    def things(self) -> list[Thing]:
        return msgspec.convert(self.treasure, list[Thing])


class Hireling(models.Model):
    """A monster that stays with the party. At 0 hp it is dead."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="hirelings")
    name = models.CharField(max_length=limits.NAME)
    monster = models.JSONField()
    hp = models.PositiveIntegerField()
    max_hp = models.PositiveIntegerField()
    fighting = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def stats(self) -> Monster:
        return msgspec.convert(self.monster, Monster)

    @property
    def level(self) -> int:
        return self.stats.hit_dice.level

    def save_hp(self, hp: int, cause: str = "") -> None:
        self.hp = hp
        self.save(update_fields=["hp"])


class Wound(models.Model):
    """What a danger did outside a fight, so that the GM can take it back."""

    entry = models.ForeignKey(LogEntry, models.CASCADE, related_name="wounds")
    character = models.ForeignKey(Character, models.CASCADE, null=True)
    hireling = models.ForeignKey(Hireling, models.CASCADE, null=True)
    hp_before = models.PositiveIntegerField()
    hp_after = models.PositiveIntegerField()

    def __str__(self) -> str:
        return f"{self.character or self.hireling}: {self.hp_before} to {self.hp_after} hp"
