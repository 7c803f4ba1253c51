"""A campaign's spell list: the shared one, and the campaign's own, which win by name."""

from django.db.models import Q
from django.shortcuts import get_object_or_404

from campaigns.history import steps
from campaigns.models import Campaign
from characters.kits import refits
from characters.models import Spell
from rules import effects


def whole_list(campaign: Campaign) -> tuple[effects.Spell, ...]:
    """By level and name."""
    return Spell.values_in(campaign.pk)


def rows(campaign: Campaign) -> list[Spell]:
    """The same as stored, for a form that needs their ids."""
    return Spell.rows_in(campaign.pk)


def own_copy(campaign: Campaign, spell_id: int) -> Spell:
    """The campaign's own spell, or an unsaved copy of a shared one."""
    row = get_object_or_404(Spell, Q(campaign=None) | Q(campaign=campaign), pk=spell_id)
    return row if row.campaign_id else Spell(campaign=campaign, **Spell.columns(row.rules()))


def keep(campaign: Campaign, row: Spell) -> None:
    if not row.pk:
        refits.check_own_spells(campaign.own_spells.count() + 1)
    steps.label(f"Save {row.name}")
    row.save()


def remove(campaign: Campaign, row: Spell) -> None:
    """Whoever has learned it keeps their copy."""
    steps.label(f"Remove {row.name}")
    row.delete()
