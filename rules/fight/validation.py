"""What the engine takes for granted, checked on a fight that it did not make itself."""

from collections.abc import Sequence

from rules import limits
from rules.errors import Malformed
from rules.fight import order
from rules.fight.state import Combatant, Fight, Place
from rules.monsters.stats import Routines
from rules.rulesets import RULESETS

# Room for the number that tells namesakes apart.
LONGEST_NAME = 2 * limits.NAME
# A shield and two enchantments go beyond a printed AC.
AC_MARGIN = 2 * limits.ENCHANTMENT + 1


def require(holds: object, problem: str) -> None:
    if not holds:
        raise Malformed(problem)


def check(fight: Fight) -> None:
    require(fight.ruleset_key in RULESETS, "Its ruleset is unknown.")
    require(1 <= len(fight.combatants) <= limits.COMBATANTS, "It has too few or too many in it.")
    require(1 <= fight.round <= limits.CLOCK_TURNS, "Its round is out of range.")
    by_name = {combatant.name: combatant for combatant in fight.combatants}
    require(len(by_name) == len(fight.combatants), "Two combatants share a name.")
    for monster in fight.kinds:
        check_routines(monster.routines)
    for other in fight.combatants:
        check_numbers(other)
        check_nature(fight, other)
        target = by_name.get(other.target)
        require(
            not other.target or (target and target.side != other.side),
            f"{other.name}'s target is no enemy in it.",
        )
    check_places(fight, fight.order)
    check_places(fight, fight.kept)
    check_places(fight, fight.missed)
    require(
        0 <= fight.skipped <= fight.position <= len(fight.order), "Its turn is outside the order."
    )
    named = [
        *fight.holders,
        *(name for peril in fight.perils for name in (peril.victim, peril.attacker)),
    ]
    named += [fight.glance.attacker, fight.glance.target] if fight.glance else []
    require(set(named) <= by_name.keys(), "A save, grip or blow in it is nobody's.")
    require(
        all(name in by_name and by_name[name].is_pc for name in fight.cleaves),
        "A cleave belongs to no character in it.",
    )
    waits = fight.holders or any(combatant.comes_round for combatant in fight.combatants)
    require(waits or not order.is_idle(fight), "It is undecided, yet nobody's turn.")


def check_routines(routines: Routines) -> None:
    require(
        all(abs(blow.bonus) <= limits.MODIFIER for routine in routines for blow in routine),
        "An attack's bonus is out of range.",
    )


def check_numbers(combatant: Combatant) -> None:
    require(0 < len(combatant.name) <= LONGEST_NAME, "A combatant's name is empty or too long.")
    lowest, highest = limits.LOWEST_AC - AC_MARGIN, limits.HIGHEST_AC + AC_MARGIN
    require(
        1 <= combatant.level <= max(limits.LEVEL, limits.HIT_DICE)
        and lowest <= combatant.ac <= highest
        and lowest <= combatant.guard <= highest
        and 1 <= combatant.max_hp <= limits.HP
        and 0 <= combatant.hp <= combatant.max_hp
        and 1 <= combatant.places <= limits.ATTACKS,
        f"{combatant.name}'s level, AC, hit points or attacks are out of range.",
    )
    require(
        combatant.status == "removed" or (combatant.status == "down") == (combatant.hp == 0),
        f"{combatant.name} cannot be {combatant.status} with {combatant.hp} hp.",
    )


def check_nature(fight: Fight, combatant: Combatant) -> None:
    require(
        combatant.hidden or not combatant.unnamed,
        f"{combatant.name} is in view, yet has no name of its own.",
    )
    require(
        combatant.side == "monsters" or not combatant.hidden,
        f"{combatant.name} is of the party, yet hidden.",
    )
    if combatant.kind is None:
        check_routines(combatant.routines)
        require(
            combatant.side == "party"
            and combatant.status != "removed"
            and 0 <= combatant.weapon < len(combatant.routines),
            f"{combatant.name} is neither a monster nor an armed member of the party.",
        )
        return
    require(
        0 <= combatant.kind < len(fight.kinds), f"{combatant.name} is of no kind of monster in it."
    )
    routines = fight.kinds[combatant.kind].routines
    require(
        (combatant.routines, combatant.places, combatant.weapon)
        == (routines, len(routines[0]) if routines else 1, 0),
        f"{combatant.name}'s attacks are not those of its kind.",
    )


def check_places(fight: Fight, places: Sequence[Place]) -> None:
    for place in places:
        known = 0 <= place.joined < len(fight.combatants)
        require(
            known and fight.combatants[place.joined].name == place.name,
            "Its order names someone who is not in it.",
        )
        require(
            0 <= place.attack < fight.combatants[place.joined].places
            and order.INITIATIVE.low <= place.face <= order.INITIATIVE.high,
            f"{place.name} has a place for no attack or no roll.",
        )
    distinct = {(place.joined, place.attack, place.late) for place in places}
    require(len(distinct) == len(places), "Its order holds a place twice.")


def check_follows(before: Fight, after: Fight) -> None:
    """From one step to the next the rules stay, and combatants are only ever added."""

    def roll_call(fight: Fight) -> list[tuple[str, str, int | None, int]]:
        # A hidden monster takes a new name as it appears.
        return [
            (
                combatant.name if combatant.side == "party" else "",
                combatant.side,
                combatant.kind,
                combatant.max_hp,
            )
            for combatant in fight.combatants
        ]

    require(before.ruleset == after.ruleset, "Its rules change between two steps.")
    require(
        roll_call(after)[: len(before.combatants)] == roll_call(before),
        "Its combatants are not the same from one step to the next.",
    )
