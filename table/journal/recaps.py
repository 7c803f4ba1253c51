"""A suggested recap of an evening, in Markdown, from only what the players have seen."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from decimal import Decimal

from campaigns.models import Campaign, LogEntry
from characters.items.loot import left_lying
from characters.models import LedgerEntry
from rules import limits
from rules.events import Event, Struck, course, expedition, loot, party
from rules.events.table import EveningEnded
from table.journal import chapters, evenings

# A campaign's first evening may reach back over years of log.
_LINES = 3_000
_NAMED = 30
_HEAP = re.compile(r"(?P<count>\d[\d,]*) (?P<kind>\w+)")
_MARKUP = re.compile(r"([\\`*_\[\]<>|~])")


def suggested(campaign: Campaign, number: int) -> str:
    entries = list(evenings.lines(campaign, number).filter(secret=False)[:_LINES])[::-1]
    parts: defaultdict[str, list[str]] = defaultdict(list)
    gold = -left_lying(campaign)
    fallen: dict[str, str] = {}
    for event in _standing(
        event for at in entries for event in chapters.happenings(at, for_gm=False)
    ):
        _note(event, parts)
        gold += event.gold if isinstance(event, loot.Found) else 0
        gold -= (
            event.lost if isinstance(event, loot.Dropped | loot.Bought | loot.PileAbandoned) else 0
        )
        _note_fate(event, fallen)
    everyone = list(campaign.characters.values_list("name", "status"))
    standing = {name for name, _ in everyone} - {name for name, at in everyone if at != "active"}
    parts["The fallen"] = [
        name if fate == "dead" else f"{name} (taken prisoner)"
        for name, fate in fallen.items()
        if fate in ("dead", "prisoner") and name not in standing
    ]
    parts["Rooms"] = _each_once(parts["Rooms"], entries)
    gold += _lying_before(campaign, number, parts["Treasure"])
    parts["Treasure"] = _added_up(parts["Treasure"])
    parts["XP"] = _earned(campaign, number)
    carried = f"{campaign.words.money(gold)} carried out" if gold > 0 else ""
    totals = {"Treasure": f" ({carried or 'none carried out'})" if parts["Treasure"] else ""}
    if carried and not parts["Treasure"]:
        parts["Treasure"] = [carried]
    lines = [
        f"- **{heading}:** {_listed(parts[heading])}{totals.get(heading, '')}"
        for heading in ("Rooms", "Fights", "The fallen", "Treasure", "XP", "Levels")
        if parts[heading]
    ]
    return "\n".join(lines)[: limits.NOTES]


def _standing(happened: Iterable[Event]) -> list[Event]:
    """Without the ends of fights that were reopened."""
    kept: list[Event] = []
    for event in happened:
        if isinstance(event, course.FightReopened):
            ends = [at for at, event in enumerate(kept) if isinstance(event, course.FightEnded)]
            kept = [
                event
                for at, event in enumerate(kept)
                if not ends
                or at < ends[-1]
                or not isinstance(event, course.FightEnded | course.LevelsLost)
            ]
        kept.append(event)
    return kept


def _note(event: Event, parts: defaultdict[str, list[str]]) -> None:
    match event:
        case expedition.Entered(room):
            parts["Rooms"].append(room)
        case expedition.TitleShown(known_as, title):
            parts["Rooms"] = [title if room == known_as else room for room in parts["Rooms"]]
        case course.FightEnded(outcome, defeated=defeated):
            parts["Fights"].append(f"{outcome}, defeating {defeated}" if defeated else outcome)
        case expedition.TalkedPast(who):
            parts["Fights"].append(f"got past {who}")
        case loot.Found(things):
            parts["Treasure"] += things
        case party.Levelled(name, level):
            parts["Levels"].append(f"{name} reached level {level}")
        case course.LevelsLost(name, level):
            parts["Levels"].append(f"{name} was drained to level {level}")


def _note_fate(event: Event, fates: dict[str, str]) -> None:
    """The last word on each holds, so that whoever was restored is not among the fallen."""
    match event:
        case course.FightEnded(_, dead, prisoners):
            fates |= dict.fromkeys(dead, "dead") | dict.fromkeys(prisoners, "prisoner")
        case party.Died(name) | Struck(victim=name, fell="dead"):
            fates[name] = "dead"
        case party.StandingChanged(name, status):
            fates[name] = status


def _each_once(rooms: list[str], entries: list[LogEntry]) -> list[str]:
    """A line from an older release has a room's own name, and a later one "the first room"."""
    named = {
        event.known_as: event.room
        for entry in entries
        for event in chapters.happenings(entry, for_gm=True)
        if isinstance(event, expedition.Entered) and event.room in rooms
    }
    return list(dict.fromkeys(named.get(room, room) for room in rooms))


def _lying_before(campaign: Campaign, number: int, found: list[str]) -> Decimal:
    """Where the last evening did not note it, it is what lies now and was not found since."""
    before = campaign.evenings.filter(number=number - 1).select_related("last_line").first()
    ends = chapters.happenings(before.last_line, for_gm=True) if before else []
    noted = next((end.lying for end in ends if isinstance(end, EveningEnded)), Decimal(0))
    return left_lying(campaign, but="\n".join(found)) if noted is None else noted


def _added_up(found: list[str]) -> list[str]:
    """Heaps of one kind, such as "131 gp" and "472 gp", become one sum after the other finds."""
    sums: Counter[str] = Counter()
    others = []
    for thing in found:
        if heap := _HEAP.fullmatch(thing):
            sums[heap["kind"]] += int(heap["count"].replace(",", ""))
        else:
            others.append(thing)
    return [*others, *(f"{count:,} {kind}" for kind, count in sums.items())]


def _earned(campaign: Campaign, number: int) -> list[str]:
    """From the ledger, so that reversals count."""
    entries = LedgerEntry.objects.filter(award__campaign=campaign)
    if before := evenings.last(campaign, until=number - 1):
        entries = entries.filter(award__created__gt=before.ended)
    earned: Counter[str] = Counter()
    for name, amount in entries.order_by("award__number", "pk").values_list(
        "character__name", "amount"
    ):
        earned[name] += amount
    return [f"{name} {xp:+,}" for name, xp in earned.items() if xp]


def _listed(names: Iterable[str]) -> str:
    plain = [_plainly(name) for name in names]
    more = f"; and {len(plain) - _NAMED} more" if len(plain) > _NAMED else ""
    return "; ".join(plain[:_NAMED]) + more


def _plainly(text: str) -> str:
    return _MARKUP.sub(r"\\\1", text)
