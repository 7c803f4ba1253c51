from typing import Annotated
from uuid import UUID

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from msgspec import UNSET, Meta, Struct, UnsetType

from campaigns.models import Campaign, LastingSpell
from characters.models import Award, Character
from encounters.models.hirelings import Hireling
from encounters.models.prepared import Encounter
from rules import limits
from rules.fight import snapshot, state
from rules.items.treasure import Find
from rules.monsters.stats import Group
from web.typed_json import TypedJSONField


class EndingNotes(Struct, forbid_unknown_fields=True):
    """What a fight's end must heed, and what it did, for Reopen to take back."""

    hired: list[str] | UnsetType = UNSET
    # The numbers of the awards that drained levels.
    drains: list[Annotated[int, Meta(ge=0, le=limits.CLOCK_TURNS)]] | UnsetType = UNSET
    survivors: tuple[Group, ...] | UnsetType = UNSET
    # The origins of its monsters that were deleted from their room while it ran.
    deleted: list[str] | UnsetType = UNSET


class Spent(Struct):
    """The scroll, book or potion that a step used."""

    # The fighter whose pack held it.
    by: str
    uid: UUID
    item: Find
    # Its id on this server, which undo gives back to it. No file has it.
    row: int | None = None


class Fight(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights")
    title = models.CharField(max_length=limits.NAME)
    encounter = models.ForeignKey(Encounter, models.SET_NULL, null=True, related_name="+")
    clock = models.PositiveIntegerField()
    started = models.DateTimeField(default=timezone.now)

    # The step that holds the present, and the last one that can be redone.
    head = models.PositiveIntegerField(default=0)
    last = models.PositiveIntegerField(default=0)
    # Rises with every step, undo and redo, so that a stale command can be told.
    revision = models.PositiveIntegerField(default=0)
    # The snapshot at `head`. Empty in a fight from before steps held changes: its step has it.
    present = models.TextField(blank=True)
    # Whether its steps have been cut down to their events, now that no undo can reach them.
    pruned = models.BooleanField(default=False)
    # The campaign's revision at the last step that changed no sheets but these characters'.
    plain_at = models.PositiveBigIntegerField(default=0)
    plain_but_for = TypedJSONField[list[str]](default=list)

    running = models.BooleanField(default=True)
    outcome = models.CharField(max_length=20, blank=True)
    # What ending it did, for reopening to reverse.
    award = models.ForeignKey(Award, models.SET_NULL, null=True, related_name="+")
    kept = models.ForeignKey(Encounter, models.SET_NULL, null=True, related_name="+")
    spells_before = TypedJSONField[tuple[LastingSpell, ...]](default=list)
    ending = TypedJSONField[EndingNotes](default=dict, blank=True)

    class Meta:
        ordering = ["-pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign"], condition=Q(running=True), name="one_fight_at_a_time"
            )
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("past-fight", args=[self.campaign_id, self.pk])

    def stored_state(self) -> str:
        return self.present or self.steps.values_list("state", flat=True).get(number=self.head)

    def state(self) -> state.Fight:
        return snapshot.load(self.stored_state())


class Step(models.Model):
    """One command's events, and what it changed in the snapshot. Step 0 is the start."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="steps", db_index=False)
    number = models.PositiveIntegerField()
    events = models.TextField()
    spent = TypedJSONField[Spent | None](null=True)
    # As `rules.fight.changes` writes it. Older steps have the whole snapshot after them instead.
    change = models.TextField(blank=True)
    state = models.TextField(blank=True)

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["fight", "number"], name="steps_are_numbered")
        ]

    def __str__(self) -> str:
        return f"Step {self.number}"


class Fighter(models.Model):
    """Ties a name in the snapshots to a sheet or a hireling."""

    fight = models.ForeignKey(Fight, models.CASCADE, related_name="fighters", db_index=False)
    name = models.TextField()
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="+")
    hireling = models.ForeignKey(Hireling, models.SET_NULL, null=True, related_name="+")
    # The sheet as the fight's end left it. The fight can be reopened only while that holds.
    left_as = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["fight", "name"], name="one_of_each_name")]

    def __str__(self) -> str:
        return self.name

    @property
    def body(self) -> Character | Hireling | None:
        return self.character or self.hireling
