"""The campaign file's shape. Records point at each other by position in their lists, from 0.

Each module of `subjects` has its own records. The types of `rules` that they use are part of the
format. docs/backups.md says how to change it.
"""

from typing import Annotated, Protocol

from msgspec import Meta, field

from campaigns.models import Campaign, LastingSpell
from rules import kits, limits, rulesets
from rules.monsters.stats import Monster
from searchers.storage.campaign_file.records import Clock, Ids, Moment, Notes, Positions, Record
from searchers.storage.campaign_file.subjects import (
    adventures,
    encounters,
    fights,
    items,
    joinings,
    ledger,
    log,
    party,
    spells,
)
from searchers.storage.campaign_file.subjects.adventures import (
    Adventure,
    Expedition,
    FloorPlan,
    Picture,
    PlayersMap,
    Room,
    Section,
    Table,
)
from searchers.storage.campaign_file.subjects.encounters import Encounter
from searchers.storage.campaign_file.subjects.fights import Fight
from searchers.storage.campaign_file.subjects.items import Haul, Item, Shop
from searchers.storage.campaign_file.subjects.joinings import Joining
from searchers.storage.campaign_file.subjects.ledger import Award
from searchers.storage.campaign_file.subjects.log import Evening, LogEntry
from searchers.storage.campaign_file.subjects.party import Character, Hireling
from searchers.storage.campaign_file.subjects.spells import Spell

NAME = "searchers-campaign"
VERSION = 3


class More(Record):
    """The lists that version 1 did not have."""

    spells: list[Spell] = []
    hauls: list[Haul] = []
    shops: Annotated[list[Shop], Meta(max_length=1)] = []
    evenings: list[Evening] = []
    adventures: list[Adventure] = []
    pictures: list[Picture] = []
    floor_plans: list[FloorPlan] = []
    players_maps: list[PlayersMap] = []
    sections: list[Section] = []
    tables: list[Table] = []
    rooms: list[Room] = []
    expeditions: Annotated[list[Expedition], Meta(max_length=1)] = []
    joinings: list[Joining] = []


class CampaignFile(Record):
    format: str
    version: int
    name: Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
    created: Moment
    ruleset: str
    switches: rulesets.Switches
    phone_turns: bool
    typed_dice: bool
    clock: Clock
    spells: tuple[LastingSpell, ...]
    gm_notes: Notes
    shared_notes: Notes
    characters: Annotated[list[Character], Meta(max_length=limits.CHARACTERS)]
    hirelings: list[Hireling]
    pile: list[Item]
    stash: list[Item]
    ledger: list[Award]
    monsters: list[Monster]
    encounters: list[Encounter]
    log: list[LogEntry]
    fights: list[Fight]
    kit: kits.Kit | None = None
    has_recap: bool = False
    more: More = field(default_factory=More)

    def rules(self) -> rulesets.Ruleset:
        return rulesets.ruleset_for(self.ruleset, self.switches, self.kit or kits.SEARCHERS)

    def count_records(self) -> int:
        return (
            len(self.hirelings + self.pile + self.stash + self.encounters)
            + sum(len(getattr(self.more, name)) for name in More.__struct_fields__)
            + sum(1 + sum(map(len, monster.routines)) for monster in self.monsters)
            + sum(1 + len(character.worn + character.pack) for character in self.characters)
            + sum(len(encounter.left_behind) for encounter in self.encounters)
            + sum(1 + len(entry.shares) for entry in self.ledger)
            + len(self.log)
            + sum(1 + len(fight.steps) + len(fight.fighters) for fight in self.fights)
        )


class Subject(Protocol):
    def write(self, file: CampaignFile, campaign: Campaign, positions: Positions) -> None:
        """Fills its part of the file from the campaign's rows."""

    def check(self, file: CampaignFile) -> None:
        """Refuses what the types let through, but would break a page or stop play."""

    def load(self, file: CampaignFile, campaign: Campaign, ids: Ids) -> None:
        """Makes its rows in a new campaign."""


# Each comes after those that it points at.
SUBJECTS: tuple[Subject, ...] = (
    party,
    spells,
    ledger,
    items,
    encounters,
    log,
    fights,
    adventures,
    joinings,
)
