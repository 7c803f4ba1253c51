"""Who is at the table this evening."""

from collections.abc import Collection

from campaigns.history import steps
from campaigns.models import Campaign
from characters.models import Character
from characters.sheets import party
from encounters.fights import fights
from encounters.fights.fighters import Newcomers


def take(campaign: Campaign, here: Collection[str], listed: Collection[str]) -> str:
    """Both hold ids. Someone who was made after the dialog `listed` the party stays as they are."""
    members = party.members(campaign)
    for character in members:
        is_here = str(character.pk) in here
        if str(character.pk) in listed and character.away == is_here:
            steps.label("Saying who is here")
            party.set_away(character, away=not is_here)
    away = [character.name for character in members if character.away]
    return f"Away: {', '.join(away)}." if away else "Everyone is here."


def arrive(character: Character) -> str:
    """Someone who comes late steps straight into a running fight."""
    told = party.set_away(character, away=False)
    fight = fights.running(character.campaign)
    if fight and character.hp and not character.fighting:
        steps.part_of_move()
        fights.join(fight, Newcomers([character]))
    return told
