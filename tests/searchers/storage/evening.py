"""A GM at a real server, who sends every form several times at once."""

import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
from django.urls import resolve, reverse

from rules import rulesets
from tests.searchers.storage.outside import Tab, rows, value
from tests.visitor import form_values, soup

COPIES = 4
ACCOUNT = {"password1": "correct horse", "password2": "correct horse"}
GEAR = {"armour": "leather", "weapon1": "sword", "kind1": "melee"}
DRAKE = "Drake: AC 9, HD 4, hp 900, #AT 1 bite (1d2) or breath (1d2), ML 12"
CAMPAIGN = {"name": "Keep", "ruleset_key": rulesets.DEFAULT, "phone_turns": "on"}


class Evening:
    def __init__(self, server, tabs):
        self.server, self.tabs, self.tried = server, tabs, set()
        self.gm = self.new_tab()

    def new_tab(self):
        return self.tabs.enter_context(Tab(self.server.url))

    def set_up(self):
        """Makes the GM, who is also the server's owner."""
        link = httpx.URL(self.server.set_up_link).path
        self.adds(1, "campaigns_user", self.gm, link, username="owner", **ACCOUNT)

    def begin(self):
        """Moves to a new and empty campaign."""
        self.adds(1, "campaigns_campaign", self.gm, reverse("new-campaign"), **CAMPAIGN)
        self.campaign = self.newest("campaigns_campaign")

    def at(self, name, *ids):
        return reverse(name, args=[self.campaign, *ids])

    def rows(self, query):
        return rows(self.server, query)

    def value(self, query):
        return value(self.server, query)

    def do(self, name, /, *ids, **data):
        """Sends a form just once, to prepare for another."""
        return self.gm.do(self.at(name, *ids), **data)

    def recruit(self, name):
        self.do("new-character", name=name, hp=900, **GEAR)
        return self.newest("characters_character")

    def newest(self, table):
        return value(self.server, f"SELECT max(id) FROM {table}")

    def at_once(self, tab, path, /, copies=COPIES, **data):
        request, gate = tab.form(path, **data), threading.Barrier(copies)

        def send(_):
            gate.wait()
            return tab.send(request)

        with ThreadPoolExecutor(copies) as pool:
            answers = list(pool.map(send, range(copies)))
        self.tried.add(resolve(path).url_name)
        assert max(answer.status_code for answer in answers) < 500, (path, self.server.output)
        assert min(answer.status_code for answer in answers) < 400, (path, answers[0].text)
        return answers

    def adds(self, change, table, tab, path, /, **data):
        """The copies change the number of rows in a table as one of them would."""
        before = value(self.server, f"SELECT count(*) FROM {table}")
        answers = self.at_once(tab, path, **data)
        assert value(self.server, f"SELECT count(*) FROM {table}") - before == change, path
        return answers

    def once(self, name, /, *ids, **data):
        """Each transaction that is committed raises the campaign's revision by one."""
        revision = f"SELECT revision FROM campaigns_campaign WHERE id = {self.campaign}"
        before = value(self.server, revision)
        answers = self.at_once(self.gm, self.at(name, *ids), **data)
        assert value(self.server, revision) == before + 1, name
        if data.get("key") != "":
            assert max(answer.status_code for answer in answers) < 400, name
        return answers

    def shown(self, name, *ids):
        """What that form would send as it stands."""
        return form_values(soup(self.gm.get(self.at(name, *ids))).select_one("main form"))
