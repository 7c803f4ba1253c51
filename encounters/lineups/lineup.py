"""The one way monsters are added anywhere: pasted, picked or typed, each a row to correct in place.

Nothing is stored until the form around it is sent. Each preview posts the rows and gets them back.
"""

import hashlib
import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from msgspec.structs import replace

from campaigns.models import Campaign
from encounters.lineups.rows import Origin, RowForm
from encounters.models import Monster
from encounters.roster import roster
from readers import statlines
from readers.modules.bystanders import does_not_fight
from readers.statlines.words import NUMBERS
from rules import limits
from rules.dice import Dice
from rules.errors import Malformed, Refusal
from rules.monsters.stats import Group
from web import replies

MATCHES = 8
DIRECTIONS: dict[str, statlines.Direction] = {"ascending": "ascending", "descending": "descending"}


@dataclass(frozen=True)
class Purpose:
    counts: bool = True
    sides: bool = True
    searches: bool = True
    # False when there is exactly one row.
    adds: bool = True
    may_be_empty: bool = False
    # Only monsters that are kept somewhere can wait outside a fight.
    bystanders: bool = False


PURPOSES = {
    "start": Purpose(),
    "join": Purpose(may_be_empty=True),
    "encounter": Purpose(may_be_empty=True, bystanders=True),
    "meeting": Purpose(may_be_empty=True),
    "hire": Purpose(sides=False),
    "roster": Purpose(counts=False, sides=False, searches=False),
    "monster": Purpose(counts=False, sides=False, searches=False, adds=False),
}


class Lineup:
    def __init__(
        self,
        name: str,
        data: QueryDict | None = None,
        campaign: Campaign | None = None,
        *,
        groups: Sequence[Group] = (),
        url: str = "",
    ) -> None:
        """`url` answers previews with `respond`; a campaign has one of its own."""
        self.name, self.purpose, self.campaign = name, PURPOSES[name], campaign
        self.url = url or reverse("lineup", args=[campaign.pk if campaign else 0])
        self.problem = self.paste_problem = ""
        self.matches: list[Monster] = []
        self.rows = [self.new_row(Origin(group)) for group in groups]
        sent: Any = data or QueryDict()
        self.paste: str = sent.get("paste", "").replace("\r\n", "\n").replace("\0", "")
        self.direction: str = sent.get("direction", "")
        self.search: str = sent.get("search", "").replace("\0", "")[: limits.NAME]
        self.read = hashlib.sha256(f"{self.direction} {self.paste}".encode()).hexdigest()[:16]
        # The names of pasted monsters whose rows were removed, so that they stay away.
        self.removed: list[str] = sent.getlist("removed")[: limits.LINEUP_ROWS]
        if data is not None:
            self.take(data)

    def new_row(self, origin: Origin) -> RowForm:
        return RowForm.of(origin, f"r{secrets.token_hex(4)}")

    def take(self, data: QueryDict) -> None:
        prefixes = [prefix for prefix in data.getlist("row") if prefix != data.get("discard")]
        self.rows = [RowForm(data, prefix) for prefix in prefixes[: limits.LINEUP_ROWS + 1]]
        if data.get("discard") in data.getlist("row"):
            origin = RowForm(data, str(data["discard"])).origin
            self.removed += [_name_of(origin)] * origin.pasted
        # Also on sending, in case that came quicker than the preview.
        if data.get("read") != self.read:
            self.read_paste()
        if self.campaign and self.search.strip():
            self.look_up(self.campaign, data.get("pick") or "")
        if "blank" in data:
            self.rows.append(self.new_row(Origin(None)))
        if len(self.rows) > limits.LINEUP_ROWS:
            self.problem = f"Add at most {limits.LINEUP_ROWS} kinds of monster at a time."
            del self.rows[limits.LINEUP_ROWS + 1 :]

    def read_paste(self) -> None:
        """A row keeps its corrections for as long as the text has its monster."""
        pasted = [row for row in self.rows if row.origin.pasted]
        others = [row for row in self.rows if not row.origin.pasted]
        try:
            direction = DIRECTIONS.get(self.direction)
            most = limits.LINEUP_ROWS
            readings = (
                statlines.read(self.paste, direction, most=most, hp_alone=True)
                if self.paste.strip()
                else []
            )
        except Refusal as refusal:
            self.paste_problem, self.read = str(refusal), ""
            # A slip while typing must not cost the corrections.
            self.rows = [row for row in self.rows if row in others or row.corrections]
            return
        origins = [Origin(self._group_of(reading), reading.doubts, True) for reading in readings]
        names = [_name_of(origin) for origin in origins]
        self.removed = [name for name in self.removed if name in names]
        renamed = [row for row in pasted if _name_of(row.origin) not in names]
        self.rows, absent = [], Counter(self.removed)
        for origin, name in zip(origins, names, strict=True):
            alike = [row for row in pasted if _name_of(row.origin) == name]
            alike.sort(key=lambda row: row.origin != origin)
            if absent[name] and not any(row.origin == origin for row in alike):
                absent[name] -= 1
                continue
            stats = _but_for_the_name(origin)
            alike = alike or [row for row in renamed if _but_for_the_name(row.origin) == stats]
            row = next((row for row in alike if row in pasted), None)
            if row is not None:
                pasted.remove(row)
            self.rows.append(self.new_row(origin) if row is None else row.following(origin))
        self.rows += others

    def _group_of(self, reading: statlines.Reading) -> Group:
        aside = self.purpose.bystanders and does_not_fight(reading.monster.name, self.paste)
        return Group(reading.monster, reading.count, bystander=aside)

    def look_up(self, campaign: Campaign, pick: str) -> None:
        count, words = leading_count(self.search)
        self.matches = roster.best_matches(campaign, words, MATCHES)
        chosen = [match for match in self.matches if pick in ("first", str(match.pk))]
        if chosen:
            self.rows.append(self.new_row(Origin(Group(chosen[0].stats(), count))))
            self.search, self.matches = "", []

    def _take_typed_search(self) -> None:
        """On sending: a search that was typed but not entered is not dropped."""
        if not (self.campaign and self.search.strip()):
            return
        words, found = leading_count(self.search)[1], self.matches
        if len(found) == 1 or (found and roster.is_named(found[0], words)):
            self.look_up(self.campaign, "first")
        else:
            self.problem = f"“{self.search}” is not added yet. Pick a monster, or clear the search."

    def is_valid(self) -> bool:
        self._take_typed_search()
        if not (self.rows or self.paste_problem or self.problem) and not self.purpose.may_be_empty:
            self.problem = "There is no monster yet. Paste one, or pick one from the roster."
        rows_valid = [row.judge() for row in self.rows]
        return all(rows_valid) and not self.problem and not self.paste_problem

    def groups(self) -> list[Group]:
        groups = [row.group() for row in self.rows]
        return groups if self.purpose.sides else [replace(group, hidden=False) for group in groups]

    def respond(self, request: HttpRequest, status: int = 200) -> HttpResponse:
        response = render(request, "encounters/lineup.html#inside", {"lineup": self}, status=status)
        return replies.aimed(response, f"#lineup-{self.name}")


def leading_count(search: str) -> tuple[Dice, str]:
    """A search for "2d6 goblins" finds goblins, and brings 2d6 of them."""
    first, _, rest = search.strip().partition(" ")
    try:
        return Dice.parse(str(NUMBERS.get(first.lower(), first)) if rest else first), rest
    except Malformed:
        return Dice.fixed(1), search


def _name_of(origin: Origin) -> str:
    return origin.group.monster.name.casefold() if origin.group else ""


def _but_for_the_name(origin: Origin) -> object:
    return origin.group and replace(origin.group.monster, name="", source="")
