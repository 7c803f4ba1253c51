"""Taking a module in, and reviewing what was read."""

import re
from typing import Any

from django import forms

from adventures.uploads import Draft
from campaigns import fields
from rules.dice import DASHES

_PAGES = re.compile(r"(\d{1,6})(?:-(\d{1,6}))?")


class ReviewForm(fields.Form):
    title = fields.Line(label="Title")
    sections = fields.ticks("Sections to keep", required=True)
    pages = fields.Line(
        500, "1-4, 30", label="Pages to leave out", required=False,
        help_text="Counted from the file's first page. The rest is then read again.",
    )  # fmt: skip

    def __init__(self, data: Any, draft: Draft) -> None:
        sections = draft.record.sections
        initial = {"title": draft.record.title, "pages": _written(draft.left_out)}
        super().__init__(data, initial=initial | {"sections": list(range(len(sections)))})
        self.draft = draft
        self.offer(
            "sections",
            [
                (at, f"{one.title or 'Rooms'} ({len(one.rooms) or 'tables'})")
                for at, one in enumerate(sections)
            ],
        )
        if len(sections) == 1:
            self.drop("sections")
        if draft.pages == 1:
            self.drop("pages")

    def clean_pages(self) -> tuple[int, ...]:
        typed = re.sub(r" ?(?:-|to) ?", "-", self.cleaned_data["pages"].translate(DASHES))
        pages: set[int] = set()
        for part in filter(None, re.split(r"[,; ]+", typed)):
            found = _PAGES.fullmatch(part)
            if not found:
                raise forms.ValidationError(f"“{part[:20]}” is no page. Write them like 1-4, 30.")
            first, last = int(found[1]), int(found[2] or found[1])
            if not 1 <= first <= last <= self.draft.pages:
                raise forms.ValidationError(
                    f"“{part}” is not among the file's pages, 1 to {self.draft.pages}."
                )
            pages.update(range(first, last + 1))
        return tuple(sorted(pages))

    @property
    def kept(self) -> set[int]:
        return {int(at) for at in self.cleaned_data.get("sections", [0])}


def _written(pages: tuple[int, ...]) -> str:
    firsts = [page for page in pages if page - 1 not in pages]
    lasts = [page for page in pages if page + 1 not in pages]
    runs = zip(firsts, lasts, strict=True)
    return ", ".join(str(first) if first == last else f"{first}-{last}" for first, last in runs)
