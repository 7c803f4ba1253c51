"""Where one monster's statistics end and the next one's begin."""

import re
from collections import defaultdict
from collections.abc import Iterator
from enum import IntEnum
from itertools import pairwise

from msgspec import Struct

from readers.statlines.creatures import is_being, is_scenery
from readers.statlines.labels import ARMOUR, CORE, Field, Label, find_labels, opens_a_field
from readers.statlines.numbers import HAS_DICE
from readers.statlines.unlabelled import NOT_DAMAGE
from readers.statlines.words import nouns

ANCHORS = ARMOUR | {Field.HD}
FIGHTING = {Field.ATTACKS, Field.DAMAGE}

BREAK = re.compile(
    r"[\n.!?](?:(?<=\n)|(?<!\b(?:vs|no|ft|sq|fl).)(?<!\b(?:max|lbs).)\"?(?= [^a-z(]|$))"
)
UNFINISHED = re.compile(r"(?:[,/+&(\[×-]|\b(?:or|and|by|plus|with|an?|x)) ?$")
CONTINUES = re.compile(r"[(\[/+×,;)]|(?:or|and|each|plus)\b|\d*d\d+(?! [^\W\d]+s\b)|\d+[,;/)'\"]")
# A room's key, a page number, a counted name or a sentence.
BEGINS = re.compile(
    r"\d+(?:[a-z]|\.\d+|(?: to |-)\d+)?[.):] [^a-z]|\d+[.)] |\d{1,3}(?:\n|$)"
    r"|[-\dd]+ (?:[A-Z][a-zA-Z]{2}|\|)|(?:they|the|their|these|this|there|it|he|she|if|when)\b"
)
OWN_LABEL = re.compile(r"\n[^\W\d][\w ./-]{0,30}:")
ENDS_A_NAME = re.compile(r"(?<![^\n])[^\d\n]+: ")
FIGURE_AHEAD = re.compile(r"[-+(<\[ =:]*(?:[a-zA-Z]+ ?\(?)?[\d½¼⅓¾⅛]")
ROW_OF_NUMBERS = re.compile(r"(?:[-+]?\d{1,2}[ |]+){4}")
COLUMNS = re.compile(
    r"(?:\| ?)?\d{1,3}(?: \([^()]*\))?(?:[ |]+\d{1,3}(?: \([^()]*\))?)+[ |]*(?:\n|$)"
)
NAMED = re.compile(r"([^\W\d][\w'-]*)(?: \(\d+\))?:?\s?$")
_WHOLE_LINE_FOLLOWS = re.compile(r"[)\]]:?\s{0,2}(?i:AC|HD|armou?r class|hit dice)\b")
LETTER = re.compile(r"[^\W\d]")


class Parting(IntEnum):
    """How strongly the text between two labels says that a new monster begins."""

    NONE = 0
    LINE = 1
    HEADING = 2
    CERTAIN = 3


class Value(Struct, frozen=True):
    label: Label
    end: int


class Entry(Struct, frozen=True):
    """The text from `lead_start` up to the first label is where the name is looked for."""

    lead_start: int
    values: list[Value]
    end: int

    @property
    def start(self) -> int:
        return self.values[0].label.start


def find_entries(text: str, *, hp_alone: bool = False) -> list[Entry]:
    labels = find_labels(text)
    _place_in_brackets(text, labels)
    runs = _monsters(text, _runs(text, list(_without_asides(text, labels))))
    runs = [run for run in runs if _has_figures(text, run)]
    if hp_alone:
        runs = sorted(runs + _with_only_hp(text, labels, runs), key=lambda run: run[0].start)
    if not runs:
        # With nothing better in sight, even "a goblin (HD 1)" will do.
        anchored = (run for run in _runs(text, labels) if _fields(run) & ANCHORS)
        runs = [run for run in anchored if _has_figures(text, run)][:1]
    entries: list[Entry] = []
    for run, following in pairwise([*runs, []]):
        values = [Value(label, _inner_end(text, label, after)) for label, after in pairwise(run)]
        values.append(Value(run[-1], _last_end(text, run[-1], following[0] if following else None)))
        end = values[-1].end
        if run[-1].brackets and run[-1].brackets[1] == end:
            end += 1
        entries.append(Entry(entries[-1].end if entries else 0, values, end))
    return entries


def _with_only_hp(text: str, labels: list[Label], runs: list[list[Label]]) -> list[list[Label]]:
    """Such as "5 kobolds (hp 3 each)", unless that only speaks again of a monster with more."""
    inside = {at for run in runs for at in range(run[0].start, run[-1].value_start + 1)}
    told_of = nouns(" ".join(text[max(0, run[0].start - 60) : run[0].start] for run in runs))
    found = []
    for label in labels:
        start = label.start - 1
        if label.field is Field.HP and label.brackets and label.brackets[0] == start:
            named = NAMED.search(text, max(0, start - 40), start)
            is_new = named and is_being(named[1]) and not nouns(named[1]) <= told_of
            if is_new and label.start not in inside and _has_figures(text, [label]):
                found.append([label])
    return found


def _has_figures(text: str, run: list[Label]) -> bool:
    """A glossary explains the labels, and a table of numbers is headed by them."""
    core = [label for label in run if label.field in CORE]
    if any(
        ROW_OF_NUMBERS.match(text, label.value_start) for label in core if label.field in ANCHORS
    ):
        return False
    columns = {label.field for label in core if COLUMNS.match(text, label.value_start)}
    if columns & ARMOUR and len(columns) > 1:
        return False
    return any(label.trailing or FIGURE_AHEAD.match(text, label.value_start) for label in core)


def _place_in_brackets(text: str, labels: list[Label]) -> None:
    open_at: list[tuple[int, list[Label]]] = []
    waiting = labels[::-1]
    for mark in re.finditer(r"[()\[\]]|\n\n", text):
        while waiting and waiting[-1].start < mark.start():
            label = waiting.pop()
            if open_at:
                open_at[-1][1].append(label)
        if mark[0] in "([":
            open_at.append((mark.start(), []))
        elif mark[0] == "\n\n":
            open_at.clear()
        elif open_at:
            start, inside = open_at.pop()
            for label in inside:
                label.brackets = (start, mark.start())


def _without_asides(text: str, labels: list[Label]) -> Iterator[Label]:
    """Drop labels that are part of another field's value, as in "HD 3 (13 hp)"."""
    together = defaultdict(list)
    for label in labels:
        together[label.brackets].append(label)
    wanted: dict[tuple[int, int] | None, bool] = {None: True}
    last: Label | None = None
    skip_to = 0
    for label in labels:
        if label.start < skip_to:
            continue
        if label.brackets not in wanted:
            inside = together[label.brackets]
            whole = bool(_fields(inside) & (FIGHTING | {Field.HD, Field.LEVEL}))
            in_a_value = last and not _closed(last, label) and not _near_break(text, last, label)
            wanted[label.brackets] = (_is_monster(inside) and (whole or not in_a_value)) or (
                not in_a_value and _is_sketch(text, inside)
            )
        if wanted[label.brackets]:
            last = label
            if is_verbatim(text, label):
                skip_to = _line_end(text, label)
            yield label


def _near_break(text: str, last: Label, label: Label) -> bool:
    far = label.start - last.value_start > 200
    return far or bool(BREAK.search(text, last.value_start, label.start))


def is_verbatim(text: str, label: Label) -> bool:
    """After "; Notes:" the rest of the line is kept as typed, whatever it holds."""
    return label.field is Field.NOTES and text[max(0, label.start - 2) : label.start] == "; "


def _line_end(text: str, label: Label) -> int:
    limit = label.brackets[1] if label.brackets else len(text)
    end = text.find("\n", label.start, limit)
    return max(label.value_start, limit if end < 0 else end)


def _closed(label: Label, after: Label) -> bool:
    return label.brackets is not None and label.brackets[1] < after.start


def _fields(run: list[Label]) -> set[Field]:
    return {label.field for label in run if label.firm or label.trailing}


def _is_monster(run: list[Label]) -> bool:
    fields = _fields(run)
    firm = {label.field for label in run if label.firm}
    if fields & ANCHORS:
        return len(fields | {label.field for label in run}) > 1 and bool(firm)
    return Field.HP in firm and bool(firm & (FIGHTING | {Field.LEVEL}))


def _is_sketch(text: str, run: list[Label]) -> bool:
    """A monster with only an AC or only HD: "2 smugglers (AC 7, 1d6 weapon)", "imps (1HD)"."""
    first = run[0]
    if not _fields(run) & ANCHORS or not _has_figures(text, run):
        return False
    start, end = first.brackets or (first.start, _line_end(text, first))
    if first.brackets and _WHOLE_LINE_FOLLOWS.match(text, end):
        return False
    named = NAMED.search(text, max(0, start - 40), start)
    only_hit_dice = re.fullmatch(r"\(\d{1,2} ?HD", text[start : min(end, start + 8)])
    if (
        not named
        or (is_scenery(named[1]) and not only_hit_dice)
        or not (first.brackets or ":" in named[0])
    ):
        return False
    attack = any(
        not NOT_DAMAGE.search(text, dice.start(), dice.end() + 8)
        for dice in HAS_DICE.finditer(text, first.value_start + 2, min(end, start + 200))
    )
    if not first.brackets:
        return attack or is_being(named[1])
    return attack or is_being(named[1]) or (first.field is Field.HD and first.start == start + 1)


def _runs(text: str, labels: list[Label]) -> Iterator[list[Label]]:
    run: list[Label] = []
    partings: list[Parting] = []
    seen: dict[Field, int] = {}
    for label, after in pairwise([*labels, None]):
        assert label
        if not label.firm and after and ENDS_A_NAME.fullmatch(text, label.start, after.start):
            continue
        parting = _parting(text, run[-1], label) if run else Parting.CERTAIN
        cut = None
        if parting is Parting.CERTAIN or (parting is Parting.HEADING and not seen.keys() & CORE):
            cut = len(run)
        run.append(label)
        partings.append(parting)
        if cut is None and label.firm and label.field in seen and label.field in CORE:
            # The new monster may have begun a few labels ago, with fields the last one lacks.
            best = max(range(seen[label.field] + 1, len(run)), key=lambda i: (partings[i], i))
            if label.field in ANCHORS or partings[best] >= Parting.HEADING:
                cut = best
        if cut is not None:
            if cut:
                yield run[:cut]
            run, partings = run[cut:], partings[cut:]
            seen = {label.field: index for index, label in enumerate(run) if label.firm}
        if label.firm:
            seen[label.field] = len(run) - 1
        elif len(run) == 1 and not (_may_lead(text, label, after) or _is_sketch(text, run)):
            run, partings = [], []
    if run:
        yield run


def _may_lead(text: str, label: Label, after: Label | None) -> bool:
    """Whether it is a field, as in "Orc, 1 HD, AC 6", or part of a name: "Attack dog: AC 7"."""
    if not after or after.start - label.start > 80:
        return False
    between = text[label.value_start : after.start].rstrip(" ")
    if label.trailing:
        return bool(re.fullmatch(r"[^a-zA-Z]+(?i:hp|hd|hit \w+)(?: each)?[,;|]?", between))
    return between.endswith((",", ";", "|")) and text.endswith((": ", " ("), 0, label.start)


def _parting(text: str, last: Label, label: Label) -> Parting:
    if last.brackets and _closed(last, label):
        tail = text[last.brackets[1] : label.start]
        return Parting.CERTAIN if re.search(r"\w", tail) else Parting.HEADING
    between = text[last.value_start : label.start]
    stop = len(between) if is_verbatim(text, last) and "\n" not in between else _break(between)
    after = between[stop:]
    if re.search(r"(?:[^\W\d]|\)): ?$", between[-3:]) and not label.trailing:
        return Parting.CERTAIN
    if last.brackets != label.brackets:
        return Parting.CERTAIN if LETTER.search(after) else Parting.HEADING
    if not LETTER.search(after):
        return Parting.LINE if after or between.endswith("\n") else Parting.NONE
    adrift = label.trailing or (after[0] != "\n" and not opens_a_field(text, label.start))
    if adrift or "\n\n" in after.rstrip():
        return Parting.CERTAIN
    return Parting.LINE if after.endswith("; ") else Parting.HEADING


def _break(value: str, *, last_line_is_a_name: bool = False) -> int:
    """Where a value stops: at the end of a sentence, or of a line that was not merely wrapped."""
    depth = position = 0
    final_line = value.rstrip().rfind("\n") if last_line_is_a_name else -1
    for found in BREAK.finditer(value):
        at = found.start()
        passed = value[position:at]
        depth += passed.count("(") - passed.count(")")
        position = at
        if found[0] != "\n":
            if depth <= 0 and at:
                return at
            continue
        before, ahead = value[max(0, at - 6) : at], value[at + 1 : at + 30]
        if ahead[:1] == "\n" or before.endswith(".") or at == final_line:
            return at - before.endswith(".")
        lower = ahead[:1].islower() or (ahead[:1].isdigit() and not before.endswith(";"))
        lower = lower and not BEGINS.match(ahead)
        if at and not (depth > 0 or lower or UNFINISHED.search(before) or CONTINUES.match(ahead)):
            return at
    return len(value)


def _monsters(text: str, runs: Iterator[list[Label]]) -> list[list[Label]]:
    """Keep the runs that are monsters, and give each the stray labels that hang on to it."""
    kept: list[list[Label]] = []
    previous: Label | None = None
    for run in runs:
        fields = _fields(run)
        whole = bool(fields & ARMOUR and fields & {Field.HD, Field.HP, Field.LEVEL})
        hangs_on = False
        if kept and previous is kept[-1][-1] and previous and previous.brackets == run[0].brackets:
            between = text[previous.value_start : run[0].start]
            named = between.endswith((": ", "\n")) and _is_monster(run)
            hangs_on = _break(between) == len(between) and not whole and not named
        if hangs_on and not (_is_monster(run) and "\n" in between):
            kept[-1] += run
        elif _is_monster(run) or _is_sketch(text, run):
            kept.append(run)
        previous = run[-1]
    return kept


def _inner_end(text: str, label: Label, after: Label) -> int:
    if label.brackets and _closed(label, after):
        return max(label.value_start, label.brackets[1])
    value = text[label.value_start : after.start]
    if value.endswith("\n") or OWN_LABEL.search(value):
        own = OWN_LABEL.search(value)
        return label.value_start + min(_break(value), own.start() if own else len(value))
    return label.value_start + _break(value.replace("\n", " "))


def _last_end(text: str, label: Label, following: Label | None) -> int:
    if is_verbatim(text, label):
        return min(_line_end(text, label), following.start if following else len(text))
    limit = following.start if following else len(text)
    if label.brackets and label.brackets[1] < limit:
        return max(label.value_start, label.brackets[1])
    value = text[label.value_start : limit]
    stop = _break(value, last_line_is_a_name=following is not None)
    if following and stop == len(value):
        # Two monsters run together on one line: the last words are the second one's name.
        separator = max(value.rfind(";"), value.rfind("|"))
        if separator < 0:
            separator = value.rstrip(", ").rfind(",")
        name = re.search(r"(?<=[\d)'\"]) (?:\d+ )?[^\W\d]\D*$", value[-100:])
        if separator >= 0:
            stop = separator
        elif name:
            stop -= len(name[0])
    return label.value_start + stop
