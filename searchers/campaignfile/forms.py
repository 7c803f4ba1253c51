from django import forms

from campaigns import fields
from rules import limits
from rules.errors import Refusal
from searchers.campaignfile import format, read
from web.uploads import UploadField


class LoadForm(fields.Form):
    reports_progress = True

    file = UploadField(
        limits.CAMPAIGN_FILE_BYTES,
        label="Campaign file",
        accept=".json,application/json",
        advice=read.BY_COMMAND,
    )

    def clean_file(self) -> format.CampaignFile:
        try:
            return read.parse(self.cleaned_data["file"].data, limits.CAMPAIGN_FILE_RECORDS)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
