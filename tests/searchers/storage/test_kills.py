"""The real server, killed again and again while every subject's writers play at full speed."""

import os
import random
import time
from concurrent.futures import ThreadPoolExecutor

from searchers.storage.campaign_file import read
from tests import subjects
from tests.searchers.storage.outside import at, signed_in
from tests.server import Server

# SEARCHERS_KILLS=200 tries harder.
KILLS = int(os.environ.get("SEARCHERS_KILLS", "3"))
WRITERS = [writer for own in subjects.defining("WRITERS").values() for writer in own]


def test_no_acknowledged_action_is_lost_and_none_is_half_applied(tmp_path):
    chance, server = random.Random(1), Server(tmp_path / "data")
    link = server.demo()[0]
    with server.start(), signed_in(server, link) as gm, ThreadPoolExecutor(len(WRITERS)) as pool:
        writers = [play(server, gm) for play in WRITERS]

        for _ in range(KILLS):
            playing = [pool.submit(writer.act_until_cut_off) for writer in writers]
            for writer in writers:
                writer.under_way.wait()
            time.sleep(chance.uniform(0, 0.3))
            server.kill()
            for table in playing:
                table.result()

            server.start()

            # This checks the sheets against the ledger and against the fight.
            read.parse(gm.get(at("download-campaign")).content)
            for writer in writers:
                assert writer.stored() - writer.acknowledged in (0, 1)
                # Its sender cannot tell which, and presses the button again.
                writer.act()
                assert writer.stored() == writer.acknowledged
                writer.under_way.clear()
    assert "Traceback" not in server.output
