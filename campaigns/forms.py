from typing import Any

import msgspec
from django import forms
from django.utils.html import format_html

from campaigns import fields, notebooks
from campaigns.models import Campaign
from rules import limits, reference, rulesets
from rules.errors import Illegal

SWITCHES = rulesets.Switches.__struct_fields__


def switch(name: str) -> forms.BooleanField:
    return fields.tick(*reference.SWITCHES[name])


class CampaignForm(fields.Form):
    name = fields.Line(label="Name", placeholder="The Sunken Keep")
    ruleset_key = forms.ChoiceField(
        label="Ruleset",
        initial=rulesets.DEFAULT,
        widget=forms.RadioSelect({"class": "options"}),
        choices=[
            (key, format_html("<b>{}</b> <small>{}</small>", ruleset.name, ruleset.summary))
            for key, ruleset in rulesets.RULESETS.items()
        ],
    )
    ties_hit = switch("ties_hit")
    full_first_hp = switch("full_first_hp")
    keep_order = switch("keep_order")
    flat_levels = switch("flat_levels")
    treasure_xp = forms.ChoiceField(
        label=reference.SWITCHES["treasure_xp"][0],
        help_text=reference.SWITCHES["treasure_xp"][1],
        choices=reference.TREASURE_XP,
        required=False,
    )
    phone_turns = fields.tick(
        "Turns from phones", "Players attack from their own sheets.", initial=True
    )
    typed_dice = fields.tick(
        "Players may use real dice",
        "They type what they rolled, and the log says so.",
        initial=True,
    )

    @classmethod
    def of(cls, campaign: Campaign, data: Any) -> "CampaignForm":
        own = ("name", "ruleset_key", "phone_turns", "typed_dice")
        return cls(
            data, initial={name: getattr(campaign, name) for name in own} | campaign.switches
        )

    def fill(self, campaign: Campaign) -> Campaign:
        data = self.cleaned_data
        switches = {name: data[name] for name in SWITCHES if data[name]}
        switches = msgspec.to_builtins(msgspec.convert(switches, rulesets.Switches))
        changed = (data["ruleset_key"], switches) != (campaign.ruleset_key, campaign.switches)
        if changed and campaign.fighting:
            raise Illegal("The ruleset and its switches cannot change during a fight.")
        campaign.name = data["name"]
        campaign.ruleset_key = data["ruleset_key"]
        campaign.switches = switches
        campaign.phone_turns = data["phone_turns"]
        campaign.typed_dice = data["typed_dice"]
        return campaign


class DeleteCampaignForm(fields.Form):
    name = fields.Line(label="Type the campaign's name to delete it")

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.campaign = campaign

    def clean_name(self) -> str:
        if self.cleaned_data["name"].casefold() != self.campaign.name.casefold():
            raise forms.ValidationError(f"That is not “{self.campaign.name}”.")
        return self.campaign.name


class JoinForm(fields.Form):
    name = fields.Line(label="Your name")


class NotesForm(fields.Form):
    text = fields.Text(limits.NOTES, rows=12, label="Notes")
    seen = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, current: str) -> None:
        super().__init__(data, initial={"text": current, "seen": notebooks.version(current)})
        self.current = current
        self.theirs: str | None = None

    def clean(self) -> None:
        try:
            mine = self.cleaned_data.get("text", "")
            notebooks.check_unchanged(self.current, self.cleaned_data.get("seen", ""), mine)
        except notebooks.Changed as changed:
            self.theirs = changed.theirs
            # They have now been shown the other version, so a second save goes through.
            self.data = {"text": self.data.get("text"), "seen": self.initial["seen"]}
            raise forms.ValidationError(str(changed)) from changed
