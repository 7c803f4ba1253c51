"""Where a list of spells begins and ends, however it is split by levels, lines or bullets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from readers.statlines.labels import CORE, Field, find_labels
from readers.statlines.spell_names import (
    ABBREVIATED,
    KNOWN_SPELL,
    LEVEL,
    LEVEL_MARK,
    NAMED_LEVEL,
    NO_SPELL,
)

DENIED = re.compile(
    r"(?:\bnot|\bno|n't|\bcannot|\bnever|\bunable to|\bimmune to|\bscroll|\b(?:spell)?book|\bwand"
    r"|\bring|\bvs|\bversus|\bagainst|\bif|\bwhen)\b(?:(?!\bbut\b)[^.;\n]){0,30}$",
    re.IGNORECASE,
)
# Names as far as the end of a line or a sentence, which an abbreviation's full stop is not.
NAMES = (
    rf"(?:\([^()]{{0,200}}\)|\[[^\[\]]{{0,200}}\]|{ABBREVIATED}|\.(?=,| (?-i:[a-z]))"
    rf"|(?<= \d)\)(?= {KNOWN_SPELL.pattern})|[^.;|()\[\]\n])"
)
_NAMES = re.compile(rf"(?:(?:{LEVEL}) ?[-:.)]? ?)?{NAMES}{{0,1000}}", re.IGNORECASE)
_HELD = r"prepared|known|memori[sz]ed|available|carried"
_LEAD = re.compile(
    r"\b(?P<whose>(?:his|her|its|their|(?:he|she|it|they) (?:\w+ ){1,3}?(?:the following|these)) )?"
    rf"(?:(?:{_HELD}|cleric(?:al)?|magic-user|wizard|druid) )?"
    rf"(?:(?=(?:{LEVEL}) spells? ?[-:])"
    r"|spells?\b(?! ?(?:resist|immun|book|scroll|sav|fail))"
    r"(?:(?: ?\([^()]{0,40}\)|(?!\d(?:st|nd|rd|th)|level \d)[^.;,:()\n]){0,30}:"
    rf"|(?: (?:{_HELD}))?(?: ?\([\d/, -]{{3,20}}\))?"
    rf"(?: ?[-=] | (?:are|include) (?={KNOWN_SPELL.pattern})"
    rf"|(?: are)?(?=\s{{1,2}}(?:{LEVEL}))|(?=\n- )))"
    r"|(?:memori[sz]ed|prepared|casts?):)"
    # With no heading, a level and a well-known spell begin one.
    rf"|(?:(?<![^\n])(?:[-|] )?|(?<=[.;)] ))(?=(?:{NAMED_LEVEL}) ?[-:] {KNOWN_SPELL.pattern})",
    re.IGNORECASE,
)
# Every lead has one of these, which are found much faster.
_SIGN = re.compile(rf"spell|memori|prepared|cast|(?:{NAMED_LEVEL}) ?[-:] ")
_GAP = re.compile(r"[.;]? ?(?P<lines>\n{0,2})(?P<bullet>[-+|▶►] ?)?")
_RUNS_ON = re.compile(r"(?i)(?:,|\b(?:and|or|of|from|to))$")
_ONLY_KNOWN = re.compile(rf"{KNOWN_SPELL.pattern}(?: ?(?:[,(x×\d]|and\b|$))", re.IGNORECASE)
_MOST_LINES = 60


class SpellList(NamedTuple):
    start: int
    end: int
    # With its levels, on one line.
    names: str

    def __str__(self) -> str:
        return f"Spells: {self.names}"


def find_lists(text: str) -> Iterator[SpellList]:
    end = 0
    for lead in _LEAD.finditer(text) if _SIGN.search(text.lower()) else ():
        start = lead.start()
        if start < end or DENIED.search(text, max(0, start - 45), start):
            continue
        names, stop = _names(text, lead.end())
        if names:
            end = stop
            yield SpellList(start, end, names)


def rewritten(text: str, lists: list[SpellList], *, blank: bool = False) -> str:
    """The text with each list on one line, or else blanked so that positions hold."""
    pieces, end = [], 0
    for found in lists:
        pieces += [
            text[end : found.start],
            " " * (found.end - found.start) if blank else str(found),
        ]
        end = found.end
    return "".join(pieces) + text[end:]


def _names(text: str, end: int) -> tuple[str, int]:
    names, bulleted = "", False
    for _ in range(_MOST_LINES):
        gap = _GAP.match(text, end)
        assert gap
        line, is_statistics = _line(text, gap.end())
        if not names:
            bulleted = bool(gap["lines"] and gap["bullet"])
            first = LEVEL_MARK.sub("", line).strip()
            if not line or (first and NO_SPELL.match(first)) or (is_statistics and gap["lines"]):
                break
            joiner: str | None = ""
        else:
            joiner = None if is_statistics else _joiner(names, gap, line, bulleted=bulleted)
        if joiner is None or not line:
            break
        names, end = names + joiner + line, gap.end() + len(line)
    return names.rstrip(", ") if LEVEL_MARK.sub("", names).strip(" ,;") else "", end


def _line(text: str, start: int) -> tuple[str, bool]:
    """Names as far as any other field, and whether that is one of a monster's own numbers."""
    line = _NAMES.match(text, start)[0]  # type: ignore[index]
    for label in find_labels(re.sub(r"\([^()]*\)", lambda aside: " " * len(aside[0]), line)):
        if (
            label.firm
            and label.field is not Field.LEVEL
            and not label.word.startswith(("spells", "lv"))
        ):
            return line[: label.start].rstrip(" ,"), label.field in CORE
    return line.rstrip(), bool(re.search(r"\((?:AC|HD) ?\d", line))


def _joiner(names: str, gap: re.Match[str], line: str, *, bulleted: bool) -> str | None:
    """What joins this line to the list so far, if it belongs there."""
    mark = LEVEL_MARK.match(line)
    rest = line[mark.end() :] if mark else line
    known = bool(_ONLY_KNOWN.match(rest))
    if mark:
        # "2." may be the next room, and "Level 2:" the next floor.
        doubtful = not re.search(r"[^\W\d]", mark[0]) or len(gap["lines"]) > 1
        return (
            "; "
            if known or not doubtful or KNOWN_SPELL.search(rest.lower().partition(",")[2])
            else None
        )
    if gap[0] == "\n" and (names.endswith(":") or _RUNS_ON.search(names)):
        return " "
    if gap["bullet"] and (bulleted or names.endswith(":")):
        is_name = KNOWN_SPELL.match(line) or (":" not in line and len(line.split()) <= 6)
        return None if not is_name else " " if names.endswith(":") else ", "
    last = re.split(r"[,:] ", names)[-1]
    wrapped = KNOWN_SPELL.match(f"{last} {line}")
    if gap[0] == "\n" and wrapped and wrapped.end() > len(last):
        return " "
    if known and gap[0] in ("\n", "; "):
        return ", "
    return " " if gap[0] == "\n" and line[:1].islower() else None
