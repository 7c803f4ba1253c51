"""A number of monsters that does not stand just before their name."""

import re

from readers.modules.prose import Prose
from readers.statlines.counts import FIGURE, GROUPS, in_figures
from readers.statlines.words import NUMBERS

_NUMBER = rf"(?P<count>{FIGURE}|dozen|{'|'.join(NUMBERS)})"
_ABOUT = r"(?:about |some |an? )?"
_AFTERWARDS = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?:there are |[.!,;:(-] ?){_ABOUT}(?<!\w){_NUMBER} (?:of them|in all|in total|total)\b",
        rf"^(?: [a-z]+){{1,4}} \({_NUMBER}\)",
        rf"[.;:] {_NUMBER} (?:are|will|attack|emerge|appear)\b",
        rf"there are {_ABOUT}{_NUMBER}(?: here)?[.,;]",
        rf"\bin (?:an? )?(?:group|pack|band|gang|squad)s? of {_NUMBER}(?:[.,;]|$)",
        rf"\b(?:no\.? ?app\w*\.?|number appearing|# ?app\w*):? ?{_NUMBER}\b",
    )
)
# "Four coffins, each holding a mummy".
_ONE_IN_EACH = re.compile(
    rf"(?i)(?:^|\bof the |, |\b(?:are|holds?|contains?|has) ){_NUMBER} "
    rf"(?:[a-z-]+ ){{0,2}}[a-z]+[si]\b"
    r"[^.\d]{0,40}?(?:[,.;] each(?: one| of which)?)? (?:each )?"
    r"(?:contain|hold|hous|hid|conceal|is|lie|stand)(?:s|e|es|ing)? $"
)
_REACH = 120


def told_afterwards(prose: Prose, end: int) -> str:
    """Of those whose name or figures end at `end`: "There are nine of them"."""
    rest = re.sub(r"^ ?\([^()\d]*\)", "", prose.text[end : end + _REACH].partition("\n")[0])
    found = next(filter(None, (pattern.search(rest) for pattern in _AFTERWARDS)), None)
    # Past another number or a bracket, others may be meant.
    if not found or re.search(r"[\d)]", rest[: found.start()].removeprefix(")")):
        return ""
    return _in_figures(found["count"])


def one_in_each(prose: Prose, start: int) -> str:
    """The number of things that each hold the one whose name begins at `start`."""
    lead = prose.text[max(prose.body, start - _REACH) : start]
    sentences = ". ".join(lead.split(". ")[-2 if prose.before(start).startswith("Each") else -1 :])
    found = _ONE_IN_EACH.search(sentences) if "each" in sentences.lower() else None
    return _in_figures(found["count"]) if found else ""


def _in_figures(number: str) -> str:
    return str(GROUPS.get(number.lower()) or in_figures(number))
