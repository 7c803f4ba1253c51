from django import forms

from campaigns import fields
from rules.errors import Refusal
from searchers.campaignfile import format, read


class LoadForm(fields.Form):
    file = forms.FileField(
        label="Campaign file",
        widget=forms.FileInput({"accept": ".json,application/json"}),
        error_messages={"required": "Choose a campaign file.", "empty": "That file is empty."},
    )

    def clean_file(self) -> format.CampaignFile:
        try:
            return read.parse(self.cleaned_data["file"].read())
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
