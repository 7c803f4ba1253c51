"""The real server, killed again and again while three hands play as fast as they can."""

import os
import random
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count, cycle, repeat

import httpx

from searchers.campaignfile import read
from tests.searchers.keeping.outside import at, rows, signed_in, value
from tests.server import Server

# SEARCHERS_KILLS=200 tries harder.
KILLS = int(os.environ.get("SEARCHERS_KILLS", "6"))
PARTY = [1, 2, 3, 4]
BEADS = 1_000_000


class Hand:
    """Sends one form after another. `stored` counts them in the database, and finds each whole."""

    def __init__(self, tab, path, fields, stored):
        self.tab, self.stored, self.acknowledged = tab, stored, 0
        self.forms = (tab.form(path, **data) for data in fields)
        self.unanswered = next(self.forms)
        self.under_way = threading.Event()

    def act(self):
        response = self.tab.send(self.unanswered)
        assert response.status_code in (200, 204), response.text
        self.acknowledged += 1
        self.unanswered = next(self.forms)

    def act_until_cut_off(self):
        try:
            while True:
                self.act()
                self.under_way.set()
        except httpx.TransportError:
            pass
        finally:
            self.under_way.set()


def awarding(server, gm):
    def stored():
        made = value(server, "SELECT count(*) FROM characters_award WHERE reason = 'Survived'")
        shares = value(server, "SELECT count(*) FROM characters_ledgerentry WHERE amount = 1")
        assert shares == made * len(PARTY)
        return made

    data = {"amount": 1, "mode": "each", "who": PARTY, "reason": "Survived"}
    return Hand(gm, at("award"), repeat(data), stored)


def spending(server, gm):
    def stored():
        left = value(server, f"SELECT count FROM characters_item WHERE id = {beads}")
        told = value(server, "SELECT count(*) FROM campaigns_logentry WHERE text LIKE 'Gone from%'")
        assert told == BEADS - left
        return told

    gm.do(at("add-loot"), kind="tiny", name="beads", count=BEADS)
    beads = value(server, "SELECT max(id) FROM characters_item")
    return Hand(gm, at("drop", beads), repeat({"count": 1}), stored)


def fighting(server, gm):
    def stored():
        [(revision, head)] = rows(server, position)
        assert head == first_head + (revision - first_revision) % 2
        return revision - first_revision

    position = "SELECT revision, head FROM encounters_fight"
    [(first_revision, first_head)] = rows(server, position)
    moves = zip(cycle(["round", "undo", "redo", "undo"]), count(first_revision))
    return Hand(gm, at("turn", 1), ({"do": do, "revision": n} for do, n in moves), stored)


def test_no_acknowledged_action_is_lost_and_none_is_half_applied(tmp_path):
    chance, server = random.Random(1), Server(tmp_path / "data")
    link = server.demo()[0]
    with server.start(), signed_in(server, link) as gm, ThreadPoolExecutor() as pool:
        hands = [play(server, gm) for play in (awarding, spending, fighting)]

        for _ in range(KILLS):
            playing = [pool.submit(hand.act_until_cut_off) for hand in hands]
            for hand in hands:
                hand.under_way.wait()
            time.sleep(chance.uniform(0, 0.3))
            server.stop(signal.SIGKILL)
            for one in playing:
                one.result()

            server.start()

            # This checks the sheets against the ledger and against the fight.
            read.parse(gm.get(at("download-campaign")).content)
            for hand in hands:
                assert hand.stored() - hand.acknowledged in (0, 1)
                # Its sender cannot tell which, and presses the button again.
                hand.act()
                assert hand.stored() == hand.acknowledged
                hand.under_way.clear()
    assert "Traceback" not in server.output
