"""Bringing a roster file into the shared roster: first a plan to look over, then one write."""

import hashlib
from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

import msgspec
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Count, Max, QuerySet
from msgspec.structs import replace

from campaigns import staging
from encounters.models import Monster, MonsterAttack
from encounters.roster import roster
from readers import statlines
from readers.rosters import Contents, Row
from rules.errors import Illegal, Malformed
from rules.monsters import stats
from web import pacing

BAD_ROWS_NAMED = 20
MONSTERS_NAMED = 50
# Fewer than the variables that any SQLite allows in one statement.
BATCH = 900
_READ_AT_ONCE = 200
BLANK = stats.Monster("", 0, 0, stats.HitDice(1))


class WouldReplace(Illegal):
    pass


@dataclass(frozen=True, slots=True)
class Change:
    row: Row
    after: stats.Monster
    # Both are None for a new monster.
    pk: int | None = None
    before: stats.Monster | None = None


@dataclass
class Plan:
    new: list[Change] = field(default_factory=list)
    changed: list[Change] = field(default_factory=list)
    unchanged: list[Row] = field(default_factory=list)
    bad: list[Row] = field(default_factory=list)
    # The changes that are not made, because only new monsters are added.
    spared: list[Change] = field(default_factory=list)

    @property
    def writes(self) -> list[Change]:
        return self.new + self.changed

    @property
    def replaced_names(self) -> list[str]:
        return [change.before.name for change in self.changed if change.before]

    @property
    def spared_names(self) -> list[str]:
        return [change.before.name for change in self.spared if change.before]

    @property
    def doubtful(self) -> list[Row]:
        return [change.row for change in self.writes if change.row.warnings]

    @property
    def direction(self) -> str:
        """The way that most lone ACs were read, or "" if the file has none."""
        rows = [change.row for change in self.writes] + self.unchanged
        read = Counter(row.printed_ac for row in rows if row.printed_ac)
        return read.most_common(1)[0][0] if read else ""

    @property
    def digest(self) -> str:
        writes = [(change.pk, change.before, change.after) for change in self.writes]
        return hashlib.sha256(msgspec.json.encode([writes, len(self.bad)])).hexdigest()

    def __str__(self) -> str:
        skipped = f", {len(self.bad):,} skipped" if self.bad else ""
        skipped += f", {len(self.spared):,} left as they were" if self.spared else ""
        return (
            f"{len(self.new):,} new, {len(self.changed):,} changed, "
            f"{len(self.unchanged):,} unchanged{skipped}"
        )


def shared() -> QuerySet[Monster]:
    return Monster.objects.filter(campaign=None)


def stats_of(rows: QuerySet[Monster]) -> Iterator[tuple[int, stats.Monster]]:
    for row in rows.prefetch_related("attacks").iterator(_READ_AT_ONCE):
        yield row.pk, row.stats()
        pacing.give_way()


def plan(contents: Contents, *, only_new: bool = False) -> Plan:
    """Rows match the roster by name. Where a name repeats, equal monsters pair off first."""

    def essence(monster: stats.Monster) -> stats.Monster:
        unsaid = {name: getattr(BLANK, name) for name in contents.silent_on}
        return replace(monster, name=monster.name.casefold(), source="", **unsaid)

    incoming = [(row, row.monster, essence(row.monster)) for row in contents.rows if row.monster]
    wanted = {key for _, _, key in incoming}
    known: set[stats.Monster] = set()
    spare: dict[str, deque[tuple[int, stats.Monster]]] = defaultdict(deque)
    for pk, stored in stats_of(shared()):
        key = essence(stored)
        if key in wanted:
            known.add(key)
        else:
            spare[key.name].append((pk, stored))

    result = Plan(bad=[row for row in contents.rows if not row.monster])
    for row, monster, key in incoming:
        if key in known:
            result.unchanged.append(row)
        elif spare[key.name]:
            pk, before = spare[key.name].popleft()
            change = Change(row, _updated(before, monster, contents), pk, before)
            (result.spared if only_new else result.changed).append(change)
        else:
            result.new.append(Change(row, monster))
        known.add(key)
    return result


def _updated(before: stats.Monster, read: stats.Monster, file: Contents) -> stats.Monster:
    after = replace(read, **{name: getattr(before, name) for name in file.silent_on})
    if file.ours:
        descending, ascending = stats.in_step(
            (before.ac_descending, before.ac_ascending), (after.ac_descending, after.ac_ascending)
        )
        after = replace(after, ac_descending=descending, ac_ascending=ascending)
    try:
        return statlines.corrected(before, after) if "powers" in file.silent_on else after
    except Malformed:
        return replace(after, powers=read.powers)


def carry_out(
    contents: Contents,
    *,
    skip_bad: bool = False,
    previewed: str | None = None,
    only_new: bool = False,
    may_replace: bool = True,
) -> Plan:
    """All or nothing. `previewed` is the digest of the plan that someone agreed to."""
    while True:
        planned_for = _extent()
        todo = plan(contents, only_new=only_new)
        if previewed is not None and previewed != todo.digest:
            raise Illegal("The file or the roster has changed since the preview. Look again.")
        if todo.bad and (not skip_bad or len(todo.bad) == len(contents.rows)):
            raise Malformed(_refusal(todo.bad, len(contents.rows)))
        if todo.changed and not may_replace:
            names = name_some(todo.replaced_names)
            raise WouldReplace(f"Nothing was imported, as it would replace {names}.")
        with staging.draft(name="An import") as hidden:
            roster.add_in_pieces([change.after for change in todo.new], hidden)
            with transaction.atomic():
                _wait_for_other_imports()
                if _extent() == planned_for:
                    staging.hand_over(hidden, None, Monster)
                    for start in range(0, len(todo.changed), BATCH):
                        _rewrite(todo.changed[start : start + BATCH])
                    return todo


def _extent() -> dict[str, int]:
    return shared().aggregate(count=Count("pk"), newest=Max("pk"))


def _wait_for_other_imports() -> None:
    """Two at once would both find a monster new. SQLite has one writer anyway."""
    ContentType.objects.select_for_update().filter(app_label="encounters", model="monster").first()


def name_some(names: list[str]) -> str:
    more = len(names) - MONSTERS_NAMED
    return ", ".join(names[:MONSTERS_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _refusal(bad: list[Row], total: int) -> str:
    named = " ".join(f"{row}: {row.problem}" for row in bad[:BAD_ROWS_NAMED])
    more = f" And {len(bad) - BAD_ROWS_NAMED:,} more." if len(bad) > BAD_ROWS_NAMED else ""
    return f"Nothing was imported, as {len(bad):,} of {total:,} rows cannot be read. {named}{more}"


def _rewrite(changes: list[Change]) -> None:
    rows = [Monster(pk=change.pk, **roster.columns(change.after)) for change in changes]
    # An upsert, because bulk_update builds a CASE for every cell and is many times slower.
    Monster.objects.bulk_create(
        rows, update_conflicts=True, unique_fields=["id"], update_fields=list(roster.columns(BLANK))
    )
    MonsterAttack.objects.filter(monster__in=rows).delete()
    MonsterAttack.objects.bulk_create(
        attack
        for row, change in zip(rows, changes, strict=True)
        for attack in roster.attack_rows(row, change.after)
    )
