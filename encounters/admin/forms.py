from collections import Counter
from collections.abc import Callable
from typing import Any, TypeVar

from django import forms

from encounters.lineups.powers_field import PowersField
from encounters.models import Monster, MonsterAttack
from readers import rosters, statlines
from readers.rosters.rows import SPLIT_IT
from readers.statlines.tidying import storable
from rules import limits
from rules.dice import Dice
from rules.errors import Refusal
from rules.monsters.stats import in_step, other_ac
from web import pacing
from web.uploads import UploadField

T = TypeVar("T")


def checked(read: Callable[[str], T], text: str) -> T:
    try:
        return read(text)
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from refusal


class PlainText(forms.CharField):
    """A browser sends each line end as two characters, and a paste may hold control codes."""

    def to_python(self, value: Any) -> Any:
        return super().to_python(storable(value) if isinstance(value, str) else value)


def armour_class(label: str, help_text: str = "") -> forms.IntegerField:
    return forms.IntegerField(
        label=label,
        min_value=limits.LOWEST_AC,
        max_value=limits.HIGHEST_AC,
        required=False,
        help_text=help_text,
    )


class MonsterForm(forms.ModelForm):  # type: ignore[type-arg]
    ac_descending = armour_class("Descending AC", "Give either AC; a blank one is worked out.")
    ac_ascending = armour_class("Ascending AC")
    hit_dice = forms.CharField(help_text="Like 3, 3+1, 1-1, ½ or 2d6+1.")
    hit_points = forms.CharField(required=False, help_text="Like 6, or 5, 4, 3. Blank rolls them.")
    tags = PowersField(help_text="Left as they are, they follow its attacks and notes.")

    class Meta:
        model = Monster
        fields = [
            "name",
            "ac_descending",
            "ac_ascending",
            "movement",
            "fearless",
            "notes",
            "source",
        ]
        field_classes = dict.fromkeys(["name", "movement", "notes", "source"], PlainText)
        widgets = {name: forms.Textarea({"rows": 3}) for name in ("notes", "source")}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["hit_dice"] = statlines.format_hit_dice(self.instance.stats())
            self.initial["hit_points"] = ", ".join(map(str, self.instance.hp))
            self.initial["tags"] = self.instance.stats().powers
        self.before = self.instance.stats() if self.instance.pk else None

    def clean_hit_dice(self) -> str:
        text: str = self.cleaned_data["hit_dice"]
        hit_dice, hp_dice = checked(statlines.read_hit_dice, text)
        self.instance.hd, self.instance.hd_bonus = hit_dice.count, hit_dice.bonus
        self.instance.hp_dice = str(hp_dice or "")
        return text

    def clean_hit_points(self) -> str:
        text: str = self.cleaned_data["hit_points"]
        self.instance.hp = tuple(checked(statlines.read_hp, text))
        return text

    def clean(self) -> None:
        super().clean()
        data = self.cleaned_data
        if "ac_descending" not in data or "ac_ascending" not in data:
            return
        if data["ac_descending"] is None and data["ac_ascending"] is None:
            self.add_error("ac_descending", "Give either AC; the other follows.")
        elif data["ac_descending"] is None:
            data["ac_descending"] = other_ac(data["ac_ascending"])
        elif data["ac_ascending"] is None:
            data["ac_ascending"] = other_ac(data["ac_descending"])
        elif self.before:
            data["ac_descending"], data["ac_ascending"] = in_step(
                (self.before.ac_descending, self.before.ac_ascending),
                (data["ac_descending"], data["ac_ascending"]),
            )


class AttackForm(forms.ModelForm):  # type: ignore[type-arg]
    routine = forms.IntegerField(
        initial=1,
        min_value=1,
        max_value=limits.ROUTINES,
        help_text="1 is the usual one; 2 and up are what it can do instead.",
    )
    count = forms.IntegerField(initial=1, min_value=1, max_value=limits.ATTACKS)

    class Meta:
        model = MonsterAttack
        fields = ["routine", "count", "name", "damage", "effect"]
        field_classes = dict.fromkeys(["name", "effect"], PlainText)
        widgets = {
            "name": forms.TextInput({"size": 14}),
            "damage": forms.TextInput({"size": 8}),
            "effect": forms.TextInput({"size": 24}),
        }

    def clean_damage(self) -> str:
        text = self.cleaned_data["damage"]
        return str(checked(Dice.parse, text)) if text else ""

    def clean(self) -> None:
        super().clean()
        if self.cleaned_data.get("damage") == "" and self.cleaned_data.get("effect") == "":
            self.add_error("damage", "Give damage, like 1d6, or an effect.")


class AttackFormSet(forms.BaseInlineFormSet):  # type: ignore[type-arg]
    def clean(self) -> None:
        super().clean()
        blows: Counter[int] = Counter()
        for form in self.forms:
            if form.is_valid() and form.cleaned_data and not form.cleaned_data.get("DELETE"):
                blows[form.cleaned_data["routine"]] += form.cleaned_data["count"]
        if max(blows.values(), default=0) > limits.ATTACKS:
            raise forms.ValidationError(f"A routine has at most {limits.ATTACKS} attacks.")


class ImportForm(forms.Form):
    file = UploadField(limits.ROSTER_FILE_BYTES, accept=",".join(rosters.READERS), advice=SPLIT_IT)
    ac = forms.ChoiceField(
        label="Read an AC given alone as",
        required=False,
        choices=[
            ("", "most of the file has it"),
            ("descending", "descending (lower is better)"),
            ("ascending", "ascending (higher is better)"),
        ],
    )
    skip_bad = forms.BooleanField(required=False)
    only_new = forms.BooleanField(label="Add only the new ones", required=False, initial=True)

    def clean(self) -> None:
        if file := self.cleaned_data.get("file"):
            try:
                self.contents = rosters.read(
                    file.name, file.data, self.cleaned_data.get("ac") or None, pacing.give_way
                )
            except Refusal as refusal:
                self.add_error("file", str(refusal))
