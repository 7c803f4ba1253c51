"""Editing, splitting and merging a room's value. Monsters, treasure and doubts follow their words.

An edit reads the old and the new text alike, and takes only what differs in the sentences that
changed. So the rest stays as the whole module was read, and as the GM corrected it.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import asdict, replace

from adventures.editing.spans import Edit, Wording, overlap
from adventures.room import Contents, Room, Seam, Tie, Ties
from readers import modules
from readers.modules import Doubt, Words
from rules.errors import Illegal
from rules.fight.joining import singular
from rules.items.treasure import Find
from rules.monsters.stats import Group, Monster
from rules.origins import Stocked, with_new_origin

S = TypeVar("S", bound=Struct)
T = TypeVar("T")
# Reads a title and a text.
Read = Callable[[str, str], Room]
_Move = Callable[[Words], Words | None]


def edited(room: Room, title: str, text: str, read: Read | None) -> Room:
    """With no `read`, the contents stay as they are."""
    if (title, text) == (room.title, room.text):
        return room
    edit = Edit(Wording(room.title, room.text), Wording(title, text))
    if read is None:
        return replace(_moved(room, edit.moved), title=title, text=text)
    room = placed(room, read)
    before, after = read(room.title, room.text), read(title, text)
    monsters, monster_ties = _followed(
        edit, room.contents.monsters, room.ties.monsters, before.ties.monsters, after.ties.monsters
    )
    treasure, treasure_ties = _followed(
        edit, room.contents.treasure, room.ties.treasure, before.ties.treasure, after.ties.treasure
    )
    return replace(
        room,
        title=title,
        text=text,
        contents=Contents(monsters, treasure),
        ties=Ties(monster_ties, treasure_ties),
        doubts=_doubts(edit, room, before.doubts, after.doubts),
    )


def _followed(
    edit: Edit,
    stocked: Sequence[Stocked],
    ties: Sequence[Tie[Stocked]],
    before: Sequence[Tie[Stocked]],
    after: Sequence[Tie[Stocked]],
) -> tuple[tuple[Stocked, ...], tuple[Tie[Stocked], ...]]:
    # What the reader makes of each tie's old words today, which may not be what it made then.
    today = _pairs(ties, before, lambda words: words)
    old = [before[today[at]] if at in today else tie for at, tie in enumerate(ties)]
    old += [tie for at, tie in enumerate(before) if at not in today.values()]
    becomes = _pairs(old, after, edit.moved)
    contents = {thing.origin: thing for thing in stocked}
    kept: list[Tie[Stocked]] = []
    for at, tie in enumerate(ties):
        origin, was = tie.read.origin, old[at]
        if at in becomes:
            now = after[becomes[at]]
            changed = at in today or (now.words is not None and edit.wrote(now.words))
            read = with_changes(tie.read, was.read, now.read) if changed else tie.read
            same = tie.words and was.words != tie.words and edit.moved(tie.words)
            kept.append(Tie(read, same or now.words))
            if origin in contents:
                contents[origin] = _uncorrected_parts(contents[origin], tie.read, read)
        elif tie.words is None:
            kept.append(tie)
        elif (words := edit.moved(tie.words)) and not (at in today and edit.took_from(tie.words)):
            kept.append(Tie(tie.read, words))
        else:
            contents.pop(origin, None)
    known = {
        now
        for was, now in becomes.items()
        if was < len(ties) or _gist(old[was].read) == _gist(after[now].read)
    }
    for at, tie in enumerate(after):
        if at not in known and tie.words and edit.wrote(tie.words):
            kept.append(Tie(new := with_new_origin(tie.read), tie.words))
            contents[new.origin] = new
    return tuple(contents.values()), tuple(kept)


def _pairs(old: Sequence[Tie[Stocked]], new: Sequence[Tie[Stocked]], move: _Move) -> dict[int, int]:
    """Which is which, by position: the same kind, or as many of another in the same words."""
    scored = []
    gists = [_gist(tie.read) for tie in new]
    for was, first in enumerate(old):
        words, (kind, count) = first.words and move(first.words), _gist(first.read)
        for now, (other_kind, other_count) in enumerate(gists):
            shared, alike, as_many = (
                overlap(words, new[now].words),
                kind == other_kind,
                count == other_count,
            )
            if alike or (shared and as_many):
                scored.append((not (shared and alike), not alike, -shared, not as_many, was, now))
    pairs: dict[int, int] = {}
    taken = set()
    for *_, was, now in sorted(scored):
        if was not in pairs and now not in taken:
            pairs[was] = now
            taken.add(now)
    return pairs


def _gist(stocked: Group | Find) -> tuple[str, str]:
    name = stocked.monster.name if isinstance(stocked, Group) else stocked.name
    return singular(name).casefold(), str(stocked.count)


def with_changes(value: S, was: S, now: S) -> S:
    """The value, with each field that differs between `was` and `now` as it is now."""
    return _taking(value, was, now, lambda own, old, new: old != new)


def _uncorrected_parts(value: S, was: S, now: S) -> S:
    return _taking(value, was, now, lambda own, old, new: own == old)


def _taking(value: S, was: S, now: S, takes: Callable[[Any, Any, Any], bool]) -> S:
    changes = {}
    for field, own in asdict(value).items():
        old, new = getattr(was, field), getattr(now, field)
        if isinstance(own, Monster):
            changes[field] = _taking(own, old, new, takes)
        elif field != "origin" and takes(own, old, new):
            changes[field] = new
    return replace(value, **changes)


def _doubts(
    edit: Edit, room: Room, before: Sequence[Doubt], after: Sequence[Doubt]
) -> tuple[Doubt, ...]:
    """A question that was not waiting before the edit is not raised by it."""
    waiting = {doubt.question for doubt in room.doubts}
    settled = {doubt.question for doubt in before} - waiting
    resolved = {doubt.question for doubt in before} - {doubt.question for doubt in after}
    asked = [
        doubt
        for doubt in after
        if doubt.words and edit.wrote(doubt.words)
        if doubt.id not in room.answers and doubt.question not in settled
    ]
    again = {doubt.question for doubt in asked}
    stays = [
        doubt
        for doubt in room.doubts
        if doubt.question not in resolved
        if doubt.question not in again or (doubt.words and not edit.took_from(doubt.words))
    ]
    return _once((*_moved(replace(room, doubts=tuple(stays)), edit.moved).doubts, *asked))


def _once(doubts: Iterable[Doubt]) -> tuple[Doubt, ...]:
    return tuple({(doubt.id, doubt.words): doubt for doubt in doubts}.values())


def placed(room: Room, read: Read) -> Room:
    """Finds the words of what an older release read, since it stored none."""
    if all(tie.words for tie in room.ties.monsters) and all(t.words for t in room.ties.treasure):
        return room
    today, wording = read(room.title, room.text).ties, Wording(room.title, room.text)

    def found(ties: Sequence[Tie[Stocked]], seen: Sequence[Tie[Stocked]]) -> Iterable[Tie[Stocked]]:
        pairs = _pairs(ties, seen, lambda words: words)
        for at, tie in enumerate(ties):
            words = tie.words or (seen[pairs[at]].words if at in pairs else None)
            name = _gist(tie.read)[0]
            if words is None and (start := wording.whole.lower().find(name, wording.body)) >= 0:
                words = wording.words(start, start + len(name))
            yield Tie(tie.read, words)

    monsters = tuple(found(room.ties.monsters, today.monsters))
    return replace(room, ties=Ties(monsters, tuple(found(room.ties.treasure, today.treasure))))


def _moved(room: Room, move: _Move) -> Room:
    """Without the ties and doubts whose words are gone."""

    def ties(some: Sequence[Tie[Stocked]]) -> tuple[Tie[Stocked], ...]:
        pairs = ((tie, tie.words and move(tie.words)) for tie in some)
        return tuple(Tie(tie.read, words) for tie, words in pairs if words or not tie.words)

    def inside(value: Any) -> Any:
        if isinstance(value, Words):
            return move(value) or value
        if isinstance(value, tuple):
            return tuple(map(inside, value))
        if isinstance(
            value, Doubt | modules.Answer | modules.Occupant | modules.Found | modules.Action
        ):
            return replace(value, **{name: inside(part) for name, part in asdict(value).items()})
        return value

    doubts = tuple(doubt for doubt in room.doubts if not doubt.words or move(doubt.words))
    return replace(
        room, ties=Ties(ties(room.ties.monsters), ties(room.ties.treasure)), doubts=inside(doubts)
    )


def _shifted(old: Wording, new: Wording, within: range, by: int) -> _Move:
    def move(words: Words) -> Words | None:
        start = old.offset(words)
        end = start + words.end - words.start
        return new.words(start + by, end + by) if start in within else None

    return move


def split(room: Room, rest: str, key: str, title: str) -> tuple[Room, Room]:
    """`rest` is the end of the room's text. What has no words stays in the first half."""
    head = room.text.rstrip().removesuffix(rest)
    kept = head.rstrip()
    if not kept or head == room.text.rstrip():
        raise Illegal("The room's text has changed. Pick where to split it again.")
    whole, latter = Wording(room.title, room.text), Wording(title, room.text[len(head) :])
    cut = whole.body + len(head)
    first = _moved(room, lambda words: words if whole.offset(words) < cut else None)
    second = _moved(room, _shifted(whole, latter, range(cut, len(whole.whole)), latter.body - cut))
    ties = Ties(
        tuple(tie for tie in second.ties.monsters if tie.words),
        tuple(tie for tie in second.ties.treasure if tie.words),
    )
    going = {tie.read.origin for tie in ties.monsters} | {tie.read.origin for tie in ties.treasure}

    def share(*, moved: bool) -> Contents:
        return Contents(
            tuple(group for group in room.contents.monsters if (group.origin in going) == moved),
            tuple(find for find in room.contents.treasure if (find.origin in going) == moved),
        )

    return replace(first, text=kept, contents=share(moved=False)), Room(
        key=key,
        title=title,
        text=room.text[len(head) :],
        ties=ties,
        doubts=tuple(doubt for doubt in second.doubts if doubt.words),
        answers=room.answers,
        frames=room.frames,
        seam=Seam(head[len(kept) :], _order(room)),
        contents=share(moved=True),
    )


def _order(room: Room) -> tuple[str, ...]:
    return (
        *(group.origin for group in room.contents.monsters),
        *(find.origin for find in room.contents.treasure),
        *(doubt.id for doubt in room.doubts),
    )


def in_order(seam: Seam | None, some: Iterable[T], name: Callable[[T], str]) -> tuple[T, ...]:
    """As they were before the split, with any newer last."""
    places = {known: at for at, known in enumerate(seam.order if seam else ())}
    return tuple(sorted(some, key=lambda thing: places.get(name(thing), len(places))))


def merged(first: Room, second: Room) -> Room:
    """The second's key and title stay as a heading, unless a split gave it them."""
    seam = second.seam
    heading = "" if seam else f"{second.key}. {second.title}".strip(". ")
    gap = seam.gap if seam else "\n\n"
    text = gap.join(filter(None, (first.text, heading and f"**{heading}**", second.text)))
    old, new = Wording(second.title, second.text), Wording(first.title, text)
    move = _shifted(old, new, range(old.body, len(old.whole)), len(new.whole) - len(old.whole))
    named = new.body + max(0, text.find(second.title, len(first.text)))
    title = new.words(named, named + len(second.title))
    second = _moved(second, lambda words: move(words) or title)

    def ties(some: Sequence[Tie[Stocked]]) -> tuple[Tie[Stocked], ...]:
        return in_order(seam, some, lambda tie: tie.read.origin)

    return replace(
        first,
        text=text,
        ties=Ties(
            ties(first.ties.monsters + second.ties.monsters),
            ties(first.ties.treasure + second.ties.treasure),
        ),
        doubts=in_order(seam, _once(first.doubts + second.doubts), lambda doubt: doubt.id),
        answers=first.answers | second.answers,
        frames=tuple(dict.fromkeys(first.frames + second.frames)),
        contents=Contents(
            in_order(seam, first.contents.monsters + second.contents.monsters, lambda g: g.origin),
            in_order(seam, first.contents.treasure + second.contents.treasure, lambda f: f.origin),
        ),
    )


def answered(room: Room, doubt_id: str, key: str) -> Room:
    """With what the answer does to its contents. One about the list of rooms is only noted."""
    settled = [doubt for doubt in room.doubts if doubt.id == doubt_id]
    if not settled:
        raise Illegal("That question is settled already.")
    if not any(answer.key == key for answer in settled[0].answers):
        raise Illegal("That is no answer to the question.")
    groups, finds = room.contents.monsters, room.contents.treasure
    monsters, treasure = room.ties.monsters, room.ties.treasure
    for action in (action for doubt in settled for action in doubt.actions(key)):
        match action:
            case modules.AddMonster(occupant):
                group = with_new_origin(occupant.group)
                groups, monsters = (*groups, group), (*monsters, Tie(group, occupant.words))
            case modules.AddTreasure(found):
                find = with_new_origin(found.find)
                finds, treasure = (*finds, find), (*treasure, Tie(find, found.words))
            case modules.RemoveMonster(words):
                groups = _without(groups, monsters, words)
            case modules.RemoveTreasure(words):
                finds = _without(finds, treasure, words)
    return replace(
        room,
        contents=Contents(groups, finds),
        ties=Ties(monsters, treasure),
        doubts=tuple(doubt for doubt in room.doubts if doubt.id != doubt_id),
        answers=room.answers | {doubt_id: key},
    )


def _without(
    stocked: Sequence[Stocked], ties: Sequence[Tie[Stocked]], words: Words
) -> tuple[Stocked, ...]:
    """Its tie stays, so that no later edit takes those words for new."""
    most = max((overlap(tie.words, words) for tie in ties), default=0)
    gone = {tie.read.origin for tie in ties if most and overlap(tie.words, words) == most}
    return tuple(thing for thing in stocked if thing.origin not in gone)
