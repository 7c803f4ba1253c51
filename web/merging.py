"""Forms that edit stored things, and keep what others have saved since they were opened."""

import hashlib
from html import unescape
from typing import Any

import msgspec
from django import forms
from django.core.exceptions import ValidationError
from django.utils.datastructures import MultiValueDict
from django.utils.html import strip_tags
from django.utils.safestring import SafeString
from django.utils.text import Truncator

from web import fields
from web.merging_text import merge_lines

# A field's value as a browser sends it: nothing for an empty tick, several for a row of ticks.
_Sent = list[str]
_QUOTED = 300


class _Opened(msgspec.Struct, omit_defaults=True):
    values: dict[str, _Sent]
    # For each text with a clash, the version of the other's text that its editor has been shown.
    shown: dict[str, str] = {}


class MergingForm(fields.Form):
    """Give it what is stored now as `initial`, bound or not.

    It carries the values that it was opened with, and merges before it cleans: a field that its
    editor left alone gets the stored value, and a text box is merged by lines. A clash is an error
    on its field. Saving again then keeps the editor's value, or in a text both people's lines.
    """

    opened = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        # The message for each field that clashed, by name.
        self.clashes: dict[str, str] = {}

    def get_initial_for_field(self, field: forms.Field, field_name: str) -> Any:
        if field_name == "opened":
            return _encoded(_Opened(self._stored()))
        return super().get_initial_for_field(field, field_name)

    def full_clean(self) -> None:
        if self.is_bound:
            self._merge()
        super().full_clean()
        for name, message in self.clashes.items():
            self.add_error(name, message)

    def _stored(self) -> dict[str, _Sent]:
        return {
            name: _as_sent(field, field.prepare_value(self.get_initial_for_field(field, name)))
            for name, field in self.fields.items()
            if not (field.widget.is_hidden or field.disabled or field.widget.needs_multipart_form)
        }

    def _merge(self) -> None:
        try:
            opened = msgspec.json.decode(self["opened"].data or "", type=_Opened)
        except (msgspec.MsgspecError, UnicodeError):
            # With nothing to compare against, it is saved as it was sent.
            opened = _Opened({})
        stored = self._stored()
        reopened = _Opened(dict(stored))
        data = _editable(self.data)
        for name in stored.keys() & opened.values.keys():
            field, key = self.fields[name], self.add_prefix(name)
            base, theirs = opened.values[name], stored[name]
            if _same(field, base, theirs):
                continue
            mine, digest = _as_sent(field, self[name].data), version(_text(theirs))
            is_text, seen = (
                isinstance(field.widget, forms.Textarea),
                opened.shown.get(name) == digest,
            )
            if _same(field, base, mine):
                data.setlist(key, theirs)
            elif _same(field, mine, theirs) and (seen or not is_text):
                continue
            elif getattr(field.widget, "allow_multiple_selected", False):
                kept = [choice for choice in mine if choice in theirs or choice not in base]
                data.setlist(key, kept + [choice for choice in theirs if choice not in base + kept])
            elif is_text:
                merged = merge_lines(*(_text(sent) for sent in (base, mine, theirs)))
                if merged.clashes and not seen:
                    reopened.values[name], reopened.shown[name] = base, digest
                    self.clashes[name] = _same_lines(merged.clashes)
                else:
                    data[key] = merged.text
            else:
                self.clashes[name] = _same_field(field, theirs)
        data[self.add_prefix("opened")] = _encoded(reopened)
        self.data = data


def version(text: str) -> str:
    """A short digest, by which a form can tell that a text has changed."""
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def _encoded(opened: _Opened) -> str:
    return msgspec.json.encode(opened).decode()


def _editable(data: Any) -> MultiValueDict[str, Any]:
    if isinstance(data, MultiValueDict):
        return data.copy()
    return MultiValueDict({key: v if isinstance(v, list) else [v] for key, v in data.items()})


def _as_sent(field: forms.Field, value: Any) -> _Sent:
    widget = field.widget
    if isinstance(widget, forms.CheckboxInput):
        return ["on"] if value else []
    shown = widget.format_value(value)
    sent = sorted(shown) if isinstance(shown, list) else [shown or ""]
    if isinstance(widget, forms.Select) and not widget.allow_multiple_selected:
        # A list with nothing chosen shows, and sends, its first choice.
        offered = [str(key) for key, _ in widget.choices]
        return offered[:1] if sent in ([], [""]) and "" not in offered else sent
    return sent


def _text(sent: _Sent) -> str:
    return fields.tidy_text("".join(sent))


def _same(field: forms.Field, first: _Sent, other: _Sent) -> bool:
    """By meaning where both have one, so that “1,000” is no edit of “1000”."""
    if first == other or len(first) != 1 or len(other) != 1:
        return first == other
    try:
        return bool(field.to_python(first[0]) == field.to_python(other[0]))
    except ValidationError:
        return False


def _same_field(field: forms.Field, theirs: _Sent) -> str:
    value = "".join(theirs)
    words = {str(key): label for key, label in getattr(field, "choices", ())}.get(value, value)
    if isinstance(words, SafeString):
        # A name in bold, with a line about it.
        words = unescape(strip_tags(words.partition("<small>")[0])).strip()
    what = f"changed this to “{words}”" if words else "emptied this"
    return f"Someone else {what} meanwhile. Save again to keep what is here instead."


def _same_lines(clashes: tuple[str, ...]) -> str:
    theirs = Truncator(" … ".join(filter(str.strip, clashes))).chars(_QUOTED)
    if not theirs:
        return "Someone else removed lines that you changed. Save again to keep yours."
    return (
        f"Someone else changed the same lines meanwhile, to “{theirs}”. "
        "Save again to keep both theirs and yours."
    )
