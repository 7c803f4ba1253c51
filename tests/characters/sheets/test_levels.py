import pytest

from characters.xp import ledger
from rules import limits
from tests.factories import CharacterFactory
from tests.visitor import soup, text


def earn(character, amount):
    return ledger.award(character.campaign, "Deeds", {character: amount})


def level_up(visitor, character, **changes):
    return visitor.post("level-up", character, **visitor.form("level-up", character) | changes)


def numbers(character):
    character.refresh_from_db()
    return character.level, character.hp, character.max_hp, character.xp


def test_the_button_comes_with_the_last_point_of_xp(fellow, mara):
    earn(mara, 1999)
    assert "Level up" not in fellow.reads("sheet", mara)
    assert "Mara needs 1 more XP." in text(level_up(fellow, mara))

    earn(mara, 1)

    assert "Level up" in fellow.reads("sheet", mara)
    assert "Level up" in fellow.reads("ledger")


@pytest.mark.parametrize(
    ("hp", "faces", "shown", "after"),
    [
        (3, (6, 5), "8 old maximum 11 rolled on 2d8 11 new maximum", (6, 11)),
        (3, (1, 2), "8 old maximum 3 rolled on 2d8 8 new maximum", (3, 8)),
        (0, (8, 8), "8 old maximum 16 rolled on 2d8 16 new maximum", (0, 16)),
    ],
)
def test_a_level_rerolls_all_dice_keeps_spare_xp_and_heals_no_wound(
    fellow, mara, rolls, hp, faces, shown, after
):
    earn(mara, 2750)
    mara.save_hp(hp)
    rolls(*faces)

    assert shown in text(level_up(fellow, mara))
    assert numbers(mara) == (2, *after, 2750)


def test_a_second_tab_does_not_take_a_second_level(gm, fellow, mara):
    earn(mara, 6000)
    opened = gm.form("level-up", mara)
    level_up(fellow, mara)

    assert "reached level 2 already" in gm.refused("level-up", mara, **opened)
    assert "Mara reaches level 3" in text(level_up(gm, mara))


def test_a_player_cannot_undo_a_level_to_roll_it_again(fellow, mara):
    earn(mara, 2000)
    level_up(fellow, mara)

    assert "Only the GM" in fellow.refused("undo", of_player="yes")
    assert numbers(mara)[0] == 2


def test_real_dice_are_checked_and_logged_as_typed(fellow, mara):
    earn(mara, 2000)

    assert "from 2 to 16" in text(level_up(fellow, mara, roll="17"))
    level_up(fellow, mara, roll="16")

    assert numbers(mara) == (2, 16, 16, 2000)
    assert "16 typed" in fellow.reads("log")


def test_where_the_app_rolls_a_players_typed_dice_are_not_used(campaign, fellow, mara, rolls):
    campaign.typed_dice = False
    campaign.save()
    earn(mara, 2000)
    rolls(4, 5)

    level_up(fellow, mara, roll="16")

    assert numbers(mara) == (2, 9, 9, 2000)


def test_without_htmx_the_result_leads_back_to_the_sheet(fellow, mara):
    earn(mara, 2000)

    page = soup(fellow.client.post(fellow.url("level-up", mara)))

    assert page.find("a", string="Onward")["href"] == fellow.url("sheet", mara)


def test_losing_the_xp_does_not_take_the_level(gm, mara):
    mistake = earn(mara, 2000)
    level_up(gm, mara, roll="9")

    gm.do("reverse-award", mistake)

    assert numbers(mara) == (2, 9, 9, 0)


def test_levels_wait_for_the_end_of_a_fight(battle, fellow, mara):
    earn(mara, 2000)

    assert "Level up" not in fellow.reads("sheet", mara)
    assert "outside fights" in text(level_up(fellow, mara))


def test_the_dead_and_the_highest_level_go_no_further(gm):
    dead = CharacterFactory(campaign=gm.campaign, status="dead")
    highest = CharacterFactory(campaign=gm.campaign, level=limits.LEVEL)
    for character in (dead, highest):
        earn(character, limits.XP_AWARD)

    assert "not with the party" in text(level_up(gm, dead))
    assert "Level 100 is the highest" in text(level_up(gm, highest))
