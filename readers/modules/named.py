"""Which of the creatures that a room only names are taken to be in it, and which asked about."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from readers.modules.bestiary import is_told_of, is_unlike, same_kind
from readers.modules.evidence import Evidence
from readers.modules.monster_doubts import left_out, taken
from readers.modules.prose import Prose
from readers.modules.sightings import Sighting
from readers.modules.values import Doubt, Occupant
from readers.statlines.creatures import is_being, is_plural
from rules import limits

_KNOWN = {
    "elsewhere": "This module has statistics for {}. Is that here?",
    "roster": "The roster has statistics for {}. Is that here?",
}


class Census(NamedTuple):
    """What the whole module says about its monsters, by the names of their statistics."""

    # It prints stat lines wherever it has monsters.
    thorough: bool = False
    # Those that have their statistics in some room, and so are most likely only there.
    at_home: frozenset[str] = frozenset()
    # Those of its bestiary that no room clearly has, though they must be somewhere.
    homeless: frozenset[str] = frozenset()
    # Where each of those is most likely to be, if any room stands out.
    homes: Mapping[str, Sighting] = {}
    # Single creatures that seem to be in several rooms.
    twice: frozenset[str] = frozenset()


def _best_of_each(seen: list[Sighting], prose: Prose) -> list[Sighting]:
    """A creature is often named several times. What is read aloud, the rest then tells again."""

    def weight(sighting: Sighting) -> tuple[int, bool, bool]:
        several = sighting.several
        return sighting.evidence, not prose.is_read_aloud(sighting.start), several

    best: dict[tuple[str, str], Sighting] = {}
    for sighting in sorted(seen, key=weight, reverse=True):
        noun = prose.text[sighting.start : sighting.end].split()[-1]
        role = "" if is_told_of(noun, sighting.kind) or not is_being(noun) else noun.lower()
        best.setdefault((sighting.kind, role), sighting)
    ordered = sorted(
        best.values(),
        key=lambda s: (
            s.evidence < Evidence.LIKELY,
            s.start < prose.body and not s.number,
            s.start,
        ),
    )
    return ordered[: limits.COMBATANTS]


def _is_among(sighting: Sighting, found: list[Occupant]) -> bool:
    monster = sighting.occupant.reading.monster
    name = monster.name
    counted = sighting.evidence >= Evidence.COUNTED and sighting.number
    for other in found[: limits.COMBATANTS]:
        theirs = other.reading.monster.name
        if (
            other.reading.monster.source == monster.source
            and monster.source
            and not sighting.number
        ):
            # It is the same entry by another name.
            return True
        if other.stats != "here" and " " in name and name == sighting.kind != theirs:
            continue
        if counted and is_unlike(name, theirs) and is_unlike(sighting.kind, theirs):
            continue
        if other.stats != "here" and (counted or (not same_kind(name, theirs) and sighting.number)):
            continue
        if same_kind(name, theirs) or same_kind(sighting.kind, theirs):
            return True
        if (is_told_of(name, theirs) or is_told_of(sighting.kind, theirs)) and (
            not sighting.several or sighting.number == str(other.reading.count)
        ):
            return True
    return False


def by_name(
    prose: Prose, seen: list[Sighting], stated: list[Occupant], census: Census
) -> tuple[list[Occupant], list[Doubt]]:
    """Those who have no statistics in the room."""
    found: list[Occupant] = []
    doubts: list[Doubt] = []
    for sighting in _best_of_each(seen, prose):
        if _is_among(sighting, stated + found):
            continue
        occupant, place = sighting.occupant, (sighting.start, sighting.end)
        to_take, to_ask = _thresholds(sighting, stated, prose, census)
        if sighting.evidence >= to_take:
            found.append(occupant)
            if _is_unsure(sighting, prose, census):
                doubts.append(taken(prose, occupant, *place))
        elif sighting.evidence >= to_ask:
            doubts.append(left_out(prose, occupant, *place, _KNOWN[occupant.stats]))
    return found, doubts


def _opens_its_sentence(sighting: Sighting, prose: Prose) -> bool:
    return prose.before(sighting.start).strip("- ") in ("", "The")


def _is_unsure(sighting: Sighting, prose: Prose, census: Census) -> bool:
    """Of one that was taken."""
    said = prose.text[sighting.start : sighting.end]
    if not sighting.number and is_plural(said):
        return sighting.occupant.reading.count.high == 1
    if sighting.kind in census.twice and not sighting.number:
        return sighting.evidence < Evidence.STATED
    visiting = sighting.kind in census.at_home and not sighting.number
    in_full = " " in said and said.casefold() == sighting.kind.casefold()
    is_home = census.homes.get(sighting.kind) is sighting and sighting.evidence >= Evidence.LIKELY
    in_full = in_full and sighting.evidence >= Evidence.LIKELY
    if (is_home and not sighting.number) or (
        in_full and not visiting and _opens_its_sentence(sighting, prose)
    ):
        return sighting.occupant.stats == "roster" and sighting.evidence <= Evidence.LIKELY
    return sighting.evidence <= (Evidence.COUNTED if visiting else Evidence.LIKELY)


def _thresholds(
    sighting: Sighting, stated: list[Occupant], prose: Prose, census: Census
) -> tuple[Evidence, Evidence]:
    """The evidence that it needs to be taken, and to be asked about."""
    if census.thorough:
        return Evidence.STATED, Evidence.LIKELY if sighting.several else Evidence.STATED
    if sighting.several and any(str(other.reading.count) == sighting.number for other in stated):
        # "Ten men drink here. 10 Guards: AC 7" may be the same ten.
        return Evidence.STATED, Evidence.LIKELY
    if home := census.homes.get(sighting.kind):
        at_home = home is sighting and _opens_its_sentence(sighting, prose)
        return Evidence.NAMED if at_home else Evidence.LIKELY, Evidence.NAMED
    if sighting.kind in census.homeless and sighting.occupant.stats == "elsewhere":
        return Evidence.LIKELY, Evidence.MENTIONED
    if sighting.kind in census.at_home and not sighting.number:
        return Evidence.COUNTED, Evidence.LIKELY
    if sighting.occupant.stats == "elsewhere":
        return Evidence.LIKELY, Evidence.NAMED
    # The roster has dwarves and merchants too, and prose is full of those.
    if not sighting.number and sighting.start < prose.body:
        return Evidence.STATED, Evidence.STATED
    if stated and not sighting.several:
        joins = re.search(r"(?:^|\b(?:and|with|by) )$", prose.before(sighting.start))
        return Evidence.STATED, Evidence.COUNTED if joins else Evidence.STATED
    return Evidence.LIKELY if sighting.number else Evidence.COUNTED, Evidence.LIKELY
