"""The monsters of a room or a meeting: fought, talked past, moved, or let pass."""

from collections.abc import Sequence

from django.db import transaction
from msgspec.structs import replace

from adventures.models import KeyedRoom
from adventures.play import exploring, lighting, playing_alone, strays, whereabouts
from campaigns import log
from campaigns.history import steps
from campaigns.models import Campaign
from characters.sheets import party
from characters.xp import ledger
from encounters.fights import fighters, fights
from encounters.models import Encounter
from encounters.prepared import prepared
from rules import dice
from rules.characters import experience
from rules.errors import Illegal
from rules.events.expedition import MeetingPassed, MonstersMoved, Reacted, TalkedPast
from rules.exploring import meetings
from rules.exploring.meetings import Meeting
from rules.exploring.tables import TableRow
from rules.fight.state import Side
from rules.monsters.stats import Group, fighting, standing_by


def is_fought_in(campaign: Campaign, room: KeyedRoom) -> bool:
    running = fights.running(campaign)
    return running is not None and running.encounter_id == room.encounter_id


def _present(room: KeyedRoom) -> tuple[Campaign, tuple[Group, ...]]:
    campaign = room.section.adventure.campaign
    if not room.encounter.monsters:
        if is_fought_in(campaign, room):
            raise Illegal("They are in the running fight. End that first.")
        raise Illegal(f"There are no monsters in {room}.")
    return campaign, room.encounter.monsters


@transaction.atomic
def fight(room: KeyedRoom, surprised: tuple[Side, ...] = (), only: Sequence[Group] = ()) -> None:
    """The party enters if it must. If it is fighting elsewhere, the monsters come to it."""
    campaign, groups = _present(room)
    # Where nobody else is there to fight, it is the bystanders that the GM means.
    meant = only or fighting(groups) or groups
    foes = tuple(map(_roused, meant))
    aside = tuple(group for group in groups if group not in meant)
    if running := fights.running(campaign):
        steps.part_of_move()
        fights.join(running, fighters.Newcomers(groups=foes))
        prepared.leave(room.encounter, aside)
        return
    if whereabouts.of(campaign).here != room.pk:
        exploring.enter(room)
    fights.start(campaign, fighters.available(campaign, foes), surprised, room.encounter)
    if room.encounter.monsters != aside:
        prepared.leave(room.encounter, aside)


def printed_as(room: KeyedRoom, stated: Group) -> tuple[Group, ...]:
    """The room's own monsters that a stat line in its text stands for, as they are now."""
    if not any(group.origin == stated.origin != "" for group in room.contents.monsters):
        return ()
    if here := tuple(group for group in room.encounter.monsters if group.origin == stated.origin):
        return here
    raise Illegal(f"{stated.monster.name}: no longer in this room. Restock brings them back.")


@transaction.atomic
def fight_strangers(campaign: Campaign, group: Group) -> None:
    """Monsters of no room, where the party stands."""
    foes = meetings.counted([_roused(group)], dice.fair())
    if running := fights.running(campaign):
        steps.part_of_move()
        fights.join(running, fighters.Newcomers(groups=foes))
    else:
        fights.start(campaign, fighters.available(campaign, foes))


def _roused(group: Group) -> Group:
    return replace(group, bystander=False, prisoner=False)


@transaction.atomic
def bring_in(encounter: Encounter, which: str, *, ally: bool) -> None:
    """Some of its bystanders join the running fight."""
    running = fights.running(encounter.campaign)
    if running is None:
        raise Illegal("That fight is over.")
    group, rest = meetings.pick_out(standing_by(encounter.monsters), which)
    steps.part_of_move()
    fights.join(running, fighters.Newcomers(groups=[replace(_roused(group), ally=ally)]))
    prepared.leave(encounter, [*fighting(encounter.monsters), *rest])


def react(room: KeyedRoom) -> str:
    return reaction_of(*_present(room))


def reaction_of(campaign: Campaign, groups: Sequence[Group]) -> str:
    roll = meetings.REACTION_DICE.roll(dice.fair())
    reacted = Reacted(meetings.roll_call(groups), roll, meetings.reaction_to(roll.total))
    return log.tell(campaign, reacted, secret=True)


@transaction.atomic
def count_defeated(room: KeyedRoom) -> str:
    campaign, groups = _present(room)
    steps.label("Counting them defeated" if fighting(groups) else "Letting them go")
    if foes := fighting(groups):
        prepared.leave(room.encounter, standing_by(groups))
        return _award(campaign, meetings.counted(foes, dice.fair()))
    prepared.leave(room.encounter, ())
    return f"Let go: {meetings.roll_call(groups)}."


def _award(campaign: Campaign, groups: Sequence[Group]) -> str:
    owed = [group for group in groups if not (group.ally or group.xp_paid)]
    xp = sum(
        experience.monster_xp(campaign.ruleset, group.monster.hit_dice.xp) * group.count.high
        for group in owed
    )
    # Players learn nothing of those that they never saw.
    who = meetings.roll_call([group for group in groups if not group.hidden]) or "something unseen"
    members, each = party.active(campaign), 0
    if xp and members:
        shares = experience.split(xp, len(members))
        each, everyone = shares.each, dict.fromkeys(members, shares.each)
        ledger.award(campaign, f"Got past {who}", everyone, left_over=shares.left_over)
    return log.tell(campaign, TalkedPast(who, each))


@transaction.atomic
def move(room: KeyedRoom, which: Sequence[int], to: KeyedRoom) -> str:
    """`which` are positions among the room's groups."""
    campaign, groups = _present(room)
    if to == room or is_fought_in(campaign, to):
        raise Illegal("Pick another room, where there is no fight.")
    name = playing_alone.name_of(to)
    going = [group for at, group in enumerate(groups) if at in which]
    steps.label(f"Moving monsters to {name}")
    prepared.leave(room.encounter, [group for at, group in enumerate(groups) if at not in which])
    prepared.add(to.encounter, going)
    return log.tell(campaign, MonstersMoved(meetings.roll_call(going), name), secret=True)


@transaction.atomic
def restock(room: KeyedRoom) -> str:
    campaign = room.section.adventure.campaign
    if is_fought_in(campaign, room):
        raise Illegal("The party is fighting there. End the fight first.")
    if strays.are_fighting(room):
        raise Illegal("Its monsters are in the running fight. End that first.")
    encounter = room.encounter
    stock = encounter.stocked_groups
    steps.label(f"Restocking {room}")
    back = strays.change(room, {group.origin for group in stock}, lambda group: None)
    prepared.set_monsters(encounter, stock + prepared.visitors(encounter), stock)
    encounter.played = False
    encounter.save(update_fields=["played"])
    return f"Called back from elsewhere: {meetings.roll_call(back)}." if back else ""


@transaction.atomic
def meet(campaign: Campaign, row: TableRow) -> None:
    """As if the row had come up at a check."""
    where = whereabouts.of(campaign)
    if not where.inside:
        raise Illegal("The party is outside. Enter a room first.")
    exploring.check_no_meeting(where)
    lit = lighting.is_lit(campaign, where.lights, campaign.clock, campaign.characters.all())
    steps.label("The meeting")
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
        steps.part_of_move()
        fights.join(running, fighters.Newcomers(groups=meeting.groups))
        whereabouts.change(campaign, meeting=None)
        return
    fights.start(campaign, fighters.available(campaign, meeting.groups), meeting.surprised)
    whereabouts.change(campaign, meeting=None)


@transaction.atomic
def let_pass(campaign: Campaign, *, defeated: bool = False) -> str:
    meeting = waiting(campaign)
    steps.label("Talking past them" if defeated else "Letting it pass")
    whereabouts.change(campaign, meeting=None)
    if defeated and meeting.groups:
        return _award(campaign, meeting.groups)
    log.write(campaign, "", [MeetingPassed(meeting.who.rstrip("."))], secret=True)
    return ""
