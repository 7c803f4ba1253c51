"""Storing and finding roster monsters."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.db.models.functions import Length

from campaigns.models import Campaign
from encounters.models import Monster, MonsterAttack
from rules import monsters
from rules.fight.joining import singular


def columns(stats: monsters.Monster) -> dict[str, Any]:
    return {
        "name": stats.name,
        "folded_name": stats.name.casefold(),
        "ac_descending": stats.ac_descending,
        "ac_ascending": stats.ac_ascending,
        "hd": stats.hit_dice.count,
        "hd_bonus": stats.hit_dice.bonus,
        "hp": list(stats.hp),
        "hp_dice": str(stats.hp_dice or ""),
        "movement": stats.movement,
        "fearless": stats.fearless,
        "notes": stats.notes,
        "source": stats.source,
    }


def attack_rows(row: Monster, stats: monsters.Monster) -> list[MonsterAttack]:
    return [
        MonsterAttack(
            monster=row,
            routine=number,
            count=len(list(alike)),
            name=blow.name,
            damage=str(blow.damage or ""),
            effect=blow.effect,
        )
        for number, routine in enumerate(stats.routines, start=1)
        for blow, alike in groupby(routine)
    ]


@transaction.atomic
def add(entries: Sequence[monsters.Monster], campaign: Campaign | None = None) -> list[Monster]:
    rows = Monster.objects.bulk_create(
        Monster(campaign=campaign, **columns(one)) for one in entries
    )
    MonsterAttack.objects.bulk_create(
        attack for row, one in zip(rows, entries, strict=True) for attack in attack_rows(row, one)
    )
    return rows


@transaction.atomic
def rewrite(row: Monster, stats: monsters.Monster) -> None:
    Monster.objects.filter(pk=row.pk).update(**columns(stats))
    row.attacks.all().delete()
    MonsterAttack.objects.bulk_create(attack_rows(row, stats))


def visible(campaign: Campaign) -> QuerySet[Monster]:
    return Monster.objects.filter(Q(campaign=None) | Q(campaign=campaign))


def search(campaign: Campaign, words: str) -> QuerySet[Monster]:
    """Every word must be in the name; "giant rats" finds "Rat, Giant"."""
    found = visible(campaign)
    for word in words.casefold().replace(",", " ").split():
        found = found.filter(folded_name__contains=singular(word))
    return found.prefetch_related("attacks")


def best_matches(campaign: Campaign, words: str, count: int) -> list[Monster]:
    """The shortest names first, so that "orc" offers Orc before Sorcerer."""
    found = search(campaign, words).order_by(Length("folded_name"), "folded_name", "-pk")
    return list(found[:count])
