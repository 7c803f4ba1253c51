"""A PDF, from its upload to the page on which it is reviewed."""

import html
import os
import re
import subprocess
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

import pypdfium2 as pdfium
from playwright.sync_api import Browser

from bench import chromium, printing
from bench.client import Client, Gm
from bench.report import Result, ratio
from bench.server import Server, checkout, serving
from bench.table import Plan, Table
from readers.pdf import limits, tesseract

_RELEASE = "1026769"
_PAGES, _LONGER, _RUNS, _SCANS_A_CORE, _WARM_UP = 48, 10, 5, 4, 50
# From opening the page to sending the file.
_CHOOSING_SECONDS = 2
# More than fit on a page.
_ROOMS_A_PAGE = 6
# In smaller type, the longer file would have more rooms than an adventure may.
_STYLE = """
main { font: 13pt/1.4 serif; columns: 2; text-align: justify }
blockquote { border: 1px solid; margin: 0; padding: 4pt; break-inside: avoid }
"""


def _printed(browser: Browser, pages: int) -> bytes:
    """As Chromium sets it: justified columns, embedded fonts, frames, a head and page numbers."""

    def tagged(line: str) -> str:
        marks, text = re.split(r"^(#+ |> |)", line, maxsplit=1)[1:]
        tag = "blockquote" if marks == "> " else f"h{len(marks) - 1}" if marks else "p"
        text = re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", html.escape(text))
        return f"<{tag}>{text}</{tag}>"

    lines = filter(None, printing.module(pages * _ROOMS_A_PAGE).splitlines())
    page = browser.new_page()
    page.set_content(f"<!doctype html><style>{_STYLE}</style><main>{''.join(map(tagged, lines))}")
    return page.pdf(
        page_ranges=f"1-{pages}",
        margin={"top": "2.5cm", "bottom": "2.5cm", "left": "2cm", "right": "2cm"},
        display_header_footer=True,
        header_template='<p style="font-size: 8pt; margin: auto">A module</p>',
        footer_template='<p style="font-size: 8pt; margin: auto" class="pageNumber"></p>',
    )


def _read(server: Server, table: Table, pdf: bytes) -> float:
    gm = Client(server, table.gm)
    gm.get(f"{table.path}adventure/?add")
    sleep(_CHOOSING_SECONDS)
    return _upload(server, table, pdf)


def _upload(server: Server, table: Table, pdf: bytes) -> float:
    gm = Client(server, table.gm)
    sent = gm.upload(f"{table.path}adventure/add/", "module.pdf", pdf)
    return sent.seconds + gm.get(sent.headers["HX-Redirect"]).seconds


def _attacks(server: Server, busy: Table, quiet: Table, pdf: bytes) -> list[float]:
    """Another table's, for as long as the reading takes."""
    gm = Gm(server, quiet)
    # In a process of its own, since unpacking a large answer here would be timed as the server's.
    with ProcessPoolExecutor(1, get_context("spawn")) as other:
        other.submit(_upload, server, busy, printing.starter_pdf()).result()
        for _ in range(_WARM_UP):
            gm.attack()
        reading, times = other.submit(_upload, server, busy, pdf), [gm.attack().seconds]
        while not reading.done():
            times.append(gm.attack().seconds)
        reading.result()
    return times


def _bare_tesseract(pdf: bytes) -> float:
    """The same pages from files, one single-threaded process for each core."""

    def recognise(path: Path) -> None:
        command = ["tesseract", str(path), "-", "--dpi", "300", "tsv"]
        env = os.environ | {"OMP_THREAD_LIMIT": "1"}
        subprocess.run(command, env=env, capture_output=True, check=True)

    with TemporaryDirectory() as folder, ThreadPoolExecutor(tesseract.cores()) as cores:
        for index, page in enumerate(pdfium.PdfDocument(pdf)):
            printing.scan_of(page).save(Path(folder, f"{index}.pgm"))
        began = perf_counter()
        list(cores.map(recognise, Path(folder).iterdir()))
        return perf_counter() - began


def measure() -> Iterator[Result]:
    scans = _SCANS_A_CORE * tesseract.cores()
    with chromium.launched() as browser:
        short, long, few = (_printed(browser, n) for n in (_PAGES, _LONGER * _PAGES, scans))
    assert len(pdfium.PdfDocument(long)) == _LONGER * _PAGES
    scan = printing.scanned(few, degrees=0.5)
    with checkout(_RELEASE) as release, serving(root=release) as old, serving() as new:
        old_busy, old_quiet = old.seed(Plan(monsters=0), Plan())
        busy, quiet, third = new.seed(Plan(monsters=0), Plan(), Plan())
        runs = [
            (_read(old, old_busy, short), _read(new, busy, short), _read(new, busy, long))
            for _ in range(_RUNS)
        ]
        before, now, longer = zip(*runs, strict=True)
        words = f"a module of {_PAGES} pages, from file to review"
        yield ratio(words, median(now), before, 1, f" release {_RELEASE}")
        # A reading that passed the cap would have been refused.
        words = f"one of {_LONGER * _PAGES} pages, within {limits.MEMORY_BYTES / 1e9} GB"
        yield ratio(words, median(longer), now, 11, " that")
        bare = _bare_tesseract(scan)
        yield ratio(
            "a scanned page", _read(new, busy, scan) / scans, [bare / scans], 1.3, " bare tesseract"
        )
        usual = _attacks(old, old_busy, old_quiet, short)
        for words, table, pdf in (("that module", quiet, short), ("a scan", third, scan)):
            seconds = median(_attacks(new, busy, table, pdf))
            words = f"another table's attack while {words} is read"
            yield ratio(words, seconds, usual, 1, f" release {_RELEASE}, reading the module")
