"""Ending a fight, all at once, and reopening one that was ended by mistake."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import msgspec
from django.db import transaction
from django.db.models import QuerySet

from campaigns import log
from campaigns.models import LastingSpell
from characters.models import Character
from characters.sheets import party
from characters.xp import ledger
from encounters.fights import fighters, fights
from encounters.fights.fighters import Body, Vitals
from encounters.models import Encounter, Fight
from encounters.prepared import prepared
from rules import clock, limits
from rules.characters import experience
from rules.events import Event, course
from rules.fight import aftermath, state
from web import speed
from web.typed_json import plain

OUTCOMES = {
    "won": "The party won",
    "lost": "The party lost",
    "fled": "The party fled",
    "called off": "The fight was called off",
}
FATES = {"carried": "active", "prisoner": "prisoner", "dead": "dead"}
AT_LARGE, PRISONERS = "at large", "prisoners"


@dataclass(frozen=True)
class Ending:
    """The GM's word on a fight. Everyone goes by their name in it."""

    outcome: str
    defeated: Collection[str] = ()
    shares: Mapping[str, int] = field(default_factory=dict)
    left_over: int = 0
    fates: Mapping[str, str] = field(default_factory=dict)
    hired: Collection[str] = ()
    keep_survivors: bool = False
    # Those whose drained levels stay lost.
    drained: Collection[str] = ()
    # Among rooms only: each is a word or a room's id, as `Ways` offers them.
    routed_to: str = AT_LARGE
    surrendered_to: str = PRISONERS
    flees_to: str = ""


class Ways(NamedTuple):
    """Where the monsters and the party can go from a fight in a room, as a form's choices."""

    rooms: Sequence[tuple[Any, Any]]
    # Empty if the party is not in that room.
    exits: Sequence[tuple[Any, Any]] = ()
    way_back: str = ""
    on_the_road: bool = False


_FIRST_PRINTED = "hp max_hp level status stripped"
_GEAR_PRINTED = "armour armour_bonus shield shield_bonus weapons"
# These may change without closing a fight. Any other column closes it, a new one too.
NO_BEARING_ON_FIGHTS = frozenset(
    "id campaign player offered name description notes xp fighting fell_at died_at how_fell"
    " last_stat_line asked_roll asked_modifier asked_for asked_in_secret monster wage paid_until"
    " may_roll_money starting_money outfits_until".split()
)


def fingerprint(body: Body) -> str:
    """Columns beyond the first count only once they are set, so that older prints still match."""
    columns = {
        field.name: field for field in body._meta.fields if field.name not in NO_BEARING_ON_FIGHTS
    }
    first = [name for name in _FIRST_PRINTED.split() if name in columns]
    printed: list[Any] = [getattr(body, name) for name in first]
    if isinstance(body, Character):
        sheet = body.sheet
        printed += [getattr(sheet, name) for name in _GEAR_PRINTED.split()]
    later = {
        name: column.value_from_object(body)
        for name, column in columns.items()
        if name not in first and column.value_from_object(body) != column.get_default()
    }
    return json.dumps(plain([*printed, later] if later else printed), sort_keys=True)


@transaction.atomic
def finish(fight: Fight, ending: Ending) -> None:
    """The fight's own part of its end. `table/fights/endings.py` has the whole of it."""
    fights.check_running(fight)
    campaign, now = fight.campaign, fight.state()
    hire(fight, now, ending.hired)
    fight.ending.hired, fight.ending.drains = list(ending.hired), []
    shares, fates, drains = {}, {}, []
    for fighter, body in fighters.of(fight):
        combatant = now.named(fighter.name)
        if combatant is None:
            continue
        left = aftermath.conditions_afterwards(combatant)
        Vitals(aftermath.hp_afterwards(now, combatant), left, combatant.spell_levels_used).save_to(
            body
        )
        with speed.saving(body):
            body.fighting = False
            if isinstance(body, Character):
                if combatant.drained and combatant.name in ending.drained:
                    drains.append(_drain(fight, body, combatant))
                party.mark(body, FATES[ending.fates.get(combatant.name, "carried")])
                fates[body.name] = body.status
                if ending.shares.get(combatant.name):
                    shares[body] = ending.shares[combatant.name]
            elif not body.hp:
                fates[body.name] = "dead"
            else:
                body.used = aftermath.daily_uses(now, combatant)
                body.used_on = now.day if body.used else 0

    beaten = [combatant for combatant in now.side("monsters") if combatant.name in ending.defeated]
    named = aftermath.roll_call(now, [combatant for combatant in beaten if not combatant.hidden])
    if shares:
        reason = f"Defeated {named}" if named else "A fight"
        fight.award = ledger.award(campaign, reason, shares, left_over=ending.left_over)
    if ending.keep_survivors:
        _keep_survivors(fight, now, ending)
    end_spells(fight, now)
    fight.running, fight.outcome = False, ending.outcome
    fight.revision += 1
    speed.store(fight)
    fights.set_fighting(campaign, False)
    dead, prisoners = (
        tuple(name for name in fates if fates[name] == fate) for fate in ("dead", "prisoner")
    )
    outcome = msgspec.convert(ending.outcome, course.Outcome)
    ended = course.FightEnded(outcome, dead, prisoners, named, sum(shares.values()))
    log.tell(campaign, ended, *drains)


def remember_sheets(fight: Fight) -> None:
    """Notes how the fight left each sheet. It can be reopened only while they stay so."""
    now = fight.state()
    for fighter, body in fighters.with_gear(fight):
        if now.named(fighter.name):
            fighter.left_as = fingerprint(body)
            speed.save(fighter, "left_as")


def xp_after_drain(character: Character, level: int) -> int:
    ruleset = character.campaign.ruleset
    return min(character.xp, experience.xp_for_level(ruleset, level, character.class_name))


def _drain(fight: Fight, character: Character, combatant: state.Combatant) -> Event:
    level, max_hp = aftermath.after_drain(combatant)
    character.level, character.max_hp, character.hp = level, max_hp, min(character.hp, max_hp)
    if loss := xp_after_drain(character, level) - character.xp:
        lost = ledger.award(fight.campaign, f"Drained to level {level}", {character: loss})
        fight.ending.drains = [*(fight.ending.drains or ()), lost.number]
    return course.LevelsLost(character.name, level, max_hp)


def _keep_survivors(fight: Fight, now: state.Fight, ending: Ending) -> None:
    """One that the GM wrote in before reopening the fight takes the new survivors."""
    if not (groups := aftermath.regroup(now, ending.defeated, ending.outcome, fight.clock)):
        return
    if fight.kept and _same_monsters(fight, fight.kept):
        prepared.rewrite(fight.kept, fight.kept.name, groups, fight.kept.notes)
    else:
        fight.kept = prepared.create(fight.campaign, _survivors_name(fight), groups)
        if carried := prepared.carried(fight.encounter):
            prepared.set_treasure(fight.kept, carried)
    fight.ending.survivors = fight.kept.monsters


def _survivors_name(fight: Fight) -> str:
    return f"Survivors: {fight.title}"[: limits.NAME]


def _same_monsters(fight: Fight, kept: Encounter) -> bool:
    return fight.ending.survivors in (msgspec.UNSET, kept.monsters)


def _untouched(fight: Fight, kept: Encounter) -> bool:
    added = kept.treasure not in ((), prepared.carried(fight.encounter))
    written_in = kept.notes or added or kept.name != _survivors_name(fight)
    return not written_in and _same_monsters(fight, kept)


def hire(fight: Fight, now: state.Fight, names: Collection[str]) -> None:
    for combatant in now.side("party"):
        if combatant.name in names and combatant.kind is not None:
            hireling = fight.campaign.hirelings.create(
                name=combatant.name[: limits.NAME],
                monster=now.kinds[combatant.kind],
                hp=combatant.hp,
                max_hp=combatant.max_hp,
                paid_until=fight.campaign.clock,
            )
            fight.fighters.update_or_create(name=combatant.name, defaults={"hireling": hireling})


def end_spells(fight: Fight, now: state.Fight) -> None:
    """Fighting spells end; those read in this fight that last the day go on."""
    campaign = fight.campaign
    fight.spells_before = campaign.spells
    until = clock.next_day(campaign.clock)
    read = [
        LastingSpell(spell.spell.name, spell.reader, spell.targets, spell.spell.fighting, until)
        for spell in now.spells
    ]
    campaign.keep_spells([spell for spell in campaign.lasting_spells + read if not spell.fighting])


@speed.built_once
def _later(campaign_id: int, fight_id: int) -> QuerySet[Fight, int]:
    later = Fight.objects.filter(campaign=campaign_id, pk__gt=fight_id)
    return later.values_list("pk", flat=True)[:1]


def why_closed(fight: Fight) -> str:
    """Why the fight cannot be reopened; empty if it can."""
    campaign = fight.campaign
    if campaign.fighting:
        return "A fight is running."
    if fight.pruned or _later(campaign.pk, fight.pk):
        return "Only the latest fight can be reopened."
    if not fight.state().is_under(campaign.ruleset):
        return "The campaign's rules have changed since this fight."
    for fighter, body in fighters.with_gear(fight):
        if fighter.left_as and fighter.left_as != fingerprint(body):
            return f"{body}'s sheet has changed since this fight."
    return ""


@transaction.atomic
def reopen(fight: Fight) -> None:
    """For a fight whose end is not in the history. The caller has asked `why_closed`."""
    campaign, now = fight.campaign, fight.state()
    for fighter, body in fighters.of(fight):
        if fighter.name in (fight.ending.hired or ()):
            fighter.delete()
            body.delete()
        elif combatant := now.named(fighter.name):
            if isinstance(body, Character):
                body.level, body.max_hp = combatant.level, combatant.max_hp
                party.mark(body, Character.Status.ACTIVE)
            body.fighting = True
            body.save()
            Vitals.of(combatant).save_to(body)
    drains = campaign.awards.filter(number__in=fight.ending.drains or ())
    for award in map(ledger.as_it_stands, filter(None, [fight.award, *drains])):
        if not ledger.is_reversed(award):
            ledger.reverse(award)
    if fight.kept and _untouched(fight, fight.kept):
        fight.kept.delete()
        fight.kept = None
    campaign.keep_spells(fight.spells_before)
    fight.running, fight.outcome, fight.award = True, "", None
    fight.revision += 1
    fight.save()
    fights.set_fighting(campaign, True)
    log.tell(campaign, course.FightReopened())
