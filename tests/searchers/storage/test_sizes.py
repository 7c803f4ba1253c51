"""Whatever a GM can build fits through every limit on its way out and back in."""

import json
import re
from io import StringIO

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.urls import reverse

from adventures.importing.forms import ModuleForm
from adventures.limits import ADVENTURE_TEXT, CAMPAIGN_PICTURE_BYTES
from adventures.maps import pictures
from adventures.models import Picture
from encounters.models import Monster
from encounters.roster import imports
from readers.pdf.limits import FILE_BYTES
from rules import limits
from searchers.storage.campaign_file import views
from tests.searchers.storage.tour import at_newest_table, download, load, upload
from tests.server import MANAGE
from tests.subjects.adventures import png
from tests.visitor import form_values, soup, text
from web import progress


@pytest.fixture
def adventure(gm):
    gm.do("begin-adventure", **{"with": "starter"})
    return gm.campaign.adventures.get()


def test_each_limit_leaves_room_for_the_one_before():
    hosting = (MANAGE.parent / "docs" / "hosting.md").read_text(encoding="utf-8")
    nginx = int(re.search(r"client_max_body_size (\d+)m;", hosting)[1]) * 2**20
    in_base64, text_and_history = CAMPAIGN_PICTURE_BYTES * 4 / 3, 100_000_000
    largest_file = max(limits.CAMPAIGN_FILE_BYTES, limits.ROSTER_FILE_BYTES, FILE_BYTES)

    assert CAMPAIGN_PICTURE_BYTES > 3 * 19 * 2_800_000
    assert in_base64 + text_and_history <= limits.CAMPAIGN_FILE_BYTES
    assert ModuleForm.base_fields["file"].most == limits.CAMPAIGN_FILE_BYTES
    assert largest_file + views.ENVELOPE_BYTES <= limits.REQUEST_BYTES <= nginx
    assert settings.DATA_UPLOAD_MAX_MEMORY_SIZE < limits.REQUEST_BYTES


def test_no_more_pictures_come_into_a_full_campaign(gm, adventure, monkeypatch):
    monkeypatch.setattr(pictures, "CAMPAIGN_PICTURE_BYTES", pictures.bytes_in(gm.campaign.pk) + 1)
    saved = SimpleUploadedFile("barrow.json", gm.get("download-adventure", adventure).content)
    review = gm.post("add-adventure", file=saved)["HX-Redirect"]

    answers = [
        gm.post("add-picture", adventure, file=SimpleUploadedFile("idol.png", png())),
        gm.post("begin-adventure", **{"with": "starter"}),
        gm.client.post(review, {"title": "Again", "sections": 0}),
    ]

    for answer in answers:
        assert "A campaign holds at most" in text(answer)
    assert Picture.objects.count() == 1
    gm.do("begin-adventure", **{"with": "nothing"})


def test_a_campaign_that_has_too_many_pictures_already_still_loads(gm, adventure, monkeypatch):
    monkeypatch.setattr(pictures, "CAMPAIGN_PICTURE_BYTES", 1)

    assert load(gm, download(gm)).campaign.adventures.get().pictures.count() == 1


def test_an_adventure_file_may_be_larger_than_a_module(gm, adventure, monkeypatch):
    monkeypatch.setattr("readers.pdf.FILE_BYTES", 10)
    saved = SimpleUploadedFile("barrow.json", gm.get("download-adventure", adventure).content)

    assert "HX-Redirect" in gm.post("add-adventure", file=saved)
    assert "too large" in gm.refused(
        "add-adventure", file=SimpleUploadedFile("a.md", b"1. A hall. ")
    )


def test_the_commands_take_a_campaign_past_every_limit(gm, adventure, monkeypatch, tmp_path):
    monkeypatch.setattr(limits, "CAMPAIGN_FILE_BYTES", 1)
    monkeypatch.setattr(limits, "CAMPAIGN_FILE_RECORDS", 1)
    monkeypatch.setattr(pictures, "CAMPAIGN_PICTURE_BYTES", 1)
    file = tmp_path / "campaign.json"

    call_command("export_campaign", str(gm.campaign.pk), file, stdout=StringIO())
    with pytest.raises(CommandError, match="no account named 'nobody'"):
        call_command("import_campaign", file, gm="nobody")
    call_command("import_campaign", file, gm=gm.seat.user.username, stdout=StringIO())

    copy = at_newest_table()
    assert copy.campaign != gm.campaign
    assert json.loads(download(copy)) == json.loads(download(gm))


def test_a_file_of_too_many_values_is_refused_before_it_is_decoded(gm, monkeypatch):
    monkeypatch.setattr(limits, "CAMPAIGN_FILE_VALUES", 10)
    cut_off = b'{"format": "searchers-adventure", "log": [' + b"[]," * 11

    assert "more than 10 values" in text(upload(gm, cut_off))
    assert "more than 10 values" in gm.refused(
        "add-adventure", file=SimpleUploadedFile("barrow.json", cut_off)
    )


def test_a_load_says_how_far_it_has_come(gm, adventure, monkeypatch, rf):
    def ask_and_advance(steps=1):
        advance(steps)
        heard.append(json.loads(progress.reported(None)(rf.get("/", headers=named)).content))

    named, heard, advance = {progress.HEADER: "123"}, [], progress.advance
    monkeypatch.setattr(progress, "_SAVE_SECONDS", -1)
    monkeypatch.setattr(progress, "advance", ask_and_advance)
    file = SimpleUploadedFile("campaign.json", download(gm))

    gm.client.post(reverse("load-campaign"), {"file": file}, headers=named)

    assert heard[-1]["label"] == "Saving the campaign"
    assert 0 < heard[0]["done"] < heard[-1]["done"] <= heard[-1]["total"]
    assert gm.client.get(reverse("load-campaign"), headers=named).json() == {}


def test_the_longest_notes_in_the_widest_letters_can_be_edited(gm, adventure):
    adventure.notes = "🐉" * ADVENTURE_TEXT
    adventure.save()
    form = soup(gm.get("edit-adventure", adventure)).form
    assert form["enctype"] == "multipart/form-data"

    sent = form_values(form) | {"notes": "🐍" * ADVENTURE_TEXT}
    gm.client.post(form["action"], sent)

    adventure.refresh_from_db()
    assert set(adventure.notes) == {"🐍"}


def test_the_admin_deletes_more_monsters_than_a_request_has_fields(admin_client, settings):
    settings.DATA_UPLOAD_MAX_NUMBER_FIELDS = 10
    url, first = reverse("admin:encounters_monster_changelist"), imports.shared().first()
    assert imports.shared().count() > 10
    chosen = {"action": "delete_selected", "select_across": 1, "_selected_action": first.pk}
    form = soup(admin_client.post(url, chosen | {"index": 0})).select_one("#content form")
    first.pk, first.name = None, "Latecomer"
    first.save()

    admin_client.post(url, form_values(form))

    assert list(Monster.objects.values_list("name", flat=True)) == ["Latecomer"]
