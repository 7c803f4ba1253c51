"""All that the sheets and the table display show of a campaign, as one immutable value.

It holds nothing that is the GM's alone. The viewer's seat and the spell list stay outside it, since
they can change while the campaign's revision does not.
"""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.http import Http404

from adventures.play import summary
from adventures.play.summary import Summary
from campaigns import log
from campaigns.history import offers
from campaigns.history.offers import Offer
from campaigns.models import Campaign
from characters.models import Character
from characters.models.characters import with_items
from characters.sheets import panels
from characters.sheets.panels import Panels
from encounters.fights import fights
from encounters.models import Fight
from rules.conditions import Conditions
from table.journal import evenings
from table.screens import players_fight
from table.screens.players_fight import PlayersFight
from web.snapshot import one_moment
from web.speed import built_once

# The most that any screen shows.
LOG_LINES = 8
_WITH_THE_PARTY = Q(status=Character.Status.ACTIVE)


class Member(NamedTuple):
    pk: int
    player_id: int | None
    name: str
    level: int
    hp: int
    max_hp: int
    state: str
    back_at: int | None
    conditions: Conditions
    asked_roll: str
    asked_modifier: int
    asked_for: str
    asked_in_secret: bool
    name_in_fight: str | None
    panels: Panels

    def __str__(self) -> str:
        return self.name


class Recap(NamedTuple):
    title: str
    recap: str

    def __str__(self) -> str:
        return self.title


class Reading(NamedTuple):
    revision: int
    members: tuple[Member, ...]
    fight: PlayersFight | None
    expedition: Summary
    table_log: tuple[log.Line, ...]
    recap: Recap | None
    # By seat: what each player can take back.
    undos: tuple[tuple[int, Offer], ...]

    def member(self, character_id: int) -> Member | None:
        return next((member for member in self.members if member.pk == character_id), None)


@built_once
def _campaigns(campaign_id: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=campaign_id)


def read(campaign_id: int, *, also: int | None = None, earlier: Reading | None = None) -> Reading:
    """Its members are those with the party, and `also` one who may be dead, retired or captive.

    If only a plain attack has happened since the `earlier` reading, the rest of that is kept.
    """
    with one_moment():
        found = _campaigns(campaign_id)
        if not found:
            raise Http404
        [campaign] = found
        fight = fights.running(campaign)
        if earlier and fight and earlier.revision + 1 == fight.plain_at == campaign.revision:
            return _after_plain_step(earlier, fight)
        lines = tuple(log.latest(campaign, LOG_LINES, for_gm=False))
        evening = None if fight else evenings.fresh(campaign)
        wanted = (_WITH_THE_PARTY | Q(pk=also)) if also else _WITH_THE_PARTY
        names = dict(fight.fighters.values_list("character", "name")) if fight else {}
        return Reading(
            campaign.revision,
            _members(campaign, wanted, names),
            players_fight.of(fight) if fight else None,
            summary.of(campaign),
            lines,
            Recap(str(evening), evening.recap) if evening else None,
            tuple(offers.for_players(campaign).items()),
        )


def _after_plain_step(earlier: Reading, fight: Fight) -> Reading:
    members = {member.pk: member for member in earlier.members}
    names = {pk: member.name_in_fight for pk, member in members.items()}
    if changed := [pk for pk, name in names.items() if name in fight.plain_but_for]:
        members |= {new.pk: new for new in _members(fight.campaign, Q(pk__in=changed), names)}
    return earlier._replace(
        revision=fight.plain_at, members=tuple(members.values()), fight=players_fight.of(fight)
    )


def _members(campaign: Campaign, which: Q, names: Mapping[int, str | None]) -> tuple[Member, ...]:
    characters = with_items(campaign.characters.filter(which))
    return tuple(
        _member(character, parts, names.get(character.pk))
        for character, parts in zip(characters, panels.of(campaign, characters), strict=True)
    )


def _member(character: Character, parts: Panels, name_in_fight: str | None) -> Member:
    return Member(
        character.pk,
        character.player_id,
        character.name,
        character.level,
        character.hp,
        character.max_hp,
        character.state,
        character.back_at,
        character.conditions,
        character.asked_roll,
        character.asked_modifier,
        character.asked_for,
        character.asked_in_secret,
        name_in_fight if character.fighting else None,
        parts,
    )
