"""Giving a campaign its kit."""

from collections.abc import Callable

from campaigns.models import Campaign
from rules import kits
from rules.kits import Kit

# Called with a campaign and the kit that it had before. The roster adds itself, for the foes.
followers: list[Callable[[Campaign, Kit], None]] = []


def store(campaign: Campaign, kit: Kit) -> None:
    """For a saved campaign. `characters.kits.refits` also looks after its characters."""
    before = campaign.ruleset.kit
    campaign.kit = kits.to_stored(kit)
    campaign.save(update_fields=["kit"])
    follow(campaign, before)


def follow(campaign: Campaign, before: Kit) -> None:
    for follower in followers:
        follower(campaign, before)
