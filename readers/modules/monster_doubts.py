"""Questions about what looks like a monster and was left out, or was taken on weak evidence."""

import re
from collections.abc import Collection, Iterator

from msgspec.structs import replace

from readers.modules.bestiary import is_told_of, same_kind
from readers.modules.evidence import Evidence
from readers.modules.headcounts import one_in_each
from readers.modules.prose import Prose
from readers.modules.sightings import Sighting
from readers.modules.stated import Stated, count_in
from readers.modules.values import AddMonster, Answer, Doubt, Occupant, RemoveMonster
from readers.statlines import Reading, mentions
from readers.statlines.creatures import is_being, is_plural
from readers.statlines.reading import quoted
from readers.statlines.words import NUMBERS
from rules import limits
from rules.dice import Dice

# "Ann and Bob (HD 2)" and "2 imps and 3 nags (HD 2)" share statistics, which go to the last named.
_JOINS = re.compile(r",? (?:and|&|with) (?:(?:his|her|its|their|the|an?) )?")
# It stands on a row of a table, or comes only by chance.
_BY_CHANCE = re.compile(
    r"(?i)^\d{1,2}(?:-\d{1,2})?[.):] |\bchance\b|\d ?%|\d-in-\d|\b(?:wandering|each|every)\b"
)
_ANOTHER_NUMBER = re.compile(
    rf"(?i)\b(?:(?:\d\d?|{'|'.join(NUMBERS)}) (?:more|others?)|another|a (?:second|third|\w+th))"
    r" (?:is|are|will|(?:hide|lurk|wait|sleep|stand|sit)s?)\b"
    rf"|\b(?:\d\d?|{'|'.join(NUMBERS)}) (?:is|are) (?:alive|here|present|real)\b"
    r"|\b(?:at|on|to) (?:each|either) side\b|(?<=[a-z] )in each of (?!which)"
    rf"|\bonly (?:\d\d?|{'|'.join(NUMBERS)}) (?:is|are|has|have|remains?|of them|will)\b"
)
_MAY_RECOUNT = re.compile(r"more|other|nly |each|either|second|third|th |alive|present|real| here")
STATISTICS = "{} looks like a monster's statistics. Is one here?"


def left_out(prose: Prose, occupant: Occupant, start: int, end: int, question: str) -> Doubt:
    count = occupant.reading.count
    yes = Answer("y", f"Yes, {'one' if count.high == 1 else count}", (AddMonster(occupant),))
    said = question.format(quoted(prose.text[start:end]))
    return prose.doubt("left out", start, end, said, yes, Answer("n", "No"))


def taken(prose: Prose, occupant: Occupant, start: int, end: int, question: str = "") -> Doubt:
    reading = occupant.reading
    read_as = f"{reading.monster.name} × {reading.count}"
    question = question or f"{quoted(prose.text[start:end])} was read as {read_as}. Is that right?"
    gone = (RemoveMonster(occupant.words),) if occupant.words else ()
    return prose.doubt(
        "taken", start, end, question, Answer("y", "Yes"), Answer("n", "No, remove it", gone)
    )


def about_stated(
    prose: Prose,
    stated: Stated,
    occupant: Occupant,
    found: list[Occupant],
    unsure: Collection[str],
    *,
    thorough: bool,
) -> Iterator[Doubt]:
    """About one that was taken from its statistics, and is the last of those `found`."""
    name, figures = stated.reading.monster.name, prose.text[stated.start : stated.end]
    misread = (word for word in figures.split() if word in unsure and _matters(word, name))
    if word := next(misread, ""):
        at = stated.start + figures.index(word)
        question = f"The scan is unclear. Does the page say {quoted(word)} of {name}?"
        answers = Answer("y", "Yes"), Answer("n", "No, I will correct it")
        yield prose.doubt("scan", at, at + len(word), question, *answers)
    uncounted = _is_uncounted(occupant.reading)
    again = any(other.reading.monster.name == name for other in found[-limits.COMBATANTS : -1])
    by_chance = _BY_CHANCE.search(prose.before(stated.start)) and not one_in_each(
        prose, stated.start
    )
    more = not thorough and _may_be_more(prose, stated, found)
    # "2 wineskins, mail and shield (AC 2)".
    only_armour = {"hd", "attacks"} <= occupant.reading.absent.keys()
    gear = only_armour and not any(map(is_being, name.split()))
    if stated.guessed or gear or uncounted or again or by_chance or more:
        yield taken(prose, occupant, min(stated.start, stated.figures), stated.end)


def _matters(word: str, name: str) -> bool:
    """A misread figure does, and so does a word of the name that is no known creature."""
    bare = word.strip("()[]:;,.")
    return bool(re.search(r"\d", word)) or (bare in name.split() and not is_being(bare))


def _is_uncounted(reading: Reading) -> bool:
    noun = re.split(r",| of | the | \(", reading.monster.name)[0].rpartition(" ")[2]
    return is_plural(noun) and "count" in reading.absent and reading.count.high == 1


def _may_be_more(prose: Prose, stated: Stated, found: list[Occupant]) -> bool:
    """Whether statistics that give no number may be for several."""
    if re.match(r"\)? (?:per|for (?:each|every)) ", prose.text[stated.end : stated.end + 12]):
        return True
    reading = found[-1].reading
    if "count" not in reading.absent or reading.count.high > 1:
        return False
    if re.search(r"(?i)(?:hp|hd)[ \d]{0,5} (?:each|ea)\b", prose.text[stated.figures : stated.end]):
        return True
    if len(found) > 1 or prose.before(stated.start).strip(" -"):
        return False
    # "Four figures stand here. Wight: HD 3".
    told = prose.text[max(prose.body, stated.start - 400) : stated.start]
    return any(
        seen.several
        and (seen.being or seen.name.endswith(("figures", "things", "shapes", "forms")))
        for sentence in told.split(". ")
        for seen in mentions.mentions(sentence)
    )


def miscounted(prose: Prose, seen: list[Sighting], found: list[Occupant]) -> Iterator[Doubt]:
    """Where the prose gives a kind of monster a number that the room does not have."""
    counts = {str(occupant.reading.count) for occupant in found}
    for sighting in seen[: limits.COMBATANTS]:
        occupant = sighting.occupant
        name, kind = occupant.reading.monster.name, sighting.kind
        others = [
            o
            for o in found
            if is_told_of(name, o.reading.monster.name) or same_kind(kind, o.reading.monster.name)
        ]
        if not others or sighting.evidence < Evidence.NAMED or occupant in found:
            continue
        if sighting.several and str(occupant.reading.count) not in counts:
            question = "Are {} here too, besides those that were read?"
            yield left_out(prose, occupant, sighting.start, sighting.end, question)
            return
        plural = is_plural(prose.text[sighting.start : sighting.end])
        only = others[0].reading
        if plural and len(others) == 1 and only.count.high == 1 and not _is_uncounted(only):
            said = quoted(prose.text[sighting.start : sighting.end])
            question = f"Only one of {said} was read. Is that right?"
            yield taken(prose, others[0], sighting.start, sighting.end, question)
            return


def recounted(prose: Prose, found: list[Occupant]) -> Iterator[Doubt]:
    """Where a number with no noun may correct the one that was read: "but only five are here"."""
    signs = _MAY_RECOUNT.finditer(prose.text) if found else ()
    nearby = (
        _ANOTHER_NUMBER.search(prose.text, max(0, s.start() - 12), s.end() + 24) for s in signs
    )
    if again := next(filter(None, nearby), None):
        question = f"{quoted(again[0])}: is the number of monsters right?"
        answers = Answer("y", "Yes"), Answer("n", "No, I will correct it")
        yield prose.doubt("number", *again.span(), question, *answers)


def is_apart(prose: Prose, stated: Stated) -> bool:
    """Whether its statistics begin a paragraph, and the words above do not name it."""
    above = prose.text[: stated.start].rstrip("-+•>#: ")
    stems = [word[:4].lower() for word in stated.reading.monster.name.split() if len(word) > 3]
    begins = len(above) > prose.body + 1 and above.endswith("\n\n")
    uncounted = "count" in stated.reading.absent
    return begins and uncounted and not any(stem in above.lower() for stem in stems)


def sharing(prose: Prose, stated: Stated, seen: list[Sighting]) -> Iterator[Doubt]:
    """Someone with no statistics, who is named along with one that has."""
    before = prose.before(stated.start)
    if not _JOINS.search(before[-12:]):
        return
    found = list(mentions.mentions(before[-80:]))
    if first := re.fullmatch(r"([A-Z][a-z]+) (?:and|&) ", before):
        found = [
            mentions.Mention(
                first[1], "", 0, first.end(1), marked=prose.text[stated.start].isupper()
            )
        ]
    if not found or not _JOINS.fullmatch(before[-80:], found[-1].end):
        return
    other = found[-1]
    shift = stated.start - len(before[-80:])
    start, end = shift + other.start, shift + other.end
    alive = other.marked or prose.is_bold(start) or (other.being and other.count)
    known = any(
        s.start < end and start < s.end
        for s in seen[: limits.COMBATANTS]
        if s.evidence >= Evidence.COUNTED
    )
    if not alive or other.scenery or known:
        return
    monster = replace(stated.reading.monster, name=other.name[: limits.NAME], hp=())
    reading = Reading(monster, count_in(other.count) or Dice.fixed(1))
    occupant = Occupant(reading, words=prose.words(start, end))
    yield left_out(prose, occupant, start, end, "Is {} here too, with the same statistics?")
