"""What the GM is told once an evening has ended."""

from typing import Any

from django.dispatch import Signal

from campaigns.models import Campaign
from characters.items import inventory, loot
from characters.sheets import party

# Sent outside any transaction. Whoever keeps the server's backups answers with a sentence.
backup_wanted = Signal()


def report(campaign: Campaign) -> dict[str, Any]:
    """Takes the backup too, so the evening's end must have been committed."""
    lying = loot.left_lying(campaign)
    pile = inventory.stacks(inventory.pile(campaign).items())
    return {
        "campaign": campaign,
        "can_level": [member for member in party.members(campaign) if member.progress.can_level],
        "pile": [str(stack) for stack in pile],
        "lying": campaign.words.money(lying) if lying else "",
        "backups": [answer for _, answer in backup_wanted.send(Campaign)],
    }
