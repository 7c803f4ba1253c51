"""The XP ledger. It only grows: a mistake is mended by an award that reverses it."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import date
from functools import cache
from typing import Any, NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from campaigns import log
from campaigns.models import Campaign
from characters.models import Award, Character, LedgerEntry
from characters.xp import claims
from rules import limits
from rules.errors import Illegal
from rules.events.party import Awarded
from web import paging, speed


@speed.built_once
def _last_number(campaign_id: int) -> QuerySet[Award, int]:
    return Award.objects.filter(campaign=campaign_id).values_list("number", flat=True)[:1]


@speed.built_once
def _last_entry(character_id: int) -> QuerySet[LedgerEntry, tuple[int, int]]:
    entries = LedgerEntry.objects.filter(character=character_id).order_by("-number")
    return entries.values_list("number", "total")[:1]


@transaction.atomic
def award(
    campaign: Campaign,
    reason: str,
    shares: Mapping[Character, int],
    *,
    left_over: int = 0,
    reverses: Award | None = None,
    renews: Award | None = None,
) -> Award:
    if any(abs(amount) > limits.XP_AWARD for amount in shares.values()):
        raise Illegal(f"One share of an award is at most {limits.XP_AWARD:,} XP.")
    made = speed.create(
        Award,
        campaign=campaign,
        number=sum(_last_number(campaign.pk)) + 1,
        reason=reason[: 3 * limits.NAME],
        left_over=left_over,
        reverses=reverses,
        renews=renews,
        clock=campaign.clock,
    )
    for character, amount in shares.items():
        number, total = next(iter(_last_entry(character.pk)), (0, 0))
        character.xp = total + amount
        speed.save(character, "xp")
        speed.create(
            LedgerEntry,
            award=made,
            character=character,
            number=number + 1,
            amount=amount,
            total=character.xp,
        )
    return made


def announce(made: Award) -> None:
    """Put an award in the table log. A fight tells of its own."""
    shares = tuple(made.entries.values_list("character__name", "amount"))
    log.write(made.campaign, happened=[Awarded(made.reason, shares)])


def is_reversed(original: Award) -> bool:
    return Award.objects.filter(reverses=original).exists()


def reverse(original: Award) -> Award:
    if original.reverses_id:
        raise Illegal("A reversal cannot be reversed. Make a new award instead.")
    if is_reversed(original):
        raise Illegal("That award has been reversed already.")
    claims.restore(original)
    return _reversal(original)


def _shares(original: Award, sign: int) -> dict[Character, int]:
    entries = original.entries.select_related("character")
    return {entry.character: sign * entry.amount for entry in entries}


def _reversal(original: Award) -> Award:
    reason = f"Reversed: {original.reason}"
    return award(original.campaign, reason, _shares(original, -1), reverses=original)


def as_it_stands(original: Award) -> Award:
    """The award itself, or the latest that gave it anew."""
    while renewal := Award.objects.filter(renews=original).first():
        original = renewal
    return original


def turn_round(ids: Sequence[int]) -> None:
    """For undo and redo: reverses each of these awards, or gives anew what it reversed."""
    for made in Award.objects.filter(pk__in=ids).select_related("campaign", "reverses"):
        last = as_it_stands(made.reverses or made)
        if made.reverses and is_reversed(last):
            shares = _shares(last, 1)
            anew = award(made.campaign, last.reason, shares, left_over=last.left_over, renews=last)
            claims.carry_over(last, anew)
        elif not made.reverses and not is_reversed(last):
            _reversal(last)


class Share(NamedTuple):
    name: str
    amount: int
    total: int


class Row(NamedTuple):
    """An award as the pages list it."""

    pk: int
    number: int
    clock: int
    # In the viewer's time zone.
    day: date
    reason: str
    left_over: int
    reverses_id: int | None
    reversal_id: int | None
    shares: tuple[Share, ...]


@speed.built_once
def _shares_between(campaign_id: int, first: int, last: int) -> QuerySet[LedgerEntry, Any]:
    entries = LedgerEntry.objects.filter(
        award__campaign=campaign_id, award__number__range=(first, last)
    )
    return entries.values_list("award_id", "character__name", "amount", "total")


@cache
def _newest(count: int) -> speed.built_once[Any]:
    def query(campaign_id: int, before: int) -> QuerySet[Award, Any]:
        awards = Award.objects.filter(campaign=campaign_id, number__lt=before)
        return awards.values_list(
            "pk", "number", "clock", "created", "reason", "left_over", "reverses", "reversal"
        )[:count]

    return speed.built_once(query)


def latest(campaign: Campaign, count: int, before: int = paging.NEWEST) -> list[Row]:
    """The newest of the awards that are numbered below `before`."""
    awards, shares = _newest(count)(campaign.pk, before), defaultdict(list)
    for pk, *share in _shares_between(campaign.pk, awards[-1][1], awards[0][1]) if awards else ():
        shares[pk].append(Share(*share))
    zone = timezone.get_current_timezone()
    return [
        Row._make((pk, number, clock, created.astimezone(zone).date(), *rest, tuple(shares[pk])))
        for pk, number, clock, created, *rest in awards
    ]
