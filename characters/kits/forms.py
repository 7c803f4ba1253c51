"""The kit's editor. Each form gives the whole kit as it would be."""

from typing import Any, ClassVar, get_args

from django import forms
from django.core.exceptions import ValidationError
from msgspec import structs

from readers import foes, kit_files
from rules import kits, limits
from rules.effects import Spell
from rules.items.gear import Armour
from rules.kits import (
    CharacterClass,
    Kit,
    Names,
    Ware,
    WeaponKind,
    Words,
    editing,
    keys,
    validation,
    values,
)
from rules.kits.refitting import Becomes, Gap, Part
from web import fields
from web.merging import MergingForm
from web.uploads import UploadField


def _word(label: str, **kwargs: Any) -> fields.Line:
    return fields.Line(values.WORD, label=label, **kwargs)


def _bonus(label: str) -> fields.Whole:
    return fields.Whole(-values.BONUS, values.BONUS, label=label, required=False, placeholder="±0")


def _optional(high: int, label: str, placeholder: str) -> fields.Whole:
    return fields.Whole(0, high, label=label, required=False, placeholder=placeholder)


def _editable(entry: Any) -> dict[str, Any]:
    return {name: value for name, value in structs.asdict(entry).items() if name != "own_key"}


class _Entries(fields.Text):
    """Several entries in one box: one a line, or with `commas` parted by those too."""

    def __init__(self, most: int, longest: int, *, commas: bool = False, **kwargs: Any) -> None:
        super().__init__(validation.STORED_BYTES, **kwargs)
        self.most, self.longest, self.commas = most, longest, commas

    def prepare_value(self, value: Any) -> Any:
        return (", " if self.commas else "\n").join(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        text = super().clean(value)
        lines = (text.replace(",", "\n") if self.commas else text).split("\n")
        entries = tuple(dict.fromkeys(" ".join(line.split()) for line in lines if line.strip()))
        if len(entries) > self.most:
            raise ValidationError(f"That is {len(entries)}, and there is room for {self.most}.")
        if long := next((entry for entry in entries if len(entry) > self.longest), None):
            raise ValidationError(f"“{long[:30]}…” is longer than {self.longest:,} letters.")
        return entries


class KitForm(MergingForm):
    title: ClassVar[str]
    intro: ClassVar[str] = ""
    submit: ClassVar[str] = "Save"
    # Those that come with the kit, once `edited` has read them.
    file_spells: tuple[Spell, ...] = ()

    def __init__(self, data: Any, kit: Kit, was: str = "") -> None:
        self.kit, self.was = kit, was
        super().__init__(data, initial=self.stored())

    def stored(self) -> dict[str, Any]:
        return {}

    def edited(self) -> Kit:
        raise NotImplementedError

    def checked_kit(self) -> Kit:
        kit = self.edited()
        kits.check(kit)
        return kit

    def renamed(self) -> Becomes:
        return {}

    @property
    def heading(self) -> str:
        return self.title

    @property
    def label(self) -> str:
        """For Undo."""
        return self.heading

    def those(self, *names: str) -> dict[str, Any]:
        return {name: self.cleaned_data[name] for name in names}


class WordsForm(KitForm):
    title = "Change the name, picks and words"
    own = ("name", "summary", "picks", "starting_money")

    name = _word("Name")
    summary = fields.Line(values.NOTE, label="Summary", required=False)
    picks = fields.Whole(
        1, values.MOST_PICKS, label="Weapons each", help_text="A shield counts as one."
    )
    starting_money = fields.Line(
        values.WORD, "3d6", label="Starting money", required=False,
        help_text="The dice that a new character rolls. Leave it empty for none.",
    )  # fmt: skip
    coin = _word("Word for coin")
    scroll = _word("Word for scroll")
    book = _word("Word for spell book")
    potion = _word("Word for potion")

    def stored(self) -> dict[str, Any]:
        own = {name: getattr(self.kit, name) for name in self.own}
        return own | structs.asdict(self.kit.words)

    def edited(self) -> Kit:
        words = Words(**self.those(*Words.__struct_fields__))
        return structs.replace(self.kit, words=words, **self.those(*self.own))


class NamesForm(KitForm):
    title = "Change the random characters"
    intro = "Each is named “First Last”, and is a “Trade who habit.”"

    first = _Entries(values.MOST_WORDS, values.WORD, commas=True, label="First names")
    last = _Entries(values.MOST_WORDS, values.WORD, commas=True, label="Last names")
    trades = _Entries(values.MOST_WORDS, limits.NAME, rows=5, label="Trades, one a line")
    habits = _Entries(values.MOST_WORDS, limits.NAME, rows=5, label="Habits, one a line")

    def stored(self) -> dict[str, Any]:
        return structs.asdict(self.kit.names)

    def edited(self) -> Kit:
        return structs.replace(self.kit, names=Names(**self.those(*Names.__struct_fields__)))


class FoesForm(KitForm):
    title = "Change the foes"
    intro = "They join this campaign's roster, and travel with the kit's file."

    foes = _Entries(values.MOST_FOES, limits.FIELD, rows=12, label="Stat lines, one a line")

    def stored(self) -> dict[str, Any]:
        return {"foes": self.kit.foes}

    def edited(self) -> Kit:
        kit = structs.replace(self.kit, **self.those("foes"))
        foes.check(kit)
        return kit


class ShieldForm(KitForm):
    title = "Change the shield"
    intro = "It takes a pick, and its numbers are added to the armour's."

    name = _word("Name")
    ac_ascending = fields.Whole(-values.BONUS, values.BONUS, label="Ascending AC")
    ac_descending = fields.Whole(-values.BONUS, values.BONUS, label="Descending AC")
    movement = fields.Whole(-validation.MOST_MOVEMENT, validation.MOST_MOVEMENT, label="MV")
    feet = fields.Whole(-validation.MOST_FEET, validation.MOST_FEET, label="MV in feet")

    def stored(self) -> dict[str, Any]:
        return _editable(self.kit.shield)

    def edited(self) -> Kit:
        shield = Armour(**self.those(*self.initial))
        return editing.with_prices_kept(self.kit, structs.replace(self.kit, shield=shield))


class EntryForm(KitForm):
    """One entry of a list: that named `was`, or a new one."""

    listing: ClassVar[editing.Listing]
    blank: ClassVar[Any]

    name = _word("Name")

    @property
    def entry(self) -> Any:
        return editing.entry(self.kit, self.listing, self.was) if self.was else self.blank

    def stored(self) -> dict[str, Any]:
        return _editable(self.entry)

    def made(self) -> Any:
        return type(self.blank)(**self.those(*self.initial))

    def edited(self) -> Kit:
        return editing.put(self.kit, self.listing, self.made(), self.was)

    @property
    def heading(self) -> str:
        return f"Change {self.was}" if self.was else self.title

    @property
    def label(self) -> str:
        return self.heading if self.was else f"Add {self.cleaned_data['name']}"


class ArmourForm(EntryForm):
    title, listing = "Add armour", "armours"
    intro = "A ruleset uses one AC or the other. Slots always go by the ascending one."
    blank = Armour("", 7, 13, 9, 30)

    ac_ascending = fields.Whole(*validation.ARMOUR_CLASSES, label="Ascending AC")
    ac_descending = fields.Whole(*validation.ARMOUR_CLASSES, label="Descending AC")
    movement = fields.Whole(0, validation.MOST_MOVEMENT, label="MV")
    feet = fields.Whole(0, validation.MOST_FEET, label="MV in feet")


class WeaponKindForm(EntryForm):
    title, listing = "Add a kind of weapon", "weapon_kinds"
    blank = WeaponKind("", "1d6")

    damage = fields.DiceField(label="Damage")
    examples = _Entries(
        values.MOST_WORDS,
        values.WORD,
        commas=True,
        rows=2,
        label="Weapons of this kind",
        help_text="For random characters, a class's list, and wielding what is found.",
    )
    from_behind = fields.tick("Reaches from behind", "For someone who stays out of the front.")
    two_handed = fields.tick("Two-handed")

    def clean_damage(self) -> str:
        return str(self.cleaned_data["damage"])


class PriceForm(EntryForm):
    title, listing = "Add a price", "prices"
    blank = Ware("", 1)

    name = fields.Line(label="Name")
    price = fields.Gold(label="Price")
    kit_key = forms.ChoiceField(label="What it is", required=False)
    potion = fields.tick("It heals")

    def __init__(self, data: Any, kit: Kit, was: str = "") -> None:
        super().__init__(data, kit, was)
        self.offer("kit_key", [("", "as its name says"), *keys.labels(kit).items()])

    def clean_price(self) -> int | float:
        price = self.cleaned_data["price"]
        return int(price) if price == int(price) else float(price)


class ClassForm(EntryForm):
    title, listing = "Add a class", "classes"
    blank = CharacterClass("")
    _ZERO_WHEN_EMPTY = tuple(
        field.name
        for field in structs.fields(CharacterClass)
        if type(field.default) is int and not field.default
    )

    hit_die = fields.Whole(2, 20, label="Hit die")
    hp_per_die = _optional(values.BONUS, "Extra hp a level", "+0")
    level_cost = fields.Whole(1, values.LEVEL_COST, label="XP for level 2")
    top_level = _optional(limits.LEVEL, "Top level", "none")
    top_fighting_level = _optional(limits.LEVEL, "Top fighting level", "none")
    picks = _optional(values.MOST_PICKS, "Weapons each", "usual")
    armours = fields.ticks("Armour (none ticked means any)")
    shield = fields.tick("May have the shield")
    weapons = fields.ticks("Weapons (none ticked means any)")
    gains_attacks = fields.tick("Gains attacks with levels")
    cleaves = fields.tick("Cleaves after a kill")
    to_hit = _bonus("To hit")
    to_damage = _bonus("Damage")
    to_stunts = _bonus("Stunts")
    to_saves = _bonus("Saves")
    to_initiative = _bonus("Initiative")
    to_hit_with = fields.ticks("The bonus to hit is with (none ticked means all)")
    immunities = fields.ticks("Immune to")
    sees_in_dark = fields.tick("Sees in the dark")
    turns_undead = fields.tick("Turns undead")
    spells = _word("Spell list", required=False, help_text="Such as cleric or wizard, or empty.")
    knows_whole_list = fields.tick("Knows the whole list", "Otherwise learns a spell a level.")
    extra_spell_levels = _optional(values.BONUS, "Extra spell levels a day", "+0")
    note = fields.Line(values.NOTE, label="Note", required=False)

    def __init__(self, data: Any, kit: Kit, was: str = "") -> None:
        super().__init__(data, kit, was)
        kinds = {kind.name: f"{kind.name} (any)" for kind in kit.weapon_kinds}
        weapons = [(word, kinds.get(word, word)) for word in kit.weapon_words]
        self.offer("armours", [(armour.name, armour.name) for armour in kit.armours])
        self.offer("weapons", weapons)
        self.offer("to_hit_with", weapons)
        self.offer("immunities", [(immunity, immunity) for immunity in get_args(values.Immunity)])

    def stored(self) -> dict[str, Any]:
        stored = super().stored()
        return stored | {name: stored[name] or None for name in self._ZERO_WHEN_EMPTY}

    def renamed(self) -> Becomes:
        return {("class", self.was): self.cleaned_data["name"]} if self.was else {}

    def made(self) -> CharacterClass:
        data = self.those(*self.initial)
        data |= {name: data[name] or 0 for name in self._ZERO_WHEN_EMPTY}
        for name, ticked in data.items():
            if isinstance(ticked, list):
                # Ticks come in the page's order, which alone is no change.
                same = set(ticked) == set(self.initial[name])
                data[name] = self.initial[name] if same else tuple(ticked)
        return CharacterClass(**data | {"spells": data["spells"].lower()})


class RemovalForm(KitForm):
    submit = "Remove"
    listing: editing.Listing

    def edited(self) -> Kit:
        return editing.remove(self.kit, self.listing, self.was)

    @property
    def heading(self) -> str:
        return f"Remove {self.was}"


class SwitchForm(KitForm):
    title, submit = "Switch to another kit", "Switch"
    intro = "It replaces this campaign's copy, with your edits. Undo brings that back."

    kit_key = fields.chips(
        "Kit", [(key, f"{kit.name}: {kit.summary}") for key, kit in kits.KITS.items()]
    )

    def edited(self) -> Kit:
        return kits.shipped(self.cleaned_data["kit_key"])

    @property
    def label(self) -> str:
        return f"Switch to {self.edited().name}"


class KitTextForm(KitForm):
    title, submit = "Load a kit file", "Use this kit"

    text = fields.Text(kit_files.FILE_BYTES, rows=8, label="The file, which you can mend here")

    def edited(self) -> Kit:
        kit, self.file_spells = kit_files.load(self.cleaned_data["text"])
        return kit

    @property
    def label(self) -> str:
        return f"Load {self.edited().name}"


class KitFileForm(fields.Form):
    file = UploadField(
        kit_files.FILE_BYTES,
        label="Kit file",
        help_text="Nothing changes until you have seen what would.",
    )


class BecomesForm(fields.Form):
    """What each thing that is in use, and would be gone, becomes."""

    def __init__(self, data: Any, gaps: list[Gap]) -> None:
        super().__init__()
        self.answers: dict[tuple[Part, str], str] = {}
        # Those that the GM has not been shown yet.
        self.unasked = False
        for gap in gaps:
            name = f"becomes-{gap.part}-{gap.key}"
            answer = (data or {}).get(name)
            if answer not in dict(gap.choices):
                answer, self.unasked = gap.choices[0][0], True
            self.answers[gap.part, gap.key] = answer
            users = ", ".join(gap.users[:4]) + (" and others" if gap.users[4:] else "")
            what = f"{gap.name} weapons become" if gap.part == "weapon" else f"{gap.name} becomes"
            self.fields[name] = forms.ChoiceField(
                label=values.capital(what),
                help_text=users,
                choices=gap.choices,
                initial=answer,
                widget=forms.Select({"id": f"becomes-{len(self.answers)}"}),
            )


FORMS: dict[str, type[KitForm]] = {
    "words": WordsForm,
    "armour": ArmourForm,
    "shield": ShieldForm,
    "weapon": WeaponKindForm,
    "class": ClassForm,
    "price": PriceForm,
    "foes": FoesForm,
    "names": NamesForm,
    "switch": SwitchForm,
    "file": KitTextForm,
}
