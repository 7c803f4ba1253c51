"""Scanned pages, from the upload to the review."""

import json

import pytest
from django.core.management import call_command
from django.urls import reverse

from bench import printing
from readers import pdf
from readers.pdf import extraction, tesseract
from rules.errors import Malformed
from tests import reading
from tests.adventures.importing.test_importing import review
from tests.readers.test_pdf import HALL, KITCHEN, column

SMALL = "/CropBox [30 620 300 730]"
TEXT = printing.pdf([column(HALL), column(KITCHEN)], page_entries=SMALL)
pytestmark = pytest.mark.usefixtures("real_reader")


@pytest.fixture
def no_tesseract(monkeypatch):
    monkeypatch.setenv("PATH", "")


def test_a_scanned_page_among_others_is_recognised_once(gm, monkeypatch):
    url = review(gm, printing.scanned(TEXT, pages=[1], degrees=1), "keep.pdf")
    assert "4 rooms" in gm.client.get(url).text

    monkeypatch.setenv("PATH", "")
    again = gm.client.post(url, {"title": "Keep", "pages": "1", "again": "on"}, follow=True)

    assert "2 rooms" in again.text
    assert "Larder" in again.text


def test_without_tesseract_the_pages_with_text_are_read(no_tesseract):
    read = pdf.read_file(printing.scanned(TEXT, pages=[1]))

    assert [room.key for room in read.rooms] == ["1", "2"]
    assert f"Page 2 is a scan, and was not read. {tesseract.HOW_TO_INSTALL}" in read.warnings


def test_without_tesseract_a_whole_scan_is_refused_with_how_to_get_it(no_tesseract):
    with pytest.raises(Malformed, match="apt install tesseract-ocr"):
        extraction.document_of(printing.scanned(TEXT))


def test_a_reading_is_cancelled_from_its_page(gm, monkeypatch):
    url, named = reverse("add-adventure", args=[gm.campaign.pk]), {"Searchers-Progress": "7"}
    told = []

    def reading_of(*args, watcher, **kwargs):
        watcher(2, 9)
        told.append(gm.client.get(url, headers=named | {"Searchers-Cancel": "yes"}).json())
        watcher(2, 9)

    monkeypatch.setattr(pdf, "reading_of", reading_of)

    response = gm.client.post(url, {"paste": "1. Hall."}, headers=named | {"HX-Request": "true"})

    assert told == [{"label": "Reading scanned page 3 of 9", "done": 2, "total": 9}]
    assert (response.status_code, response.text) == (422, "Cancelled. Nothing was kept.")


def test_a_watcher_that_raises_stops_the_work_and_leaves_no_files(monkeypatch, tmp_path):
    def watcher(done, total):
        raise InterruptedError

    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setattr(pdf.child, "_LOOK_SECONDS", 0.001)
    before = set(tmp_path.iterdir())

    with pytest.raises(InterruptedError):
        pdf.read_file(printing.scanned(TEXT), watcher=watcher)

    assert set(tmp_path.iterdir()) == before


def test_one_process_waits_for_the_file_and_then_reads_it():
    reading.get_ready()
    [spare] = pdf.child._spares
    reading.get_ready()

    read = pdf.read_file(TEXT)

    assert (len(read.rooms), spare.process.returncode, pdf.child._spares) == (4, 0, [])


def test_the_command_tells_its_progress_apart_from_its_json(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(pdf.child, "_LOOK_SECONDS", 0.001)
    (file := tmp_path / "keep.pdf").write_bytes(printing.scanned(TEXT, pages=[1]))

    call_command("adventure", file)

    printed = capsys.readouterr()
    assert printed.err.count("Read 0 of 1 scanned pages.\n") == 1
    assert "Larder" in str(json.loads(printed.out))
