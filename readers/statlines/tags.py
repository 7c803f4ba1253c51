"""Powers as a line of tags, such as "poison on sting; regenerates 3; casts sleep ×2"."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import get_args

from readers.statlines.phrases import find_powers
from readers.statlines.reading import quoted
from readers.statlines.terms import with_terms
from readers.statlines.tidying import storable
from rules import limits
from rules.conditions import Bane
from rules.dice import Dice
from rules.errors import Malformed
from rules.monsters import powers
from rules.monsters.powers import Kind, Power, Powers

_DICE = r"\d*d\d+(?:[-+]\d+)?(?:[x×]\d+)?|\d+(?:-\d+)?"
_ON = r"(?: on (?P<name>.+))?"
_USES = (
    r"(?: (?P<amount>\d{1,9}) ?/ ?day)?(?P<own_hp> for its current hp)?"
    r"(?P<halves> \(?save for half\)?)?"
)
_A_ROUND = rf"(?: (?P<dice>{_DICE})(?: a round|/round)?)?"
_TAGS: list[tuple[Kind, re.Pattern[str]]] = [
    ("breath", re.compile(rf"(?P<name>.*?) ?\bas a breath{_USES}", re.I)),
    ("poison", re.compile(rf"poison(?: (?P<dice>{_DICE}))?{_ON}", re.I)),
    (
        "paralysis",
        re.compile(rf"paralysis(?: (?P<dice>{_DICE}) (?P<unit>round|turn)s?)?{_ON}", re.I),
    ),
    ("petrification", re.compile(rf"(?:turns? to stone|petrification){_ON}", re.I)),
    ("blood drain", re.compile(rf"blood drain{_A_ROUND}{_ON}", re.I)),
    ("constriction", re.compile(rf"constriction{_A_ROUND}{_ON}", re.I)),
    ("energy drain", re.compile(rf"energy drain(?: (?P<amount>\d{{1,9}}) levels?)?{_ON}", re.I)),
    (
        "regeneration",
        re.compile(r"regenerates (?P<amount>\d{1,9})(?: after (?P<delay>\d{1,9}) rounds?)?", re.I),
    ),
    ("only silver", re.compile(r"only silver(?: or magic)?(?: harms it)?", re.I)),
    ("only magic", re.compile(r"only magic(?: harms it)?", re.I)),
    ("undead", re.compile(r"undead", re.I)),
    ("immunity", re.compile(rf"immune to (?P<name>{'|'.join(get_args(Bane)[1:])})", re.I)),
    (
        "spell",
        re.compile(r"(?:casts?|spells?:) (?P<name>.+?)(?: ?[x×] ?(?P<amount>\d{1,9}))?", re.I),
    ),
    ("breath", re.compile(rf"(?P<name>(?:[a-z]+ )?(?:breath|gaze)){_USES}", re.I)),
]
_PIECE = re.compile(r"(?:“[^“”]*”|[^,;])+")
_LISTS = {"spell": "casts", "immunity": "immune to"}
_EXAMPLES = (
    "poison on sting; paralysis 1d4 turns; turns to stone; blood drain 1d4; energy drain; "
    "regenerates 3 after 2 rounds; only silver; only magic; undead; immune to sleep; "
    "breath 3/day for its current hp (save for half); casts web"
)
LONGEST = powers.MOST * (limits.NAME + 70)


def format_powers(held: Iterable[Power]) -> str:
    return "; ".join(map(str, held))


@lru_cache(maxsize=256)
def read_powers(text: str) -> Powers:
    """Tags, or plain phrases for them. Nothing is guessed: what is unclear is refused."""
    if len(text) > LONGEST:
        raise Malformed(f"That is too long: at most {LONGEST:,} characters.")
    text = " ".join(storable(text).strip().replace("\n", ";").split())
    found: list[Power] = []
    for piece in _PIECE.finditer("" if text.lower() in ("none", "-") else text):
        if tag := piece[0].strip(" ."):
            # "casts sleep, web" and "immune to sleep, poison" go on after a comma.
            goes_on = found and text[piece.start() - 1] == ","
            terms = [finding.terms for finding in find_powers(tag) if finding.terms]
            if terms and found and found[-1].kind == "breath" and not _exactly(tag):
                found[-1] = with_terms(found[-1], terms)
            else:
                found += _read(tag, _LISTS.get(found[-1].kind, "") if goes_on else "")
    if len(found) > powers.MOST:
        raise Malformed(f"A monster has at most {powers.MOST} powers.")
    return tuple(dict.fromkeys(found))


def _read(tag: str, lead: str) -> list[Power]:
    listed = _exactly(f"{lead} {tag}") if lead else None
    if listed and listed.kind == "immunity":
        return [listed]
    if power := _exactly(tag):
        return [power]
    found = find_powers(tag)
    whole = all(finding.power and finding.power != Power("regeneration") for finding in found)
    if found and whole and not any(finding.doubt or finding.blow for finding in found):
        return [finding.power for finding in found if finding.power]
    if listed:
        return [listed]
    raise Malformed(f"{quoted(tag)} is not a power; keep it in the notes. Powers are {_EXAMPLES}.")


def _exactly(tag: str) -> Power | None:
    for kind, pattern in _TAGS:
        if found := pattern.fullmatch(tag):
            return _power(kind, found.groupdict(""))
    return None


def _power(kind: Kind, parts: dict[str, str]) -> Power:
    name = parts.get("name", "").removeprefix("“").removesuffix("”")
    amount = int(parts.get("amount") or 0)
    if len(name) > limits.NAME:
        raise Malformed(f"{quoted(name)} is longer than {limits.NAME} characters.")
    if parts.get("amount") and not 1 <= amount <= limits.HIT_DICE:
        raise Malformed(f"A power's number goes from 1 to {limits.HIT_DICE}.")
    if int(parts.get("delay") or 0) > limits.HIT_DICE:
        raise Malformed(f"A delay is at most {limits.HIT_DICE} rounds.")
    return Power(
        kind,
        name.lower() if kind == "immunity" else name,
        Dice.parse(parts["dice"]) if parts.get("dice") else None,
        0 if amount == 1 and kind in ("spell", "energy drain") else amount,
        parts.get("unit", "").lower() == "round",
        save_halves=bool(parts.get("halves")),
        deals_own_hp=bool(parts.get("own_hp")),
        delay=int(parts.get("delay") or 0),
    )
