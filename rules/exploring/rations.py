"""Food. A pack of rations says in its name how many are left, so it needs no other record."""

import re
from collections.abc import Sequence

from rules import clock
from rules.events import Event
from rules.events.expedition import Ate

A_SLOT = 7
_RATIONS = re.compile(r"\bration(s| packs?)?\b", re.IGNORECASE)
_HOW_LONG = re.compile(
    r"(?:\s+for\s+|\s*[(,]\s*|^)(?P<count>\d{1,3}|an?|one|two)[ -](?P<unit>day|week)s?'?s?\b'?\)?"
    r"(?: of)?",
    re.IGNORECASE,
)


def held_by(name: str) -> int:
    """How many rations a thing of that name is: 0 if it is not food."""
    if not (food := _RATIONS.search(name)):
        return 0
    if not (said := _HOW_LONG.search(name)):
        return A_SLOT if food[1] else 1
    count = said["count"].lower()
    number = int(count) if count.isdigit() else 2 if count == "two" else 1
    return number * (7 if said["unit"].lower() == "week" else 1)


def name_with(name: str, left: int) -> str:
    return f"{_HOW_LONG.sub('', name).strip()} for {left} day{'s' * (left != 1)}"


def after_eating(packs: Sequence[int], eaten: int) -> list[int]:
    """What each pack holds afterwards, when they are eaten in order."""
    left = []
    for held in packs:
        left.append(max(0, held - eaten))
        eaten = max(0, eaten - held)
    return left


class Meals:
    """Everyone eats a ration as each day ends. Hunger changes no roll."""

    halts = False

    def __init__(self, mouths: int, rations: int) -> None:
        self.mouths, self.rations, self.eaten = mouths, rations, 0

    def due(self, now: int) -> int:
        return clock.next_day(now)

    def reach(self, before: int, now: int) -> list[Event]:
        if clock.day(before) == clock.day(now) or not self.mouths:
            return []
        eaten = min(self.mouths, self.rations - self.eaten)
        self.eaten += eaten
        return [Ate(eaten, hungry=self.mouths - eaten)]
