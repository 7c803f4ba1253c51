"""Who is in a room or on a table's row: by its own stat lines, else by the names that it uses.

Whatever looks like a monster and was left out, or was taken on weak evidence, is a doubt.
"""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from msgspec.structs import replace

from readers.modules.bestiary import Bestiary, is_told_of, same_kind
from readers.modules.bystanders import does_not_fight
from readers.modules.prose import Prose
from readers.modules.sightings import Evidence, Sighting, sightings
from readers.modules.sketches import sketches_in, with_only_hp
from readers.modules.stated import Stated, count_in, stated_in, with_count
from readers.modules.values import AddMonster, Answer, Doubt, Occupant, RemoveMonster
from readers.statlines import Direction, Reading, mentions
from readers.statlines.creatures import is_being, is_plural, is_scenery
from readers.statlines.reading import quoted
from rules import limits
from rules.dice import Dice
from rules.monsters.stats import Monster

# "Ann and Bob (HD 2)" and "2 imps and 3 nags (HD 2)" share statistics, which go to the last named.
_JOINS = re.compile(r",? (?:and|&|with) (?:(?:his|her|its|their|the|an?) )?")
# It stands on a row of a table, or comes only by chance.
_BY_CHANCE = re.compile(r"(?i)^\d{1,2}(?:-\d{1,2})?[.):] |\bchance\b|\d ?%|\d-in-\d|\bwandering\b")


def statistics_in(prose: Prose, ac: Direction | None = None) -> list[Stated]:
    whole = stated_in(prose, ac)
    return sorted([*whole, *sketches_in(prose, whole, ac)], key=lambda stated: stated.figures)


class Stocker:
    """It is shown all the stat lines of a module, and then says who is where."""

    def __init__(
        self, stated: Iterable[Stated], others: Iterable[Monster], roster: Iterable[Monster]
    ) -> None:
        readings = [known.reading for known in stated if _names_a_kind(known)]
        readings.sort(key=lambda reading: len(reading.absent.keys() & {"ac", "hd", "attacks"}))
        self._whole = Bestiary((r.monster for r in readings if _is_whole(r)), "elsewhere")
        self._known = (
            Bestiary([*(reading.monster for reading in readings), *others], "elsewhere"),
            Bestiary(roster, "roster"),
        )
        sure = Counter(
            reading.printed_ac
            for reading in readings
            if reading.printed_ac and not _doubts_its_ac(reading)
        )
        self._direction = sure.most_common(1)[0][0] if sure else None

    def on_a_row(self, prose: Prose, own: list[Stated]) -> tuple[Occupant, ...]:
        """`own` are the text's statistics. On a table, even a bare name is a monster."""
        if own := self._settled(prose, own):
            return tuple(self._occupant(prose, stated) for stated in own)
        seen = [s for s in sightings(prose, self._known) if s.evidence or not prose.before(s.start)]
        return tuple({s.kind: s.occupant for s in reversed(seen)}.values())[::-1]

    def in_a_room(
        self, prose: Prose, own: list[Stated], *, strict: bool = False, unsure: Collection[str] = ()
    ) -> tuple[tuple[Occupant, ...], list[Doubt]]:
        """`strict` is for a module that prints stat lines wherever it has monsters.

        `unsure` are the words of a scan that may have been misread.
        """
        own = self._settled(prose, own)
        seen = _outside(own, sightings(prose, self._known))
        found: list[Occupant] = []
        doubts: list[Doubt] = []
        for stated in own:
            occupant = self._occupant(prose, _counted_by_prose(stated, seen))
            if _is_no_monster(stated):
                doubts.append(_left_out(prose, occupant, stated.start, stated.end, _STATISTICS))
            else:
                found.append(occupant)
                doubts += _doubts_of(prose, stated, occupant, found, unsure)
        named, of_names = _by_name(prose, seen, found, strict=strict)
        for stated in own[: limits.COMBATANTS]:
            if (other := _sharing(prose, stated, seen)) and not _is_no_monster(stated):
                occupant = self._occupant(
                    prose, other._replace(figures=other.named, end=other.named)
                )
                question = "Is {} here too, with the same statistics?"
                doubts.append(_left_out(prose, occupant, other.start, other.named, question))
        if not strict:
            doubts += _miscounted(prose, seen, found + named)
        for stated in _unclaimed(with_only_hp(prose, own), seen):
            occupant = self._occupant(prose, stated)
            doubts.append(_left_out(prose, occupant, stated.start, stated.end, _STATISTICS))
        return _with_bystanders(found + named, prose), doubts + of_names

    def _settled(self, prose: Prose, own: list[Stated]) -> list[Stated]:
        """A lone AC runs the way that the module's others do."""
        if self._direction and any(_doubts_its_ac(stated.reading) for stated in own):
            return statistics_in(prose, self._direction)
        return own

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


_STATISTICS = "{} looks like a monster's statistics. Is one here?"
_KNOWN = {
    "elsewhere": "This module has statistics for {}. Is that here?",
    "roster": "The roster has statistics for {}. Is that here?",
}


def _left_out(prose: Prose, occupant: Occupant, start: int, end: int, question: str) -> Doubt:
    count = occupant.reading.count
    yes = Answer("y", f"Yes, {'one' if count.high == 1 else count}", (AddMonster(occupant),))
    said = question.format(quoted(prose.text[start:end]))
    return prose.doubt("left out", start, end, said, yes, Answer("n", "No"))


def _taken(prose: Prose, occupant: Occupant, start: int, end: int, question: str = "") -> Doubt:
    reading = occupant.reading
    read_as = f"{reading.monster.name} × {reading.count}"
    question = question or f"{quoted(prose.text[start:end])} was read as {read_as}. Is that right?"
    gone = (RemoveMonster(occupant.words),) if occupant.words else ()
    return prose.doubt(
        "taken", start, end, question, Answer("y", "Yes"), Answer("n", "No, remove it", gone)
    )


def _doubts_of(
    prose: Prose, stated: Stated, occupant: Occupant, found: list[Occupant], unsure: Collection[str]
) -> Iterator[Doubt]:
    """About one that was taken from its statistics, and is the last of those `found`."""
    name, figures = stated.reading.monster.name, prose.text[stated.start : stated.end]
    misread = (word for word in figures.split() if word in unsure and re.search(r"\d", word))
    if word := next(misread, ""):
        at = stated.start + figures.index(word)
        question = f"The scan is unclear. Does the page say {quoted(word)} of {name}?"
        answers = Answer("y", "Yes"), Answer("n", "No, I will correct it")
        yield prose.doubt("scan", at, at + len(word), question, *answers)
    uncounted = _is_uncounted(occupant.reading)
    again = any(other.reading.monster.name == name for other in found[-limits.COMBATANTS : -1])
    each = re.match(r"\)? (?:per|for (?:each|every)) ", prose.text[stated.end : stated.end + 12])
    if (
        stated.guessed
        or uncounted
        or again
        or each
        or _BY_CHANCE.search(prose.before(stated.start))
    ):
        yield _taken(prose, occupant, min(stated.start, stated.figures), stated.end)


def _is_uncounted(reading: Reading) -> bool:
    noun = re.split(r",| of | the | \(", reading.monster.name)[0].rpartition(" ")[2]
    return is_plural(noun) and "count" in reading.absent and reading.count.high == 1


def _is_no_monster(stated: Stated) -> bool:
    """Such as the AC of a door, or a trap that attacks as a 2 HD monster."""
    reading = stated.reading
    noun = reading.monster.name.lower().rpartition(" ")[2]
    likely = "hd" not in reading.absent and not is_scenery(noun) and not _is_vague(noun)
    return not _is_whole(reading) and not _names_a_kind(stated) and not likely


def _is_vague(name: str) -> bool:
    return name.removesuffix("s") in ("monster", "creature", "point", "damage", "attack", "level")


def _names_a_kind(stated: Stated) -> bool:
    name = stated.reading.monster.name.lower()
    return not _is_vague(name) and (not stated.guessed or any(map(is_being, name.split())))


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
    return sorted(best.values(), key=lambda s: (s.evidence < Evidence.LIKELY, s.start))[
        : limits.COMBATANTS
    ]


def _is_among(sighting: Sighting, found: list[Occupant]) -> bool:
    name = sighting.occupant.reading.monster.name
    counted = sighting.evidence >= Evidence.COUNTED and sighting.number
    for other in found[: limits.COMBATANTS]:
        theirs = other.reading.monster.name
        if other.stats != "here" and (counted or (not same_kind(name, theirs) and sighting.number)):
            continue
        if same_kind(name, theirs) or same_kind(sighting.kind, theirs):
            return True
        if (is_told_of(name, theirs) or is_told_of(sighting.kind, theirs)) and (
            not sighting.several or sighting.number == str(other.reading.count)
        ):
            return True
    return False


def _by_name(
    prose: Prose, seen: list[Sighting], stated: list[Occupant], *, strict: bool
) -> tuple[list[Occupant], list[Doubt]]:
    """Those who have no statistics in the room."""
    found: list[Occupant] = []
    doubts: list[Doubt] = []
    for sighting in _best_of_each(seen, prose):
        if _is_among(sighting, stated + found):
            continue
        occupant, place = sighting.occupant, (sighting.start, sighting.end)
        to_take, to_ask = _thresholds(sighting, stated, prose, strict=strict)
        if sighting.evidence >= to_take:
            found.append(occupant)
            if sighting.evidence is Evidence.LIKELY:
                doubts.append(_taken(prose, occupant, *place))
        elif sighting.evidence >= to_ask:
            doubts.append(_left_out(prose, occupant, *place, _KNOWN[occupant.stats]))
    return found, doubts


def _miscounted(prose: Prose, seen: list[Sighting], found: list[Occupant]) -> Iterator[Doubt]:
    """Where the prose gives a kind of monster a number that the room does not have."""
    counts = {str(occupant.reading.count) for occupant in found}
    for sighting in seen[: limits.COMBATANTS]:
        occupant = sighting.occupant
        name, kind = occupant.reading.monster.name, sighting.kind
        others = [
            o
            for o in found
            if is_told_of(name, o.reading.monster.name) or same_kind(kind, o.reading.monster.name)
        ]
        if not others or sighting.evidence < Evidence.NAMED or occupant in found:
            continue
        if sighting.several and str(occupant.reading.count) not in counts:
            question = "Are {} here too, besides those that were read?"
            yield _left_out(prose, occupant, sighting.start, sighting.end, question)
            return
        plural = is_plural(prose.text[sighting.start : sighting.end])
        only = others[0].reading
        if plural and len(others) == 1 and only.count.high == 1 and not _is_uncounted(only):
            said = quoted(prose.text[sighting.start : sighting.end])
            question = f"Only one of {said} was read. Is that right?"
            yield _taken(prose, others[0], sighting.start, sighting.end, question)
            return


def _thresholds(
    sighting: Sighting, stated: list[Occupant], prose: Prose, *, strict: bool
) -> tuple[Evidence, Evidence]:
    """The evidence that it needs to be taken, and to be asked about."""
    if strict:
        return Evidence.STATED, Evidence.LIKELY if sighting.several else Evidence.STATED
    if sighting.several and any(str(other.reading.count) == sighting.number for other in stated):
        # "Ten men drink here. 10 Guards: AC 7" may be the same ten.
        return Evidence.STATED, Evidence.LIKELY
    if sighting.occupant.stats == "elsewhere":
        sure = not stated or sighting.several
        return Evidence.LIKELY if sure else Evidence.COUNTED, Evidence.NAMED
    # The roster has dwarves and merchants too, and prose is full of those.
    if not sighting.number and sighting.start < prose.body:
        return Evidence.STATED, Evidence.STATED
    if stated and not sighting.several:
        joins = re.search(r"(?:^|\b(?:and|with|by) )$", prose.before(sighting.start))
        return Evidence.STATED, Evidence.COUNTED if joins else Evidence.STATED
    return Evidence.LIKELY if sighting.number else Evidence.COUNTED, Evidence.LIKELY


def _sharing(prose: Prose, stated: Stated, seen: list[Sighting]) -> Stated | None:
    """Someone with no statistics, who is named along with one that has."""
    before = prose.before(stated.start)
    if not _JOINS.search(before[-12:]):
        return None
    found = list(mentions.mentions(before[-80:]))
    if first := re.fullmatch(r"([A-Z][a-z]+) (?:and|&) ", before):
        found = [
            mentions.Mention(
                first[1], "", 0, first.end(1), marked=prose.text[stated.start].isupper()
            )
        ]
    if not found or not _JOINS.fullmatch(before[-80:], found[-1].end):
        return None
    other = found[-1]
    shift = stated.start - len(before[-80:])
    start, end = shift + other.start, shift + other.end
    alive = other.marked or prose.is_bold(start) or (other.being and other.count)
    known = any(
        s.start < end and start < s.end
        for s in seen[: limits.COMBATANTS]
        if s.evidence >= Evidence.COUNTED
    )
    if not alive or other.scenery or known:
        return None
    monster = replace(stated.reading.monster, name=other.name[: limits.NAME], hp=())
    reading = Reading(monster, count_in(other.count) or Dice.fixed(1))
    return stated._replace(reading=reading, start=start, named=end)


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
    return bool(reading.printed_ac) and any(doubt.field == "ac" for doubt in reading.doubts)
