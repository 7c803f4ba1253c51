"""How many and how much: figures, dice and number words, and sums of money."""

import re
from collections.abc import Iterator
from decimal import Decimal

from readers.modules.signs import near
from readers.modules.words import LINKS, VERBS
from readers.statlines.words import NUMBERS
from rules.dice import Dice
from rules.errors import Malformed
from rules.items.money import COINS, METALS

_UNITS = NUMBERS | {"seventy": 70, "eighty": 80, "ninety": 90}
_SCALES = {"dozen": 12, "score": 20, "hundred": 100, "thousand": 1000}
_GROUPS = {"pair": 2, "couple": 2, "brace": 2, "trio": 3}
_UNIT = "|".join(sorted(_UNITS, key=len, reverse=True))
_SCALE = "|".join(_SCALES)

FIGURE = r"(?:(?:\d{1,3}(?:[,.]\d{3}){1,3}|\d{1,12})(?:\.\d{1,2})?(?!\d))"
DICE = rf"\d{{0,3}}d(?:\d{{1,4}}|%)(?: ?[-+] ?\d{{1,4}}(?![\dd]))?(?: ?[x×*] ?{FIGURE})?"
RANGE = rf"{FIGURE}(?:[-–]| to ){FIGURE}"
WORDS = (
    rf"(?:(?:an? )?half[- ](?:a )?dozen|(?:an? )?(?:{'|'.join(_GROUPS)}) of|a single"
    rf"|(?:an?|{_UNIT})[- ](?:{_SCALE})\b(?: (?:and )?(?:{_UNIT})(?:-(?:{_UNIT}))?\b| of\b)?"
    rf"|(?:{_UNIT})(?:-(?:{_UNIT}))?\b)"
)
START = r"(?<![\w#])(?<![^p]/)(?<!\d[.,])"
AMOUNT = rf"(?:{DICE}|{RANGE}|{FIGURE}|{WORDS})"

_METAL = "|".join(METALS)
_COIN = (
    r"(?:(?:loose )?[csegp]p(?:['’]?s)?\b|[csegp]\. ?p\b\.?"
    rf"|(?:(?:old|ancient|loose|tarnished|shiny|assorted) )?(?:{_METAL})(?:en)?"
    r"[ -](?:pieces?|coins?|pcs|ones)\b"
    rf"|(?<=\d\d )(?:{_METAL}) (?:crowns|ducats|florins|marks|sovereigns|pennies|shillings)\b"
    # "500 gold" is money, but "4 gold rings" is not.
    rf"|(?:{_METAL})s?\b(?=$|[,.;:!)\]\n]| \(| (?:and|in|each|or|per|for|on|if|is|are|to|plus"
    r"|inside|within|under|hidden|worth|from|at|with|as|but|total|lies?|apiece|between|among|scattered)\b))"
)
# "1 200 gp" and "3'000 cp", but "3 100 gp gems" are three, and "room 4 200 gp" is in room 4.
_GAP = "[ '’\u2009\u202f]"
_NO_NOUN = rf"(?:{'|'.join(sorted(LINKS | VERBS))}|coins|pieces)\b"
_SPACED = (
    rf"(?<!room )(?<!area )(?<!hp )(?<!hd )(?<!ac )(?<!\d )(?<!\d, )"
    rf"[1-9]\d{{0,2}}(?:{_GAP}\d{{3}}){{1,3}}"
    rf"(?! ?[csegp]p (?:(?!{_NO_NOUN})[a-z]+ )?(?!{_NO_NOUN})[a-z]+[^su\W]s\b)"
)
_THOUSANDS = r"\d{1,3}(?:\.\d)?k"
_OF_MONEY = re.compile(rf"[csegp](?<![a-z].)\.? ?ps?(?![a-z])|{_METAL}")
MONEY = re.compile(
    rf"{START}(?P<amount>{_SPACED}|{_THOUSANDS}|{AMOUNT})\)?[ -]?(?P<coin>{_COIN})", re.IGNORECASE
)


def sums_of_money(text: str) -> Iterator[re.Match[str]]:
    return near(_OF_MONEY, MONEY, text)


def coin_of(text: str) -> str:
    text = text.lower().removeprefix("loose ")
    metal = re.search(_METAL, text)
    return METALS[metal[0]] if metal else f"{text[0]}p"


def figure_of(text: str) -> Decimal:
    return Decimal(re.sub(r"[,.](?=\d{3})", "", text))


def _closed_up(text: str) -> str:
    if re.fullmatch(_THOUSANDS, text, re.IGNORECASE):
        return str(int(Decimal(text[:-1]) * 1000))
    return re.sub(rf"(?<=\d){_GAP}(?=\d{{3}})", "", text)


def amount_of(text: str) -> int | Dice:
    """Raises Malformed for a fraction, and for dice that cannot be rolled."""
    text = _closed_up(text.lower())
    if not re.search(r"[\d%]", text):
        return _spelt(text)
    if re.fullmatch(FIGURE, text):
        if figure_of(text) % 1:
            raise Malformed(f"{text} is not a whole number.")
        return int(figure_of(text))
    text = re.sub(r"[,.](?=\d{3})", "", text).replace(" to ", "-")
    if scaled := re.fullmatch(r"(\d+?)(0+)[-–](\d+)\2", text):
        # 100-600 is 1d6×100.
        text = f"{scaled[1]}-{scaled[3]}×1{scaled[2]}"
    dice = Dice.parse(text)
    return dice if dice.count else dice.low


def amount_or_none(text: str) -> int | Dice | None:
    try:
        return amount_of(text)
    except Malformed:
        return None


def _spelt(text: str) -> int:
    if "half" in text:
        return 6
    total = 0
    for word in re.split(r"[- ]", text):
        total = (total or 1) * _SCALES[word] if word in _SCALES else total
        total += _UNITS.get(word, 0) + _GROUPS.get(word, 0)
    return total or 1


def gold_of(money: re.Match[str]) -> Decimal:
    """A match of MONEY as a worth in gold pieces. A rolled worth is taken at its average."""
    text = _closed_up(money["amount"])
    if re.fullmatch(FIGURE, text):
        number = figure_of(text)
    elif ends := re.fullmatch(rf"({FIGURE})(?:[-–]| to )({FIGURE})", text):
        number = (figure_of(ends[1]) + figure_of(ends[2])) // 2
    else:
        amount = amount_or_none(text) or 0
        number = Decimal(int(amount.mean) if isinstance(amount, Dice) else amount)
    return round(number * COINS[coin_of(money["coin"])], 2)
