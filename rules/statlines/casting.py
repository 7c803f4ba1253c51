"""A monster's spells, from "Spells: sleep (x2), web" or "she casts hold person"."""

import re
from collections import Counter
from collections.abc import Iterator

from rules import limits
from rules.powers import Power
from rules.statlines.words import NUMBERS

# For a caster whose spells are not named.
SOME_SPELL = Power("spell", "a spell")

# Only in a sentence must a spell be one of these. After "Spells:" any name will do.
_KNOWN = """
    animate dead, bane, barkskin, bless, blight, blindness, blur, burning hands, call lightning,
    cause disease, cause fear, cause light wounds, cause serious wounds, charm, charm monster,
    charm person, chill touch, clairvoyance, cloudkill, color spray, colour spray, command,
    cone of cold, confusion, continual darkness, continual light, cure disease, cure light wounds,
    cure serious wounds, curse, darkness, death spell, detect evil, detect good, detect invisible,
    detect magic, dimension door, disintegrate, dispel magic, enlarge, entangle, esp, faerie fire,
    fear, feeblemind, finger of death, fire ball, fireball, flame strike, flesh to stone, fly,
    haste, heal, hold monster, hold person, hold portal, ice storm, insect plague, invisibility,
    knock, levitate, light, lightning bolt, magic missile, mirror image, phantasmal force,
    polymorph, polymorph other, polymorph self, protection from evil, protection from good,
    raise dead, ray of enfeeblement, read magic, resist cold, resist fire, sanctuary, scare, shield,
    shocking grasp, silence, sleep, slow, snake charm, stinking cloud, striking, suggestion,
    telekinesis, teleport, ventriloquism, wall of fire, wall of ice, wall of stone, web, wizard lock
"""
_NAMES = sorted((" ".join(name.split()) for name in _KNOWN.split(",")), key=len, reverse=True)
_KNOWN_SPELL = re.compile(rf"(?:{'|'.join(_NAMES)})\b", re.IGNORECASE)
_LEVEL = (
    r"(?:\d(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth)(?:[- ](?:level|lvl))?\b"
    r"|(?:level|lvl|l) ?\d\b|\(\d\)(?= [a-z])|\d(?= ?[-:)] )"
)
_LEVEL_MARK = re.compile(rf"(?:^|(?<=[ ,;(]))(?:{_LEVEL})(?: spells?\b)? ?[-:.)]? ?", re.IGNORECASE)
_LIST = re.compile(
    r"(?:(?:^|(?<=[;,.:(] )|(?<=\())spells?\b"
    r"(?! (?:as|like|resist|immun|and|or|are|is|have|do)\w*\b)"
    r"|\bspells?(?=[^.;,:]{0,30}:)|\b(?:memori[sz]ed|prepared|casts?)(?=:))"
    r"(?: (?:prepared|known|memori[sz]ed|available|carried|per day))?(?: ?\([^()]{0,40}\))?"
    rf"(?P<colon> ?[-:=])? (?P<list>(?:\([^()]*\)|[^.;()]|[.;](?= ?(?:{_LEVEL})))+)",
    re.IGNORECASE,
)
_CASTS = re.compile(
    r"\b(?:casts?|casting|knows|(?:has|have) (?:memori[sz]ed|prepared)"
    r"|(?:has|with)(?= the spells?))"
    r" (?P<list>(?:\([^()]*\)|[^.;()])+)",
    re.IGNORECASE,
)
_UNNAMED = re.compile(
    r"\bspell-?(?:caster|casting|use)\b|\b(?:casts?|uses?) (?:[\w-]+ ){0,3}spells?\b", re.I
)
_DENIED = re.compile(
    r"(?:\bnot|\bno|n't|\bcannot|\bnever|\bunable to|\bimmune to|\bscroll|\bbook|\bwand|\bring|\bvs"
    r"|\bversus|\bagainst|\bif|\bwhen)\b(?:(?!\bbut\b)[^.;]){0,30}$",
    re.IGNORECASE,
)
_TIMES = re.compile(
    r"[(\[]? ?(?:(?<![a-z])[x×] ?(?P<after>\d{1,2})\b"
    r"|\b(?P<before>\d{1,2}) ?(?:[x×](?![a-z])(?:/day)?|/day)"
    r"|\b(?P<word>once|twice|thrice|(?:two|three|four) times)(?: (?:a|per) day| daily)?) ?[)\]]?"
    r"|\((?P<bare>\d)\)|^(?P<first>\d) (?=[a-z])",
    re.IGNORECASE,
)
_OFTEN = {"once": 1, "twice": 2, "thrice": 3}
_BETWEEN = re.compile(r"(?:[,;/&.]|\b(?:and|or|then)\b)(?![^()]*\))(?!day)", re.IGNORECASE)
_FILLER = re.compile(r"^(?:(?:an?|the|his|her|its|their|either|spells?)\b:? ?)+", re.IGNORECASE)
_NO_SPELL = re.compile(r"(?i)(?:none|nil|no|n/a|see|as|special|any|varies|random|by|per)\b|\W*$|\d")


def times_in(text: str) -> int:
    """The 3 of "x3", "3/day" or "three times a day"; 0 if there is none."""
    found = _TIMES.search(text)
    if not found:
        return 0
    word = (found["word"] or "").lower().removesuffix(" times")
    return _OFTEN.get(word) or NUMBERS.get(word) or int(found[found.lastgroup or 0])


def take_spells(text: str) -> tuple[list[Power], str]:
    """The spells, and the text without them, so that "neutralize poison" is no poison."""
    spells: Counter[str] = Counter()
    unnamed = False

    def take(found: re.Match[str]) -> str:
        nonlocal unnamed
        if _DENIED.search(found.string, max(0, found.start() - 45), found.start()):
            return found[0]
        labelled = bool(found.groupdict().get("colon"))
        listed = list(_listed(found["list"], any_name=labelled))
        for name, times in listed:
            spells[name] += times
        unnamed |= labelled and not re.match(r"(?i)none|nil|no\b|n/a|-", found["list"])
        return ";" if labelled or listed else found[0]

    text = _CASTS.sub(take, _LIST.sub(take, text))
    powers = [
        Power("spell", name, amount=min(times, limits.HIT_DICE) if times > 1 else 0)
        for name, times in spells.items()
    ]
    vague = _UNNAMED.search(text)
    if not powers and (unnamed or (vague and not _DENIED.search(text[: vague.start()]))):
        powers = [SOME_SPELL]
    return powers, text


def _listed(text: str, *, any_name: bool) -> Iterator[tuple[str, int]]:
    for item in _BETWEEN.split(_LEVEL_MARK.sub(",", text)):
        times = times_in(item.strip()) or 1
        name = re.sub(r"\([^()]*\)|\[[^\[\]]*\]", " ", _TIMES.sub(" ", item.strip()))
        name = _FILLER.sub("", " ".join(name.split()).strip(" :-\"'"))
        name = re.sub(r" \d+(?:'| ?ft).*", "", name).lower()
        known = _KNOWN_SPELL.match(name)
        if any_name and not _NO_SPELL.match(name) and len(name.split()) <= 4:
            yield name[: limits.NAME].strip(), times
        elif known and not re.match(r" (?:on the wall|from|over|across)", name[known.end() :]):
            yield known[0], times
        elif name and not any_name:
            return
