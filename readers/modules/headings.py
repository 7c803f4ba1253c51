"""Which lines are headings."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from readers.modules.pages import Line

# Below any that Markdown marks: a line in bold, or a short one in capitals.
GUESSED = 7
_MARKED = re.compile(r"(#{1,6}) ++(.*)")
_BOLD = re.compile(r"\*\*([^*]{2,70})\*\*:?")
_SMALL_WORDS = frozenset("a an and at by for from in of on or the to with & - – —".split())
_LEADS_ON = re.compile(
    r"(?i)(?:[,(#+/-]|\b(?:rooms?|areas?|of|to|in|at|and|or|see|page|level|ac|hd|ml|hp"
    r"|morale|mv))$"
)
_ENDS_A_STAT_LINE = re.compile(r"[HX](?<!\w.)P [\d, ]+$")
STATISTICS = re.compile(
    r"(?=[AaHhMXSD\d])"
    r"(?:\b(?:A?AC|HD|HP|hp|ML|XP|STR|DEX|(?i:armou?r class|hit dice|hit points))\b"
    r"|\dH[DP]\b|\bAC\d)"
)


class Heading(NamedTuple):
    level: int
    title: str


def find(lines: Sequence[Line]) -> dict[int, Heading]:
    """By the line's position."""
    found: dict[int, Heading] = {}
    for at, line in enumerate(lines):
        text = line.text.strip()
        if marked := _MARKED.fullmatch(text):
            found[at] = Heading(len(marked[1]), plain(marked[2].rstrip("# ")))
        elif text and (_BOLD.fullmatch(text) or _is_a_title(text)):
            before = lines[at - 1] if at else Line("", 0)
            after = next((line.text for line in lines[at + 1 : at + 3] if line.text), "").strip(
                " *-"
            )
            # A rule across the page finishes what is above it.
            finished = is_finished(before.text.strip("-="))
            begins = finished or at - 1 in found or before.page != line.page
            if begins and not after[:1].islower() and not STATISTICS.match(after):
                found[at] = Heading(GUESSED, plain(text))
    return found


def plain(title: str) -> str:
    return " ".join(re.sub(r"[*_]", "", title).split()).strip(" :[]")


def is_finished(line: str) -> bool:
    """Whether the next line can begin something new."""
    bare = line.rstrip(" *_\"'”’)]")
    return not bare or bare[-1] in ".!?:|…" or bool(_ENDS_A_STAT_LINE.search(bare[-200:]))


def leads_on(line: str) -> bool:
    """Whether a number must come next, as after "see room"."""
    return bool(_LEADS_ON.search(line[-12:]))


def _is_a_title(text: str) -> bool:
    words = re.sub(r" ?\([^()]*\)$", "", text).split()
    if not 0 < len(words) <= 7 or not text[0].isupper() or text[-1] in ".,;!?" or len(text) < 4:
        return False
    capitals = all(not word[0].islower() or word in _SMALL_WORDS for word in words)
    labelled = ": " in text and not re.match(r"(?i)level|part|chapter|section|appendix", text)
    return capitals and words[-1] not in _SMALL_WORDS and not (labelled or STATISTICS.search(text))
