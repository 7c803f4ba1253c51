"""Screens share one remembered reading, and never show a stale one."""

import random
from datetime import timedelta

import pytest
from django.contrib import admin
from django.db import connection, transaction
from django.db.models import F
from django.test import Client
from django.test.utils import CaptureQueriesContext

from campaigns import log, writes
from campaigns.accounts import accounts
from campaigns.models import Campaign
from characters.models import Character, Spell
from rules import dice, kits
from table.screens import memory, reading
from tests import revision_guard
from tests.battle import Battle
from tests.factories import CampaignFactory, CharacterFactory, ItemFactory
from tests.table.screens.test_news import FOES
from tests.visitor import soup, text
from web import speed


class OutsideTheTest:
    """The connection, as if the transaction around each test were not there."""

    @property
    def in_atomic_block(self):
        return any(not block._from_testcase for block in connection.atomic_blocks)


@pytest.fixture(autouse=True)
def remembering(db, monkeypatch):
    monkeypatch.setattr(memory, "connection", OutsideTheTest())
    yield
    memory.forget()


def recalled(campaign):
    return memory.recall(Campaign.objects.get(pk=campaign.pk))


def test_the_second_phone_reads_only_who_is_asking(player, fellow, humphrey, mara):
    player.reads("sheet", humphrey)

    with CaptureQueriesContext(connection) as queries:
        assert "Mara" in fellow.reads("sheet", mara)

    tables = [query["sql"].split('FROM "')[1].split('"')[0] for query in queries]
    assert tables == ["django_session", "campaigns_user", "campaigns_membership"]


def test_a_reading_is_immutable_throughout(battle, campaign):
    assert hash(recalled(campaign)) == hash(reading.read(campaign.pk))


def test_a_write_shows_at_once_and_a_secret_never(gm, player, humphrey):
    player.reads("sheet", humphrey)
    gm.do("dice", dice="1d6 thunder", openly="on")
    gm.do("dice", dice="1d6 ambush")

    assert "thunder" in player.reads("sheet", humphrey)
    assert "ambush" not in repr(recalled(gm.campaign))


def test_what_a_rollback_took_back_is_not_remembered(gm, player, humphrey, campaign):
    with transaction.atomic():
        writes.lock(campaign.pk)
        log.write(campaign, "A mirage.")
        assert "mirage" in player.reads("sheet", humphrey)
        transaction.set_rollback(True)
    gm.do("dice", dice="1d6 thunder", openly="on")

    page = player.reads("sheet", humphrey)
    assert "thunder" in page
    assert "mirage" not in page


@pytest.mark.parametrize("jump", [-1, 10_000_000])
def test_a_restore_is_read_afresh_whichever_way_it_moves_the_revision(gm, player, humphrey, jump):
    gm.do("dice", dice="1d6")
    player.reads("sheet", humphrey)
    Character.objects.update(name="Restored")
    Campaign.objects.update(revision=F("revision") + jump)

    assert "Restored" in player.reads("sheet", humphrey)


def test_a_campaign_with_an_id_used_before_is_read_afresh(campaign, humphrey):
    pk, later = campaign.pk, campaign.created + timedelta(seconds=1)
    before = recalled(campaign)
    campaign.delete()

    after = recalled(CampaignFactory(pk=pk, created=later))

    assert after.revision == before.revision
    assert (len(before.members), len(after.members)) == (1, 0)


def test_only_so_many_campaigns_are_remembered(campaign):
    first = recalled(campaign)
    assert recalled(campaign) is first

    for other in Campaign.objects.bulk_create(Campaign() for _ in range(memory.CAMPAIGNS)):
        memory.recall(other)

    assert recalled(campaign) is not first


def test_the_admin_edits_nothing_that_a_reading_holds(battle, campaign):
    with CaptureQueriesContext(connection) as queries:
        reading.read(campaign.pk)
    edited = {model._meta.db_table for model in admin.site._registry} - {"auth_group"}

    assert edited <= set(revision_guard.OUTSIDE)
    assert not [table for table in revision_guard.OUTSIDE if table in str(queries.captured_queries)]


def test_the_guard_catches_a_change_that_raises_no_revision(rf, humphrey):
    def view(request):
        Character.objects.update(name="Unannounced")

    with pytest.raises(AssertionError, match="raised no revision"):
        revision_guard.middleware(view)(rf.get("/"))


def test_the_seat_is_not_remembered(player, fellow, humphrey):
    player.reads("sheet", humphrey)
    assert fellow.get("sheet", humphrey).status_code == 403

    player.seat.delete()

    assert player.get("sheet", humphrey).status_code == 404


def test_a_deleted_account_shows_at_once(player, fellow, humphrey, mara):
    player.reads("sheet", humphrey)

    accounts.delete(fellow.seat.user, along_with=set())

    assert "Ben" in player.reads("sheet", humphrey)
    assert recalled(player.campaign).member(mara.pk).player_id is None


def test_a_shared_spell_shows_at_once(campaign, player):
    campaign.kit = kits.FANTASY
    campaign.save()
    cleric = CharacterFactory(campaign=campaign, player=player.seat, class_name="cleric", level=3)
    spell = Spell.objects.create(name="Hush", lists=("cleric",))
    assert "Hush" in player.reads("sheet", cleric)

    spell.name = "Stillness"
    spell.save()

    assert "Stillness" in player.reads("sheet", cleric)


def test_a_reading_carried_through_a_fight_is_the_same_as_a_fresh_one(
    gm, campaign, humphrey, mara, monkeypatch
):
    roller = dice.seeded(1)
    monkeypatch.setattr(dice, "fair", lambda: roller)
    campaign.characters.update(hp=30, max_hp=30)
    battle, carried = Battle.start(gm, FOES), 0
    for do in ["attack"] * 20 + ["undo", "skip", "round"] + ["attack"] * 10:
        earlier = recalled(campaign)
        gm.post("turn", battle.pk, revision=battle.revision, do=do)

        assert recalled(campaign) == reading.read(campaign.pk)
        carried += recalled(campaign).expedition is earlier.expedition
    assert carried > 10


def forget_everything():
    for forget in (memory.forget, speed.show.cache_clear, log.worded_each.cache_clear):
        forget()


def test_two_phones_and_the_display_are_never_stale(
    gm, player, fellow, humphrey, mara, campaign, monkeypatch
):
    chance, roller = random.Random(1), dice.seeded(1)
    monkeypatch.setattr(dice, "fair", lambda: roller)
    campaign.characters.update(hp=20, max_hp=20)
    phones = [(player, humphrey), (fellow, mara)]
    ropes = {character: ItemFactory.create_batch(4, character=character) for _, character in phones}
    battle = Battle.start(gm, FOES)

    def screens():
        pages = [phone.get("sheet", character) for phone, character in phones]
        return [text(page) for page in (*pages, Client().get(f"/display/{campaign.display}/"))]

    def act(phone, character):
        offered = soup(phone.get("sheet", character)).select_one("#own-undo button")
        rope, who = chance.choice(ropes[character]), f"c{character.pk}"
        turn = {"revision": battle.revision}
        actions = {
            lambda: gm.post("turn", battle.pk, do="attack", **turn): 8,
            lambda: phone.post("own-turn", character, battle.pk, **turn): 4,
            lambda: phone.post("own-turn", character, battle.pk, do="save", **turn): 1,
            lambda: phone.post("own-turn", character, battle.pk, revision=-1): 1,
            lambda: phone.post("drop", rope): 2,
            lambda: phone.post("equip", chance.choice(character.gear), way="off"): 1,
            lambda: phone.post("undo", step=offered["value"] if offered else 0): 2,
            lambda: gm.post("condition", who=who, typed="dazed, 2 rounds"): 1,
            lambda: gm.post("group-roll", who=who, kind="save", how="ask"): 1,
            lambda: gm.post("dice", dice="1d6 ambush"): 1,
            lambda: gm.post("undo"): 1,
            lambda: gm.post("redo"): 1,
        }
        return chance.choices(list(actions), list(actions.values()))[0]()

    worked = 0
    screens()
    for _ in range(30):
        worked += act(*chance.choice(phones)).status_code < 400
        remembered = screens()
        forget_everything()

        assert remembered == screens()
        assert "ambush" not in "".join(remembered)
    assert worked > 10
