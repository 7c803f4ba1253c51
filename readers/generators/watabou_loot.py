"""The things to take in a Watabou note. They have no prices, so only the sentence shows them."""

import re
from collections.abc import Iterator

from readers.modules import Found, Words, read_list
from rules.errors import Malformed

_HOLDER = (
    r"(?:chest|box|crate|trunk|basket|coffer|casket|sack|bag|pouch|urn|barrel|safe|strongbox"
    r"|case|cabinet|pedestal|altar|shelf)"
)
_LOOT = r"(?P<loot>[^.]{1,200}?)"
_SENTENCES = tuple(
    re.compile(rf"(?i)(?:^|(?<=\. )){pattern}")
    for pattern in (
        rf"[^.]{{0,60}}?\b{_HOLDER} (?:holds|contains|containing|holding|with) {_LOOT}"
        r"(?: in it| on it| inside)?(?:\.|$)",
        rf"[^.,]{{0,80}}, {_LOOT} (?:close by|nearby)(?:\.|$)",
        rf"[^.]{{0,80}}? with {_LOOT} in (?:their|its|his|her) hands?(?:\.|$)",
        rf"{_LOOT} (?:hidden|tucked|locked|buried|at the bottom of)\b(?= (?:in|under|behind|an?) )",
        rf"{_LOOT} (?:in|on) (?:an?|the) (?:[\w-]+,? ){{0,3}}{_HOLDER}(?:\.|$)",
    )
)
_THING = re.compile(r"(?i)(?:(?:an?|some|the) )?(?P<name>.+?)(?:,? and |, (?=(?:an?|some|\d+) )|$)")


def loot_in(text: str) -> Iterator[Found]:
    for number, paragraph in enumerate(text.split("\n\n")):
        said = next(filter(None, (sentence.search(paragraph) for sentence in _SENTENCES)), None)
        for thing in _THING.finditer(paragraph, *said.span("loot")) if said else ():
            try:
                finds = read_list(thing["name"].replace(",", ""))
            except Malformed:
                continue
            yield from (Found(find, Words(number, *thing.span("name"))) for find in finds)
