"""The real server, killed again and again while every subject's hands play as fast as they can."""

import os
import random
import time
from concurrent.futures import ThreadPoolExecutor

from searchers.storage.campaign_file import read
from tests import subjects
from tests.searchers.storage.outside import at, signed_in
from tests.server import Server

# SEARCHERS_KILLS=200 tries harder.
KILLS = int(os.environ.get("SEARCHERS_KILLS", "6"))
HANDS = [hand for own in subjects.defining("HANDS").values() for hand in own]


def test_no_acknowledged_action_is_lost_and_none_is_half_applied(tmp_path):
    chance, server = random.Random(1), Server(tmp_path / "data")
    link = server.demo()[0]
    with server.start(), signed_in(server, link) as gm, ThreadPoolExecutor(len(HANDS)) as pool:
        hands = [play(server, gm) for play in HANDS]

        for _ in range(KILLS):
            playing = [pool.submit(hand.act_until_cut_off) for hand in hands]
            for hand in hands:
                hand.under_way.wait()
            time.sleep(chance.uniform(0, 0.3))
            server.kill()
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
