"""A room's title, taken from the start of its entry."""

import re

from readers.modules.headings import STATISTICS, plain

_TITLES = (
    re.compile(
        r"(?:\*\*|__)(?P<title>[^*_]{1,90}?)"
        r"(?:[.:!](?:\*\*|__)|(?:\*\*|__)(?:[.:]| [-–—]|(?=\s+[^a-z\s(]|$)))"
    ),
    re.compile(r"[*_](?P<title>[A-Z][^*_.\n]{1,40}?)(?:[.:][*_]|[*_](?:[.:]| [-–—]))(?= )"),
    re.compile(r"\**\((?P<title>[A-Z][^()\d]{1,40})\)(?::\**|\**:)"),
    re.compile(r"(?P<title>[A-Z][^a-z:.\n]{20,90}\n[^a-z:.\n]{2,40}):"),
    re.compile(r"(?P<title>[A-Z\d“\"][^a-z:.\n]{2,90}(?: \([^()]{1,60}\))?)(?:[:.]|(?=\n|$))"),
    re.compile(r"(?P<title>[A-Z][^:.!?\n(]{1,50})(?::| [-–—](?= ))"),
    re.compile(r"(?P<title>[A-Z][\w'’-]*(?: [\w'’-]+){0,3})(?:\.(?=\s+\S)|(?=\n))"),
)
_LENT_WORDS = 5


def split(entry: str) -> tuple[str, str]:
    """The title and the rest. An entry without one lends its first words, and keeps them."""
    for pattern in _TITLES:
        if (found := pattern.match(entry)) and not STATISTICS.search(found["title"]):
            rest = entry[found.end() :].strip()
            # In "Goblins: AC 6" the title is also the monster's name.
            return tidy(found["title"]), entry if STATISTICS.match(rest) else rest
    words = re.split(r"[.:;(!?\n]", plain(entry[:200].lstrip("> ")))[0].split()
    return " ".join(words[:_LENT_WORDS]).rstrip(",") + "…" * (len(words) > _LENT_WORDS), entry


def tidy(title: str) -> str:
    title = " ".join(plain(title).split()).rstrip(".")
    if title.isupper() and re.search(r"\) \w", title):
        return title.capitalize()
    shouted = re.match(r"[^a-z(]{3,}(?= \(|$)", title)
    return shouted[0].capitalize() + title[shouted.end() :] if shouted else title
