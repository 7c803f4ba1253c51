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
from web import safe_write

_KEPT_SECONDS = 24 * 3600
_SOURCE, _DRAFT = ".source", ".json"


class Draft(Struct):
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


def _read(campaign: Campaign, data: bytes, file_name: str, without: tuple[int, ...]) -> Draft:
    if adventure_file.is_json(data):
        return Draft(adventure_file.parse(data))
    read = pdf.read_file(data, roster_of(campaign), name=file_name, without=without)
    record = readings.record_of(read)
    validation.check_size(record)
    first_pages = tuple(section.page for section in read.sections)
    return Draft(
        record, file_name, read.warnings, read.pages, first_pages, without, pdf.is_pdf(data)
    )


def receive(campaign: Campaign, data: bytes, file_name: str) -> str:
    """Read it, and return the name under which it waits."""
    read = _read(campaign, data, file_name, ())
    _sweep()
    name = secrets.token_hex(12)
    if read.is_pdf or read.pages > 1:
        _write(_path(campaign.pk, name, _SOURCE), data)
    _write(_path(campaign.pk, name, _DRAFT), msgspec.json.encode(read))
    return name


def read_without(campaign: Campaign, name: str, old: Draft, pages: tuple[int, ...]) -> Draft:
    try:
        data = _path(campaign.pk, name, _SOURCE).read_bytes()
    except OSError as error:
        raise Illegal("The file is no longer kept. Add it again.") from error
    read = _read(campaign, data, old.file_name, pages)
    _write(_path(campaign.pk, name, _DRAFT), msgspec.json.encode(read))
    return read


def draft(campaign: Campaign, name: str) -> Draft | None:
    try:
        return msgspec.json.decode(_path(campaign.pk, name, _DRAFT).read_bytes(), type=Draft)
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
