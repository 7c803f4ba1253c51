"""The review beside the page: frames, taught keys, doubts, maps, and taking them back."""

import pytest

from adventures.importing import originals
from adventures.models import Adventure
from bench import printing
from tests.adventures.importing.test_importing import TWO_LEVELS, keep, listed, review, revise
from tests.factories import GmSeatFactory
from tests.visitor import Visitor, form_values, soup, text

PARAGRAPHS = [
    "1. Porch. Rain drips through the roof of this old porch.",
    "2. Hall. 2 orcs (AC 6, HD 1, D 1-6) play dice by the fire.",
    "3. Kennel. The keeper is bored, and bets 10 gp on anything.",
    "4. Pantry. Shelves of mouldy bread line the walls.",
    "beyond the grate :: A wet tunnel runs north for a long way.",
    "5. Crypt. A ghoul (AC 6, HD 2, D 1-3) gnaws on a bone.",
    "6. Chapel. A candle burns before a cracked altar.",
    "8. Well. It is dry, and goes down out of sight.",
]
INN = "\n\n".join(PARAGRAPHS).encode()
GRATE = "1 9"


def inn_pdf():
    lines = [printing.placed(54, 700 - 30 * at, line) for at, line in enumerate(PARAGRAPHS)]
    return printing.pdf([lines])


def answer(page, key):
    return soup(page).select_one(f"#question [value$=' {key}']")["value"]


def test_a_line_is_taught_as_a_key_and_taken_back_either_way(gm):
    url = review(gm, INN)

    assert len(listed(revise(gm, url, teach=GRATE))) == 8
    assert len(listed(revise(gm, url, unteach=GRATE))) == 7
    for _ in range(2):
        assert len(listed(revise(gm, url, back="2"))) == 8
    keep(gm, url)

    assert Adventure.objects.get().rooms[4].title == "beyond the grate"


@pytest.mark.parametrize("look", ["~ the {} ~\n\n", "The {}\n\n", "The {} – ", "The {}: "])
def test_lines_like_a_taught_one_follow_and_go_with_it(gm, look):
    places = [f"{look.format(name)}It is quiet today." for name in ("ford", "mill", "gallows")]
    url = review(gm, "\n\n".join(places).encode())
    before = listed(gm.client.get(url))

    assert (len(before), len(listed(revise(gm, url, teach="1 1")))) == (0, 3)
    assert listed(revise(gm, url, unteach="1 1")) == []


def test_a_key_that_is_none_joins_the_room_before(gm):
    url = review(gm, INN)

    revise(gm, url, unteach="1 15")
    keep(gm, url)

    assert "8. Well" in Adventure.objects.get().rooms.last().text


def test_only_doubts_about_the_list_of_rooms_are_asked_and_the_rest_wait(gm):
    url = review(gm, INN)
    page = gm.client.get(url)
    assert "No room 7" in soup(page).select_one("#question").text
    assert [line.text[:7] for line in soup(page).select(".lines .asked")] == ["6. Chap"]

    page = revise(gm, url, answer=answer(page, "y"))
    assert not soup(page).select("#question")
    assert "1 doubt waits in its room" in text(page)
    keep(gm, url)

    assert [room.key for room in Adventure.objects.get().rooms if room.doubts] == ["3"]


def test_an_answer_outlasts_another_reading(gm):
    url = review(gm, INN)
    page = gm.client.get(url, {"room": 3})
    assert "10 gp" in soup(page).select_one("#question mark").text

    revise(gm, url, answer=answer(page, "y"))
    assert "settled already" in text(keep(gm, url, answer=answer(page, "n")))
    revise(gm, url, teach=GRATE)
    keep(gm, url)

    kennel = Adventure.objects.get().rooms.get(key="3")
    assert (kennel.doubts, kennel.contents.worth, list(kennel.answers.values())) == ((), 10, ["y"])


def test_text_in_no_room_stands_out(gm):
    page = soup(gm.client.get(review(gm, b"A word to the referee.\n\n" + INN)))

    assert [line.text for line in page.select(".lines .loose")] == ["A word to the referee."]
    assert len(page.select(".lines .begins")) == 7


def test_a_page_is_left_out_and_put_back(gm):
    url = review(gm, TWO_LEVELS.encode())

    assert len(listed(revise(gm, url, leave_out="2"))) == 2
    assert "every page" in text(keep(gm, url, leave_out="1"))
    assert len(listed(revise(gm, url, put_back="2"))) == 4


@pytest.mark.parametrize("pressed", [{}, {"teach": "1 1"}])
def test_a_window_left_behind_neither_puts_pages_back_nor_keeps_them(gm, pressed):
    url = review(gm, TWO_LEVELS.encode())
    behind = form_values(soup(gm.client.get(url)).main)
    revise(gm, url, leave_out="2")

    page = gm.client.post(url, behind | pressed, follow=True)

    assert "another window" in text(page)
    assert (len(listed(page)), Adventure.objects.count()) == (2, 0)


def test_a_long_text_is_drawn_a_part_at_a_time(gm):
    rooms = "\n".join(f"{key}. Cell. It is bare and cold." for key in range(1, 701))
    url = review(gm, rooms.encode())

    page = soup(gm.client.get(url, {"room": 700}))

    assert page.select_one(".lines .picked").text.startswith("700.")
    assert len(page.select(".lines button")) == 100
    assert len(page.select("#read-rooms b")) == 100


@pytest.mark.parametrize(
    "sent", [{"teach": "9 9"}, {"unteach": ""}, {"answer": "x"}, {"leave_out": "0"}]
)
def test_what_is_not_in_the_reading_is_refused(gm, sent):
    assert keep(gm, review(gm, INN), **sent).status_code == 422


def test_a_pdf_has_frames_and_gives_a_map(gm):
    url = review(gm, inn_pdf(), "inn.pdf")
    page, name = soup(gm.client.get(url)), url.split("/")[-2]
    assert len(page.select("#frames :is(.keyed-room, .picked)")) == 7
    assert not list(originals.folder().glob(f"*{name}.page1"))
    assert gm.client.get(page.img["src"])["Content-Type"] == "image/jpeg"
    assert Visitor.at(GmSeatFactory()).get("printed-page", name).status_code == 404

    assert "at least 2%" in text(keep(gm, url, map="1", right="1"))
    revise(gm, url, map="1", top="50", bottom="75")
    page = soup(revise(gm, url, map="1"))
    revise(gm, url, drop_map=page.select("[name=drop_map]")[1]["value"])
    keep(gm, url)

    [picture] = Adventure.objects.get().pictures.all()
    assert (Adventure.objects.get().sections.get().map, picture.height) == (picture, 600)
    gm.do("play-alone", alone="yes")
    assert "playing alone" in text(gm.get("printed-page", name))


def test_answers_that_leave_the_rooms_as_they_are_need_no_reading(gm, monkeypatch):
    url = review(gm, INN)
    monkeypatch.delattr("adventures.importing.uploads.read_again")

    page = revise(gm, url, answer=answer(gm.client.get(url), "y"))
    assert not soup(page).select("#question")
    revise(gm, url, answer=answer(gm.client.get(url, {"room": 3}), "y"))
    revise(gm, url, back="2")

    assert "No room 7" in soup(revise(gm, url, back="1")).select_one("#question").text


@pytest.mark.parametrize(("often", "said"), [("every 2 turns", "2 turns"), ("once a day", "1 day")])
def test_a_kept_table_says_how_often_it_is_checked(gm, often, said):
    table = f"\n\n## Wandering monsters (d4)\n\nCheck {often}, 1 in 6.\n\n"
    keep(gm, review(gm, INN + f"{table}1. Rats\n2. Bats\n3. Fog\n4. Wind".encode()))

    page = gm.get("adventure", table=Adventure.objects.get().tables.get().pk)

    assert f"1 in 6, with {said} between checks" in text(page)
