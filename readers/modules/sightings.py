"""Every place where a text names a known creature, and how surely it says that one is there."""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

from msgspec.structs import replace

from readers.modules.bestiary import Bestiary, same_kind
from readers.modules.prose import Prose
from readers.modules.stated import count_in
from readers.modules.values import Occupant
from readers.modules.words import LINKS, VERBS
from readers.statlines import Reading, mentions, read_hp
from readers.statlines.counts import COUNT, COUNT_AFTER, count_of, in_figures
from readers.statlines.creatures import is_being, is_plural, is_scenery
from rules import limits
from rules.dice import Dice
from rules.errors import Malformed
from rules.monsters.stats import Monster

_WORD = re.compile(r"(?<![\w'-])[^\W\d_][\w'-]*")
_NEXT_WORD = re.compile(r" ([^\W\d_][\w'-]*)")
_NO_ADJECTIVE = (mentions.ENDS_A_NAME | LINKS | VERBS) - {
    *"sleeping hidden hanging resting sitting standing waiting hiding more other very".split()
}
# They are somewhere else, or no longer alive.
_NOT_HERE = re.compile(
    r"(?i)\b(?:no|not|never|like|as|than|against|vs\.?|attract\w*|resembl\w+"
    r"|(?:depict\w+|show(?:s|ing))(?: the| an?)?"
    r"|(?:statue|statuette|idol|carving|painting|mural|fresco|relief|mosaic|tapestr|remain|corpse"
    r"|bone|bod|skull|head|hide|pelt|track|shape|form|face|image|picture|figure|figurine|illusion"
    r"|size|swarm)\w{0,3} of) $"
)
_IN_ANOTHER_ROOM = re.compile(
    r"(?i)[^.,;(]{0,20}\b(?:in|from|of|at) (?:(?:room|area|hex)s? #?\w{0,2}\d|#\w|\d+\b(?!-| \w))"
)
_OWN_HP = re.compile(r" ?[(\[](?:[^()\[\]]*?\bhp:? ?(\d[\d, ]*)|(\d[\d, ]*) ?hp)", re.IGNORECASE)
_POINTS_BACK = re.compile(r"(?i) ?[(\[][^()\[\]]*\b(?:above|below|stats|same|see)\b")
_PRESENT = re.compile(
    r",? (?:\w+ly )?(?:(?:is|are) (?:here|in\b|\w+ing|asleep|hidden|chained|trapped)|will attack"
    r"|(?:sit|lurk|wait|stand|sleep|live|attack|guard|hide|dwell|lair|nest|rest|lie|patrol|roam"
    r"|haunt|inhabit|infest|emerge|rise|hang|crawl|feed|work|occup|reside|pace|cling)(?:s|ies|y)?\b)"
)
_INTRODUCED = re.compile(
    r"(?i)\b(?:(?:guarded|inhabited|occupied|haunted|infested|protected|patrolled) (?:by|with)"
    r"|(?:home|lair|den|nest) (?:of|to)|(?:full of|filled with)|there (?:is|are)) (?:[\w-]+ ){0,2}$"
)
# "The hermit is a werewolf" adds no one to the room.
_SAID_TO_BE = re.compile(
    r"(?i)(?<!there )(?<!here )(?<!side )(?<!within )"
    r"(?:(?<=\) )is|\b(?:he|she|it) is|\bbecomes?|\binto) $"
)
_ACTS = re.compile(r"\)|,| \(| (?:\w+ly )?(?!(?:avoid|fear|know|use|want)s?\b|will\b|as\b)[a-z]+\b")
_LENDS = re.compile(
    r"(?i)(?:[(\[]as|[(\[]?\b(?:treat(?:ed)?(?: \w+)?|stats|statistics|fights?) (?:as|like|of|for))"
    r"(?: per)? (?:an? |the )?(?:\w+ )??$"
)
# What is done by habit, or elsewhere, does not put anyone in the room.
_DOES_HERE = re.compile(
    r" (?:\w+ly )?(?!(?:avoid|fear|know|use|want|keep|store|love|hate|believe|think|never|will|can"
    r"|ha[sd]|have|wa?s|were|is|are|do|doe|may|might|would|once|made|built|left|took|come|visit"
    r"|and|or|of|in|from|to|that|who|with|at|on|a)s?\b)[a-z]+\b(?<!ed)"
)
_ONLY_MAYBE = re.compile(r"(?i)\b(?:if|unless|chance|may|might|otherwise|summons?)\b|\d ?%")


class Evidence(IntEnum):
    # It is dead, pictured, or in another room.
    ABSENT = 0
    # It is only spoken of.
    MENTIONED = 1
    # It does something, here or somewhere.
    NAMED = 2
    # It seems to be here, but with no number, or only on some condition.
    LIKELY = 3
    COUNTED = 4
    # It has its hit points, or points at its statistics.
    STATED = 5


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


def sightings(prose: Prose, bestiaries: Sequence[Bestiary]) -> Iterator[Sighting]:
    """The first bestiary that has a name gives its statistics."""
    done = 0
    known = {
        word
        for word in set(_WORD.findall(prose.text))
        for bestiary in bestiaries
        if bestiary.knows(word)
    }
    for word in _WORD.finditer(prose.text) if known else ():
        if word[0] not in known or word.start() < done:
            continue
        start, named, count = _opening(prose, word, done)
        end = _end_of_name(prose.text, word, count, bestiaries)
        name = prose.text[named:end]
        for bestiary in bestiaries:
            if monster := bestiary.find(name):
                done = end
                if borrowed := _borrowed(prose, word.start(), end, bestiary, monster):
                    yield borrowed
                    break
                if not count:
                    start = named = _own_words(prose.text, named, word.start(), monster)
                if count or _is_its_own(prose.text[named:end], monster):
                    yield _sighting(prose, bestiary, monster, (start, named, end), count)
                break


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
    picked = mentions.choose(lead, found)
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


def _is_its_own(name: str, monster: Monster) -> bool:
    """Not every "heart" is the "Iron Heart"."""
    noun = name.split()[-1]
    return " " in name or " " not in monster.name or is_being(noun) or noun[0].isupper()


def _opening(prose: Prose, noun: re.Match[str], floor: int) -> tuple[int, int, str]:
    """Where its number begins, where its adjectives do, and the number."""
    start = max(floor, noun.start() - 60, prose.sentence(noun.start())[0])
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
    plain = word.lower() not in _NO_ADJECTIVE and not is_plural(word)
    return plain and bool(re.fullmatch(r"[^\W\d_][\w'-]*|\d+(?:st|nd|rd|th)(?:-level)?", word))


def _own_words(text: str, start: int, noun: int, monster: Monster) -> int:
    """With no number to begin it, a name has only those adjectives that the monster's has."""
    own = re.findall(r"[\w'-]+", monster.name.lower())
    words = _WORD.finditer(text, start, noun)
    return next((word.start() for word in words if word[0].lower() in own), noun)


def _end_of_name(text: str, noun: re.Match[str], count: str, known: Sequence[Bestiary]) -> int:
    """Past "chief" in "an orc chief", but not past "guards" in "an orc guards it"."""
    end, last = noun.end(), noun[0]
    while not is_plural(last) and (word := _NEXT_WORD.match(text, end)):
        if not is_being(word[1]) and not (
            word[1].istitle() and any(b.knows(word[1]) for b in known)
        ):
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
    if not count and (counted := COUNT_AFTER.match(prose.text, end)):
        count, end = in_figures(counted["bracketed"] or counted["times"]), counted.end()
    evidence = _evidence(prose, start, end, name, count)
    if not count and "giant" in monster.name.lower() and "giant" not in name.lower():
        # A bee is no giant bee, unless the text makes something of it.
        stressed = prose.is_bold(end - 1) or _PRESENT.match(prose.after(end))
        evidence = evidence if stressed else min(evidence, Evidence.MENTIONED)
    elif evidence is Evidence.NAMED and "giant" in monster.name.lower() and "giant" not in name:
        evidence = Evidence.MENTIONED
    hp = _own_hp(prose.after(end)) or (monster.hp if len(monster.hp) == 1 else ())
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


def _own_hp(after: str) -> tuple[int, ...]:
    own = _OWN_HP.match(after)
    try:
        return read_hp((own[1] or own[2]).strip(", ")) if own else ()
    except Malformed:
        return ()


def _evidence(prose: Prose, start: int, end: int, name: str, count: str) -> Evidence:
    before, after = prose.before(start), prose.after(end)
    if _OWN_HP.match(after) or (_POINTS_BACK.match(after) and not _IN_ANOTHER_ROOM.match(after)):
        return Evidence.STATED
    several = count not in ("", "1")
    lifeless = mentions.LIFELESS.search(f"{before[-10:]}{name}".lower()) or "'s " in name
    denied = _NOT_HERE.search(before[-20:]) and not before.endswith(("well as ", "many as "))
    denied = denied or name.lower().startswith("non-") or before.count('"') % 2 == 1
    if (
        name.endswith("'s")
        or lifeless
        or denied
        or before.count("“") > before.count("”")
        or _IN_ANOTHER_ROOM.match(after)
    ):
        return Evidence.ABSENT
    following = _NEXT_WORD.match(after)
    if following and not is_plural(name.split()[-1]) and not _PRESENT.match(after):
        # In "goblin graffiti" and "4 rat tails" it only describes something else.
        if is_scenery(following[1]) or following[1].lower() in ("god", "blood", "tracks", "skulls"):
            return Evidence.ABSENT
        is_verb = following[1].endswith(
            ("ing", "ed", "ly") if several else ("s", "ing", "ed", "ly")
        )
        if not is_verb and following[1].islower() and following[1] not in _NO_ADJECTIVE:
            return Evidence.LIKELY if several else Evidence.NAMED if count else Evidence.MENTIONED
    if count == "1" and _SAID_TO_BE.search(before[-30:]):
        return Evidence.MENTIONED
    placed = mentions.PLACED.search(before[-30:]) and not mentions.INTRODUCED.search(before[-30:])
    verb = _PRESENT.match(after)
    # In "a door carved with owls stands ajar" the verb is the door's.
    agrees = verb and not (is_plural(name.split()[-1]) and verb[0].endswith("s"))
    present = agrees or _INTRODUCED.search(before[-60:])
    if several or (count and not placed) or (present and not is_plural(name.split()[-1])):
        return Evidence.LIKELY if _ONLY_MAYBE.search(before) else Evidence.COUNTED
    stressed = prose.is_bold(end - 1) and not prose.is_bold(start - 2) and not placed
    alone = not before.strip() and after.strip(" .") == ""
    opens = re.fullmatch(r"(?:.*[,:;—] | ?-? ?)(?i:the |some |several |many )?", before[-40:])
    joined = re.match(r" (?:and|with) (?:\d|his|her|its|an?\b|t\w+ )", after)
    does = opens and (_DOES_HERE.match(after) or joined) and not _ONLY_MAYBE.search(before)
    if present or stressed or alone or does or start < prose.body:
        return Evidence.LIKELY
    acts = _ACTS.match(after) or prose.is_bold(end - 1) or not before.strip(" -") or count
    return Evidence.NAMED if acts and (count or not placed) else Evidence.MENTIONED
