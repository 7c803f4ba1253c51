"""Modules that wait for review, and the PDFs from which maps are picked.

They are files in the data folder, since writing 50 MB to SQLite would hold up every table. No
backup has them: an adventure is whole without its PDF.
"""

import secrets
import time
from pathlib import Path

import msgspec
from django.conf import settings
from msgspec import Struct

from adventures.editing.rereading import roster_of
from adventures.importing import adventure_file, readings, validation
from adventures.importing.records import AdventureRecord
from adventures.models import Adventure
from campaigns.models import Campaign
from readers import pdf
from rules.errors import Illegal
from web import progress, safe_write

_KEPT_SECONDS = 24 * 3600
# The file as it came, a PDF's pages as they were extracted or recognised, and the reading.
_SOURCE, _PAGES, _PENDING = ".source", ".pages", ".json"


class Pending(Struct):
    """A module as it was read."""

    record: AdventureRecord
    file_name: str = ""
    warnings: tuple[str, ...] = ()
    pages: int = 1
    # The page on which each section begins.
    first_pages: tuple[int, ...] = ()
    left_out: tuple[int, ...] = ()
    is_pdf: bool = False


def _path(campaign_id: int, name: str, suffix: str) -> Path:
    return Path(settings.DATA) / "modules" / f"{campaign_id}-{name}{suffix}"


def _write(path: Path, data: bytes) -> None:
    try:
        path.parent.mkdir(mode=0o700, exist_ok=True)
        safe_write.write(path, data)
    except OSError as error:
        raise Illegal(f"The server cannot store that: {error.strerror}.") from error


def _watch(done: int, total: int) -> None:
    progress.stop_if_cancelled()
    if total:
        progress.reach(f"Reading scanned page {min(done + 1, total)} of {total}", done, total)


def _read(
    campaign: Campaign, data: bytes, file_name: str, without: tuple[int, ...], pages: bytes = b""
) -> tuple[Pending, bytes]:
    """What awaits review, and a PDF's pages. With those, `data` is not looked at."""
    if adventure_file.is_json(data):
        return Pending(adventure_file.parse(data)), b""
    reading = pdf.reading_of(
        data, roster_of(campaign), name=file_name, without=without, watcher=_watch, pages=pages
    )
    read = reading.adventure
    record = readings.record_of(read)
    validation.check_size(record)
    first_pages = tuple(section.page for section in read.sections)
    return Pending(
        record, file_name, read.warnings, read.pages, first_pages, without, bool(reading.pages)
    ), reading.pages


def receive(campaign: Campaign, data: bytes, file_name: str) -> str:
    """Read it, and return the name under which it waits."""
    read, pages = _read(campaign, data, file_name, ())
    _sweep()
    name = secrets.token_hex(12)
    if read.is_pdf or read.pages > 1:
        _write(_path(campaign.pk, name, _SOURCE), data)
    if pages:
        _write(_path(campaign.pk, name, _PAGES), pages)
    _write(_path(campaign.pk, name, _PENDING), msgspec.json.encode(read))
    return name


def read_without(campaign: Campaign, name: str, old: Pending, pages: tuple[int, ...]) -> Pending:
    kept = _pages(campaign.pk, name)
    try:
        data = b"" if kept else _path(campaign.pk, name, _SOURCE).read_bytes()
    except OSError as error:
        raise Illegal("The file is no longer kept. Add it again.") from error
    read, _ = _read(campaign, data, old.file_name, pages, kept)
    _write(_path(campaign.pk, name, _PENDING), msgspec.json.encode(read))
    return read


def _pages(campaign_id: int, name: str) -> bytes:
    try:
        return _path(campaign_id, name, _PAGES).read_bytes()
    except FileNotFoundError:
        return b""


def pending(campaign: Campaign, name: str) -> Pending | None:
    try:
        return msgspec.json.decode(_path(campaign.pk, name, _PENDING).read_bytes(), type=Pending)
    except (OSError, msgspec.MsgspecError):
        return None


def pdf_of(adventure: Adventure) -> Path | None:
    path = _path(adventure.campaign_id, adventure.upload, _SOURCE)
    return path if path.exists() else None


def _sweep() -> None:
    """Remove what is a day old, unless it is the PDF of an adventure."""
    kept = Adventure.objects.exclude(upload="").values_list("campaign_id", "upload")
    in_use = {_path(campaign_id, name, _SOURCE) for campaign_id, name in kept}
    for path in set(_path(0, "", "").parent.glob("*")) - in_use:
        try:
            if path.stat().st_mtime < time.time() - _KEPT_SECONDS:
                path.unlink()
        except FileNotFoundError:
            continue
