"""Excel workbooks. Every sheet that has the headings is read."""

import io
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import openpyxl
from openpyxl.cell import WriteOnlyCell
from openpyxl.utils import get_column_letter

from readers import files
from readers.rosters import tables
from readers.rosters.rows import SPLIT_IT, Contents, Pause, check_rows
from readers.statlines import Direction
from rules import limits
from rules.errors import Malformed
from rules.monsters.stats import Monster

LAST_ROW = 1_048_576
WIDTHS = (28, 14, 14, 8, 10, 44, 18, 9, 60, 40, 40)
TEXT_FORMAT = "@"


def read(data: bytes, ac: Direction | None, pause: Pause) -> Contents:
    found: list[tables.Record] = []
    sheets = _sheets(data, pause)
    problems, has_other_sheets = [], False
    for rows in sheets:
        try:
            found += tables.records(rows, pause)
        except Malformed as refusal:
            problems.append(refusal)
            has_other_sheets |= bool(rows)
    if problems and not found:
        raise problems[0]
    check_rows(len(found))
    return replace(tables.read(found, ac, pause), has_other_sheets=has_other_sheets)


def _sheets(data: bytes, pause: Pause) -> list[list[tuple[str, list[str]]]]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
        advice = f"That counts it unpacked. {SPLIT_IT}"
        files.check_size(unpacked, limits.ROSTER_UNPACKED_BYTES, advice)
        # openpyxl warns of each feature that it drops, and only values matter here.
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            several = len(book.worksheets) > 1
            return [list(_rows(sheet, several, pause)) for sheet in book.worksheets]
    except Malformed:
        raise
    except Exception as error:
        # A damaged workbook can fail anywhere in zipfile, the XML parser or openpyxl.
        raise Malformed(
            "The file is not an XLSX workbook, or it is damaged or has a password. "
            "Save it again as XLSX."
        ) from error


def _rows(sheet: Any, named: bool, pause: Pause) -> Iterator[tuple[str, list[str]]]:
    prefix = f"{sheet.title}, " if named else ""
    # The size that a sheet states for itself is often wrong.
    rows = sheet.iter_rows(1, LAST_ROW, 1, tables.COLUMNS_READ, values_only=True)
    filled = 0
    for number, values in enumerate(rows, start=1):
        if values.count(None) < len(values):
            filled += 1
            pause()
            check_rows(filled - tables.ROWS_ABOVE_HEADINGS)
            cells = [_text(value) for value in values]
            while cells and not cells[-1]:
                cells.pop()
            yield f"{prefix}row {number}", cells


def _text(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return str(value).removesuffix(" 00:00:00")


def write(monsters: Sequence[Monster]) -> bytes:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet("Monsters")
    sheet.freeze_panes = "B2"
    for number, width in enumerate(WIDTHS, start=1):
        column = sheet.column_dimensions[get_column_letter(number)]
        column.width = width
        # So that 1-8 stays text in rows that are added later, too.
        column.number_format = TEXT_FORMAT
    sheet.append(tables.HEADINGS)
    for monster in monsters:
        sheet.append([_cell(sheet, value) for value in tables.cells_of(monster)])
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _cell(sheet: Any, value: str | int) -> Any:
    if not isinstance(value, str):
        return value
    if not value:
        return None
    cell = WriteOnlyCell(sheet, value)
    # Left to itself, openpyxl stores text that begins with "=" as a formula.
    cell.data_type = "s"
    cell.number_format = TEXT_FORMAT
    return cell
