"""What the table can ask of a fight."""

from msgspec import Struct

from rules.conditions import Condition
from rules.dice import Dice
from rules.effects import Effect, Spell
from rules.events import Status
from rules.fight.state import Combatant
from rules.monsters.stats import Group


class Attack(Struct, frozen=True, kw_only=True):
    """Resolve the current place, or a waiting save. Blanks take the suggestion, or are rolled."""

    target: str = ""
    # A PC's weapon, or a monster's routine.
    weapon: int | None = None
    d20: int | None = None
    damage: int | None = None
    modifier: int = 0
    # Set when a player acts: it must be this PC's turn, as far as the players can tell.
    by: str = ""


class Skip(Struct, frozen=True):
    """Pass the current place, or waive a save that waits."""

    by: str = ""


class PlayMonsters(Struct, frozen=True):
    """Play every place up to the next PC's."""


class PlayRound(Struct, frozen=True):
    """Play the rest of the round, cleaves included."""


class OwnDice(Struct, frozen=True):
    """What was typed for a breath or a spell. The d20 and the modifier are for saves against it."""

    d20: int | None = None
    damage: int | None = None
    modifier: int = 0


NO_DICE = OwnDice()


class Unleash(Struct, frozen=True):
    """The current monster uses a routine, such as a breath, as a danger with a save."""

    routine: int
    targets: tuple[str, ...]
    dice: OwnDice = NO_DICE


class Read(Struct, frozen=True):
    reader: str
    spell: Spell
    targets: tuple[str, ...]
    dice: OwnDice = NO_DICE


class Cast(Struct, frozen=True):
    """Whoever's turn it is casts a spell of their own. No targets takes the suggested ones."""

    spell: str
    targets: tuple[str, ...] | None = None
    by: str = ""
    dice: OwnDice = NO_DICE


class TurnUndead(Struct, frozen=True):
    by: str = ""
    dice: OwnDice = NO_DICE


class Save(Struct, frozen=True):
    """Roll the save that waits, and apply what comes of it."""

    d20: int | None = None
    modifier: int = 0
    # Set when the victim's player rolls.
    by: str = ""
    damage: int | None = None


class AskSave(Struct, frozen=True):
    """Send the save that waits to its victim's phone, with any damage dice and modifier typed."""

    damage: int | None = None
    modifier: int = 0


class Waive(Struct, frozen=True):
    pass


class LetHarm(Struct, frozen=True):
    """The last blow that did no harm does after all."""


class Afflict(Struct, frozen=True):
    name: str
    condition: Condition
    duration: Dice | None = None
    # Others who gain it in the same step.
    also: tuple[str, ...] = ()


class Lift(Struct, frozen=True):
    name: str
    condition: str


class SetBehind(Struct, frozen=True):
    name: str
    behind: bool


class Drink(Struct, frozen=True):
    name: str
    potion: Effect


class Endanger(Struct, frozen=True):
    danger: Effect
    victims: tuple[str, ...]
    damage: int | None = None
    # For the GM's line.
    room: str = ""


class Hurt(Struct, frozen=True):
    name: str
    amount: int


class Heal(Struct, frozen=True):
    name: str
    amount: int


class Join(Struct, frozen=True):
    members: tuple[Combatant, ...] = ()
    groups: tuple[Group, ...] = ()
    # The spell list, in which monsters' spells are looked up as they join.
    spells: tuple[Spell, ...] = ()
    # The campaign's day. What a monster used on an earlier one, it has again.
    day: int = 0


class SetStatus(Struct, frozen=True):
    name: str
    status: Status


class Note(Struct, frozen=True):
    name: str
    note: str
    puts_out: bool = False


class SetHidden(Struct, frozen=True):
    name: str
    hidden: bool


class SetFearless(Struct, frozen=True):
    name: str
    fearless: bool


class CallMorale(Struct, frozen=True):
    # Empty for every monster.
    name: str = ""


class SetInitiative(Struct, frozen=True):
    """Typed d10s by (name, attack), for places not yet passed."""

    faces: dict[tuple[str, int], int]
    reroll_rest: bool = False


class Flee(Struct, frozen=True):
    pass


Command = (
    Attack
    | Skip
    | PlayMonsters
    | PlayRound
    | Unleash
    | Read
    | Cast
    | TurnUndead
    | Save
    | AskSave
    | Waive
    | LetHarm
    | Afflict
    | Lift
    | SetBehind
    | Drink
    | Endanger
    | Hurt
    | Heal
    | Join
    | SetStatus
    | Note
    | SetHidden
    | SetFearless
    | CallMorale
    | SetInitiative
    | Flee
)
