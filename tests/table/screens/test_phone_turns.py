import re

import pytest
from django.test import Client
from django.urls import reverse

from tests.battle import Battle, squeezed
from tests.composer import Composer
from tests.factories import CharacterFactory
from tests.visitor import form_values, soup, text

LURKER = "Lurker: AC 9, HD 4, hp 6007, #AT 1, D 1-2"


def turn_form(visitor, character):
    return soup(visitor.get("sheet", character)).select_one("#turn")


def attack(visitor, character, battle, **fields):
    return visitor.post("own-turn", character, battle.pk, **{"revision": battle.revision} | fields)


def display(campaign):
    return Client().get(reverse("display", args=[campaign.display]))


def without_tokens(response):
    """Only the revisions, which say that something changed, and the forms' keys may differ."""
    return re.sub(
        r'(data-revision=|name="(revision|key|csrfmiddlewaretoken)" value=)"[^"]*"',
        "",
        response.content.decode(),
    )


def test_the_form_as_it_comes_attacks_in_one_tap(battle, fellow, mara, rolls):
    sent = form_values(turn_form(fellow, mara))
    rolls(20, 2)

    sheet = text(fellow.do("own-turn", mara, battle.pk, **sent))

    assert "Mara hits Goblin 1 for 2" in sheet
    assert "Humphrey's turn" in sheet
    assert battle.hp("Goblin 1") == 2


def test_only_the_player_whose_turn_it_is_may_attack(battle, player, humphrey):
    assert turn_form(player, humphrey) is None

    assert "It is not Humphrey's turn" in text(attack(player, humphrey, battle))
    assert battle.headline.startswith("Mara")


@pytest.mark.parametrize("gm_first", [True, False])
def test_gm_and_player_acting_on_the_same_board_make_one_attack(battle, gm, fellow, mara, gm_first):
    seen = battle.revision
    both = [
        lambda: gm.post("turn", battle.pk, revision=seen, do="attack"),
        lambda: fellow.post("own-turn", mara, battle.pk, revision=seen),
    ]

    answers = [send().status_code for send in (both if gm_first else reversed(both))]

    assert answers == [200, 409]
    assert len([line for line in battle.shows("#log li") if "misses" in line]) == 1


def test_a_player_uses_their_own_dice_until_the_gm_turns_that_off(battle, fellow, mara, campaign):
    attack(fellow, mara, battle, d20="19", damage="3", target="Goblin 2")
    assert battle.hp("Goblin 2") == 1
    battle.turn("undo")
    campaign.typed_dice = False
    campaign.save(update_fields=["typed_dice"])

    assert turn_form(fellow, mara).select("[name=d20]") == []
    assert "the app rolls the dice" in text(attack(fellow, mara, battle, d20="19"))
    assert battle.hp("Goblin 2") == 4


def test_with_phone_turns_off_only_the_gm_acts(battle, gm, fellow, mara, campaign):
    campaign.phone_turns = False
    campaign.save(update_fields=["phone_turns"])

    assert "Your turn: tell the GM" in fellow.reads("sheet", mara)
    assert attack(fellow, mara, battle).status_code == 403
    assert attack(gm, mara, battle).status_code == 200


def test_a_player_skips_but_cannot_undo(battle, fellow, mara):
    attack(fellow, mara, battle, do="skip")

    assert attack(fellow, mara, battle, do="undo").status_code == 422
    assert battle.headline.startswith("Humphrey")


def test_a_namesake_outside_the_fight_cannot_take_the_turn(battle, player, campaign):
    namesake = CharacterFactory(campaign=campaign, player=player.seat, name="Mara")

    assert turn_form(player, namesake) is None
    assert attack(player, namesake, battle).status_code == 422


def test_monsters_show_only_how_hurt_they_are(battle, fellow, mara):
    battle.rule("hurt", "Goblin 2", amount=1)
    battle.rule("hurt", "Goblin 3", amount=2)

    assert [squeezed(element) for element in turn_form(fellow, mara).select(".targets label")] == [
        "Goblin 1 unhurt",
        "Goblin 2 hurt",
        "Goblin 3 badly hurt",
    ]


def test_a_hidden_monster_cannot_be_told_from_one_that_is_not_there(battle, fellow, mara):
    battle.join(LURKER)
    battle.rule("hide", "Lurker")

    hidden, absent = (text(attack(fellow, mara, battle, target=it)) for it in ("Lurker", "Yeti"))

    assert hidden.replace("Lurker", "Yeti") == absent


def test_a_hidden_monsters_turn_gives_nothing_away(gm, fellow, mara, campaign, rolls):
    rolls()
    battle = Battle.start(gm, "Goblin: AC 2, HD 1, hp 4, #AT 1, D 1-6")

    def screens():
        pages = [fellow.get("sheet", mara), fellow.get("past-fight", battle.pk), display(campaign)]
        return [without_tokens(page) for page in pages]

    before = screens()
    box = Composer(gm, "join")
    box.send(paste=LURKER)
    box.correct(hidden="on")

    gm.do("join-fight", battle.pk, **box.values)

    assert battle.headline == "Lurker attacks Mara hidden until it acts"
    assert screens() == before


def test_the_display_shows_the_fight_and_has_no_way_to_change_it(battle, campaign):
    page = display(campaign)

    assert "Round 1 Mara's turn" in text(page)
    assert "Humphrey 14/14" in text(page)
    assert "Goblin 1 unhurt" in text(page)
    assert soup(page).select("form, main a") == []


def test_a_reroll_of_the_order_reaches_the_phones(battle, gm, player, humphrey, rolls):
    rolls(10, 1, then=10)

    gm.do("initiative", battle.pk, **gm.form("initiative", battle.pk) | {"reroll": "on"})

    order = [
        squeezed(element) for element in soup(player.get("sheet", humphrey)).select(".turns li")
    ]
    assert order == [place.split(" ", 1)[1] for place in battle.shows("#order li")]
    assert order[0] == "Humphrey"
