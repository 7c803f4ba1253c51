from collections.abc import Sequence
from typing import Any

from django import forms

from characters.models import Character
from rules import limits
from web import fields
from web.merging import MergingForm


class LineForm(fields.Form):
    text = fields.Line(limits.DESCRIPTION, label="Line", error_messages={"required": "Type one."})
    secret = fields.tick("Secret")


class RecapForm(MergingForm):
    title = fields.Line(label="Title", placeholder="Into the barrow", required=False)
    recap = fields.Text(limits.NOTES, 10, label="Recap", help_text="Markdown, for all to read.")


class EndForm(fields.Form):
    number = forms.IntegerField(widget=forms.HiddenInput)
    title = RecapForm.base_fields["title"]
    recap = RecapForm.base_fields["recap"]


class OpenForm(fields.Form):
    here = fields.ticks("Who is here")
    listed = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, members: Sequence[Character]) -> None:
        here = [str(member.pk) for member in members if not member.away]
        listed = " ".join(str(member.pk) for member in members)
        super().__init__(data, initial={"here": here, "listed": listed})
        self.offer("here", [(str(member.pk), member.name) for member in members])
