import json
from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from adventures.importing import adventure_file, starter
from adventures.models import Adventure
from bench import printing
from campaigns.models import Campaign
from readers import pdf
from readers.pdf import limits
from rules.errors import Malformed
from tests.factories import GmSeatFactory
from tests.subjects.adventures import png
from tests.visitor import Visitor, form_values, soup, text

TWO_LEVELS = """# The Keep

## Level 1

1. HALL: 2 orcs (AC 6, HD 1, D 1-6) guard 35 gp.

2. CELL: An ogre sleeps by the door.
\f
## Level 2

1. PIT: A deep pit fills the passage.

2. WELL: The well in this room is dry.
"""
THREE_LEVELS = f"""{TWO_LEVELS}\f
## Level 3

1. TOMB: A stone coffin lies open.

2. SHRINE: The altar in this room is bare.
"""
WORDS = [
    printing.placed(54, 700 - 12 * at, f"Line {'abcdefghij'[at] * 9} of it.") for at in range(9)
]
LOCK = "/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <{0}> /U <{0}> >> /ID [<00> <00>]"


def upload(gm, data, name="module.md"):
    return gm.post("add-adventure", file=SimpleUploadedFile(name, data))


def review(gm, data, name="module.md"):
    response = upload(gm, data, name)
    assert "HX-Redirect" in response, text(response)
    return response["HX-Redirect"]


def keep(gm, url, **changes):
    sent = form_values(soup(gm.client.get(url)).main) | changes
    return gm.client.post(url, sent, headers={"HX-Request": "true"})


def revise(gm, url, **pressed):
    """The review as it is after that button."""
    response = keep(gm, url, **pressed)
    assert "HX-Redirect" in response, text(response)
    return gm.client.get(response["HX-Redirect"])


def listed(page):
    return [" ".join(line.text.split()) for line in soup(page).select("#read-rooms a")]


def test_a_module_is_reviewed_and_then_kept_once(gm):
    url = review(gm, TWO_LEVELS.encode())

    lines = listed(gm.client.get(url))
    assert lines == ["1 Hall · 2 orcs · 35 gp", "2 Cell · Ogre ⚠", "1 Pit", "2 Well"]
    assert not Adventure.objects.exists()
    keep(gm, url)
    gm.client.post(url, {"title": "Again", "sections": "0"})

    adventure = Adventure.objects.get()
    assert (adventure.title, adventure.rooms.count()) == ("The Keep", 4)
    assert Campaign.objects.count() == 1
    assert "Hall" not in gm.reads("encounters")


def test_a_text_with_no_key_is_reviewed_with_a_warning(gm):
    url = review(gm, b"Dear Aunt, the weather is fine.")

    assert "No rooms were found" in text(gm.client.get(url))


def test_sections_can_be_left_out(gm):
    keep(gm, review(gm, TWO_LEVELS.encode()), sections="1")

    assert [room.title for room in Adventure.objects.get().rooms] == ["Pit", "Well"]


def test_keep_it_leaves_out_both_the_pages_and_the_sections(gm):
    keep(gm, review(gm, THREE_LEVELS.encode()), pages="1", sections=["0", "2"])

    assert [room.title for room in Adventure.objects.get().rooms] == ["Tomb", "Shrine"]


def test_reading_again_keeps_the_ticks(gm):
    url = review(gm, THREE_LEVELS.encode())

    page = soup(revise(gm, url, pages="1", sections=["0", "2"], again="on"))

    assert [tick["value"] for tick in page.select("[name=sections][checked]")] == ["1"]


def test_keep_it_asks_again_if_no_ticked_section_is_left(gm):
    page = revise(gm, review(gm, THREE_LEVELS.encode()), pages="1", sections="0")

    assert "nothing is saved yet. Tick those to keep" in text(page)
    assert not Adventure.objects.exists()


def test_pages_left_out_can_be_seen_read_again_before_anything_is_kept(gm):
    url = review(gm, TWO_LEVELS.encode())
    assert "1 to 2" in text(keep(gm, url, pages="2-9"))

    assert "2 rooms" in text(revise(gm, url, pages="2", again="on"))
    assert not Adventure.objects.exists()
    keep(gm, url)

    assert Adventure.objects.get().rooms.count() == 2


def test_another_campaign_cannot_reach_a_reading(gm):
    name = review(gm, TWO_LEVELS.encode()).split("/")[-2]
    other = Visitor.at(GmSeatFactory())

    assert other.get("review-adventure", name).status_code == 302


@pytest.mark.parametrize("order", [list, lambda lines: sorted(lines, key=lambda pair: -pair[1])])
def test_a_two_column_pdf_reads_as_its_markdown_does_in_whatever_order_it_is_stored(order):
    def gist(room):
        monsters = [
            (monster.reading.count, monster.reading.monster.hit_dice) for monster in room.monsters
        ]
        return room.key, room.title, monsters, room.treasure, room.text.count("> ")

    read = pdf.read_file(printing.book(starter.text(), "Module S1", shuffle=order))

    assert list(map(gist, read.rooms)) == list(map(gist, starter.adventure().rooms))
    assert not any("Module S1" in room.text for room in read.rooms)
    assert [(table.wandering, len(table.rows)) for table in read.tables] == [
        (False, 6),
        (True, 5),
        (True, 5),
    ]


BAD = {
    "blank": (printing.pdf([[]]), "no words"),
    "locked": (printing.pdf([WORDS], trailer=LOCK.format("ab" * 32)), "locked"),
    "damaged": (b"%PDF-1.4\n" + b"x" * 500, "damaged"),
    "too many pages": (printing.pdf([WORDS[:1]] * 501), "at most 500"),
    "only blanks": (b" \n \n", "no text to read"),
    "empty": (b"", "That file is empty"),
    "a picture": (png(), "That is a picture"),
    "a document": (b"PK\x03\x04word/", "Save the module as a PDF"),
    "not UTF-8": ("1. Café".encode("cp1252"), "save it as UTF-8"),
    "a campaign": (b'{"format": "searchers-campaign", "version": 1}', "whole campaign"),
    "newer": (b'{"format": "searchers-adventure", "version": 9}', "newer Searchers"),
    "cut short": (b'{"format": "searchers-adventure", "version": 1, "adv', "damaged"),
}


@pytest.mark.parametrize("kind", BAD)
def test_a_bad_file_gets_a_message_that_says_what_to_do(gm, kind):
    data, words = BAD[kind]

    response = upload(gm, data)

    assert response.status_code == 422
    assert words in text(response)


@pytest.mark.parametrize(
    ("limit", "value", "words"), [("SECONDS", 0.01, "took over"), ("MEMORY_BYTES", 10**6, "Print")]
)
def test_reading_is_capped(real_reader, monkeypatch, limit, value, words):
    monkeypatch.setattr(limits, limit, value)

    with pytest.raises(Malformed, match=words):
        pdf.read_file(printing.starter_pdf())


def test_a_file_past_the_limit_is_refused_unread():
    with pytest.raises(Malformed, match="at most 55 MB"):
        pdf.read_file(b"%PDF-" + bytes(limits.FILE_BYTES))


def test_a_modules_text_stays_text(gm):
    nasty = "<script>alert(1)</script> ![x](http://example.com/x.png) [y](javascript:x)"
    url = review(gm, f"1. <svg onload=x> HALL: {nasty}\n\n> {nasty}\n\n2. CELL: A door.".encode())
    pages = [gm.client.get(url)]
    keep(gm, url)
    pages.append(gm.get("adventure", room=Adventure.objects.get().rooms[0].pk))

    for page in pages:
        assert "<script>alert(1)</script>" in text(page)
        assert soup(page).main.select("script, img, iframe, [onload], [href^=javascript]") == []


def test_an_adventure_downloads_unplayed_and_loads_in_another_campaign(barrow, gm):
    fresh = gm.get("download-adventure", barrow.adventure).content
    barrow.enter("4")
    barrow.do("found", "4")
    barrow.do("defeated", "4")
    other = Visitor.at(GmSeatFactory())

    played = gm.get("download-adventure", barrow.adventure).content
    keep(other, review(other, played, "barrow.json"))

    assert played == fresh == adventure_file.dump(other.campaign.adventures.get())


def test_a_page_of_the_pdf_becomes_the_map_and_rooms_are_pinned_on_it(gm, real_reader):
    keep(gm, review(gm, printing.starter_pdf(), "barrow.pdf"))
    room = Adventure.objects.get().rooms[0]
    assert "Page 2" in gm.reads("pick-map", room.section)
    assert gm.get("module-pages", room.section.adventure)["Content-Type"] == "image/webp"

    gm.do("pick-map", room.section, leaf=2)
    gm.do("pin-room", room=room.pk, x="0.25", y="0.5")

    sent = gm.get("gm-map", Adventure.objects.get().rooms[0].section.map).json()
    assert sent["pins"][0][:3] == [room.pk, room.key, round(sent["size"][0] / 4)]
    assert "There is no page 99" in gm.refused("pick-map", room.section, page=99)


def test_an_uploaded_picture_keeps_nothing_but_its_pixels(barrow, gm, real_reader):
    def send(data):
        return gm.post("add-picture", barrow.adventure, file=SimpleUploadedFile("idol.png", data))

    assert "not a picture" in text(send(b"<svg onload='x'/>"))
    send(png() + b"a secret")

    assert b"a secret" not in gm.get("picture", barrow.adventure.pictures.last()).content


def test_the_command_prints_json_and_writes_nothing(tmp_path):
    (file := tmp_path / "keep.md").write_text(TWO_LEVELS)

    call_command("adventure", str(file), stdout=(printed := StringIO()))

    hall, cell, *_ = json.loads(printed.getvalue())["rooms"]
    assert [
        (monster["count"], monster["stats"]) for monster in hall["monsters"] + cell["monsters"]
    ] == [
        (2, "here"),
        (1, "roster"),
    ]
    assert hall["treasure"][0].items() >= {"name": "gp", "count": 35, "value": 1}.items()
