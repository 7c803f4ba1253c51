"""Two hands on one thing at the same moment, through the real server."""

import re
from concurrent.futures import ThreadPoolExecutor

from tests.searchers.server.remote import Remote
from tests.server import Server
from tests.visitor import soup


def grab(browser, item, character):
    headers = {"X-CSRFToken": browser.cookies["searchers_csrf"], "HX-Request": "true"}
    return browser.post(f"{item}take/", data={"to": character}, headers=headers).status_code


def test_two_who_grab_one_thing_at_once_get_it_once(tmp_path):
    with Server(tmp_path / "data").start() as server, Remote(server.url) as gm:
        password = dict.fromkeys(["password1", "password2"], "ten foot pole")
        gm.submit(server.set_up_link, username="morgan", **password)
        table = gm.submit("/campaigns/new/", name="Greed", ruleset_key="original")
        for name in ("Ida", "Osric"):
            gm.submit(f"{table}characters/new/", name=name, armour="none", weapon1="club")
        gm.submit(f"{table}loot/add/", finds=", ".join(f"idol of {c}" for c in "ABCDEFGHIJ"))
        hands = re.findall(r'id="member-(\d+)"', gm.get(table).text)
        idols = [link["href"] for link in soup(gm.get(f"{table}loot/")).select("#pile span a")]

        with Remote(server.url, cookies=dict(gm.cookies)) as tab, ThreadPoolExecutor(2) as pool:
            answers = [sorted(pool.map(grab, (gm, tab), (idol, idol), hands)) for idol in idols]

        assert answers == [[204, 422]] * 10
        assert sum(map(int, re.findall(r"(\d+)/11 slots", gm.get(f"{table}loot/").text))) == 10
