"""Monsters whose statistics are known, found by the names that a text gives them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from readers.modules.values import Stats
from readers.modules.words import LINKS
from readers.statlines.creatures import BEINGS, is_being, is_plural, is_scenery, singulars
from rules.monsters.stats import Monster

# Each word of a name, as all that it might be the plural of.
Name = tuple[frozenset[str], ...]
# So many share a noun only in a text that was made to be slow.
_MOST_ALIKE = 40
# Words that tell how a monster looks today, and not what sort it is.
_DESCRIBES = re.compile(
    r"(?:ed|ing|y|al|ous|ish)$|^(?:giant|huge|large|big|small|old|young|fat|lone|more|other|adult)$"
)
# Not every man is a "Crab Man".
_ANYONE = frozenset(
    "man men woman women person people folk one ones thing things creature creatures".split()
)
_LAST_PARTS = {being for being in BEINGS if len(being) > 3} | {"man"}


@lru_cache(maxsize=4096)
def _words(name: str) -> Name:
    """Of "Rat, Giant" as of "giant rats", the noun last."""
    bare = re.sub(r"\([^()]*\)|(?i: (?:of|with|in|on|-) |: ).*", "", name)
    noun, _, kind = bare.partition(", ")
    ordered = f"{kind} {noun}" if len(kind.split()) == 1 else noun
    if noun.islower() and not is_plural(noun) and not any(map(is_being, noun.split())):
        # "Lean, hungry wolves".
        ordered = bare
    found = re.findall(r"[^\W\d_]{2,}", ordered)
    return tuple(singulars(word) for word in found if word.lower() not in LINKS)


@lru_cache(maxsize=16384)
def _forms(word: str) -> frozenset[str]:
    forms = singulars(word.rpartition("-")[2]) | singulars(word.replace("-", ""))
    # "Rhino" for "rhinoceros".
    return forms | ({word[:5].lower()} & BEINGS) if len(word) > 8 else forms


def _sort_of(name: str) -> list[frozenset[str]]:
    return [word for word in _words(name)[:-1] if not any(map(_DESCRIBES.search, word))]


def is_unlike(name: str, other: str) -> bool:
    """Whether each is of some sort, and not the same: "pit guards" and "Tower Guard"."""
    ours, theirs = _sort_of(name), _sort_of(other)
    return bool(ours and theirs) and not any(a & b for a in ours for b in _words(other))


def same_kind(name: str, other: str) -> bool:
    ours, theirs = _words(name), _words(other)
    return bool(ours and theirs and ours[-1] & theirs[-1])


def is_told_of(name: str, other: str) -> bool:
    """Whether "an orc" may be the prose for "Orc Warden"."""
    ours = _words(name)
    return bool(ours) and any(ours[-1] & word for word in _words(other))


def first_name(name: str) -> str:
    """Of what may be a person's two names, or else ""."""
    if not re.fullmatch(r"[A-Z][a-z]{2,} [A-Z][a-z]+", name) or is_plural(name):
        return ""
    first, last = name.split()
    return "" if is_being(first) or is_being(last) or is_scenery(first) else first


def _endings(noun: frozenset[str]) -> set[str]:
    """A "marshwolf" may be called a wolf, but a hobgoblin is no goblin."""
    parts = {form[at:] for form in noun for at in range(3, len(form) - 2)}
    return set() if noun & BEINGS else parts & _LAST_PARTS


class Bestiary:
    def __init__(self, monsters: Iterable[Monster], stats: Stats) -> None:
        self.stats = stats
        self._by_word: defaultdict[str, list[tuple[Name, Monster]]] = defaultdict(list)
        self.add(monsters)

    def add(self, monsters: Iterable[Monster]) -> None:
        """Of two with one name, the first counts."""
        named: dict[str, Monster] = {}
        for monster in monsters:
            named.setdefault(monster.name.casefold(), monster)
        for monster in named.values():
            if words := _words(monster.name):
                for form in self._calls(monster.name, words):
                    if len(self._by_word[form]) < _MOST_ALIKE:
                        self._by_word[form].append((words, monster))
        self._known = frozenset(self._by_word)
        self._tried: set[str] = set()
        self._named: set[str] = set()

    def _calls(self, name: str, words: Name) -> set[str]:
        """The single words that a text may call it by."""
        if self.stats == "roster":
            return set(words[-1])
        # "Grask the Bold" is Grask, and an "Orc Warden" an orc.
        proper = re.match(r"(?:\w+ ){0,2}?([A-Z]\w+),? [Tt]he ", name)
        first = words[0] if any(map(is_being, words[0] - {"giant"})) else frozenset()
        first |= singulars(proper[1]) if proper else frozenset()
        # "Crab men" may be crabmen, and a "Hag/Crone" either.
        joined = {a + b for a in words[-2] for b in words[-1]} if len(words) > 1 else set()
        either = words[-2] if "/" in name and len(words) > 1 else frozenset()
        # "Vrask, young dragon" and "Agna (witch)" also go by what they are.
        told = re.search(r"(?:, \w+ |, an? | \()(?:\w+ )*?(\w+)\)?$", name)
        first |= singulars(told[1]) if told and is_being(told[1]) else frozenset()
        first |= singulars(first_name(name)) - {""}
        # "Captain Rook Mallory" is Rook too.
        titled = len(words) == 3 and name.istitle() and is_being(name.split()[0])
        first |= words[1] if titled else frozenset()
        return {*words[-1], *first, *either, *joined, *_endings(words[-1])}

    def knows(self, word: str) -> bool:
        return not self._known.isdisjoint(_forms(word))

    def has(self, name: str) -> bool:
        """Whether one has the whole of that name."""
        found = self.find(name)
        return bool(found and name.casefold() in found.name.casefold())

    def known_among(self, words: set[str]) -> set[str]:
        self._named.update(filter(self.knows, words - self._tried))
        self._tried |= words
        return words & self._named

    def find(self, name: str) -> Monster | None:
        """The one that shares most words. The roster's must have none besides."""
        said = _words(name)
        if not said:
            return None
        noun = _forms(min(said[-1], key=len)) | said[-1]
        # "Goat men" may be goatmen.
        noun |= {a + b for a in said[-2] for b in said[-1]} if len(said) > 1 else set()
        forms = noun.union(*said)
        best, most = None, (-1.0, 0)
        for form in sorted(forms):
            for words, monster in self._by_word.get(form, ()):
                shared = sum(bool(word & forms) for word in words)
                whole, by_noun = shared == len(words), bool(words[-1] & noun)
                if self.stats == "roster":
                    fits = whole and (by_noun or is_being(name.split()[-1]))
                else:
                    # "Cultist lookouts" are cultists.
                    is_its_kind = form in words[-1] or (form in words[0] and form != "giant")
                    in_a_role = is_its_kind and is_being(form) and is_being(name.split()[-1])
                    fits = ((form in noun or in_a_role) and form not in _ANYONE) or (
                        whole and not is_scenery(name.split()[-1])
                    )
                if fits and (rank := (shared + whole + by_noun / 2, -len(words))) > most:
                    best, most = monster, rank
        return best
