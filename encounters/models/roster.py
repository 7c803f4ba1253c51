import unicodedata
from itertools import groupby
from typing import Any

from django.db import models

from campaigns.models import Campaign
from rules import limits
from rules.dice import Dice
from rules.monsters import stats
from rules.monsters.powers import Powers
from web.typed_json import TypedJSONField


def folded(name: str) -> str:
    """As it is searched for: with no case, accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(
        letter for letter in letters if not unicodedata.combining(letter) and letter not in "'‘’`ʼ"
    )


class Monster(models.Model):
    """A roster entry: shared by the whole server, or one campaign's own."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, null=True, blank=True, related_name="monsters", db_index=False
    )
    name = models.CharField(max_length=limits.NAME)
    # For search and order: SQLite ignores case in ASCII letters only.
    folded_name = models.TextField(editable=False)
    ac_descending = models.SmallIntegerField("descending AC")
    ac_ascending = models.SmallIntegerField("ascending AC")
    hd = models.FloatField("hit dice", help_text="0.5 for anything below one die.")
    hd_bonus = models.SmallIntegerField("hp bonus", default=0)
    hp = TypedJSONField[tuple[int, ...]]("printed hp", default=list, blank=True)
    hp_dice = models.CharField(max_length=40, blank=True, help_text="Only if not the usual d8s.")
    movement = models.CharField(max_length=limits.SHORT_NOTE, blank=True)
    fearless = models.BooleanField(default=False, help_text="Never checks morale.")
    notes = models.TextField(max_length=limits.DESCRIPTION, blank=True)
    source = models.TextField("original text", max_length=limits.NOTES, blank=True)
    powers = TypedJSONField[Powers](default=list, blank=True)

    class Meta:
        ordering = ["folded_name", "pk"]
        indexes = [models.Index(fields=["folded_name", "id", "campaign"])]

    def __str__(self) -> str:
        return self.name

    def save(self, *args: Any, **kwargs: Any) -> None:
        self.folded_name = folded(self.name)
        super().save(*args, **kwargs)

    def stats(self) -> stats.Monster:
        routines = groupby(self.attacks.all(), key=lambda attack: attack.routine)
        return stats.Monster(
            name=self.name,
            ac_descending=self.ac_descending,
            ac_ascending=self.ac_ascending,
            hit_dice=stats.HitDice(self.hd, self.hd_bonus),
            routines=tuple(
                tuple(blow for attack in attacks for blow in attack.blows())
                for _, attacks in routines
            ),
            hp=self.hp,
            hp_dice=Dice.parse(self.hp_dice) if self.hp_dice else None,
            movement=self.movement,
            fearless=self.fearless,
            notes=self.notes,
            source=self.source,
            powers=self.powers,
        )


class MonsterAttack(models.Model):
    monster = models.ForeignKey(Monster, models.CASCADE, related_name="attacks")
    routine = models.PositiveSmallIntegerField(
        default=1, help_text="1 is the usual one; 2 and up are what it can do instead."
    )
    count = models.PositiveSmallIntegerField(default=1)
    name = models.CharField(max_length=limits.NAME, blank=True)
    damage = models.CharField(max_length=40, blank=True)
    effect = models.CharField(max_length=limits.SHORT_NOTE, blank=True)

    class Meta:
        ordering = ["routine", "pk"]
        verbose_name = "attack"

    def __str__(self) -> str:
        return f"{self.count} × {self.name or 'attack'}"

    def blows(self) -> list[stats.Attack]:
        damage = Dice.parse(self.damage) if self.damage else None
        return [stats.Attack(self.name, damage, self.effect)] * self.count
