"""Each character's XP over time, laid out for an SVG."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from django.db.models import F, OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import In

from campaigns.models import Campaign
from characters.models import Character, LedgerEntry
from rules import clock, limits
from rules.characters import experience
from web.speed import built_once

LEFT, RIGHT, TOP, BOTTOM = 10, 600, 26, 190
LABEL_HEIGHT = 24
# More would not show, and would make a long campaign's page slower than a short one's.
POINTS = 24
STYLES = 6


class Point(NamedTuple):
    award: int
    clock: int
    total: int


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


@built_once
def _counts(campaign_id: int) -> QuerySet[Character, Any]:
    latest = LedgerEntry.objects.filter(character=OuterRef("pk")).order_by("-number")
    characters = Character.objects.filter(campaign=campaign_id)
    return characters.values_list("pk", Subquery(latest.values("number")[:1]))


@lru_cache(maxsize=16)
def _numbered(characters: int) -> built_once[Any]:
    """Its keys are each character's id, followed by the numbers of their entries."""
    each = POINTS + 2

    def query(*keys: int) -> QuerySet[LedgerEntry, Any]:
        wanted = Q()
        for at in range(0, len(keys), each):
            wanted |= Q(In(F("number"), keys[at + 1 : at + each]), character=keys[at])
        entries = LedgerEntry.objects.filter(wanted).order_by()
        return entries.values_list("character_id", "award__number", "award__clock", "total")

    return built_once(query, characters * each)


def _sampled(campaign: Campaign, characters: Sequence[Character]) -> list[list[Point]]:
    """For each character, evenly spaced entries, the last included."""
    counts, keys = dict(_counts(campaign.pk)), list[int]()
    points: dict[int, list[Point]] = {character.pk: [] for character in characters}
    for pk in points:
        last = (counts.get(pk) or 1) - 1
        keys += [pk, *(1 + last * point // POINTS for point in range(POINTS + 1))]
    for pk, *point in sorted(_numbered(len(points))(*keys)) if points else ():
        points[pk].append(Point(*point))
    return list(points.values())


def draw(campaign: Campaign, characters: Sequence[Character]) -> Chart | None:
    """Awards are spaced evenly, since many tables never move the clock."""
    points = _sampled(campaign, characters)
    rows = [point for own in points for point in own]
    if not rows:
        return None
    first, last = min(row.award for row in rows) - 1, max(row.award for row in rows)
    most, least = max(row.total for row in rows), min(0, *(row.total for row in rows))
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
            steps = "".join(f"H{x(point.award)}V{y(point.total)}" for point in own)
            path = f"M{x(own[0].award - 1)} {y(0)}{steps}H{RIGHT}"
            traces.append(Trace(character.name, path, index % STYLES))
    levels: list[tuple[int, int, int]] = []
    for level, xp in reversed(goals):
        if not levels or y(xp) - levels[-1][2] >= LABEL_HEIGHT:
            levels.append((level, xp, y(xp)))
    days = [clock.day(row.clock) for row in rows]
    return Chart(traces, levels, min(days), max(days), cheapest.name if mixed else "")
