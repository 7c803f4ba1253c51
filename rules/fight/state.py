"""Everything that is true of a fight at one moment. Combatants go by name, which is unique."""

from functools import lru_cache
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.conditions import Conditions
from rules.effects import Effect, Spell
from rules.events import Status
from rules.kits import SEARCHERS, Kit, Names
from rules.monsters.powers import Powers
from rules.monsters.stats import Monster, Routines
from rules.rulesets import NO_SWITCHES, Ruleset, Switches, ruleset_for

Side = Literal["party", "monsters"]
Outcome = Literal["won", "lost", "fled"]


class Traits(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a class or a monster's powers give, fixed on joining."""

    # The highest level that it attacks at; 0 for its own.
    fights_as: int = 0
    cleaves: bool = True
    save_bonus: int = 0
    initiative_bonus: int = 0
    immunities: tuple[str, ...] = ()
    turns_undead: bool = False
    # A monster has a spell once for each time that it may cast it.
    spells: tuple[Spell, ...] = ()
    spell_levels: int = 0


NO_TRAITS = Traits()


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
    traits: Traits = NO_TRAITS
    conditions: Conditions = ()
    behind: bool = False
    # Never yet in view, so it goes by a letter and gets its number as it appears.
    unnamed: bool = False
    spell_levels_used: int = 0
    # Each breath, monster's spell or turning, once for each use.
    used: tuple[str, ...] = ()
    # How many rounds have ended with it hurt, while it waits to regenerate.
    rounds_hurt: int = 0
    # Its group's, which it has again if it survives.
    origin: str = ""

    @property
    def is_pc(self) -> bool:
        return self.kind is None

    @property
    def standing(self) -> bool:
        return self.status == "standing"

    @property
    def comes_round(self) -> bool:
        """Whether they are put out only for a count of rounds."""
        if self.status != "put out":
            return False
        return {condition.lasts for condition in self.conditions if condition.puts_out} == {
            "rounds"
        }

    @property
    def unbeaten(self) -> bool:
        return self.status == "standing" or self.comes_round

    @property
    def badly_hurt(self) -> bool:
        return self.hp * 2 <= self.max_hp

    @property
    def present(self) -> bool:
        return self.status in ("standing", "put out")

    @property
    def drained(self) -> int:
        return sum(condition.drained for condition in self.conditions)

    @property
    def level_now(self) -> int:
        return max(0, self.level - self.drained) if self.conditions else self.level

    @property
    def save_bonus(self) -> int:
        return self.traits.save_bonus + sum(condition.to_save for condition in self.conditions)

    @property
    def immunities(self) -> tuple[str, ...]:
        return self.traits.immunities

    @property
    def spell_levels_left(self) -> int:
        return max(0, self.traits.spell_levels - self.spell_levels_used)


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
    # Owed from the round before, and taken at the head of this one.
    late: bool = False


class ActiveSpell(Struct, frozen=True):
    spell: Spell
    reader: str
    targets: tuple[str, ...]


class Peril(Struct, frozen=True, omit_defaults=True):
    """A rider, breath, gaze or spell that waits for its victim's save."""

    victim: str
    attacker: str
    weapon: str
    effect: Effect
    # Sent to the victim's phone.
    asked: bool = False
    # A breath, gaze or spell lands even if the attacker falls first.
    loosed: bool = False
    # What was typed beforehand: the damage dice, and a modifier to the save.
    damage: int | None = None
    modifier: int = 0


class Glance(Struct, frozen=True):
    """A blow that did no harm, kept so that the GM can overrule that."""

    attacker: str
    target: str
    weapon: str
    damage: int
    round: int


@lru_cache(maxsize=64)
def kit_for_fights(kit: Kit) -> Kit | None:
    """Without the lists that no fight reads; None for the default."""
    bare, usual = (
        replace(compared, prices=(), names=Names(), foes=()) for compared in (kit, SEARCHERS)
    )
    return None if bare == usual else bare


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
    # Whether anyone in view has acted in this round.
    begun: bool = False
    monster_hurt: bool = False
    fled: bool = False
    # How many of the places just passed nobody has acted after. Their owners can still take them.
    skipped: int = 0
    # The same, of the end of the round before.
    missed: tuple[Place, ...] = ()
    # Whether what happens at the end of this round has happened.
    round_closed: bool = False
    # Rounds begun while only hidden monsters stood.
    unseen_rounds: int = 0
    perils: tuple[Peril, ...] = ()
    # Those who have someone in their grip, and so make no attacks.
    holders: tuple[str, ...] = ()
    glance: Glance | None = None
    # As `kit_for_fights` gives it.
    kit: Kit | None = None
    # The campaign's day as the last monsters joined.
    day: int = 0

    @property
    def ruleset(self) -> Ruleset:
        return ruleset_for(self.ruleset_key, self.switches, self.kit or SEARCHERS)

    def is_under(self, ruleset: Ruleset) -> bool:
        theirs = (ruleset.key, ruleset.switches, kit_for_fights(ruleset.kit))
        return (self.ruleset_key, self.switches, self.kit) == theirs

    @property
    def outcome(self) -> Outcome | None:
        if self.fled:
            return "fled"
        if self.perils:
            return None
        sides = {combatant.side for combatant in self.combatants if combatant.status == "standing"}
        if len(sides) < 2:
            sides |= {combatant.side for combatant in self.combatants if combatant.comes_round}
        if "party" not in sides:
            return "lost"
        return None if "monsters" in sides else "won"

    @property
    def contested(self) -> bool:
        """Whether the players see a monster that is not beaten."""
        return any(
            combatant.side == "monsters" and not combatant.hidden and combatant.unbeaten
            for combatant in self.combatants
        )

    @property
    def seen_outcome(self) -> Outcome | None:
        return self.outcome or (None if self.contested else "won")

    @property
    def unseen(self) -> frozenset[str]:
        """Those hidden after they had been in view."""
        return frozenset(
            combatant.name
            for combatant in self.combatants
            if combatant.hidden and not combatant.unnamed
        )

    def side(self, side: Side) -> list[Combatant]:
        return [
            combatant
            for combatant in self.combatants
            if combatant.side == side and combatant.status != "removed"
        ]

    def named(self, name: str) -> Combatant | None:
        return next((combatant for combatant in self.combatants if combatant.name == name), None)

    def opposing(self, of: Combatant) -> list[Combatant]:
        """The foes in view who stand or, if none does, those who will come round."""
        side = of.side
        return [
            combatant
            for combatant in self.combatants
            if combatant.side != side and combatant.status == "standing" and not combatant.hidden
        ] or [foe for foe in self.helpless_foes(of) if foe.comes_round]

    def helpless_foes(self, of: Combatant) -> list[Combatant]:
        return [
            foe
            for foe in self.combatants
            if foe.side != of.side and foe.status == "put out" and not foe.hidden
        ]

    def enemies(self, of: Combatant) -> list[Combatant]:
        """Those among whom a target is suggested to `of`."""
        standing = self.opposing(of)
        if of.side == "party":
            return standing
        return [combatant for combatant in standing if not combatant.behind] or standing

    def targets(self, of: Combatant) -> list[Combatant]:
        """Whom `of` is offered to attack: the suggested first, and then the helpless."""
        offered = {foe.name: foe for foe in (*self.enemies(of), *self.helpless_foes(of))}
        return list(offered.values())

    def powers_of(self, combatant: Combatant) -> Powers:
        return () if combatant.kind is None else self.kinds[combatant.kind].powers

    def guard_of(self, combatant: Combatant) -> int:
        """AC against attacks, conditions included."""
        bonus = sum(condition.to_ac for condition in combatant.conditions)
        return combatant.guard + bonus if self.ruleset.ascending else combatant.guard - bonus

    def status_word(self, combatant: Combatant) -> str:
        if combatant.status != "down":
            return combatant.status
        return self.ruleset.down if combatant.is_pc else "dead"

    def hit_dice(self, combatant: Combatant) -> str:
        return str(
            combatant.level if combatant.kind is None else self.kinds[combatant.kind].hit_dice
        )
