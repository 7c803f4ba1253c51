"""Fights, with their steps. Only the latest can still be played, undone or reopened."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from typing import TYPE_CHECKING, Literal

from django.db.models import F
from msgspec import field

from campaigns import staging
from campaigns.models import Campaign, LastingSpell
from characters.models import Award
from encounters import models
from encounters.fights import endings, fighters, history
from encounters.models.fights import EndingNotes, Spent
from rules import events
from rules.events import Event
from rules.fight import changes, snapshot, state, validation
from rules.fight.snapshot import Snapshot, dump
from rules.fight.validation import require
from rules.monsters.stats import Name
from rules.rulesets import Ruleset
from searchers.storage.campaign_file.records import (
    Clock,
    Ids,
    Moment,
    Position,
    Positions,
    Record,
    as_stored,
    check_moment,
    check_points_into,
    columns,
    record,
    within,
)
from searchers.storage.campaign_file.subjects import party
from searchers.storage.campaign_file.subjects.items import check_find
from web import progress
from web.pacing import Paced, give_way, paced

if TYPE_CHECKING:
    from searchers.storage.campaign_file.format import CampaignFile


_AT_ONCE = 200
_SNAPSHOTS_AT_ONCE = 20
# No sheet has this fingerprint.
_CHANGED = "changed"


class Step(Record, gc=False):
    events: list[Event]
    spent: Spent | None = None
    snapshot: Snapshot | None = None
    # As `rules.fight.changes` writes it. In version 1 each step has its snapshot instead.
    change: str = ""

    @property
    def state(self) -> str:
        return dump(self.snapshot.fight) if self.snapshot else ""


class Fighter(Record):
    name: str
    character: Position | None = None
    hireling: Position | None = None
    # Their sheet is no longer as the fight's end left it, so the fight stays closed.
    changed_since: bool = False


class Fight(Record):
    """Only the latest can be played again, so the others keep one snapshot and no fighters."""

    title: Name
    clock: Clock
    started: Moment
    outcome: Literal["running", "won", "lost", "fled", "called off"]
    # The step that holds the present. Those after it can be redone.
    head: Position
    steps: list[Step]
    fighters: list[Fighter] = []
    encounter: Position | None = None
    award: Position | None = None
    kept: Position | None = None
    spells_before: tuple[LastingSpell, ...] = ()
    ending: EndingNotes = field(default_factory=EndingNotes)

    @property
    def running(self) -> bool:
        return self.outcome == "running"


def write(file: "CampaignFile", campaign: Campaign, positions: Positions) -> None:
    rows = list(paced(campaign.fights.order_by("pk")))
    if not rows:
        return
    *older, latest = rows
    steps = models.Step.objects.filter(fight__campaign=campaign, fight_id__lt=latest.pk)
    told = defaultdict(list)
    played = steps.filter(number__lte=F("fight__head")).order_by("fight_id", "number")
    for fight_id, stored in played.values_list("fight", "events").iterator(_AT_ONCE):
        told[fight_id].append(Step(as_stored(stored)))
    for fight in older:
        told[fight.pk][-1].snapshot = as_stored(fight.stored_state())
    told[latest.pk] = _undoable_steps(latest)
    file.fights = [
        record(
            Fight,
            fight,
            outcome="running" if fight.running else fight.outcome,
            steps=told[fight.pk],
            fighters=list(_fighters(fight, positions)) if fight is latest else [],
            encounter=positions.of(models.Encounter, fight.encounter_id),
            award=positions.of(Award, fight.award_id),
            kept=positions.of(models.Encounter, fight.kept_id),
        )
        for fight in rows
    ]


def _portable(spent: Spent | None) -> Spent | None:
    return spent and Spent(spent.by, spent.uid, spent.item)


def _undoable_steps(fight: models.Fight) -> list[Step]:
    steps, earlier = [], ""
    for step in fight.steps.iterator(_SNAPSHOTS_AT_ONCE):
        steps.append(Step(as_stored(step.events), _portable(step.spent), change=step.change))
        if step.state:
            whole = history.up_to_date(step.state)
            steps[-1].change = changes.between(earlier, whole) if earlier else ""
            earlier = whole
    steps[fight.head].snapshot = snapshot.DECODER.decode(fight.stored_state())
    return steps


def _fighters(fight: models.Fight, positions: Positions) -> Iterator[Fighter]:
    for fighter in fight.fighters.select_related("character", "hireling").order_by("pk"):
        changed = fighter.body and fighter.left_as not in ("", endings.fingerprint(fighter.body))
        body = party.body_positions(positions, fighter.character_id, fighter.hireling_id)
        yield record(Fighter, fighter, changed_since=bool(changed) and not fight.running, **body)


def check(file: "CampaignFile") -> None:
    for number, fight in enumerate(file.fights, start=1):
        with within(f"Fight {number}"):
            check_fight(file, fight)
            if number == len(file.fights):
                check_latest_fight(file, fight, file.rules())
            else:
                require(not fight.running, "It is running, though a later one has begun.")
                require(not fight.fighters, "Only the latest fight has fighters.")


def check_fight(file: "CampaignFile", fight: Fight) -> None:
    check_moment(fight.started)
    check_points_into(file.encounters, fight.encounter, "an encounter")
    check_points_into(file.encounters, fight.kept, "an encounter")
    check_points_into(file.ledger, fight.award, "an award")
    check_points_into(fight.steps, fight.head, "a step")
    require(fight.steps[fight.head].snapshot, "Its present step has no snapshot.")
    for step in fight.steps:
        if step.snapshot:
            give_way()
            require(1 <= step.snapshot.version <= snapshot.VERSION, "Its version is unknown.")
            validation.check(step.snapshot.fight)


def snapshots(fight: Fight) -> Iterator[str]:
    """Of the latest fight, after each of its steps."""
    steps = fight.steps
    undoable = all(
        step.change or (step.snapshot and earlier.snapshot) for earlier, step in pairwise(steps)
    )
    require(undoable, "A step has no snapshot to undo to.")
    return history.snapshots(steps[fight.head].state, fight.head, steps)


def check_latest_fight(file: "CampaignFile", fight: Fight, ruleset: Ruleset) -> None:
    """Checks that it can be played, undone or reopened, each of which writes to the sheets.

    Each step's change is worked out afresh, so that undo reaches only the states checked here.
    """
    last: state.Fight | None = None
    now, earlier = None, ""
    progress.stage("Checking the latest fight", len(fight.steps))
    for number, stored in enumerate(snapshots(fight)):
        before, last = last, snapshot.load(stored)
        validation.check(last)
        validation.check_follows(before or last, last)
        whole = snapshot.dump(last)
        fight.steps[number].change = changes.between(earlier, whole) if number else ""
        earlier = whole
        now = last if number == fight.head else now
        progress.advance()
        give_way()
    assert now
    assert last
    require(not fight.running or last.is_under(ruleset), "Its rules are not the campaign's.")
    names = {fighter.name for fighter in fight.fighters}
    bodies = [(fighter.character, fighter.hireling) for fighter in fight.fighters]
    bodies = [body for body in bodies if body != (None, None)]
    require(
        len(names) == len(fight.fighters) and len(set(bodies)) == len(bodies),
        "Someone is in it twice.",
    )
    for fighter in fight.fighters:
        check_fighter(file, fight, fighter, now=now, last=last)

    characters = {fighter.name for fighter in fight.fighters if fighter.character is not None}
    require(
        characters == {combatant.name for combatant in last.combatants if combatant.is_pc},
        "Its characters are not those that have a sheet.",
    )
    for step in fight.steps:
        if step.spent:
            require(step.spent.by in characters, "A step spends from nobody's pack.")
            check_find(step.spent.item)
            require(step.spent.item.kind != "tiny", "A step spends what cannot be used.")


def check_fighter(
    file: "CampaignFile",
    fight: Fight,
    fighter: Fighter,
    *,
    now: state.Fight,
    last: state.Fight,
) -> None:
    party.check_body(file, fighter.character, fighter.hireling)
    combatant = last.named(fighter.name)
    require(combatant and combatant.side == "party", "A fighter is not one of the party in it.")
    body: party.Character | party.Hireling | None = None
    if fighter.character is not None:
        body = file.characters[fighter.character]
    elif fighter.hireling is not None:
        body = file.hirelings[fighter.hireling]
    present = now.named(fighter.name)
    # A lasting drain lowers a sheet's maximum as the fight ends, and Reopen puts it back.
    if body and present and (fight.running or not (fighter.changed_since or present.drained)):
        require(
            body.max_hp == present.max_hp and (body.hp == present.hp or not fight.running),
            f"{body.name}'s hit points are not the same in it as on the sheet.",
        )
    elif combatant and isinstance(body, party.Hireling):
        require(
            body.max_hp == combatant.max_hp, f"{body.name}'s hit points are not the same in it."
        )


def load(file: "CampaignFile", campaign: Campaign, ids: Ids) -> None:
    if not file.fights:
        return
    latest = file.fights[-1]
    rows = staging.insert(
        _row(fight, campaign, ids, latest=fight is latest) for fight in file.fights
    )
    steps = (
        models.Step(
            fight_id=row.pk,
            number=number,
            events=events.dump(step.events),
            spent=_portable(step.spent),
            change="" if row.pruned else step.change,
        )
        for row, fight in zip(rows, file.fights, strict=True)
        for number, step in enumerate(fight.steps[: row.last + 1])
    )
    for _ in staging.in_pieces(steps):
        pass
    _enlist(rows[-1], latest.fighters, ids)
    # Freeing years of steps at once would hold up every other table.
    for fight in Paced(file.fights):
        fight.steps.clear()


def _row(fight: Fight, campaign: Campaign, ids: Ids, *, latest: bool) -> models.Fight:
    return models.Fight(
        campaign=campaign,
        last=len(fight.steps) - 1 if latest else fight.head,
        present=fight.steps[fight.head].state,
        pruned=not latest,
        running=fight.running,
        outcome="" if fight.running else fight.outcome,
        encounter_id=ids.at(models.Encounter, fight.encounter),
        award_id=ids.at(Award, fight.award),
        kept_id=ids.at(models.Encounter, fight.kept),
        **columns(fight, "outcome", "steps", "fighters", "encounter", "award", "kept"),
    )


def _enlist(fight: models.Fight, records: list[Fighter], ids: Ids) -> None:
    now, rows = fight.state(), []
    for fighter in records:
        body = party.body_ids(ids, fighter.character, fighter.hireling)
        rows.append(row := models.Fighter(fight=fight, name=fighter.name, **body))
        if fighter.changed_since:
            row.left_as = _CHANGED
        elif not fight.running and now.named(fighter.name) and row.body:
            row.left_as = endings.fingerprint(row.body)
    staging.insert(rows)
    if fight.running:
        fighters.write_through(fight, None, now)
        fight.campaign.fighting = True
        fight.campaign.save(update_fields=["fighting"])
