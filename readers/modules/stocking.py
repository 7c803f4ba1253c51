"""Who is in a room or on a table's row: by its own stat lines, else by the names that it uses."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from readers import statlines
from readers.modules.bestiary import Bestiary, is_told_of, same_kind
from readers.modules.bystanders import does_not_fight
from readers.modules.headings import STATISTICS
from readers.modules.values import Occupant
from readers.statlines import Direction, Reading
from readers.statlines.creatures import is_being
from rules.errors import Malformed
from rules.monsters.stats import Monster


def stat_lines(text: str, title: str = "", ac: Direction | None = None) -> list[Reading]:
    """The title may be the only place that names them."""
    if not STATISTICS.search(text) and not re.search(r"(?i)\b(?:hd|ac)\b|\dhd", text):
        return []
    found = [_named_by_its_type(reading, text) for reading in _read(text, ac)]
    if title and found and _is_unnamed(found[0]):
        titled = _read(f"**{title}:** {text}", ac)
        return titled if len(titled) == len(found) and not _is_unnamed(titled[0]) else found
    return found


def _read(text: str, ac: Direction | None) -> list[Reading]:
    try:
        return statlines.read(text, ac, longest=len(text))
    except Malformed:
        return []


def _named_by_its_type(reading: Reading, text: str) -> Reading:
    """Where the name is a guess, the last words in bold before it are a better one."""
    if not _is_unnamed(reading) or is_being(reading.monster.name.rpartition(" ")[2]):
        return reading
    end = text.find(reading.monster.source[-40:])
    bold = re.findall(r"\*\*([^\W\d][^*:.]{1,40})\*\*", text[: max(0, end)])
    return replace(reading, monster=replace(reading.monster, name=bold[-1])) if bold else reading


def _is_unnamed(reading: Reading) -> bool:
    return "name" in reading.absent or any(doubt.field == "name" for doubt in reading.doubts)


class Stocker:
    """It is shown all the stat lines of a module, and then says who is where."""

    def __init__(
        self, readings: Sequence[Reading], others: Iterable[Monster], roster: Iterable[Monster]
    ) -> None:
        whole = sorted(readings, key=lambda one: len(one.absent.keys() & {"ac", "hd", "attacks"}))
        named = [one.monster for one in whole if "name" not in one.absent]
        self._whole = Bestiary((one.monster for one in whole if _is_whole(one)), "elsewhere")
        self._elsewhere = Bestiary([*named, *others], "elsewhere")
        self._roster = Bestiary(roster, "roster")
        sure = Counter(
            reading.printed_ac
            for reading in readings
            if reading.printed_ac and not _doubts_its_ac(reading)
        )
        self._direction = sure.most_common(1)[0][0] if sure else None

    def occupants(
        self,
        text: str,
        title: str,
        own: list[Reading],
        *,
        strict: bool = False,
        listed: bool = False,
    ) -> tuple[Occupant, ...]:
        """`own` are the text's stat lines. See `Bestiary.named_in` for the rest."""
        if self._direction and any(map(_doubts_its_ac, own)):
            own = stat_lines(text, title, self._direction)
        found = [Occupant(self._filled_in(reading)) for reading in own]
        for bestiary in (self._elsewhere, self._roster):
            if own and (listed or bestiary is self._roster):
                break
            for one in bestiary.named_in(text, strict=strict, listed=listed):
                name = one.reading.monster.name
                known = [other.reading.monster.name for other in found]
                alike = same_kind if one.reading.count.high > 1 else is_told_of
                if not any(alike(name, other) for other in known):
                    found.append(one)
        if listed:
            return tuple(found)
        return tuple(
            replace(one, bystander=does_not_fight(one.reading.monster.name, text)) for one in found
        )

    def _filled_in(self, reading: Reading) -> Reading:
        """A line with only hit points takes the rest from the same monster elsewhere."""
        if not {"ac", "hd"} <= reading.absent.keys():
            return reading
        monster = reading.monster
        known = self._whole.find(monster.name)
        filled = known and replace(known, name=monster.name, hp=monster.hp, source=monster.source)
        return Reading(filled, reading.count) if filled else reading


def _is_whole(reading: Reading) -> bool:
    return not reading.absent.keys() & {"name", "ac", "hd"}


def _doubts_its_ac(reading: Reading) -> bool:
    return bool(reading.printed_ac) and any(doubt.field == "ac" for doubt in reading.doubts)
