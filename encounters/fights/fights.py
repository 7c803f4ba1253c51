"""Running a fight: each command is a step, and undo takes back what the step changed."""

from itertools import islice

from django.db import transaction
from django.db.models import QuerySet

from campaigns import log
from campaigns.history import recorder, steps
from campaigns.models import Campaign
from characters.models import Item
from characters.sheets import party
from encounters.fights import fighters, history, spent_items
from encounters.fights.fighters import Newcomers
from encounters.models import Encounter, Fight, Step
from encounters.prepared import prepared
from rules import dice, events, limits
from rules.errors import Illegal, NoParty
from rules.events import course
from rules.fight import aftermath, changes, engine, snapshot, state
from rules.fight.commands import Attack, Command, Skip
from web import speed
from web.speed import built_once

# More than one, so that the fights of an upgraded campaign are caught up with.
_PRUNED_AT_ONCE = 2


@built_once
def _running(campaign_id: int) -> QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign_id, running=True)


@built_once
def _to_prune(campaign_id: int) -> QuerySet[Fight]:
    return history.out_of_reach().filter(campaign=campaign_id)[:_PRUNED_AT_ONCE]


def running(campaign: Campaign) -> Fight | None:
    for fight in _running(campaign.pk) if campaign.fighting else ():
        fight.campaign = campaign
        return fight
    return None


def set_fighting(campaign: Campaign, fighting: bool) -> None:
    campaign.fighting = fighting
    campaign.has_recap &= not fighting
    speed.save(campaign, "fighting", "has_recap")


def check_none_running(campaign: Campaign) -> None:
    if campaign.fighting:
        raise Illegal("A fight is running already. End it first, or add the monsters to it.")


@transaction.atomic
def start(
    campaign: Campaign,
    newcomers: Newcomers,
    surprised: tuple[state.Side, ...] = (),
    encounter: Encounter | None = None,
    roller: dice.Roller | None = None,
) -> Fight:
    check_none_running(campaign)
    allies = [group for group in newcomers.groups if group.ally]
    if not (newcomers.characters or newcomers.hirelings or allies or party.active(campaign)):
        if party.away(campaign):
            raise Illegal("Everyone is away. Mark someone as here on the Party page.")
        raise NoParty("A fight needs someone standing in the party.")
    roller = roller or dice.fair()
    now, happened = engine.start(campaign.ruleset, newcomers.command(campaign), roller, surprised)
    title = encounter.name if encounter else aftermath.roll_call(now, now.side("monsters"))
    fight = speed.create(
        Fight,
        campaign=campaign,
        title=title[: limits.NAME],
        encounter=encounter,
        clock=campaign.clock,
        present=snapshot.dump(now),
    )
    speed.create(Step, fight=fight, number=0, events=events.dump(happened))
    steps.label(f"Starting the fight: {fight.title}")
    # The fight before loses its undo, so the history stops at its end.
    steps.drop_until(campaign, campaign.history.filter(fighting=True, undone=0))
    with recorder.paused():
        for closed in _to_prune(campaign.pk):
            history.prune(closed)
    newcomers.enlist(fight, now.combatants)
    fighters.write_through(fight, None, now)
    set_fighting(campaign, True)
    if encounter:
        prepared.send_to_fight(encounter)
    log.tell(campaign, course.FightBegan())
    return fight


def check_running(fight: Fight) -> None:
    if not fight.running:
        raise Illegal("This fight is over.")


def move_head(fight: Fight, head: int, present: str = "") -> None:
    """`present` is the snapshot at that step, where the caller has it."""
    if not present:
        reached = history.snapshots(fight.present, fight.head, list(fight.steps.all()))
        present = next(islice(reached, head, None))
    fight.head, fight.present = head, present
    fight.revision += 1
    speed.save(fight, "head", "last", "revision", "present", "plain_at", "plain_but_for")


@recorder.paused()
def play(
    fight: Fight,
    command: Command,
    *,
    newcomers: Newcomers | None = None,
    using: Item | None = None,
    roller: dice.Roller | None = None,
) -> state.Fight:
    """Within the caller's transaction."""
    check_running(fight)
    before = fight.state()
    after, happened = engine.play(before, command, roller or dice.fair())
    if fight.last > fight.head:
        fight.steps.filter(number__gt=fight.head).delete()
        fight.fighters.exclude(name__in=fighters.party_hp(before)).delete()
    spent = None
    if using and using.character:
        spent = spent_items.spend(using, fighters.name_of(fight, using.character))
    fight.last = fight.head + 1
    present = snapshot.dump(after)
    step = speed.create(
        Step,
        fight=fight,
        number=fight.last,
        events=events.dump(happened),
        change=changes.between(_present(fight), present),
        spent=spent,
    )
    steps.played(step.pk)
    if isinstance(command, Attack | Skip) and not using:
        _mark_plain(fight, before, after)
    move_head(fight, fight.last, present)
    if newcomers:
        newcomers.enlist(fight, after.combatants[len(before.combatants) :])
    fighters.write_through(fight, before, after, happened)
    return after


def _mark_plain(fight: Fight, before: state.Fight, after: state.Fight) -> None:
    """So that the other phones need not ask for their whole sheets."""
    if (before.spells, before.unseen) == (after.spells, after.unseen):
        pairs = zip(before.combatants, after.combatants, strict=False)
        fight.plain_at = fight.campaign.revision
        fight.plain_but_for = [now.name for was, now in pairs if now.is_pc and was != now]


def _present(fight: Fight) -> str:
    stored = fight.stored_state()
    return stored if snapshot.is_current(stored) else history.up_to_date(stored)


def join(fight: Fight, newcomers: Newcomers) -> state.Fight:
    return play(fight, newcomers.command(fight.campaign), newcomers=newcomers)


@transaction.atomic
@recorder.paused()
def undo(fight: Fight) -> state.Fight:
    check_running(fight)
    if not fight.head:
        raise Illegal("This is the start of the fight; there is nothing to undo.")
    earlier, undone = fight.steps.filter(number__in=(fight.head - 1, fight.head))
    if undone.spent:
        spent_items.give_back(fight, undone.spent)
    steps.turn_with_move(fight.campaign, undone.pk)
    present = history.before(_present(fight), undone, earlier)
    now = snapshot.load(present)
    fighters.write_through(fight, fight.state(), now)
    move_head(fight, earlier.number, present)
    return now


@transaction.atomic
@recorder.paused()
def redo(fight: Fight) -> state.Fight:
    check_running(fight)
    if fight.head == fight.last:
        raise Illegal("There is nothing to redo.")
    redone = fight.steps.get(number=fight.head + 1)
    present = history.after(_present(fight), redone)
    before, now = fight.state(), snapshot.load(present)
    fighters.check_can_rejoin(fight, before, now)
    steps.turn_with_move(fight.campaign, redone.pk)
    if redone.spent:
        spent_items.spend_again(fight, redone.spent)
    fighters.write_through(fight, before, now, events.load(redone.events))
    move_head(fight, redone.number, present)
    return now


def forget_the_hidden(campaign: Campaign) -> None:
    """Once a recruit's making is undone, their joining the fight cannot be redone."""
    if fight := running(campaign):
        hidden = fight.fighters.exclude(character=None).exclude(character__campaign=campaign)
        if hidden.delete()[0]:
            fight.steps.filter(number__gt=fight.head).delete()
            fight.last = fight.head
            speed.save(fight, "last")
