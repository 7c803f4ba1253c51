"""Monsters that only point back at statistics: "four guards (as #1)", or "As room 4, but…"."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from readers.modules.evidence import Evidence
from readers.modules.prose import Prose
from readers.modules.sightings import Sighting
from readers.modules.stated import Stated, count_in
from readers.modules.values import Occupant
from readers.statlines import Reading, mentions
from rules import limits
from rules.dice import Dice

_ROOM = r"(?:in )?(?:(?:room|area) #?|#)(?P<key>\w{1,4})\b"
_SAME = re.compile(
    rf"(?i)(?:(?<=\w) \((?:same )?(?:stats )?as (?:above|{_ROOM})| \(same stats"
    rf"|(?<=\n\n)(?:same )?as {_ROOM.replace('key', 'whole')})"
)
_MAY_BE_THE_SAME = re.compile(r"\((?:as|same|stats) |\n(?:As|Same) ")


def repeated(
    prose: Prose, seen: Sequence[Sighting], earlier: Mapping[str, Reading], own: Sequence[Stated]
) -> Iterator[Sighting]:
    """`earlier` has a stat line of each room above by its key, and the last of all under ""."""
    for mark in _SAME.finditer(prose.text) if _MAY_BE_THE_SAME.search(prose.text) else ():
        key = mark["key"] or mark["whole"] or ""
        above = [stated.reading for stated in own if stated.end <= mark.start() and not key]
        reading = above[-1] if above else earlier.get(key)
        if not reading or any(s.start < mark.end() and mark.start() <= s.end for s in seen):
            continue
        lead = prose.before(mark.start())
        who = [*mentions.mentions(lead)][-1:]
        start, end, evidence = mark.start(), mark.end(), Evidence.NAMED
        if who and who[0].end == len(lead) and not who[0].scenery:
            start, end = mark.start() - len(lead) + who[0].start, mark.start()
            monster = replace(reading.monster, name=who[0].name[: limits.NAME], hp=())
            reading = Reading(monster, count_in(who[0].count) or Dice.fixed(1))
            evidence = Evidence.LIKELY
        occupant = Occupant(reading, "elsewhere", words=prose.words(start, end))
        yield Sighting(occupant, start, end, evidence, "", str(reading.count))
