"""Picking a map or a handout, pinning rooms, and drawing shapes."""

from typing import Any, NamedTuple

from django import forms

from adventures.models import Adventure, Picture
from readers import pdf
from readers.modules.limits import PAGES
from readers.modules.printed import Label
from readers.pdf.limits import FILE_BYTES
from rules import limits
from rules.errors import Illegal
from rules.maps.plans import Outline
from web import fields
from web.uploads import UploadField


class Picked(NamedTuple):
    name: str
    webp: bytes
    labels: list[Label]


class PictureForm(fields.Form):
    file = UploadField(
        FILE_BYTES,
        label="Upload a picture or a PDF",
        accept="image/*,.heic,.heif,.avif,.tif,.tiff,.pdf",
        required=False,
    )
    page = fields.Whole(1, PAGES, label="Page", required=False, placeholder="1")
    # The page of the module whose thumbnail was clicked.
    leaf = forms.IntegerField(
        min_value=1, max_value=PAGES, required=False, widget=forms.HiddenInput
    )
    kept = forms.ChoiceField(label="Or one that the adventure has", required=False)

    def __init__(self, data: Any, sent: Any, adventure: Adventure, *, for_map: bool) -> None:
        super().__init__(data, sent)
        own = list(adventure.pictures.values_list("pk", "name")) if for_map else []
        self.offer("kept", [("", "none"), *own])
        if not self.is_bound:
            self.drop("leaf")
        if not own:
            self.drop("kept")

    def picture(self, module: bytes | None, *, keyed: bool) -> Picked:
        """The upload, or else a page of the `module`. If `keyed`, a page's keys are looked for."""
        file, page = self.cleaned_data["file"], self.cleaned_data["page"]
        if module and (leaf := self.cleaned_data["leaf"]):
            file, page = None, leaf
        if file and not pdf.is_pdf(file.data):
            return Picked(file.name, pdf.encode_picture(file.data), [])
        if file:
            name, module, page = file.name, file.data, page or 1
        elif module and page:
            name = f"Page {page}"
        else:
            raise Illegal("Pick a page or a file." if module else "Choose a file.")
        webp = pdf.encode_picture(pdf.render_page(module, page))
        return Picked(name, webp, pdf.labels_on(module, page) if keyed else [])


class PinForm(fields.Form):
    room = fields.Whole(1, 2**62, label="Room")
    x = forms.FloatField(min_value=0, max_value=1, required=False)
    y = forms.FloatField(min_value=0, max_value=1, required=False)

    def pin(self) -> tuple[float, float] | None:
        data = self.checked()
        return None if None in (data["x"], data["y"]) else (data["x"], data["y"])


def _choice(names: str) -> forms.ChoiceField:
    return forms.ChoiceField(choices=[(name, name) for name in names.split()])


class PartForm(fields.Form):
    do = _choice("reveal hide erase")
    part = fields.Whole(1, 2**31, required=False)
    room = fields.Whole(1, 2**62, required=False)


class DrawForm(fields.Form):
    tool = _choice("room corridor passage door secret")
    room = fields.Whole(1, 2**62, required=False)
    # Across and down by turns, in pixels.
    points = forms.RegexField(r"\A[0-9]{1,5} [0-9]{1,5}( [0-9]{1,5} [0-9]{1,5})+\Z")

    def __init__(self, data: Any, picture: Picture) -> None:
        super().__init__(data)
        self.picture = picture

    def clean_points(self) -> Outline:
        numbers = list(map(int, self.cleaned_data["points"].split()))
        points = tuple(zip(numbers[::2], numbers[1::2], strict=True))
        if len(points) > limits.SHAPE_CORNERS:
            raise forms.ValidationError(f"A shape has at most {limits.SHAPE_CORNERS} corners.")
        if any(x > self.picture.width or y > self.picture.height for x, y in points):
            raise forms.ValidationError("That goes off the map. Draw it inside the edges.")
        return points
