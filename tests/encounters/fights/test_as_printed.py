"""From a module's words to what the board plays."""

from tests.battle import Battle

DRAGON = (
    "Dragon: AC 10, HD 7, hp 9, #AT 1 bite or breath, D 2-16. Its breath, 3 times a day, does "
    "damage equal to its current hit points (save for half)."
)


def test_a_dragons_breath_deals_its_hit_points_or_half(gm, humphrey, mara, rolls):
    rolls()
    battle = Battle.start(gm, DRAGON)
    battle.rule("hurt", "Dragon", amount=2)
    assert "breath ●●●" in battle.shows("#blow")[0]

    battle.turn(weapon="special:breath")
    battle.turn(d20=20)
    battle.turn(d20=1)

    assert (battle.hp("Humphrey"), battle.hp("Mara")) == (14 - 3, 8 - 7)
    assert "Humphrey saves against breath, and takes half: 3" in gm.reads("fight")
    assert battle.shows(".doubt") == []


def test_captives_pasted_into_an_encounter_do_not_fight(gm):
    paste = "4 orcs (AC 6, HD 1, D 1-6) guard 2 prisoners (AC 9, HD 1, D 1-2)."

    gm.do("new-encounter", name="Cells", paste=paste)

    assert [group.bystander for group in gm.campaign.encounters.get().monsters] == [False, True]
