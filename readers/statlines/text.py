"""Reading the monsters in a stat line, a block, a list or a room description."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import zip_longest

from readers.statlines.assembly import Printed, assemble
from readers.statlines.entries import Entry, Value, find_entries, is_verbatim
from readers.statlines.following import about, is_elsewhere, leads_to_its_spells, owns_spells
from readers.statlines.grids import as_stat_lines
from readers.statlines.labels import CORE, Field
from readers.statlines.names import LONGEST_LEAD, Heading, read_heading
from readers.statlines.numbers import HAS_DICE
from readers.statlines.powers import empowered
from readers.statlines.reading import Direction, Doubt, Reading, quoted
from readers.statlines.slashes import without_slashes
from readers.statlines.spell_lists import SpellList, find_lists, rewritten
from readers.statlines.tidying import Tidy, one_line
from rules import limits
from rules.errors import Malformed
from rules.monsters.stats import Monster

EXAMPLE = "Goblin (AC 6, HD 1-1, hp 4, #AT 1, D 1-6)"
KEPT_AS_NOTES = set(Field) - CORE - {Field.MOVEMENT, Field.FEARLESS, Field.NOTES, Field.POWERS}
TWICE: dict[Field, Doubt] = {
    Field.AC: Doubt("ac", "AC is given twice; the first was taken."),
    Field.HD: Doubt("hd", "HD is given twice; the first was taken."),
    Field.HP: Doubt("hp", "Hit points are given twice; the first were taken."),
    Field.ATTACKS: Doubt("attacks", "Attacks are given twice; the first were taken."),
    Field.DAMAGE: Doubt("attacks", "Damage is given twice; the first was taken."),
}
# Where a field that is only kept as text runs on into an attack or a class level.
RUNS_ON = re.compile(r"[;|]|,(?! ?\d{3}\b)(?![^()]*\))")
VERBATIM = re.compile(r"; notes\b", re.IGNORECASE)
MOVES = re.compile(
    r" ?(?:or |and )?(?:[a-zA-Z]+\.? ){0,2}\(?\d+(?![-\dd]| [a-z]{4})| ?(?i:fl|sw|cl|bu|near)"
)


def read(
    text: str,
    ac: Direction | None = None,
    *,
    longest: int = limits.PASTE,
    most: int = limits.PASTE_MONSTERS,
    hp_alone: bool = False,
) -> list[Reading]:
    """Every monster in the text, in order. `ac` says which way a lone AC runs.

    `hp_alone` takes "5 kobolds (hp 3 each)" too, for a caller with nowhere to look kobolds up.
    """
    if len(text) > longest:
        raise Malformed(f"That is too much text: at most {longest:,} characters at a time.")
    tidy = Tidy(without_slashes(as_stat_lines(text)))
    lists = _set_spells_aside(tidy)
    entries = find_entries(tidy.text, hp_alone=hp_alone)
    if not entries:
        raise Malformed(f"No monster was found. A stat line needs an AC or HD, like {EXAMPLE}.")
    if len(entries) > most:
        raise Malformed(f"That is {len(entries):,} monsters: at most {most:,} at a time.")
    return assemble(list(_all_printed(tidy, entries, lists)), ac)


def with_powers(monster: Monster) -> Monster:
    """A monster stored without powers, with those that its attacks, notes and kept text tell of."""
    if monster.powers:
        return monster
    tidy = Tidy(monster.source)
    lists = _set_spells_aside(tidy)
    first = next(_all_printed(tidy, find_entries(tidy.text), lists), Printed())
    spells = [] if any(find_lists(monster.notes)) else first.spells
    return empowered(monster, [], "; ".join([about(monster.name, first.after), *spells]))


def _set_spells_aside(tidy: Tidy) -> list[SpellList]:
    """Blanks the lists of spells, whose levels and lines would pass for fields and headings."""
    text = tidy.text
    lists = [
        found
        for found in find_lists(text)
        if not VERBATIM.search(text, text.rfind("\n", 0, found.start) + 1, found.start)
    ]
    tidy.text = rewritten(tidy.text, lists, blank=True)
    return lists


def _all_printed(tidy: Tidy, entries: list[Entry], lists: list[SpellList]) -> Iterator[Printed]:
    waiting = deque(lists)
    recent: deque[Printed] = deque(maxlen=4)
    text = tidy.text
    headed = [(entry, _heading(tidy, entry)) for entry in entries]
    for (entry, heading), following in zip_longest(headed, headed[1:]):
        printed = _printed(tidy, entry, heading, following[0].start if following else len(text) + 1)
        end = following[0].lead_start + following[1].start if following else len(text)
        if following and not text[entry.end : end].strip() and following[1].name:
            # One sentence holds both, and is this one's as far as the other's name.
            end = max(end, text.find(following[1].name, end, following[0].start))
        printed.after = text[entry.end : min(end, entry.end + LONGEST_LEAD)]
        while waiting and waiting[0].start < end:
            spells = waiting.popleft()
            lead = text[max(0, spells.start - 60) : spells.start]
            owner = next((other for other in recent if owns_spells(other.name, lead)), None)
            if owner and not owns_spells(printed.name, lead):
                owner.spells.append(str(spells))
            else:
                _take_spells(printed, tidy, entry, heading, spells)
        recent.appendleft(printed)
        yield printed


def _take_spells(
    printed: Printed, tidy: Tidy, entry: Entry, heading: Heading, spells: SpellList
) -> None:
    start = entry.lead_start + heading.start
    between = tidy.text[entry.end : spells.start]
    if spells.start < start or len(between) > LONGEST_LEAD or is_elsewhere(between):
        return
    if not leads_to_its_spells(printed.name, between):
        doubt = f"{quoted(str(spells))} may be someone else's, and was left out."
        printed.doubts.append(Doubt("powers", doubt))
        return
    printed.spells.append(str(spells))
    printed.source = max(printed.source, tidy.as_typed(start, spells.end), key=len)


def _heading(tidy: Tidy, entry: Entry) -> Heading:
    near = max(entry.lead_start, entry.start - LONGEST_LEAD)
    earlier = tidy.text[max(0, near - LONGEST_LEAD) : near]
    lead = tidy.text[entry.lead_start : entry.start]
    return read_heading(lead, tidy.bold(near, entry.start), earlier)


def _printed(tidy: Tidy, entry: Entry, heading: Heading, next_start: int) -> Printed:
    text = tidy.text
    lead = text[entry.lead_start : entry.start]
    line_end = text.find("\n", entry.end, next_start)
    if line_end < 0:
        line_end = len(text) if next_start > len(text) else entry.end
    printed = Printed(
        name=heading.name,
        count=heading.count,
        heading=" ".join(lead[heading.start :].split()),
        source=tidy.as_typed(entry.lead_start + heading.start, line_end),
        line=tidy.line_of(entry.lead_start + heading.start),
        figures=tidy.as_typed(entry.start, entry.end),
    )
    if heading.unsure:
        guess = f"The name {quoted(heading.name)} and the number were picked from a sentence."
        printed.doubts.append(Doubt("name", guess if heading.name else "No name was found."))
    after_special = False
    firm = {value.label.field for value in entry.values if value.label.firm}
    for value in entry.values:
        label = value.label
        if is_verbatim(text, label):
            printed.notes.append(tidy.as_typed(label.value_start, value.end))
        elif label.trailing and (after_special or label.field in firm):
            _run_on(printed, text, value)
        elif label.field in printed.fields and label.field in CORE:
            _run_on(printed, text, value)
            if label.field in TWICE and label.firm and not after_special:
                printed.doubts.append(TWICE[label.field])
        else:
            _take(printed, tidy, value)
            after_special = label.field is Field.SPECIAL
        printed.always_ascends |= label.word in ("init", "act", "lv")
    return printed


def _plain(text: str, start: int, end: int) -> str:
    return " ".join(text[start : min(end, start + limits.FIELD)].split()).strip(" ,;|")


def _run_on(printed: Printed, text: str, value: Value) -> None:
    printed.notes.append(_plain(text, value.label.start, value.end))


def _take(printed: Printed, tidy: Tidy, value: Value) -> None:
    text, label = tidy.text, value.label
    words = _plain(text, label.value_start, value.end).rstrip(".([ ")
    words = words.removesuffix(" -").removesuffix(" /")
    if value.end - label.value_start > limits.FIELD and label.field in TWICE:
        subject = TWICE[label.field].field
        printed.doubts.append(Doubt(subject, f"Only the start of {quoted(words)} was read."))
    if label.field is Field.NOTES:
        printed.notes.append(words)
        return
    if label.field not in CORE and label.field not in (Field.SPECIAL, Field.POWERS):
        words, rest = _own_part(words, label.field)
        if rest:
            printed.loose.append(rest)
    if label.field in KEPT_AS_NOTES:
        printed.notes.append(" ".join([*text[label.start : label.value_start].split(), words]))
    if label.field is Field.MOVEMENT:
        typed = tidy.as_typed(label.value_start, label.value_start + len(words))
        words = " ".join(re.sub(r"[*_>]", "", typed).split()) if one_line(typed) == words else words
    printed.fields.setdefault(label.field, words)


def _own_part(words: str, field: Field) -> tuple[str, str]:
    """Split "12, fly 24, bite 1d6" where the field's own text ends."""
    for mark in RUNS_ON.finditer(words):
        following = RUNS_ON.split(words[mark.end() : mark.end() + 80])[0]
        if field is Field.MOVEMENT:
            ends = not MOVES.match(following) or bool(re.match(r" ?[A-Z]{1,2}\d", following))
        else:
            ends = mark[0] != "," or bool(HAS_DICE.search(following))
        if ends and field is not Field.APPEARING:
            return words[: mark.start()].strip(), words[mark.end() :].strip()
    dice = re.search(r"(?<=[\d'\")]) (?:[a-z]+ )?\d*d\d", words)
    if dice and field in (Field.MOVEMENT, Field.MORALE):
        return words[: dice.start()], words[dice.start() :].strip()
    return words, ""
