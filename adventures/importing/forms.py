"""Taking a module in, and reviewing what was read."""

import re
from collections.abc import Mapping
from typing import Any

from django import forms
from msgspec.structs import replace

from adventures.importing.pending import Cutting, Pending
from adventures.importing.records import AdventureRecord
from readers.modules import LineId
from readers.modules.printed import Box
from rules import limits
from rules.dice import DASHES
from rules.errors import Illegal
from web import fields
from web.uploads import UploadField

_PAGES = re.compile(r"(\d{1,6})(?:-(\d{1,6}))?")
# In percent of the page.
_SMALLEST_MAP = 2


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
        sections = pending.as_read.sections
        initial = {
            "title": pending.title or pending.as_read.title,
            "pages": _written(pending.choices.left_out),
            "sections": sorted(pending.ticked),
        }
        super().__init__(data, initial=initial)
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
        # They are drawn apart from the form's element, which stays in sight.
        for field in self.fields.values():
            field.widget.attrs["form"] = "review"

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

    def applied(self) -> Pending:
        """With what the fields say, and what the button that was pressed does."""
        data, old = self.checked(), self.pending
        ticked = {int(at) for at in data.get("sections", [0])}
        pending = replace(
            old,
            title="" if data["title"] == old.as_read.title else data["title"],
            unticked=frozenset(range(len(old.as_read.sections))) - ticked,
        )
        sent = self.data
        if "back" in sent:
            # Sent twice, it takes back one.
            return pending.taken_back() if sent["back"] == str(len(old.earlier)) else pending
        choices = replace(old.choices, left_out=data.get("pages", ()))
        if "teach" in sent:
            choices = choices.with_key(self._line(sent["teach"]))
        elif "unteach" in sent:
            choices = choices.without_key(self._line(sent["unteach"]))
        elif "answer" in sent:
            name, _, key = sent["answer"].rpartition(" ")
            choices = choices.with_answer(old.doubt(name), key)
        elif "leave_out" in sent:
            pages = {*choices.left_out, self._page(sent["leave_out"])}
            choices = replace(choices, left_out=tuple(sorted(pages)))
        elif "put_back" in sent:
            pages = {*choices.left_out} - {self._page(sent["put_back"])}
            choices = replace(choices, left_out=tuple(sorted(pages)))
        elif "map" in sent and old.is_pdf:
            choices = choices.with_map(Cutting(self._page(sent["map"]), _box(sent)))
        elif "drop_map" in sent:
            maps = (cutting for cutting in choices.maps if cutting.name != sent["drop_map"])
            choices = replace(choices, maps=tuple(maps))
        if len(choices.left_out) == old.pages:
            raise Illegal("That would leave out every page. Keep at least one.")
        return pending.choosing(choices)

    def _page(self, typed: str) -> int:
        if not fields.WHOLE.fullmatch(typed) or not 1 <= int(typed) <= self.pending.pages:
            raise Illegal("The file has no such page.")
        return int(typed)

    def _line(self, typed: str) -> LineId:
        for line in self.pending.lines:
            if typed == f"{line.id.page} {line.id.number}":
                return line.id
        raise Illegal("That line is not among those that were read.")


class _BoxForm(fields.Form):
    left = forms.FloatField(min_value=0, max_value=100)
    top = forms.FloatField(min_value=0, max_value=100)
    right = forms.FloatField(min_value=0, max_value=100)
    bottom = forms.FloatField(min_value=0, max_value=100)


def _box(sent: Mapping[str, Any]) -> Box:
    edges = _BoxForm(sent).checked()
    if min(edges["right"] - edges["left"], edges["bottom"] - edges["top"]) < _SMALLEST_MAP:
        raise Illegal(f"A map must be at least {_SMALLEST_MAP}% of the page each way.")
    return Box(**{edge: percent / 100 for edge, percent in edges.items()})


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
