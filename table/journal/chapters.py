"""Some lines of the log as chapters, one for each room, with the small things folded away."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.utils.safestring import SafeString

from campaigns import log
from campaigns.models import Campaign, LogEntry
from rules import events
from rules.events import course, expedition, loot, party, table
from rules.fight.players_view import players_events

# What a reader would tell of. Everything else is a small move.
_NOTABLE = (
    *(course.FightEnded, course.LevelsLost, course.Hired, course.Dismissed, course.Recovered),
    *(party.Recruited, party.Levelled, party.Died, party.StandingChanged, party.Awarded),
    *(loot.Found, loot.CameToTown, table.Wrote, table.OracleAnswered),
    *(expedition.Shown, expedition.TitleShown, expedition.TalkedPast, events.Struck, events.Used),
    expedition.SetOut,
)


@dataclass
class Passage:
    """One notable line, or a run of small ones."""

    pk: int
    folded: bool
    lines: list[log.Line]
    fight_id: int | None = None


@dataclass
class Chapter:
    title: str
    clock: int
    passages: list[Passage] = field(default_factory=list)


def happenings(entry: LogEntry, *, for_gm: bool) -> list[events.Event]:
    happened = events.load(entry.events) if entry.events else []
    return happened if for_gm else players_events(happened)


def of(campaign: Campaign, entries: Sequence[LogEntry], *, for_gm: bool) -> list[Chapter]:
    """`entries` are oldest first, and none is secret unless they are `for_gm`."""
    chapters: list[Chapter] = []
    for entry in entries:
        happened = happenings(entry, for_gm=for_gm)
        if (title := _heading(happened)) or not chapters:
            chapters.append(Chapter(title, entry.clock))
        words: SafeString = log.worded(entry.events, for_gm)
        line = log.Line(entry.pk, entry.text, words, entry.secret, entry.clock)
        small = not entry.text and not any(isinstance(event, _NOTABLE) for event in happened)
        passages = chapters[-1].passages
        if small and passages and passages[-1].folded:
            passages[-1].lines.append(line)
        elif entry.text or words:
            passages.append(Passage(entry.pk, small, [line], _fight(campaign, entry, happened)))
    return chapters


def _heading(happened: Sequence[events.Event]) -> str:
    for event in happened:
        if isinstance(event, expedition.Entered):
            return event.room[:1].upper() + event.room[1:]
        if isinstance(event, expedition.Left | loot.CameToTown):
            return "Outside" if isinstance(event, expedition.Left) else "In town"
    return ""


def _fight(campaign: Campaign, entry: LogEntry, happened: Sequence[events.Event]) -> int | None:
    if not any(isinstance(event, course.FightEnded) for event in happened):
        return None
    return campaign.fights.filter(started__lte=entry.created).values_list("pk", flat=True).first()
