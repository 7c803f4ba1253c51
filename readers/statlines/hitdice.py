"""Hit dice, class levels and hit points."""

import re

from msgspec import Struct

from readers.statlines.numbers import ROLLED, dice_of
from readers.statlines.reading import Doubt, quoted
from readers.statlines.words import CLASS_CODES, CLASSES
from rules import limits
from rules.dice import Dice
from rules.errors import Malformed
from rules.monsters.stats import HALF_DIE, HitDice

MEAN_HIT_DIE = 4.5

_UNIT = r" ?(?:hps?|h\.p\.|hit points?|hit pts|points?|pts?)(?![a-z])"
IN_HIT_POINTS = re.compile(rf"(?:{ROLLED}|\d{{1,9}}){_UNIT}", re.IGNORECASE)
HD = re.compile(
    r"(?:(?P<half>[½¼⅓¾⅛]|[13] ?/ ?[2348](?!\d)|0?[.,](?:5|25)|\\?half|< ?1|less than 1)"
    r"|(?P<count>\d{0,9})d(?P<sides>\d{1,9})|(?P<whole>\d{1,9})(?P<fraction> ?½|\.\d+| 1/2)?)(?!\d)"
    r"(?: ?(?P<sign>[-+]) ?(?P<bonus>\d{1,9})(?!\d| to hit)(?P<rolled>[-d]\d+)?)?"
    r"(?P<choice>(?:(?:, \d+)*,? (?:to|or) |/)\d+(?![-\dd]))?(?: ?(?:hd|hit dice)\b)?",
    re.IGNORECASE,
)
BRACKETED_HP = re.compile(
    rf"[(\[](?:(?:hp|hit points):? ?(?P<after>[^()\[\]]+)"
    rf"|(?P<before>[\dd][-+\dd,/x× ]*?{_UNIT}[^()\[\]]*))[)\]]",
    re.IGNORECASE,
)
HP_DICE = re.compile(rf"(?:{ROLLED})(?:{_UNIT})?(?: \((?P<mean>\d{{1,5}})\))?", re.IGNORECASE)
_WITH_ITS_DICE = re.compile(r"(\d{1,5}) \(?(\d{1,3}d\d{1,3}(?: ?[-+] ?\d{1,4})?)\)?(?= ?-?$)")
HP_ITEM = re.compile(
    r"(?P<first>\d{1,9})(?: ?[x×@] ?(?P<second>\d{1,9})| ?\([x×] ?(?P<times>\d{1,3})\))?"
    rf"(?![\d'\"%]|d\d| ?- ?\d)(?:{_UNIT})?(?: (?:each|ea\b\.?|apiece))?",
    re.IGNORECASE,
)
HP_SEPARATOR = re.compile(
    r"(?:,? and |,? & | ?[,/] ?| )(?=\d)(?!\d+ ?[x×]? (?!hp|hit|each|ea\b|and)[a-zA-Z]{2})"
)
LEVEL = re.compile(
    r"\b(?P<ordinal>\d{1,2})(?i:(?:st|nd|rd|th|d)?[- ](?:level|lvl))"
    r"|\b(?P<dice>\d{1,2}) ?(?i:hd)\b"
    rf"|\b(?:(?i:{CLASSES})[ :]{{0,2}}|(?i:{CLASS_CODES}) ?|(?i:level|lvl) |L)(?P<level>\d{{1,2}})"
    r"\b(?![-d]\d)|\b(?P<normal>NM|(?i:normal (?:man|human)))\b"
)
ABILITY_SCORES = re.compile(r"\b(?i:s|str):? ?\d{1,2}\b.{0,80}?\b(?i:ch|cha|chr):? ?\d{1,2}")


class HitPoints(Struct, frozen=True):
    listed: tuple[int, ...] = ()
    dice: Dice | None = None


class Toughness(Struct, frozen=True):
    """What an HD field holds: "3 (13 hp)" gives both, "50 hp" only the second."""

    hit_dice: HitDice | None = None
    hp: HitPoints = HitPoints()


def read_toughness(text: str, doubts: list[Doubt]) -> tuple[Toughness, str]:
    """The hit dice and the text left over. Raises Malformed past a limit."""
    if points := IN_HIT_POINTS.match(text):
        hp, _ = read_hit_points(points[0])
        most = hp.dice.high if hp.dice else max(hp.listed, default=0)
        return Toughness(HitDice(HALF_DIE) if 0 < most < 8 else None, hp), text[points.end() :]
    if found := HD.match(text):
        hit_dice, dice = _hit_dice(found, doubts)
        rest = text[found.end() :]
    elif level := LEVEL.match(text):
        hit_dice, dice, rest = _of_level(level), None, text[level.end() :]
    else:
        return Toughness(), text
    hp = HitPoints()
    if always := re.match(r" \(always (\d{1,9}) hp\)", rest):
        dice, rest = dice_of(always[1]), rest[always.end() :]
    elif bracket := BRACKETED_HP.search(rest, 0, 400):
        hp, _ = read_hit_points(bracket["after"] or bracket["before"])
        if re.search(r"(?i)(?:per |/)(?:hd|hit die|die|head)", bracket[0]):
            hp = HitPoints(_within_limits([each * hit_dice.level for each in hp.listed]))
        rest = rest[: bracket.start()] + rest[bracket.end() :]
    elif bare := re.match(r" ?\((\d{1,4}(?:, ?\d{1,4})*)\)", rest):
        hp, rest = read_hit_points(bare[1])[0], rest[bare.end() :]
        doubts.append(Doubt("hp", f"{quoted(bare[0])} after the hit dice was read as hit points."))
    return Toughness(hit_dice, HitPoints(hp.listed, hp.dice or dice)), rest


def _hit_dice(found: re.Match[str], doubts: list[Doubt]) -> tuple[HitDice, Dice | None]:
    bonus = int(found["sign"] + found["bonus"]) if found["bonus"] else 0
    count: float = HALF_DIE if found["half"] else int(found["whole"] or found["count"] or 1)
    dice = None
    unsure = bool(found["choice"] or found["rolled"] or found["fraction"])
    if found["sides"]:
        dice = dice_of(f"{int(count)}d{found['sides']}{bonus:+}")
        if count == 1 and dice.sides <= 4:
            count = HALF_DIE
    elif count == 1 and -8 < bonus <= -4:
        count, bonus, dice = HALF_DIE, 0, Dice.from_range(1, -bonus)
    elif 1 <= count < -bonus:
        bonus, unsure = 0, True
    if count > limits.HIT_DICE or abs(bonus) > limits.DICE_BONUS:
        raise Malformed(
            f"{quoted(found[0])} is too much: at most {limits.HIT_DICE} hit dice, "
            f"with a bonus of {limits.DICE_BONUS:,}."
        )
    hit_dice = HitDice(max(count, HALF_DIE), bonus)
    if unsure:
        doubts.append(Doubt("hd", f"HD {quoted(found[0])} was read as {hit_dice}."))
    return hit_dice, dice


def _of_level(found: re.Match[str]) -> HitDice:
    level = int(found["ordinal"] or found["dice"] or found["level"] or 0)
    return HitDice(max(level, HALF_DIE))


def class_level(text: str, doubts: list[Doubt]) -> HitDice | None:
    """The level in "C5", "Thief 6" or "2nd-level", which stands in for hit dice."""
    levels = [_of_level(found) for found in LEVEL.finditer(ABILITY_SCORES.sub("", text))]
    if len(set(levels)) > 1:
        doubts.append(Doubt("hd", "Several levels are given; the highest was taken."))
    return max(levels, key=lambda level: level.count, default=None)


def likely_hit_dice(hp: HitPoints) -> HitDice:
    if not hp.listed and not hp.dice:
        return HitDice(1)
    mean = hp.dice.mean if hp.dice and not hp.listed else sum(hp.listed) / len(hp.listed)
    return HitDice(min(max(round(mean / MEAN_HIT_DIE), HALF_DIE), limits.HIT_DICE))


def read_hit_points(text: str, *, times_first: bool = True) -> tuple[HitPoints, str]:
    """The hit points and the text left over. Raises Malformed past a limit."""
    text = text.lstrip("([")
    if rolled := HP_DICE.match(text):
        dice = dice_of(re.sub(rf"{_UNIT}| \(.*", "", rolled[0], flags=re.IGNORECASE))
        mean = _within_limits([int(rolled["mean"])]) if rolled["mean"] else ()
        return HitPoints(mean, dice), text[rolled.end() :]
    if both := _WITH_ITS_DICE.match(text):
        return HitPoints(_within_limits([int(both[1])]), dice_of(both[2])), text[both.end() :]
    listed: list[int] = []
    position = end = 0
    while item := HP_ITEM.match(text, position):
        hp, times = int(item["first"]), int(item["times"] or 1)
        if item["second"]:
            times, hp = hp, int(item["second"])
            # "2x9" is two with 9 as a rule, but "9 ×2" is 9 twice.
            if not times_first or re.search(r" [x×]\d", item[0]):
                times, hp = hp, times
        listed += [hp] * min(times, limits.COMBATANTS + 1)
        end = item.end()
        separator = HP_SEPARATOR.match(text, end)
        if not separator or len(listed) > limits.COMBATANTS:
            break
        position = separator.end()
    return HitPoints(_within_limits(listed)), text[end:]


def _within_limits(listed: list[int]) -> tuple[int, ...]:
    if len(listed) > limits.COMBATANTS:
        raise Malformed(f"List the hit points of at most {limits.COMBATANTS} monsters.")
    if not all(1 <= hp <= limits.HP for hp in listed):
        raise Malformed(f"Hit points go from 1 to {limits.HP:,}.")
    return tuple(listed)
