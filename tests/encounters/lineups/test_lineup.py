import pytest

from encounters.models import Fight, Monster
from encounters.roster import roster
from readers import statlines
from rules import limits
from tests.battle import everyone
from tests.composer import Composer
from tests.factories import GmSeatFactory
from tests.visitor import Visitor, form_values, soup

ORC = "Grey orc: AC 6, HD 1, #AT 1, D 1-8"


@pytest.fixture
def box(gm, mara):
    return Composer(gm)


@pytest.fixture
def orc(db):
    return roster.add([statlines.read(ORC)[0].monster])[0]


def test_a_paste_is_previewed_with_both_acs_each_hp_and_each_attack(box):
    box.send(paste="2 bears (AC 6, HD 4, hp 20, 17, #AT 2 claws/1 bite, D 1-3/1-3/1-6)")

    row = box.row()
    assert [row[name] for name in ("count", "ac_descending", "ac_ascending", "hd", "hp")] == [
        "2",
        "6",
        "14",
        "4",
        "20, 17",
    ]
    assert row["attacks"] == "2 claws (1d3), bite (1d6)"
    assert not Fight.objects.exists()


def test_a_gap_is_marked_corrected_in_place_and_the_original_kept(box):
    assert "⚠" in box.send(paste="Ogre: HD 4+1, hp 19, #AT 1, D 1-10")
    box.correct(ac_descending="5", ac_ascending="")
    assert "⚠" not in box.send()

    battle = box.start()

    assert "AC 15" in battle.shows("#monsters li")[0]
    assert "As printed: Ogre: HD 4+1, hp 19" in box.gm.reads("combatant", battle.pk, 1)


def test_corrections_survive_more_being_pasted(box):
    box.send(paste=ORC)
    box.correct(count="5")

    box.send(paste=f"{ORC}\nWolf: AC 7, HD 2, #AT 1, D 1-6")

    assert [box.row(0)["count"], box.row(1)["name"]] == ["5", "Wolf"]


def test_editing_the_paste_keeps_corrections_ticks_and_removals(box):
    wolf = "Wolf: AC 7, HD 2, #AT 1, D 1-6"
    box.send(paste=f"{ORC}\n{wolf}")
    box.correct(count="5", hidden="on")
    box.send(discard=box.values["row"][1])

    box.send(paste=f"{ORC.replace('HD 1', 'HD 3')}\n{wolf}, ML 8")

    assert len(box.values["row"]) == 1
    assert [box.row()[name] for name in ("count", "hidden", "hd")] == ["5", "on", "3"]


def test_a_search_that_was_typed_but_not_entered_joins_the_fight(box, orc):
    box.values["search"] = "six grey orcs"

    assert len(box.start().shows("#monsters li")) == 6


def test_a_typed_search_that_could_mean_several_holds_the_fight_back(box):
    box.values |= {"paste": ORC, "search": "giant"}

    assert "“giant” is not added yet" in box.gm.refused(
        "start-fight", **box.values, who=everyone(box.gm.campaign)
    )


def test_a_roster_monster_comes_by_the_dice_and_the_roster_is_untouched(box, orc, rolls):
    before = orc.stats()
    box.send(search="2d4 grey orcs", pick="first")
    rolls(2, 3)

    battle = box.start()
    battle.kill("Grey orc 1")

    assert len(battle.shows("#monsters li")) == 5
    assert Monster.objects.get(pk=orc.pk).stats() == before


def test_a_running_fight_keeps_its_copy_of_a_deleted_monster(box, orc):
    box.send(search="grey orc", pick=orc.pk)
    battle = box.start()

    orc.delete()

    assert battle.shows("#monsters .name") == ["Grey orc"]
    battle.turn("round")


@pytest.mark.parametrize("hd", ["½", "1-1"])
def test_a_typed_one_off_with_blank_hp_rolling_low_has_one(box, rolls, hd):
    box.send(blank="on")
    box.correct(name="Imp", ac_ascending="12", hd=hd, attacks="bite (1d2)")
    rolls()

    assert box.start().hp("Imp") == 1


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"hp": "abc"}, "hp:"),
        ({"count": "1000d1000"}, "Count:"),
        ({"count": "0"}, "Count:"),
        ({"hd": "many"}, "HD:"),
        ({"ac_descending": "", "ac_ascending": ""}, "Give either AC"),
        ({"name": ""}, "Name:"),
    ],
)
def test_a_bad_number_is_named_beside_its_row_and_kept(box, typed, words):
    box.send(paste=ORC)
    box.correct(**typed)

    response = box.gm.post("start-fight", **box.values, who=everyone(box.gm.campaign))

    assert response.status_code == 422
    assert words in soup(response).select_one(".kind .error").text
    box.values = form_values(soup(response))
    assert typed.items() <= box.row().items()
    assert not Fight.objects.exists()


def test_a_row_can_be_taken_out_again(box):
    box.send(paste=ORC)

    box.send(discard=box.values["row"][0])

    assert "no monster yet" in box.gm.refused("start-fight", **box.values)


@pytest.mark.parametrize("paste", ["just some prose", "9" * 200_000, "(" * (limits.PASTE + 1)])
def test_text_with_no_monster_gets_a_message_and_stays(box, paste):
    response = box.gm.do("lineup", lineup="start", paste=paste)

    assert soup(response).select_one(".error").text
    assert form_values(soup(response))["paste"] == [paste]


def test_a_fight_needs_both_sides(gm, mara):
    assert "someone standing in the party" in gm.refused("start-fight", paste=ORC)


def test_a_monster_can_fight_for_the_party_and_stay_on(box):
    box.send(paste=f"{ORC}\nWolf: AC 7, HD 2, #AT 1, D 1-6")
    box.correct(1, ally="on")
    battle = box.start()
    assert battle.shows("#party .name") == ["Mara", "Wolf"]

    battle.end()

    assert "Wolf hireling" in box.gm.reads("table")


def test_a_campaigns_own_monsters_are_unseen_by_other_campaigns(gm, orc):
    gm.do("add-monster", paste="Bog king: AC 3, HD 7, #AT 1, D 2-12")
    other = Visitor.at(GmSeatFactory())
    own = Monster.objects.get(campaign=gm.campaign)

    assert "Bog king your own" in gm.reads("roster", q="bog kings")
    assert "Bog king" not in other.reads("roster", q="bog")
    assert "Grey orc" in other.reads("roster", q="GREY")
    assert "no such monster" in Composer(other).send(search="bog king", pick=own.pk)
    assert other.get("edit-monster", own).status_code == 404


def test_a_gm_edits_a_copy_of_a_shared_monster_but_not_the_shared_one(gm, orc):
    box = Composer(gm)
    box.values = gm.form("add-monster", like=orc.pk)
    box.correct(name="Orc chief")
    gm.do("add-monster", **box.values)
    chief = Monster.objects.get(campaign=gm.campaign)

    box.values = gm.form("edit-monster", chief)
    box.correct(hd="4")
    gm.do("edit-monster", chief, **box.values)

    assert "Orc chief your own AC 14 · HD 4" in gm.reads("roster", own="on")
    assert gm.post("delete-monster", orc).status_code == 404
    gm.do("delete-monster", chief)
    assert "Orc chief" not in soup(gm.get("roster", q="orc")).main.text
