"""Everything that is true of a fight at one moment. Combatants go by name, which is unique."""

from typing import Literal

from msgspec import Struct

from rules.effects import Spell
from rules.events import Status
from rules.monsters import Monster, Routines
from rules.rulesets import NO_SWITCHES, Ruleset, Switches, ruleset_for

Side = Literal["party", "monsters"]
Outcome = Literal["won", "lost", "fled"]


class Combatant(Struct, omit_defaults=True, gc=False):
    name: str
    side: Side
    level: int
    # Both in the ruleset's direction: `ac` for initiative, `guard` against attacks.
    ac: int
    guard: int
    hp: int
    max_hp: int
    # A PC has a routine of one blow for each weapon.
    routines: Routines
    places: int
    # Index into Fight.kinds; None for a PC.
    kind: int | None = None
    status: Status = "standing"
    weapon: int = 0
    target: str = ""
    note: str = ""
    hidden: bool = False
    fearless: bool = False
    xp_paid: bool = False
    checked_wounds: bool = False

    @property
    def is_pc(self) -> bool:
        return self.kind is None

    @property
    def standing(self) -> bool:
        return self.status == "standing"

    @property
    def badly_hurt(self) -> bool:
        return self.hp * 2 <= self.max_hp


class Place(Struct, frozen=True, order=True, array_like=True, gc=False):
    """One attack's place in the order. Places sort by their fields, which break the ties."""

    speed: int
    after_pcs: bool
    weight: int
    joined: int
    attack: int
    name: str
    face: int
    typed: bool = False


class ActiveSpell(Struct, frozen=True):
    spell: Spell
    reader: str
    targets: tuple[str, ...]


class Fight(Struct, omit_defaults=True):
    ruleset_key: str
    switches: Switches = NO_SWITCHES
    combatants: list[Combatant] = []
    # The monsters as they were when they joined.
    kinds: list[Monster] = []
    surprised: tuple[Side, ...] = ()
    round: int = 0
    order: list[Place] = []
    # How many places of the order have passed.
    position: int = 0
    # The order of earlier rounds, where the switch keeps it.
    kept: list[Place] = []
    cleaves: list[str] = []
    triggers_fired: list[str] = []
    spells: list[ActiveSpell] = []
    begun: bool = False
    monster_hurt: bool = False
    fled: bool = False

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_for(self.ruleset_key, self.switches)

    @property
    def outcome(self) -> Outcome | None:
        if self.fled:
            return "fled"
        sides = {one.side for one in self.combatants if one.status == "standing"}
        if "party" not in sides:
            return "lost"
        return None if "monsters" in sides else "won"

    def side(self, side: Side) -> list[Combatant]:
        return [one for one in self.combatants if one.side == side and one.status != "removed"]

    def named(self, name: str) -> Combatant | None:
        return next((one for one in self.combatants if one.name == name), None)

    def enemies(self, of: Combatant) -> list[Combatant]:
        """Whom `of` can attack."""
        side = of.side
        return [
            one
            for one in self.combatants
            if one.side != side and one.status == "standing" and not one.hidden
        ]

    def status_word(self, one: Combatant) -> str:
        if one.status != "down":
            return one.status
        return self.ruleset.down if one.is_pc else "dead"

    def hit_dice(self, one: Combatant) -> str:
        return str(one.level if one.kind is None else self.kinds[one.kind].hit_dice)
