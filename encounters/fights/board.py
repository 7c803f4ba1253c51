"""The GM's board, as immutable rows, so that a row that has not changed is not redrawn."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.safestring import SafeString, mark_safe

from campaigns import log
from campaigns.models import Campaign, ReturnRequest
from campaigns.seats import seats
from characters.models import Character
from encounters.fights import fight_log, fighters
from encounters.fights.aim import Aim, Choice, Gift, take_aim
from encounters.fights.forms.turns import AimForm
from encounters.models import Fight
from rules import effects, events
from rules.characters.checks import Check
from rules.conditions import Conditions
from rules.events.course import FightBegan
from rules.fight import aftermath, order, state
from rules.fight.choices import Special
from rules.fight.order import Turn
from web.speed import built_once, show

LOGGED_EVENTS = 25
TARGET_KEYS = "123456789"
# A longer list is set in two columns.
CROWD = 8
# Enough for every answer to a save that was asked of the party.
_TABLE_LINES = 8


class PlaceRow(NamedTuple):
    total: int | str
    name: str
    blow: str
    passed: bool
    current: bool


class CombatantRow(NamedTuple):
    campaign_id: int
    fight_id: int
    number: int
    name: str
    ac: int
    hit_dice: str
    hp: int
    max_hp: int
    state: str
    note: str
    hidden: bool
    acting: bool
    targetable: bool
    targeted: bool
    key: str
    behind: bool = False
    conditions: tuple[str, ...] = ()


class Side(NamedTuple):
    name: str
    standing: int
    size: int
    crowded: bool
    rows: SafeString


class Controls(NamedTuple):
    campaign_id: int
    fight_id: int
    can_undo: bool
    can_redo: bool
    outcome: str | None = None
    actor: str = ""
    hidden: bool = False
    cleaving: bool = False
    target: str = ""
    check: Check | None = None
    choices: tuple[Choice, ...] = ()
    gifts: tuple[Gift, ...] = ()
    special: Special | None = None
    # What each target of the special needs to save.
    saves: tuple[Check, ...] = ()
    # The rider whose save is next, and whether its victim has a phone to ask.
    peril: state.Peril | None = None
    may_ask: bool = False
    powers: tuple[str, ...] = ()
    notes: str = ""
    # The actor's number, for a character who has spells.
    caster: int | None = None
    has_notes: bool = False


class Foot(NamedTuple):
    campaign_id: int
    fight_id: int
    xp: int
    decided: bool


def drawn(rows: Iterable[PlaceRow | CombatantRow], part: str) -> SafeString:
    name = f"encounters/board-parts.html#{part}"
    return mark_safe("".join([show(row, name) for row in rows]))


def place_rows(now: state.Fight, turn: Turn | None) -> list[PlaceRow]:
    rows = []
    current = turn.index if turn else None
    for index, place in enumerate(now.order):
        combatant = now.combatants[place.joined]
        if combatant.status == "standing":
            blow = (
                combatant.routines[0][place.attack].name
                if combatant.places > 1 and not combatant.is_pc
                else ""
            )
            total = place.face + combatant.ac
            rows.append(
                PlaceRow(total, combatant.name, blow, index < now.position, index == current)
            )
    return rows


def cleave_rows(now: state.Fight, turn: Turn | None) -> list[PlaceRow]:
    names = [name for name in now.cleaves if (cleaver := now.named(name)) and cleaver.standing]
    cleaving = turn is not None and turn.index is None
    return [
        PlaceRow("+", name, "cleave", False, cleaving and not at) for at, name in enumerate(names)
    ]


@lru_cache(maxsize=1024)
def _in_words(borne: Conditions) -> tuple[str, ...]:
    return tuple(map(str, borne))


def side(fight: Fight, now: state.Fight, name: state.Side, aim: Aim | None) -> Side:
    enemies = [target.name for target in now.targets(aim.turn.actor)] if aim else []
    keys = dict.fromkeys(enemies, "") | dict(zip(enemies, TARGET_KEYS, strict=False))
    actor, target = (aim.turn.actor, aim.target) if aim else (None, None)
    rows = [
        CombatantRow(
            fight.campaign_id,
            fight.pk,
            number,
            combatant.name,
            now.guard_of(combatant),
            now.hit_dice(combatant),
            combatant.hp,
            combatant.max_hp,
            "" if combatant.status == "standing" else now.status_word(combatant),
            combatant.note,
            combatant.hidden,
            combatant is actor,
            combatant.name in keys,
            combatant is target,
            keys.get(combatant.name, ""),
            combatant.behind,
            _in_words(combatant.conditions) if combatant.conditions and combatant.present else (),
        )
        for number, combatant in enumerate(now.combatants)
        if combatant.side == name and combatant.status != "removed"
    ]
    if name == "monsters":
        rows.sort(key=lambda row: bool(row.state))
    standing = sum(not row.state for row in rows)
    return Side(name, standing, len(rows), len(rows) > CROWD, drawn(rows, "combatant"))


def controls(fight: Fight, now: state.Fight, aim: Aim | None) -> Controls:
    always = fight.campaign_id, fight.pk, fight.head > 0, fight.head < fight.last
    if now.perils:
        peril = now.perils[0]
        victim = now.named(peril.victim)
        assert victim
        check = effects.save_of(now.ruleset, victim, peril.modifier)
        return Controls(*always, check=check, peril=peril, may_ask=victim.is_pc)
    if aim is None:
        return Controls(*always, now.outcome)
    actor, special = aim.turn.actor, aim.special
    kind = None if actor.kind is None else now.kinds[actor.kind]
    saved = special and (special.kind == "breath" or (special.spell and special.spell.save))
    caught = [now.named(name) for name in special.targets] if special and saved else []
    return Controls(
        *always,
        actor=actor.name,
        hidden=actor.hidden,
        cleaving=aim.turn.index is None,
        target=aim.target.name if aim.target else "",
        check=aim.check,
        choices=aim.choices,
        gifts=aim.gifts,
        special=special,
        saves=tuple(
            dict.fromkeys(effects.save_of(now.ruleset, victim) for victim in caught if victim)
        ),
        powers=tuple(str(power) for power in now.powers_of(actor) if power.kind != "spell"),
        notes=kind.notes if kind else "",
        caster=now.combatants.index(actor) if actor.traits.spell_levels else None,
        has_notes=bool(kind and fight.encounter_id),
    )


def riders(step: str) -> list[tuple[str, str]]:
    """Effects that have just landed and wait for the GM: (victim, effect)."""
    found = []
    for event in events.load(step):
        if isinstance(event, events.Attacked) and event.rider and not event.fell:
            found.append((event.target, event.rider))
        elif isinstance(event, events.Struck) and event.rider and not event.fell:
            found.append((event.victim, event.rider))
    return found


def unplayed_spells(step: str) -> list[str]:
    """Spells that have just been cast, and that the rules do nothing for."""
    used = [event for event in events.load(step) if isinstance(event, events.Used)]
    return [event.what for event in used if event.unplayed]


@built_once
def _yet_to_roll(campaign_id: int) -> QuerySet[Character, str]:
    asked = Character.objects.filter(campaign=campaign_id).exclude(asked_roll="")
    return asked.values_list("name", flat=True)


@built_once
def _returning(campaign_id: int) -> QuerySet[ReturnRequest, int]:
    return ReturnRequest.objects.filter(seat__campaign=campaign_id).values_list("pk", flat=True)


def _since_it_began(campaign: Campaign) -> list[log.Line]:
    lines = log.latest(campaign, _TABLE_LINES, for_gm=True)
    began = log.worded(events.dump([FightBegan()]), True)
    return [line for line in takewhile(lambda step: step.events != began, lines) if line.events]


def context(fight: Fight, now: state.Fight, picked: AimForm | None = None) -> dict[str, Any]:
    turn = order.current(now)
    aim = take_aim(now, turn, picked) if turn and not now.perils else None
    asked, returning = _yet_to_roll(fight.campaign_id), _returning(fight.campaign_id)
    steps = fight_log.stored(fight, LOGGED_EVENTS)
    xp = aftermath.xp_for(now, aftermath.defeated(now))
    return {
        "fight": fight,
        "now": now,
        "token": aim.token if aim else f"step {fight.head}",
        "controls": controls(fight, now, aim),
        "places": drawn(place_rows(now, turn), "place"),
        "cleaves": drawn(cleave_rows(now, turn), "place"),
        "sides": [side(fight, now, "party", aim), side(fight, now, "monsters", aim)],
        "foot": Foot(fight.campaign_id, fight.pk, xp, now.outcome is not None),
        "pursuit": fighters.pursuit_in(fight, now) if now.fled else None,
        "riders": riders(steps[0]),
        "unplayed": unplayed_spells(steps[0]),
        "story": fight_log.newest_first(steps, LOGGED_EVENTS, for_gm=True),
        "just_now": fight_log.newest_first(steps[:1], 3, for_gm=True),
        "table_log": _since_it_began(fight.campaign),
        "asked": asked,
        "waiting": seats.waiting(fight.campaign).filter(approved=False) if returning else (),
    }
