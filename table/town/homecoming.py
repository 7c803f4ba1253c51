"""Back to town, all at once: selling and stashing, XP for treasure, wages and rest."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import ROUND_UP, Decimal
from typing import Literal, NamedTuple

from django.db import transaction

from adventures.play import exploring, whereabouts
from campaigns import log
from campaigns.history import steps
from campaigns.models import Campaign
from characters.items import inventory, loot, purses, shop
from characters.items.inventory import Stack
from characters.models import Character
from characters.models.characters import with_items
from characters.sheets import party
from encounters import timekeeping
from encounters.models import Hireling
from rules import clock
from rules.characters import experience
from rules.errors import Illegal
from rules.events import Event
from rules.events.loot import CameToTown, Handed, WagesPaid
from rules.items import money, treasure
from rules.items.treasure import Find

Fate = Literal["keep", "sell", "stash"]
Packs = list[tuple[Character, list[Stack]]]


class Wage(NamedTuple):
    hireling: Hireling
    daily: Decimal
    days: int

    @property
    def due(self) -> Decimal:
        return self.daily * self.days


@dataclass(frozen=True)
class Homecoming:
    # By the id of a stack's first item. What is not named is kept.
    fates: Mapping[int, Fate] = field(default_factory=dict)
    # The ids of those whose coins go to the stash.
    savers: Collection[int] = ()
    wages: Sequence[Wage] = ()
    rest: clock.Span | None = None


class Reckoning(NamedTuple):
    """What a homecoming would come to."""

    sold: Decimal
    stashed: Decimal
    xp: experience.Shares
    wages: Decimal
    # What the stash and every purse together lack for the wages.
    short: Decimal
    clock: int


def packs(campaign: Campaign) -> Packs:
    members = with_items(party.active(campaign))
    return [(member, inventory.stacks(inventory.belongings(member))) for member in members]


def days_owed(hireling: Hireling) -> int:
    return max(0, clock.day(hireling.campaign.clock) - clock.day(hireling.paid_until))


def _fate(stack: Stack, plan: Homecoming) -> Fate:
    if stack.first.coin:
        return "stash" if stack.first.character_id in plan.savers else "keep"
    return plan.fates.get(stack.first.pk, "keep")


def _as_find(stack: Stack) -> Find:
    return stack.first.as_find(stack.number)


def reckon(campaign: Campaign, carried: Packs, plan: Homecoming) -> Reckoning:
    sold = stashed = Decimal(0)
    coins = money.total(purses.at(inventory.stash(campaign)))
    stacks = [stack for _, stacks in carried for stack in stacks]
    for stack in stacks:
        fate = _fate(stack, plan)
        if stack.first.coin:
            coins += stack.worth
        if fate == "sell":
            price = shop.offer_for(stack.first) * stack.number
            sold += price
            stashed += price * ((stack.first.character_id or stack.first.wearer_id) in plan.savers)
        elif fate == "stash":
            stashed += stack.worth
    xp = experience.split(loot.xp_for(campaign, list(map(_as_find, stacks))), len(carried))
    wages = sum((wage.due for wage in plan.wages), Decimal(0))
    until = plan.rest.ends(campaign.clock) if plan.rest else campaign.clock
    return Reckoning(sold, stashed, xp, wages, max(Decimal(0), wages - coins - sold), until)


def check_away(campaign: Campaign) -> None:
    if campaign.fighting:
        raise Illegal("End the fight before going back to town.")
    if shop.in_town(campaign) and not campaign.has_adventure:
        raise Illegal("The party is in town already. Its shop is on the Loot page.")
    if exploring.out_of_town(campaign, whereabouts.of(campaign)):
        raise Illegal("The party is out of town. Pick Back to town to travel there.")


@transaction.atomic
def come_back(campaign: Campaign, carried: Packs, plan: Homecoming) -> str:
    check_away(campaign)
    steps.label("Back to town")
    shop.open_in_town(campaign)
    happened = [CameToTown(), *_unpack(campaign, carried, plan), *_pay(campaign, plan.wages)]
    log.write(campaign, "", happened)
    if plan.rest:
        timekeeping.pass_time(campaign, plan.rest)
    return "The party is back in town. The shop is open."


def _unpack(campaign: Campaign, carried: Packs, plan: Homecoming) -> list[Event]:
    """Whatever is carried to town is home, whether it is then kept, sold or stashed."""
    stash = inventory.stash(campaign)
    earning = loot.xp_for(campaign, [_as_find(stack) for _, all_ in carried for stack in all_]) > 0
    happened: list[Event] = []
    haul: list[Find] = []
    for member, stacks in carried:
        pack, put_away = inventory.pack(member), []
        for stack in stacks:
            if stack.first.coin or _fate(stack, plan) == "sell":
                continue
            haul += [item.claim() for item in stack.items]
            paid = earning and stack.first.value and stack.first.earns_xp
            for item in stack.items if paid else ():
                item.earns_xp = False
            if _fate(stack, plan) == "stash":
                put_away.append(str(stack))
                inventory.put(stack.items, stash)
            elif paid and stack.first.wearer_id:
                stack.first.save(update_fields=["earns_xp"])
            elif paid:
                inventory.put(stack.items, pack, overfill=True)

        for stack in stacks:
            if _fate(stack, plan) == "sell":
                sold, spilt = shop.exchange(stack.first, stack.number, pack, stash)
                happened.append(sold)
                haul += treasure.of_coins(spilt)
                purses.add(stash, loot.paid_for(spilt) if earning else spilt)

        coins = had = purses.among(member.carried)
        haul += treasure.of_coins(coins)
        coins = loot.paid_for(coins) if earning else coins
        if coins and member.pk in plan.savers:
            put_away.append(purses.in_words(coins, campaign.words))
            purses.add(stash, coins)
            coins = Counter()
        if coins != had:
            purses.fill(pack, coins)
        if put_away:
            happened.append(Handed(", ".join(put_away), member.name, store="stash"))
    if earning:
        haul = [thing for thing in haul if thing.earns_xp and thing.value]
        what = f"treasure worth {campaign.words.money(treasure.worth(haul))}"
        happened.append(loot.award(campaign, what, haul))
    return happened


def _pay(campaign: Campaign, wages: Sequence[Wage]) -> list[Event]:
    happened: list[Event] = []
    for wage in wages:
        hireling = wage.hireling
        hireling.wage = wage.daily
        # Paying for fewer days than are owed leaves the rest owed.
        unpaid = max(0, days_owed(hireling) - wage.days) if wage.daily else 0
        hireling.paid_until = campaign.clock - unpaid * clock.DAY
        hireling.save(update_fields=["wage", "paid_until"])
        if wage.due:
            happened.append(WagesPaid(hireling.name, wage.days, campaign.words.money(wage.due)))
    _collect(campaign, sum((wage.due for wage in wages), Decimal(0)))
    return happened


def _collect(campaign: Campaign, owed: Decimal) -> None:
    """From the stash, then equally from the purses, the richer making up for the poorer."""
    packs_ = [inventory.pack(character) for character in party.active(campaign)] if owed else []
    packs_.sort(key=lambda pack: money.total(purses.at(pack)))
    payers = [(inventory.stash(campaign), 1), *zip(packs_, range(len(packs_), 0, -1), strict=True)]
    for place, sharing in payers:
        share = (owed / sharing).quantize(money.CENT, ROUND_UP)
        if share := min(share, money.total(purses.at(place))):
            purses.pay(place, share)
            owed -= share
    if owed:
        short = campaign.words.money(owed)
        raise Illegal(f"The party is {short} short of the wages. Sell more, or pay fewer days.")
