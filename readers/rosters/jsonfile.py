"""JSON: an array of objects, whose keys are matched like a table's headings."""

import json
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any

from readers.rosters import nested, routines, tables
from readers.rosters.rows import Contents, Pause, check_rows, decode
from readers.statlines import Direction, Reading
from rules.errors import Malformed
from rules.monsters.stats import Monster


def read(data: bytes, ac: Direction | None, pause: Pause) -> Contents:
    return _read(lambda: _objects(json.loads(decode(data))), ac, pause)


def read_lines(data: bytes, ac: Direction | None, pause: Pause) -> Contents:
    """An object on each line, as in Foundry's packs."""
    joined = ",\n".join(line.strip() or "null" for line in decode(data).split("\n"))
    return _read(
        lambda: [load for load in json.loads(f"[{joined}]") if load is not None], ac, pause
    )


def _read(load: Callable[[], list[Any]], ac: Direction | None, pause: Pause) -> Contents:
    layout = cache(tables.Layout)
    try:
        objects = load()
        check_rows(len(objects))
        found = []
        for number, item in enumerate(objects, start=1):
            pause()
            flat, problem = nested.flattened(item) if isinstance(item, dict) else ({}, "")
            cells = _cells(flat)
            record = tables.Record(f"item {number}", layout(tuple(cells)), list(cells.values()))
            record.problem = problem or _problem(item)
            found.append(record)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Malformed(f"The file is not JSON: {error.msg.lower()} ({where}).") from error
    except (RecursionError, ValueError) as error:
        raise Malformed("The JSON is nested too deeply or has an endless number.") from error
    return tables.read(found, ac, pause)


def _objects(document: Any) -> list[Any]:
    if isinstance(document, list):
        return document
    if isinstance(document, dict):
        if nested.is_actor(document):
            return [document]
        lists = [value for value in document.values() if value and isinstance(value, list)]
        if (
            len(lists) == 1
            and isinstance(lists[0][0], dict)
            and "hd" not in map(str.lower, document)
        ):
            return list(lists[0])
        if document and all(isinstance(value, dict) for value in document.values()):
            return [{"name": name, **fields} for name, fields in document.items()]
        return [document]
    raise Malformed('The JSON must be an array of monsters, like [{"name": "Orc", "ac": 6, …}].')


def _cells(item: dict[str, Any]) -> dict[str, str]:
    cells = {key: _text(value) for key, value in list(item.items())[: tables.COLUMNS_READ]}
    if "routines" in cells:
        cells["routines"] = json.dumps(item["routines"])
        # "source" is the original text only in our own exports; elsewhere it names a book.
        cells["original text"] = cells.pop("source", "")
        if isinstance(tags := item.get("powers"), list):
            cells.pop("powers", "")
            cells["powers played"] = "; ".join(map(str, tags)) or "none"
    return cells


def _text(value: Any) -> str:
    if isinstance(value, list):
        if value and all(isinstance(pair, list) and len(pair) == 2 for pair in value):
            return "/".join(f"{low}-{high}" for low, high in value)
        return ", ".join(map(_text, value))
    if isinstance(value, dict):
        return " ".join(map(_text, value.values()))
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)


def _problem(item: Any) -> str:
    if not isinstance(item, dict):
        return "It is not an object with a name, AC and HD."
    if "routines" in item:
        try:
            first = (routines.from_json(json.dumps(item["routines"])) or [()])[0]
        except Malformed as refusal:
            return str(refusal)
        damage = [[blow.damage.low, blow.damage.high] for blow in first if blow.damage]
        if (item.get("attacks", len(first)), item.get("damage", damage)) != (len(first), damage):
            return "“attacks” or “damage” disagrees with “routines”. Mend or remove one of them."
    return ""


def write(monsters: Sequence[Monster]) -> bytes:
    lines = (json.dumps(_described(monster), ensure_ascii=False) for monster in monsters)
    return ("[\n" + ",\n".join(lines) + "\n]\n").encode()


def _described(monster: Monster) -> dict[str, Any]:
    return Reading(monster).as_json() | {
        "count": None,
        "routines": routines.to_builtins(monster.routines),
        "hp_dice": str(monster.hp_dice) if monster.hp_dice else None,
        "movement": monster.movement,
        "fearless": monster.fearless,
        "notes": monster.notes,
        "source": monster.source,
    }
