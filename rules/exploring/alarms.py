"""What the clock brings on in an adventure: lights that burn out, and wandering monsters."""

from collections.abc import Callable

from rules.dice import Roller
from rules.events import Event
from rules.events.expedition import LightOut, WanderingChecked
from rules.exploring import meetings
from rules.exploring.lights import Light
from rules.exploring.pace import Chance


class Burning:
    halts = False

    def __init__(self, lights: tuple[Light, ...]) -> None:
        self.lights = lights

    def due(self, now: int) -> int | None:
        return min((light.until for light in self.lights if light.until), default=None)

    def reach(self, before: int, now: int) -> list[Event]:
        out = [light for light in self.lights if 0 < light.until <= now]
        self.lights = tuple(light for light in self.lights if light not in out)
        return [LightOut(light.bearer, light.kind) for light in out]


class Wandering:
    """Checks at the adventure's own pace, or at the times of `rest`, and halts at a meeting."""

    def __init__(
        self,
        chance: Chance,
        began: int,
        rest: list[int] | None,
        roller: Roller,
        meet: Callable[[int, int], meetings.Meeting | None],
    ) -> None:
        """`meet` gets the face and the time of a check that comes up. Only then is a table read."""
        self.chance, self.began, self.rest = chance, began, rest
        self.roller, self.meet = roller, meet
        self.meeting: meetings.Meeting | None = None

    @property
    def halts(self) -> bool:
        return self.meeting is not None

    def due(self, now: int) -> int | None:
        if self.rest is None:
            return meetings.next_check(now, self.began, self.chance.turns)
        return next((time for time in self.rest if time > now), None)

    def reach(self, before: int, now: int) -> list[Event]:
        if self.due(before) != now:
            return []
        face = self.roller.roll(self.chance.sides)
        if face <= self.chance.within:
            self.meeting = self.meet(face, now)
        return [WanderingChecked(face, self.meeting.who.rstrip(".") if self.meeting else "")]
