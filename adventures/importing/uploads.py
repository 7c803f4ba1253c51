"""Reading an uploaded module, and keeping the reading while it is reviewed."""

import secrets

import msgspec
from msgspec.structs import replace

from adventures.editing.rereading import roster_of
from adventures.importing import adventure_file, originals, readings, validation
from adventures.importing.pending import Pending
from adventures.importing.records import AdventureRecord, PictureRecord
from campaigns.models import Campaign
from readers import pdf
from rules.errors import Illegal
from web import progress

# The kinds of file: a PDF's pages as they were extracted or recognised, and the reading.
_PAGES, _PENDING = "pages", "json"


def _watch(done: int, total: int) -> None:
    progress.stop_if_cancelled()
    if total:
        progress.reach(f"Reading scanned page {min(done + 1, total)} of {total}", done, total)


def _read(
    campaign: Campaign, old: Pending, data: bytes, pages: bytes = b""
) -> tuple[Pending, bytes]:
    """What awaits review, and a PDF's pages. With those, `data` is not looked at."""
    reading = pdf.reading_of(
        data,
        roster_of(campaign),
        name=old.file_name,
        without=old.choices.left_out,
        watcher=_watch,
        pages=pages,
        lessons=old.choices.lessons,
    )
    read = reading.adventure
    record = readings.record_of(read)
    validation.check_size(record)
    if drawn := reading.drawn:
        record = record.with_map(0, PictureRecord("Map", drawn.webp, drawn.plan), drawn.pins)
    return replace(
        old,
        as_read=record,
        warnings=read.warnings,
        pages=read.pages,
        is_pdf=bool(reading.pages),
        lines=read.lines,
        loose=read.loose,
        tabled=tuple(frame for table in read.tables for frame in table.frames),
        asked=read.questions,
        readings=old.readings + 1,
    ), reading.pages


def receive(campaign: Campaign, data: bytes, file_name: str) -> str:
    """Read it, and return the name under which it waits."""
    name = secrets.token_hex(12)
    if adventure_file.is_ours(data):
        read = Pending(adventure_file.parse(data))
    else:
        read, pages = _read(campaign, Pending(AdventureRecord("", []), file_name), data)
        # A generator's file has no printed words to show or to read again.
        if read.lines:
            originals.write(originals.path(campaign.pk, name, originals.SOURCE), data)
        if pages:
            originals.write(originals.path(campaign.pk, name, _PAGES), pages)
    save(campaign, name, read)
    originals.sweep()
    return name


def read_again(campaign: Campaign, name: str, old: Pending) -> Pending:
    """With its choices as they are now."""
    kind = _PAGES if old.is_pdf else originals.SOURCE
    try:
        kept = originals.path(campaign.pk, name, kind).read_bytes()
    except OSError as error:
        raise Illegal("The file is no longer kept. Add it again.") from error
    return (_read(campaign, old, b"", kept) if old.is_pdf else _read(campaign, old, kept))[0]


def save(campaign: Campaign, name: str, read: Pending) -> None:
    originals.write(originals.path(campaign.pk, name, _PENDING), msgspec.json.encode(read))


def pending(campaign: Campaign, name: str) -> Pending | None:
    try:
        stored = originals.path(campaign.pk, name, _PENDING).read_bytes()
        return msgspec.json.decode(stored, type=Pending)
    except (OSError, msgspec.MsgspecError):
        return None


def is_of(campaign: Campaign, name: str) -> bool:
    waits = originals.path(campaign.pk, name, _PENDING).exists()
    return waits or campaign.adventures.filter(upload=name).exists()
