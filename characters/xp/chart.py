"""Each character's XP over time, laid out for an SVG."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import F, QuerySet
from django.db.models.lookups import In

from campaigns.models import Campaign
from characters.models import Character, LedgerEntry
from characters.xp import ledger
from rules import clock, limits
from rules.characters import experience
from web.speed import built_once

LEFT, RIGHT, TOP, BOTTOM = 10, 600, 26, 190
LABEL_HEIGHT = 24
# More would not show, and would make a long campaign's page slower than a short one's.
POINTS = 24
STYLES = 6

# An entry's award number, its clock time and its running total.
Point = tuple[int, int, int]


@dataclass(frozen=True)
class Trace:
    name: str
    path: str
    style: int


@dataclass(frozen=True)
class Chart:
    traces: list[Trace]
    # Level, its XP, and its height.
    levels: list[tuple[int, int, int]]
    first_day: int
    last_day: int
    # The class whose levels are drawn, where the characters' differ.
    levels_of: str = ""


def _numbered(character_id: int, *numbers: int) -> QuerySet[LedgerEntry, Point]:
    entries = LedgerEntry.objects.filter(In(F("number"), numbers), character=character_id)
    return entries.order_by("number").values_list("award__number", "award__clock", "total")


_points = built_once(_numbered, POINTS + 2)


def _sampled(character: Character) -> list[Point]:
    """Evenly spaced entries, the last included."""
    count, _ = ledger.standing(character)
    numbers = (1 + (count - 1) * point // POINTS for point in range(POINTS + 1))
    return _points(character.pk, *numbers) if count else []


def draw(campaign: Campaign, characters: Sequence[Character]) -> Chart | None:
    """Awards are spaced evenly, since many tables never move the clock."""
    points = [_sampled(character) for character in characters]
    rows = [point for own in points for point in own]
    if not rows:
        return None
    first, last = min(row[0] for row in rows) - 1, max(row[0] for row in rows)
    most, least = max(row[2] for row in rows), min(0, *(row[2] for row in rows))
    theirs = {campaign.ruleset.class_named(character.class_name) for character in characters}
    cheapest = min(
        theirs, key=lambda character_class: (character_class.level_cost, character_class.name)
    )
    mixed = len({character_class.level_cost for character_class in theirs}) > 1
    goals: list[tuple[int, int]] = []
    for level in range(2, limits.LEVEL + 1):
        goals.append((level, experience.xp_for_level(campaign.ruleset, level, cheapest.name)))
        if goals[-1][1] > most:
            break
    ceiling = max(most, goals[-1][1])

    def x(number: int) -> int:
        return LEFT + (RIGHT - LEFT) * (number - first) // (last - first)

    def y(xp: int) -> int:
        return BOTTOM - (BOTTOM - TOP) * (xp - least) // (ceiling - least)

    traces = []
    for index, (character, own) in enumerate(zip(characters, points, strict=True)):
        if own:
            steps = "".join(f"H{x(number)}V{y(total)}" for number, _, total in own)
            path = f"M{x(own[0][0] - 1)} {y(0)}{steps}H{RIGHT}"
            traces.append(Trace(character.name, path, index % STYLES))
    levels: list[tuple[int, int, int]] = []
    for level, xp in reversed(goals):
        if not levels or y(xp) - levels[-1][2] >= LABEL_HEIGHT:
            levels.append((level, xp, y(xp)))
    days = [clock.day(row[1]) for row in rows]
    return Chart(traces, levels, min(days), max(days), cheapest.name if mixed else "")
