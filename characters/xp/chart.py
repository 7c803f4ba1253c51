"""Each character's XP over time, laid out for an SVG."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.db.models import OuterRef, Q, Subquery

from campaigns.models import Campaign
from characters.models import Character, LedgerEntry
from rules import clock, limits
from rules.characters import experience

LEFT, RIGHT, TOP, BOTTOM = 10, 600, 26, 190
LABEL_HEIGHT = 24
# More would not show, and would make a long campaign's page slower than a short one's.
POINTS = 24
STYLES = 6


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


def sampled(characters: Sequence[Character]) -> list[tuple[int, int, int, int]]:
    """(character, award number, clock, total) for evenly spaced entries, the last included."""
    latest = LedgerEntry.objects.filter(character=OuterRef("pk")).order_by("-number")
    counts = Character.objects.filter(
        pk__in=[character.pk for character in characters]
    ).values_list("pk", Subquery(latest.values("number")[:1]))
    wanted = Q(pk=None)
    for pk, count in counts:
        if count:
            numbers = {1 + (count - 1) * point // POINTS for point in range(POINTS + 1)}
            wanted |= Q(character_id=pk, number__in=numbers)
    entries = LedgerEntry.objects.filter(wanted).order_by()
    return sorted(entries.values_list("character_id", "award__number", "award__clock", "total"))


def draw(campaign: Campaign, characters: Sequence[Character]) -> Chart | None:
    """Awards are spaced evenly, since many tables never move the clock."""
    rows = sampled(characters)
    if not rows:
        return None
    first, last = min(row[1] for row in rows) - 1, max(row[1] for row in rows)
    most, least = max(row[3] for row in rows), min(0, *(row[3] for row in rows))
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
    for index, character in enumerate(characters):
        if own := [(number, total) for pk, number, _, total in rows if pk == character.pk]:
            steps = "".join(f"H{x(number)}V{y(total)}" for number, total in own)
            path = f"M{x(own[0][0] - 1)} {y(0)}{steps}H{RIGHT}"
            traces.append(Trace(character.name, path, index % STYLES))
    levels: list[tuple[int, int, int]] = []
    for level, xp in reversed(goals):
        if not levels or y(xp) - levels[-1][2] >= LABEL_HEIGHT:
            levels.append((level, xp, y(xp)))
    days = [clock.day(row[2]) for row in rows]
    return Chart(traces, levels, min(days), max(days), cheapest.name if mixed else "")
