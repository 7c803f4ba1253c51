"""Every place where a text names a known creature, and how surely it says that one is there."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from readers.modules.bestiary import Bestiary, first_name, is_unlike, same_kind
from readers.modules.evidence import NEXT_WORD, NO_ADJECTIVE, Evidence, evidence_for, own_hp
from readers.modules.headcounts import one_in_each, told_afterwards
from readers.modules.prose import Prose
from readers.modules.stated import count_in
from readers.modules.values import Occupant
from readers.statlines import Reading, mentions
from readers.statlines.counts import COUNT, COUNT_AFTER, count_of, in_figures
from readers.statlines.creatures import is_being, is_plural, is_scenery
from readers.statlines.words import NUMBERS
from rules import limits
from rules.dice import Dice
from rules.monsters.stats import Monster

_WORD = re.compile(r"(?<![\w'-])[^\W\d_](?:[\w-]|'(?!s?(?!\w)))*")
# "Two of the guards", "3 suits of living armour" and "(2) guards".
_SOME = re.compile(
    rf"(?i)(?:\b(?P<count>\d{{1,2}}|{'|'.join(NUMBERS)}) "
    r"(?:of (?:the|these|those|his|her|its|their)|suits of)"
    r"|\((?P<bracketed>\d{1,2})\)) (?P<kind>(?:[a-z]+(?<!s) )?)$"
)
_NUMBER_LAST = re.compile(r"(?::| -) (?P<times>\d{1,2}|\d?d\d{1,2})(?=[.,;]|$)(?P<bracketed>)")
_LENDS = re.compile(
    r"(?i)(?:[(\[](?:same )?as|[(\[]?\b(?:treat(?:ed)?(?: \w+)?|stats|statistics|fights?)"
    r" (?:as|like|of|for))(?: per)? (?:an? |the )?(?:\w+ )??$"
)


class Sighting(NamedTuple):
    occupant: Occupant
    start: int
    end: int
    evidence: Evidence
    # The name that its statistics go by.
    kind: str
    # As printed: "3", "1d6", "1" for "a", or "".
    number: str

    @property
    def several(self) -> bool:
        return self.number not in ("", "1")


def sightings(prose: Prose, bestiaries: Sequence[Bestiary]) -> list[Sighting]:
    """The first bestiary that has a name gives its statistics."""
    found: list[Sighting] = []
    done = 0
    words = set(_WORD.findall(prose.text))
    known = set().union(*(bestiary.known_among(words) for bestiary in bestiaries))
    for word in _each_of(known, prose.text):
        if word.start() < done:
            continue
        start, named, count = _opening(prose, word, done)
        end = _end_of_name(prose.text, word, count, bestiaries)
        name = prose.text[named:end]
        for bestiary in bestiaries:
            if monster := bestiary.find(name):
                if _is_a_first_name(name, monster) and (count or name.islower()):
                    break
                done = end
                if borrowed := _borrowed(prose, word.start(), end, bestiary, monster):
                    # The borrower's own name may be a known one too.
                    while found and found[-1].start >= borrowed.start:
                        found.pop()
                    found.append(borrowed)
                    break
                if not count:
                    start = named = _own_words(prose.text, named, word.start(), monster)
                if count or _is_its_own(prose.text[named:end], monster):
                    found.append(_sighting(prose, bestiary, monster, (start, named, end), count))
                break
    return found


def _each_of(words: set[str], text: str) -> list[re.Match[str]]:
    found = []
    for word in words:
        at = -1
        while (at := text.find(word, at + 1)) >= 0:
            if (whole := _WORD.match(text, at)) and whole[0] == word:
                found.append(whole)
    return sorted(found, key=re.Match.start)


def _borrowed(
    prose: Prose, start: int, end: int, bestiary: Bestiary, monster: Monster
) -> Sighting | None:
    """In "six eel-men (treat as goblins)" the goblins only lend their statistics."""
    before = prose.before(start)
    lends = _LENDS.search(before[-60:])
    if not lends and prose.text.startswith(" stats", end):
        lends = re.search(r"\((?:uses? )?(?:\w+ )?$", before[-60:])
    if not lends:
        return None
    lead = before[: len(before) - len(lends[0])].rstrip(" ,;")
    found = list(mentions.mentions(lead))
    touches = found and found[-1].end == len(lead) and found[-1].several and not found[-1].placed
    picked = (found[-1], False) if touches and lends[0][0] in "([" else mentions.choose(lead, found)
    who = picked[0] if picked else found[0] if found else None
    name, count = (who.name, who.count) if who else (monster.name, "")
    begins = start - len(before) + who.start if who else start
    reading = Reading(
        replace(monster, name=name[: limits.NAME], hp=()), count_in(count) or Dice.fixed(1)
    )
    occupant = Occupant(reading, bestiary.stats, words=prose.words(begins, end))
    sure = picked and not picked[1] and (count or not is_plural(name))
    return Sighting(
        occupant, begins, end, Evidence.STATED if sure else Evidence.LIKELY, name, count or "1"
    )


def _is_a_first_name(name: str, monster: Monster) -> bool:
    return name.split()[-1].title() == first_name(monster.name)


def _is_its_own(name: str, monster: Monster) -> bool:
    """Not every "heart" is the "Iron Heart"."""
    noun = name.split()[-1]
    in_full = " " in name or "-" in name or " " not in monster.name.partition(" (")[0]
    return (
        in_full or is_being(noun) or noun[0].isupper() or (is_plural(noun) and not is_scenery(noun))
    )


def _opening(prose: Prose, noun: re.Match[str], floor: int) -> tuple[int, int, str]:
    """Where its number begins, where its adjectives do, and the number."""
    start = max(floor, noun.start() - 60, prose.sentence(noun.start())[0])
    if some := _SOME.search(prose.text, start, noun.start()):
        return some.start(), some.start("kind"), in_figures(some["count"] or some["bracketed"])
    for counted in reversed(list(COUNT.finditer(prose.text, start, noun.end()))):
        words = prose.text[counted.end() : noun.start()].replace(",", "")
        between = re.sub(r"(?<=ed) and |(?<=y) and ", " ", words).split()
        if len(between) <= 4 and all(map(_may_describe, between)):
            return counted.start(), counted.end(), count_of(counted)
    named = noun.start()
    for word in reversed(list(_WORD.finditer(prose.text, start, noun.start()))[-2:]):
        if word.end() + 1 == named and _may_describe(word[0]):
            named = word.start()
    return named, named, ""


def _may_describe(word: str) -> bool:
    plain = word.lower() not in NO_ADJECTIVE and not is_plural(word)
    return plain and bool(re.fullmatch(r"[^\W\d_][\w'-]*|\d+(?:st|nd|rd|th)(?:-level)?", word))


def _own_words(text: str, start: int, noun: int, monster: Monster) -> int:
    """With no number to begin it, a name has only those adjectives that the monster's has."""
    own = re.findall(r"[\w'-]+", monster.name.lower())
    words = _WORD.finditer(text, start, noun)
    return next((word.start() for word in words if word[0].lower() in own), noun)


def _end_of_name(text: str, noun: re.Match[str], count: str, known: Sequence[Bestiary]) -> int:
    """Past "chief" in "an orc chief", but not past "guards" in "an orc guards it"."""
    end, last = noun.end(), noun[0]
    while not is_plural(last) and (word := NEXT_WORD.match(text, end)):
        whole = f"{last} {word[1]}"
        is_its_own = any(b.knows(word[1]) and (word[1].istitle() or b.has(whole)) for b in known)
        if not is_being(word[1]) and not is_its_own:
            break
        has_object = re.match(r" (?:the|an?|this|it|his|her|its)\b", text[word.end() :][:6])
        if is_plural(word[1]) and (count == "1" or (not count and has_object)):
            break
        if word.end() - noun.start() > limits.NAME // 2:
            break
        end, last = word.end(), word[1]
    return end


def _sighting(
    prose: Prose, bestiary: Bestiary, monster: Monster, place: tuple[int, int, int], count: str
) -> Sighting:
    start, named, end = place
    name = prose.text[named:end]
    counted = COUNT_AFTER.match(prose.text, end) or _NUMBER_LAST.match(prose.text, end)
    if not count and counted:
        count, end = in_figures(counted["bracketed"] or counted["times"]), counted.end()
    if not count and is_plural(name):
        count = told_afterwards(prose, end)
    elif count == "1":
        count = one_in_each(prose, start) or count
    evidence = evidence_for(prose, start, end, name, count, monster.name)
    if (
        evidence is Evidence.COUNTED
        and bestiary.stats != "roster"
        and is_unlike(name, monster.name)
    ):
        evidence = Evidence.LIKELY
    if _is_a_first_name(name, monster):
        # It may as well be the "crystal" of a "Crystal Bloom".
        evidence = min(evidence, Evidence.NAMED)
    hp = own_hp(prose.after(end)) or (monster.hp if len(monster.hp) == 1 else ())
    number = count_in(count) or Dice.fixed(max(1, len(hp)))
    # "Goblins" in the bestiary, but "a goblin" here.
    alike = same_kind(name, monster.name)
    if bestiary.stats == "roster":
        keeps_name = alike
    else:
        keeps_name = not (is_plural(monster.name) or number.high > 1) if alike else False
        keeps_name |= not alike and bestiary.knows(name.split()[-1]) and not _shares(name, monster)
    called = monster.name if keeps_name else name[: limits.NAME]
    reading = Reading(replace(monster, name=called, hp=hp), number)
    occupant = Occupant(reading, bestiary.stats, words=prose.words(start, end))
    return Sighting(occupant, start, end, evidence, monster.name, count)


def _shares(name: str, monster: Monster) -> bool:
    """Whether its noun is a whole word of the monster's name."""
    return any(same_kind(name, word) for word in monster.name.split())
