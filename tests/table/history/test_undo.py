import re
from datetime import timedelta

import pytest
from django.apps import apps
from django.db import transaction
from django.db.models import F
from django.utils import timezone

from adventures.models import Adventure, Picture
from campaigns import staging
from campaigns.history import recorder, steps, tables
from campaigns.models import Campaign
from characters.models import Character, Item
from rules import limits
from searchers.storage.campaign_file import read, store, write
from tests.adventures.conftest import Barrow, _no_background_odds, barrow, sixes  # noqa: F401
from tests.battle import Battle
from tests.characters.holdings import ordered
from tests.factories import ItemFactory
from tests.visitor import Visitor, soup

# ruff: noqa: F811


def state(campaign):
    """Every recorded column of every row in sight, and each sheet's XP."""
    rows = {}
    hidden = set(Campaign.objects.exclude(pk=campaign.pk).values_list("pk", flat=True))
    for name, table in tables.recorded().items():
        if name not in (tables.AWARDS, tables.CAMPAIGNS):
            kept = [column for column in table.columns if column not in table.left_alone]
            found = table.model._base_manager.order_by("pk").values("pk", *kept)
            rows[name] = [row for row in found if row.get("campaign_id") not in hidden]
    rows["own"] = Campaign.objects.values("clock", "kit", "fighting", "name").get(pk=campaign.pk)
    rows["xp"] = list(campaign.characters.values_list("xp"))
    return rows


def test_every_way_of_writing_is_recorded_and_put_back(gm, campaign, humphrey, mara):
    rope, lamp, pole = (ItemFactory(character=humphrey, name=name) for name in "abc")
    before = state(campaign)
    with recorder.recording(gm.seat) as recording:
        rope.name = "rope"
        rope.save()
        ItemFactory(character=mara)
        Item.objects.bulk_create([Item(campaign=campaign, holder="pile", name="x") for _ in "ab"])
        lamp.value = 5
        Item.objects.bulk_update([lamp], ["value"])
        Character.objects.filter(items__name="c").update(hp=F("hp") - 1)
        with transaction.atomic():
            pole.delete()
            transaction.set_rollback(True)
        mara.delete()
    steps.store(recording)
    after = state(campaign)

    gm.do("undo")
    assert state(campaign) == before
    gm.do("redo")
    assert state(campaign) == after != before


def test_every_recorded_table_has_a_whole_number_for_its_id():
    assert {
        (
            table.model._meta.pk.column,
            table.model._meta.pk.get_internal_type().endswith("AutoField"),
        )
        for table in tables.recorded().values()
    } == {("id", True)}
    ours = [model for model in apps.get_models() if model._meta.db_table in tables.recorded()]
    assert not [model for model in ours if model._meta.many_to_many]


def test_an_expedition_is_undone_and_redone_step_by_step(barrow, gm, campaign, humphrey):
    states = [state(campaign)]
    for act in (
        lambda: barrow.enter("1"),
        lambda: gm.do("show-players", text="A cold draught."),
        lambda: barrow.do("fight", "4"),
        lambda: Battle(gm).end(outcome="won"),
        lambda: barrow.do("found", "4"),
        lambda: gm.do("split-coins"),
        lambda: gm.do("award", **gm.form("award") | {"amount": 100, "mode": "each"}),
        lambda: gm.post("travel", to="town", hours=1),
        lambda: gm.do("back-to-town", **gm.form("back-to-town")),
        lambda: gm.do("edit-kit", "price", name="Mule", price="30"),
        lambda: gm.do("end-evening", **gm.form("end-evening")),
        lambda: gm.do("delete-adventure", barrow.adventure),
    ):
        act()
        states.append(state(campaign))
    awards = campaign.awards.count()

    for _ in range(2):
        for expected in states[-2::-1]:
            gm.do("undo")
            assert state(campaign) == expected
        for expected in states[1:]:
            gm.do("redo")
            assert state(campaign) == expected
    assert campaign.awards.count() == 5 * awards > 0


def test_a_shown_passage_leaves_the_phones_and_the_journal(barrow, gm, player, humphrey):
    barrow.enter("1")
    gm.do("show-players", text="A cold draught.")
    assert gm.undo_label() == "Showing the players a passage"
    assert "Showing the players" not in player.reads("sheet", humphrey)

    gm.do("undo")

    assert "draught" not in player.reads("sheet", humphrey) + player.reads("journal")


def test_rolls_and_written_notes_are_no_steps(gm, humphrey):
    gm.do("pass-time", span="turn")
    gm.do("dice", dice="3d6", openly="on")
    gm.do("add-line", text="We lived.")
    gm.do("character-notes", humphrey, **gm.form("character-notes", humphrey) | {"text": "Owes 5"})

    gm.do("undo")

    assert gm.undo_label() is None
    assert "We lived." in gm.reads("journal")
    assert Character.objects.get().notes == "Owes 5"


def test_a_players_step_stands_unless_it_depends_on_the_gms(gm, player, fellow, humphrey, mara):
    ItemFactory(character=mara, name="rope")
    gm.do("add-item", humphrey, finds="100 gp")
    gm.do("open-shop")
    fellow.do("drop", mara.items.get())
    player.do("buy", humphrey, **ordered("Dagger"))
    bought = state(gm.campaign)

    [listed] = gm.undo_all()

    assert listed.startswith("Humphrey buys")
    assert [item.count for item in humphrey.items.all()] == [100]
    assert not mara.items.exists()
    gm.do("redo")
    assert state(gm.campaign) == bought


def test_a_player_undoes_only_their_own_while_nothing_depends_on_it(player, fellow, humphrey, mara):
    rope = ItemFactory(character=humphrey, name="rope")
    player.do("give", rope, to="pile")
    assert "no longer" in fellow.refused("undo")
    fellow.do("take", rope, to=mara.pk)
    assert "no longer" in player.refused("undo")

    fellow.do("undo")
    player.do("undo")

    assert humphrey.items.get() == rope


def test_a_secret_step_on_the_same_row_leaves_a_players_offer(gm, player, humphrey):
    rope = ItemFactory(character=humphrey, name="rope")
    player.do("give", rope, to="pile")
    shown = soup(player.get("sheet", humphrey)).select_one("#own-undo .spread")
    with recorder.recording(gm.seat) as recording:
        Item.objects.filter(pk=rope.pk).update(bonus=-1)
    steps.store(recording)
    gm.do("add-line", text="It is cursed.", secret="on")

    assert soup(player.get("sheet", humphrey)).select_one("#own-undo .spread") == shown
    player.do("undo")
    assert humphrey.items.get().bonus == -1


def test_a_new_step_ends_redo(gm):
    gm.do("pass-time", span="turn")
    gm.do("undo")
    gm.do("open-shop")

    assert "nothing to redo" in gm.refused("redo")


def test_off_the_board_z_takes_moves_and_steps_in_their_order(battle, gm, campaign):
    battle.turn()
    gm.do("add-loot", finds="idol")
    battle.turn()

    seen = []
    for name in ["undo"] * 4 + ["redo"] * 4:
        gm.do(name)
        heads = list(campaign.fights.values_list("head", flat=True))
        seen.append((heads, campaign.items.filter(name="idol").count()))

    assert seen == [([1], 1), ([1], 0), ([0], 0), ([], 0), ([0], 0), ([1], 0), ([1], 1), ([2], 1)]


def test_a_move_after_reopening_ends_the_redo_of_the_end(battle, gm):
    battle.end()
    gm.do("undo")
    battle.turn()

    assert "nothing to redo" in gm.refused("redo")


def test_what_is_large_is_hidden_until_its_step_is_dropped(gm, campaign):
    gm.do("begin-adventure", **{"with": "starter"})
    barrow = Barrow(gm)
    picture = Picture.objects.create(adventure=barrow.adventure, width=1, height=1, data=b"x" * 9)
    gm.do("delete-picture", picture)
    assert gm.get("picture", picture).status_code == 404
    gm.do("undo")
    assert gm.get("picture", picture).status_code == 200
    gm.do("undo")
    assert not campaign.adventures.exists()
    gm.do("redo")
    assert barrow.room("1").title in barrow.reads("1")

    gm.do("delete-adventure", barrow.adventure)
    drafts = Campaign.objects.exclude(draft_since=None)
    drafts.update(draft_since=timezone.now() - timedelta(days=1))
    staging.sweep_abandoned()
    assert Adventure.objects.filter(pk=barrow.adventure.pk).exists()
    campaign.history.all().delete()
    staging.sweep_abandoned()
    assert not Adventure.objects.exists()


def test_an_undone_recruit_is_hidden_and_can_be_brought_back(gm, player, campaign):
    player.do("random-character")
    recruit = campaign.characters.get()

    player.do("undo")

    assert player.get("sheet", recruit).status_code == 404
    assert not player.seat.characters.exists()
    gm.do("random-character")
    before = state(campaign)
    gm.do("undo")
    assert not campaign.characters.exists()
    gm.do("redo")
    assert state(campaign) == before


def test_old_steps_are_dropped(gm, campaign, monkeypatch):
    monkeypatch.setattr(limits, "HISTORY_STEPS", 3)
    for _ in range(20):
        gm.do("pass-time", span="turn")

    assert 3 <= campaign.history.count() < 20


@pytest.mark.parametrize("restored", [False, True])
def test_the_recap_tells_what_stands(barrow, gm, humphrey, restored):
    gm.do("hire", paste="Porter: AC 9, HD 1, hp 1")
    barrow.enter("1")
    gm.do("add-loot", finds="100 gp, a 50 gp ring")
    gm.do("take", Item.objects.get(name__contains="ring"), to=humphrey.pk)
    battle = Battle.start(gm)
    battle.kill("Porter")
    battle.end()
    gm.do("status", humphrey, status="dead")
    if restored:
        gm.do("status", humphrey, status="active")

    [recap] = gm.form("end-evening")["recap"]

    assert f"**The fallen:** Porter{'' if restored else '; Humphrey'}\n" in recap
    assert f"({'50 gp' if restored else 'none'} carried out)" in recap


def test_a_recap_counts_what_left_the_dungeon_on_its_own_evening(barrow, gm, humphrey):
    def carried_out():
        form = gm.form("end-evening")
        gm.do("end-evening", **form)
        return re.search(r"(\d+ gp|none) carried out", form["recap"][0])[1]

    def take(**named):
        item = Item.objects.get(holder="pile", **named)
        gm.do("take", item, to=humphrey.pk)
        return item

    barrow.enter("1")
    gm.do("add-loot", finds="100 gp, a 50 gp ring, idol worth 7 gp")
    take(value=1)
    gm.do("purse", humphrey, amount="30", to="nobody")
    gm.do("drop", Item.objects.get(name="idol"))
    assert carried_out() == "70 gp"

    gm.do("add-loot", finds="vase worth 20 gp")
    take(name__contains="ring")
    vase = take(name="vase")
    gm.go_home()
    gm.do("purse", humphrey, amount="10", to="nobody")
    gm.do("drop", vase)
    gm.do("status", humphrey, status="retired")
    assert carried_out() == "70 gp"


def test_a_loaded_fight_puts_those_who_joined_back_in_their_room(barrow, gm):
    barrow.do("fight", "4")
    held = barrow.room("1").encounter.monsters
    barrow.do("fight", "1")
    assert barrow.room("1").encounter.monsters != held
    loaded = store.create(read.parse(write.dump(gm.campaign.pk)), gm.seat.user)
    other = Visitor.at(loaded.seats.get())

    other.do("undo")

    assert loaded.adventures.get().rooms.get(key="1").encounter.monsters == held


def test_undoing_a_quiet_turn_redraws_only_the_side_of_a_fresh_page(barrow, gm, campaign):
    barrow.enter("1")
    clock = barrow.clock
    headers = {"HX-Request": "true", "HX-Current-URL": gm.url("adventure")}
    for behind in (0, 1):
        gm.do("explore")
        revision = Campaign.objects.get(pk=campaign.pk).revision - behind

        answer = gm.client.post(gm.url("undo"), {"revision": revision}, headers=headers)

        assert ("Searchers-Same-Room" in answer) == (not behind)
        assert "Redo: A turn" in soup(answer).text
        assert barrow.clock == clock
