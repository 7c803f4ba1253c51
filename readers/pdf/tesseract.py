"""Scanned pages through the `tesseract` program, one process for each core."""

import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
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
# Its ways to find a page's columns: as it stands, or after finding which way is up.
_UPRIGHT, _ANY_WAY_UP = "3", "1"
_LOOK_SECONDS = 0.02

# Given a page's index, its picture and how many pixels make a point.
Painter = Callable[[int], tuple["Image", float]]


class _Task(NamedTuple):
    index: int
    picture: "Image"
    scale: float
    # What an upright reading gave, if this is the second.
    earlier: scans.Recognised | None = None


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
                    task = _Task(waiting[-1], *paint(waiting.pop()))
                    running[_start(task, folder)] = task
                elif process := next((p for p in running if p.poll() is not None), None):
                    task = running.pop(process)
                    found = _result(task, process.returncode, folder)
                    if found.is_poor and not task.earlier:
                        task = task._replace(earlier=found)
                        running[_start(task, folder)] = task
                    else:
                        yield task.index, max(task.earlier or found, found, key=lambda r: r.sure)
                else:
                    time.sleep(_LOOK_SECONDS)
        finally:
            for process in running:
                process.kill()
                process.wait()


def _start(task: _Task, folder: Path) -> "subprocess.Popen[bytes]":
    base = folder / str(task.index)
    task.picture.save(base.with_suffix(".pgm"))
    options = [
        "--dpi",
        str(round(72 * task.scale)),
        "--psm",
        _ANY_WAY_UP if task.earlier else _UPRIGHT,
    ]
    with base.with_suffix(".log").open("wb") as log:
        # It inherits our low priority. With a process on each core, threads only slow it.
        return subprocess.Popen(
            ["tesseract", base.with_suffix(".pgm"), base, *options, "-c", "tessedit_create_tsv=1"],
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},
        )


def _result(task: _Task, code: int, folder: Path) -> scans.Recognised:
    base = folder / str(task.index)
    base.with_suffix(".pgm").unlink()
    if code and task.earlier:
        return task.earlier
    if code:
        said = " ".join(base.with_suffix(".log").read_text(errors="replace").split())
        raise Malformed(
            f"Tesseract could not read page {task.index + 1}: {said[:300] or 'it was stopped.'}"
        )
    table = base.with_suffix(".tsv").read_text(encoding="utf-8", errors="replace")
    return scans.read(table, task.picture, task.scale)
