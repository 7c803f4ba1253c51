"""Reading what the GM types into an adventure, with its other monsters and the roster to hand."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from adventures.importing import readings
from adventures.models import Adventure
from adventures.room import Room
from campaigns.models import Campaign
from encounters.roster import roster
from readers import modules
from rules.exploring.tables import TableRow
from rules.monsters.stats import Monster


def roster_of(campaign: Campaign) -> list[Monster]:
    return [monster.stats() for monster in roster.visible(campaign).prefetch_related("attacks")]


class Reader:
    """It remembers its readings, so a view can make them before it takes the campaign's lock."""

    def __init__(self, adventure: Adventure) -> None:
        self._adventure = adventure
        self._rooms: dict[tuple[str, str], Room] = {}

    @cached_property
    def _known(self) -> tuple[list[Monster], list[Monster]]:
        stored = self._adventure.rooms.values_list("encounter__stocked", "encounter__monsters")
        groups = [group for stocked, present in stored for group in stocked or present]
        groups += [g for table in self._adventure.tables for r in table.rows for g in r.monsters]
        return roster_of(self._adventure.campaign), [group.monster for group in groups]

    def room(self, title: str, text: str) -> Room:
        if (title, text) not in self._rooms:
            # With a key given, the text's first words are not taken for a heading.
            read = modules.read_room(text, *self._known, key="1", title=title)
            self._rooms[title, text] = readings.room_of(read)
        return self._rooms[title, text]

    def rows(self, typed: Sequence[TableRow], before: Sequence[TableRow]) -> list[TableRow]:
        """Rows whose words are unchanged keep their monsters."""
        kept = {row.text: row for row in before}
        titles = list(self._adventure.tables.values_list("title", flat=True))
        return [
            replace(kept[row.text], low=row.low, high=row.high)
            if row.text in kept
            else self._row(row, titles)
            for row in typed
        ]

    def _row(self, row: TableRow, titles: Sequence[str]) -> TableRow:
        words = row.text.casefold()
        named = [title for title in titles if "roll" in words and title.casefold() in words]
        if named:
            return replace(row, roll_on=max(named, key=len))
        met = self.room("", row.text).contents.monsters
        return replace(row, monsters=tuple(replace(g, bystander=False, origin="") for g in met))
