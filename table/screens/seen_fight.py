"""The running fight as phones and the table display show it."""

from functools import lru_cache
from typing import Any

from campaigns.models import Campaign
from encounters.fights import fight_log, fights
from encounters.models import Fight
from rules.fight import snapshot
from rules.fight.players_view import PlayersView, players_view


@lru_cache(maxsize=128)
def view_of(stored: str) -> PlayersView:
    """Every phone at a table asks for the same snapshot within a moment."""
    return players_view(snapshot.load(stored))


def running_fight(campaign: Campaign, events: int) -> dict[str, Any]:
    fight = fights.running(campaign)
    return {} if fight is None else of_fight(fight, events)


def of_fight(fight: Fight, events: int) -> dict[str, Any]:
    seen = view_of(fight.stored_state())
    return {
        "fight_id": fight.pk,
        "revision": fight.revision,
        "seen": seen,
        "story": fight_log.latest_seen(fight, events, seen.unseen),
    }
