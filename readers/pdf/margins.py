"""Keys that hang in a scan's margin.

Tesseract takes a column of lone numbers for dirt. So lines with unread ink before them are cut
out, stacked and read again.
"""

import re
from statistics import median

from PIL import Image, ImageDraw, ImageOps

from readers.pdf.geometry import Rect
from readers.pdf.scans import Word, words_in

_KEY = re.compile(r"[A-Z]{0,2}\d{1,4}[a-z]?[.,):]?|[A-Z][.):]")
# In heights of a word: how far before a line its key may be, and how much of it gives context.
_REACH, _CONTEXT = 4, 6
_MOST = 60


class Margins:
    def __init__(self, lines: list[list[Word]], picture: Image.Image) -> None:
        self._picture = picture
        words = [word for line in lines for word in line]
        self._height = height = int(median([word.height for word in words] or [1]))
        unread = picture.copy()
        paper = median(picture.resize((30, 30), Image.Resampling.NEAREST).tobytes())
        # It may also read them sideways, as stray letters.
        self._strays = [
            line for line in lines if not line[1:] and re.fullmatch(r"[a-z]{1,2}", line[0].text)
        ]
        strays = [line[0] for line in self._strays]
        for word in words:
            if any(map(str.isalnum, word.text)) and word not in strays:
                ImageDraw.Draw(unread).rectangle(word.grown(3).pixels, int(paper))
        dark = [255 * (level < 0.65 * paper) for level in range(256)]
        self._found: list[tuple[list[Word], Rect]] = []
        for line in lines:
            first = next((word for word in line if any(map(str.isalnum, word.text))), None)
            if (
                not first
                or first in strays
                or line[-1].left < first.left
                or len(self._found) == _MOST
            ):
                continue
            middle = (first.top + first.bottom) / 2
            reach = Rect(
                max(0, first.left - _REACH * height),
                middle - 0.6 * height,
                max(1, first.left),
                middle + 0.6 * height,
            )
            ink = unread.crop(reach.pixels).point(dark).getbbox()
            # Ink that runs in from further out is a picture or a rule.
            if ink and ink[0] > 0 and ink[3] - ink[1] > height / 2 and ink[2] - ink[0] > height / 4:
                self._found.append(
                    (line, Rect(reach.left + ink[0], first.top, first.left, first.bottom))
                )

    def stacked(self) -> Image.Image | None:
        """The beginnings of those lines, one under another."""
        if not self._found:
            return None
        height = self._height
        stack = Image.new(
            "L", ((_REACH + 3 * _CONTEXT) * height, 3 * height * len(self._found)), 255
        )
        for at, (line, key) in enumerate(self._found):
            shown = [word for word in line if word.left < key.right + _CONTEXT * height]
            top, bottom = min(word.top for word in shown), max(word.bottom for word in shown)
            strip = self._picture.crop(Rect(key.left, top, shown[-1].right, bottom).grown(4).pixels)
            stack.paste(
                ImageOps.autocontrast(strip, (1, 40)), (height, 3 * height * at + height // 2)
            )
        return stack

    def restore(self, table: str) -> None:
        """Puts the keys that were read in the stack at the start of their lines."""
        for first, *_ in words_in(table):
            at = int((first.top + first.bottom) / 2 // (3 * self._height))
            text = re.sub(r"^[lI|\]](?=[.,):])", "1", first.text)
            if at >= len(self._found) or not _KEY.fullmatch(text):
                continue
            line, key = self._found[at]
            rest = [word for word in line if word.left >= key.right]
            if text != rest[0].text or key.left + first.width < key.right:
                for stray in self._strays:
                    if stray[0].meets(key):
                        stray[0].confidence = 0
                right = min(key.left + first.width, key.right)
                line[:] = [
                    Word(
                        key.left,
                        key.top,
                        right,
                        key.bottom,
                        text.replace(",", "."),
                        first.confidence,
                    ),
                    *rest,
                ]
