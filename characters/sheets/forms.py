from dataclasses import replace
from typing import Any

from django import forms

from campaigns.models import Membership
from characters import lookups
from characters.items import equipping
from characters.models import CAUSE_LENGTH, Character, Item
from characters.sheets import rolls
from rules import limits
from rules.characters import classes, recruits, sheets
from rules.characters.sheets import Sheet
from rules.errors import Illegal
from rules.items import gear
from rules.items.gear import Weapon
from rules.kits import SEARCHERS, CharacterClass, Kit
from rules.kits.values import capital
from rules.rulesets import Ruleset
from web import fields, merging
from web.merging import MergingForm

SUGGESTED_WEAPONS = (Weapon("sword", "melee"), Weapon("bow", "ranged"), Weapon("", "small"))


def enchantment(label: str) -> fields.Whole:
    most = limits.ENCHANTMENT
    return fields.Whole(-most, most, label=label, required=False, placeholder="+0")


class GearForm(fields.Form):
    """Any gear in the kit: for a new character, or for the GM to give."""

    template_name = "characters/gear-fields.html"

    armour = fields.chips("Armour", initial="leather")
    shield = fields.tick("Shield", "In place of the third weapon.")
    armour_bonus = enchantment("Armour's enchantment")
    shield_bonus = enchantment("Shield's enchantment")

    overrule = fields.tick("Allow it anyway")

    def __init__(
        self,
        data: Any,
        ruleset: Ruleset,
        sheet: Sheet | None = None,
        *,
        class_name: str = "",
        for_gm: bool = False,
    ) -> None:
        """The GM is offered everything, and may overrule the class."""
        super().__init__(data)
        self.ruleset, self.before, kit = ruleset, sheet, ruleset.kit
        theirs = self.character_class = (
            sheet.character_class if sheet else kit.class_named(class_name)
        )
        worn = sheet.armour if sheet else ""
        allowed = [key for key, armour in ruleset.armours.items() if theirs.may_wear(armour)]
        offered = [key for key in ruleset.armours if for_gm or key in (*allowed, worn)]
        self.offer("armour", [(key, self.armour_label(ruleset.armours[key])) for key in offered])
        weapons = sheet.weapons if sheet else _suggested(kit, theirs)
        weapons = tuple(weapon for weapon in weapons if weapon != kit.fist)
        self.picks = range(1, max(kit.picks_of(theirs), len(weapons), kit.picks * for_gm) + 1)
        kinds = [(kind, f"{kind} {dice}") for kind, dice in ruleset.weapon_kinds.items()]
        for pick in self.picks:
            self.fields[f"weapon{pick}"] = fields.Line(label=f"Weapon {pick}", required=False)
            self.fields[f"kind{pick}"] = forms.ChoiceField(
                label="Kind", choices=kinds, required=False
            )
            self.fields[f"bonus{pick}"] = enchantment("Magic")
        for pick, weapon in enumerate(weapons, start=1):
            self.initial[f"weapon{pick}"], self.initial[f"kind{pick}"] = weapon.title, weapon.kind
            self.initial[f"bonus{pick}"] = weapon.bonus or None
        self.initial["armour"] = allowed[min(1, len(allowed) - 1)]
        self.fields["shield"].label = capital(kit.shield.name)
        if kit.picks_of(theirs) != gear.PICKS:
            self.fields["shield"].help_text = "In place of a weapon."
        if sheet:
            self.initial["armour"], self.initial["shield"] = sheet.armour, sheet.shield
            self.initial["armour_bonus"] = sheet.armour_bonus or None
            self.initial["shield_bonus"] = sheet.shield_bonus or None
        if not (for_gm or theirs.shield or (sheet and sheet.shield)):
            self.drop("shield", "shield_bonus")
        if not for_gm:
            self.drop("overrule")
        self.objected = False

    @property
    def limits_in_words(self) -> str:
        kit = self.ruleset.kit
        return classes.gear_text(kit, self.character_class) if kit.has_classes else ""

    def check_class(self, sheet: Sheet) -> None:
        objections = classes.new_objections(self.before, sheet)
        if self.ruleset.kit.has_classes and objections and not self.cleaned_data.get("overrule"):
            self.objected = True
            raise Illegal(" ".join(objections))

    def armour_label(self, armour: gear.Armour) -> str:
        ac = self.ruleset.pick_ac(descending=armour.ac_descending, ascending=armour.ac_ascending)
        return f"{armour.name}, AC {ac}"

    def those_of(self, *names: str) -> list[forms.BoundField]:
        return [self[name] for name in names if name in self.fields]

    def before_weapons(self) -> list[forms.BoundField]:
        return self.those_of("armour", "shield")

    def weapon_rows(self) -> list[list[forms.BoundField]]:
        return [
            self.those_of(f"weapon{pick}", f"kind{pick}", f"bonus{pick}") for pick in self.picks
        ]

    def after_weapons(self) -> list[forms.BoundField]:
        overruling = self.objected or self.data.get("overrule")
        return self.those_of(
            "level", "hp", "armour_bonus", "shield_bonus", "overrule" * bool(overruling)
        )

    def above(self) -> list[forms.BoundField]:
        return self.those_of("name", "description")

    def dress(self, sheet: Sheet) -> Sheet:
        data = self.cleaned_data
        usual = (
            "melee" if "melee" in self.ruleset.weapon_kinds else self.ruleset.kit.weakest_kind.name
        )
        weapons = tuple(
            Weapon(name, data[f"kind{pick}"] or usual, data.get(f"bonus{pick}") or 0)
            for pick in self.picks
            if (name := data[f"weapon{pick}"])
        )
        dressed = replace(
            sheet,
            armour=data["armour"],
            shield=data.get("shield", False),
            armour_bonus=data.get("armour_bonus") or 0,
            shield_bonus=data.get("shield_bonus") or 0,
            weapons=weapons,
        )
        self.check_class(dressed)
        return dressed


class OwnGearForm(fields.Form):
    """A player's choice among what the character owns."""

    armour = fields.chips("Armour", required=False)
    shield = fields.chips("Shield", required=False)

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data)
        sheet, owned = character.sheet, equipping.owned(character)
        kit, self.items = sheet.ruleset.kit, {str(item.pk): item for item in owned}

        def choices(part: str, none: str) -> list[tuple[str, str]]:
            named = [(str(item.pk), item.title) for item in owned if owned[item].part == part]
            return [("", none), *named]

        def worn(part: str) -> list[str]:
            return [str(item.pk) for item in owned if item.wearer_id and owned[item].part == part]

        for part, none in (("armour", kit.armours[0].name), ("shield", "none")):
            self.offer(part, choices(part, none))
            self.initial[part] = next(iter(worn(part)), "")
        self.fields["shield"].label = capital(kit.shield.name)
        if len(choices("shield", "")) == 1:
            self.drop("shield")
        for pick in range(1, max(sheet.picks, len(worn("weapon"))) + 1):
            self.fields[f"weapon{pick}"] = forms.ChoiceField(
                label=f"Weapon {pick}", choices=choices("weapon", "none"), required=False
            )
        self.initial.update({f"weapon{pick}": pk for pick, pk in enumerate(worn("weapon"), 1)})

    def chosen(self) -> list[Item]:
        picked = [self.items[pk] for name in self.fields if (pk := self.cleaned_data.get(name))]
        if twice := next((item for item in picked if picked.count(item) > 1), None):
            raise Illegal(f"{twice} is picked twice.")
        return picked


def _suggested(kit: Kit, theirs: CharacterClass) -> tuple[Weapon, ...]:
    if kit.weapon_kinds == SEARCHERS.weapon_kinds and not theirs.weapons:
        return SUGGESTED_WEAPONS[: kit.picks_of(theirs)]
    return tuple(alike[0] for alike in recruits.usual_arms(kit, theirs, shield=False))


def _class_field(kit: Kit, initial: str) -> forms.ChoiceField:
    return fields.chips(
        "Class",
        [(character_class.name, character_class.name) for character_class in kit.classes],
        initial=initial,
        required=False,
    )


class NewCharacterForm(GearForm):
    name = fields.Line(label="Name")
    description = fields.Text(limits.DESCRIPTION, rows=2, label="Description")
    level = fields.Whole(1, limits.LEVEL, label="Level", required=False, placeholder="1")
    hp = fields.Whole(1, limits.HP, label="Hit points", required=False, placeholder="roll")

    def __init__(self, data: Any, seat: Membership, class_name: str = "") -> None:
        ruleset, class_name = (
            seat.campaign.ruleset,
            class_name or (data or {}).get("class_name", ""),
        )
        super().__init__(data, ruleset, class_name=class_name, for_gm=seat.is_gm)
        self.campaign_id = seat.campaign_id
        for name in ("armour_bonus", "shield_bonus", *(f"bonus{pick}" for pick in self.picks)):
            self.fields.pop(name, None)
        if ruleset.kit.has_classes:
            self.fields["class_name"] = _class_field(ruleset.kit, self.character_class.name)
            self.summary = classes.summary(self.character_class)
        if not seat.is_gm:
            self.drop("level", "hp")
            if lookups.may_type_dice(seat) and not ruleset.switches.full_first_hp:
                dice = sheets.hit_dice(ruleset, 1, class_name)
                self.fields["hp"] = fields.Whole(
                    dice.low,
                    dice.high,
                    label=f"Hit points ({dice})",
                    required=False,
                    placeholder="roll",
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
            class_name=data.get("class_name", ""),
        )
        return self.dress(bare)


class StatLineForm(fields.Form):
    line = fields.Text(limits.DESCRIPTION, label="Stat line")
    # The line whose differences the GM has been shown.
    warned = forms.CharField(widget=forms.HiddenInput, required=False)

    def check_warned_of(self, differences: list[str]) -> None:
        line = merging.version(self.cleaned_data["line"])
        if differences and self.cleaned_data["warned"] != line:
            self.data = {**dict(self.data.items()), "warned": line}
            raise Illegal(f"{' '.join(differences)} Press Create again to accept that.")


class ClassForm(fields.Form):
    def __init__(self, data: Any, sheet: Sheet) -> None:
        super().__init__(data)
        self.fields["class_name"] = _class_field(sheet.ruleset.kit, sheet.character_class.name)


class DetailsForm(MergingForm):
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
    max_hp = fields.Whole(1, limits.HP, label="Maximum hp", show_hidden_initial=True)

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
    status = fields.chips("State", [*Character.Status.choices, ("away", "away this evening")])
    how = fields.Line(CAUSE_LENGTH, label="If dead, how they fell", required=False)


class LevelUpForm(fields.Form):
    level = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, seat: Membership, character: Character) -> None:
        super().__init__(data, initial={"level": character.level})
        if lookups.may_type_dice(seat):
            dice = sheets.hit_dice(seat.campaign.ruleset, character.level + 1, character.class_name)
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
