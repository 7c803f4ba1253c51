"""Taking a module in, and reviewing what was read."""

import re
from typing import Any

from django import forms

from adventures.importing.records import AdventureRecord
from adventures.importing.uploads import Pending
from rules import limits
from rules.dice import DASHES
from web import fields
from web.uploads import UploadField

_PAGES = re.compile(r"(\d{1,6})(?:-(\d{1,6}))?")


class ModuleForm(fields.Form):
    # An adventure file may be as large as its campaign's. The reader has a lower limit of its own.
    file = UploadField(limits.CAMPAIGN_FILE_BYTES, required=False)


class ReviewForm(fields.Form):
    title = fields.Line(label="Title")
    sections = fields.ticks("Sections to keep", required=True)
    pages = fields.Line(
        500, "1-4, 30", label="Pages to leave out", required=False,
        help_text="Counted from the file's first page. The rest is then read again.",
    )  # fmt: skip

    def __init__(self, data: Any, pending: Pending, *, alone: bool) -> None:
        sections = pending.record.sections
        initial = {"title": pending.record.title, "pages": _written(pending.left_out)}
        super().__init__(data, initial=initial | {"sections": list(range(len(sections)))})
        self.pending = pending
        choices = []
        for at, section in enumerate(sections):
            title = f"Section {at + 1}" if alone else section.title or "Rooms"
            choices.append((at, f"{title} ({len(section.rooms) or 'tables'})"))
        self.offer("sections", choices)
        if len(sections) == 1:
            self.drop("sections")
        if pending.pages == 1:
            self.drop("pages")

    def clean_pages(self) -> tuple[int, ...]:
        typed = re.sub(r" ?(?:-|to) ?", "-", self.cleaned_data["pages"].translate(DASHES))
        pages: set[int] = set()
        for part in filter(None, re.split(r"[,; ]+", typed)):
            found = _PAGES.fullmatch(part)
            if not found:
                raise forms.ValidationError(f"“{part[:20]}” is no page. Write them like 1-4, 30.")
            first, last = int(found[1]), int(found[2] or found[1])
            if not 1 <= first <= last <= self.pending.pages:
                raise forms.ValidationError(
                    f"“{part}” is not among the file's pages, 1 to {self.pending.pages}."
                )
            pages.update(range(first, last + 1))
        return tuple(sorted(pages))

    @property
    def kept(self) -> set[int]:
        return {int(at) for at in self.cleaned_data.get("sections", [0])}


def carry_over(kept: set[int], old: AdventureRecord, new: AdventureRecord) -> tuple[set[int], bool]:
    """Finds the ticked sections in a new reading, and says whether the choice is still clear.

    It is not if no section is left, or if a room has crossed between ticked and unticked ones, as
    happens when a heading's page is left out.
    """
    unticked = set(range(len(old.sections))) - kept
    titles = {old.sections[at].title for at in unticked}
    dropped = {at for at, section in enumerate(new.sections) if section.title in titles}
    staying = set(range(len(new.sections))) - dropped
    wanted, unwanted = _rooms(old, kept), _rooms(old, unticked)
    crossed = _rooms(new, staying) & (unwanted - wanted) or _rooms(new, dropped) & (
        wanted - unwanted
    )
    same_title = titles & {old.sections[at].title for at in kept}
    return staying, bool(staying) and not crossed and not same_title


def _rooms(record: AdventureRecord, positions: set[int]) -> set[tuple[str, str]]:
    return {(room.key, room.title) for at in positions for room in record.sections[at].rooms}


def _written(pages: tuple[int, ...]) -> str:
    firsts = [page for page in pages if page - 1 not in pages]
    lasts = [page for page in pages if page + 1 not in pages]
    runs = zip(firsts, lasts, strict=True)
    return ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)
