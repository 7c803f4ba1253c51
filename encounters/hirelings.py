"""Monsters that stay with the party between fights."""

from collections.abc import Sequence

from django.db import transaction
from django.db.models import QuerySet

from campaigns import log
from campaigns.models import Campaign
from encounters.models import Hireling
from rules import dice, limits
from rules.errors import Illegal
from rules.events import Event, course
from rules.fight import joining
from rules.fight.naming import free_name
from rules.monsters.stats import Group
from web.speed import built_once


@built_once
def _standing(campaign_id: int) -> QuerySet[Hireling]:
    return Hireling.objects.filter(campaign=campaign_id, hp__gt=0)


def standing(campaign: Campaign) -> list[Hireling]:
    found = _standing(campaign.pk)
    for hireling in found:
        hireling.campaign = campaign
    return found


@transaction.atomic
def hire(campaign: Campaign, groups: Sequence[Group]) -> str:
    roller = dice.fair()
    taken = set(campaign.hirelings.values_list("name", flat=True))
    living = campaign.hirelings.filter(hp__gt=0).count()
    names: list[str] = []
    for group in groups:
        count = joining.number_appearing(group, roller)
        if living + len(names) + count > limits.COMBATANTS:
            raise Illegal(
                f"A party keeps at most {limits.COMBATANTS} hirelings. Dismiss one first."
            )
        for index in range(count):
            name = free_name(taken, joining.name_for_one(group), numbered=count > 1)
            hp = group.monster.hp_of(index, roller)
            campaign.hirelings.create(
                name=name[: limits.NAME],
                monster=group.monster,
                hp=hp,
                max_hp=hp,
                paid_until=campaign.clock,
            )
            taken.add(name)
            names.append(name)
    return log.tell(campaign, course.Hired(tuple(names)))


@transaction.atomic
def dismiss(hireling: Hireling) -> str:
    if hireling.fighting:
        raise Illegal(f"{hireling} is in a fight. End it first.")
    hireling.delete()
    return log.tell(hireling.campaign, course.Dismissed(hireling.name))


def restore(campaign: Campaign) -> list[Event]:
    happened: list[Event] = []
    for hireling in campaign.hirelings.filter(hp__gt=0):
        if hireling.hp < hireling.max_hp:
            happened.append(course.Rested(hireling.name, hireling.max_hp - hireling.hp))
            hireling.save_hp(hireling.max_hp)
    return happened
