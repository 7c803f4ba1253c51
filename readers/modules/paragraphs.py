"""Lines rejoined into paragraphs, with those to be read aloud marked."""

import re
from collections.abc import Sequence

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
_ITALIC = re.compile(r"([*_])(?![*_ ])([^*_]{40,})\1")
_RULE = re.compile(r"[-*_=]{3,}")


def rejoin(lines: Sequence[str]) -> str:
    widths = sorted(map(len, lines))
    full = widths[len(widths) * 3 // 4] if widths else 0
    paragraphs: list[list[str]] = [[]]
    for at, line in enumerate(lines):
        before = lines[at - 1].strip() if at else ""
        quoted, text = line.lstrip().startswith(">"), line.strip().lstrip("> ")
        if not text or _RULE.fullmatch(text):
            paragraphs.append([])
            continue
        ahead = " ".join(lines[at : at + 2])
        if quoted != before.startswith(">") or _begins(before, text, ahead, full):
            paragraphs.append([])
        text = " ".join(text.split())
        if not paragraphs[-1]:
            paragraphs[-1].append(f"> {text}" if quoted else text)
        else:
            wrapped = text[0].isdigit() and leads_on(before)
            own = not wrapped and (_OWN_LINE.match(text) or _LABELLED.match(text))
            listed = _NAMED_FIGURES.match(text) and re.search(r"\d", before[-12:])
            anew = _NEXT_ENTRY.match(text) and STATISTICS.search(before) and not is_finished(before)
            apart = (listed or anew) and not leads_on(before)
            apart = apart and before.count("(") <= before.count(")")
            paragraphs[-1].append(("\n" if own or apart else " ") + text)
    return "\n\n".join(_marked("".join(paragraph)) for paragraph in paragraphs if paragraph)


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
