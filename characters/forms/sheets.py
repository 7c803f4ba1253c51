from dataclasses import replace
from typing import Any

from django import forms

from campaigns import fields
from campaigns.models import Membership
from characters import lookups, rolls
from characters.models import CAUSE_LENGTH, Character
from rules import gear, limits, sheets
from rules.gear import Weapon
from rules.rulesets import Ruleset
from rules.sheets import Sheet

PICKS = range(1, gear.PICKS + 1)
SUGGESTED_WEAPONS = (Weapon("sword", "melee"), Weapon("bow", "ranged"), Weapon("", "small"))


def enchantment(label: str) -> fields.Whole:
    most = limits.ENCHANTMENT
    return fields.Whole(-most, most, label=label, required=False, placeholder="+0")


class GearForm(fields.Form):
    template_name = "characters/gear-fields.html"

    armour = fields.chips("Armour", initial="leather")
    shield = fields.tick("Shield", "In place of the third weapon.")
    armour_bonus = enchantment("Armour's enchantment")
    shield_bonus = enchantment("Shield's enchantment")

    def __init__(self, data: Any, ruleset: Ruleset, sheet: Sheet | None = None) -> None:
        super().__init__(data)
        self.ruleset = ruleset
        self.offer(
            "armour", [(key, self.armour_label(one)) for key, one in ruleset.armours.items()]
        )
        kinds = [(kind, f"{kind} {dice}") for kind, dice in ruleset.weapon_kinds.items()]
        for pick in PICKS:
            self.fields[f"weapon{pick}"] = fields.Line(label=f"Weapon {pick}", required=False)
            self.fields[f"kind{pick}"] = forms.ChoiceField(
                label="Kind", choices=kinds, required=False
            )
            self.fields[f"bonus{pick}"] = enchantment("Magic")
        for pick, weapon in enumerate(sheet.weapons if sheet else SUGGESTED_WEAPONS, start=1):
            self.initial[f"weapon{pick}"], self.initial[f"kind{pick}"] = weapon.name, weapon.kind
            self.initial[f"bonus{pick}"] = weapon.bonus or None
        if sheet:
            self.initial["armour"], self.initial["shield"] = sheet.armour, sheet.shield
            self.initial["armour_bonus"] = sheet.armour_bonus or None
            self.initial["shield_bonus"] = sheet.shield_bonus or None

    def armour_label(self, armour: gear.Armour) -> str:
        ac = self.ruleset.pick_ac(descending=armour.ac_descending, ascending=armour.ac_ascending)
        return f"{armour.name}, AC {ac}"

    def those_of(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]

    def before_weapons(self) -> list[forms.BoundField]:
        return self.those_of("name", "description", "armour", "shield")

    def weapon_rows(self) -> list[list[forms.BoundField]]:
        return [self.those_of(f"weapon{pick}", f"kind{pick}", f"bonus{pick}") for pick in PICKS]

    def after_weapons(self) -> list[forms.BoundField]:
        return self.those_of("level", "hp", "armour_bonus", "shield_bonus")

    def dress(self, sheet: Sheet) -> Sheet:
        data = self.cleaned_data
        weapons = tuple(
            Weapon(name, data[f"kind{pick}"] or "melee", data.get(f"bonus{pick}") or 0)
            for pick in PICKS
            if (name := data[f"weapon{pick}"])
        )
        return replace(
            sheet,
            armour=data["armour"],
            shield=data["shield"],
            armour_bonus=data.get("armour_bonus") or 0,
            shield_bonus=data.get("shield_bonus") or 0,
            weapons=weapons,
        )


class NewCharacterForm(GearForm):
    name = fields.Line(label="Name")
    description = fields.Text(limits.DESCRIPTION, rows=2, label="Description")
    level = fields.Whole(1, limits.LEVEL, label="Level", required=False, placeholder="1")
    hp = fields.Whole(1, limits.HP, label="Hit points", required=False, placeholder="roll")

    def __init__(self, data: Any, seat: Membership) -> None:
        super().__init__(data, seat.campaign.ruleset)
        self.drop("armour_bonus", "shield_bonus", *(f"bonus{pick}" for pick in PICKS))
        if not seat.is_gm:
            self.drop("level", "hp")
            if lookups.may_type_dice(seat) and not self.ruleset.switches.full_first_hp:
                die = self.ruleset.hit_die
                self.fields["hp"] = fields.Whole(
                    1, die, label=f"Hit points (1d{die})", required=False, placeholder="roll"
                )

    def sheet(self) -> Sheet:
        data = self.cleaned_data
        hp = data.get("hp") or 0
        bare = Sheet(
            ruleset=self.ruleset,
            name=data["name"],
            level=data.get("level") or 1,
            hp=hp,
            max_hp=hp,
            armour=data["armour"],
            weapons=(),
        )
        return self.dress(bare)


class StatLineForm(fields.Form):
    line = fields.Text(limits.DESCRIPTION, label="Stat line")


class DetailsForm(fields.Form):
    name = fields.Line(label="Name")
    description = fields.Text(limits.DESCRIPTION, label="Description")

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(
            data, initial={"name": character.name, "description": character.description}
        )


class CorrectionForm(fields.Form):
    """Each number comes back with what it was, so that only the GM's own changes are applied."""

    NUMBERS = ("level", "hp", "max_hp")

    level = fields.Whole(1, limits.LEVEL, label="Level", show_hidden_initial=True)
    hp = fields.Whole(0, limits.HP, label="Hit points", show_hidden_initial=True)
    max_hp = fields.Whole(1, limits.HP, label="Maximum", show_hidden_initial=True)

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data, initial={name: getattr(character, name) for name in self.NUMBERS})

    def numbers(self) -> dict[str, int]:
        return {**self.initial, **{name: self.cleaned_data[name] for name in self.changed_data}}


class PlayerForm(fields.Form):
    player = fields.chips("Played by")

    def __init__(self, data: Any, character: Character) -> None:
        nobody = "offered" if character.offered else "gm"
        super().__init__(data, initial={"player": character.player_id or nobody})
        seats = [(seat.pk, seat.name) for seat in character.campaign.seats.all()]
        self.offer("player", [("offered", "Whoever claims it"), ("gm", "Nobody"), *seats])


class StatusForm(fields.Form):
    status = fields.chips("State", Character.Status.choices)
    how = fields.Line(CAUSE_LENGTH, label="If dead, how they fell", required=False)


class LevelUpForm(fields.Form):
    level = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, seat: Membership, character: Character) -> None:
        super().__init__(data, initial={"level": character.level})
        if lookups.may_type_dice(seat):
            dice = sheets.hit_dice(seat.campaign.ruleset, character.level + 1)
            self.fields["roll"] = fields.Whole(
                dice.low, dice.high, label=f"Own dice: {dice}", required=False, placeholder="roll"
            )


class RollForm(fields.Form):
    kind = fields.chips("Roll", initial="stunt")
    modifier = fields.modifier()
    die = fields.Whole(1, 20, label="Own die", required=False, placeholder="roll")

    def __init__(self, data: Any, seat: Membership) -> None:
        super().__init__(data)
        self.offer("kind", rolls.kinds(seat.campaign.ruleset).items())
        if not lookups.may_type_dice(seat):
            self.drop("die")
