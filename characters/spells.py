"""A campaign's spell list: the shared one, and the campaign's own, which win by name."""

from campaigns.models import Campaign
from characters.models import Spell
from rules import effects


def whole_list(campaign: Campaign) -> tuple[effects.Spell, ...]:
    """By level and name."""
    return Spell.values_in(campaign.pk)


def rows(campaign: Campaign) -> list[Spell]:
    """The same as stored, for a form that needs their ids."""
    return Spell.rows_in(campaign.pk)
