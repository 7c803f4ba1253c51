"""After a fight in an adventure: where its monsters and the party end up, and how Reopen
takes that back."""

from collections.abc import Sequence

from django.db.models import QuerySet
from msgspec.structs import replace

from adventures import lookups
from adventures.models import Expedition, KeyedRoom, Section, page_url
from adventures.play import at_large, exploring, playing_alone, strays, whereabouts
from adventures.play.whereabouts import Whereabouts
from campaigns import log
from campaigns.history import changes
from campaigns.models import Campaign
from characters.items import loot, treasure
from encounters.fights.endings import AT_LARGE, PRISONERS, Ending, Ways
from encounters.models import Encounter, Fight
from encounters.prepared import prepared
from rules import dice
from rules.errors import Illegal
from rules.events.expedition import MonstersMoved
from rules.exploring import meetings
from rules.fight import aftermath
from rules.monsters.stats import Group
from web.speed import built_once

_OUTSIDE, _NOWHERE = "outside", "nowhere"


def ways(fight: Fight) -> Ways | None:
    """None for a fight that is neither in a room nor on the road."""
    where = whereabouts.of(fight.campaign)
    room = _fought_in(fight, where)
    if room is None:
        return None
    adventure = room.section.adventure
    if _on_the_road(fight, where, room):
        return Ways(playing_alone.room_choices(adventure), on_the_road=True)
    rooms = list(playing_alone.room_choices(adventure, but=room.pk))
    if where.here != room.pk:
        return Ways(rooms)
    back = adventure.rooms.filter(just_left__campaign=fight.campaign).exclude(pk=room.pk)
    exits = [(_OUTSIDE, "Outside"), (_NOWHERE, "Nowhere: it stays here"), *rooms]
    return Ways(rooms, exits, str(back.values_list("pk", flat=True).first() or _OUTSIDE))


def place(fight: Fight, ending: Ending) -> str:
    """Places the survivors and lets the party rest or run. Returns the URL to go back to."""
    campaign = fight.campaign
    where = whereabouts.of(campaign)
    if room := _fought_in(fight, where):
        _place_monsters(fight, ending, room, AT_LARGE if _on_the_road(fight, where, room) else "")
        _drop_carried(fight, ending, room)
    if not where.inside:
        return ""
    _run_or_rest(campaign, where, ending)
    return page_url(campaign.pk)


def take_back(fight: Fight) -> None:
    campaign = fight.campaign
    for step in campaign.history.filter(undone=0):
        if changes.unpacked(step.changes).write_to(Expedition, KeyedRoom, Section, Encounter):
            raise Illegal(f"The party has gone on since. Undo that first: {step.label}.")
    _call_back(fight)


@built_once
def _room_of(encounter_id: int) -> QuerySet[KeyedRoom, int]:
    return KeyedRoom.objects.filter(encounter=encounter_id).values_list("pk", flat=True)


def _fought_in(fight: Fight, where: Whereabouts) -> KeyedRoom | None:
    """The room whose monsters these are, or else the one where the party is or is bound."""
    room_id = sum(_room_of(fight.encounter_id or 0)) or (where.inside and where.room_id)
    return lookups.room_in(fight.campaign, room_id) if room_id else None


def _on_the_road(fight: Fight, where: Whereabouts, room: KeyedRoom) -> bool:
    return where.journey is not None and fight.encounter_id != room.encounter_id


def _number(fight: Fight) -> int:
    """Its place among the campaign's fights, which unlike its id is the same on any server."""
    return fight.campaign.fights.filter(pk__lte=fight.pk).count()


def _place_monsters(fight: Fight, ending: Ending, room: KeyedRoom, staying: str) -> None:
    campaign, now = fight.campaign, fight.state()
    left = aftermath.survivors(now, ending.outcome, ending.defeated)
    if not (left.staying or left.routed or left.surrendered):
        return
    number = _number(fight)
    stock = strays.stock_of(room, now.combatants)
    spare = strays.too_many(now.combatants, stock)
    spare += [c.name for c in now.combatants if c.origin in (fight.ending.deleted or ())]
    for monsters, way in (
        (left.staying, staying),
        (left.routed, ending.routed_to),
        (left.surrendered, ending.surrendered_to),
    ):
        kept = [monster for monster in monsters if monster.name not in spare]
        if groups := aftermath.as_groups(now, kept, ending.defeated, fight.clock):
            groups = strays.as_stocked_now(room, groups, stock)
            _send(campaign, [replace(group, left_by_fight=number) for group in groups], room, way)


def _drop_carried(fight: Fight, ending: Ending, room: KeyedRoom) -> None:
    """Puts in the pile what the fallen had carried off from an earlier fight in their room."""
    campaign, roller, finds = fight.campaign, dice.fair(), []
    fallen = aftermath.fallen(fight.state(), ending.outcome, ending.defeated)
    at_home = {group.origin for group in room.encounter.stocked_groups}
    if fight.encounter_id == room.encounter_id:
        # Its own are found with its treasure, unless they were away when that was.
        missed = any(find.each and find.found for find in room.encounter.treasure)
        fallen = [m for m in fallen if m.origin not in at_home or (missed and m.xp_paid)]
    for home in strays.homes(room, {monster.origin for monster in fallen} - {""}):
        carried, own = prepared.carried(home.encounter), home.encounter.stocked_groups
        if carried and campaign.fights.filter(encounter=home.encounter, pk__lt=fight.pk).exists():
            carriers = sum(monster.origin == group.origin for monster in fallen for group in own)
            finds += [treasure.rolled(find, campaign, roller, carriers) for find in carried]
    if any(find.count for find in finds):
        loot.find(campaign, finds)


def _send(campaign: Campaign, groups: Sequence[Group], room: KeyedRoom, way: str) -> None:
    if way == AT_LARGE:
        at_large.keep(room.section, [*room.section.at_large, *groups])
    elif way == PRISONERS:
        held = [replace(group, bystander=True, prisoner=True, hidden=False) for group in groups]
        prepared.add(room.encounter, held)
    elif way:
        to = lookups.room_in(campaign, int(way))
        prepared.add(to.encounter, groups)
        moved = MonstersMoved(meetings.roll_call(groups), playing_alone.name_of(to))
        log.write(campaign, "", [moved], secret=True)
    else:
        prepared.add(room.encounter, groups)


def _run_or_rest(campaign: Campaign, where: Whereabouts, ending: Ending) -> None:
    if ending.flees_to == _OUTSIDE:
        exploring.leave(campaign)
    elif ending.flees_to not in ("", _NOWHERE):
        exploring.enter(lookups.room_in(campaign, int(ending.flees_to)), fleeing=True)
    elif where.pace.after_fight:
        exploring.after_fight(campaign, where)


def _call_back(fight: Fight) -> None:
    """Takes the fight's survivors out of wherever they are now."""
    campaign, number = fight.campaign, _number(fight)

    def others(groups: Sequence[Group]) -> tuple[Group, ...]:
        return tuple(group for group in groups if group.left_by_fight != number)

    for section in Section.objects.filter(adventure__campaign=campaign).exclude(at_large=[]):
        at_large.keep(section, others(section.at_large))
    for encounter in campaign.encounters.filter(listed=False, stocked__isnull=False):
        if (rest := others(encounter.monsters)) != encounter.monsters:
            prepared.set_monsters(encounter, rest, encounter.stocked_groups)
