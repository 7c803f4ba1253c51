"""A doubt as it is put to the GM: its question, and the words that it is about."""

import re
from typing import NamedTuple

from readers.modules import TITLE, Answer, Doubt, Words

# How many characters are quoted on each side.
_AROUND = 70
_MARKS = re.compile(r"[*_]|^[>#]+ ")


class Quote(NamedTuple):
    before: str = ""
    words: str = ""
    after: str = ""


class Asked(NamedTuple):
    doubt: Doubt
    quote: Quote

    @property
    def answers(self) -> tuple[Answer, ...]:
        """In play, where the list of rooms is changed by splitting and merging."""
        return self.doubt.answers if self.doubt.kind == "contents" else (Answer("y", "Checked"),)


def plain(text: str) -> str:
    return _MARKS.sub("", text)


def asked(doubt: Doubt, title: str, text: str) -> Asked:
    return Asked(doubt, _quote(doubt.words, title, text) if doubt.words else Quote())


def _quote(words: Words, title: str, text: str) -> Quote:
    at = words.paragraph
    paragraph = title if at == TITLE else "".join(text.split("\n\n")[at : at + 1])
    before, after = paragraph[: words.start], paragraph[words.end :]
    if len(before) > _AROUND:
        before = "…" + before[-_AROUND:].split(" ", 1)[-1]
    if len(after) > _AROUND:
        after = after[:_AROUND].rsplit(" ", 1)[0] + "…"
    return Quote(plain(before), plain(paragraph[words.start : words.end]), plain(after))
