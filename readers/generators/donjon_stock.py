"""Who and what is in a donjon room. Only the lines that list them count."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from readers.modules import Found, KeyedRoom, Occupant, Words
from readers.modules.bestiary import Bestiary
from readers.modules.hoards import treasure_in
from readers.modules.prose import Prose
from readers.modules.stated import count_in, readings_of
from readers.statlines import Reading
from readers.statlines.reading import Doubt
from rules import limits
from rules.dice import Dice
from rules.monsters.stats import Monster

# "3 x Goblin (cr 1/4, mm 166)", or a lone "Goblin Boss". After a comma or semicolon come remarks.
_GROUP = re.compile(
    r"(?:(?P<count>\d{1,3}(?:d\d{1,2}(?:\+\d{1,2})?)?) x )?(?P<name>[^\W_][^(),;]{0,78}?)"
    r"(?P<about>(?: \([^()]{0,120}\)){0,3})(?P<next>,? and |, (?=\d+ x )|(?=[,;])|\.?$)"
)
_RATING = re.compile(r"(?i)\b(?:cr|level) (\d{1,2})(/\d)?|\b(\d{1,2})(?:st|nd|rd|th)-level")
_TREASURE = re.compile(r"(?i)treasure: *")
_TOTAL = re.compile(r"(?i)\btotal\b")
_BREAK = "--"


def room_of(
    key: str, parts: Sequence[tuple[str, list[str]]], doors: list[str], known: Bestiary
) -> KeyedRoom:
    """`parts` are its labelled lines."""
    paragraphs: list[str] = []
    monsters: list[Occupant] = []
    hoards: set[int] = set()
    for label, lines in parts:
        past_a_break = False
        for at, line in enumerate(lines):
            if line == _BREAK:
                past_a_break = True
                continue
            listed = _TREASURE.match(line)
            lead = "**Treasure:** " if listed else "" if at else f"**{label}:** "
            if listed or (label.endswith("reasure") and (past_a_break or _BREAK not in lines)):
                hoards.add(len(paragraphs))
            elif label == "Monster" and not past_a_break:
                monsters += monsters_in(line, known, lines[at + 1 :], len(paragraphs), len(lead))
            paragraphs.append(lead + line[listed.end() if listed else 0 :])
    text = "\n\n".join([*paragraphs, *doors])
    if not hoards:
        return KeyedRoom(key, "", text, tuple(monsters[: limits.COMBATANTS]))
    finds, doubts = treasure_in(Prose(text))
    return KeyedRoom(
        key,
        "",
        text,
        tuple(monsters[: limits.COMBATANTS]),
        tuple(_once([found for found in finds if found.words and found.words.paragraph in hoards])),
        tuple(
            doubt
            for doubt in doubts
            if doubt.words and doubt.words.paragraph in hoards
            if not _TOTAL.search(doubt.question)
        ),
    )


def _once(finds: list[Found]) -> Iterator[Found]:
    """A magic item with a price is read twice, as each. It keeps its magic and takes the price."""
    for _, entry in groupby(finds, lambda found: found.find.name.partition(" (")[0]):
        alike = list(entry)
        priced = [found for found in alike if found.find.value]
        if len(alike) == 2 * len(priced):
            unpriced = (found for found in alike if not found.find.value)
            for found, price in zip(unpriced, priced, strict=True):
                yield replace(found, find=replace(found.find, value=price.find.value))
        else:
            yield from alike


def monsters_in(
    line: str, known: Bestiary, below: Sequence[str] = (), paragraph: int = 0, indent: int = 0
) -> tuple[Occupant, ...]:
    """Some editions print statistics `below`. The last two say where the line is in its room."""
    found: list[Occupant] = []
    at = 0
    while (group := _GROUP.match(line, at)) and len(found) < limits.COMBATANTS:
        name, count = group["name"].strip(), count_in(group["count"] or "") or Dice.fixed(1)
        words = Words(paragraph, indent + group.start(), indent + group.end("name"))
        if printed := _printed(name, below):
            found.append(Occupant(replace(printed, count=count), "here", words=words))
        elif monster := known.find(name) or known.find(name.replace("Gray", "Grey")):
            found.append(Occupant(Reading(monster, count), "roster", words=words))
        else:
            about = " ".join([group[0], *(below if name == "NPC" else ())])
            found.append(Occupant(replace(_stand_in(name, about), count=count), words=words))
        if not group["next"].strip("."):
            break
        at = group.end()
    return tuple(found)


def _printed(name: str, lines: Sequence[str]) -> Reading | None:
    for line in lines[: limits.COMBATANTS]:
        if line.casefold().startswith(f"{name.casefold()}:"):
            for reading in readings_of(line[: limits.NOTES], None):
                if not reading.absent.keys() & {"ac", "hd"}:
                    return Reading(replace(reading.monster, name=name), doubts=reading.doubts)
    return None


def _stand_in(name: str, about: str) -> Reading:
    """For a kind that the roster lacks, so that the room is not taken for empty."""
    rating = _RATING.search(about)
    dice = max(1, int(rating[1] or rating[3])) if rating and not rating[2] else 1
    reading = readings_of(f"Monster: AC 7 [12], HD {min(dice, limits.HIT_DICE)}, 1d6", None)[0]
    monster: Monster = replace(reading.monster, name=name, source="")
    why = "The file has no statistics for it, nor has the roster. These are a stand-in."
    return Reading(monster, doubts=(Doubt("", why),), absent={"ac": why, "hd": why, "attacks": why})
