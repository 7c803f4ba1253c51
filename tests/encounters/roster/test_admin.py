import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test.utils import CaptureQueriesContext

from campaigns.models import Campaign, User
from encounters.models import Monster
from encounters.roster import roster
from readers.statlines import format_monster, read
from rules.monsters import stats

LIST = "/admin/encounters/monster/"
FILE = "Name,AC,HD,Dmg\nMarsh Hag,4,5,2d4\nOrc,2,1,1d6\nMist,Varies,1,1d4\n"
HAG = {
    "name": "Marsh Hag",
    "ac_descending": "4",
    "hit_dice": "5+1",
    "hit_points": "20, 22",
    "attacks-TOTAL_FORMS": "1",
    "attacks-INITIAL_FORMS": "0",
    "attacks-0-routine": "1",
    "attacks-0-count": "2",
    "attacks-0-name": "claw",
    "attacks-0-damage": "2-8",
}


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def names(response):
    return [link.text for link in soup(response).select(".field-monster a")]


def upload(client, text=FILE, **fields):
    file = SimpleUploadedFile("marsh.csv", text.encode())
    return client.post(f"{LIST}import/", {"file": file, **fields})


def agreement(response):
    return soup(response).select_one("[name=agreed]")["value"]


def test_an_editor_sees_the_roster_and_nothing_else(editor):
    models = soup(editor.get("/admin/")).select("#content-main th[scope=row] a")

    assert [link["href"] for link in models] == [LIST]
    assert editor.get("/admin/campaigns/user/").status_code == 403


@pytest.mark.parametrize("page", ["", "import/", "export.csv", "paste/"])
def test_others_cannot_use_the_roster_pages(page, client, db):
    assert client.get(LIST + page).status_code == 302

    client.force_login(User.objects.create_user("staff", is_staff=True))
    assert client.get(LIST + page).status_code == 403


def test_a_campaigns_own_monster_is_not_there(editor):
    secret = read("Secret: AC 0, HD 9, D 1-6")[0].monster
    (own,) = roster.add([secret], Campaign.objects.create(name="Marsh"))

    assert names(editor.get(LIST, {"q": "secret"})) == []
    assert editor.get(f"{LIST}{own.pk}/change/").status_code == 302
    assert b"Secret" not in editor.get(f"{LIST}export.json").content


def test_monsters_are_found_by_name_and_by_hit_dice(editor):
    assert names(editor.get(LIST, {"q": "RAT, giant"})) == ["Giant Rat"]
    assert names(editor.get(LIST, {"q": "o", "hit_dice": "half"})) == ["Kobold"]


def test_the_list_takes_as_many_queries_for_many_monsters_as_for_one(editor):
    with CaptureQueriesContext(connection) as first_count:
        editor.get(LIST, {"q": "kobold"})
    with CaptureQueriesContext(connection) as many:
        editor.get(LIST, {"q": "o"})

    assert len(many) == len(first_count)


def test_a_monster_is_added_with_its_attacks_and_shows_its_stat_line(editor):
    editor.post(f"{LIST}add/", HAG)

    page = editor.get(f"{LIST}{Monster.objects.get(name='Marsh Hag').pk}/change/")

    line = "Marsh Hag: AC 4 [16]; HD 5+1; hp 20, 22; Atk 2 claws (2d4)"
    assert soup(page).select_one(".field-stat_line .readonly").text == line


@pytest.mark.parametrize(
    ("field", "value", "message"),
    [
        ("attacks-0-damage", "1000d1000", "too much to roll"),
        ("attacks-0-damage", "lots", "is not dice"),
        ("attacks-0-damage", "", "Give damage"),
        ("attacks-0-count", "31", "less than or equal to 30"),
        ("hit_dice", "many", "is not hit dice"),
        ("hit_points", "abc", "is not hit points"),
        ("ac_descending", "", "Give either AC"),
        ("ac_descending", "99", "less than or equal to 40"),
    ],
)
def test_a_bad_value_gets_a_message_and_saves_nothing(field, value, message, editor):
    response = editor.post(f"{LIST}add/", HAG | {field: value})

    assert message in soup(response).select_one(".errorlist").text
    assert not Monster.objects.filter(name="Marsh Hag").exists()


def test_a_duplicate_has_the_same_attacks(editor):
    troll = Monster.objects.get(name="Troll")

    editor.post(LIST, {"action": "duplicate", "_selected_action": troll.pk})

    assert Monster.objects.get(name="Troll (copy)").stats().routines == troll.stats().routines


def test_the_preview_sorts_the_rows_and_writes_nothing(editor, shared):
    before = shared()

    preview = " ".join(soup(upload(editor)).select_one("#import-preview").text.split())

    assert "1 new, 1 changed, 0 unchanged, 1 bad" in preview
    assert "row 4 (Mist)AC “Varies” cannot be read." in preview
    assert "Was Orc: AC 6 [14]" in preview
    assert shared() == before


def test_an_import_with_a_bad_row_needs_leave_to_skip_it(editor):
    agreed = agreement(upload(editor))

    assert "Nothing was imported" in upload(editor, agreed=agreed).text
    assert not Monster.objects.filter(name="Marsh Hag").exists()

    assert upload(editor, agreed=agreed, skip_bad="on").url == LIST
    assert Monster.objects.get(name="Orc").ac_descending == 2


def test_an_import_adds_only_the_new_ones_unless_told_otherwise(editor):
    assert soup(editor.get(f"{LIST}import/")).select_one("[name=only_new][checked]")
    agreed = agreement(upload(editor, only_new="on"))

    upload(editor, agreed=agreed, skip_bad="on", only_new="on")

    assert Monster.objects.filter(name="Marsh Hag").exists()
    assert Monster.objects.get(name="Orc").ac_descending == 6


def test_the_import_names_what_it_would_replace_and_what_it_did(editor):
    assert "its own Orc, left unchanged" in upload(editor, only_new="on").text
    preview = upload(editor)
    assert "replaces the roster's Orc." in preview.text

    upload(editor, agreed=agreement(preview), skip_bad="on")

    assert "Replaced: Orc." in editor.get(LIST).text


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("frost wolves", "Frost Wolf"),
        ("Mermen", "Merman"),
        ("Vor'gath", "Vor’gath"),
        ("doppelganger", "Doppelgänger"),
        ("ants", "Worker Ant"),
    ],
)
def test_a_monster_is_found_first_by_its_own_name_here_and_by_a_gm(
    editor, empty_roster, campaign, typed, name
):
    roster.add([stats.Monster(named, 6, 14, stats.HitDice(1)) for named in ("Treant", name)])

    assert names(editor.get(LIST, {"q": typed}))[0] == name
    assert roster.best_matches(campaign, typed, 1)[0].name == name


def test_only_what_was_previewed_is_imported(editor):
    agreed = agreement(upload(editor))

    response = upload(editor, FILE.replace("Hag,4", "Hag,3"), agreed=agreed, skip_bad="on")

    assert "changed since the preview" in response.text
    assert not Monster.objects.filter(name="Marsh Hag").exists()


def test_a_pasted_monster_joins_the_shared_roster(editor):
    line = "Marsh Hag: AC 4 [15]; HD 5; Atk 2 claws (2d4)"
    assert 'value="Marsh Hag"' in editor.post(f"{LIST}paste/preview/", {"paste": line}).text

    editor.post(f"{LIST}paste/", {"paste": line})

    assert format_monster(Monster.objects.get(name="Marsh Hag", campaign=None).stats()) == line
