"""Awards of XP. Their numbers and running totals follow from their order."""

from collections import Counter, defaultdict
from typing import TYPE_CHECKING, Annotated

from msgspec import Meta

from campaigns import staging
from campaigns.models import Campaign
from characters import models
from rules import limits
from rules.fight.validation import require
from searchers.storage.campaign_file.records import (
    Clock,
    Ids,
    Moment,
    Position,
    Positions,
    Record,
    Sentence,
    check_moment,
    check_points_into,
    columns,
    record,
    within,
)
from web.pacing import give_way, paced

if TYPE_CHECKING:
    from searchers.storage.campaign_file.format import CampaignFile


Xp = Annotated[int, Meta(ge=-limits.XP_AWARD, le=limits.XP_AWARD)]
_BATCH = 2_000


class Share(Record):
    character: Position
    amount: Xp


class Award(Record):
    reason: Sentence
    clock: Clock
    created: Moment
    shares: list[Share] = []
    left_over: Xp = 0
    reverses: Position | None = None
    renews: Position | None = None


def write(file: "CampaignFile", campaign: Campaign, positions: Positions) -> None:
    shares = defaultdict(list)
    entries = models.LedgerEntry.objects.filter(
        award__campaign=campaign, character__campaign=campaign
    )
    for award, character, amount in paced(entries.values_list("award", "character", "amount")):
        shares[award].append(Share(positions.of(models.Character, character), amount))
    file.ledger = [
        record(
            Award,
            award,
            shares=shares[award.pk],
            reverses=positions.of(models.Award, award.reverses_id),
            renews=positions.of(models.Award, award.renews_id),
        )
        for award in positions.number(campaign.awards.order_by("number"))
    ]


@within("The ledger")
def check(file: "CampaignFile") -> None:
    totals: Counter[int] = Counter()
    reversed_already, renewed_already = set(), set()
    for position, award in enumerate(file.ledger):
        check_moment(award.created)
        shares = {share.character: share.amount for share in award.shares}
        require(len(shares) == len(award.shares), "An award pays someone twice.")
        check_points_into(file.characters, max(shares, default=None), "a character")
        totals.update(shares)
        if award.reverses is not None:
            require(
                award.reverses < position and award.reverses not in reversed_already,
                "An award reverses a later one, or one that is reversed already.",
            )
            reversed_already.add(award.reverses)
        if award.renews is not None:
            require(
                award.renews in reversed_already and award.renews not in renewed_already,
                "An award gives anew one that still stands.",
            )
            renewed_already.add(award.renews)
    for position, character in enumerate(file.characters):
        require(
            character.xp == totals[position],
            f"It adds up to {totals[position]:,} XP for {character.name}, unlike the sheet.",
        )


def load(file: "CampaignFile", campaign: Campaign, ids: Ids) -> None:
    rows = ids.insert(
        models.Award(
            campaign_id=campaign.pk, number=number, **columns(award, "shares", "reverses", "renews")
        )
        for number, award in enumerate(file.ledger, start=1)
    )
    numbers, totals = [0] * len(file.characters), [0] * len(file.characters)
    entries, reversals = [], []
    for row, award in zip(rows, file.ledger, strict=True):
        give_way()
        if award.reverses is not None:
            row.reverses = rows[award.reverses]
        if award.renews is not None:
            row.renews = rows[award.renews]
        if row.reverses or row.renews:
            reversals.append(row)
        for share in award.shares:
            who = share.character
            numbers[who] += 1
            totals[who] += share.amount
            entries.append(
                models.LedgerEntry(
                    award_id=row.pk,
                    character_id=ids.at(models.Character, who),
                    number=numbers[who],
                    amount=share.amount,
                    total=totals[who],
                )
            )
    models.Award.objects.bulk_update(reversals, ["reverses", "renews"], _BATCH)
    staging.insert(entries)
