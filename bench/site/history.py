"""Years of play, written in bulk."""

import random
from copy import copy

from msgspec.structs import replace

from campaigns.models import Campaign, Evening, LogEntry
from characters.models import Award, Character, LedgerEntry
from encounters.fights import fighters, fights
from encounters.fights.endings import Ending
from encounters.models import Fight, Fighter, Step
from encounters.roster import roster
from rules.fight.commands import Attack
from searchers import demo
from table.fights import endings

FOES = "20 goblins: AC 6, HD 1, hp 99, #AT 1, D 1-6, ML 12"
SHARE = 25
RECAP = "- **Fights:** goblins, called off\n- **Found:** a silver idol, behind a door"
SYLLABLES = (
    "ar bel cor dun esh fal grim hol ith kar lum mor nax oth pel ruk sil thar ul vex".split()
)


def _play(campaign: Campaign, attacks: int) -> Fight:
    played = fights.start(campaign, fighters.available(campaign, demo.groups(FOES)))
    for _ in range(attacks):
        fights.play(played, Attack())
    endings.finish(played, Ending("called off"))
    return played


def add_fights(campaign: Campaign, count: int, attacks: int) -> None:
    """Three are played. The rest are copies of the first, as the second's start has left it."""
    if not count:
        return
    played = _play(campaign, attacks)
    _play(campaign, attacks)
    played.refresh_from_db()
    steps, fought = list(played.steps.all()), list(played.fighters.all())
    rows: list[Step | Fighter] = [*steps, *fought]
    copies = [copy(played) for _ in range(count - 3)]
    for fight in copies:
        fight.pk = None
    for fight in Fight.objects.bulk_create(copies):
        for row in rows:
            row.pk, row.fight = None, fight
        Step.objects.bulk_create(steps)
        Fighter.objects.bulk_create(fought)
    _play(campaign, attacks)


def add_entries(campaign: Campaign, pcs: list[Character], count: int) -> None:
    awards = Award.objects.bulk_create(
        Award(campaign=campaign, number=number, reason="Defeated Goblin ×4", clock=number)
        for number in range(1, -(-count // len(pcs)) + 1)
    )
    LedgerEntry.objects.bulk_create(
        LedgerEntry(
            award=award, character=pc, number=award.number, amount=SHARE, total=SHARE * award.number
        )
        for award in awards
        for pc in pcs
    )
    campaign.characters.update(xp=SHARE * len(awards))
    LogEntry.objects.bulk_create(
        LogEntry(campaign=campaign, text="The party rests.", clock=turn) for turn in range(count)
    )


def add_evenings(campaign: Campaign, count: int) -> None:
    lines = sorted(campaign.log.values_list("pk", flat=True))
    Evening.objects.bulk_create(
        Evening(
            campaign=campaign,
            number=number,
            last_line_id=lines[len(lines) * number // count - 1],
            recap=RECAP,
        )
        for number in range(1, count + 1)
    )


def add_monsters(count: int) -> None:
    """To the shared roster, under made-up names: a search for a classic has to pass them all."""
    pick, model = random.Random(count).choices, demo.groups(FOES)[0].monster
    names = (" ".join("".join(pick(SYLLABLES, k=k)) for k in (2, 3)) for _ in range(count))
    roster.add([replace(model, name=name.title()) for name in names])
