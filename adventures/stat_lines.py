"""The stat lines in a module's text, each with the controls to fight it or roll its reaction."""

import re
from collections.abc import Iterable, Sequence
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

import msgspec
from django.core import signing
from msgspec.structs import replace

from readers.modules import TITLE
from readers.modules.stat_lines import read_stat_lines
from readers.modules.stated import readings_of
from readers.statlines.armour import PLAUSIBLE, Armour, both_ways, prevailing
from rules.errors import Illegal
from rules.monsters.stats import Group

# Stands in a text for the controls of one of its stat lines. It is no character of anyone's.
_SIGN = "\ufdd1"
PLACE = re.compile(rf" ?{_SIGN}(\d+){_SIGN}")
# What closes a stat line, such as its emphasis, stays before the controls.
_CLOSING = re.compile(r"[)\]*_.,;]*")
_SALT = "stat line"


class Offer(NamedTuple):
    group: Group
    # The adventure that prints its figures, or 0: they may be the roster's.
    adventure_id: int = 0
    # The room in whose text it stands, or 0.
    room_id: int = 0

    @property
    def signed(self) -> str:
        """For a button's value, so that what is fought is what was shown."""
        return signing.Signer(salt=_SALT).sign_object(msgspec.to_builtins(self), compress=True)


def offered(signed: str) -> Offer:
    try:
        return msgspec.convert(signing.Signer(salt=_SALT).unsign_object(signed), Offer)
    except (signing.BadSignature, msgspec.ValidationError) as error:
        raise Illegal("This form is damaged. Reload the page.") from error


def in_its_modules_way(group: Group, others: Iterable[str]) -> Group:
    """An AC that could count either way goes as it does in most of the `others`, stat lines too."""
    monster = group.monster
    figure = _lone_ac(monster.source)
    if figure is None or not all(figure in plausible for plausible in PLAUSIBLE.values()):
        return group
    if direction := prevailing(Armour(_lone_ac(line)) for line in others):
        descending, ascending = both_ways(Armour(figure), direction)
        monster = replace(monster, ac_descending=descending, ac_ascending=ascending)
    return replace(group, monster=monster)


def _lone_ac(line: str) -> int | None:
    """Its figure, unless the line itself says which way that counts."""
    up, down = readings_of(line, "ascending"), readings_of(line, "descending")
    if up and down and up[0].monster.ac_ascending != down[0].monster.ac_ascending:
        return up[0].monster.ac_ascending
    return None


def with_places(text: str, title: str, known: Sequence[Group]) -> tuple[str, list[Group]]:
    """The text with a `PLACE` after each stat line, and their monsters.

    Those that are `known` were read with the whole module to hand, so they are preferred.
    """
    text = text.replace(_SIGN, "")
    starts = [0, *accumulate(len(paragraph) + 2 for paragraph in text.split("\n\n"))]
    unused = list(known)
    pieces: list[str] = []
    groups: list[Group] = []
    done = 0
    for met in read_stat_lines(text, title):
        if met.words and met.words.paragraph != TITLE:
            closing = _CLOSING.match(text, starts[met.words.paragraph] + met.words.end)
            end = max(done, closing.end() if closing else 0)
            pieces += [text[done:end], f" {_SIGN}{len(groups)}{_SIGN}"]
            groups.append(_take(unused, met.group))
            done = end
    return "".join(pieces) + text[done:], groups


def _take(known: list[Group], stated: Group) -> Group:
    """By its words, or else by its name. Two may be alike, so each is taken once."""
    for likeness in (attrgetter("source"), attrgetter("name", "hit_dice")):
        for at, group in enumerate(known):
            if likeness(group.monster) == likeness(stated.monster):
                return known.pop(at)
    return stated
