"""The expedition as the dashboard, the sheets and the display tell of it."""

from typing import NamedTuple

from django.db.models import QuerySet

from adventures.maps import revealing
from adventures.models import OnShow
from adventures.play import panels, whereabouts
from campaigns.models import Campaign
from characters.models import Character
from web.speed import built_once


class Summary(NamedTuple):
    # Empty while the party is outside.
    place: str
    flames: tuple[panels.Flame, ...]
    shown: OnShow | None
    map: revealing.Known | None = None
    needs_light: bool = True
    # The rest is for the GM alone.
    last_room: str = ""
    meeting: str = ""

    def lights_of(self, name: str, packed: tuple[str, ...]) -> list[tuple[str, bool]]:
        """The kinds that someone has packed or in hand, and whether each is burning."""
        if not self.needs_light:
            return []
        borne = {flame.kind: flame.burning for flame in self.flames if flame.bearer == name}
        return list((dict.fromkeys(packed, False) | borne).items())


@built_once
def _bearers(campaign_id: int) -> QuerySet[Character]:
    return Character.objects.filter(campaign=campaign_id).only("name", "status", "away")


def of(campaign: Campaign, *, for_gm: bool = False) -> Summary:
    where = whereabouts.of(campaign)
    flames = panels.flames(campaign, where, _bearers(campaign.pk) if where.lights else ())
    seen = Summary(where.known_as if where.inside else "", flames, where.shown)
    if not for_gm:
        return seen._replace(map=revealing.known(where), needs_light=where.needs_light)
    return seen._replace(
        last_room=where.room,
        meeting=where.meeting.who if where.meeting else "",
    )
