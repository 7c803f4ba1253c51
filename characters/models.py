import uuid
from decimal import Decimal
from functools import lru_cache
from typing import Any, get_args

import msgspec
from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.functional import cached_property

from campaigns import sql
from campaigns.models import Campaign, Membership
from rules import clock, effects, experience, limits, spells
from rules.conditions import Bane, Condition
from rules.dice import Dice
from rules.gear import Weapon
from rules.sheets import Sheet

# Room for a killer's name, a weapon's and the words between them.
CAUSE_LENGTH = 3 * limits.NAME


class Character(models.Model):
    class Status(models.TextChoices):
        ACTIVE = "active", "with the party"
        PRISONER = "prisoner", "prisoner"
        DEAD = "dead", "dead"
        RETIRED = "retired", "retired"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    player = models.ForeignKey(
        Membership, models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    # Whether a player may claim it while nobody plays it.
    offered = models.BooleanField(default=True)
    name = models.CharField(max_length=limits.NAME)
    description = models.TextField(blank=True)
    notes = models.TextField(blank=True)

    # Empty for the kit's first.
    class_name = models.CharField(max_length=40, blank=True)
    level = models.PositiveSmallIntegerField(default=1)
    hp = models.PositiveIntegerField()
    max_hp = models.PositiveIntegerField()
    armour = models.CharField(max_length=40)
    armour_bonus = models.SmallIntegerField(default=0)
    shield = models.BooleanField(default=False)
    shield_bonus = models.SmallIntegerField(default=0)
    weapons = models.JSONField()
    # Each is a `rules.spells.Learned`.
    learned = models.JSONField(default=list, blank=True)
    spell_levels_used = models.PositiveSmallIntegerField(default=0)
    conditions = models.JSONField(default=list, blank=True)
    # The sum of the ledger's entries; only `ledger.py` writes it.
    xp = models.BigIntegerField(default=0)

    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    fighting = models.BooleanField(default=False)
    fell_at = models.PositiveIntegerField(null=True, blank=True)
    died_at = models.PositiveIntegerField(null=True, blank=True)
    how_fell = models.CharField(max_length=CAUSE_LENGTH, blank=True)
    # Kept at death, since a change of ruleset would word it differently.
    last_stat_line = models.TextField(blank=True)
    # Whether their gear has gone to the pile since they died.
    stripped = models.BooleanField(default=False)

    # A stunt or save that the GM is waiting for.
    asked_roll = models.CharField(max_length=20, blank=True)
    asked_modifier = models.SmallIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(condition=Q(hp__lte=models.F("max_hp")), name="hp_within_max")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("sheet", args=[self.campaign_id, self.pk])

    @property
    def sheet(self) -> Sheet:
        return Sheet(
            ruleset=self.campaign.ruleset,
            name=self.name,
            level=self.level,
            hp=self.hp,
            max_hp=self.max_hp,
            armour=self.armour,
            armour_bonus=self.armour_bonus,
            shield=self.shield,
            shield_bonus=self.shield_bonus,
            weapons=msgspec.convert(self.weapons, tuple[Weapon, ...]),
            class_name=self.class_name,
            conditions=self.borne,
        )

    @property
    def borne(self) -> tuple[Condition, ...]:
        return msgspec.convert(self.conditions, tuple[Condition, ...]) if self.conditions else ()

    @property
    def learned_spells(self) -> tuple[spells.Learned, ...]:
        return msgspec.convert(self.learned, tuple[spells.Learned, ...])

    @property
    def known_spells(self) -> tuple[effects.Spell, ...]:
        """As the campaign's list has them now. It takes one query, and none for a non-caster."""
        caster = self.campaign.ruleset.class_named(self.class_name)
        if not caster.spells:
            return ()
        listed = Spell.values_in(self.campaign_id)
        if caster.knows_whole_list:
            return spells.on_list(listed, caster.spells, self.sheet.top_spell_level)
        current = {spell.name: spell for spell in listed}
        known = [current.get(one.spell.name, one.spell) for one in self.learned_spells]
        return tuple(sorted(known, key=lambda spell: (spell.level, spell.name)))

    @property
    def spell_levels_left(self) -> int:
        return max(0, self.sheet.spell_levels - self.spell_levels_used)

    @property
    def progress(self) -> experience.Progress:
        return experience.progress(self.campaign.ruleset, self.level, self.xp, self.class_name)

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def state(self) -> str:
        """Empty when all is well."""
        if not self.active:
            return self.status
        return "" if self.hp else self.campaign.ruleset.down

    @property
    def back_at(self) -> int | None:
        return clock.recovery(self.fell_at) if self.active and self.fell_at is not None else None

    def set_hp(self, hp: int, cause: str = "") -> None:
        if hp:
            self.fell_at, self.how_fell = None, ""
        elif self.fell_at is None:
            self.fell_at, self.how_fell = self.campaign.clock, cause[:CAUSE_LENGTH]
        self.hp = hp

    def save_hp(self, hp: int, cause: str = "") -> None:
        self.set_hp(hp, cause)
        self.save(update_fields=["hp", "fell_at", "how_fell"])


class Item(models.Model):
    """One thing that takes a slot, or a heap of tiny things. It has exactly one holder."""

    class Holder(models.TextChoices):
        PACK = "pack"
        PILE = "pile"
        STASH = "stash"

    class Kind(models.TextChoices):
        GEAR = "gear", "Gear or treasure"
        TINY = "tiny", "Coins, gems, tiny things"
        POTION = "potion", "Healing potion"
        SCROLL = "scroll", "Scroll"
        BOOK = "book", "Spell book"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="items", db_index=False)
    holder = models.CharField(max_length=10, choices=Holder)
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="items")
    # Lets a fight's step name what it spent, on any server.
    uid = models.UUIDField(default=uuid.uuid4)

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.GEAR)
    name = models.CharField(max_length=limits.NAME)
    count = models.PositiveBigIntegerField(default=1)
    # Gold pieces for each one.
    value = models.DecimalField(max_digits=9, decimal_places=2, default=Decimal(0))
    # Cleared once stashing it has given XP.
    earns_xp = models.BooleanField(default=True)
    spell = models.JSONField(null=True, blank=True)
    healing = models.CharField(max_length=40, blank=True)
    # The clock time from which a book can be read again.
    ready_at = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["campaign", "holder"])]
        constraints = [
            models.CheckConstraint(
                condition=Q(holder="pack", character__isnull=False)
                | Q(holder__in=["pile", "stash"], character__isnull=True),
                name="one_holder",
            ),
            models.CheckConstraint(
                condition=Q(count=1) | Q(kind="tiny", count__gte=1), name="only_tiny_things_heap"
            ),
        ]

    def __str__(self) -> str:
        return self.describe(self.count)

    def describe(self, count: int) -> str:
        return f"{count:,} {self.name}" if self.tiny else self.name

    @property
    def tiny(self) -> bool:
        return self.kind == "tiny"

    @property
    def worth(self) -> Decimal:
        return self.value * self.count

    @cached_property
    def magic(self) -> effects.Spell | None:
        return msgspec.convert(self.spell, effects.Spell) if self.spell else None

    @property
    def potion(self) -> effects.Effect:
        return effects.Effect(
            self.name, healing=Dice.parse(self.healing) if self.healing else effects.POTION
        )

    @property
    def detail(self) -> str:
        """The one thing worth saying under its name."""
        if self.used:
            return "used today"
        if self.magic:
            return f"level {self.magic.level}"
        if self.kind == "potion":
            return f"heals {self.potion.healing}"
        return f"{self.worth.normalize():,f} gp" if self.value else ""

    @property
    def used(self) -> bool:
        return self.ready_at > 0 and self.ready_at > self.campaign.clock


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
    lists = models.JSONField(default=list, blank=True)
    condition = models.JSONField(null=True, blank=True)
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
            tuple(self.lists),
            msgspec.convert(self.condition, Condition | None),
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
            "lists": list(spell.lists),
            "condition": msgspec.to_builtins(spell.condition),
            "kind": spell.kind,
        }

    @staticmethod
    def rows_in(campaign_id: int) -> list["Spell"]:
        return _winners(_stored_spells(campaign_id))

    @staticmethod
    def values_in(campaign_id: int) -> tuple[effects.Spell, ...]:
        return _spell_values(_stored_spells(campaign_id))


_SPELL_COLUMNS = [field.attname for field in Spell._meta.concrete_fields]
_Rows = tuple[tuple[Any, ...], ...]


def _stored_spells(campaign_id: int) -> _Rows:
    columns = ", ".join(f'"{name}"' for name in _SPELL_COLUMNS)
    query = f"SELECT {columns} FROM characters_spell WHERE campaign_id IS NULL OR campaign_id = %s"
    return tuple(sql.rows(query, campaign_id))


def _winners(rows: _Rows) -> list[Spell]:
    found = [Spell(*row) for row in rows]
    for spell in found:
        spell.lists = msgspec.json.decode(spell.lists)
        spell.condition = msgspec.json.decode(spell.condition or "null")
    found.sort(key=lambda spell: spell.campaign_id is not None)
    by_name = {spell.name.casefold(): spell for spell in found}
    return sorted(by_name.values(), key=lambda spell: (spell.level, spell.name))


@lru_cache(maxsize=64)
def _spell_values(rows: _Rows) -> tuple[effects.Spell, ...]:
    """A caster's sheet asks at every refresh, and the rows rarely change."""
    return tuple(spell.rules() for spell in _winners(rows))


class Award(models.Model):
    """One occasion in the ledger. It is never changed; a mistake gets a reversing award."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="awards", db_index=False)
    # 1, 2, 3… within the campaign.
    number = models.PositiveIntegerField()
    reason = models.CharField(max_length=3 * limits.NAME)
    left_over = models.IntegerField(default=0)
    reverses = models.OneToOneField("self", models.CASCADE, null=True, related_name="reversal")
    clock = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="awards_are_numbered")
        ]

    def __str__(self) -> str:
        return self.reason


class LedgerEntry(models.Model):
    award = models.ForeignKey(Award, models.CASCADE, related_name="entries")
    character = models.ForeignKey(Character, models.CASCADE, related_name="entries", db_index=False)
    # 1, 2, 3… for the character.
    number = models.PositiveIntegerField()
    amount = models.IntegerField()
    total = models.BigIntegerField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["character", "number"], name="entries_are_numbered")
        ]

    def __str__(self) -> str:
        return f"{self.amount:+} XP"
