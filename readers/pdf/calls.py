"""The calls of PDFium that are made for every word or object, with plain addresses for handles.

pypdfium2's own make a Python object of each handle, which costs more than the call.
"""

from collections.abc import Callable
from ctypes import PYFUNCTYPE, c_double, c_int, c_ulong, c_void_p, cast
from typing import Any

from pypdfium2 import raw

_KINDS: dict[str, Any] = {"p": c_void_p, "i": c_int, "l": c_ulong, "d": c_double}


def _bound(function: Any, result: str, arguments: str) -> Callable[..., Any]:
    return PYFUNCTYPE(_KINDS[result], *(_KINDS[kind] for kind in arguments))(address(function))


def address(handle: Any) -> int:
    return cast(handle, c_void_p).value or 0


letter_box = _bound(raw.FPDFText_GetLooseCharBox, "i", "pip")
letter_object = _bound(raw.FPDFText_GetTextObject, "p", "pi")
letter_matrix = _bound(raw.FPDFText_GetMatrix, "i", "pip")
letter_size = _bound(raw.FPDFText_GetFontSize, "d", "pi")
page_object = _bound(raw.FPDFPage_GetObject, "p", "pi")
kind = _bound(raw.FPDFPageObj_GetType, "i", "p")
bounds = _bound(raw.FPDFPageObj_GetBounds, "i", "ppppp")
fill_colour = _bound(raw.FPDFPageObj_GetFillColor, "i", "ppppp")
count_marks = _bound(raw.FPDFPageObj_CountMarks, "i", "p")
mark = _bound(raw.FPDFPageObj_GetMark, "p", "pl")
mark_name = _bound(raw.FPDFPageObjMark_GetName, "i", "pplp")
mark_text = _bound(raw.FPDFPageObjMark_GetParamStringValue, "i", "ppplp")
clip = _bound(raw.FPDFPageObj_GetClipPath, "p", "p")
count_clips = _bound(raw.FPDFClipPath_CountPaths, "i", "p")
set_active = _bound(raw.FPDFPageObj_SetIsActive, "i", "pi")
draw_mode = _bound(raw.FPDFPath_GetDrawMode, "i", "ppp")
count_segments = _bound(raw.FPDFPath_CountSegments, "i", "p")
font = _bound(raw.FPDFTextObj_GetFont, "p", "p")
text_mode = _bound(raw.FPDFTextObj_GetTextRenderMode, "i", "p")

_colour = (c_int * 4)()
_CHANNELS = [address(_colour) + 4 * channel for channel in range(4)]


def look(thing: int) -> tuple[int, int, int, bytes]:
    """A quick way to tell that a text is unlike the one before it."""
    fill_colour(thing, *_CHANNELS)
    return font(thing), text_mode(thing), count_marks(thing), bytes(_colour)


def paleness(thing: int) -> tuple[int, int]:
    """The darkest channel of its fill, and its opacity, each up to 255."""
    return (min(_colour[:3]), _colour[3]) if fill_colour(thing, *_CHANNELS) else (0, 255)
