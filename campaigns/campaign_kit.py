"""Giving a campaign its kit."""

from django.dispatch import Signal

from campaigns.models import Campaign
from rules import kits
from rules.kits import Kit

# Sent with `campaign` and the kit that it had `before`. The roster listens, for the kit's foes.
changed = Signal()


def store(campaign: Campaign, kit: Kit) -> None:
    """For a saved campaign. `characters.kits.refits` also looks after its characters."""
    before = campaign.ruleset.kit
    campaign.kit = kits.to_stored(kit)
    campaign.save(update_fields=["kit"])
    announce(campaign, before)


def announce(campaign: Campaign, before: Kit) -> None:
    changed.send(Campaign, campaign=campaign, before=before)
