"""Matching is done here and not in SQL, where the two databases fold case differently."""

import re
import unicodedata
from collections.abc import Sequence

_ACCENTS = re.compile(r"[\u0300-\u036f]")
_WORD = re.compile(r"[^\W_]+")
_KEY_PART = re.compile(r"[^\W\d_]+|\d+")
# "E. Goblin lair", "Cave E: Goblins" and "Level 2".
_SECTION_MARK = re.compile(r"(?:\w+ )??([^\W\d_]|\d+)(?:\s*[.:)–—-]|$)")

Key = tuple[str, ...]


def _folded(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())


def begun(text: str) -> list[str]:
    """Each word after a space, so that "orc" does not find "torch"."""
    return [f" {word}" for word in _WORD.findall(_folded(text))]


def searchable(*texts: str) -> str:
    return "".join(begun(" ".join(texts)))


def distinct(*searchables: str) -> str:
    return "".join(f" {word}" for word in set("".join(searchables).split()))


def has_all(text: str, wanted: Sequence[str]) -> bool:
    return all(word in text for word in wanted)


def key_of(typed: str) -> Key:
    """The same for "E26", "e 26" and "E-026"."""
    return tuple(part.lstrip("0") or "0" for part in _KEY_PART.findall(_folded(typed)))


def mark_of(section_title: str) -> Key:
    found = _SECTION_MARK.match(section_title)
    return key_of(found[1]) if found else ()
