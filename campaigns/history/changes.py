"""What a step changed, as the values to put back, and the marks by which steps depend on others."""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Any, Literal, NamedTuple

import msgspec
from django.db import connection
from django.db.models import CASCADE, Model

from campaigns.history import shelf, tables
from campaigns.history.recorder import Row, Write
from campaigns.history.tables import AWARDS, CAMPAIGNS, LOG, quoted
from campaigns.models import Campaign
from rules.errors import Illegal

# Whatever is done afterwards is done under these.
NEEDED_BY_ALL = frozenset(
    f"{CAMPAIGNS}.{column}" for column in ("kit", "ruleset_key", "switches", "fighting")
)
_AT_ONCE = 500


class Change(NamedTuple):
    table: str
    pk: int
    kind: Literal["made", "changed", "deleted"]
    before: Row


class Changes(msgspec.Struct, array_like=True):
    rows: list[Change]
    # A later step depends on this one if it has or needs one of these marks.
    marks: set[str]
    needs: set[str]

    @property
    def make_a_step(self) -> bool:
        """A roll or a line of the journal changes nothing but the log."""
        return any(change.table != LOG for change in self.rows)

    @property
    def awards(self) -> list[int]:
        return [change.pk for change in self.rows if change.table == AWARDS]

    def __str__(self) -> str:
        """For a step that has no better name."""
        first = next(change for change in self.rows if change.table != LOG)
        # What is deleted goes after whatever belongs to it.
        gone = [change for change in self.rows if change.kind == "deleted"]
        main = gone[-1] if gone and first.kind == "deleted" else first
        verb = {"made": "Adding", "changed": "Changing", "deleted": "Deleting"}[main.kind]
        return f"{verb} the {tables.recorded()[main.table].model._meta.verbose_name}"

    def keep_to(self, *columns: str) -> bool:
        """Whether, apart from the log, they change only columns of these names."""
        return all(
            change.kind == "changed" and change.before.keys() <= set(columns)
            for change in self.rows
            if change.table != LOG
        )

    def write_to(self, *models: type[Model]) -> bool:
        return not {model._meta.db_table for model in models}.isdisjoint(
            change.table for change in self.rows
        )

    def meet(self, other: "Changes") -> bool:
        """Whether it matters which of the two comes first."""
        return bool(
            self.marks & (other.marks | other.needs | NEEDED_BY_ALL)
            or other.marks & (self.needs | NEEDED_BY_ALL)
        )

    def overlap(self, other: "Changes", but_for: str = "") -> bool:
        """Whether both wrote one column of one row."""
        own = {(change.table, change.pk): change for change in self.rows}
        return any(
            {mine.kind, theirs.kind} != {"changed"}
            or (mine.before.keys() & theirs.before.keys()) - {but_for}
            for theirs in other.rows
            if (mine := own.get((theirs.table, theirs.pk)))
        )

    def packed(self) -> bytes:
        return zlib.compress(msgspec.msgpack.encode(self), 1)


_decoder = msgspec.msgpack.Decoder(Changes)


def unpacked(stored: bytes | memoryview) -> Changes:
    return _decoder.decode(zlib.decompress(stored))


def of(writes: Iterable[Write], needs: Iterable[str] = ()) -> Changes:
    by_row: defaultdict[tuple[str, int], list[Write]] = defaultdict(list)
    for write in writes:
        by_row[write.table, write.pk].append(write)
    changes = Changes([], set(), set(needs))
    for (table, pk), own in by_row.items():
        _add(changes, table, pk, own)
    return changes


def _add(changes: Changes, name: str, pk: int, writes: Sequence[Write]) -> None:
    table, before, after = tables.recorded()[name], Row(), Row()
    for write in writes:
        before, after = (write.before or {}) | before, after | (write.after or {})
    made, deleted = writes[0].before is None, writes[-1].after is None
    if made and deleted:
        return
    if made or deleted:
        changes.rows.append(Change(name, pk, "made" if made else "deleted", {} if made else before))
        if name in (LOG, AWARDS):
            return
        changes.marks |= {f"{name}:{pk}", f"{name}:{pk} exists"}
    else:
        differing = {column for column in before if before[column] != after.get(column)}
        # A character who is hidden leaves their player's hands too.
        undone = differing if "campaign_id" in differing else differing - table.left_alone
        if undone:
            changes.rows.append(Change(name, pk, "changed", {key: before[key] for key in undone}))
        if name == CAMPAIGNS:
            changes.marks |= {f"{name}.{column}" for column in undone}
        elif undone or "xp" in differing:
            changes.marks.add(f"{name}:{pk}")
        if "campaign_id" in undone:
            changes.marks.add(f"{name}:{pk} exists")
        if not undone:
            return
    for column, key in table.parents.items():
        for parent_id in {before.get(column), after.get(column)} - {None}:
            parent = f"{tables.parent_of(key)}:{parent_id}"
            changes.needs.add(f"{parent} exists")
            # Two steps in one pack share its slots and its purse, though not its rows.
            if column not in table.left_alone:
                changes.marks.add(f"{name} of {parent}")


def put_back(campaign: Campaign, changes: Changes, *, strictly: bool = False) -> None:
    """All but the awards. With `strictly`, it is refused if a row has gone since."""
    made: defaultdict[str, list[int]] = defaultdict(list)
    for change in reversed(changes.rows):
        if change.kind == "made" and change.table != AWARDS:
            made[change.table].append(change.pk)
    with connection.cursor() as cursor:
        # Old rows point away from the new ones before those go, so that no cascade reaches them.
        for table, pk, kind, before in reversed(changes.rows):
            if kind == "changed":
                row = shelf.homed(campaign, before)
                assigned = ", ".join(f"{quoted(column)} = %s" for column in row)
                sql = f"UPDATE {quoted(table)} SET {assigned} WHERE id = %s"
                cursor.execute(sql, [*row.values(), pk])
                _check(cursor.rowcount or not strictly)
        for table, ids in made.items():
            model = tables.recorded()[table].model
            # What was written on a row since is no step, so the model must find it another home.
            if rescue := getattr(model, "rescue_notes", None):
                rescue(ids)
            if not shelf.hides(model, ids):
                _check(_delete(cursor, table, "id", ids) == len(ids) or not strictly)
        for table, pk, kind, before in reversed(changes.rows):
            if kind == "deleted":
                # On a cursor of its own, which the recorder leaves holding the new id.
                with connection.cursor() as inserting:
                    blanks = ", %s" * len(before)
                    sql = f"INSERT INTO {quoted(table)} ({quoted('id', *before)})"
                    inserting.execute(f"{sql} VALUES (%s{blanks})", [pk, *before.values()])
        for change in changes.rows:
            _check_parents(cursor, change)


def _delete(cursor: Any, table: str, column: str, ids: Sequence[int]) -> int:
    """With whatever has come to point at them, as Django would."""
    count = 0
    for start in range(0, len(ids), _AT_ONCE):
        some = ids[start : start + _AT_ONCE]
        among = f"IN ({', '.join(['%s'] * len(some))})"
        cursor.execute(f"SELECT id FROM {quoted(table)} WHERE {quoted(column)} {among}", some)
        found = [pk for (pk,) in cursor.fetchall()]
        if not found:
            continue
        count += len(found)
        for child, key in tables.pointing_at(table):
            if key.remote_field.on_delete is CASCADE:
                _delete(cursor, child, str(key.column), found)
            else:
                name, blanks = quoted(str(key.column)), ", ".join(["%s"] * len(found))
                sql = f"UPDATE {quoted(child)} SET {name} = NULL WHERE {name} IN ({blanks})"
                cursor.execute(sql, found)
        cursor.execute(f"DELETE FROM {quoted(table)} WHERE {quoted(column)} {among}", some)
    return count


def _check_parents(cursor: Any, change: Change) -> None:
    """What no step records, such as a seat, may have gone since."""
    for column, key in tables.recorded()[change.table].parents.items():
        if (parent_id := change.before.get(column)) is not None:
            parent = quoted(tables.parent_of(key))
            cursor.execute(f"SELECT 1 FROM {parent} WHERE id = %s", [parent_id])
            if not cursor.fetchall():
                _check(key.remote_field.on_delete is not CASCADE)
                sql = f"UPDATE {quoted(change.table)} SET {quoted(column)} = NULL WHERE id = %s"
                cursor.execute(sql, [change.pk])


def _check(possible: object) -> None:
    if not possible:
        raise Illegal("That can no longer be undone.")
