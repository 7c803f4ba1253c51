"""A kit and its spells as a TOML file that a person can edit. docs/kits.md has the format."""

import re
import tomllib
from collections.abc import Iterable
from typing import Any, NamedTuple, TypeVar

import msgspec
import tomli_w

from readers import foes
from rules import kits, limits
from rules.conditions import Condition
from rules.dice import Dice
from rules.effects import Spell
from rules.errors import Malformed, Refusal
from rules.kits import Kit, validation

FORMAT = 1
MOST_SPELLS = 200
# Room for the largest kit, and that many spells with the longest text.
FILE_BYTES = 2_000_000

_Shape = TypeVar("_Shape")
_SPELL_NAME = limits.NAME - len("Scroll of ")
_HEADER = "# A kit for Searchers. Edit it as plain text, and load it on a campaign's Kit page."
_STEP = re.compile(r"\.(\w+)|\[(\d+)\]")
_KEY_PART = r"""(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+"""
# tomllib takes time by the square of a dotted key's parts.
_DEEP_KEY = re.compile(r"(?m)(?:^|[{,])[ \t\[]*+(?:" + _KEY_PART + "){20}")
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


class KitFile(NamedTuple):
    kit: Kit
    # The campaign's own.
    spells: tuple[Spell, ...]


class _Spells(msgspec.Struct):
    spells: tuple[Spell, ...]


def dump(kit: Kit, spells: Iterable[Spell] = ()) -> str:
    """Writes the file. What is at its default is left out, but for the picks and the words."""
    fields = {"format": FORMAT, "name": kit.name, "summary": kit.summary, "picks": kit.picks}
    fields |= msgspec.to_builtins(kit) | {"words": msgspec.structs.asdict(kit.words)}
    if tables := [_spell_table(spell) for spell in spells]:
        fields["spells"] = tables
    return f"{_HEADER}\n{tomli_w.dumps(fields, indent=2)}"


def _spell_table(spell: Spell) -> dict[str, Any]:
    table: dict[str, Any] = msgspec.to_builtins(spell)
    if spell.healing:
        table["healing"] = str(spell.healing)
    if spell.condition and spell.condition.damage:
        table["condition"]["damage"] = str(spell.condition.damage)
    return table


def load(text: str) -> KitFile:
    fields = _parsed(text)
    version = fields.pop("format", None)
    if type(version) is not int or version < 1:
        raise Malformed(f"This is no kit file: it needs the line “format = {FORMAT}” at the top.")
    if version > FORMAT:
        raise Malformed(f"This kit file has format {version}. Upgrade Searchers to load it.")
    spells = _spells(fields.pop("spells", []))
    kit = _converted(fields, Kit)
    kits.check(kit)
    foes.check(kit)
    return KitFile(kit, spells)


def _converted(fields: dict[str, Any], shape: type[_Shape]) -> _Shape:
    try:
        return msgspec.convert(fields, shape)
    except msgspec.ValidationError as error:
        raise Malformed(_by_field(str(error), fields)) from error


def _spells(tables: Any) -> tuple[Spell, ...]:
    if isinstance(tables, list):
        if len(tables) > MOST_SPELLS:
            raise Malformed(f"A kit file has at most {MOST_SPELLS} spells.")
        for table in (table for table in tables if isinstance(table, dict)):
            where = f"In spells, “{str(table.get('name', ''))[:40]}”"
            _read_part(table, Spell, "healing", where)
            if isinstance(table.get("condition"), dict):
                _read_part(table["condition"], Condition, "damage", f"{where}, condition")
    spells = _converted({"spells": tables}, _Spells).spells
    validation.check_unique("spell", [spell.name for spell in spells])
    for spell in spells:
        if len(spell.name) > _SPELL_NAME:
            raise Malformed(
                f"The spell “{spell.name}” needs a name of at most {_SPELL_NAME} letters."
            )
    return spells


def _read_part(table: dict[str, Any], shape: type[msgspec.Struct], dice: str, where: str) -> None:
    """Refuses a misspelt field, and turns the dice of the field `dice` into their stored form."""
    if unknown := [name for name in table if name not in shape.__struct_fields__]:
        raise Malformed(f"{where}: there is no field “{unknown[0][:40]}”.")
    if dice in table:
        try:
            table[dice] = msgspec.to_builtins(Dice.parse(str(table[dice])))
        except Refusal as refusal:
            raise Malformed(f"{where}, {dice}: {refusal}") from refusal


def _parsed(text: str) -> dict[str, Any]:
    if _DEEP_KEY.search(text):
        raise Malformed("This is no kit file: a field's name has too many dots.")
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


def _tidied(value: Any, field: str = "") -> Any:
    """Names refer to each other, and a stray space must not part them."""
    if isinstance(value, str) and "\0" in value:
        raise Malformed(f"In {field}: {value[:40]!r} has a control character.")
    if isinstance(value, dict):
        return {name: _tidied(inner, name) for name, inner in value.items()}
    if isinstance(value, list):
        return [_tidied(inner, field) for inner in value]
    return " ".join(value.split()) if isinstance(value, str) and field != "text" else value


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
