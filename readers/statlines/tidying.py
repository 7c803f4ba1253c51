"""Typography, Markdown and scanning slips taken out, so that the grammar sees plain text."""

import re
import unicodedata
from bisect import bisect_right
from functools import cached_property, lru_cache

PLAIN = str.maketrans(
    dict.fromkeys("−–—‐‑‒―", "-")
    | dict.fromkeys("‘’′`´", "'")
    | dict.fromkeys("“”″„", '"')
    | dict.fromkeys("•·│¦", "|")
    | dict.fromkeys("✕✖⨯", "×")
    | dict.fromkeys("\x0b\x0c\x85\u2028\u2029", "\n")
    | {"⁄": "/"}
    | {chr(code): chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F)}
)
MARKUP = r"*_†‡\x00-\x08\x0e-\x1f\x7f\ufeff\u200b-\u200f\u2060\ud800-\udfff"
BOX = "[☐□❑❏◻▢○◯]"
CHANGES = re.compile(
    rf"""
    # Most of a text is words with one space between them, and is passed over at once.
    (?!\ ?[A-Za-z0-9(,.:])(?:
    (?P<times>(?<=\d)\ ?\*\ ?(?=(?:\d{{1,2}}d\d|claw|bite))(?<!\*\ ))
    | (?P<boxes>[\ \xa0]?{BOX}(?:\s{{0,3}}{BOX})*+[\ \xa0]*+
        (?P<more>(?=\s{{0,20}}\d{{1,4}}\s?{BOX}))?)
    | (?P<gap>(?:[\s{MARKUP}]|\\(?=[*_\[\]\#\n])|&nbsp;|<br\ ?/?>
        | </?(?:b|i|u|em|strong|p|span|div|small)(?:\s[^<>]{{0,200}})?>
        | (?<=\ )\#{{1,6}}(?=[\ \r]*(?:\n|$))|(?<=[a-z])\#{{2,6}}(?=[\ \r]*(?:\n|$))
        | (?<![^\s>])>|(?<![^\n])(?:\#{{1,6}}(?=\ )|\#{{2,6}}))++)
    | (?P<hyphen>\xad\n?)
    | (?P<dash>-{{2,}})
    | (?P<ligature>[\ufb00-\ufb06]))
    """,
    re.VERBOSE,
)
# Each swaps one character for another. A pattern that begins with it is sought much faster.
MISPRINTS = (
    (re.compile(r"[lI](?<![^\W\d].)(?=d[\dl]|[-+] ?[\dl](?![a-z]{2})|(?<=l)\d)"), "1"),
    (re.compile(r"[lI](?:(?<=\d[-+d].)(?![a-zA-NP-Z])|(?<=\dl)\b)"), "1"),
    (re.compile(r"[lI](?i:(?<=\bAC .|\bHD .|\bhp .|\bAT .))(?![a-zA-Z'])"), "1"),
    (re.compile(r"O(?:(?<=\dO)|(?<=\bAC O))\b"), "0"),
)


class Tidy:
    """The plain `text`, with single spaces and at most one blank line in a row."""

    def __init__(self, original: str) -> None:
        self.original = original
        self._ours = [0]
        self._theirs = [0]
        text = CHANGES.sub(self._change, original.translate(PLAIN))
        for misprint, digit in MISPRINTS:
            text = misprint.sub(digit, text)
        self.text = text

    def _change(self, found: re.Match[str]) -> str:
        old = found[0]
        if old == " ":
            return old
        if found.lastgroup == "gap":
            new = _gap(old, found.string[found.start() - 1 : found.end() + 1])
        elif found.lastgroup == "boxes":
            # Boxes to tick off hit points, a row for each monster. The last box ends the list.
            new = ";" if found["more"] is None else ", "
        elif found.lastgroup == "ligature":
            new = unicodedata.normalize("NFKC", old)
        else:
            new = {"times": "×", "hyphen": "", "dash": "-"}[found.lastgroup or ""]
        start = found.start() - self._theirs[-1] + self._ours[-1]
        self._ours.append(start + len(new))
        self._theirs.append(found.end())
        return new

    def _their(self, position: int) -> int:
        index = bisect_right(self._ours, position) - 1
        return self._theirs[index] + position - self._ours[index]

    def line_of(self, position: int) -> int:
        """The original's line number, from 1."""
        return bisect_right(self._line_starts, self._their(position)) + 1

    @cached_property
    def _line_starts(self) -> list[int]:
        return [found.end() for found in re.finditer(r"\r\n?|\n", self.original)]

    def bold(self, start: int, end: int) -> list[str]:
        """The phrases of text[start:end] that were in bold."""
        typed = self.original[max(0, self._their(start) - 3) : self._their(end)]
        found = re.findall(r"(?:\*\*|<b>|<strong>)([^\W_][^*<]{1,60})(?:\*\*|</[bs])", typed)
        return [one_line(phrase) for phrase in found]

    def as_typed(self, start: int, end: int) -> str:
        """The original of text[start:end], with any emphasis marks that touch it."""
        first, last = self._their(start), self._their(end)
        before = self.original[max(0, first - 3) : first]
        after = self.original[last : last + 3]
        first -= len(before) - len(before.rstrip("*_"))
        last += len(after) - len(after.lstrip("*_"))
        return storable(self.original[first:last]).strip()


def _gap(old: str, around: str) -> str:
    breaks = old.count("<br")
    old = re.sub(r"<[^<>]*>", "", old) if "<" in old else old
    breaks += max(old.count("\n"), old.count("\r"))
    if breaks:
        return "\n" * min(breaks, 2)
    between_words = around[:1].isalnum() and around[-1:].isalnum()
    return " " if between_words or "&" in old or any(map(str.isspace, old)) else ""


def storable(text: str) -> str:
    """With plain line ends, and no character that a database or a spreadsheet refuses."""
    text = re.sub(r"\r\n?|[\x0b\x0c]", "\n", text)
    return re.sub(r"[\x00-\x08\x0e-\x1f\ud800-\udfff\ufeff\ufffe\uffff]", "", text)


# The cells of a roster repeat a great deal.
@lru_cache(maxsize=1024)
def one_line(text: str) -> str:
    return " ".join(Tidy(text).text.split())
