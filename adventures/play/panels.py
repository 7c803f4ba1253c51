"""The parts of the Adventure page, as immutable rows, so that what is unchanged is not redrawn."""

from collections import Counter
from collections.abc import Iterable
from typing import Any, NamedTuple

from django.db.models import BooleanField, Exists, ExpressionWrapper, OuterRef, Q, QuerySet
from django.urls import reverse

from adventures.models import Adventure, KeyedRoom
from adventures.play import lighting
from adventures.play.whereabouts import Whereabouts
from campaigns.models import Campaign
from characters.models import Character, Item
from encounters.timekeeping import Company
from rules.exploring import meetings, places
from rules.exploring.lights import BURNS
from rules.fight import aftermath
from rules.items.treasure import Find
from rules.kits.values import Words
from rules.monsters.stats import Group
from web.speed import built_once


class Flame(NamedTuple):
    bearer: str
    kind: str
    burning: bool
    left: int
    lasts: int
    spare: int | None


def flames(
    campaign: Campaign,
    where: Whereabouts,
    everyone: Iterable[Character],
    supplies: dict[str, Counter[str]] | None = None,
) -> tuple[Flame, ...]:
    gone = lighting.elsewhere(everyone) if where.lights else set()
    return tuple(
        Flame(
            light.bearer,
            light.kind,
            bool(light.until),
            min(light.left(campaign.clock), BURNS[light.kind]),
            BURNS[light.kind],
            None if supplies is None else lighting.spare(supplies[light.bearer], light.kind),
        )
        for light in where.lights
        if light.bearer not in gone
    )


_HEADINGS = {"dungeon": "", "town": "In town", "wilds": "In the wilds"}


class Time(NamedTuple):
    turn: int | None
    # Turns to the next wandering check, or 0 where nothing wanders.
    check_in: int
    flames: tuple[Flame, ...]
    dark: bool
    # The heading in a town, the wilds or on the road, where turns are not counted.
    place: str = ""
    no_table: bool = False


def time(campaign: Campaign, where: Whereabouts, everyone: list[Character]) -> Time:
    if where.began is None:
        return Time(None, 0, (), False)
    now = campaign.clock
    check = meetings.next_check(now, where.checks_from, where.chance.turns) if where.chance else now
    lit = flames(campaign, where, everyone, lighting.supplies(campaign)) if where.lights else ()
    dark = where.needs_light and not lighting.is_lit(campaign, where.lights, now, everyone)
    place = "On the road" if where.journey else _HEADINGS[where.kind]
    no_table = not (where.table_id or where.in_town)
    return Time(now - where.began, check - now, lit, dark, place, no_table)


class Member(NamedTuple):
    # The ids in the address of a sheet. A hireling has none.
    sheet: tuple[int, int] | None
    name: str
    hp: int
    max_hp: int
    about: str
    tags: tuple[str, ...]
    away: bool = False


def members(campaign: Campaign, company: Company) -> tuple[Member, ...]:
    rows = []
    for character in company.characters:
        if character.active:
            tags = (character.state, *map(str, character.conditions))
            about = _about(character) if character.class_name else ""
            rows.append(
                Member(
                    (campaign.pk, character.pk),
                    character.name,
                    character.hp,
                    character.max_hp,
                    about,
                    tuple(filter(None, tags)),
                    character.away,
                )
            )
    return (
        *rows,
        *(
            Member(
                None,
                hireling.name,
                hireling.hp,
                hireling.max_hp,
                "hireling",
                tuple(map(str, hireling.conditions)),
            )
            for hireling in company.hirelings
        ),
    )


def _about(character: Character) -> str:
    sheet = character.bare_sheet
    spells = sheet.spell_levels and f"{character.spell_levels_left} of {sheet.spell_levels} spells"
    return " · ".join(str(part) for part in (sheet.class_shown, spells) if part)


class Band(NamedTuple):
    group: Group
    ac: int
    borne: str

    @property
    def name(self) -> str:
        return meetings.roll_call([self.group])

    @property
    def which(self) -> str:
        return meetings.fingerprint(self.group)

    @property
    def hp(self) -> str:
        full, left = self.group.monster.hp, self.group.hp_left
        if left and len(left) == len(full):
            pairs = zip(left, full, strict=True)
            return ", ".join(str(now) if now == most else f"{now}/{most}" for now, most in pairs)
        return ", ".join(map(str, left or full))


def bands(campaign: Campaign, groups: tuple[Group, ...]) -> list[Band]:
    pick = campaign.ruleset.pick_ac
    return [
        Band(
            group,
            pick(descending=group.monster.ac_descending, ascending=group.monster.ac_ascending),
            ", ".join(map(str, met.conditions)),
        )
        for group, met in zip(groups, aftermath.as_met_again(groups, campaign.clock), strict=True)
    ]


class KeyLine(NamedTuple):
    pk: int
    key: str
    title: str
    visited: bool = False
    occupied: bool = False
    fought: bool = False
    loot_left: bool = False
    doubted: bool = False
    # The party's chance to win there, once that is known.
    odds: float | None = None
    looked_at: bool = False
    here: bool = False
    # Those who are there are people, and have no odds.
    in_town: bool = False


def _flag(test: Q) -> "ExpressionWrapper[Q]":
    return ExpressionWrapper(test, BooleanField())


@built_once
def _key_rows(adventure_id: int) -> QuerySet[KeyedRoom, Any]:
    return KeyedRoom.of(adventure_id).values_list(
        *("place", "section__title", "section__kind"),
        *("section_id", "pk", "key", "title", "visited"),
        _flag(~Q(encounter__monsters=[])),
        _flag(Q(encounter__stocked__isnull=False)),
        Exists(Item.objects.filter(floor=OuterRef("encounter__floor"))),
        _flag(~Q(doubts=[])),
    )


def key_lines(adventure: Adventure, *, alone: bool) -> dict[int, list[KeyLine]]:
    """By section id. Playing alone, only the rooms entered, or else a section's way in."""
    lines: dict[int, list[KeyLine]] = {}
    last_section, kind = None, ""
    for start, heading, chosen, section_id, *columns in _key_rows(adventure.pk):
        if start or section_id != last_section:
            last_section, kind = (
                section_id,
                start.kind if start else places.kind_of(heading, chosen),
            )
        line = KeyLine(*columns)
        if kind == "town":
            line = line._replace(in_town=True)
        lines.setdefault(section_id, []).append(line)
    if alone:
        for rooms in lines.values():
            rooms[:] = [line for line in rooms if line.visited] or [
                KeyLine(rooms[0].pk, "", "The way in")
            ]
    return lines


class OpenMap(NamedTuple):
    campaign_id: int
    picture_id: int
    # Someone who plays alone has only the players' map, until they ask for the whole.
    veiled: bool

    @property
    def url(self) -> str:
        asked = "" if self.veiled else "spoilers"
        return f"{reverse('gm-map', args=self[:2])}?{asked}"

    @property
    def picture(self) -> str:
        return reverse("picture", args=self[:2])


def treasure_line(treasure: Find, words: Words) -> str:
    each = " each" if treasure.count != 1 else ""
    worth = f", {words.money(treasure.value)}{each}" if treasure.value and not treasure.coin else ""
    return treasure.worded(words) + worth
