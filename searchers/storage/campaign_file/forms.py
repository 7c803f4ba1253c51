from django import forms

from rules import limits
from rules.errors import Refusal
from searchers.storage.campaign_file import format, read
from web import fields, versioned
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
        data = self.cleaned_data["file"].data
        try:
            versioned.check_values(data, limits.CAMPAIGN_FILE_VALUES, read.BY_COMMAND)
            return read.parse(data, limits.CAMPAIGN_FILE_RECORDS)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
