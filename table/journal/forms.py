from django import forms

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
