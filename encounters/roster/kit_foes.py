"""A kit's foes are kept among the campaign's own monsters, where any search finds them."""

from msgspec.structs import replace

from campaigns.models import Campaign
from encounters.models import Monster
from encounters.roster import roster
from readers import foes
from rules.kits import Kit
from rules.monsters import stats

SOURCE = "the kit"


def _entries(kit: Kit) -> dict[str, stats.Monster]:
    return {foe.name.casefold(): replace(foe, source=SOURCE) for foe in foes.of(kit)}


def restock(campaign: Campaign, before: Kit, **_: object) -> None:
    """What the GM has edited stays, and what they have deleted stays away."""
    old, new = _entries(before), _entries(campaign.ruleset.kit)
    if old == new:
        return
    taken = set()
    for row in Monster.objects.filter(campaign=campaign).prefetch_related("attacks"):
        name = row.name.casefold()
        if row.source == SOURCE and old.get(name) == row.stats() != new.get(name):
            row.delete()
        else:
            taken.add(name)
    fresh = [foe for name, foe in new.items() if name not in taken and old.get(name) != foe]
    roster.add(fresh, campaign)
