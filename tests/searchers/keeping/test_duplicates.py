"""Every form, sent several times at once to a real server of two processes."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import httpx
from django.urls import get_resolver, resolve, reverse

from rules import rulesets
from rules.fight import order, snapshot
from tests.searchers.keeping.outside import Tab, at, rows, value
from tests.server import Server
from tests.visitor import form_values, soup

COPIES = 4
ACCOUNT = {"password1": "correct horse", "password2": "correct horse"}
GEAR = {"armour": "leather", "weapon1": "sword", "kind1": "melee"}
DRAKE = "Drake: AC 9, HD 4, hp 900, #AT 1 bite (1d2) or breath (1d2), ML 12"
# They are posted for their size, and store nothing.
PREVIEWS = {"award-preview", "end-preview", "lineup", "lineup-forecast"}


class Evening:
    def __init__(self, server, tabs):
        self.server, self.tabs, self.tried = server, tabs, set()
        self.gm = self.new_tab()

    def new_tab(self):
        return self.tabs.enter_context(Tab(self.server.url))

    def newest(self, table):
        return value(self.server, f"SELECT max(id) FROM {table}")

    def at_once(self, tab, path, /, **data):
        request, gate = tab.form(path, **data), threading.Barrier(COPIES)

        def send(_):
            gate.wait()
            return tab.send(request)

        with ThreadPoolExecutor(COPIES) as pool:
            answers = list(pool.map(send, range(COPIES)))
        self.tried.add(resolve(path).url_name)
        assert max(one.status_code for one in answers) < 500, (path, self.server.output)
        assert min(one.status_code for one in answers) < 400, (path, answers[0].text)
        return answers

    def adds(self, change, table, tab, path, /, **data):
        """The copies change the number of rows in a table as one of them would."""
        before = value(self.server, f"SELECT count(*) FROM {table}")
        answers = self.at_once(tab, path, **data)
        assert value(self.server, f"SELECT count(*) FROM {table}") - before == change, path
        return answers

    def once(self, name, /, *ids, **data):
        """Each transaction that is committed raises the campaign's revision by one."""
        revision = "SELECT revision FROM campaigns_campaign WHERE id = 1"
        before = value(self.server, revision)
        answers = self.at_once(self.gm, at(name, *ids), **data)
        assert value(self.server, revision) == before + 1, name
        if data.get("key") != "":
            assert max(one.status_code for one in answers) < 400, name
        return answers

    def shown(self, name, *ids):
        """What that form would send as it stands."""
        return form_values(soup(self.gm.get(at(name, *ids))).select_one("main form"))


def set_up(evening):
    gm, link = evening.gm, httpx.URL(evening.server.set_up_link).path
    evening.adds(1, "campaigns_user", gm, link, username="owner", **ACCOUNT)
    campaign = {"name": "Keep", "ruleset_key": rulesets.DEFAULT, "phone_turns": "on"}
    evening.adds(1, "campaigns_campaign", gm, reverse("new-campaign"), **campaign)
    evening.once("settings", **campaign | {"typed_dice": "on"})
    evening.once("edit-notes", "shared", **evening.shown("edit-notes", "shared") | {"text": "Hi"})


def seat_players(evening):
    evening.once("invitation")
    evening.once("display-link")
    token = value(evening.server, "SELECT invitation FROM campaigns_campaign")
    phone, back = evening.new_tab(), reverse("come-back", args=[token])
    evening.adds(1, "campaigns_membership", phone, reverse("join", args=[token]), name="Ann")
    seat = evening.newest("campaigns_membership")
    evening.once("new-phone", seat)

    # A phone with no session yet asks once for each copy, and waits on just one of the codes.
    other_phone = evening.new_tab()
    evening.at_once(other_phone, back, seat=seat)
    for (asked,) in rows(evening.server, "SELECT id FROM campaigns_returnrequest"):
        evening.once("answer-return", asked)
    evening.adds(-1, "campaigns_returnrequest", other_phone, back)

    evening.once("set-role", seat, role="gm")
    evening.once("remove-player", seat)


def make_characters(evening):
    evening.once("new-character", name="Humphrey", hp=900, **GEAR)
    evening.once("random-character")
    evening.once("stat-line-character", line="Mara (AC 7 MV 9 HD 1 hp 6 #AT 1 D 1d8 sword)")
    evening.once("claim", 1)
    evening.once("assign", 2, player="gm")
    evening.once("details", 1, name="Humphrey", description="Bald.")
    evening.once("character-notes", 1, **evening.shown("character-notes", 1) | {"text": "Hi"})
    evening.once("gear", 1, **GEAR | {"armour": "none"})
    evening.once("award", amount=5000, mode="each", who=[1, 2])
    evening.once("level-up", 1)
    evening.once("reverse-award", evening.newest("characters_award"))
    evening.once("correct", 1, level=1, hp=500, max_hp=900)
    evening.once("status", 3, status="dead")
    evening.once("strip", 3)
    evening.once("leave-pile")


def share_loot(evening):
    evening.once("add-loot", kind="tiny", name="gold", count=100, value=1)
    evening.once("take", evening.newest("characters_item"), to=1, count=10)
    purse = evening.newest("characters_item")
    evening.once("give", purse, to=2, count=1)
    evening.once("drop", purse, count=1)
    evening.once("change-item", purse, name="silver", count=5)
    evening.once("split-coins")
    evening.once("random-loot")


def explore(evening):
    evening.once("dice", dice="3d6")
    evening.once("roll", 1, kind="save")
    evening.once("group-roll", who="c1", kind="save", how="open")
    evening.once("danger", who="c1", size="person")
    evening.once("take-back", evening.newest("campaigns_logentry"))
    evening.once("add-item", 1, kind="potion")
    evening.once("drink", evening.newest("characters_item"), who="c1")
    evening.once("add-item", 1, kind="book", spell="other", spell_name="Light")
    evening.once("read", evening.newest("characters_item"), who="c1")
    evening.once("pass-time", span="turn")


def prepare(evening):
    evening.once("add-monster", paste=DRAKE)
    monster = evening.newest("encounters_monster")
    evening.once("edit-monster", monster, paste=DRAKE.replace("Drake", "Wyrm"))
    evening.once("delete-monster", monster)
    evening.once("hire", paste="Porter: AC 9, HD 1")
    evening.once("dismiss", 1)
    evening.once("new-encounter", name="Lair", paste=DRAKE)
    evening.once("edit-encounter", 1, name="Den", paste=DRAKE)
    evening.once("add-treasure", 1, kind="gear", name="Crown")
    evening.once("add-treasure", 1, kind="gear", name="Sceptre")
    evening.once("remove-treasure", 1, thing="0 Crown")
    evening.once("drop-treasure", 1)
    evening.once("arrange-encounter", 1, do="duplicate")
    evening.once("delete-encounter", 2)


def fight(evening):
    def revision():
        return value(evening.server, "SELECT revision FROM encounters_fight WHERE running")

    def skip_to(name):
        latest = "SELECT state FROM encounters_step ORDER BY id DESC"
        while order.current(snapshot.load(value(evening.server, latest))).actor.name != name:
            evening.gm.do(at("turn", 1), revision=revision(), do="skip")

    evening.once("start-encounter", 1, picked="", who="c1")
    evening.once("initiative", 1, revision=revision(), reroll="on")
    skip_to("Humphrey")
    evening.once("own-turn", 1, 1, revision=revision())
    skip_to("Drake")
    evening.once("unleash", 1, 1, revision=revision(), targets="Humphrey")
    for do in ("attack", "skip", "round", "undo", "redo"):
        evening.once("turn", 1, revision=revision(), do=do)
        # As from several devices, whose pages have no key in common.
        evening.once("turn", 1, revision=revision(), do="undo" if do == "redo" else do, key="")
    evening.once("rule", 1, do="hurt", name="Drake", amount=1)
    evening.once("join-fight", 1, paste="Rat: AC 9, HD 1")
    evening.once("end-fight", 1, **evening.shown("end-fight", 1) | {"xp0": 10})
    evening.once("reopen", 1)
    evening.once("end-fight", 1, **evening.shown("end-fight", 1))
    evening.once("start-fight", paste=DRAKE, who="c1")


def pack_up(evening):
    gm = evening.gm
    files = {"file": ("Keep.json", gm.get(at("download-campaign")).content)}
    evening.adds(1, "campaigns_campaign", gm, reverse("load-campaign"), files=files)
    evening.once("archive")
    evening.adds(-1, "campaigns_campaign", gm, at("delete-campaign"), name="Keep")


def tend_the_roster(evening):
    gm, table = evening.gm, "encounters_monster"
    evening.adds(1, table, gm, reverse("admin:encounters_monster_paste"), paste=DRAKE)
    path, files = reverse("admin:encounters_monster_import"), {"file": ("a.txt", "Imp: AC 2, HD 1")}
    agreed = soup(gm.do(path, files=files)).select_one("[name=agreed]")["value"]
    evening.adds(1, table, gm, path, files=files, agreed=agreed)


def come_and_go(evening):
    gm, guest = evening.gm, evening.new_tab()
    evening.adds(1, "campaigns_signinlink", gm, reverse("invite-gm"))
    evening.adds(1, "campaigns_opensignup", gm, reverse("set-signup"), open="")
    evening.adds(1, "campaigns_user", guest, reverse("signup"), username="guest", **ACCOUNT)
    evening.adds(-1, "django_session", guest, reverse("signout"))
    evening.at_once(guest, reverse("signin"), username="guest", password="correct horse")
    new = dict.fromkeys(ACCOUNT, "battery staple")
    evening.at_once(guest, reverse("password"), password="correct horse", **new)
    guest = evening.new_tab()
    guest.submit(reverse("signin"), username="guest", password="battery staple")
    sure = {"password": "battery staple", "sure": "on"}
    evening.adds(-1, "campaigns_user", guest, reverse("delete-account"), **sure)


def takes_posts(evening, name):
    """With ids of nothing, since a view turns a method away before it looks anything up."""
    [(_, arguments)], *_ = get_resolver().reverse_dict[name]
    own = evening.newest("campaigns_campaign")
    path = reverse(name, args=[own if one == "campaign_id" else 0 for one in arguments])
    return evening.gm.send(evening.gm.form(path)).status_code != 405


def test_every_write_is_applied_once(tmp_path):
    with Server(tmp_path / "data").start("--workers", "2") as server, ExitStack() as tabs:
        evening = Evening(server, tabs)

        for part in (set_up, seat_players, make_characters, share_loot, explore, prepare, fight):
            part(evening)
        for part in (pack_up, tend_the_roster, come_and_go):
            part(evening)

        names = {name for name in get_resolver().reverse_dict if isinstance(name, str)}
        untried = {name for name in names - evening.tried if takes_posts(evening, name)}
    assert untried == PREVIEWS, "A new kind of write needs a line in this evening."
    assert "Traceback" not in server.output
