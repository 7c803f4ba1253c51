"""A suggested recap of an evening, in Markdown, from only what the players have seen."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from decimal import Decimal

from campaigns.models import Campaign
from characters.models import LedgerEntry
from rules import limits
from rules.events import Event, course, expedition, loot, party
from table.journal import chapters, evenings

# A campaign's first evening may reach back over years of log.
_LINES = 3_000
_NAMED = 30
_MARKUP = re.compile(r"([\\`*_\[\]<>|~])")


def suggested(campaign: Campaign, number: int) -> str:
    entries = list(evenings.lines(campaign, number).filter(secret=False)[:_LINES])[::-1]
    parts: defaultdict[str, list[str]] = defaultdict(list)
    gold = Decimal(0)
    for event in _standing(
        event for at in entries for event in chapters.happenings(at, for_gm=False)
    ):
        _note(event, parts)
        gold += event.gold if isinstance(event, loot.Found) else 0
    parts["Rooms"] = list(dict.fromkeys(parts["Rooms"]))
    parts["XP"] = _earned(campaign, number)
    totals = {"Treasure": f" ({campaign.words.money(gold)} in all)" if gold else ""}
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
        case course.FightEnded(outcome, dead, prisoners, defeated):
            parts["Fights"].append(f"{outcome}, defeating {defeated}" if defeated else outcome)
            parts["The fallen"] += [*dead, *(f"{name} (taken prisoner)" for name in prisoners)]
        case expedition.TalkedPast(who):
            parts["Fights"].append(f"got past {who}")
        case party.Died(name):
            parts["The fallen"].append(name)
        case loot.Found(things):
            parts["Treasure"] += things
        case party.Levelled(name, level):
            parts["Levels"].append(f"{name} reached level {level}")
        case course.LevelsLost(name, level):
            parts["Levels"].append(f"{name} was drained to level {level}")


def _earned(campaign: Campaign, number: int) -> list[str]:
    """From the ledger, so that reversals count."""
    entries = LedgerEntry.objects.filter(award__campaign=campaign)
    if before := campaign.evenings.filter(number=number - 1).first():
        entries = entries.filter(award__created__gt=before.ended)
    earned: Counter[str] = Counter()
    for name, amount in entries.order_by("pk").values_list("character__name", "amount"):
        earned[name] += amount
    return [f"{name} {xp:+,}" for name, xp in earned.items() if xp]


def _listed(names: Iterable[str]) -> str:
    plain = [_plainly(name) for name in names]
    more = f"; and {len(plain) - _NAMED} more" if len(plain) > _NAMED else ""
    return "; ".join(plain[:_NAMED]) + more


def _plainly(text: str) -> str:
    return _MARKUP.sub(r"\\\1", text)
