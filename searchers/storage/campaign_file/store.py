"""From a checked file to the rows of a new campaign, a table at a time."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import repeat
from typing import Any, TypeVar

from django.db import transaction
from django.db.models import Model

from campaigns import staging
from campaigns.models import Campaign, LogEntry, Notebook, User
from campaigns.seats import seats
from characters.models import Award, Character, Item, LedgerEntry
from encounters.fights import endings, fighters, fights
from encounters.models import Encounter, Fight, Fighter, Hireling, Step, Wound
from encounters.roster import roster
from rules import events, kits
from searchers.storage.campaign_file import format, mirrored, validation
from web import progress

M = TypeVar("M", bound=Model)

BATCH = 2_000
# No sheet has this fingerprint.
CHANGED = "changed"


@contextmanager
def drafted(file: format.CampaignFile) -> Iterator[Campaign]:
    """Loaded in short pieces and seen by nobody. It is swept unless the block publishes it."""
    progress.stage("Saving the campaign", validation.count_records(file))
    with staging.draft(
        name=file.name,
        created=file.created,
        ruleset_key=file.ruleset,
        switches=file.switches,
        kit=kits.to_stored(file.kit) if file.kit else None,
        phone_turns=file.phone_turns,
        typed_dice=file.typed_dice,
        clock=file.clock,
        spells=file.spells,
        has_adventure=bool(file.more.adventures),
        has_recap=file.has_recap,
    ) as campaign:
        Loader(file, campaign).load()
        yield campaign


@transaction.atomic
def publish(campaign: Campaign, importer: User) -> None:
    staging.publish(campaign)
    seats.found_campaign(campaign, importer)


def create(file: format.CampaignFile, importer: User) -> Campaign:
    with drafted(file) as campaign:
        publish(campaign, importer)
    return campaign


def columns(record: format.Record, *but: str) -> dict[str, Any]:
    return {name: getattr(record, name) for name in record.__struct_fields__ if name not in but}


def insert(rows: Iterable[M]) -> list[M]:
    return staging.insert(rows)


def at(rows: Sequence[M], position: int | None) -> M | None:
    return None if position is None else rows[position]


class Loader:
    def __init__(self, file: format.CampaignFile, campaign: Campaign) -> None:
        self.file, self.campaign = file, campaign

    def load(self) -> None:
        file = self.file
        for kind, text in (
            (Notebook.Kind.GM, file.gm_notes),
            (Notebook.Kind.SHARED, file.shared_notes),
        ):
            self.campaign.notebooks.create(kind=kind, text=text)
        roster.add_in_pieces(file.monsters, self.campaign)
        self.load_party()
        self.load_items()
        self.load_ledger()
        self.load_encounters()
        self.load_log()
        self.load_fights()
        loaded: dict[type[Model], Sequence[Model]] = {
            Character: self.characters,
            Award: self.awards,
            Encounter: self.encounters,
            LogEntry: self.entries,
        }
        ids = {model: [row.pk for row in rows] for model, rows in loaded.items()}
        mirrored.load(file.more, self.campaign, ids)

    def load_party(self) -> None:
        self.characters = insert(
            [
                Character(
                    campaign=self.campaign,
                    **columns(character, "pack"),
                )
                for character in self.file.characters
            ]
        )
        self.hirelings = insert(
            [
                Hireling(
                    campaign=self.campaign,
                    **columns(hireling),
                )
                for hireling in self.file.hirelings
            ]
        )

    def load_items(self) -> None:
        places: list[tuple[str, Character | None, list[format.Item]]] = [
            (Item.Holder.PILE, None, self.file.pile),
            (Item.Holder.STASH, None, self.file.stash),
        ]
        for character, one in zip(self.characters, self.file.characters, strict=True):
            places.append((Item.Holder.PACK, character, one.pack))
        items = []
        for holder, owner, held in places:
            for record in held:
                item = record.thing.item()
                item.campaign, item.holder, item.character = self.campaign, holder, owner
                item.uid, item.ready_at = record.uid, record.ready_at
                items.append(item)
        insert(items)

    def load_ledger(self) -> None:
        ledger = self.file.ledger
        self.awards = insert(
            [
                Award(campaign=self.campaign, number=number, **columns(entry, "shares", "reverses"))
                for number, entry in enumerate(ledger, start=1)
            ]
        )
        numbers, totals = [0] * len(self.characters), [0] * len(self.characters)
        entries, reversals = [], []
        for award, one in zip(self.awards, ledger, strict=True):
            if one.reverses is not None:
                award.reverses = self.awards[one.reverses]
                reversals.append(award)
            for share in one.shares:
                who = share.character
                numbers[who] += 1
                totals[who] += share.amount
                entries.append(
                    LedgerEntry(
                        award_id=award.pk,
                        character_id=self.characters[who].pk,
                        number=numbers[who],
                        amount=share.amount,
                        total=totals[who],
                    )
                )
        Award.objects.bulk_update(reversals, ["reverses"], BATCH)
        insert(entries)

    def load_encounters(self) -> None:
        self.encounters = insert(
            [
                Encounter(
                    campaign=self.campaign,
                    position=position,
                    monsters=encounter.groups,
                    **columns(encounter, "groups"),
                )
                for position, encounter in enumerate(self.file.encounters)
            ]
        )

    def body(self, one: format.Wound | format.Fighter) -> dict[str, Any]:
        return {
            "character": at(self.characters, one.character),
            "hireling": at(self.hirelings, one.hireling),
        }

    def load_log(self) -> None:
        entries = self.entries = insert(
            LogEntry(
                campaign_id=self.campaign.pk,
                events=events.dump(entry.events) if entry.events else "",
                **columns(entry, "events", "wounds"),
            )
            for entry in self.file.log
        )
        insert(
            [
                Wound(entry=entry, **(columns(wound) | self.body(wound)))
                for entry, one in zip(entries, self.file.log, strict=True)
                for wound in one.wounds
            ]
        )

    def load_fights(self) -> None:
        rows = insert(self.fight(fight) for fight in self.file.fights)
        steps = (
            Step(
                fight_id=fight.pk,
                number=number,
                events=events.dump(step.events),
                spent=step.spent,
                change=change,
            )
            for fight, one in zip(rows, self.file.fights, strict=True)
            for number, (step, change) in enumerate(
                zip(one.steps, self._changes(one), strict=False)
            )
        )
        for _ in staging.in_pieces(steps):
            pass
        if rows:
            self.enlist(rows[-1], self.file.fights[-1].fighters)

    def _changes(self, fight: format.Fight) -> Iterator[str]:
        """Only the latest fight has any."""
        if fight is not self.file.fights[-1]:
            return repeat("", fight.head + 1)
        return (step.change for step in fight.steps)

    def fight(self, fight: format.Fight) -> Fight:
        latest = fight is self.file.fights[-1]
        return Fight(
            campaign=self.campaign,
            title=fight.title,
            clock=fight.clock,
            started=fight.started,
            head=fight.head,
            last=len(fight.steps) - 1 if latest else fight.head,
            present=fight.steps[fight.head].state,
            pruned=not latest,
            ending=fight.ending,
            running=fight.running,
            outcome="" if fight.running else fight.outcome,
            encounter=at(self.encounters, fight.encounter),
            award=at(self.awards, fight.award),
            kept=at(self.encounters, fight.kept),
            spells_before=fight.spells_before,
        )

    def enlist(self, fight: Fight, records: list[format.Fighter]) -> None:
        now = fight.state()
        rows = [Fighter(fight=fight, name=record.name, **self.body(record)) for record in records]
        for row, one in zip(rows, records, strict=True):
            if one.changed_since:
                row.left_as = CHANGED
            elif row.body and not fight.running and now.named(one.name):
                row.left_as = endings.fingerprint(row.body)
        insert(rows)
        if fight.running:
            fighters.write_through(fight, None, now)
            fights.set_fighting(self.campaign, True)
