"""What the way in makes of a page, before any room is looked for."""

from collections import Counter

import pypdfium2 as pdfium
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from bench import printing
from bench.printing import placed
from readers.modules import read_adventure
from readers.modules.marks import marked
from readers.pdf import fonts, scans
from readers.pdf.extraction import document_of
from readers.pdf.margins import Margins
from readers.pdf.scans import Word

HALL = [
    "1. Hall. The gate has rusted open, and three",
    "goblins doze by a brazier under the arch.",
    "2. Well. Moss covers the flagstones, and the",
    "bucket at the bottom holds 140 sp in all.",
]
KITCHEN = [
    "3. Kitchen. An ogre stirs a pot of something",
    "grey, and stairs go down behind the hearth.",
    "4. Larder. Hams hang from the ceiling, and",
    "the largest hides a garnet in its rind.",
]


def column(lines, x=54, y=700, **type_):
    return [placed(x, y - 12 * at, line, **type_) for at, line in enumerate(lines)]


def page(*drawn, **entries):
    return document_of(printing.pdf([drawn], **entries)).pages[0]


def texts(page):
    return [line.text for paragraph in page.paragraphs for line in paragraph.lines]


def keys(*pages, **entries):
    return [room.key for room in read_adventure(document_of(printing.pdf(pages, **entries))).rooms]


def test_a_line_has_its_type_and_its_place():
    [heading, _] = page(placed(54, 730, "The Keep", "bold", 19), *column(HALL)).paragraphs

    [line] = heading.lines
    assert (line.spans[0].style.size, line.spans[0].style.bold) == (2, True)
    assert (line.box.left, line.box.bottom) == pytest.approx((54 / 612, 66 / 792), abs=0.005)


def test_a_font_is_bold_by_its_strokes_whatever_its_name():
    strokes = {"CIDFont+F1": 0.05, "CIDFont+F2": 0.08, "CIDFont+F3": 0.052, "Futura": 0.08}

    assert fonts.heavier(strokes, "CIDFont+F1") == {"CIDFont+F2"}


SECRET = placed(54, 600, "9. Vault. This was cut from the module.")
HIDDEN = {
    "off the page": placed(700, 600, "9. Vault."),
    "unpainted": f"q 3 Tr {SECRET} Q",
    "white on white": f"q 1 g {SECRET} Q",
    "covered": f"{SECRET} q 1 g 50 590 300 30 re f Q",
    "clipped": f"q 0 0 10 10 re W n {SECRET} Q",
    "in a layer that is off": f"/OC /off BDC {SECRET} EMC",
}
SHOWN = {
    "white on black": f"50 590 300 30 re f q 1 g {SECRET} Q",
    "inside a ring that is drawn later": f"{SECRET} 40 580 320 50 re 45 585 310 40 re f*",
    "in a layer that is on": f"/OC /on BDC {SECRET} EMC",
}


@pytest.mark.parametrize("how", [*HIDDEN, *SHOWN])
def test_only_what_shows_is_read(how):
    read = texts(page(*column(HALL), (HIDDEN | SHOWN)[how]))

    assert (read[:4], len(read)) == (HALL, 4 + (how in SHOWN))


def test_a_hidden_word_amid_a_line_is_left_out():
    line = "BT /plain 9 Tf 54 600 Td (An ogre ) Tj /OC /off BDC (CR2 ) Tj EMC (waits.) Tj ET"

    assert " ".join(texts(page(line))).split() == ["An", "ogre", "waits."]


def test_a_hidden_layer_does_not_take_its_twin_with_it():
    read = page(f"/OC /off BDC {SECRET} EMC", f"/OC /on BDC {SECRET} EMC")

    assert texts(read) == ["9. Vault. This was cut from the module."]


def test_half_a_spread_has_only_its_own_text():
    both = *column(HALL), *column(KITCHEN, 320)

    assert texts(page(*both, page_entries="/CropBox [306 0 612 792]")) == KITCHEN


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize(
    "matrix", ["1 0 0 1 0 -200", "0 1 -1 0 792 0", "-1 0 0 -1 612 792", "0 -1 1 0 -200 700"]
)
def test_turned_pages_and_text_read_in_order(rotate, matrix):
    read = page(
        f"{matrix} cm", *column(HALL), *column(KITCHEN, 320), page_entries=f"/Rotate {rotate}"
    )

    assert texts(read) == HALL + KITCHEN


def test_a_box_is_where_a_viewer_shows_it_on_a_turned_page():
    box = page(*column(HALL), page_entries="/Rotate 90").paragraphs[0].lines[0].box

    assert (box.top, box.right) == pytest.approx((54 / 612, 708 / 792), abs=0.005)


def test_three_columns_stored_row_by_row_are_read_one_by_one():
    last = [line.replace("3.", "5.").replace("4.", "6.") for line in KITCHEN]
    columns = [column(lines, x, size=8) for lines, x in ((HALL, 30), (KITCHEN, 220), (last, 410))]

    assert (
        texts(page(*(line for row in zip(*columns, strict=True) for line in row)))
        == HALL + KITCHEN + last
    )


def test_a_caption_amid_a_sentence_comes_after_it():
    caption = placed(80, 620, "The gate, from the road", "italic", 8)

    read = page(*column(HALL[:1]), caption, *column(HALL[1:], y=580))

    assert texts(read) == [*HALL, "The gate, from the road"]


@pytest.mark.parametrize(
    "frame",
    [
        "50 615 250 36 re S",
        "q .9 g 50 615 250 18 re f 50 633 250 18 re f Q",
        "50 615 m 300 615 l S 50 651 m 300 651 l S 50 615 m 50 651 l S 300 615 m 300 651 l S",
    ],
)
def test_sentences_in_a_frame_are_read_aloud(frame):
    speech = column(
        ["Cold air rises from the shaft, and far", "below you something splashes."], y=638
    )

    adventure = read_adventure(document_of(printing.pdf([[*column(HALL), frame, *speech]])))

    assert "\n> Cold air rises from the shaft, and far below" in adventure.rooms[1].text


def test_a_framed_room_is_not_read_aloud():
    [paragraph] = page("50 650 250 64 re S", *column(HALL)).paragraphs

    assert (paragraph.framed, paragraph.aloud) == (True, False)


ROWS = [("d4", "Who", "Number"), ("1", "Rats", "2d6"), ("2", "Bats", "1d8"), ("3-4", "Orcs", "1d4")]


@pytest.mark.parametrize("by_column", [False, True])
def test_a_table_with_no_rules_keeps_its_rows(by_column):
    cells = [
        (54 + 40 * x, 700 - 12 * y, cell)
        for y, row in enumerate(ROWS)
        for x, cell in enumerate(row)
    ]

    [table] = page(
        *(placed(*cell) for cell in (sorted(cells, key=lambda c: c[0]) if by_column else cells))
    ).paragraphs

    assert [text for text, _ in marked(table) if "--" not in text] == [
        f"| {' | '.join(row)} |" for row in ROWS
    ]


def test_a_maps_keys_and_legend_are_labels_and_no_rooms():
    plan = "320 400 200 100 re S", placed(350, 470, "1"), placed(480, 420, "2")
    legend = column(["1. Hall", "2. Well", "3. Kitchen"], 320, 380)

    read = page(*column(HALL + KITCHEN), *plan, *legend)

    assert texts(read) == HALL + KITCHEN
    assert [label.text for label in read.labels] == ["1", "2", "1. Hall", "2. Well", "3. Kitchen"]
    assert read.labels[0].box.left == pytest.approx(350 / 612, abs=0.005)


def leaf(number, x):
    room = [
        f"{number}. Cell. A bare stone room, with straw on",
        "the floor and a door to the north.",
    ]
    return [*column(room, x, 600), placed(x + 100, 30, str(number))]


@pytest.mark.parametrize(
    "sheets", [[(8, 1), (2, 7), (6, 3), (4, 5)], [(1, 2), (3, 4), (5, 6), (7, 8)]]
)
def test_two_pages_to_a_sheet_are_read_by_their_numbers(sheets):
    assert keys(*(leaf(left, 40) + leaf(right, 340) for left, right in sheets)) == list("12345678")


def test_a_booklet_that_was_cut_apart_is_read_by_its_numbers():
    assert keys(*(leaf(number, 40) for number in (8, 1, 2, 7, 6, 3, 4, 5))) == list("12345678")


def test_a_scans_own_text_layer_is_its_text():
    picture = "q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID ee> EI Q"

    assert keys([picture, "3 Tr", *column(HALL + KITCHEN)]) == list("1234")
    assert keys([*column(HALL + KITCHEN), picture]) == list("1234")


def test_a_key_that_tesseract_took_for_dirt_is_read_again():
    picture = Image.new("L", (600, 200), 255)
    picture.paste(0, (60, 50, 85, 80))
    line = [Word(110, 50, 220, 80, "Chapel", 95), Word(240, 50, 330, 80, "door", 95)]
    margins = Margins([line], picture)

    assert margins.stacked()
    margins.restore("head\n" + "\t".join("5 1 1 1 1 1 30 20 25 30 91 4,".split()))

    assert [word.text for word in line] == ["4.", "Chapel", "door"]


def test_tesseracts_doubts_are_handed_on():
    line = [Word(10, 50, 80, 80, "HD", 95), Word(95, 50, 120, 80, "8", 70)]

    [run] = scans.read([line], Image.new("L", (200, 200), 255), 4).runs

    assert (run.text, run.unsure) == ("HD 8", ("8",))


@given(st.randoms(use_true_random=True))
def test_no_word_is_lost_wherever_it_stands(random):
    words = [
        "1.",
        "2",
        "d6",
        "A",
        "Hall",
        "and the long cold passage goes on",
        "3-4",
        "Orcs (AC 6).",
    ]
    lines = [
        (random.choice([54, 70, 110, 200, 320]), 650 - 12 * row, random.choice(words))
        for row in range(20)
        for _ in range(random.randrange(4))
    ] + [(54, 670, "The Keep")]
    random.shuffle(lines)
    data = printing.pdf([["60 400 200 100 re S", *(placed(*line) for line in lines)]])
    stored = pdfium.PdfDocument(data)[0].get_textpage().get_text_range()

    [read] = document_of(data).pages

    marks = [text for paragraph in read.paragraphs for text, _ in marked(paragraph)]
    kept = "".join(marks + [label.text for label in read.labels])
    assert Counter(filter(str.isalnum, kept)) == Counter(filter(str.isalnum, stored))


def test_a_running_head_in_large_type_is_in_no_room():
    pages = [[placed(54, 760, "The Keep", size=14), *leaf(number, 54)] for number in range(1, 5)]

    adventure = read_adventure(document_of(printing.pdf(pages)))

    assert ["Keep" in room.text for room in adventure.rooms] == [False] * 4
    assert len(adventure.sections) == 1
