"""The other names that a module's notes give to a monster's statistics."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from readers.modules.bestiary import Bestiary
from readers.modules.prose import Prose
from readers.modules.stated import Stated
from readers.modules.words import LINKS
from readers.statlines.creatures import is_being, is_plural, is_scenery
from readers.statlines.labels import SPELLINGS
from readers.statlines.words import ASPECT
from rules.monsters.stats import Monster

_LABEL = re.compile(
    r"(?m)^(?P<marked>#+ )?[-+•> ]*"
    r"(?P<name>[A-Z][\w'-]*(?: [A-Z][\w'-]*| [a-z]+(?=:|$)){0,3})(?P<colon>:)?"
)
_NO_NAME = re.compile(
    rf"(?i)(?:{ASPECT.pattern}|stat\w*|bestiary|(?:\w+ )?(?:monsters?|creatures|stats)|background"
    r"|introduction|enemies|foes|npcs?|denizens|inhabitants|others|most)$"
)
# "His molemen (HD 1", "Shamblers are big (HD 5" and "snake-men, who have 2 HD".
_SUBJECT = re.compile(
    r"\b([^\W\d][\w'-]{2,30})(?:,? (?:who |which )?(?:is|are|has|have|fights? as)\b| ?\($)"
)
_NAME = r"(?:the )?(?P<name>[\w'-]+(?: [\w'-]+){0,2}?)"
_KIND = r"(?:an? )?(?P<kind>[\w-]+(?: [\w-]+)?)"
_LENT = tuple(
    re.compile(pattern, re.IGNORECASE | re.MULTILINE)
    for pattern in (
        rf"(?:^[-+• ]*|\. ){_NAME}(?:(?:: | - | \()(?:stats |treat )?| fights? )as {_KIND}",
        rf"\btreat {_NAME} as {_KIND}",
        rf"\buse (?:the )?{_KIND} stats for {_NAME}(?=[.,;]|$| and\b)",
    )
)
_MAY_LEND = re.compile(r"[:(-] ?(?:[Aa]s|[Ss]tats as) |[Tt]reat |fights? as |stats for ")
# How far before its figures a name is looked for.
_REACH = 1200


def with_their_headings(prose: Prose, found: list[Stated]) -> list[Stated]:
    """A monster also goes by its heading, by what is in bold, and by its sentence's subject."""
    named, floor = [], 0
    for stated in found:
        reading = stated.reading
        if not _heads_its_own_line(stated, prose):
            absent = {key: why for key, why in reading.absent.items() if key != "name"}
            for name in dict.fromkeys(_names(prose, max(floor, stated.figures - _REACH), stated)):
                renamed = replace(
                    reading, monster=replace(reading.monster, name=name), absent=absent
                )
                named.append(stated._replace(reading=renamed, guessed=False))
        if stated.guessed and is_plural(reading.monster.name):
            stated = stated._replace(guessed=is_scenery(reading.monster.name.split()[-1]))
        named.append(stated)
        floor = stated.end
    return named


def _names(prose: Prose, floor: int, stated: Stated) -> Iterator[str]:
    line = max(floor, prose.text.rfind("\n", 0, stated.figures))
    first, last = (bisect_left(prose.stressed, (at, 0)) for at in (line, stated.figures))
    sentence = max(floor, prose.sentence(stated.figures)[0])
    bold = [
        prose.text[start:end]
        for start, end in prose.stressed[first:last]
        if start >= sentence or prose.before(start).strip("-+•> ") in ("", "The")
    ]
    bold = [name for name in bold if _may_be_a_name(name.strip(" .:"))]
    labels = [
        m["name"]
        for m in _LABEL.finditer(prose.text, floor, stated.figures)
        if m["marked"] or m["colon"] or prose.is_bold(m.start("name"))
    ]
    names = [name.partition(" (")[0].strip(" .:") for name in bold[-1:] or labels[-1:]]
    for noun in _SUBJECT.findall(prose.text, sentence, stated.figures)[-2:]:
        is_known = any(noun in name.split() for name in names)
        is_known |= not stated.guessed and noun in stated.reading.monster.name.split()
        if not is_known and (is_plural(noun) or is_being(noun) or noun.istitle()):
            names += [] if is_scenery(noun) else [noun]
    return filter(_may_be_a_name, names)


def _may_be_a_name(words: str) -> bool:
    plain = words.lower() not in SPELLINGS and words.lower() not in LINKS
    return plain and words[:1].isalpha() and words.count(" ") < 5 and not _NO_NAME.match(words)


def _heads_its_own_line(stated: Stated, prose: Prose) -> bool:
    """As in a list or a table, whose heading is no monster's name."""
    if prose.text.startswith("|", stated.figures):
        return True
    line = prose.text[prose.text.rfind("\n", 0, stated.start) + 1 : stated.start]
    between = prose.text[stated.named : stated.figures]
    plain = not line.strip("-+•> ") and not between.strip(" :,.([-—")
    whole = " - " not in stated.reading.monster.name
    return plain and whole and stated.start < stated.named and not stated.guessed


def lent(notes: Sequence[Prose], bestiary: Bestiary) -> Iterator[Monster]:
    """Those that the notes give the statistics of one of these: "Gremlins: as goblins"."""
    lines = [line for prose in notes for line in prose.text.split("\n") if _MAY_LEND.search(line)]
    for found in (found for line in lines for form in _LENT for found in form.finditer(line)):
        name, kind = found["name"], found["kind"]
        lender = bestiary.find(kind) or bestiary.find(kind.split()[0])
        if lender and _may_be_a_name(name) and not LINKS & set(name.lower().split()):
            yield replace(lender, name=name, hp=())
