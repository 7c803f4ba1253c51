from typing import Any

from django import forms

from readers import statlines
from rules.errors import Refusal
from rules.monsters.powers import Powers


class PowersField(forms.Field):
    """A monster's powers as a line of tags. `statlines.corrected` fits them to its attacks."""

    widget = forms.TextInput(
        {"autocomplete": "off", "placeholder": "none (such as: poison; regenerates 3)"}
    )

    def __init__(self, **kwargs: Any) -> None:
        kwargs.setdefault("label", "Powers")
        kwargs.setdefault("required", False)
        super().__init__(**kwargs)

    def to_python(self, value: Any) -> Powers:
        try:
            return statlines.read_powers(str(value or ""))
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def prepare_value(self, value: Any) -> Any:
        return statlines.format_powers(value) if isinstance(value, tuple) else value
