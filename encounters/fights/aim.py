"""The attack about to be made: the engine's suggestion, or what the GM has picked instead."""

from typing import Any, NamedTuple

from encounters.fights.forms.turns import AimForm
from rules.characters.checks import Check
from rules.errors import Illegal
from rules.fight import attacks, choices, commands, order, state
from rules.fight.choices import Special
from rules.fight.order import Turn


class Choice(NamedTuple):
    number: int
    label: str
    chosen: bool
    is_danger: bool


class Gift(NamedTuple):
    """A spell, a breath or turning, as a choice beside the weapons."""

    name: str
    # One mark for each use that is left.
    left: str
    spent: bool
    chosen: bool


class Aim(NamedTuple):
    turn: Turn
    # Names the turn, so that picks made for an earlier one are let go.
    token: str
    target: state.Combatant | None
    check: Check | None
    choices: tuple[Choice, ...]
    gifts: tuple[Gift, ...] = ()
    special: Special | None = None


def take_aim(now: state.Fight, turn: Turn, picked: AimForm | None) -> Aim:
    actor = turn.actor
    token = f"{now.round}.{now.position}.{len(now.cleaves)}.{actor.name}"
    picks: dict[str, Any] = {}
    if picked is not None:
        picked.is_valid()
        picks = picked.cleaned_data
    if picks.get("turn") != token:
        picks, picked = {"modifier": picks.get("modifier")}, None

    offered, suggested = {foe.name: foe for foe in now.targets(actor)}, now.enemies(actor)
    target = offered.get(picks.get("target", "")) or next(
        (foe for foe in suggested if foe.name == actor.target), next(iter(suggested), None)
    )
    usable, weapon = choices.weapons(now, actor), picks.get("weapon")
    if weapon not in usable:
        weapon = actor.weapon if actor.weapon in usable else next(iter(usable), None)
    specials = sorted(choices.specials(now, turn), key=_handiness)
    open_ = [special for special in specials if special.left != 0]
    special = next(
        (special for special in open_ if picked and special.name == picked.special), None
    )
    special = special or (open_[0] if open_ and weapon is None else None)
    check = None
    if weapon is not None and target and not special:
        blow = attacks.blows_of(turn, weapon)[0]
        modifier = picks.get("modifier") or 0
        check = attacks.to_hit(now.ruleset, actor, blow, target, modifier)
    targets = tuple(
        Choice(
            n, ", ".join(map(str, attacks.blows_of(turn, n))), n == weapon and not special, False
        )
        for n in usable
    )
    gifts = tuple(
        Gift(choice.name, _marks(choice.left), choice.left == 0, choice is special)
        for choice in specials
    )
    aimed = special and _at(now, actor, special, target.name if target else "")
    return Aim(turn, token, target, check, targets, gifts, aimed)


def _handiness(special: Special) -> tuple[bool, bool]:
    """What would end a fight comes first, one key from the weapon."""
    return special.left == 0, not (special.spell and special.spell.puts_out)


def _marks(left: int | None) -> str:
    return "" if left is None else f"×{left}" if left > 3 else "●" * left or "○"


def _at(now: state.Fight, actor: state.Combatant, special: Special, target: str) -> Special:
    """A spell for a few enemies goes first to the one who is marked."""
    spell = special.spell
    if not spell or not spell.hostile or spell.whole_room:
        return special
    foes = [foe.name for foe in (*now.opposing(actor), *now.helpless_foes(actor))]
    marked = [target] if target in foes else []
    return special._replace(
        targets=tuple(dict.fromkeys([*marked, *special.targets]))[: spell.level]
    )


def special_named(now: state.Fight, name: str, target: str = "") -> Special:
    turn = order.current(now)
    found = [
        special for special in (choices.specials(now, turn) if turn else ()) if special.name == name
    ]
    if not turn or not found:
        raise Illegal(f"It is no longer the turn of anyone who has {name}.")
    return _at(now, turn.actor, found[0], target)


def command_for(special: Special, dice: commands.OwnDice) -> commands.Command:
    if special.routine is not None:
        return commands.Unleash(special.routine, special.targets, dice)
    if special.spell:
        return commands.Cast(special.name, special.targets, dice=dice)
    return commands.TurnUndead(dice=dice)
