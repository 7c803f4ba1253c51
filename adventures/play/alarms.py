"""What the clock brings on in an adventure: lights that burn out, and wandering monsters."""

from adventures import tables
from adventures.models import RollTable
from adventures.play import lighting
from adventures.play.whereabouts import Whereabouts
from campaigns.models import Campaign
from rules import dice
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
        campaign: Campaign,
        where: Whereabouts,
        chance: Chance,
        burning: Burning,
        rest: list[int] | None,
    ) -> None:
        self.campaign, self.where, self.chance = campaign, where, chance
        self.burning, self.rest = burning, rest
        self.meeting: meetings.Meeting | None = None

    @property
    def halts(self) -> bool:
        return self.meeting is not None

    def due(self, now: int) -> int | None:
        if self.rest is None:
            return meetings.next_check(now, self.where.began or 0, self.chance.turns)
        return next((time for time in self.rest if time > now), None)

    def reach(self, before: int, now: int) -> list[Event]:
        if self.due(before) != now:
            return []
        roller = dice.fair()
        face = roller.roll(self.chance.sides)
        if face <= self.chance.within:
            table = RollTable.objects.get(pk=self.where.table_id or 0)
            row, rolls = tables.roll(table, roller)
            if row:
                rolled = [
                    ("check", face),
                    *(("table", rolled_on.roll.total) for rolled_on in rolls),
                ]
                lit = lighting.is_lit(self.campaign, self.burning.lights, now)
                self.meeting = meetings.meet(row, self.where.pace, roller, lit=lit, dice=rolled)
        return [WanderingChecked(face, self.meeting.who.rstrip(".") if self.meeting else "")]
