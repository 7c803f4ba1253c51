"""What goes by itself, and a database that somebody else holds."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from campaigns.models import Receipt
from encounters.models import Fight
from rules import limits
from searchers.storage import disk, housekeeping
from searchers.storage.backups.archive import DATABASE
from tests.battle import Battle
from tests.searchers.storage.outside import at, signed_in, value


def test_old_receipts_and_expired_sign_ins_go_and_the_rest_stay(gm):
    old = timezone.now() - timedelta(days=limits.RECEIPT_DAYS + 1)
    Receipt.objects.bulk_create([Receipt("old", created=old), Receipt("new")])
    Session.objects.create(session_key="expired", expire_date=old)

    housekeeping.tidy()

    assert [receipt.pk for receipt in Receipt.objects.all()] == ["new"]
    assert [session.pk for session in Session.objects.all()] == [gm.client.session.session_key]


def test_fights_that_were_left_unpruned_are_pruned_but_for_the_latest(battle, gm):
    battle.end()
    Battle.start(gm).end()
    Fight.objects.update(pruned=False)

    housekeeping.tidy()

    assert list(Fight.objects.order_by("pk").values_list("pruned", flat=True)) == [True, False]


def test_while_the_database_is_locked_writes_hear_busy_and_pages_open(played):
    played.limits["BUSY_SECONDS"] = 1
    with signed_in(played.start(), played.gm_link) as gm, ThreadPoolExecutor(6) as pool:
        rolls = [gm.form(at("dice"), dice="3d6") for _ in range(6)]
        with closing(sqlite3.connect(played.folder / DATABASE, isolation_level=None)) as other:
            other.execute("BEGIN IMMEDIATE")
            waiting = [pool.submit(gm.send, roll) for roll in rolls]

            pages = [gm.get(path) for path in ("/healthz", at("fight"), at("download-campaign"))]
            answers = {(future.result().status_code, future.result().text) for future in waiting}

        assert [page.status_code for page in pages] == [200] * 3
        assert answers == {(503, disk.BUSY)}
        assert gm.send(rolls[0]).status_code == 204


def test_deleting_a_campaign_gives_its_space_back(played):
    with signed_in(played.start(), played.gm_link) as gm:
        for _ in range(10):
            gm.do(at("add-monster"), paste=f"Bore: AC 6, HD 1, D 1-6. {'It talks. ' * 400}")
        before = value(played, "PRAGMA page_count")

        gm.do(at("delete-campaign"), name=value(played, "SELECT name FROM campaigns_campaign"))

    assert value(played, "PRAGMA page_count") < before
    assert value(played, "PRAGMA freelist_count") == 0
