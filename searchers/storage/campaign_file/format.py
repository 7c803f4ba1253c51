"""The campaign file's shape. Records point at each other by position in their lists, from 0.

The types of `rules` that are used here are part of the format. docs/backups.md says how to
change it.
"""

from datetime import datetime
from decimal import Decimal
from typing import Annotated, Literal
from uuid import UUID

from msgspec import Meta, Struct, field

from campaigns.models import LastingSpell
from characters.items.treasure import Treasure
from characters.items.values import LeftItem, Thing
from encounters.models.fights import EndingNotes, Spent
from encounters.prepared.prepared import TREASURES
from rules import limits
from rules.conditions import Conditions
from rules.events import Event
from rules.fight.snapshot import Snapshot, dump
from rules.items.gear import Enchantment, Weapon
from rules.kits.values import MOST_PICKS, WORD, Kit
from rules.monsters import stats as monsters
from rules.monsters.stats import HitPoints, Name
from rules.rulesets import Switches
from rules.spells import MOST_LEARNED, Learned
from searchers.storage.campaign_file import mirrored

NAME = "searchers-campaign"
VERSION = 3

Position = Annotated[int, Meta(ge=0)]
Clock = Annotated[int, Meta(ge=0, le=limits.CLOCK_TURNS)]
Moment = Annotated[datetime, Meta(tz=True)]
HpLeft = Annotated[int, Meta(ge=0, le=limits.HP)]
Xp = Annotated[int, Meta(ge=-limits.XP_AWARD, le=limits.XP_AWARD)]
Sentence = Annotated[str, Meta(max_length=3 * limits.NAME)]
Description = Annotated[str, Meta(max_length=limits.DESCRIPTION)]
Notes = Annotated[str, Meta(max_length=limits.NOTES)]


class Header(Struct):
    """What every version starts with."""

    format: str = ""
    version: int = 0


class Record(Struct, omit_defaults=True, forbid_unknown_fields=True):
    pass


class Item(Record):
    uid: UUID
    thing: Thing
    ready_at: Clock = 0


class Character(Record):
    name: Name
    level: Annotated[int, Meta(ge=1, le=limits.LEVEL)]
    hp: HpLeft
    max_hp: HitPoints
    xp: int
    armour: str
    weapons: Annotated[tuple[Weapon, ...], Meta(min_length=1, max_length=MOST_PICKS)]
    armour_bonus: Enchantment = 0
    shield: bool = False
    shield_bonus: Enchantment = 0
    description: Description = ""
    notes: Notes = ""
    offered: bool = True
    status: Literal["active", "prisoner", "dead", "retired"] = "active"
    fell_at: Clock | None = None
    how_fell: Sentence = ""
    last_stat_line: Description = ""
    stripped: bool = False
    asked_roll: Literal["", "stunt", "d10-stunt", "save"] = ""
    asked_modifier: Annotated[int, Meta(ge=-limits.MODIFIER, le=limits.MODIFIER)] = 0
    pack: list[Item] = []
    class_name: Annotated[str, Meta(max_length=WORD)] = ""
    learned: Annotated[tuple[Learned, ...], Meta(max_length=MOST_LEARNED)] = ()
    spell_levels_used: Annotated[int, Meta(ge=0, le=2 * limits.LEVEL)] = 0
    conditions: Conditions = ()
    died_at: Clock | None = None


class Hireling(Record):
    name: Name
    monster: monsters.Monster
    hp: HpLeft
    max_hp: HitPoints
    conditions: Conditions = ()
    wage: Decimal = Decimal(0)
    paid_until: Clock = 0


class Share(Record):
    character: Position
    amount: Xp


class Award(Record):
    reason: Sentence
    clock: Clock
    created: Moment
    shares: list[Share] = []
    left_over: Xp = 0
    reverses: Position | None = None


class Encounter(Record):
    name: Name
    notes: Notes = ""
    groups: Annotated[tuple[monsters.Group, ...], Meta(max_length=limits.COMBATANTS)] = ()
    treasure: Annotated[tuple[Treasure, ...], Meta(max_length=TREASURES)] = ()
    treasure_dropped: bool = False
    played: bool = False
    listed: bool = True
    stocked: tuple[monsters.Group, ...] | None = None
    left_behind: tuple[LeftItem, ...] = ()


class Wound(Record):
    hp_before: HpLeft
    hp_after: HpLeft
    character: Position | None = None
    hireling: Position | None = None


class LogEntry(Record):
    clock: Clock
    created: Moment
    text: str = ""
    events: list[Event] = []
    secret: bool = False
    wounds: list[Wound] = []


class Step(Record):
    events: list[Event]
    spent: Spent | None = None
    snapshot: Snapshot | None = None
    # As `rules.fight.changes` writes it. In version 1 each step has its snapshot instead.
    change: str = ""

    @property
    def state(self) -> str:
        return dump(self.snapshot.fight) if self.snapshot else ""


class Fighter(Record):
    name: str
    character: Position | None = None
    hireling: Position | None = None
    # Their sheet is no longer as the fight's end left it, so the fight stays closed.
    changed_since: bool = False


class Fight(Record):
    """Only the latest can be played again, so the others keep one snapshot and no fighters."""

    title: Name
    clock: Clock
    started: Moment
    outcome: Literal["running", "won", "lost", "fled", "called off"]
    # The step that holds the present. Those after it can be redone.
    head: Position
    steps: list[Step]
    fighters: list[Fighter] = []
    encounter: Position | None = None
    award: Position | None = None
    kept: Position | None = None
    spells_before: tuple[LastingSpell, ...] = ()
    ending: EndingNotes = field(default_factory=EndingNotes)

    @property
    def running(self) -> bool:
        return self.outcome == "running"


class CampaignFile(Record):
    format: str
    version: int
    name: Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
    created: Moment
    ruleset: str
    switches: Switches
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
    monsters: list[monsters.Monster]
    encounters: list[Encounter]
    log: list[LogEntry]
    fights: list[Fight]
    kit: Kit | None = None
    has_recap: bool = False
    more: mirrored.More = field(default_factory=mirrored.More)
