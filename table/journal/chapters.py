"""Some lines of the log as chapters, one for each room, with the small things folded away."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from django.utils.safestring import SafeString

from campaigns import log
from campaigns.models import Campaign, LogEntry
from rules import events
from rules.events import course, expedition, loot, party, table
from rules.fight.players_view import players_events
from web.speed import show

# A line's id, text, events, whether it is secret, and its clock time.
Entry = tuple[int, str, str, bool, int]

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
    lines: list[SafeString]
    fight_id: int | None = None


@dataclass
class Chapter:
    title: str
    clock: int
    passages: list[Passage] = field(default_factory=list)


def happenings(entry: LogEntry, *, for_gm: bool) -> list[events.Event]:
    happened = events.load(entry.events) if entry.events else []
    return happened if for_gm else players_events(happened)


def of(campaign: Campaign, entries: Sequence[Entry], *, for_gm: bool) -> list[Chapter]:
    """`entries` are oldest first, and none is secret unless they are `for_gm`."""
    chapters: list[Chapter] = []
    ends: list[Passage] = []
    for pk, text, stored, secret, clock in entries:
        title, words, notable, ends_fight = _gist(stored, for_gm)
        if title or not chapters:
            chapters.append(Chapter(title, clock))
        line = show(log.Line(0, text, words, secret, 0), "table/parts.html#line")
        small = not text and not notable
        passages = chapters[-1].passages
        if small and passages and passages[-1].folded:
            passages[-1].lines.append(line)
        elif text or words:
            passages.append(Passage(pk, small, [line]))
            if ends_fight:
                ends.append(passages[-1])
    _link_fights(campaign, ends)
    return chapters


@lru_cache(maxsize=4096)
def _gist(stored: str, for_gm: bool) -> tuple[str, SafeString, bool, bool]:
    """A line's heading and words, whether it is notable, and whether it ends a fight."""
    happened = happenings(LogEntry(events=stored), for_gm=for_gm)
    return (
        _heading(happened),
        log.worded(stored, for_gm),
        any(isinstance(event, _NOTABLE) for event in happened),
        any(isinstance(event, course.FightEnded) for event in happened),
    )


def _heading(happened: Sequence[events.Event]) -> str:
    for event in happened:
        if isinstance(event, expedition.Entered):
            return event.room[:1].upper() + event.room[1:]
        if isinstance(event, expedition.Left | loot.CameToTown):
            return "Outside" if isinstance(event, expedition.Left) else "In town"
    return ""


def _link_fights(campaign: Campaign, ends: Sequence[Passage]) -> None:
    """An end is that of the last fight to begin before it."""
    if not ends:
        return
    ended = dict(campaign.log.filter(pk__in=[end.pk for end in ends]).values_list("pk", "created"))
    begun = campaign.fights.filter(started__lte=ended[ends[-1].pk])
    fights = list(begun.values_list("pk", "started")[: len(ends)])
    for end in ends:
        end.fight_id = next((pk for pk, started in fights if started <= ended[end.pk]), None)
