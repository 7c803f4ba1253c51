"""One list of attacks or of damage, cut into its parts: "2 claws (1d3), bite 1d6 + poison"."""

import re
from collections.abc import Iterator

from msgspec import Struct

from readers.statlines.numbers import HAS_DICE, ROLLED, dice_of
from readers.statlines.reading import Doubt, quoted
from readers.statlines.words import BLOWS, EFFECTS, FILLER, NUMBERS, POWERS, nouns
from rules import limits
from rules.dice import Dice
from rules.errors import Malformed
from rules.monsters.stats import BY_WEAPON
from rules.nouns import singular

_WORD = "|".join(NUMBERS)
MARK = re.compile(
    r"[()\[\]]|[,;]? ?\b(?<!save )(?<! 1[89] )(?:or|and/or)\b|,? ?\b(?:and|then)\b|[,;&|]"
    r"|/(?! ?(?:round|rd|r|rnd|turn|day|hit|level|touch|attack)\b)",
    re.IGNORECASE,
)
_SIDE_BY_SIDE = re.compile(r"(\dd\d{1,3}(?:[-+]\d{1,3})?) (?=(?:\d{1,2}[x×])?\d{1,3}d\d)")
# "1d3 then clings and drains 1d4/round" is one blow.
_AFTER_A_HIT = re.compile(
    r"(?<=\d),? (?:and )?then ([^,;()]{1,80}(?:/ ?|per |a |each )round)\b", re.IGNORECASE
)
BRACKET = re.compile(r"[(\[]((?:[^()\[\]]|\([^()]*\))*)(?:[)\]]|$)")
LEADING_COUNT = re.compile(
    rf"(?:up to )?(?:(?P<figure>\d{{1,9}})(?: ?[x×](?![a-z]{{2}}) ?|× ?"
    rf"|(?= |$)(?! ?- ?\d)|(?=[a-z]{{3}}))"
    rf"|(?P<word>{_WORD})\b(?!-))",
    re.IGNORECASE,
)
ROLLED_COUNT = re.compile(rf"(?:\d{{1,3}} to \d{{1,3}}|{ROLLED})(?: ?[x×] )?", re.IGNORECASE)
TRAILING_COUNT = re.compile(
    r"(?:(?<![a-z])x|×) ?(\d{1,9})(?![\dd]| ?-\d)|\b(twice)\b", re.IGNORECASE
)
TO_HIT = re.compile(
    r"(?:\bat )?(?<![\d)])[-+](?: (?=\d+(?: to hit| *$)))?\d{1,2}"
    r"(?:/[-+]\d+)*(?![\d%]|d\d|-\d)(?: to hit)?"
)
RIDER = re.compile(r"\+|\bplus\b", re.IGNORECASE)
FIXED = re.compile(
    r"\d{1,9}(?=$| ?[+,;]| ?(?:hp|points?|pts?|damage|dmg|plus|or|each|by|with)\b| ?[x×] ?\d)",
    re.IGNORECASE,
)
WEAPON = re.compile(r"(?:(?:by|as|per) )?weapons?(?: type)?(?: ?(?P<bonus>[-+] ?\d{1,2})\b)?", re.I)
NOTHING = re.compile(r"(?:none|nil|no attacks?|n/a)\b|[-0](?:$|[,;.]| \()", re.IGNORECASE)
ASIDE = re.compile(
    r"see \w+$|(?:close|near|far)(?:/\w+)?$|thrown$|each$|.*\brange\b|\d+ ?(?:'|\"|ft)|or |[-+]\d"
    r"|\d+/(?!day)\w+$|[\d/]+'?$",
    re.IGNORECASE,
)


class Part(Struct):
    """Some like blows, with whatever this list says of them."""

    # What stood before it: "", ",", "/", ";", "and", "or" or ", or".
    joiner: str
    text: str
    count: int | None = None
    name: str = ""
    damage: Dice | None = None
    effect: str = ""
    by_weapon: bool = False
    # "all plus paralysis"
    for_all: bool = False


def cut(text: str) -> Iterator[tuple[str, str]]:
    """(joiner, piece) for each piece outside brackets."""
    depth = start = 0
    joiner = ""
    for mark in MARK.finditer(text):
        if mark[0] in "([":
            depth += 1
        elif mark[0] in ")]":
            depth = max(0, depth - 1)
        elif not depth:
            if piece := text[start : mark.start()].strip():
                yield joiner, piece
            word = mark[0].lower().strip()
            if word.endswith("or"):
                joiner = ", or" if word[0] == "," else "or"
            else:
                joiner = {",": ",", "/": "/", ";": ";", "|": ";"}.get(word, "and")
            start = mark.end()
    if piece := text[start:].strip():
        yield joiner, piece


def read_parts(text: str, doubts: list[Doubt], *, is_damage: bool, counts_only: bool) -> list[Part]:
    """`counts_only` is for attacks whose damage is printed apart: there "1-4" is a number of blows.

    Raises Malformed for dice that cannot be rolled.
    """
    # Square brackets group a routine in "[2 × claw (1d4), 1 × bite (1d8)] or breath".
    text = re.sub(r"(^|\bor )\[([^\[\]]*)\]", r"\1\2", text)
    text = re.sub(r"(?<=\d) d (?=\d)", "d", text).removesuffix(" -")
    text = _SIDE_BY_SIDE.sub(r"\1, ", text)
    text = _AFTER_A_HIT.sub(r" (\1)", text)
    text = re.sub(
        r"\bmissile fire\b|,? ?\bsee (?:below|text|above)\b| ?\(see \w+\)", _see_below, text
    )
    if is_damage:
        text = re.sub(r"(?<=\d) to (?=\d)", "-", text)
    else:
        text = re.sub(r" ?(?:\+|\bplus\b) (?=(?:\d ?[x×]? )?([a-z]+)(?![^(]*\)))", _adds, text)
    pieces = list(cut(text))
    choices = 1 + sum(joiner.endswith("or") for joiner, _ in pieces)
    if choices > limits.ROUTINES:
        raise Malformed(f"A monster has at most {limits.ROUTINES} routines to choose from.")
    if len(pieces) > choices * limits.ATTACKS:
        raise Malformed(f"Those are too many attacks: at most {limits.ATTACKS} a round.")
    return [_part(*piece, doubts, is_damage, counts_only) for piece in pieces]


def _see_below(found: re.Match[str]) -> str:
    stands_alone = found.string[: found.start()].strip().rpartition(" ")[2] in ("", "or")
    return " special" if stands_alone and "see" in found[0] else ""


def _adds(found: re.Match[str]) -> str:
    """A plus adds a blow in "2 claws + bite", and only a rider in "bite + poison"."""
    noun = singular(found[1])
    return " or " if noun == "breath" else " and " if noun in BLOWS else found[0]


def _part(joiner: str, text: str, doubts: list[Doubt], is_damage: bool, counts_only: bool) -> Part:
    part = Part(joiner, text, for_all=bool(re.match(r"(?i:all|each|both)\b|\+ ?[a-z]", text)))
    brackets = [inside.strip() for inside in BRACKET.findall(text)]
    rest = BRACKET.sub(" ", text).strip(" .")
    if is_damage:
        rest = re.sub(r"^(\d{1,2}) ?[x×@] ?(?=\d*d\d|\d+-\d)(.*)", r"\2 ×\1", rest)
        rest = re.sub(r"^(\d{1,2}) ([a-z ]+?) (?=\d*d\d|\d+-\d)(.*)", r"\2 \3 ×\1", rest)
    else:
        rest = _take_count(part, rest, doubts, counts_only)
    if times := TRAILING_COUNT.search(rest):
        part.count = (part.count or 1) * int(times[1] or 2)
        rest = rest[: times.start()] + rest[times.end() :]
    rest = _take_damage(part, rest.strip(), is_damage)
    if part.damage and re.match(r"\s*[.~_]?\d+(?:\s|$)", rest):
        doubts.append(Doubt("attacks", f"Damage {quoted(text)} was read as {part.damage}."))
    rest, *riders = RIDER.split(TO_HIT.sub(" ", rest, 1) if not part.damage else rest, maxsplit=1)
    part.name = _name(rest)
    part.effect = riders[0].strip() if riders else ""
    if is_damage and part.effect:
        _move_name_out_of_effect(part)
    for inside in brackets:
        _take_bracket(part, inside, doubts)
    _settle_name(part, is_damage)
    return part


def _take_count(part: Part, text: str, doubts: list[Doubt], counts_only: bool) -> str:
    rolled = ROLLED_COUNT.match(text)
    if rolled and (counts_only or _has_other_damage(part, rolled)):
        part.count = max(1, dice_of(rolled[0].lower().replace(" to ", "-").rstrip("x× ")).low)
        doubts.append(Doubt("attacks", f"{quoted(rolled[0])} attacks was read as {part.count}."))
        return text[rolled.end() :]
    found = LEADING_COUNT.match(text)
    if not found or re.match(r"\d+ ?(?:hp|points?|pts?|damage)\b", text):
        return text
    part.count = int(found["figure"]) if found["figure"] else NUMBERS.get(found["word"].lower(), 1)
    return text[found.end() :]


def _has_other_damage(part: Part, rolled: re.Match[str]) -> bool:
    """The range in "1-4 tentacles (1d6)" is a number of blows."""
    more_dice = HAS_DICE.search(BRACKET.sub(" ", part.text), rolled.end())
    if " to " in rolled[0].lower() or (more_dice and not RIDER.search(part.text)):
        return True
    return any(HAS_DICE.match(inside) for inside in BRACKET.findall(part.text))


def _take_damage(part: Part, text: str, is_damage: bool) -> str:
    """What is left, with a to-hit bonus before the dice dropped."""
    rider = re.search(r"(?:\+|\bplus\b) ?(?:[a-z]|\d*d\d)", text)
    found = HAS_DICE.search(text, 0, rider.start() if rider and rider.start() else len(text))
    if not found and is_damage:
        found = re.match(r"\d{1,9}\b(?! ?%| levels?)", text)
    found = found or re.search(r"\b\d{1,9}(?= ?(?:hp|points?|pts?|damage|dmg)\b)", text)
    if found and not (rider and 0 < rider.start() < found.start()):
        part.damage = dice_of(found[0])
        return TO_HIT.sub(" ", text[: found.start()]) + " " + text[found.end() :]
    weapon = WEAPON.match(text)
    if weapon and (is_damage or not text.lower().startswith("weapon")):
        _by_weapon(part, weapon)
        return "weapon " + text[weapon.end() :]
    return text


def _by_weapon(part: Part, found: re.Match[str]) -> None:
    part.damage = BY_WEAPON.plus(int((found["bonus"] or "0").replace(" ", "")))
    part.by_weapon = True


def _name(text: str) -> str:
    words = [word.strip(":.=\"'-") for word in text.split()]
    kept = [word for word in words if word and not re.search(r"\d|^[x×@]$|^/", word)]
    while kept and kept[0].lower() in FILLER:
        kept.pop(0)
    while kept and kept[-1].lower() in FILLER and kept[-2:] != ["magic", "missile"]:
        kept.pop()
    return " ".join(kept)


def _move_name_out_of_effect(part: Part) -> None:
    """In "1d6 + poison sting" the last word is the blow."""
    effect, _, last = part.effect.rpartition(" ")
    if effect and not part.name and singular(last.lower()) in BLOWS | POWERS - {"special"}:
        part.name, part.effect = last, effect.removesuffix(" by").removesuffix(" with")


def _take_bracket(part: Part, inside: str, doubts: list[Doubt]) -> None:
    if inside.startswith("effect: "):
        part.effect = inside.removeprefix("effect: ")
    elif times := re.fullmatch(r"[x×] ?(\d{1,3})|(\d{1,3}) ?[x×]", inside):
        part.count = int(times[1] or times[2])
    elif not part.damage and _take_bracketed_damage(part, inside, doubts):
        pass
    elif part.by_weapon and (dice := HAS_DICE.search(inside)):
        part.damage, part.by_weapon = dice_of(dice[0]), False
    elif not inside or ASIDE.match(inside) or HAS_DICE.fullmatch(inside):
        pass
    elif part.name in ("", "weapon") and _names_a_blow(inside):
        part.name = _name(TO_HIT.sub(" ", re.split(r",| or ", inside)[0]))
    elif not part.effect:
        part.effect = inside.removeprefix("+").removeprefix("plus ").strip()


def _names_a_blow(text: str) -> bool:
    words = nouns(text)
    return not words & EFFECTS and len(text.split()) <= (5 if words & BLOWS else 0)


def _take_bracketed_damage(part: Part, inside: str, doubts: list[Doubt]) -> bool:
    found = HAS_DICE.match(inside) or FIXED.match(inside)
    if not found:
        later = rf"(?:[;,:] ?|\b(?:for|dmg|damage|d|does) |^[-+]\d+ )(?P<dice>{ROLLED})"
        found = re.search(later, inside, re.IGNORECASE)
        if not found and not nouns(inside) & EFFECTS:
            found = re.search(rf"(?P<dice>{ROLLED})(?: damage| dmg)?$", inside, re.IGNORECASE)
    if found and re.match(r" (?:rounds?|turns?|days?|hours?)\b", inside[found.end() :]):
        return False
    if found:
        part.damage = dice_of(found.groupdict().get("dice") or found[0])
    elif found := WEAPON.match(inside):
        _by_weapon(part, found)
    else:
        return False
    rest = inside[found.end() :]
    if times := re.match(r" ?[x×] ?(\d{1,3})\b", rest):
        part.count, rest = int(times[1]), rest[times.end() :]
    if re.match(r" ?/ ?\d*d\d| ?/ ?\d+-\d", rest):
        doubts.append(Doubt("attacks", f"Only the first damage in {quoted(inside)} was taken."))
        return True
    rest = re.sub(r"^ ?(?:(?:hp|points?|pts?|of|damage|dmg|each)\b ?)*", "", rest)
    rest = re.sub(rf"^or (?:{WEAPON.pattern}|{ROLLED})", "", rest).strip()
    effect = re.sub(r"^(?:[+,;&]|plus\b|and\b) ?", "", rest)
    if effect and (rest[0] == "+" or not ASIDE.match(effect)):
        if not part.name and rest == effect and _names_a_blow(effect):
            part.name = _name(effect)
        else:
            part.effect = effect
    return True


def _settle_name(part: Part, is_damage: bool) -> None:
    """Words that turn out to be an effect, as in "D paralysis", are moved there."""
    words = nouns(part.name)
    if is_damage and part.joiner == "," and re.match(rf"{ROLLED} ?(?:/|per )r", part.text):
        part.name, part.damage, part.effect = "", None, part.text
    elif is_damage and not part.damage and words and words <= BLOWS | POWERS - EFFECTS:
        pass
    elif is_damage and part.name and not part.damage:
        part.name, part.effect = "", part.text.strip(" .")
        before, _, last = part.effect.rpartition(" ")
        first, _, after = part.effect.partition(" ")
        if before and singular(last.lower()) in BLOWS | POWERS - EFFECTS:
            part.name, part.effect = last, before
        elif after and singular(first.lower()) in BLOWS:
            part.name, part.effect = first, after
    elif words and words <= EFFECTS and not part.effect and (is_damage or not part.damage):
        part.name, part.effect = "", part.name
    if part.effect == "S":
        part.effect = "special"
    part.name = singular(part.name)
