"""A monster's spells, from "Spells: sleep (x2), web" or "she casts hold person"."""

import re
from collections import Counter
from collections.abc import Iterator

from readers.statlines.reading import quoted
from readers.statlines.spell_lists import DENIED, NAMES, find_lists
from readers.statlines.spell_names import KNOWN_SPELL, LEVEL_MARK, NO_SPELL, spelled_out
from readers.statlines.words import NUMBERS
from rules import limits
from rules.monsters.powers import Power

# For a caster whose spells are not named.
SOME_SPELL = Power("spell", "a spell")

# What `find_lists` leaves: "spells sleep and web", or "Spells: as a cleric".
_LIST = re.compile(
    r"(?:(?:^|(?<=[;,.:(] )|(?<=\())spells?\b"
    r"(?! (?:as|like|resist|immun|and|or|are|is|have|do)\w*\b)"
    r"|\bspells?(?=[^.;,:]{0,30}:))"
    r"(?: (?:prepared|known|memori[sz]ed|available|carried|per day))?(?: ?\([^()]{0,40}\))?"
    rf"(?P<colon> ?[-:=])? (?P<list>{NAMES}+)",
    re.IGNORECASE,
)
_CASTS = re.compile(
    r"\b(?:(?:casts?|casting|knows|(?:has|have) (?:memori[sz]ed|prepared)"
    rf"|(?:has|with)(?= the spells?)) |spells \()(?P<list>{NAMES}+)",
    re.IGNORECASE,
)
_UNNAMED = re.compile(
    r"\bspell-?(?:caster|casting|use)\b|\b(?:casts?|uses?) (?:[\w-]+ ){0,3}spells?\b", re.I
)
_OFTEN_WORD = r"once|twice|thrice|(?:\d{1,2}|two|three|four|five|six) (?:times?|uses?)"
_DAILY = r"(?: ?/ ?| (?:a|per|each|every|in a) )day\b| daily\b"
PER_DAY = re.compile(
    rf"\b(?<![\d]-)(?:{_OFTEN_WORD}|\d{{1,2}}(?: ?[x×])?)(?:{_DAILY})", re.IGNORECASE
)
_TIMES = re.compile(
    r"[(\[]? ?(?:(?<![a-z])[x×] ?(?P<after>\d{1,2})\b"
    rf"|\b(?P<before>\d{{1,2}})(?: ?[x×](?![a-z])(?:{_DAILY})?|{_DAILY})"
    rf"|\b(?P<word>{_OFTEN_WORD})\b(?:{_DAILY})?) ?[)\]]?"
    r"|\((?P<bare>\d)\)|^(?P<first>\d) (?=[a-z])",
    re.IGNORECASE,
)
_OFTEN = {"once": 1, "twice": 2, "thrice": 3}
_BETWEEN = re.compile(
    r"(?:[,;/&]|\b(?:and|or|then)\b)(?![^()]*\))(?! ?day| drink| water\b(?! \w))", re.IGNORECASE
)
_FILLER = re.compile(r"^(?:(?:an?|the|his|her|its|their|either|spells?)\b:? ?)+", re.IGNORECASE)
_SENTENCE = re.compile(r"(?:he|she|it|they|which|who|but|if|when|will|each|all|both)\b")
_LONGEST_NAME = 6


def times_in(text: str) -> int:
    """The 3 of "x3", "3/day" or "three times a day"; 0 if there is none."""
    found = _TIMES.search(text)
    if not found:
        return 0
    word = found[found.lastgroup or 0].lower().split()[0]
    return _OFTEN.get(word) or NUMBERS.get(word) or int(word)


def take_spells(text: str) -> tuple[list[Power], list[str], str]:
    """The spells, doubts, and the text without them, so that "neutralize poison" is no poison."""
    spells: Counter[str] = Counter()
    doubts: list[str] = []
    unnamed = False

    def count(names: str, *, any_name: bool) -> bool:
        listed = list(_listed(names, doubts, any_name=any_name))
        for name, times in listed:
            spells[name] += times
        return bool(listed)

    def take(found: re.Match[str]) -> str:
        nonlocal unnamed
        if DENIED.search(found.string, max(0, found.start() - 45), found.start()):
            return found[0]
        labelled = bool(found.groupdict().get("colon"))
        # "Spells: 12" is a saving throw.
        unnamed |= labelled and not re.match(r"(?i)none|nil|no\b|n/a|-|\d\d", found["list"])
        return ";" if count(found["list"], any_name=False) or labelled else found[0]

    rest, end = "", 0
    for found in find_lists(text):
        unnamed |= not count(found.names, any_name=True)
        rest, end = f"{rest}{text[end : found.start]};", found.end
    text = _CASTS.sub(take, _LIST.sub(take, rest + text[end:]))
    powers = [
        Power("spell", name, amount=min(times, limits.HIT_DICE) if times > 1 else 0)
        for name, times in spells.items()
    ]
    vague = _UNNAMED.search(text)
    if not powers and (unnamed or (vague and not DENIED.search(text[: vague.start()]))):
        powers = [SOME_SPELL]
    return powers, doubts, text


def _listed(text: str, doubts: list[str], *, any_name: bool) -> Iterator[tuple[str, int]]:
    """In a sentence, a name that is not well known counts only between two that are."""
    items = [item.strip() for item in _BETWEEN.split(LEVEL_MARK.sub(",", spelled_out(text)))]
    named = [(item, name) for item in items if (name := _name(item))]
    known = [_known(name) for _, name in named]
    for at, (item, name) in enumerate(named):
        short = len(name.split()) <= (4 if known[at] or not any_name else _LONGEST_NAME)
        is_name = short and not NO_SPELL.match(name) and not _SENTENCE.match(name)
        if is_name and (any_name or (not known[at] and at and any(known[at:]))):
            yield name[: limits.NAME].strip(), times_in(item) or 1
        elif known[at]:
            yield known[at], times_in(item) or 1
        else:
            if any_name or (at and is_name and f", {item}" in text):
                doubts.append(f"{quoted(item)} was not taken for a spell.")
            if not any_name:
                return


def _name(item: str) -> str:
    name = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", " ", _TIMES.sub(" ", item))
    name = _FILLER.sub("", " ".join(name.split()).strip(" :-.\"'"))
    name = re.sub(r" \d+(?:'| ?ft).*|: .*| - .*", "", name).lower()
    return name[:-1] if name.endswith("s") and KNOWN_SPELL.fullmatch(name[:-1]) else name


def _known(name: str) -> str:
    found = KNOWN_SPELL.match(name)
    shadow = found and re.match(r" (?:on the wall|from|over|across)", name[found.end() :])
    return found[0] if found and not shadow else ""
