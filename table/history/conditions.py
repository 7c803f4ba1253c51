"""A body's conditions share a column, so a player's step can lie under a secret one of the GM's.

To refuse the player's undo would tell of the secret, and to put the column back would lose it.
"""

from collections.abc import Sequence

import msgspec

from campaigns.history import changes, tables
from campaigns.history.changes import Change
from campaigns.models import HistoryStep
from rules.conditions import Condition

COLUMN = "conditions"


def untangle(step: HistoryStep, oldest_first: Sequence[HistoryStep]) -> None:
    """Has the step undo only its own conditions, and the later ones not bring those back."""
    own = changes.unpacked(step.changes)
    later = {other: changes.unpacked(other.changes) for other in oldest_first}
    for change in own.rows:
        above = [
            (other, row)
            for other, theirs in later.items()
            for row in theirs.rows
            if row[:2] == change[:2] and COLUMN in row.before and COLUMN in change.before
        ]
        if not above:
            continue
        before, after = _held(change), _held(above[0][1])
        bodies = tables.recorded()[change.table].model._base_manager.filter(pk=change.pk)
        _hold(change, bodies.values_list(COLUMN, flat=True).first() or (), before, after)
        step.changes = own.packed()
        for other, row in above:
            _hold(row, _held(row), before, after)
            other.changes = later[other].packed()
            other.save(update_fields=["changes"])


def _held(change: Change) -> list[Condition]:
    return msgspec.json.decode(change.before[COLUMN], type=list[Condition])


def _hold(
    change: Change, held: Sequence[Condition], before: list[Condition], after: list[Condition]
) -> None:
    """Stores `held`, without the difference that lies between `before` and `after`."""
    kept = [condition for condition in held if condition in before or condition not in after]
    ended = [condition for condition in before if condition not in after]
    change.before[COLUMN] = msgspec.json.encode([*ended, *kept]).decode()
