"""What one step changed in a snapshot, as data. Undo and redo apply it, and replay no rule.

A change is a list of [path, before, after], where null stands for what is not there.
"""

from typing import Any

from msgspec import MsgspecError, Raw, ValidationError, json

from rules.errors import Malformed

_Path = list[str | int]
Change = list[tuple[_Path, Any, Any]]
_RECORD = json.Decoder(dict[str, Raw])
_NULL = Raw(b"null")


def between(before: str, after: str) -> str:
    found: Change = []
    _compare_text([], Raw(before.encode()), Raw(after.encode()), found)
    return json.encode(found).decode()


def _compare_text(path: _Path, before: Raw, after: Raw, found: Change) -> None:
    """Most of a snapshot is the same text as before, and need not be decoded."""
    if before == after:
        return
    try:
        old, new = _RECORD.decode(before), _RECORD.decode(after)
    except ValidationError:
        _compare(path, json.decode(before), json.decode(after), found)
        return
    for key in old | new:
        _compare_text([*path, key], old.get(key, _NULL), new.get(key, _NULL), found)


def _compare(path: _Path, before: Any, after: Any, found: Change) -> None:
    if before == after:
        return
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before | after:
            _compare([*path, key], before.get(key), after.get(key), found)
    elif _grew(before, after):
        for at, item in enumerate(after):
            if at >= len(before) or before[at] != item:
                _compare([*path, at], before[at] if at < len(before) else None, item, found)
    else:
        found.append((path, before, after))


def _grew(before: Any, after: Any) -> bool:
    """Whether a list is mostly the same, or holds records that change in part."""
    if not (isinstance(before, list) and isinstance(after, list) and 0 < len(before) <= len(after)):
        return False
    same = sum(item == other for item, other in zip(before, after, strict=False))
    return None not in before + after and (isinstance(before[0], dict) or 2 * same > len(before))


def redone(stored: str, change: str) -> str:
    return _applied(stored, change, forwards=True)


def undone(stored: str, change: str) -> str:
    return _applied(stored, change, forwards=False)


def _applied(stored: str, change: str, *, forwards: bool) -> str:
    try:
        whole, parts = json.decode(stored), json.decode(change, type=Change)
        for (*parents, last), before, after in parts if forwards else reversed(parts):
            holder = whole
            for key in parents:
                holder = holder[key]
            value = after if forwards else before
            if value is None:
                del holder[last]
            elif isinstance(holder, list) and last == len(holder):
                holder.append(value)
            else:
                holder[last] = value
    except (MsgspecError, LookupError, TypeError, ValueError) as error:
        raise Malformed("This fight's record is damaged: a step does not fit it.") from error
    return json.encode(whole).decode()
