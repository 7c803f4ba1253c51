"""Potions, scrolls, enchanted arms and other magic things, as prose names them."""

import re
from collections.abc import Iterator

from readers.modules import amounts
from readers.modules.amounts import AMOUNT, DICE, START
from readers.modules.signs import near
from readers.modules.words import ARMS, LINKS, VERBS, WONDERS
from rules import limits
from rules.dice import Dice
from rules.items.naming import singular
from rules.items.treasure import Find

# Where some words begin and end.
Place = tuple[int, int]

_COUNT = rf"{START}(?:(?P<count>{AMOUNT})(?: ?[x×])? )?"
_STOP = "|".join(sorted((LINKS | VERBS) - {"hold", "sleep", "find", "watch"}))
_WORD = rf"(?!(?:{_STOP})\b)[^\W\d_][\w'’/-]*"
# A spell or a power: "cure light wounds", "protection from evil", "stone to flesh".
_POWER = (
    rf"(?:the )?{_WORD}(?: {_WORD}){{0,3}}"
    rf"(?:(?:(?<=protection) (?:from|vs\.?|against)|(?<=speak) with|(?:(?<=stone)|(?<=flesh)) to"
    rf"| of) {_WORD}(?: {_WORD})?)?"
)
_SORT = r"(?:(?:clerical|cleric|arcane|divine|magic-user|magic|magical|spell|mu) )*"
_ARM = (
    r"(?:(?:two-handed|short|long|great|bastard|battle|hand|war|morning|plate|chain|scale|ring"
    r"|leather|studded|light|heavy|silver|elven|dwarven|cursed|magic|flaming)[ -]){0,3}"
    rf"(?:{'|'.join(sorted(ARMS, key=len, reverse=True))})s?\b"
)
_BONUS = r"(?:\+ ?[1-9]|(?<![\w])-[1-3])(?![\d%]|d\d| ?(?:to|hp|dmg|damage|bonus|on|per|AC)\b)"

POTION = re.compile(
    rf"{_COUNT}(?:(?:potions?|elixirs?|philtres?|philters?) of (?P<power>{_POWER})"
    r"|(?P<sort>healing|invisibility|strength|speed|flying|levitation|growth) potions?\b)"
    rf"(?: \((?:heals? |cures? )?(?P<healing>{DICE})(?: ?hp)?\))?",
    re.IGNORECASE,
)
SCROLL = re.compile(
    rf"{_COUNT}{_SORT}(?P<form>scroll|spell ?book)s?"
    rf"(?: of (?P<power>{_POWER})| ?\((?P<listed>[^()\d]{{3,160}})\)"
    r"|(?::| (?:with|containing) (?:the |\w+ )?spells?:?) (?P<named>[^().;\d\n]{3,160}))",
    re.IGNORECASE,
)
ARMED = re.compile(
    rf"{_COUNT}(?:(?P<before>{_BONUS}) (?P<second>{_ARM})"
    rf"|(?P<first>{_ARM}(?: of protection)?),? ?\(?(?P<after>{_BONUS}))",
    re.IGNORECASE,
)
WONDER = re.compile(
    rf"{_COUNT}\b(?P<name>(?P<noun>{'|'.join(sorted(WONDERS))})(?: of (?P<power>{_POWER}))?)\b"
    r"(?: ?(?P<bonus>\+[1-5])\b)?(?: (?:\(|with )(?P<charges>\d{1,3} charges?))?",
    re.IGNORECASE,
)
# What each of those cannot do without, in lower case.
_SIGNS = {
    POTION: re.compile("potion|elixir|philt"),
    SCROLL: re.compile("scroll|spell ?book"),
    ARMED: re.compile(r"\+ ?[1-9]|[ (]-[1-3]"),
    WONDER: re.compile(rf"(?:{'|'.join(sorted(WONDERS))})(?: of | ?\+| \(| with \d)"),
}
POWERS = re.compile(
    r"protect|invisib|holding|striking|healing|regenerat|resist|elvenkind|displac|speed|levitat"
    r"|climbing|strength|power|wish|control|telep|flying|defen[cs]e|walking|storing|mastery",
    re.IGNORECASE,
)
HEALS = re.compile(r"heal|cure \w+ wounds", re.IGNORECASE)


def read_magic(text: str) -> list[tuple[Place, Find]]:
    """Each magic thing, with its place in the text."""
    finds = [*_potions(text), *_scrolls(text), *_arms(text)]
    starts = {place[0] for place, _ in finds}
    return finds + [(place, find) for place, find in _wonders(text) if place[0] not in starts]


def potion(name: str, count: int | Dice, healing: str | None) -> Find:
    if not HEALS.search(name):
        return Find(name[: limits.NAME], count=count)
    dice = amounts.amount_or_none(healing) if healing else None
    heals = dice if isinstance(dice, Dice) else None
    return Find(name[: limits.NAME], "potion", count, healing=heals)


def written(spell: str, count: int | Dice, *, book: bool) -> Find:
    name = f"{'Spell book' if book else 'Scroll'} of {spell}"[: limits.NAME]
    return Find(name, "book" if book else "scroll", count, spell=name.partition(" of ")[2])


def _count(found: re.Match[str]) -> int | Dice:
    return (found["count"] and amounts.amount_or_none(found["count"])) or 1


def _power(text: str) -> str:
    """A name printed in capitals ends where they do: "Potion of Healing glows"."""
    capitals = re.match(r"[A-Z]\S*(?: (?:(?:of|from|to|with|the|vs\.?) )*[A-Z]\S*)*", text)
    return capitals[0] if capitals else text


def _potions(text: str) -> Iterator[tuple[Place, Find]]:
    for found in near(_SIGNS[POTION], POTION, text):
        name = f"Potion of {_power(found['power'] or found['sort'])}"
        yield found.span(), potion(name, _count(found), found["healing"])


def _scrolls(text: str) -> Iterator[tuple[Place, Find]]:
    for found in near(_SIGNS[SCROLL], SCROLL, text):
        book = found["form"].lower() != "scroll"
        if found["power"]:
            yield found.span(), written(_power(found["power"]), _count(found), book=book)
            continue
        for spell in re.split(r",? and |, ?| & ", found["listed"] or found["named"]):
            if re.fullmatch(_POWER, spell.strip(), re.IGNORECASE):
                yield found.span(), written(spell.strip(), 1, book=book)


def _arms(text: str) -> Iterator[tuple[Place, Find]]:
    for found in near(_SIGNS[ARMED], ARMED, text):
        bonus = int((found["before"] or found["after"]).replace(" ", ""))
        name = f"{singular(found['first'] or found['second'])} {bonus:+}"
        yield found.span(), Find(name, count=_count(found), bonus=bonus)


def _wonders(text: str) -> Iterator[tuple[Place, Find]]:
    for found in near(_SIGNS[WONDER], WONDER, text):
        power = _power(found["power"] or "")
        # "A ring of mushrooms" and "a bag of flour" are not magic.
        named = power and (found["noun"].lower() == "wand" or POWERS.search(power))
        if named or found["charges"] or (power.istitle() and found["noun"].istitle()):
            name = f"{found['noun']} of {power}" if power else found["noun"]
            name += f" {found['bonus']}" if found["bonus"] else ""
            name += f" ({found['charges']})" if found["charges"] else ""
            bonus = int(found["bonus"] or 0)
            yield found.span(), Find(name[: limits.NAME], count=_count(found), bonus=bonus)
