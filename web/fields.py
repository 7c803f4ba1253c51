"""Form parts that take values the way people type them."""

import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from typing import Any

from django import forms
from django.core.exceptions import ValidationError
from django.http import HttpRequest, QueryDict

from rules import limits
from rules.dice import DASHES, Dice
from rules.errors import Illegal, Refusal

GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:[, ]\d{3})+(?:\.\d+)?")
WHOLE = re.compile(r"[+-]?\d{1,30}")
GOLD = re.compile(r"(?=.*\d)\d{0,30}(?:\.\d{0,2})?")


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


class Form(forms.Form):
    template_name = "web/forms/fields.html"
    use_required_attribute = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.label_suffix = ""

    def is_multipart(self) -> bool:
        """Also for a long text, which URL-encoding would make up to three times as large."""
        lengths = (getattr(field, "max_length", None) or 0 for field in self.fields.values())
        return super().is_multipart() or max(lengths, default=0) > limits.PASTE

    def drop(self, *names: str) -> None:
        for name in names:
            del self.fields[name]

    def offer(self, name: str, choices: Iterable[tuple[Any, Any]]) -> None:
        field = self.fields[name]
        assert isinstance(field, forms.ChoiceField)
        field.choices = list(choices)
        field.error_messages["invalid_choice"] = "That choice is no longer open. Pick again."

    def checked(self) -> dict[str, Any]:
        """The clean values of a form too small to be shown again, or its first problem."""
        if self.is_valid():
            return self.cleaned_data
        name, errors = next(iter(self.errors.items()))
        label = f"{self[name].label}: " if name in self.fields else ""
        raise Illegal(f"{label}{errors[0]}")


def plain_number(text: Any) -> str:
    plain = unicodedata.normalize("NFKC", str(text)).translate(DASHES).strip()
    return re.sub("[, ]", "", plain) if GROUPED.fullmatch(plain) else plain


class Whole(forms.IntegerField):
    """A text box, since a number box would swallow a typo without a word."""

    def __init__(self, low: int, high: int, *, placeholder: str = "", **kwargs: Any) -> None:
        # Phones' number pads have no minus sign.
        attrs = {"inputmode": "numeric" if low >= 0 else "text", "autocomplete": "off"}
        attrs |= {"class": "short", "placeholder": placeholder}
        self.span = f"a whole number from {low:,} to {high:,}"
        wrong = dict.fromkeys(("min_value", "max_value", "required"), f"Enter {self.span}.")
        super().__init__(
            min_value=low,
            max_value=high,
            widget=forms.TextInput(attrs),
            error_messages=wrong,
            **kwargs,
        )

    def to_python(self, value: Any) -> int | None:
        if value is None or not (text := plain_number(value)):
            return None
        if not WHOLE.fullmatch(text):
            raise ValidationError(f"“{text[:20]}” is not {self.span}.")
        return int(text)


def modifier() -> Whole:
    return Whole(-limits.MODIFIER, limits.MODIFIER, required=False, placeholder="±0")


class Gold(forms.Field):
    widget = forms.TextInput({"inputmode": "decimal", "autocomplete": "off", "class": "short"})

    def to_python(self, value: Any) -> Decimal:
        text = (
            plain_number(str(value or 0).lower().strip().removesuffix("gp").strip("$€£¥ ")) or "0"
        )
        if not GOLD.fullmatch(text):
            raise ValidationError(f"“{text[:20]}” is not gold pieces. Write it like 120 or 0.5.")
        if Decimal(text) > limits.ITEM_VALUE:
            raise ValidationError(f"One thing is worth at most {limits.ITEM_VALUE:,} gp.")
        return Decimal(text)

    def prepare_value(self, value: Any) -> Any:
        return f"{value.normalize():f}" if isinstance(value, Decimal) else value


class DiceField(forms.Field):
    widget = forms.TextInput({"autocomplete": "off", "class": "short"})

    def to_python(self, value: Any) -> Dice | None:
        if not str(value or "").strip():
            return None
        try:
            return Dice.parse(str(value))
        except Refusal as refusal:
            raise ValidationError(str(refusal)) from refusal


class Line(forms.CharField):
    """One line of text, such as a name."""

    def __init__(self, max_length: int = limits.NAME, placeholder: str = "", **kwargs: Any) -> None:
        widget = forms.TextInput({"autocomplete": "off", "placeholder": placeholder})
        super().__init__(max_length=max_length, widget=widget, **kwargs)

    def to_python(self, value: Any) -> str:
        return " ".join((super().to_python(value) or "").split())


def tidy_text(text: str) -> str:
    """Without the blank lines around it. The first line keeps its indentation, as the rest do."""
    return re.sub(r"\A\s*\n", "", text.replace("\r\n", "\n").rstrip())


class Text(forms.CharField):
    def __init__(self, max_length: int, rows: int = 3, **kwargs: Any) -> None:
        widget = forms.Textarea({"rows": rows, "class": max_length > limits.NOTES and "long"})
        kwargs = {"required": False, "strip": False} | kwargs
        super().__init__(max_length=max_length, widget=widget, **kwargs)
        # The browser would cut a long paste short in silence.
        del self.widget.attrs["maxlength"]

    def to_python(self, value: Any) -> str:
        return tidy_text(super().to_python(value) or "")


def tick(label: str, help_text: str = "", *, initial: bool = False) -> forms.BooleanField:
    return forms.BooleanField(label=label, help_text=help_text, initial=initial, required=False)


def ticks(label: str, *, required: bool = False) -> forms.MultipleChoiceField:
    return forms.MultipleChoiceField(
        label=label,
        required=required,
        widget=forms.CheckboxSelectMultiple({"class": "chips"}),
        error_messages={"required": "Tick at least one."},
    )


def chips(label: str, choices: Iterable[tuple[Any, str]] = (), **kwargs: Any) -> forms.ChoiceField:
    widget = forms.RadioSelect({"class": "chips"})
    return forms.ChoiceField(label=label, choices=list(choices), widget=widget, **kwargs)
