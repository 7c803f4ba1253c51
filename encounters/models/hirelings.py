from decimal import Decimal

from django.db import models

from campaigns.models import Campaign
from rules import limits
from rules.conditions import Conditions
from rules.monsters.stats import Monster
from web.typed_json import TypedJSONField


class Hireling(models.Model):
    """A monster that stays with the party. At 0 hp it is dead."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="hirelings")
    name = models.CharField(max_length=limits.NAME)
    monster = TypedJSONField[Monster]()
    hp = models.PositiveIntegerField()
    max_hp = models.PositiveIntegerField()
    fighting = models.BooleanField(default=False)
    conditions = TypedJSONField[Conditions](default=list, blank=True)
    # The breaths and spells that it has used, once for each use, and on which day.
    used = TypedJSONField[tuple[str, ...]](default=list, blank=True)
    used_on = models.PositiveIntegerField(default=0)
    # Gold pieces a day, and the clock time up to which they are paid.
    wage = models.DecimalField(max_digits=9, decimal_places=2, default=Decimal(0))
    paid_until = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name

    @property
    def level(self) -> int:
        return self.monster.hit_dice.level

    def save_hp(self, hp: int, cause: str = "") -> None:
        self.hp = hp
        self.save(update_fields=["hp"])
