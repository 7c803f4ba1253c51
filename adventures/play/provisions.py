"""The food and light that the party carries, and eating."""

from typing import NamedTuple

from django.db.models import QuerySet

from adventures.play import lighting
from adventures.play.whereabouts import Whereabouts
from campaigns.models import Campaign
from characters.models import Item
from encounters.timekeeping import Company
from rules import clock, limits
from rules.exploring import rations
from rules.exploring.lights import BURNS
from web.speed import built_once


@built_once
def _packed(campaign_id: int) -> QuerySet[Item, tuple[int, str, int]]:
    packed = Item.objects.filter(campaign=campaign_id, holder="pack", character__status="active")
    return packed.filter(character__away=False).values_list("pk", "name", "count")


def mouths(company: Company) -> int:
    return sum(eater.active and not eater.away for eater in company.characters) + len(
        company.hirelings
    )


class Larder:
    """The rations in every pack. Those that are opened are eaten first."""

    def __init__(self, campaign: Campaign, company: Company) -> None:
        held = (
            (rations.held_by(name) * count, pk, name) for pk, name, count in _packed(campaign.pk)
        )
        self.packs = sorted(pack for pack in held if pack[0])
        self.meals = rations.Meals(mouths(company), sum(pack[0] for pack in self.packs))

    def save(self) -> None:
        """Takes what the meals have eaten out of the packs."""
        after = rations.after_eating([pack[0] for pack in self.packs], self.meals.eaten)
        empty = []
        for (held, pk, name), left in zip(self.packs, after, strict=True):
            if not left:
                empty.append(pk)
            elif left != held:
                opened = rations.name_with(name[: limits.NAME - 20], left)
                Item.objects.filter(pk=pk).update(name=opened, count=1, ware_key="", value=0)
        if empty:
            Item.objects.filter(pk__in=empty).delete()


class Provisions(NamedTuple):
    rations: int
    mouths: int
    # In turns, burning one light at a time.
    light: int

    @property
    def days(self) -> int:
        return self.rations // max(1, self.mouths)

    @property
    def hours(self) -> int:
        return self.light // clock.HOUR


def of(campaign: Campaign, where: Whereabouts, company: Company) -> Provisions:
    meals, packs = Larder(campaign, company).meals, lighting.supplies(campaign).values()
    gone = lighting.elsewhere(company.characters)
    light = sum(light.left(campaign.clock) for light in where.lights if light.bearer not in gone)
    light += sum(has["torch"] for has in packs) * BURNS["torch"]
    if any(has["lantern"] for has in packs):
        light += sum(has["oil"] for has in packs) * BURNS["lantern"]
    return Provisions(meals.rations, meals.mouths, light)
