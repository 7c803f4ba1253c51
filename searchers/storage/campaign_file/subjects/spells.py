"""The campaign's own spells."""

from typing import TYPE_CHECKING, Annotated, Literal

from msgspec import Meta

from campaigns import staging
from campaigns.models import Campaign
from characters import models
from rules import limits
from rules.conditions import Bane, Condition
from rules.dice import Dice
from rules.effects import DangerSize
from rules.monsters.stats import Name
from searchers.storage.campaign_file.records import (
    Description,
    Ids,
    Positions,
    Record,
    check_distinct,
    columns,
    record,
    within,
)

if TYPE_CHECKING:
    from searchers.storage.campaign_file.format import CampaignFile


class Spell(Record):
    name: Annotated[str, Meta(max_length=limits.NAME - len("Scroll of "))]
    level: Annotated[int, Meta(ge=1, le=limits.SPELL_LEVEL)] = 1
    fighting: bool = False
    whole_room: bool = False
    save_avoids: bool = False
    danger: Literal["", DangerSize] = ""
    healing: Annotated[str, Meta(max_length=40)] = ""
    puts_out: bool = False
    text: Description = ""
    lists: tuple[Name, ...] = ()
    condition: Condition | None = None
    kind: Bane = ""


def write(file: "CampaignFile", campaign: Campaign, positions: Positions) -> None:
    file.more.spells = [record(Spell, spell) for spell in campaign.own_spells.order_by("pk")]


def check(file: "CampaignFile") -> None:
    check_distinct([spell.name for spell in file.more.spells], "spells")
    for spell in file.more.spells:
        if spell.healing:
            with within(spell.name):
                Dice.parse(spell.healing)


def load(file: "CampaignFile", campaign: Campaign, ids: Ids) -> None:
    staging.insert(models.Spell(campaign=campaign, **columns(spell)) for spell in file.more.spells)
