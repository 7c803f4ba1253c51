"""Searching prose with a slow pattern, by trying it only where there is a quick sign of it."""

import re
from collections.abc import Iterator

# How far before its sign a match may begin.
_LONGEST_LEAD = 60
_OPENING = re.compile(r"(?<![^\W_])\S")


def near(sign: re.Pattern[str], pattern: re.Pattern[str], text: str) -> Iterator[re.Match[str]]:
    """The matches of `pattern`. Each has a match of `sign`, which is sought in lower case."""
    # This one letter is longer in lower case, which would shift every position.
    lower = text.replace("İ", "I").lower()
    tried = 0
    for found in sign.finditer(lower):
        openings = _OPENING.finditer(text, max(tried, found.start() - _LONGEST_LEAD), found.start())
        starts = [*(opening.start() for opening in openings), found.start()]
        for start in starts:
            if start >= tried and (match := pattern.match(text, start)):
                tried = match.end()
                yield match
        tried = max(tried, found.start() + 1)
