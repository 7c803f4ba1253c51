"""Awards by hand, reversing them, and looking back."""

import csv
import io
import re

import pytest

from characters.xp import chart, ledger
from tests.factories import CharacterFactory
from tests.visitor import soup, text, toast
from web import paging


def award(gm, amount, mode="each", **changes):
    return gm.do("award", **gm.form("award") | {"amount": amount, "mode": mode} | changes)


def xp(campaign):
    """Each character's, which must be the sum of their entries."""
    everyone = campaign.characters.all()
    assert all(
        combatant.xp == sum(entry.amount for entry in combatant.entries.all())
        for combatant in everyone
    )
    return [combatant.xp for combatant in everyone]


def heights(visitor):
    """Where each trace ends, and each level line lies."""
    page = soup(visitor.get("ledger"))
    ends = [re.search(r"(\d+)H\d+$", path["d"])[1] for path in page.select(".chart .trace")]
    lines = {label.text: int(label["y"]) for label in page.select(".chart text[dy='-4']")}
    return list(map(int, ends)), lines


def test_the_form_makes_the_gm_choose_between_each_and_split(gm, humphrey, mara):
    form = gm.form("award") | {"amount": "500"}

    assert "mode" not in form
    assert "Say whether each gets this much, or they split it" in gm.refused("award", **form)
    assert xp(gm.campaign) == [0, 0]


@pytest.mark.parametrize(
    ("amount", "mode", "preview", "share"),
    [
        ("1,001", "each", "+1,001 XP each to Humphrey, Mara.", 1001),
        ("1,001", "split", "+500 XP each to Humphrey, Mara, with 1 left over.", 500),
        ("−300", "split", "−150 XP each to Humphrey, Mara.", -150),
        ("0", "each", "+0 XP each to Humphrey, Mara.", 0),
    ],
)
def test_an_award_gives_what_its_preview_showed(gm, humphrey, mara, amount, mode, preview, share):
    form = gm.form("award") | {"amount": amount, "mode": mode}

    assert text(gm.do("award-preview", **form)) == preview
    assert xp(gm.campaign) == [0, 0]

    gm.do("award", **form)
    assert xp(gm.campaign) == [share, share]
    assert f"Humphrey: {share:,} XP" in gm.reads("character-ledger", humphrey)
    assert f"{share:,} XP level 4 at 12,000" in gm.reads("sheet", humphrey)


@pytest.mark.parametrize(
    ("bad_input", "words"),
    [
        ({"amount": ""}, "Enter a whole number"),
        ({"amount": "1.500"}, "“1.500” is not a whole number"),
        ({"amount": "20000001"}, "to 20,000,000"),
        ({"who": []}, "Tick at least one"),
        ({"who": "0"}, "Pick again"),
        ({"reason": "x" * 121}, "at most 120"),
    ],
)
def test_a_bad_award_has_no_preview_and_changes_nothing(gm, humphrey, bad_input, words):
    form = gm.form("award") | {"amount": "5", "mode": "split"} | bad_input

    assert text(gm.do("award-preview", **form)) == "The shares will show here."
    assert words in gm.refused("award", **form)
    assert not gm.campaign.awards.exists()


def test_an_award_sent_twice_is_given_once(gm, humphrey):
    form = gm.form("award") | {"amount": "100", "mode": "each"}

    gm.do("award", **form)

    assert toast(gm.do("award", **form)) == "That was done already."
    assert xp(gm.campaign) == [100]


def test_both_ledgers_show_what_when_why_and_the_running_total(gm, player, humphrey, mara):
    award(gm, 100, reason="Riddle")
    gm.do("pass-time", span="night")
    award(gm, 50, who=mara.pk, reason="Song")

    assert re.search(
        r"Day 2 .+ Song Mara \+50 → 150 Day 1 .+ Riddle Humphrey \+100 → 100 Mara \+100 → 100",
        player.reads("ledger"),
    )
    assert re.search(r"Song \+50 150 .+ Riddle \+100 100", player.reads("character-ledger", mara))
    assert "Song" not in player.reads("character-ledger", humphrey)


def test_a_mistake_is_mended_once_by_an_entry_of_its_own(gm, humphrey, mara):
    award(gm, 900, reason="Oops")
    mistake = gm.campaign.awards.get()
    award(gm, 10, who=mara.pk)

    gm.do("reverse-award", mistake)

    assert "reversed already" in gm.refused("reverse-award", mistake)
    assert "cannot be reversed" in gm.refused("reverse-award", gm.campaign.awards.first())
    assert xp(gm.campaign) == [0, 10]
    assert "Reversed: Oops Humphrey −900 → 0 Mara −900 → 10" in gm.reads("ledger")
    assert "Oops reversed Humphrey +900 → 900" in gm.reads("ledger")


@pytest.mark.parametrize("name", ["ledger", "character-ledger"])
def test_paging_shows_every_award_once(player, humphrey, name):
    for number in range(paging.SIZE + 2):
        ledger.award(player.campaign, f"Deed {number}.", {humphrey: 1})
    ids = [humphrey] if name == "character-ledger" else []

    first = player.get(name, *ids, before="junk")
    older = soup(first).find("a", string="Older")["href"]
    second = player.client.get(player.url(name, *ids) + older)

    shown = re.findall(r"Deed (\d+)", text(first) + text(second))
    assert list(map(int, shown)) == list(reversed(range(paging.SIZE + 2)))
    assert "Older" not in text(second)


def test_the_csv_holds_every_entry_and_no_formula(gm, player, campaign):
    CharacterFactory(campaign=campaign, name="=HYPERLINK(A1)")
    award(gm, 70, reason='Éowyn said "run", twice')
    award(gm, -20, reason="@SUM(A1)")

    response = player.get("ledger-csv")

    header, *rows = csv.reader(io.StringIO(response.content.decode("utf-8-sig")))
    assert response.content.startswith("\ufeff".encode())
    assert response["Content-Disposition"] == 'attachment; filename="The Sunken Keep XP.csv"'
    assert header == ["award", "date", "game time", "character", "reason", "xp", "total"]
    assert [row[2:] for row in rows] == [
        ["Day 1 · 08:00", "'=HYPERLINK(A1)", 'Éowyn said "run", twice', "70", "70"],
        ["Day 1 · 08:00", "'=HYPERLINK(A1)", "'@SUM(A1)", "-20", "50"],
    ]


def test_the_chart_draws_each_character_against_the_level_lines(gm, humphrey, mara):
    assert heights(gm) == ([], {})
    award(gm, 2000)
    award(gm, 4000, who=humphrey.pk)

    ends, lines = heights(gm)

    assert ends == [lines["level 3 · 6,000"], lines["level 2 · 2,000"]]
    assert lines["level 4 · 12,000"] < ends[0] < ends[1] < chart.BOTTOM


@pytest.mark.parametrize("amount", [0, -500, 20_000_000])
def test_the_chart_keeps_any_total_inside_its_frame(gm, humphrey, amount):
    award(gm, amount)

    (end,), lines = heights(gm)

    assert all(chart.TOP <= y <= chart.BOTTOM for y in (end, *lines.values()))


def test_a_long_ledger_is_sampled_but_ends_at_its_true_total(gm, humphrey):
    for _ in range(100):
        ledger.award(gm.campaign, "A goblin", {humphrey: 20})

    (end,), lines = heights(gm)

    assert end == lines["level 2 · 2,000"]
    assert soup(gm.get("ledger")).select_one(".chart .trace")["d"].count("V") == chart.POINTS + 1
