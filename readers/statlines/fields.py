"""One field typed on its own. Nothing is guessed: what is unclear is refused."""

from readers.statlines import hitdice
from readers.statlines.attacks import read_attacks
from readers.statlines.reading import Doubt, quoted
from readers.statlines.tidying import one_line
from rules import limits
from rules.dice import Dice
from rules.errors import Malformed
from rules.monsters.stats import HitDice, Routine


def _tidy(text: str) -> str:
    if len(text) > limits.FIELD:
        raise Malformed(f"That is too long: at most {limits.FIELD:,} characters.")
    return one_line(text)


def read_hit_dice(text: str) -> tuple[HitDice, Dice | None]:
    """The hit dice, and the dice for hit points where they are not the usual ones."""
    doubts: list[Doubt] = []
    found, rest = hitdice.read_toughness(_tidy(text), doubts)
    if not found.hit_dice or doubts or rest.strip() or len(found.hp.listed) > 1:
        problem = f"{quoted(text)} is not hit dice." if text.strip() else "Give the hit dice."
        raise Malformed(f"{problem} Write them like 3, 3+1, 1-1, ½ or 2d6+1.")
    dice = Dice.fixed(found.hp.listed[0]).within_limits() if found.hp.listed else found.hp.dice
    return found.hit_dice, None if dice == found.hit_dice.hp_dice else dice


def read_hp(text: str) -> tuple[int, ...]:
    hp, rest = hitdice.read_hit_points(_tidy(text))
    if hp.dice or rest.strip(" ,."):
        raise Malformed(
            f"{quoted(text)} is not hit points. Write 6, or 5, 4, 3 for several; "
            "leave it blank to roll them."
        )
    return hp.listed


def read_routines(text: str) -> tuple[Routine, ...]:
    doubts: list[Doubt] = []
    plain = _tidy(text)
    routines, unread = read_attacks(plain, "", doubts) if plain else ((), "")
    if doubts or unread:
        raise Malformed(
            f"{quoted(unread or text)} is not clear. Give each attack its dice or its effect, "
            "like 2 claws (1d3), bite (1d6 + poison) or gaze (petrifies)."
        )
    return routines
