"""A long text is drawn a part at a time."""

import re

import pytest

from adventures import prose
from rules.exploring.tables import TableRow
from tests.visitor import soup

BULLETS = 1_100


@pytest.mark.parametrize("kind", ["adventure", "section", "room"])
def test_every_line_of_a_long_text_is_in_one_part(barrow, gm, kind, monkeypatch):
    monkeypatch.setattr(prose, "PART", 2_000)
    room = barrow.room("1")
    row = {"adventure": barrow.adventure, "section": room.section, "room": room}[kind]
    lines = [str(number) for number in range(BULLETS)]
    setattr(row, "text" if kind == "room" else "notes", "\n".join(f"- {line}" for line in lines))
    row.save()

    parts, query = [], f"?{kind}={row.pk}"
    while query:
        page = soup(gm.client.get(gm.url("adventure") + query))
        parts.append([item.text for item in page.select(".prose li")])
        onwards = page.find("a", string="Read on")
        query = onwards and onwards["href"]

    assert len(parts) == 4
    assert [line for part in parts for line in part] == lines


def test_no_word_is_lost_or_joined_in_drawing():
    html = prose.unmarked("oak\\\nash\n\n* * *\n\n| a | b |\n|---|---|\n| elm | fir | yew |")

    assert re.sub("<[^>]+>", " ", html).split() == ["oak", "ash", "a", "b", "elm", "fir", "yew"]
    assert "oak<br>" in html
    assert "<hr>" in html


def test_a_text_with_no_gap_is_cut_too_and_a_part_past_the_end_is_the_last(barrow, gm):
    barrow.adventure.notes = "x" * prose.PART + "end"
    barrow.adventure.save()

    page = soup(gm.get("adventure", adventure=barrow.adventure.pk, part=99))

    assert page.select_one(".prose").text == "end"


def test_a_long_table_and_a_long_recap_go_on_as_plain_text(barrow):
    long = "*a* <b>" * prose.PART
    first, second = prose.each(
        [TableRow(1, 1, "*a*"), TableRow(2, 2, long)], barrow.room("1").section
    )

    assert first == "<p><em>a</em></p>"
    assert second == prose.unmarked(long) == "*a* &lt;b&gt;" * prose.PART
