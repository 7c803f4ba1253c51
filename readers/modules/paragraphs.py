"""Lines rejoined into paragraphs, with those to be read aloud marked."""

import re
from collections.abc import Sequence
from itertools import takewhile

from readers.modules.headings import STATISTICS, is_finished, leads_on

_OWN_LINE = re.compile(r" *(?:[-*+•] |\||\d{1,3}[.)] [A-Z*])")
_LABELLED = re.compile(
    r"(?:HP|STR|INT|WIS|DEX|CON|CHA|AC|HD) \d|\**[A-Z][\w ./#]{1,20}:"
    r"|\*\*[A-Z][^*]{1,40}\*\*(?: \([^()]{1,20}\))?[ :,(–—-]{1,3}(?:A?AC|HD|\d+ ?HD)"
)
_STAT_LINE = re.compile(r"[A-Z\d*][^.:]{0,80}:\** (?:[^.:]{0,40}, )?(?:AC|HD|Armou?r Class)\b")
# A name and its first figure, with no colon between: "Bog Hag 3HD".
NAMED_FIGURES = (
    r"[\"“*]*[A-Z][a-z][A-Za-z' -]{1,30}[ (,*]+(?:\d{1,2} ?(?:HD|hp|HP)|(?:AC|HD|Lvl):? ?\d)"
)
# After a stat line, which seldom ends in a full stop: another entry, or a sentence.
_NEXT_ENTRY = re.compile(
    r"(?:She|He|It|They|The|Their|His|Her|Each|If) [a-z]|[A-Z]{3,}(?: [A-Z]{2,})*[ .:(]+(?:AC|HD)"
    r"|\*+[A-Z][^*\d.]{2,40}(?:\*+ (?:[-–—]|[A-Z]+ ?\d)| [-–—] (?:AC|HD))"
)
_NAMED_FIGURES = re.compile(NAMED_FIGURES)
_NAME_ALONE = re.compile(r"\**[A-Z][A-Za-z'’-]{2,}(?:,? (?:of |the )?[A-Z][A-Za-z'’-]+){0,3}\**")
_OPENS_FIGURES = re.compile(r"[-*+•_ ]*(?:A?AC|HD|\d+ ?HD|Armou?r Class|Hit Dice)(?![a-z])")
_HIT_DICE = re.compile(r"HD(?![a-z])")
_ENTRY = re.compile(
    r"\**[A-Z][a-z][A-Za-z' ,-]{1,30}\**[ (:,–—-]{1,4}(?:AC[^.]{1,12}|[\d+½ ]{1,5})?HD"
)
_ITALIC = re.compile(r"([*_])(?![*_ ])([^*_]{40,})\1")
_RULE = re.compile(r"[-*_=]{3,}")


def rejoin(lines: Sequence[str]) -> str:
    widths = sorted(map(len, lines))
    full = widths[len(widths) * 3 // 4] if widths else 0
    paragraphs: list[list[str]] = [[]]
    is_a_name = False
    for at, line in enumerate(lines):
        before = lines[at - 1].strip() if at else ""
        quoted, text = line.lstrip().startswith(">"), line.strip().lstrip("> ")
        if not text or _RULE.fullmatch(text):
            paragraphs.append([])
            continue
        ahead = " ".join(lines[at : at + 2])
        under_a_name, is_a_name = is_a_name, _heads_an_entry(before, text, lines[at + 1 : at + 4])
        if quoted != before.startswith(">") or is_a_name or _begins(before, text, ahead, full):
            paragraphs.append([])
        text = " ".join(text.split())
        if not paragraphs[-1]:
            paragraphs[-1].append(f"> {text}" if quoted else text)
        else:
            wrapped = text[0].isdigit() and leads_on(before)
            own = not wrapped and (_OWN_LINE.match(text) or _LABELLED.match(text))
            listed = _NAMED_FIGURES.match(text) and re.search(r"\d", before[-12:])
            anew = _NEXT_ENTRY.match(text) and STATISTICS.search(before) and not is_finished(before)
            again = _ENTRY.match(text) and _HIT_DICE.search(before) and before[-1] not in ";,"
            apart = (listed or anew or again) and not leads_on(before)
            apart = apart and before.count("(") <= before.count(")")
            paragraphs[-1].append(("\n" if own or apart or under_a_name else " ") + text)
    return "\n\n".join(_marked("".join(paragraph)) for paragraph in paragraphs if paragraph)


def _heads_an_entry(before: str, text: str, below: Sequence[str]) -> bool:
    """A monster's name on a line of its own, in a bestiary that has no blank lines."""
    if not _NAME_ALONE.fullmatch(text) or leads_on(before) or before.count("(") > before.count(")"):
        return False
    entry = [*takewhile(str.strip, below)]
    ended = is_finished(before) or "*" in before[-1:] + text[0] or STATISTICS.search(before)
    return bool(ended) and any(map(_OPENS_FIGURES.match, entry))


def _begins(before: str, text: str, ahead: str, full: int) -> bool:
    if (text.startswith("#") and re.match(r"#+ ", text)) or re.match(r"#+ ", before):
        return True
    if not is_finished(before) or before.endswith("|") or text[0].islower():
        return False
    if _STAT_LINE.match(ahead):
        return True
    stops_short = len(before) + len(text.split()[0]) < 0.85 * full
    return stops_short and not _OWN_LINE.match(text) and not STATISTICS.match(text)


def _marked(paragraph: str) -> str:
    italic = _ITALIC.fullmatch(paragraph)
    if (italic or paragraph[0] == ">") and STATISTICS.search(paragraph):
        return paragraph.removeprefix("> ")
    return f"> {italic[2]}" if italic else paragraph
