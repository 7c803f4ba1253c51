from typing import Any

from campaigns.models import Campaign
from characters.models import Character
from rules import limits
from rules.characters import experience
from web import fields


class AwardForm(fields.Form):
    amount = fields.Whole(-limits.XP_AWARD, limits.XP_AWARD, label="XP")
    # No default: taking one for the other is the commonest slip.
    mode = fields.chips(
        "Is that for each, or in all?",
        [("each", "Each gets this much"), ("split", "Split it between them")],
        error_messages={"required": "Say whether each gets this much, or they split it."},
    )
    who = fields.ticks("Who", required=True)
    reason = fields.Line(limits.SHORT_NOTE, label="Why", required=False)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        self.characters = {str(character.pk): character for character in campaign.characters.all()}
        here = [pk for pk, member in self.characters.items() if member.active and not member.away]
        super().__init__(data, initial={"who": here})
        self.offer(
            "who",
            [
                (pk, character.name if pk in here else f"{character} ({character.state})")
                for pk, character in self.characters.items()
            ],
        )

    def receivers(self) -> list[Character]:
        return [
            character for pk, character in self.characters.items() if pk in self.cleaned_data["who"]
        ]

    def shares(self) -> experience.Shares:
        amount = self.cleaned_data["amount"]
        if self.cleaned_data["mode"] == "each":
            return experience.Shares(amount)
        return experience.split(amount, len(self.receivers()))
