from typing import Any

import msgspec
from django import forms
from django.utils.html import format_html
from msgspec.structs import asdict

from campaigns.models import Campaign
from rules import kits, limits, reference, rulesets
from rules.errors import Illegal
from web import fields
from web.merging import MergingForm

_PLAIN_KIT = "searchers"
SWITCHES = rulesets.Switches.__struct_fields__


def switch(name: str) -> forms.BooleanField:
    return fields.tick(*reference.SWITCHES[name])


class CampaignForm(MergingForm):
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
    kit = forms.ChoiceField(
        label="Kit",
        help_text="Its gear, classes and words. You can change or edit it later.",
        initial=_PLAIN_KIT,
        required=False,
        choices=[(key, f"{kit.name}: {kit.summary}") for key, kit in kits.KITS.items()],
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
        form = cls(
            data,
            initial={name: getattr(campaign, name) for name in own} | asdict(campaign.switches),
        )
        # Changing it has a page of its own, which asks what the party's gear becomes.
        form.drop("kit")
        return form

    def fill(self, campaign: Campaign) -> Campaign:
        data = self.cleaned_data
        chosen = {name: data[name] for name in SWITCHES if data[name]}
        switches = msgspec.convert(chosen, rulesets.Switches)
        changed = (data["ruleset_key"], switches) != (campaign.ruleset_key, campaign.switches)
        if changed and campaign.fighting:
            raise Illegal("The ruleset and its switches cannot change during a fight.")
        if "kit" in data:
            campaign.kit = kits.to_stored(kits.shipped(data["kit"] or _PLAIN_KIT))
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


class ComeBackForm(fields.Form):
    name = fields.Line(label="The name that you joined with")


class NotesForm(MergingForm):
    text = fields.Text(limits.NOTES, rows=12, label="Notes")

    def __init__(self, data: Any, current: str) -> None:
        super().__init__(data, initial={"text": current})

    @property
    def theirs(self) -> str | None:
        """The stored text, if the edit clashes with it."""
        return self.initial["text"] if self.clashes else None
