"""What passing time does for characters."""

from django.db import transaction

from campaigns.models import Campaign
from characters import party
from characters.models import Item
from rules import clock
from rules.errors import Illegal


@transaction.atomic
def pass_time(campaign: Campaign, span: clock.Span) -> list[str]:
    """Move the clock, and return a sentence for each thing that came of it."""
    if campaign.fighting:
        raise Illegal("The clock stands still during a fight. End the fight first.")
    before, spells = campaign.clock, campaign.lasting_spells
    campaign.clock = span.ends(before)
    campaign.keep_spells(campaign.lasting_spells)
    campaign.save(update_fields=["clock"])

    told = []
    for character in party.active(campaign):
        if character.back_at is not None and character.back_at <= campaign.clock:
            told.append(f"{character} has recovered.")
        elif span.restores and 0 < character.hp < character.max_hp:
            told.append(f"{character} regains {character.max_hp - character.hp} hp.")
        else:
            continue
        character.save_hp(character.max_hp)
    books = Item.objects.filter(campaign=campaign, ready_at__range=(before + 1, campaign.clock))
    told += [f"{book} is ready again." for book in books]
    told += [f"{spell.name} ends." for spell in spells if spell.until <= campaign.clock]
    return told
