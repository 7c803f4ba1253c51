from collections.abc import Iterable
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from django.apps import apps
from django.db import models
from django.db.models import F, Q
from django.db.models.lookups import In

from campaigns.models import Campaign, Membership
from characters.models.spells import Spell
from rules import clock, effects, limits, spells
from rules.characters import experience
from rules.characters.sheets import Sheet
from rules.conditions import Condition
from rules.errors import Illegal
from rules.items import wielding
from rules.items.wielding import Piece
from web import speed
from web.typed_json import TypedJSONField

if TYPE_CHECKING:
    from characters.models.items import Item

# Room for a killer's name, a weapon's and the words between them.
CAUSE_LENGTH = 3 * limits.NAME


def _items() -> "models.QuerySet[Item]":
    items: models.QuerySet[Item] = apps.get_model("characters", "Item").objects.all()
    return items


@speed.built_once
def _worn(character_id: int) -> "models.QuerySet[Item]":
    return _items().filter(wearer=character_id).order_by("position", "pk")


@speed.built_once
def _packed(character_id: int) -> "models.QuerySet[Item]":
    return _items().filter(character=character_id)


@lru_cache(maxsize=64)
def _held(count: int, packs: bool) -> speed.built_once["Item"]:
    def query(*owners: int) -> "models.QuerySet[Item]":
        columns = ("wearer", "character") if packs else ("wearer",)
        theirs = Q(*(In(F(column), owners) for column in columns), _connector=Q.OR)
        return _items().filter(theirs).order_by("position", "pk")

    return speed.built_once(query, count)


def with_items(characters: Iterable["Character"], *, packs: bool = True) -> list["Character"]:
    """Reads the gear of them all, and their packs, in one query."""
    owners = {character.pk: character for character in characters}
    for owner in owners.values():
        vars(owner).update({"gear": [], "carried": []} if packs else {"gear": []})
    for item in _held(len(owners), packs)(*owners) if owners else ():
        if item.wearer_id:
            item.wearer = owners[item.wearer_id]
            item.wearer.gear.append(item)
        else:
            item.character = owners[item.character_id or 0]
            vars(item.character)["carried"].append(item)
    return list(owners.values())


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
    learned = TypedJSONField[tuple[spells.Learned, ...]](default=list, blank=True)
    spell_levels_used = models.PositiveSmallIntegerField(default=0)
    conditions = TypedJSONField[tuple[Condition, ...]](default=list, blank=True)
    # The sum of the ledger's entries; only `ledger.py` writes it.
    xp = models.BigIntegerField(default=0)

    status = models.CharField(max_length=10, choices=Status, default=Status.ACTIVE)
    # With the party, while their player is not at the table.
    away = models.BooleanField(default=False)
    fighting = models.BooleanField(default=False)
    fell_at = models.PositiveIntegerField(null=True, blank=True)
    died_at = models.PositiveIntegerField(null=True, blank=True)
    how_fell = models.CharField(max_length=CAUSE_LENGTH, blank=True)
    # Kept at death, since a change of ruleset would word it differently.
    last_stat_line = models.TextField(blank=True)
    # Whether their gear has gone to the pile since they died.
    stripped = models.BooleanField(default=False)

    # Whether the kit's starting money is still theirs to roll.
    may_roll_money = models.BooleanField(default=False)
    # What is left of it to spend with no shop, and the clock time until which they may.
    starting_money = models.DecimalField(max_digits=12, decimal_places=2, default=Decimal(0))
    outfits_until = models.PositiveIntegerField(default=0)

    # A stunt or save that the GM is waiting for.
    asked_roll = models.CharField(max_length=20, blank=True)
    asked_modifier = models.SmallIntegerField(default=0)
    # Such as "to listen". How a secret one went is told to the GM alone.
    asked_for = models.TextField(blank=True, default="")
    asked_in_secret = models.BooleanField(default=False)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.CheckConstraint(condition=Q(hp__lte=models.F("max_hp")), name="hp_within_max")
        ]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return speed.url("sheet", self.campaign_id, self.pk)

    @staticmethod
    def hide(characters: "models.QuerySet[Character]", shelf: int) -> None:
        """Their entries stay in the ledger. See `history/shelf.py`."""
        characters.update(campaign=shelf, player=None)

    @cached_property
    def gear(self) -> list["Item"]:
        """What is worn and wielded, in order. It is read once: for a list, see `with_items`."""
        worn = _worn(self.pk)
        for item in worn:
            item.wearer = self
        return worn

    @property
    def carried(self) -> list["Item"]:
        """What is in the pack. It is read afresh, unless `with_items` has read it."""
        return list(vars(self)["carried"]) if "carried" in vars(self) else self.read_pack()

    def read_pack(self) -> list["Item"]:
        packed = _packed(self.pk)
        for item in packed:
            item.character = self
        return packed

    def forget_items(self) -> None:
        """For when what was read of its gear and its pack is out of date."""
        vars(self).pop("gear", None)
        vars(self).pop("carried", None)

    def refresh_from_db(self, *args: Any, **kwargs: Any) -> None:
        self.forget_items()
        super().refresh_from_db(*args, **kwargs)

    @property
    def sheet(self) -> Sheet:
        return self._sheet([Piece(item.title, item.kit_key, item.bonus) for item in self.gear])

    @property
    def bare_sheet(self) -> Sheet:
        """With nothing on. It costs no query, and is enough for class and spells."""
        return self._sheet([])

    def _sheet(self, pieces: list[Piece]) -> Sheet:
        ruleset = self.campaign.ruleset
        return Sheet(
            ruleset=ruleset,
            name=self.name,
            level=self.level,
            hp=self.hp,
            max_hp=self.max_hp,
            class_name=self.class_name,
            conditions=self.conditions,
            **wielding.outfit(ruleset.kit, pieces),
        )

    @property
    def died_on(self) -> int | None:
        """The clock time for a grave. Older ones kept only that of the fall."""
        return self.fell_at if self.died_at is None else self.died_at

    @property
    def known_spells(self) -> tuple[effects.Spell, ...]:
        """As the campaign's list has them now. It takes one query, and none for a non-caster."""
        caster = self.campaign.ruleset.class_named(self.class_name)
        return Spell.known(self.campaign_id, self.bare_sheet, self.learned) if caster.spells else ()

    @property
    def spell_levels_left(self) -> int:
        return max(0, self.bare_sheet.spell_levels - self.spell_levels_used)

    @property
    def progress(self) -> experience.Progress:
        return experience.progress(self.campaign.ruleset, self.level, self.xp, self.class_name)

    @property
    def active(self) -> bool:
        return self.status == "active"

    @property
    def money_to_roll(self) -> str:
        """The kit's dice, until they have been rolled."""
        due = self.may_roll_money and self.active
        return self.campaign.ruleset.kit.starting_money if due else ""

    @property
    def may_spend_anywhere(self) -> Decimal:
        in_time = self.active and self.campaign.clock < self.outfits_until
        return self.starting_money if in_time else Decimal(0)

    @property
    def state(self) -> str:
        """Empty when all is well."""
        if not self.active:
            return self.status
        if not self.hp:
            return self.campaign.ruleset.down
        return "away" if self.away else ""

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
        speed.save(self, "hp", "fell_at", "how_fell")

    def check_with_party(self) -> None:
        if not self.active:
            raise Illegal(f"{self} is not with the party ({self.status}).")
