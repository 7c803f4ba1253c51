"""Scanned pages through the `tesseract` program, one process for each core."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from readers.pdf import limits, scans
from rules.errors import Malformed

if TYPE_CHECKING:
    from PIL.Image import Image

HOW_TO_INSTALL = (
    "Install the OCR program tesseract where Searchers runs, and add the file again: "
    "“sudo apt install tesseract-ocr” on Debian or Ubuntu, “brew install tesseract” on a Mac, or "
    "“winget install UB-Mannheim.TesseractOCR” on Windows, with its folder in PATH."
)
# Its ways to lay a picture out: as a page, as one that may be any way up, or as one block.
_PAGE, _ANY_WAY_UP, _BLOCK = "3", "1", "6"
_LOOK_SECONDS = 0.02

# Given a page's index, its picture and how many pixels make a point.
Painter = Callable[[int], tuple["Image", float]]
# It yields a picture and a way to lay it out, and is sent tesseract's table of words.
_Reading = Generator[tuple["Image", str], str, scans.Recognised]


class _Task(NamedTuple):
    page: int
    scale: float
    reading: _Reading


def is_installed() -> bool:
    return bool(shutil.which("tesseract"))


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def recognised(indexes: Sequence[int], paint: Painter) -> Iterator[tuple[int, scans.Recognised]]:
    """Each page as it is finished."""
    waiting, most = list(reversed(indexes)), min(cores(), limits.SCANS_AT_ONCE)
    running: dict[subprocess.Popen[bytes], _Task] = {}
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        try:
            while waiting or running:
                if waiting and len(running) < most:
                    picture, scale = paint(index := waiting.pop())
                    task = _Task(index, scale, _reading(picture, scale))
                    running[_start(task, folder, *next(task.reading))] = task
                elif process := next((p for p in running if p.poll() is not None), None):
                    task = running.pop(process)
                    try:
                        more = task.reading.send(_table(task, folder, process.returncode))
                    except StopIteration as finished:
                        yield task.page, finished.value
                    else:
                        running[_start(task, folder, *more)] = task
                else:
                    time.sleep(_LOOK_SECONDS)
        finally:
            for process in running:
                process.kill()
                process.wait()


def _reading(picture: "Image", scale: float) -> _Reading:
    from readers.pdf.margins import Margins

    lines = scans.words_in((yield picture, _PAGE))
    if scans.is_poor(lines):
        again = scans.words_in((yield picture, _ANY_WAY_UP))
        lines = max(lines, again, key=scans.count_sure)
    margins = Margins(lines, picture)
    if stack := margins.stacked():
        margins.restore((yield stack, _BLOCK))
    return scans.read(lines, picture, scale)


def _start(task: _Task, folder: Path, picture: "Image", layout: str) -> "subprocess.Popen[bytes]":
    base = folder / str(task.page)
    picture.save(base.with_suffix(".pgm"))
    options = ["--dpi", str(round(72 * task.scale)), "--psm", layout, "-c", "tessedit_create_tsv=1"]
    with base.with_suffix(".log").open("wb") as log:
        # It inherits our low priority. With a process on each core, threads only slow it.
        return subprocess.Popen(
            ["tesseract", base.with_suffix(".pgm"), base, *options],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        )


def _table(task: _Task, folder: Path, code: int) -> str:
    base = folder / str(task.page)
    base.with_suffix(".pgm").unlink()
    if code:
        said = " ".join(base.with_suffix(".log").read_text(errors="replace").split())[:300]
        raise Malformed(f"Tesseract could not read page {task.page + 1}: {said or 'it stopped.'}")
    return base.with_suffix(".tsv").read_text(encoding="utf-8", errors="replace")
