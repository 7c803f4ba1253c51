"""Who is in a room or on a table's row: by its own stat lines, else by the names it uses."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence

from msgspec.structs import replace

from readers.modules.aliases import lent
from readers.modules.bestiary import Bestiary, same_kind
from readers.modules.bystanders import does_not_fight
from readers.modules.evidence import Evidence
from readers.modules.monster_doubts import (
    STATISTICS,
    about_stated,
    is_apart,
    left_out,
    miscounted,
    recounted,
    sharing,
    taken,
)
from readers.modules.named import Census, by_name
from readers.modules.prose import Prose
from readers.modules.repeats import repeated
from readers.modules.sightings import Sighting, sightings
from readers.modules.sketches import sketches_in, with_only_hp
from readers.modules.stated import Stated, count_in, stated_in, with_count
from readers.modules.values import Doubt, Occupant
from readers.statlines import Direction, Reading
from readers.statlines.armour import PLAUSIBLE, Armour, prevailing
from readers.statlines.creatures import is_being, is_plural, is_scenery
from rules import limits
from rules.monsters.stats import Monster

# A module that has stat lines in this share of its rooms prints them wherever monsters are.
_THOROUGH, _FEWEST_TO_TELL = 0.4, 24
_OPEN_BRACKET = re.compile(r"[(\[](?:as [^()\[\]]{0,40})?$")
# Hit points, then armour and damage: a stat line of some other game.
_ARMED = re.compile(r"(?i)[^.\n]{0,30}\b(?:ar|armou?r|def\w*)(?![a-z])[^.\n]{0,50}(?<![a-z])d\d")


def statistics_in(prose: Prose, ac: Direction | None = None) -> list[Stated]:
    whole = stated_in(prose, ac)
    return sorted([*whole, *sketches_in(prose, whole, ac)], key=lambda stated: stated.figures)


def statistics_in_all(texts: Iterable[Prose]) -> dict[Prose, list[Stated]]:
    """A lone AC runs the way that most of the module's others do, if it can."""
    found = {prose: statistics_in(prose) for prose in texts}
    lone = {prose: [s.reading for s in own if s.reading.printed_ac] for prose, own in found.items()}
    most = prevailing(Armour(_printed_ac(one)) for some in lone.values() for one in some)
    for prose, readings in lone.items():
        odd = [one for one in readings if one.printed_ac != most or _doubts_its_ac(one)]
        if most and odd and all(_printed_ac(one) in PLAUSIBLE[most] for one in readings):
            found[prose] = statistics_in(prose, most)
    return found


def _printed_ac(reading: Reading) -> int:
    monster = reading.monster
    return monster.ac_ascending if reading.printed_ac == "ascending" else monster.ac_descending


class Stocker:
    """It is shown all the stat lines of a module, and then says who is where."""

    def __init__(
        self,
        stated: Iterable[Stated],
        others: Iterable[Monster],
        roster: Iterable[Monster],
        notes: Sequence[Prose] = (),
    ) -> None:
        readings = [known.reading for known in stated if _names_a_kind(known)]
        readings.sort(key=lambda reading: len(reading.absent.keys() & {"ac", "hd", "attacks"}))
        self._whole = Bestiary((r.monster for r in readings if _is_whole(r)), "elsewhere")
        self._known = (
            Bestiary([*(reading.monster for reading in readings), *others], "elsewhere"),
            Bestiary(roster, "roster"),
        )
        for bestiary in self._known:
            bestiary.add([*lent(notes, bestiary)])
        self._seen: dict[Prose, list[Sighting]] = {}
        self._census = Census()
        self._last: Prose | None = None

    def survey(
        self, rooms: Sequence[tuple[str, Prose, list[Stated]]], in_notes: Iterable[Stated]
    ) -> None:
        """Takes in the rooms with their keys, and the notes' statistics, before any is stocked."""
        earlier: dict[str, Reading] = {}
        for key, prose, own in rooms:
            seen = _outside(own, sightings(prose, self._known))
            self._seen[prose] = [*seen, *repeated(prose, seen, earlier, own)]
            earlier |= {key: own[0].reading, "": own[-1].reading} if own else {}
        listed = {stated.reading.monster.name: stated.reading.monster.source for stated in in_notes}
        at_home = {stated.reading.monster.name for _, _, own in rooms for stated in own}
        placed = {
            s.kind for seen in self._seen.values() for s in seen if s.evidence >= Evidence.COUNTED
        }
        # One entry may go by several names.
        housed = {listed.get(name) for name in placed}
        homeless = {name for name, entry in listed.items() if entry not in housed} - at_home
        homes = _homes(s for seen in self._seen.values() for s in seen if s.kind in homeless)
        alone = Counter(kind for seen in self._seen.values() for kind in _alone(seen))
        self._last = rooms[-1][1] if len(rooms) > 1 else None
        with_stats = sum(bool(own) for _, _, own in rooms)
        self._census = Census(
            with_stats >= max(_FEWEST_TO_TELL, _THOROUGH * len(rooms)),
            frozenset(at_home - listed.keys()),
            frozenset(homeless),
            homes,
            frozenset(kind for kind, times in alone.items() if times > 1),
        )

    def on_a_row(self, prose: Prose, own: list[Stated]) -> tuple[Occupant, ...]:
        """`own` are the text's statistics. On a table, even a bare name is a monster."""
        if own:
            return tuple(self._occupant(prose, stated) for stated in own)
        seen = [s for s in sightings(prose, self._known) if s.evidence or not prose.before(s.start)]
        return tuple({s.kind: s.occupant for s in reversed(seen)}.values())[::-1]

    def in_a_room(
        self, prose: Prose, own: list[Stated], unsure: Collection[str] = ()
    ) -> tuple[tuple[Occupant, ...], list[Doubt]]:
        """`unsure` are the words of a scan that may have been misread."""
        seen = self._seen.get(prose)
        if seen is None:
            seen = _outside(own, sightings(prose, self._known))
        found: list[Occupant] = []
        doubts: list[Doubt] = []
        for stated in own:
            occupant = self._occupant(prose, _counted_by_prose(stated, seen))
            if _is_no_monster(stated, prose):
                doubts.append(left_out(prose, occupant, stated.start, stated.end, STATISTICS))
            else:
                found.append(occupant)
                # After the last room may come a monster that is in none.
                doubted = stated.guessed or (prose is self._last and is_apart(prose, stated))
                judged, thorough = stated._replace(guessed=doubted), self._census.thorough
                doubts += about_stated(prose, judged, occupant, found, unsure, thorough=thorough)
        for stated in _unclaimed(with_only_hp(prose, own), seen):
            occupant = self._occupant(prose, stated)
            if _ARMED.match(prose.text, stated.end):
                found.append(occupant)
                doubts.append(taken(prose, occupant, stated.start, stated.end))
                seen = _outside([stated], seen)
            else:
                doubts.append(left_out(prose, occupant, stated.start, stated.end, STATISTICS))
        named, of_names = by_name(prose, seen, found, self._census)
        for stated in own[: limits.COMBATANTS]:
            doubts += () if _is_no_monster(stated, prose) else sharing(prose, stated, seen)
        if not self._census.thorough:
            doubts += [*miscounted(prose, seen, found + named)] or recounted(prose, found + named)
        return _with_bystanders(found + named, prose), doubts + of_names

    def _occupant(self, prose: Prose, stated: Stated) -> Occupant:
        words = prose.words(min(stated.start, stated.figures), stated.end)
        return Occupant(self._filled_in(stated.reading), words=words)

    def _filled_in(self, reading: Reading) -> Reading:
        """A line with a part of the statistics takes the rest from the same monster elsewhere."""
        lacks, monster = reading.absent.keys(), reading.monster
        known = self._whole.find(monster.name) if "ac" in lacks or "hd" in lacks else None
        if not known:
            return reading
        if {"ac", "hd"} <= lacks or ("ac" in lacks and known.hit_dice == monster.hit_dice):
            filled = replace(known, name=monster.name, hp=monster.hp, source=monster.source)
            return Reading(filled, reading.count)
        return reading


def _alone(seen: Iterable[Sighting]) -> set[str]:
    """The kinds that seem to be here as the only one of their sort."""
    return {s.kind for s in seen if s.evidence >= Evidence.LIKELY and not s.number}


def _homes(seen: Iterable[Sighting]) -> dict[str, Sighting]:
    """For each kind, the sighting that is surer than all its others."""
    by_kind: defaultdict[str, list[Sighting]] = defaultdict(list)
    for sighting in sorted(seen, key=lambda sighting: -sighting.evidence):
        by_kind[sighting.kind].append(sighting)
    return {
        best.kind: best
        for best, *others in by_kind.values()
        if best.evidence >= Evidence.NAMED and (not others or others[0].evidence < best.evidence)
    }


def _is_no_monster(stated: Stated, prose: Prose) -> bool:
    """Such as the AC of a door, or a trap that attacks as a 2 HD monster."""
    reading = stated.reading
    noun = reading.monster.name.lower().rpartition(" ")[2]
    likely = "hd" not in reading.absent and not is_scenery(noun) and not _is_vague(noun)
    likely = likely and bool(_OPEN_BRACKET.search(prose.before(stated.figures)))
    return not _is_whole(reading) and not _names_a_kind(stated) and not likely


def _is_vague(name: str) -> bool:
    return name.removesuffix("s") in ("monster", "creature", "point", "damage", "attack", "level")


def _names_a_kind(stated: Stated) -> bool:
    name = stated.reading.monster.name.lower()
    counted = _is_whole(stated.reading) and stated.reading.count.high > 1
    alive = counted or not stated.guessed or any(map(is_being, name.split()))
    return alive and not _is_vague(name)


def _outside(own: Sequence[Stated], seen: Iterable[Sighting]) -> list[Sighting]:
    """Those that are not a stat line's own name, or among its figures."""
    spans = sorted(span for s in own for span in ((s.start, s.named), (s.figures, s.end)))

    def is_inside(sighting: Sighting) -> bool:
        at = bisect_right(spans, (sighting.end, 0))
        return any(end > sighting.start for _, end in spans[max(0, at - 2) : at])

    return [sighting for sighting in seen if not is_inside(sighting)]


def _counted_by_prose(stated: Stated, seen: list[Sighting]) -> Stated:
    """The six of "Six orcs sleep here. Orc: AC 6"."""
    reading = stated.reading
    if "count" not in reading.absent or reading.count.high > 1:
        return stated
    name = reading.monster.name
    counts = {
        sighting.number
        for sighting in seen[: limits.COMBATANTS]
        if sighting.evidence >= Evidence.LIKELY and sighting.several
        if same_kind(sighting.occupant.reading.monster.name, name) or same_kind(sighting.kind, name)
        if sighting.kind.casefold() == name.casefold() or is_plural(name)
    }
    count = count_in(counts.pop()) if len(counts) == 1 else None
    return stated._replace(reading=with_count(reading, count)) if count else stated


def _unclaimed(stated: Iterable[Stated], seen: list[Sighting]) -> list[Stated]:
    ends = {sighting.end for sighting in seen if sighting.evidence is Evidence.STATED}
    return [known for known in stated if known.named not in ends and known.figures not in ends]


def _with_bystanders(found: list[Occupant], prose: Prose) -> tuple[Occupant, ...]:
    return tuple(
        replace(occupant, bystander=does_not_fight(occupant.reading.monster.name, prose.text))
        for occupant in found[: limits.COMBATANTS]
    ) + tuple(found[limits.COMBATANTS :])


def _is_whole(reading: Reading) -> bool:
    return not reading.absent.keys() & {"name", "ac", "hd"}


def _doubts_its_ac(reading: Reading) -> bool:
    return any(doubt.field == "ac" for doubt in reading.doubts)
