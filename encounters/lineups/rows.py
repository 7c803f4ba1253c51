"""One row of a lineup: a kind of monster, as fields that the GM can correct."""

import secrets
from collections.abc import Callable
from typing import Any, TypeVar

import msgspec
from django import forms
from msgspec.structs import replace

from encounters.lineups.powers_field import PowersField
from readers import statlines
from rules import limits
from rules.dice import Dice
from rules.errors import Malformed, Refusal
from rules.monsters.stats import Group, HitDice, Monster, other_ac
from web import fields

T = TypeVar("T")

BLANK = Group(Monster("", 10, 10, HitDice(1)))
# The fields that each of a reading's doubts is about.
DOUBTED = {"ac": ("ac_descending", "ac_ascending")}


class Origin(msgspec.Struct, frozen=True, omit_defaults=True):
    """Where a row came from. It travels with the row, and supplies whatever has no field."""

    group: Group | None
    doubts: tuple[statlines.Doubt, ...] = ()
    pasted: bool = False

    def as_typed(self) -> dict[str, Any]:
        if self.group is None:
            return {"count": "1"}
        monster = self.group.monster
        return {
            "name": monster.name,
            "count": str(self.group.count),
            "ac_descending": str(monster.ac_descending),
            "ac_ascending": str(monster.ac_ascending),
            "hd": statlines.format_hit_dice(monster),
            "hp": ", ".join(map(str, monster.hp)),
            "attacks": statlines.format_routines(monster.routines),
            "powers": statlines.format_powers(monster.powers),
            "notes": monster.notes,
            "fearless": monster.fearless,
            "hidden": self.group.hidden,
            "ally": self.group.ally,
            "bystander": self.group.bystander,
        }


def armour_class(label: str) -> fields.Whole:
    low, high = limits.LOWEST_AC, limits.HIGHEST_AC
    return fields.Whole(low, high, label=label, required=False, placeholder="auto")


class RowForm(fields.Form):
    name = fields.Line(label="Name")
    count = fields.DiceField(label="Count", required=False)
    ac_descending = armour_class("AC desc.")
    ac_ascending = armour_class("AC asc.")
    hd = fields.Line(label="HD")
    hp = fields.Line(limits.DESCRIPTION, label="hp", required=False, placeholder="roll")
    attacks = fields.Line(
        limits.NOTES, label="Attacks", required=False, placeholder="2 claws (1d3), bite (1d6)"
    )
    powers = PowersField()
    notes = fields.Text(limits.DESCRIPTION, rows=2, label="Notes")
    fearless = fields.tick("Fearless")
    hidden = fields.tick("Hidden")
    ally = fields.tick("For the party")
    bystander = fields.tick("Does not fight")

    def __init__(self, data: Any, prefix: str) -> None:
        super().__init__(data, prefix=prefix)
        self.origin_json = data.get(f"{prefix}-origin", "")
        try:
            self.origin = msgspec.json.decode(self.origin_json, type=Origin)
        except msgspec.MsgspecError as error:
            raise Malformed("This form is damaged. Reload the page.") from error
        self.before = self.origin.as_typed()
        # A half-typed row is not scolded until the GM sends it.
        self.judged = False

    @classmethod
    def of(cls, origin: Origin, prefix: str) -> "RowForm":
        typed = origin.as_typed() | {"origin": msgspec.json.encode(origin).decode()}
        return cls({f"{prefix}-{name}": value for name, value in typed.items()}, prefix)

    @property
    def corrections(self) -> dict[str, Any]:
        return {
            name: self[name].data
            for name, was in self.before.items()
            if (self[name].data != was if isinstance(was, bool) else not self.untouched(name))
            if self[name].data is not None
        }

    def following(self, origin: Origin) -> "RowForm":
        """For a new reading of its text. What the GM has corrected or ticked stays."""
        if origin == self.origin:
            return self
        # Under a new name, so that the page shows the new values in place of the old.
        prefix = f"r{secrets.token_hex(4)}"
        kept = {f"{prefix}-{name}": value for name, value in self.corrections.items()}
        return RowForm({**RowForm.of(origin, prefix).data, **kept}, prefix)

    def judge(self) -> bool:
        self.judged = True
        return self.is_valid()

    @property
    def base(self) -> Group:
        return self.origin.group or BLANK

    def untouched(self, name: str) -> bool:
        typed = str(self[name].data or "").split()
        return name in self.before and typed == str(self.before[name]).split()

    @property
    def doubts(self) -> list[statlines.Doubt]:
        """Those that the GM has not yet answered with a correction."""
        return [
            doubt
            for doubt in self.origin.doubts
            if not doubt.field or all(map(self.untouched, DOUBTED.get(doubt.field, [doubt.field])))
        ]

    @property
    def marked_doubts(self) -> list[tuple[str, str]]:
        """Each with the names of the fields that it is about."""
        return [
            (doubt.text, " ".join(DOUBTED.get(doubt.field, [doubt.field]))) for doubt in self.doubts
        ]

    @property
    def doubted(self) -> list[str]:
        return [name for doubt in self.doubts for name in DOUBTED.get(doubt.field, [doubt.field])]

    @property
    def boxes(self) -> list[forms.BoundField]:
        names = ("name", "count", "ac_descending", "ac_ascending", "hd", "hp", "attacks", "powers")
        return [self[name] for name in names]

    @property
    def ticks(self) -> list[forms.BoundField]:
        return [self[name] for name in ("hidden", "ally", "bystander", "fearless")]

    def reread(self, name: str, read: Callable[[str], T], unchanged: T) -> T:
        try:
            return unchanged if self.untouched(name) else read(self.cleaned_data[name])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def clean_count(self) -> Dice:
        count: Dice = self.cleaned_data["count"] or Dice.fixed(1)
        if not 1 <= count.high <= limits.COMBATANTS:
            raise forms.ValidationError(f"Add from 1 to {limits.COMBATANTS} of them.")
        return count

    def clean_hd(self) -> tuple[HitDice, Dice | None]:
        monster = self.base.monster
        return self.reread("hd", statlines.read_hit_dice, (monster.hit_dice, monster.hp_dice))

    def clean_hp(self) -> tuple[int, ...]:
        if not self.cleaned_data["hp"]:
            return ()
        return self.reread("hp", statlines.read_hp, self.base.monster.hp)

    def clean_attacks(self) -> Any:
        return self.reread("attacks", statlines.read_routines, self.base.monster.routines)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("ac_descending", 0) is None and data.get("ac_ascending", 0) is None:
            self.add_error("ac_descending", "Give either AC; the other follows.")
        if not self.errors:
            try:
                self.group()
            except Refusal as refusal:
                self.add_error("powers", str(refusal))

    def group(self) -> Group:
        data = self.cleaned_data
        descending, ascending = data["ac_descending"], data["ac_ascending"]
        monster = replace(
            self.base.monster,
            name=data["name"],
            ac_descending=other_ac(ascending) if descending is None else descending,
            ac_ascending=other_ac(descending) if ascending is None else ascending,
            hit_dice=data["hd"][0],
            hp_dice=data["hd"][1],
            hp=data["hp"],
            routines=data["attacks"],
            notes=data["notes"],
            fearless=data["fearless"],
        )
        if self["powers"].data is not None:
            monster = replace(monster, powers=data["powers"])
        before = self.origin.group.monster if self.origin.group else None
        return replace(
            self.base,
            monster=statlines.corrected(before, monster),
            count=data["count"],
            hidden=data["hidden"],
            ally=data["ally"],
            bystander=data["bystander"],
            prisoner=self.base.prisoner and data["bystander"],
        )
