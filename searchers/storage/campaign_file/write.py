"""From a campaign's rows to its file."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec
from django.db import connection
from django.db.models import F, Model

from campaigns.models import Campaign, LogEntry, Notebook
from campaigns.notes import notebooks
from characters.items.values import Thing
from characters.models import Award, Character, LedgerEntry
from encounters.fights import endings, history
from encounters.models import Encounter, Fight, Step, Wound
from encounters.roster import imports
from rules.fight import changes, snapshot
from searchers.storage.campaign_file import format, mirrored
from web.pacing import give_way, paced

R = TypeVar("R", bound=format.Record)
# From a row's id to its place in the file.
Positions = dict[int | None, int]
_AT_ONCE = 200
_SNAPSHOTS_AT_ONCE = 20


def dump(campaign_id: int) -> bytes:
    with _one_moment():
        return msgspec.json.encode(Writer(Campaign.objects.get(pk=campaign_id)).file())


@contextmanager
def _one_moment() -> Iterator[None]:
    """Not `atomic`, which on SQLite takes the write lock."""
    if connection.in_atomic_block:
        yield
        return
    isolated = " ISOLATION LEVEL REPEATABLE READ" if connection.vendor == "postgresql" else ""
    with connection.cursor() as cursor:
        cursor.execute(f"BEGIN{isolated}")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _as_stored(text: str) -> Any:
    """Years of events would take long to read, only to be written again."""
    give_way()
    return msgspec.Raw(text) if text else []


def positions(rows: Iterable[Model]) -> Positions:
    return {row.pk: position for position, row in enumerate(rows)}


def record(kind: type[R], row: Model, **own: Any) -> R:
    """Fields that are not given are the row's columns of the same name."""
    give_way()
    return kind(
        **{name: getattr(row, name) for name in kind.__struct_fields__ if name not in own}, **own
    )


class Writer:
    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.characters = list(campaign.characters.all())
        self.hirelings = list(campaign.hirelings.all())
        self.encounters = list(campaign.encounters.all())
        self.awards = list(paced(campaign.awards.order_by("number")))
        self.character_at = positions(self.characters)
        self.hireling_at = positions(self.hirelings)
        self.encounter_at = positions(self.encounters)
        self.award_at = positions(self.awards)
        self._line_at: Positions = {}

    def file(self) -> format.CampaignFile:
        campaign = self.campaign
        held = defaultdict(list)
        for item in campaign.items.all():
            held[item.character_id or item.holder].append(
                record(format.Item, item, thing=Thing.of(item))
            )
        return record(
            format.CampaignFile,
            campaign,
            format=format.NAME,
            version=format.VERSION,
            ruleset=campaign.ruleset_key,
            gm_notes=notebooks.read(campaign, Notebook.Kind.GM),
            shared_notes=notebooks.read(campaign, Notebook.Kind.SHARED),
            characters=[
                record(format.Character, character, pack=held[character.pk])
                for character in self.characters
            ],
            hirelings=[record(format.Hireling, hireling) for hireling in self.hirelings],
            pile=held["pile"],
            stash=held["stash"],
            ledger=self.ledger(),
            monsters=[stats for _, stats in imports.stats_of(campaign.monsters.all())],
            encounters=[
                record(format.Encounter, encounter, groups=encounter.monsters)
                for encounter in self.encounters
            ],
            log=self.log(),
            fights=self.fights(),
            more=mirrored.write(
                campaign,
                {
                    Character: self.character_at,
                    Award: self.award_at,
                    Encounter: self.encounter_at,
                    LogEntry: self._line_at,
                },
            ),
        )

    def ledger(self) -> list[format.Award]:
        shares = defaultdict(list)
        entries = LedgerEntry.objects.filter(award__campaign=self.campaign)
        for award, character, amount in paced(entries.values_list("award", "character", "amount")):
            shares[award].append(format.Share(self.character_at[character], amount))
        return [
            record(
                format.Award,
                award,
                shares=shares[award.pk],
                reverses=self.award_at.get(award.reverses_id),
            )
            for award in self.awards
        ]

    def body(self, character_id: int | None, hireling_id: int | None) -> dict[str, Any]:
        return {
            "character": self.character_at.get(character_id),
            "hireling": self.hireling_at.get(hireling_id),
        }

    def log(self) -> list[format.LogEntry]:
        wounds = defaultdict(list)
        for wound in Wound.objects.filter(entry__campaign=self.campaign).order_by("pk"):
            body = self.body(wound.character_id, wound.hireling_id)
            wounds[wound.entry_id].append(record(format.Wound, wound, **body))
        lines: list[format.LogEntry] = []
        for entry in self.campaign.log.order_by("pk").iterator(_AT_ONCE):
            self._line_at[entry.pk] = len(lines)
            told = _as_stored(entry.events)
            lines.append(record(format.LogEntry, entry, events=told, wounds=wounds[entry.pk]))
        return lines

    def fights(self) -> list[format.Fight]:
        fights = list(paced(self.campaign.fights.order_by("pk")))
        if not fights:
            return []
        *older, latest = fights
        steps = Step.objects.filter(fight__campaign=self.campaign, fight_id__lt=latest.pk)
        told = defaultdict(list)
        played = steps.filter(number__lte=F("fight__head")).order_by("fight_id", "number")
        for fight_id, stored in played.values_list("fight", "events").iterator(_AT_ONCE):
            told[fight_id].append(format.Step(_as_stored(stored)))
        for one in older:
            told[one.pk][-1].snapshot = _as_stored(one.stored_state())
        return [self.fight(one, told[one.pk], []) for one in older] + [self.latest(latest)]

    def latest(self, fight: Fight) -> format.Fight:
        steps, earlier = [], ""
        for step in fight.steps.iterator(_SNAPSHOTS_AT_ONCE):
            steps.append(format.Step(_as_stored(step.events), step.spent, change=step.change))
            if step.state:
                whole = history.up_to_date(step.state)
                steps[-1].change = changes.between(earlier, whole) if earlier else ""
                earlier = whole
        steps[fight.head].snapshot = snapshot.DECODER.decode(fight.stored_state())
        fighters = []
        for fighter in fight.fighters.select_related("character", "hireling").order_by("pk"):
            changed = fighter.body and fighter.left_as not in (
                "",
                endings.fingerprint(fighter.body),
            )
            body = self.body(fighter.character_id, fighter.hireling_id)
            fighters.append(
                format.Fighter(
                    fighter.name, changed_since=bool(changed) and not fight.running, **body
                )
            )
        return self.fight(fight, steps, fighters)

    def fight(
        self, fight: Fight, steps: list[format.Step], fighters: list[format.Fighter]
    ) -> format.Fight:
        return record(
            format.Fight,
            fight,
            outcome="running" if fight.running else fight.outcome,
            steps=steps,
            fighters=fighters,
            encounter=self.encounter_at.get(fight.encounter_id),
            award=self.award_at.get(fight.award_id),
            kept=self.encounter_at.get(fight.kept_id),
        )
