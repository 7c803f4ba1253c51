"""Reading a condition as a GM types it: "asleep for three rounds", "cursed -2 to hit 1d4 days"."""

import re

from msgspec.structs import replace

from rules import clock, limits
from rules.conditions import COMMON, LONGEST, PETRIFIED, Condition, Lasts
from rules.dice import DASHES, Dice
from rules.errors import Malformed

_KNOWN = {
    "charmed": Condition("charmed", "day", puts_out=True, kind="charm"),
    **{
        name: Condition(name, "fight", puts_out=True)
        for name in ("unconscious", "knocked out", "webbed", "helpless")
    },
    **{condition.name: condition for condition in (*COMMON, PETRIFIED)},
}
_SPELLINGS = {
    "paralysed": ("paralyzed", "paralysis", "paralyse", "paralyze"),
    "asleep": ("sleeping", "sleep", "sleeps", "slept", "put to sleep"),
    "blinded": ("blind",),
    "stunned": ("stun",),
    "turned to stone": ("petrified", "turns to stone"),
}
_KNOWN |= {other: _KNOWN[name] for name, others in _SPELLINGS.items() for other in others}
# A known condition keeps its effect with more said of it: "fast asleep", "held by the ogre".
_KNOWN_WITH_MORE = re.compile(
    rf"(?:(?:is|are|falls?|fast|sound|\w+ly) )*({'|'.join(_KNOWN)})"
    r"(?:[,;:]? (?:(until|till|while)|by|from|in|on|with|for)\b.*| ?[(,;:].*)?",
    re.I,
)

_NUMBERS = {
    word: number
    for number, word in enumerate(
        re.findall(
            r"\w+",
            "one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
            "fifteen sixteen seventeen eighteen nineteen twenty",
        ),
        start=1,
    )
} | {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "a couple of": 2, "a dozen": 12}
_NUMBER = "|".join(_NUMBERS)
_UNIT = r"(?:round|rnd|rd|turn|hour|hr|day|week|minute|min)s?\b"
_TURNS_IN = {"turn": 1, "hour": clock.HOUR, "hr": clock.HOUR, "day": clock.DAY, "week": clock.WEEK}
_DICE = r"\d{0,3}d\d{1,3}(?: ?[+-] ?\d{1,3})?|\d{1,6}(?:(?:-| to )\d{1,6})?"
_MORE = r"(?: (?:more|full|whole|combat))?"

_COUNT_IN_WORDS = re.compile(
    rf"\b({_NUMBER})(?:[ -]({_NUMBER}))?(?=(?: to \w+)?{_MORE} {_UNIT})", re.I
)
_DAMAGE = re.compile(
    rf"\b({_DICE})(?: (?:hp|damage|dmg))? ?(?:/|a |per |each |every ) ?round\b", re.I
)
_CHANGE = re.compile(r"([+-]\d{1,3}) ?(?:to |on )?(hit|attacks?|saves?|ac)\b", re.I)
_CHANGED = {"h": "to_hit", "at": "to_hit", "s": "to_save", "ac": "to_ac"}
_DURATION = re.compile(
    rf"\b(?:for )?(?:the next )?(?<!\d[.,/])(?<!half )(an?(?= )|{_DICE}){_MORE}[ -]?({_UNIT})", re.I
)

_UNTIL = r"(?:until|till?)"
_WHOSE = r"(?:(?:the|its|his|her|their|my) )?"
_THROUGH = rf"(?:(?:for )?(?:the )?rest of|{_UNTIL} (?:the )?end of|for|all) (?:the |this )?"
_FIGHT = r"(?:fight|combat|battle|encounter)"
# Ends that are named and not counted, each with what it makes of the condition.
_ENDS: dict[str, dict[str, object]] = {
    rf"(?:{_UNTIL} (?:the )?end of|{_UNTIL} after|through|for) {_WHOSE}next (?:round|turn)": {
        "lasts": "rounds", "left": 1,
    },
    rf"{_UNTIL} (?:(?:the )?(?:start|beginning) of )?{_WHOSE}next (?:round|turn)"
    rf"|{_UNTIL} (?:the |this )?round ends|{_THROUGH}round|this round": {
        "lasts": "rounds", "left": 1, "fresh": False,
    },
    rf"{_THROUGH}{_FIGHT}|{_UNTIL} (?:the |this )?{_FIGHT} (?:ends|is over)": {
        "lasts": "fight", "left": 0,
    },
    rf"{_THROUGH}day|today|{_UNTIL} (?:tomorrow|midnight|(?:the )?day ends)": {
        "lasts": "day", "left": 0,
    },
    rf"{_UNTIL} lifted|permanently|for ?ever|for good": {"lasts": "lifted", "left": 0},
}  # fmt: skip
_UNREAD_TIME = re.compile(
    rf"(?:\d|\b(?:for|{_UNTIL}|few|several|some|many|next|half)\b[\w ]*? )"
    rf" ?(?:{_UNIT}|(?:second|sec|month|year)s?\b)"
    rf"|\b{_UNTIL} (?:the |next )*(?:dawn|dusk|morning|noon|sun(?:rise|set)|night(?:fall)?)\b"
    rf"|^(?:{'|'.join(_KNOWN)})(?: for)? (?:{_DICE}|{_NUMBER}) ?r?$",
    re.I,
)


def parse(text: str) -> tuple[Condition, Dice | None]:
    """The condition, and the dice for its length if that is rolled."""
    rest = " ".join(text.translate(DASHES).replace("·", " ").split())
    rest = re.sub(r"(?i)\bhalf an hour\b", f"{clock.HOUR // 2} turns", rest)
    rest = _COUNT_IN_WORDS.sub(_in_digits, rest)
    changes: dict[str, object] = {}
    length = None
    if found := _DAMAGE.search(rest):
        changes["damage"], rest = _dice(found[1]), _without(found)
    while found := _CHANGE.search(rest):
        if abs(int(found[1])) > limits.MODIFIER:
            raise Malformed(f"A condition adds or takes at most {limits.MODIFIER}.")
        field = next(to for start, to in _CHANGED.items() if found[2].lower().startswith(start))
        changes[field], rest = int(found[1]), _without(found)
    if found := _DURATION.search(rest):
        changes["lasts"], length = _length(found[1].lower(), found[2].lower().removesuffix("s"))
        changes["left"], rest = length.low, _without(found)
    else:
        for words, end in _ENDS.items():
            if found := re.search(rf"\b(?:{words})\b", rest, re.I):
                changes, rest = changes | end, _without(found)
                break
    return replace(_named(rest), **changes), length if length and length.count else None


def _without(found: re.Match[str]) -> str:
    return f"{found.string[: found.start()]} {found.string[found.end() :]}"


def _in_digits(found: re.Match[str]) -> str:
    return str(sum(_NUMBERS.get(word.lower(), 0) for word in found.groups("")))


def _dice(text: str) -> Dice:
    return Dice.parse(text.lower().replace(" to ", "-").replace(" ", ""))


def _length(number: str, unit: str) -> tuple[Lasts, Dice]:
    dice = Dice.fixed(1) if number in ("a", "an") else _dice(number)
    # A round is a minute.
    turns = _TURNS_IN.get(unit)
    dice = Dice(dice.count, dice.sides, dice.bonus, turns or 1)
    if not 1 <= dice.low <= dice.high <= LONGEST:
        raise Malformed(f"A condition lasts from 1 to {LONGEST:,} rounds or turns.")
    return ("turns" if turns else "rounds"), dice


def _named(rest: str) -> Condition:
    """The condition that is named by what is left once its numbers are read."""
    name = " ".join(re.sub(r"\(\s*\)", "", rest).split()).strip(" ,;:.!-")
    if not name or len(name) > limits.NAME:
        raise Malformed(f"Name it in up to {limits.NAME} letters, like “asleep 3 rounds”.")
    if _UNREAD_TIME.search(name):
        raise Malformed(
            f"How long is “{name}”? Give one length in rounds, turns, hours, days or weeks, "
            "like “asleep 3 rounds”."
        )
    if known := _KNOWN.get(name.lower()):
        return known
    found = _KNOWN_WITH_MORE.fullmatch(name)
    if not found or not (known := _KNOWN.get(found[1].lower())):
        return Condition(name)
    known = replace(known, name=name)
    return replace(known, lasts="lifted", left=0) if found[2] else known
