"""A fight's snapshots: the present one is stored whole, and each step holds how it was reached."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from encounters.models import Fight
from rules.errors import Malformed
from rules.fight import changes, snapshot
from web import speed


class StoredStep(Protocol):
    @property
    def change(self) -> str: ...

    @property
    def state(self) -> str: ...


def up_to_date(stored: str) -> str:
    """Changes are between snapshots of today's version."""
    return snapshot.dump(snapshot.load(stored))


def before(present: str, undone: StoredStep, earlier: StoredStep) -> str:
    return changes.undone(present, undone.change) if undone.change else up_to_date(earlier.state)


def after(present: str, redone: StoredStep) -> str:
    return changes.redone(present, redone.change) if redone.change else up_to_date(redone.state)


def snapshots(present: str, head: int, steps: Sequence[StoredStep]) -> Iterator[str]:
    """The snapshot after each step in turn, one at a time, for a fight that is not pruned."""
    if not 0 <= head < len(steps):
        raise Malformed("Its present step is missing.")
    stored = at_head = up_to_date(present or steps[head].state)
    for number in range(head, 0, -1):
        stored = before(stored, steps[number], steps[number - 1])
    for number, step in enumerate(steps):
        stored = after(stored, step) if number else stored
        if number == head and snapshot.load(stored) != snapshot.load(at_head):
            raise Malformed("Its steps do not lead to its present state.")
        yield stored


def out_of_reach() -> QuerySet[Fight]:
    """Fights that a later one has closed for good, and that still hold their undo."""
    later = Fight.objects.filter(campaign=OuterRef("campaign"), pk__gt=OuterRef("pk"))
    return Fight.objects.filter(Exists(later), pruned=False, running=False)


@transaction.atomic
def prune(fight: Fight) -> None:
    """What is left is what its page shows: every step's events, and how it ended."""
    fight.present, fight.last, fight.pruned = fight.stored_state(), fight.head, True
    speed.save(fight, "present", "last", "pruned")
    fight.steps.filter(number__gt=fight.head).delete()
    fight.steps.update(state="", change="", spent=None)
