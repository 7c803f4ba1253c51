"""The monsters of a room or a meeting: fought, talked past, moved, or let pass."""

from collections.abc import Sequence

import msgspec
from django.db import transaction

from adventures import exploring, lighting, steps, whereabouts
from adventures.models import KeyedRoom, page_url
from campaigns import log, undoing
from campaigns.models import Campaign, Undo
from characters import ledger, party
from encounters import fighters, fights, prepared
from encounters.endings import Ending
from encounters.models import Fight
from rules import dice, experience
from rules.errors import Illegal
from rules.events.expedition import MeetingPassed, MonstersMoved, Reacted, TalkedPast
from rules.exploring import meetings
from rules.exploring.meetings import Meeting
from rules.exploring.tables import TableRow
from rules.fight import aftermath
from rules.fight.state import Side
from rules.monsters import Group


def is_fought_in(campaign: Campaign, room: KeyedRoom) -> bool:
    running = fights.running(campaign)
    return running is not None and running.encounter_id == room.encounter_id


def _present(room: KeyedRoom) -> tuple[Campaign, tuple[Group, ...]]:
    campaign = room.section.adventure.campaign
    if is_fought_in(campaign, room):
        raise Illegal("They are in the running fight.")
    if not room.encounter.groups:
        raise Illegal(f"There are no monsters in {room}.")
    return campaign, room.encounter.groups


@transaction.atomic
def fight(room: KeyedRoom, surprised: tuple[Side, ...] = ()) -> None:
    """The party enters if it must. If it is fighting elsewhere, the monsters come to it."""
    campaign, groups = _present(room)
    if running := fights.running(campaign):
        fights.join(running, fighters.Newcomers(groups=groups))
        prepared.leave(room.encounter, ())
        return
    if whereabouts.of(campaign).here != room.pk:
        exploring.enter(room)
    fights.start(campaign, fighters.available(campaign, groups), surprised, room.encounter)


def react(room: KeyedRoom) -> str:
    campaign, groups = _present(room)
    roll = meetings.REACTION_DICE.roll(dice.fair())
    reacted = Reacted(meetings.roll_call(groups), roll, meetings.reaction_to(roll.total))
    return log.tell(campaign, reacted, secret=True)


@transaction.atomic
def count_defeated(room: KeyedRoom) -> str:
    campaign, groups = _present(room)
    with steps.recording(campaign, "Counting them defeated", steps.encounters(room)) as undo:
        prepared.leave(room.encounter, ())
        return _award(campaign, meetings.counted(groups, dice.fair()), undo)


def _award(campaign: Campaign, groups: Sequence[Group], undo: Undo) -> str:
    owed = [one for one in groups if not (one.ally or one.xp_paid)]
    xp = sum(
        experience.monster_xp(campaign.ruleset, one.monster.hit_dice.xp) * one.count.high
        for one in owed
    )
    # Players learn nothing of those that they never saw.
    who = meetings.roll_call([one for one in groups if not one.hidden]) or "something unseen"
    members, each = list(party.active(campaign)), 0
    if xp and members:
        shares = experience.split(xp, len(members))
        each, everyone = shares.each, dict.fromkeys(members, shares.each)
        award = ledger.award(campaign, f"Got past {who}", everyone, left_over=shares.left_over)
        undo.details["award"] = award.pk
    return log.tell(campaign, TalkedPast(who, each))


@transaction.atomic
def move(room: KeyedRoom, which: Sequence[int], to: KeyedRoom) -> str:
    """`which` are positions among the room's groups."""
    campaign, groups = _present(room)
    if to == room or is_fought_in(campaign, to):
        raise Illegal("Pick another room, where there is no fight.")
    going = [one for at, one in enumerate(groups) if at in which]
    with steps.recording(campaign, f"Moving monsters to {to}", steps.encounters(room, to)):
        prepared.leave(room.encounter, [one for at, one in enumerate(groups) if at not in which])
        prepared.leave(to.encounter, [*to.encounter.groups, *going])
        return log.tell(campaign, MonstersMoved(meetings.roll_call(going), str(to)), secret=True)


@transaction.atomic
def restock(room: KeyedRoom) -> None:
    campaign = room.section.adventure.campaign
    if is_fought_in(campaign, room):
        raise Illegal("The party is fighting there. End the fight first.")
    with steps.recording(campaign, f"Restocking {room}", steps.encounters(room)):
        prepared.set_played(room.encounter, False)


@transaction.atomic
def meet(campaign: Campaign, row: TableRow) -> None:
    """As if the row had come up at a check."""
    where = whereabouts.of(campaign)
    if not where.inside:
        raise Illegal("The party is outside. Enter a room first.")
    exploring.check_no_meeting(where)
    lit = lighting.is_lit(campaign, where.lights, campaign.clock)
    with steps.recording(campaign, "The meeting", steps.expedition(campaign, "meeting")):
        whereabouts.change(campaign, meeting=meetings.meet(row, where.pace, dice.fair(), lit=lit))


def waiting(campaign: Campaign) -> Meeting:
    meeting = whereabouts.of(campaign).meeting
    if meeting is None:
        raise Illegal("That meeting is over.")
    return meeting


@transaction.atomic
def fight_meeting(campaign: Campaign) -> None:
    meeting = waiting(campaign)
    if not meeting.groups:
        raise Illegal("There are no monsters in it. Add some with Change.")
    if running := fights.running(campaign):
        fights.join(running, fighters.Newcomers(groups=meeting.groups))
    else:
        fights.start(campaign, fighters.available(campaign, meeting.groups), meeting.surprised)
    whereabouts.change(campaign, meeting=None)


@transaction.atomic
def let_pass(campaign: Campaign, *, defeated: bool = False) -> str:
    meeting = waiting(campaign)
    with steps.recording(
        campaign, "Letting it pass", steps.expedition(campaign, "meeting")
    ) as undo:
        whereabouts.change(campaign, meeting=None)
        if defeated and meeting.groups:
            return _award(campaign, meeting.groups, undo)
        log.write(campaign, "", [MeetingPassed(meeting.who.rstrip("."))], secret=True)
    return ""


class BackToTheRoom:
    """As a fight ends, its room keeps the survivors and the party catches its breath."""

    def ended(self, fight: Fight, ending: Ending) -> str:
        campaign, encounter = fight.campaign, fight.encounter
        if encounter and not encounter.listed:
            now = fight.state()
            alive = [one for one in now.side("monsters") if one.hp and one.status != "removed"]
            # Those who ran are still about, to be moved elsewhere; captives are dealt with.
            staying = [
                one for one in alive if one.status == "withdrew" or one.name not in ending.defeated
            ]
            fight.ending["room_held"] = encounter.monsters
            prepared.leave(encounter, aftermath.as_groups(now, staying, ending.defeated))
        where = whereabouts.of(campaign)
        if not where.inside:
            return ""
        # What led up to a fight cannot be undone from beyond it.
        steps.forget(campaign)
        if where.pace.after_fight:
            undo = exploring.after_fight(campaign, where)
            undo.details["fight"] = fight.pk
            undo.save(update_fields=["details"])
        return page_url(campaign.pk)

    def reopened(self, fight: Fight) -> None:
        campaign, encounter = fight.campaign, fight.encounter
        last = undoing.latest(campaign, steps.KIND)
        if last and last.details.get("fight") != fight.pk:
            raise Illegal(f"The party has gone on since. Undo that first: {last.label}.")
        if last:
            undoing.take_back(campaign, last)
        if encounter and "room_held" in fight.ending:
            prepared.leave(encounter, msgspec.convert(fight.ending["room_held"], list[Group]))
