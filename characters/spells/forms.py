"""A spell's form, for the shared list in the admin and for a campaign's own."""

from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.utils.html import format_html

from characters.models import Character, Spell
from characters.spells import learning
from readers import condition_words
from rules import conditions, limits
from rules.errors import Refusal
from rules.kits.values import WORD
from web import fields


class _Lists(fields.Line):
    def prepare_value(self, value: Any) -> Any:
        return ", ".join(value) if isinstance(value, tuple) else value

    def clean(self, value: Any) -> tuple[str, ...]:
        words = (word.strip().lower() for word in super().clean(value).split(","))
        names = tuple(dict.fromkeys(filter(None, words)))
        if any(len(name) > WORD for name in names):
            raise ValidationError(f"A list's name has at most {WORD} letters.")
        return names


def _typed(condition: conditions.Condition) -> str:
    """As `conditionwords.parse` reads it."""
    lasting = " for the fight" if condition.lasts == "fight" else ""
    return str(condition).replace(" · ", " ") + lasting


class SpellForm(forms.ModelForm):  # type: ignore[type-arg]
    healing = fields.DiceField(required=False, help_text="Dice, such as 1d8.")
    lists = _Lists(
        limits.SHORT_NOTE,
        label="Who may cast it",
        required=False,
        help_text="Lists, such as: cleric, wizard. Anyone may read it from a scroll.",
    )
    leaves = fields.Line(
        limits.SHORT_NOTE,
        label="Condition it leaves",
        required=False,
        help_text="Such as: asleep 3 rounds, or: blessed +1 to hit +1 to saves.",
    )

    class Meta:
        model = Spell
        fields = (
            "name level lists text fighting whole_room save_avoids danger healing puts_out "
            "leaves kind"
        ).split()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if condition := self.instance.rules().condition:
            self.initial["leaves"] = _typed(condition)

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        others = Spell.objects.filter(campaign=self.instance.campaign).exclude(pk=self.instance.pk)
        if name.casefold() in {other.casefold() for other in others.values_list("name", flat=True)}:
            raise ValidationError(f"There is a spell named {name} already.")
        return name

    def clean_healing(self) -> str:
        return str(self.cleaned_data["healing"] or "")

    def clean_leaves(self) -> str:
        text: str = self.cleaned_data["leaves"]
        if text == self.initial.get("leaves", ""):
            return text
        try:
            condition, rolled = condition_words.parse(text) if text else (None, None)
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal
        if rolled:
            raise ValidationError(f"Give a number of rounds or turns, not {rolled}.")
        self.instance.condition = condition
        return text


class OwnSpellForm(SpellForm):
    template_name = "web/forms/fields.html"
    use_required_attribute = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["text"].widget.attrs["rows"] = 2


class LearnForm(fields.Form):
    spell = forms.ChoiceField(
        widget=forms.RadioSelect({"class": "options"}), error_messages={"required": "Pick one."}
    )

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data)
        self.lessons = {
            f"scroll-{lesson.scroll.pk}" if lesson.scroll else lesson.spell.name: lesson
            for lesson in learning.lessons(character)
        }
        top = character.sheet.top_spell_level
        self.offer("spell", [(key, _offered(lesson, top)) for key, lesson in self.lessons.items()])

    def lesson(self) -> learning.Lesson:
        return self.lessons[self.cleaned_data["spell"]]


def _offered(lesson: learning.Lesson, top_level: int) -> str:
    spell = lesson.spell
    cost = f", using up the {lesson.scroll.title}" if lesson.scroll else ""
    wait = " Too high to cast yet." if spell.level > top_level else ""
    words = (spell.name, cost, spell.summary, spell.text, wait)
    return format_html("<b>{}</b>{} <small>{}. {}{}</small>", *words)


class ForgetForm(fields.Form):
    spell = fields.chips("Spell", error_messages={"required": "Pick one."})

    def __init__(self, data: Any, character: Character) -> None:
        super().__init__(data)
        self.offer("spell", [(learned.spell.name,) * 2 for learned in character.learned])
