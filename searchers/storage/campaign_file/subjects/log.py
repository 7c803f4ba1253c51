"""The table log, the evenings that divide it, and the notebooks."""

from typing import TYPE_CHECKING, Annotated

from django.utils import timezone
from msgspec import Meta, field

from campaigns import models, staging
from campaigns.models import Campaign
from campaigns.notes import notebooks
from rules import events, limits
from rules.events import Event
from rules.monsters.stats import Name
from searchers.storage.campaign_file.records import (
    Clock,
    HpLeft,
    Ids,
    Moment,
    Notes,
    Position,
    Positions,
    Record,
    as_stored,
    check_distinct,
    check_moment,
    check_points_into,
    columns,
    record,
    within,
)

if TYPE_CHECKING:
    from searchers.storage.campaign_file.format import CampaignFile


class Wound(Record):
    """Released files kept these to take a danger back. They are read, and not stored."""

    hp_before: HpLeft
    hp_after: HpLeft
    character: Position | None = None
    hireling: Position | None = None


class LogEntry(Record):
    clock: Clock
    created: Moment
    text: str = ""
    events: list[Event] = []
    secret: bool = False
    wounds: list[Wound] = []


class Evening(Record):
    number: Annotated[int, Meta(ge=0, le=limits.CLOCK_TURNS)]
    last_line: Position
    title: Name = ""
    recap: Notes = ""
    ended: Moment = field(default_factory=timezone.now)


def write(file: "CampaignFile", campaign: Campaign, positions: Positions) -> None:
    file.gm_notes = notebooks.read(campaign, models.Notebook.Kind.GM)
    file.shared_notes = notebooks.read(campaign, models.Notebook.Kind.SHARED)
    file.log = [
        record(LogEntry, entry, events=as_stored(entry.events), wounds=[])
        for entry in positions.number(campaign.log.order_by("pk"))
    ]
    file.more.evenings = [
        record(Evening, evening, last_line=positions.of(models.LogEntry, evening.last_line_id))
        for evening in campaign.evenings.order_by("pk")
    ]


@within("The log")
def check(file: "CampaignFile") -> None:
    for entry in file.log:
        check_moment(entry.created)
    check_distinct([evening.number for evening in file.more.evenings], "evenings")
    for evening in file.more.evenings:
        check_moment(evening.ended)
        check_points_into(file.log, evening.last_line, "a line")


def load(file: "CampaignFile", campaign: Campaign, ids: Ids) -> None:
    campaign.notebooks.create(kind=models.Notebook.Kind.GM, text=file.gm_notes)
    campaign.notebooks.create(kind=models.Notebook.Kind.SHARED, text=file.shared_notes)
    ids.insert(
        models.LogEntry(
            campaign_id=campaign.pk,
            events=events.dump(entry.events) if entry.events else "",
            **columns(entry, "events", "wounds"),
        )
        for entry in file.log
    )
    staging.insert(
        models.Evening(
            campaign=campaign,
            last_line_id=ids.at(models.LogEntry, evening.last_line),
            **columns(evening, "last_line"),
        )
        for evening in file.more.evenings
    )
