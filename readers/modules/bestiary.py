"""Monsters that a text only names, found among those whose statistics are known."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from readers.modules.values import Occupant, Stats
from readers.statlines import Reading, mentions, read_hp
from readers.statlines.creatures import is_plural, is_scenery, singulars
from rules import limits
from rules.dice import Dice
from rules.errors import Malformed
from rules.monsters.stats import Monster

_SENTENCE = re.compile(r"(?<=[.!?])\s+|\n+")
# They are somewhere else, or no longer alive.
_NOT_HERE = re.compile(
    r"(?i)\b(?:no|not|never|like|as|than|statues?|carvings?|paintings?|murals?|remains|corpses?|bones"
    r"|bod(?:y|ies)|skulls?|tracks|shape|face|images?|attract\w*|summons?)(?: of| big as)? $"
)
_IN_ANOTHER_ROOM = re.compile(r"(?i)[^.,;]{0,20}\b(?:in|from|of) (?:(?:room|area) #?|#)\w")
_OWN_HP = re.compile(r" ?[(\[](?:[^()\[\]]*?\bhp:? (\d[\d, ]*)|(\d[\d, ]*) ?hp)", re.IGNORECASE)
_POINTS_BACK = re.compile(r"(?i) ?[(\[][^()\[\]]*\b(?:above|below|stats|same|see)\b")
_PRESENT = re.compile(r" (?:is|are|sits?|lurks?|waits?|stands?|sleeps?|lives?|attacks?)\b")


def _words(name: str) -> list[frozenset[str]]:
    """Of "Rat, Giant" as of "giant rats", the noun last."""
    bare = re.sub(r"\([^()]*\)|\b(?:of|with|in|on)\b.*", "", name)
    noun, _, kind = bare.partition(", ")
    ordered = f"{kind} {noun}" if len(kind.split()) == 1 else noun
    return [singulars(word) for word in re.findall(r"[^\W\d_]+", ordered) if word.lower() != "the"]


def same_kind(one: str, other: str) -> bool:
    ours, theirs = _words(one), _words(other)
    return bool(ours and theirs and ours[-1] & theirs[-1])


def is_told_of(name: str, other: str) -> bool:
    """Whether "an orc" may be the prose for "Orc Warden"."""
    ours = _words(name)
    return bool(ours) and any(ours[-1] & word for word in _words(other))


class Bestiary:
    def __init__(self, monsters: Iterable[Monster], stats: Stats) -> None:
        self.stats = stats
        self._by_word: defaultdict[str, list[tuple[list[frozenset[str]], Monster]]] = defaultdict(
            list
        )
        for monster in {
            monster.name.casefold(): monster for monster in reversed(list(monsters))
        }.values():
            words = _words(monster.name)
            for form in {form for word in words[-1:] + words[:1] for form in word}:
                self._by_word[form].append((words, monster))

    def find(self, name: str) -> Monster | None:
        """The one that shares most words. The roster's must have none besides."""
        said = _words(name)
        forms = {form for word in said for form in word}
        best, most = None, (0.0, 0)
        # "Rhino" for "rhinoceros".
        for form in sorted(forms | {form[:5] for form in forms if len(form) > 8}):
            for words, monster in self._by_word.get(form, ()):
                shared = sum(bool(word & (forms | {form})) for word in words)
                whole, by_noun = shared == len(words), bool(words[-1] & (said[-1] | {form[:5]}))
                if self.stats == "roster":
                    fits = whole and bool(words[-1] & said[-1])
                else:
                    fits = by_noun or (whole and not is_scenery(name.split()[-1]))
                if fits and (shared + whole, -len(words)) > most:
                    best, most = monster, (shared + whole, -len(words))
        return best

    def named_in(self, text: str, *, strict: bool = False, listed: bool = False) -> list[Occupant]:
        """`strict` takes only those that point at their statistics; `listed`, even a bare name."""
        found: dict[str, Occupant] = {}
        for sentence, mention in _mentions(text, "(" if strict else ""):
            after = sentence[mention.end :]
            points = _POINTS_BACK.match(after) or _OWN_HP.match(after)
            definite = mention.marked or re.match(r"(?i)the \w+ \w", sentence[mention.start :])
            by_name = definite and self.stats != "roster" and _PRESENT.match(after)
            counted = mention.count and not (mention.placed and not mention.several)
            if not (points or listed or (not strict and (counted or by_name))):
                continue
            absent = _NOT_HERE.search(sentence[max(0, mention.start - 20) : mention.start])
            absent = absent or mentions.LIFELESS.search(mention.name)
            if "'s" in mention.name or (not points and (absent or _IN_ANOTHER_ROOM.match(after))):
                continue
            if monster := self.find(mention.name):
                found.setdefault(monster.name, self._occupant(monster, mention, after))
        if listed and not found and (monster := self.find(text[:60])):
            return [Occupant(Reading(replace(monster, hp=())), self.stats)]
        return list(found.values())

    def _occupant(self, monster: Monster, mention: mentions.Mention, after: str) -> Occupant:
        try:
            own = _OWN_HP.match(after)
            hp = read_hp((own[1] or own[2]).strip(", ")) if own else ()
            count = Dice.parse(mention.count) if mention.count else Dice.fixed(len(hp) or 1)
        except Malformed:
            hp, count = (), Dice.fixed(1)
        if not 1 <= count.high <= limits.COMBATANTS:
            count = Dice.fixed(1)
        if not hp and len(monster.hp) == 1:
            hp = monster.hp
        # "Goblins" in the bestiary, but "a goblin" here.
        keeps_name = self.stats == "roster" or not (is_plural(monster.name) or count.high > 1)
        name = (
            monster.name if keeps_name and same_kind(mention.name, monster.name) else mention.name
        )
        return Occupant(
            Reading(replace(monster, name=name[: limits.NAME], hp=hp), count), self.stats
        )


def _mentions(text: str, needed: str) -> Iterator[tuple[str, mentions.Mention]]:
    """Not in what is read aloud, which describes what the rest then names."""
    told = "\n".join(line for line in text.split("\n") if not line.startswith(">")) or text
    for sentence in _SENTENCE.split(re.sub(r"[*_]", "", told).replace("’", "'").replace("–", "-")):
        for mention in (
            mentions.mentions(sentence[:1000].rstrip(".!?")) if needed in sentence else ()
        ):
            yield sentence, mention
