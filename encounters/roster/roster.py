"""Storing and finding roster monsters."""

from collections.abc import Sequence
from functools import reduce
from itertools import groupby
from operator import or_
from typing import Any

from django.db import transaction
from django.db.models import Case, Q, QuerySet, When
from django.db.models.functions import Length

from campaigns import staging
from campaigns.models import Campaign
from encounters.models import Monster, MonsterAttack
from encounters.models.roster import folded
from readers.statlines.creatures import singulars
from rules.monsters import stats


def columns(monster: stats.Monster) -> dict[str, Any]:
    return {
        "name": monster.name,
        "folded_name": folded(monster.name),
        "ac_descending": monster.ac_descending,
        "ac_ascending": monster.ac_ascending,
        "hd": monster.hit_dice.count,
        "hd_bonus": monster.hit_dice.bonus,
        "hp": monster.hp,
        "hp_dice": str(monster.hp_dice or ""),
        "movement": monster.movement,
        "fearless": monster.fearless,
        "notes": monster.notes,
        "source": monster.source,
        "powers": monster.powers,
    }


def attack_rows(row: Monster, monster: stats.Monster) -> list[MonsterAttack]:
    return [
        MonsterAttack(
            monster=row,
            routine=number,
            count=len(list(alike)),
            name=blow.name,
            damage=str(blow.damage or ""),
            effect=blow.effect,
        )
        for number, routine in enumerate(monster.routines, start=1)
        for blow, alike in groupby(routine)
    ]


@transaction.atomic
def add(entries: Sequence[stats.Monster], campaign: Campaign | None = None) -> list[Monster]:
    rows = Monster.objects.bulk_create(
        Monster(campaign=campaign, **columns(entry)) for entry in entries
    )
    MonsterAttack.objects.bulk_create(
        attack
        for row, entry in zip(rows, entries, strict=True)
        for attack in attack_rows(row, entry)
    )
    return rows


def add_in_pieces(entries: Sequence[stats.Monster], hidden: Campaign) -> None:
    """Into a draft, so that no table waits."""
    rows = staging.insert(Monster(campaign=hidden, **columns(entry)) for entry in entries)
    pairs = zip(rows, entries, strict=True)
    staging.insert(attack for row, entry in pairs for attack in attack_rows(row, entry))


@transaction.atomic
def rewrite(row: Monster, monster: stats.Monster) -> None:
    Monster.objects.filter(pk=row.pk).update(**columns(monster))
    row.attacks.all().delete()
    MonsterAttack.objects.bulk_create(attack_rows(row, monster))


def visible(campaign: Campaign) -> QuerySet[Monster]:
    return Monster.objects.filter(Q(campaign=None) | Q(campaign=campaign))


def _forms(words: str) -> list[frozenset[str]]:
    """For each word, all that it may be the plural of."""
    return [singulars(word) for word in folded(words).replace(",", " ").split()]


def matching(found: QuerySet[Monster], words: str) -> QuerySet[Monster]:
    """Every word must be in the name: "giant rats" finds "Rat, Giant"."""
    for forms in _forms(words):
        found = found.filter(reduce(or_, (Q(folded_name__contains=form) for form in forms)))
    return found


def rank(words: str) -> Case:
    """To order by, so that ants come before the treant."""
    begins_words = Q(pk__isnull=False)
    for forms in _forms(words):
        starts = (Q(folded_name__startswith=f) | Q(folded_name__contains=f" {f}") for f in forms)
        begins_words &= reduce(or_, starts)
    return Case(When(begins_words, then=0), default=1)


def search(campaign: Campaign, words: str) -> QuerySet[Monster]:
    found = matching(visible(campaign), words).prefetch_related("attacks")
    return found.order_by(rank(words), "folded_name", "pk") if words.strip() else found


def best_matches(campaign: Campaign, words: str, count: int) -> list[Monster]:
    """The shortest names first, so that "orc" offers Orc before Orc Chief."""
    order = rank(words), Length("folded_name"), "folded_name", "-pk"
    return list(search(campaign, words).order_by(*order)[:count])


def is_named(monster: Monster, words: str) -> bool:
    """Whether the words are its whole name, in any order and number."""
    typed, own = _forms(words), _forms(monster.name)
    return len(typed) == len(own) and all(
        any(word & condition for condition in own) for word in typed
    )
