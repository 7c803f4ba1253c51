"""The running fight as phones and the table display show it."""

from typing import Any, NamedTuple

from django.utils.safestring import SafeString, mark_safe

from encounters.fights import fight_log
from encounters.models import Fight
from rules.fight.players_view import PlayersView, players_view

# The most that any screen shows.
EVENTS = 8


class PlayersFight(NamedTuple):
    pk: int
    revision: int
    view: PlayersView
    # Its last events in words, newest first.
    story: tuple[SafeString, ...]

    def context(self, events: int) -> dict[str, Any]:
        story = mark_safe("".join(self.story[:events]))
        return {
            "fight_id": self.pk,
            "revision": self.revision,
            "players_view": self.view,
            "story": story,
        }


def of(fight: Fight) -> PlayersFight:
    view = players_view(fight.state())
    return PlayersFight(
        fight.pk, fight.revision, view, fight_log.latest_seen(fight, EVENTS, view.unseen)
    )
