"""The form field by which every file comes in."""

from typing import Any, NamedTuple

from django import forms

from readers import files


class Upload(NamedTuple):
    name: str
    data: bytes


class UploadField(forms.FileField):
    """Cleans to an `Upload`. `static/uploads.js` refuses a file over `most` bytes unsent."""

    default_error_messages = {"required": "Choose a file.", "empty": "That file is empty."}

    def __init__(self, most: int, *, accept: str = "", advice: str = "", **kwargs: Any) -> None:
        self.most, self.too_large = most, files.too_large(most, advice)
        attrs = {"accept": accept or False, "data-most": most, "data-too-large": self.too_large}
        super().__init__(widget=forms.FileInput(attrs), **kwargs)

    def clean(self, data: Any, initial: Any = None) -> Upload | None:
        file = super().clean(data, initial)
        if not file:
            return None
        if file.size > self.most:
            raise forms.ValidationError(self.too_large)
        return Upload(file.name, file.read())
