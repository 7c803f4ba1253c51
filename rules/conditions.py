"""What lingers on someone: asleep, paralysed, blessed, bleeding."""

from collections.abc import Iterable
from typing import Annotated, Literal

from msgspec import Meta, Struct
from msgspec.structs import replace

from rules import clock, limits
from rules.dice import Dice
from rules.errors import Illegal

Lasts = Literal["rounds", "turns", "fight", "day", "lifted"]
# What an immunity goes by.
Bane = Literal["", "sleep", "charm", "hold", "poison", "paralysis"]
Modifier = Annotated[int, Meta(ge=-limits.MODIFIER, le=limits.MODIFIER)]

MOST_BORNE = 20
LONGEST = 100_000


class Condition(Struct, frozen=True, omit_defaults=True, gc=False):
    name: Annotated[str, Meta(min_length=1, max_length=limits.NAME)]
    lasts: Lasts = "lifted"
    # Rounds or turns, where it is counted in them.
    left: Annotated[int, Meta(ge=0, le=LONGEST)] = 0
    puts_out: bool = False
    # A plus always helps its bearer.
    to_hit: Modifier = 0
    to_save: Modifier = 0
    to_ac: Modifier = 0
    # Dealt at the end of each round.
    damage: Dice | None = None
    drained: Annotated[int, Meta(ge=0, le=limits.LEVEL)] = 0
    # The combatant whose grip this is. It ends when they are down or gone.
    held_by: str = ""
    kind: Bane = ""
    secret: bool = False
    # The round in which it is gained does not count.
    fresh: bool = True

    @property
    def outlasts_fight(self) -> bool:
        return self.lasts not in ("rounds", "fight")

    @property
    def harmful(self) -> bool:
        helps = self.to_hit + self.to_save + self.to_ac
        return bool(self.puts_out or self.damage or self.drained or helps < 0)

    @property
    def time_left(self) -> str:
        if self.lasts == "rounds":
            return _counted(self.left, "round")
        if self.lasts != "turns":
            return "today" if self.lasts == "day" else ""
        if self.left >= clock.DAY:
            return _counted(round(self.left / clock.DAY), "day")
        if self.left > 2 * clock.HOUR:
            return _counted(round(self.left / clock.HOUR), "hour")
        return _counted(self.left, "turn")

    def __str__(self) -> str:
        changes = ((self.to_hit, "to hit"), (self.to_save, "to saves"), (self.to_ac, "AC"))
        parts = [
            self.name,
            *(f"{change:+} {what}".replace("-", "−") for change, what in changes if change),
            f"{self.damage} a round" if self.damage else "",
            _counted(self.drained, "level") if self.drained else "",
            self.time_left,
        ]
        return " · ".join(filter(None, parts))


Conditions = Annotated[tuple[Condition, ...], Meta(max_length=MOST_BORNE)]

# The short list, put on with a click.
COMMON = (
    Condition("asleep", "fight", puts_out=True, kind="sleep"),
    Condition("paralysed", "turns", 5, puts_out=True, kind="paralysis"),
    Condition("held", "fight", puts_out=True, kind="hold"),
    Condition("stunned", "rounds", 1, puts_out=True),
    Condition("blinded", "fight", to_hit=-4),
    Condition("blessed", "fight", to_hit=1, to_save=1),
    Condition("bleeding", "fight", damage=Dice(1, 4)),
    Condition("poisoned", "turns", clock.DAY, kind="poison"),
)
PETRIFIED = Condition("turned to stone", puts_out=True)


def _counted(count: int, unit: str) -> str:
    return f"{count} {unit}{'' if count == 1 else 's'}"


def _alike(condition: Condition, other: Condition) -> bool:
    return (condition.name.casefold(), condition.held_by) == (other.name.casefold(), other.held_by)


def gain(borne: Conditions, new: Condition) -> Conditions:
    """The same one again only renews it, though drained levels add up."""
    drained = sum(light.drained for light in borne if _alike(light, new))
    others = tuple(light for light in borne if not _alike(light, new))
    if len(others) >= MOST_BORNE:
        raise Illegal(f"Nobody bears more than {MOST_BORNE} conditions. Lift one first.")
    if drained:
        new = replace(new, drained=min(limits.LEVEL, drained + new.drained))
    return (*others, new)


def known(borne: Iterable[Condition]) -> Conditions:
    """Those that the players know of."""
    return tuple(condition for condition in borne if not condition.secret)


def puts_out(borne: Iterable[Condition]) -> bool:
    return any(light.puts_out for light in borne)


def after_round(condition: Condition) -> Condition | None:
    """None once it has ended."""
    if condition.lasts != "rounds":
        return condition
    if condition.fresh:
        return replace(condition, fresh=False)
    return replace(condition, left=condition.left - 1) if condition.left > 1 else None


def turns_left(condition: Condition, now: int) -> int | None:
    """How soon the clock ends it. A turn outlasts any rounds, and a day any fight."""
    match condition.lasts:
        case "rounds":
            return 1
        case "turns":
            return max(1, condition.left)
        case "fight" | "day":
            return clock.next_day(now) - now
        case "lifted":
            return None


def after_turns(condition: Condition, now: int, turns: int) -> Condition | None:
    """What is left of it `turns` after `now`; None once it has ended."""
    left = turns_left(condition, now)
    if left is not None and left <= turns:
        return None
    return (
        replace(condition, left=condition.left - turns) if condition.lasts == "turns" else condition
    )
