"""What reading a roster file gives, and the limits on any such file."""

from collections.abc import Callable
from dataclasses import dataclass

from readers import files
from readers.statlines import Direction, Reading
from rules import limits
from rules.errors import Malformed
from rules.monsters.stats import Monster

# Called between rows, so that a server can let other work go first.
Pause = Callable[[], None]

SPLIT_IT = "Split it into smaller ones."
# A file may say nothing of these; then an import leaves what the roster has.
OPTIONAL = frozenset({"routines", "hp", "movement", "fearless", "notes", "powers"})


@dataclass(frozen=True, slots=True)
class Row:
    """A monster, or the problem that keeps this row from being one."""

    place: str
    name: str
    monster: Monster | None = None
    problem: str = ""
    warnings: tuple[str, ...] = ()
    printed_ac: Direction | None = None

    def __str__(self) -> str:
        return f"{self.place} ({self.name[:40]})" if self.name else self.place


@dataclass(frozen=True)
class Contents:
    rows: list[Row]
    silent_on: frozenset[str] = frozenset()
    # Exported by us, and perhaps edited since.
    ours: bool = False
    # A workbook's sheet holds something other than monsters.
    has_other_sheets: bool = False


def row_of(place: str, reading: Reading, *, needs: tuple[str, ...]) -> Row:
    """A paste may be played on guesses, but a roster takes no monster without what it `needs`."""
    name = "" if "name" in reading.absent else reading.monster.name
    if problems := [why for subject, why in reading.absent.items() if subject in needs]:
        return Row(place, name, problem=" ".join(problems))
    warnings = tuple(doubt.text for doubt in reading.doubts)
    return Row(place, name, reading.monster, "", warnings, reading.printed_ac)


def check_size(size: int) -> None:
    files.check_size(size, limits.ROSTER_FILE_BYTES, SPLIT_IT)


def check_rows(count: int) -> None:
    if count > limits.ROSTER_FILE_ROWS:
        raise Malformed(f"The file has more than {limits.ROSTER_FILE_ROWS:,} rows. {SPLIT_IT}")


def decode(data: bytes) -> str:
    advice = "Save it as UTF-8 (in a spreadsheet, as “CSV UTF-8” or XLSX) and try again."
    return files.decode(data, advice)
