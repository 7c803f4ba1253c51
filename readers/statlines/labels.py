"""The words that introduce a field. To teach the grammar a new one, add it to a table here."""

import re
from collections import defaultdict
from enum import StrEnum, auto

from msgspec import Struct

from readers.statlines.words import CLASSES


class Field(StrEnum):
    AC = auto()
    ASCENDING_AC = auto()
    DESCENDING_AC = auto()
    HD = auto()
    LEVEL = auto()
    HP = auto()
    ATTACKS = auto()
    DAMAGE = auto()
    MOVEMENT = auto()
    MORALE = auto()
    FEARLESS = auto()
    APPEARING = auto()
    INITIATIVE = auto()
    ACTIONS = auto()
    NOTES = auto()
    # Powers as tags, which are taken to the letter.
    POWERS = auto()
    # The last two are only kept as notes. Numbers in a SPECIAL are never the monster's own.
    SPECIAL = auto()
    OTHER = auto()


# A space in a spelling may be left out or follow a full stop. Letter case does not matter.
ABBREVIATIONS = {
    Field.AC: "ac, a c",
    Field.DESCENDING_AC: "dac, desc ac",
    Field.ASCENDING_AC: "aac, asc ac",
    Field.HD: "hd, h d",
    Field.LEVEL: "lv, lvl",
    Field.HP: "hp, hps, h p, htk",
    Field.ATTACKS: "# at, # att, # atts, # atk, # atks, # attacks, # attack, # of attacks, #a, "
    "at, att, atts, atk, atks, attk, no att, no at, no atk",
    Field.DAMAGE: "d, dg, dm, dmg, dam, damg, d/a, dmg/att, dam/att, dmg/at",
    Field.MOVEMENT: "mv, mov, mvt, spd",
    Field.MORALE: "ml, mor, mrl",
    Field.APPEARING: "na, #app, #e, #enc, no app, no enc",
    Field.INITIATIVE: "init",
    Field.ACTIONS: "act",
    Field.SPECIAL: "sa, sd, sp, sq, sw, spec",
    Field.OTHER: "thac0, thaco, thac ø, sv, al, xp, exp, xpv, x p, cl/xp, cl, level/xp, "
    "level/x p, tt, tc, sz, mr, int, dx, ab, bab, bhb, fa, crit",
}
WORDS = {
    Field.AC: "armor class, armour class, armor, armour",
    Field.DESCENDING_AC: "descending ac, ac descending",
    Field.ASCENDING_AC: "ascending ac, ac ascending, ascending armor class, ascending armour class",
    Field.HD: "hit dice, hit die",
    Field.LEVEL: "level",
    Field.HP: "hit points, hit point, hit pts",
    Field.ATTACKS: "attacks, attack, attack(s), no of attacks, no attacks, number of attacks, "
    "attacks per round, attacks/round, attack rate",
    Field.DAMAGE: "damage, damage/attack, damage/attacks, damage per attack",
    Field.MOVEMENT: "move, movement, movement rate, speed",
    Field.MORALE: "morale",
    Field.FEARLESS: "fearless",
    Field.APPEARING: "no appearing, number appearing, # appearing, no encountered, "
    "number encountered",
    Field.INITIATIVE: "initiative",
    Field.NOTES: "notes",
    Field.POWERS: "powers played",
    Field.SPECIAL: "special, specials, special attacks, special attack, special defenses, "
    "special defences, special abilities, special qualities, spells, abilities, equipment, gear, "
    "powers, immunities, spells prepared, spells known, spells memorized, spells memorised",
    Field.OTHER: "save, saves, save as, saving throw, saving throws, alignment, treasure, "
    "treasure type, treasure class, hoard class, xp value, experience, experience points, size, "
    "frequency, % in lair, lair probability, magic resistance, intelligence, psionic ability, "
    "attack/defense modes, climate/terrain, organization, activity cycle, diet, dexterity, "
    "challenge level, challenge level/xp, level/xp value, level/x p value, attack bonus, to hit",
}
# These are also everyday words or other abbreviations ("20 sp", "Sw 24").
ONLY_IN_CAPITALS = {"sp", "sw"}
NEED_A_VALUE = {"at", "act", "na", "cl", "fa", "ab", "notes", "fearless", "powers"}
ARMOUR = {Field.AC, Field.ASCENDING_AC, Field.DESCENDING_AC}
CORE = ARMOUR | {Field.HD, Field.LEVEL, Field.HP, Field.ATTACKS, Field.DAMAGE}
UNSPELLED = str.maketrans("", "", "._:-")


def key(spelling: str) -> str:
    return "".join(spelling.casefold().translate(UNSPELLED).split())


def _spellings(table: dict[Field, str]) -> dict[str, Field]:
    return {word: field for field, listed in table.items() for word in listed.split(", ")}


SPELLINGS = _spellings(ABBREVIATIONS) | _spellings(WORDS)
FIELDS = {key(spelling): field for spelling, field in SPELLINGS.items()}
SHORT = {key(spelling) for spelling in _spellings(ABBREVIATIONS)}


def _pattern(spelling: str) -> str:
    parts = [re.escape(part) for part in spelling.split()]
    return (r"\." if len(spelling) == 3 and "#" not in spelling else r"\.?\s?").join(parts)


def _any_spelling() -> str:
    """Longest first, and grouped by first letter, which makes the search several times faster."""
    endings = defaultdict(list)
    for spelling in sorted(SPELLINGS, key=len, reverse=True):
        first = re.escape(spelling[0])
        endings[first].append(_pattern(spelling).removeprefix(first))
    return "|".join(f"{first}(?:{'|'.join(rest)})" for first, rest in endings.items())


LABEL = re.compile(
    r"(?=[a-z#%])(?<![^\W\d])(?<![#/])(?<![a-z]')(?P<word>"
    + _any_spelling()
    + r")(?![^\W\d]|'s)(?P<mark>\.{0,40}(?:\s?[:=]|\s?\|(?= ?[-\d]))?)\s{0,2}",
    re.IGNORECASE | re.ASCII,
)
NUMBER_AHEAD = re.compile(r"[-+(<\[]? ?[\d½¼⅓¾⅛]|[dD]\d")
NUMBER_BEHIND = re.compile(
    r"(?:(?:fights?|attacks?|fighting) as (?:an? )?|(?<![\w+/.-])(?<![-+] ))"
    r"(?P<number>(?:(?<=[,;:(] )(?:\d+, ?)+)?\d+(?:\+\d+)?|1-1|1/2|½|one|two|three|four)\s?$"
)
RATE = re.compile(r"/|per\b|a round|of\b|damage|dmg|drain|to\b")
# D is also a die, a saving throw and Dexterity.
D_AS_DAMAGE = re.compile(
    r"[:.]?\s?\d+\s?(?:-\s?\d|d\s?\d)|:|\.?\s(?:d\d|[a-z(]{2})"
    r"|\s\d+(?!\d|,?\s(?:w|c|cn|co|con|ch|p|i)\s?[-+]?\d)|\d(?=[,;)]|$)",
    re.IGNORECASE,
)
DIE = re.compile(r"[dD]\d{1,2}(?![-\dd]| - ?\d)")
NOT_A_LONE_NUMBER = re.compile(r"\D|\d+[-d]\d")
BLOW = re.compile(r"(?:\d+ )?attacks? \(")
ALIGNMENT = re.compile(r"(?:[lnc][gne]?|lawful|neutral|chaotic|any)\b", re.IGNORECASE)
CLASS_AHEAD = re.compile(rf"\d+ (?:\w+ )?(?:{CLASSES})\b", re.IGNORECASE)


class Label(Struct):
    field: Field
    word: str
    start: int
    value_start: int
    # A number, a colon or capitals leave no doubt that it is a label and not a word of prose.
    firm: bool = True
    # It follows its number, as in "16 hp".
    trailing: bool = False
    # Where the brackets around it open and close.
    brackets: tuple[int, int] | None = None


def opens_a_field(text: str, position: int) -> bool:
    before = text[max(0, position - 3) : position].rstrip(" -")
    return not before or before[-1] in ",;|([\n.:"


def find_labels(text: str) -> list[Label]:
    labels: list[Label] = []
    for found in LABEL.finditer(text):
        last = labels[-1] if labels else None
        label = _trailing(text, found, last) or _leading(text, found)
        # In "Atk bite (1d4), attack (1d6)" the second word is a blow with no name.
        if not label or (last and last.field is Field.ATTACKS and BLOW.match(text, label.start)):
            continue
        if last and last.value_start >= label.start:
            # "Damage: Special" and "Treasure Type: D" are one field each.
            if not label.firm or label.word == "d":
                continue
            # In "Hellhound, 3 HD: AC 4" the name ends in what looks like a label.
            if last.field in CORE and text.endswith(": ", 0, label.start):
                labels.pop()
        labels.append(label)
    return labels


def _trailing(text: str, found: re.Match[str], last: Label | None) -> Label | None:
    word = key(found["word"])
    field = FIELDS[word]
    if field not in (Field.HP, Field.HD) and word not in ("attack", "attacks"):
        return None
    joined = text[found.start() - 1 : found.start()].isdigit() and not found[0][-1].isalpha()
    leads = found["mark"].strip(".") or (
        NUMBER_AHEAD.match(text, found.end()) and not joined and "\n" not in found[0]
    )
    # "2 attacks: 1d6" has its number on both sides.
    both = found["word"] in ("attack", "attacks") and text.endswith(
        (", ", "; "), 0, found.start() - 2
    )
    if (leads and not both) or RATE.match(text, found.end()):
        return None
    earliest = max(found.start() - 60, last.value_start + 1 if last else 0)
    behind = NUMBER_BEHIND.search(text, earliest, found.start())
    if not behind or ("\n" in behind[0] and NUMBER_AHEAD.match(text, found.end())):
        return None
    return Label(field, word, behind.start(), behind.start("number"), firm=False, trailing=True)


def _leading(text: str, found: re.Match[str]) -> Label | None:
    word = key(found["word"])
    firm = _firmness(text, found, word)
    return None if firm is None else Label(FIELDS[word], word, found.start(), found.end(), firm)


def _firmness(text: str, found: re.Match[str], word: str) -> bool | None:
    """True for a label beyond doubt, False for a likely one, None for an ordinary word."""
    typed, field = found["word"], FIELDS[word]
    number = bool(NUMBER_AHEAD.match(text, found.end()))
    has_value = number or bool(found["mark"].strip("."))
    opens = opens_a_field(text, found.start())
    after_a_word = not opens and text[max(0, found.start() - 2) : found.start()].strip().isalpha()
    prose = typed.islower() and after_a_word

    if word == "d":
        return _is_damage(text, found) or None
    if word == "level":
        return (number and opens and not CLASS_AHEAD.match(text, found.end())) or None
    if word in ("armor", "armour"):
        return (number and not prose) or None
    if word in ONLY_IN_CAPITALS and not typed.isupper():
        return None
    if word in NEED_A_VALUE and not (typed.isupper() and word in SHORT):
        return (has_value and not prose) or None
    if has_value:
        return not prose or word in SHORT or field in CORE - {Field.ATTACKS} or None
    if word == "al" and ALIGNMENT.match(text, found.end()):
        return True
    if field in (Field.HP, Field.LEVEL, Field.INITIATIVE, Field.ACTIONS):
        return None
    if word in SHORT:
        if field not in (Field.AC, Field.HD) and (typed.isupper() or field is Field.ATTACKS):
            return True
        return None if after_a_word else False
    if field is not Field.OTHER and (after_a_word or text.endswith(("+ ", "+"), 0, found.start())):
        return None
    mid_line = opens and not text.endswith("\n", 0, found.start())
    takes_words = field in (Field.ATTACKS, Field.DAMAGE, Field.MOVEMENT)
    return False if not typed.islower() or (takes_words and mid_line) else None


def _is_damage(text: str, found: re.Match[str]) -> bool:
    start, end = found.span()
    capital, spaced = found["word"] == "D", found[0] != found["word"]
    if not D_AS_DAMAGE.match(text, found.end("word")):
        return False
    if text[max(0, start - 1) : start].isdigit():
        return capital and spaced
    if not spaced and DIE.match(text, start):
        return False
    # A small d is a label in "d 1-6" and ", d 2", and a die in "2 d 6".
    opens = opens_a_field(text, start)
    if capital or (opens and spaced):
        return True
    return (opens or spaced) and bool(NOT_A_LONE_NUMBER.match(text, end))
