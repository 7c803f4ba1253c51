import pytest
from django.db import connection

from characters.models import Character
from encounters.fights import fighters
from searchers.storage import housekeeping
from searchers.storage.backups import automatic
from tests.battle import Battle
from tests.factories import CharacterFactory
from tests.visitor import text, toast


def open_with(gm, *here):
    return gm.do("open-evening", **gm.form("open-evening") | {"here": [c.pk for c in here]})


def away(campaign):
    return [character.name for character in campaign.characters.filter(away=True)]


def test_600_xp_among_four_of_whom_one_is_away_is_200_each_for_three(gm, campaign):
    four = CharacterFactory.create_batch(4, campaign=campaign)
    open_with(gm, *four[:3])

    gm.do("award", **gm.form("award") | {"amount": 600, "mode": "split"})

    assert [character.xp for character in campaign.characters.all()] == [200, 200, 200, 0]


def test_the_away_get_no_coins_and_join_no_fight_but_rest(gm, fellow, campaign, humphrey, mara):
    Character.objects.filter(pk=mara.pk).update(hp=1)
    assert toast(open_with(gm, humphrey)) == "Away: Mara."
    gm.do("add-loot", finds="10 gp")
    gm.do("split-coins")
    gm.do("pass-time", span="night")

    mara.refresh_from_db()
    assert (mara.hp, mara.items.count(), humphrey.items.get().count) == (mara.max_hp, 0, 10)
    assert fighters.available(campaign).characters == [humphrey]
    assert "away" in fellow.reads("sheet", mara)


def test_a_latecomer_joins_a_fight_with_a_click_and_undo_sends_them_away(gm, battle, campaign):
    late = CharacterFactory(campaign=campaign, name="Odo", away=True)
    fight = campaign.fights.get()
    assert "Bring Odo back, into the fight" in gm.reads("table")

    gm.do("arrive", late)
    late.refresh_from_db()
    assert (late.away, late.fighting, fight.fighters.count()) == (False, True, 3)
    assert "here already" in gm.refused("arrive", late)

    gm.do("undo")
    late.refresh_from_db()
    assert (late.away, late.fighting) == (True, False)


def test_neither_redo_nor_reopening_puts_the_away_in_a_fight(gm, campaign, humphrey, mara):
    battle = Battle.start(gm, who=f"c{mara.pk}")
    battle.join(who=f"c{humphrey.pk}")
    battle.turn("undo")
    gm.do("status", humphrey, status="away")
    assert "Humphrey has changed since then" in battle.refused("redo")

    battle.end()
    gm.do("status", mara, status="away")
    assert "Mara's sheet has changed" in gm.refused("reopen", battle.pk)


def test_the_away_pay_no_wages(gm, campaign, humphrey, mara):
    gm.do("hire", paste="Porter: AC 9, HD 1, hp 4, D 1-4")
    porter = campaign.hirelings.get()
    for character in (humphrey, mara):
        gm.do("add-item", character, finds="10 gp")
    open_with(gm, humphrey)

    gm.do("back-to-town", **{f"wage-{porter.pk}": "2", f"days-{porter.pk}": "2"})

    assert [character.items.get().count for character in (humphrey, mara)] == [6, 10]


def test_nobody_leaves_in_a_fight_and_the_refusal_changes_no_one(gm, battle, campaign, humphrey):
    Character.objects.filter(pk=humphrey.pk).update(fighting=False)

    assert "once it has ended" in gm.refused(
        "open-evening", listed=gm.form("open-evening")["listed"]
    )
    assert away(campaign) == []


def test_someone_made_while_the_dialog_was_open_is_here(gm, campaign, humphrey):
    sent = gm.form("open-evening")
    CharacterFactory(campaign=campaign)

    assert toast(gm.do("open-evening", **sent)) == "Everyone is here."


def test_a_sheets_state_marks_them_away_and_back(gm, campaign, mara):
    gm.do("status", mara, status="away")
    assert away(campaign) == ["Mara"]
    gm.do("status", mara, status="active")
    assert away(campaign) == []


def test_opening_shows_the_recap_and_where_the_party_stands(gm, humphrey):
    gm.do("end-evening", number=1, recap="We lived.")

    assert "Open the evening" in gm.reads("journal")
    shown = gm.reads("open-evening")
    assert "We lived." in shown
    assert f"Humphrey {humphrey.hp}/{humphrey.max_hp} hp" in shown


def test_closing_shows_who_can_level_and_what_is_unclaimed(gm, humphrey, mara):
    gm.do("award", amount=50_000, mode="each", who=[mara.pk])
    gm.do("add-loot", finds="30 gp")

    shown = text(gm.do("end-evening", number=1))

    assert "Level up Mara" in shown
    assert "Humphrey" not in shown
    assert "worth 30 gp" in shown


@pytest.mark.parametrize(
    ("vendor", "worked", "words"),
    [
        ("sqlite", True, "is backed up"),
        ("sqlite", False, "backup failed"),
        ("postgresql", True, "makes no backups"),
    ],
)
def test_the_backup_is_claimed_only_if_it_was_made(monkeypatch, vendor, worked, words):
    monkeypatch.setattr(connection, "vendor", vendor)
    monkeypatch.setattr(automatic, "bring_up_to_date", lambda _: worked)

    assert words in housekeeping.back_up_evening()
