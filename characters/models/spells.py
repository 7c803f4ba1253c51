from collections.abc import Sequence
from functools import lru_cache
from typing import Any, get_args

import msgspec
from django.db import models
from django.db.models import Q, QuerySet

from campaigns.models import Campaign
from rules import effects, limits, spells
from rules.characters.sheets import Sheet
from rules.conditions import Bane, Condition
from rules.dice import Dice
from web.speed import built_once
from web.typed_json import TypedJSONField


class Spell(models.Model):
    """Shared, or one campaign's. A scroll or book holds its own copy, which no edit changes."""

    campaign = models.ForeignKey(
        Campaign, models.CASCADE, null=True, editable=False, related_name="own_spells"
    )
    name = models.CharField(max_length=limits.NAME - len("Scroll of "))
    level = models.PositiveSmallIntegerField(
        default=1, choices=[(level, level) for level in range(1, limits.SPELL_LEVEL + 1)]
    )
    fighting = models.BooleanField(default=False, help_text="Lasts the fight instead of the day.")
    whole_room = models.BooleanField(
        default=False, help_text="Takes anyone in the room instead of one target per level."
    )
    save_avoids = models.BooleanField(default=False)
    danger = models.CharField(
        max_length=10,
        blank=True,
        choices=[(size, f"{dice}, kills a {size}") for size, dice in effects.DANGERS.items()],
    )
    healing = models.CharField(max_length=40, blank=True, help_text="Dice, such as 1d8.")
    puts_out = models.BooleanField(default=False, help_text="Its targets stop fighting.")
    text = models.TextField(blank=True, max_length=limits.DESCRIPTION)
    lists = TypedJSONField[tuple[str, ...]](default=list, blank=True)
    condition = TypedJSONField[Condition | None](null=True, blank=True)
    kind = models.CharField(
        max_length=10,
        blank=True,
        choices=[(bane, bane) for bane in get_args(Bane) if bane],
        help_text="Whoever is immune to this is not affected.",
    )

    class Meta:
        ordering = ["level", "name"]
        constraints = [
            models.UniqueConstraint(
                fields=["name"], condition=Q(campaign=None), name="shared_spells_differ"
            ),
            models.UniqueConstraint(fields=["campaign", "name"], name="own_spells_differ"),
        ]

    def __str__(self) -> str:
        return f"{self.name} (level {self.level})"

    def rules(self) -> effects.Spell:
        return effects.Spell(
            self.name,
            self.level,
            self.fighting,
            self.whole_room,
            self.save_avoids,
            msgspec.convert(self.danger, effects.DangerSize) if self.danger else None,
            Dice.parse(self.healing) if self.healing else None,
            self.puts_out,
            self.text,
            self.lists,
            self.condition,
            msgspec.convert(self.kind, Bane),
        )

    @staticmethod
    def columns(spell: effects.Spell) -> dict[str, Any]:
        """The reverse of `rules`."""
        return {
            "name": spell.name,
            "level": spell.level,
            "fighting": spell.fighting,
            "whole_room": spell.whole_room,
            "save_avoids": spell.save,
            "danger": spell.danger or "",
            "healing": str(spell.healing or ""),
            "puts_out": spell.puts_out,
            "text": spell.text,
            "lists": spell.lists,
            "condition": spell.condition,
            "kind": spell.kind,
        }

    @staticmethod
    def rows_in(campaign_id: int) -> list["Spell"]:
        """The shared spells and the campaign's own, which win over those of the same name."""
        return _winners(_stored(campaign_id))

    @staticmethod
    def values_in(campaign_id: int) -> tuple[effects.Spell, ...]:
        return _values(tuple(_stored(campaign_id)))

    @staticmethod
    def known(
        campaign_id: int, sheet: Sheet, learned: tuple[spells.Learned, ...]
    ) -> tuple[effects.Spell, ...]:
        """A caster's spells, as the campaign's list has them now."""
        caster, listed = sheet.character_class, Spell.values_in(campaign_id)
        if caster.knows_whole_list:
            return spells.on_list(listed, caster.spells, sheet.top_spell_level)
        current = {spell.name: spell for spell in listed}
        known = [current.get(lesson.spell.name, lesson.spell) for lesson in learned]
        return tuple(sorted(known, key=lambda spell: (spell.level, spell.name)))


@built_once
def _stored(campaign_id: int) -> QuerySet[Spell, tuple[Any, ...]]:
    return Spell.objects.filter(Q(campaign=None) | Q(campaign=campaign_id)).values_list()


def _winners(rows: Sequence[tuple[Any, ...]]) -> list[Spell]:
    found = sorted((Spell(*row) for row in rows), key=lambda spell: spell.campaign_id is not None)
    by_name = {spell.name.casefold(): spell for spell in found}
    return sorted(by_name.values(), key=lambda spell: (spell.level, spell.name))


@lru_cache(maxsize=64)
def _values(rows: tuple[tuple[Any, ...], ...]) -> tuple[effects.Spell, ...]:
    """A caster's sheet asks at every refresh, and the rows rarely change."""
    return tuple(spell.rules() for spell in _winners(rows))
