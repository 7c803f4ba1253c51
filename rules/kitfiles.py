"""A kit as a TOML file that a person can edit. docs/kits.md has the format."""

import json
import re
import tomllib
from typing import Any

import msgspec

from rules import foes, kits
from rules.errors import Malformed
from rules.kits import Kit

FORMAT = 1
FILE_BYTES = 100_000

_HEADER = "# A kit for Searchers. Edit it as plain text, and load it on a campaign's Kit page."
_STEP = re.compile(r"\.(\w+)|\[(\d+)\]")
_PLAIN_WORDS = (
    ("Object contains unknown field", "there is no field"),
    ("Object missing required field", "it needs the field"),
    ("`int | float`", "a number"),
    ("`int`", "a whole number"),
    ("`float`", "a decimal number"),
    ("`str`", "text in quotes"),
    ("`bool`", "true or false"),
    ("`array`", "a list"),
    ("`object`", "a table"),
    ("Invalid enum value", "it cannot be"),
    ("Expected", "expected"),
    ("<=", "of at most"),
    (">=", "of at least"),
    ("of length of", "with a length of"),
)


def dump(kit: Kit) -> str:
    """What is at its default is left out, but for the words."""
    fields = msgspec.to_builtins(kit) | {"picks": kit.picks}
    classes = fields.pop("classes")
    fields["words"] = msgspec.structs.asdict(kit.words)
    tables = {name: fields.pop(name, {}) for name in ("words", "names")}
    first = {"format": FORMAT} | {
        name: fields.pop(name, "") for name in ("name", "summary", "picks")
    }
    blocks = [f"{_HEADER}\n{_pairs(first)}"]
    for name, value in fields.items():
        if isinstance(value, dict):
            blocks.append(_pairs({name: value}))
        else:
            rows = "".join(f"  {_inline(one)},\n" for one in value)
            blocks.append(f"{name} = [\n{rows}]")
    blocks += [f"[{name}]\n{_pairs(table)}" for name, table in tables.items() if table]
    blocks += [f"[[classes]]\n{_pairs(one)}" for one in classes]
    return "\n\n".join(blocks) + "\n"


def _pairs(table: dict[str, Any], between: str = "\n") -> str:
    return between.join(f"{name} = {_inline(value)}" for name, value in table.items())


def _inline(value: Any) -> str:
    if isinstance(value, dict):
        return f"{{ {_pairs(value, ', ')} }}"
    # JSON's strings, numbers and flat lists are TOML's too.
    return json.dumps(value, ensure_ascii=False)


def load(text: str) -> Kit:
    fields = _parsed(text)
    version = fields.pop("format", None)
    if type(version) is not int or version < 1:
        raise Malformed(f"This is no kit file: it needs the line “format = {FORMAT}” at the top.")
    if version > FORMAT:
        raise Malformed(f"This kit file has format {version}. Upgrade Searchers to load it.")
    try:
        kit = msgspec.convert(fields, Kit)
    except msgspec.ValidationError as error:
        raise Malformed(_by_field(str(error), fields)) from error
    kits.check(kit)
    foes.check(kit)
    return kit


def _parsed(text: str) -> dict[str, Any]:
    try:
        fields: dict[str, Any] = _tidied(tomllib.loads(text))
    except RecursionError as error:
        raise Malformed("This is no kit file: its brackets nest too deeply.") from error
    except ValueError as error:
        found = re.fullmatch(r"(.*) \(at line (\d+), column (\d+)\)", str(error))
        if not found:
            raise Malformed(f"This is no kit file: {error}.") from error
        line = text.split("\n")[int(found[2]) - 1].strip()
        curly = ' Use straight quotes: "like these".' if re.search("[“”‘’]", line) else ""
        where = f"Line {found[2]}, column {found[3]}"
        raise Malformed(f"{where}: {found[1].lower()}, in: {line[:60]}{curly}") from error
    return fields


def _tidied(value: Any) -> Any:
    """Names refer to each other, and a stray space must not part them."""
    if isinstance(value, dict):
        return {name: _tidied(one) for name, one in value.items()}
    if isinstance(value, list):
        return [_tidied(one) for one in value]
    return " ".join(value.split()) if isinstance(value, str) else value


def _by_field(message: str, fields: Any) -> str:
    """“$.classes[1].hit_die” becomes “classes, “scout”, hit_die”."""
    cause, _, path = message.partition(" - at `$")
    steps = []
    for name, index in _STEP.findall(path):
        fields = fields[name or int(index)]
        called = fields.get("name") if index and isinstance(fields, dict) else None
        steps.append(name or (f"“{str(called)[:40]}”" if called else f"number {int(index) + 1}"))
    for theirs, ours in _PLAIN_WORDS:
        cause = cause.replace(theirs, ours)
    cause = re.sub("`([^`]*)`", r"“\1”", cause)
    return f"In {', '.join(steps) or 'the kit'}: {cause[:200]}."
