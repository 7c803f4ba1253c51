"""The attack about to be made: the engine's suggestion, or what the GM has picked instead."""

from typing import Any, NamedTuple

from encounters.forms.fights import AimForm
from rules.checks import Check
from rules.fight import attacks, magic, state
from rules.fight.order import Turn


class Choice(NamedTuple):
    number: int
    label: str
    chosen: bool
    is_danger: bool


class Aim(NamedTuple):
    turn: Turn
    # Names the turn, so that picks made for an earlier one are let go.
    token: str
    target: state.Combatant | None
    check: Check | None
    choices: tuple[Choice, ...]


def take_aim(now: state.Fight, turn: Turn, picked: AimForm | None) -> Aim:
    actor = turn.actor
    token = f"{now.round}.{now.position}.{len(now.cleaves)}.{actor.name}"
    picks: dict[str, Any] = {}
    if picked is not None:
        picked.is_valid()
        picks = picked.cleaned_data
    if picks.get("turn") != token:
        picks = {"modifier": picks.get("modifier")}

    enemies = {one.name: one for one in now.enemies(actor)}
    target = enemies.get(picks.get("target", "")) or enemies.get(actor.target)
    weapon = picks.get("weapon")
    if weapon is None or weapon >= len(actor.routines):
        weapon = actor.weapon
    check = None
    if actor.routines and target:
        blow = attacks.blows_of(turn, weapon)[0]
        check = attacks.to_hit(now.ruleset, actor, blow, target, picks.get("modifier") or 0)
    choices = tuple(
        Choice(
            number,
            ", ".join(map(str, attacks.blows_of(turn, number))),
            number == weapon,
            not actor.is_pc and magic.is_danger(routine),
        )
        for number, routine in enumerate(actor.routines)
    )
    return Aim(turn, token, target, check, choices)
