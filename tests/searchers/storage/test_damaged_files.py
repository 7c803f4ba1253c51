import copy
import json
import os
import random
from functools import reduce
from operator import getitem

import pytest
from django.db import transaction

from campaigns.models import Campaign
from rules import dice, limits
from rules.errors import Malformed
from searchers.storage.campaign_file import read
from tests.searchers.storage import tour
from tests.searchers.storage.tour import download, end_fight, load, turn, upload
from tests.visitor import text

# The last step is undone, so the one before it holds the present.
NOW = ("fights", -1, "steps", -2, "snapshot", "fight")
THING = ("pile", 0)
FAULTS = [
    (("version",), 99, "newer Searchers"),
    (("format",), "roster", "not a campaign file"),
    (("password",), "x", "unknown field `password`"),
    (("name",), "a\0b", "NUL character"),
    (("name",), "\ud800", "damaged"),
    (("ruleset",), "5e", "no ruleset “5e”"),
    (("clock",), 2**31, "$.clock"),
    (("created",), "0001-01-01T00:00:00+05:00", "year 1 is out of range"),
    (
        ("characters", 0, "worn", 0, "kit_key"),
        "armour:mithril",
        "Humphrey: There is no armour “mithril”",
    ),
    (("characters", 0, "worn", 1, "kit_key"), "weapon:laser", "no weapon kind “laser”"),
    (("characters", 0, "worn", 1, "kit_key"), "armour:plate", "Two things that are worn"),
    (("characters", 0, "xp"), 1, "adds up to 8,200 XP for Humphrey"),
    (("characters", 0, "hp"), 91, "above the maximum"),
    (("characters", 0, "hp"), 1, "not the same in it as on the sheet"),
    ((*THING, "value"), "NaN", "copper: Its value"),
    ((*THING, "value"), "0.001", "copper: Its value"),
    ((*THING, "count"), 2**63, "holds at most"),
    ((*THING, "kind"), "gear", "holds at most 1"),
    ((*THING, "healing"), "lots", "is not dice"),
    (("ledger", 0, "shares", 0, "character"), 9, "a character that is not there"),
    (("ledger", 0, "reverses"), 0, "reverses a later one"),
    (("monsters", 0, "hp_dice"), [2, 0], "nothing to roll"),
    (("fights", 0, "outcome"), "running", "a later one has begun"),
    (("fights", 0, "head"), 0, "no snapshot"),
    (("fights", -1, "fighters"), [], "not those that have a sheet"),
    (("fights", -1, "steps", 3, "spent", "by"), "Drake", "nobody's pack"),
    ((*NOW, "order", 0, 5), "Nobody", "Fight 3: Its order names someone who is not in it"),
    ((*NOW, "combatants", 0, "max_hp"), 95, "not the same"),
    (("fights", -1, "steps", 1, "change"), "[[", "damaged"),
    (("more", "rooms", 0, "section"), 9, "names a section that is not there"),
    (("more", "pictures", 0, "data"), "AAAA", "A picture is not WebP"),
    ((*NOW, "cleaves"), ["Nobody"], "A cleave"),
]
ODD = [None, True, "", " ", "Mara", "Drake", "party", "removed", "%s/{{x}}\n", "x" * 81, [], {}]
ODD += [-1, 0, 1, 2, 5, 100, 10_000, 2**31, -(2**63), 10**40, 0.5]
# SEARCHERS_MUTANTS=200 searches further.
MUTANTS = int(os.environ.get("SEARCHERS_MUTANTS", "1"))


def changed(file, path, value):
    file = copy.deepcopy(file)
    reduce(getitem, path[:-1], file)[path[-1]] = value
    return json.dumps(file).encode()


def test_each_fault_is_refused_by_name_and_writes_nothing(sample_gm):
    good = download(sample_gm)
    cases = [(changed(json.loads(good), path, value), words) for path, value, words in FAULTS]
    deep = b"[" * 100_000 + b"]" * 100_000
    cases += [
        (b"", "empty"),
        (b"[]", "not a campaign file"),
        (b"PK\x03\x04\xff", "not a campaign file"),
        (deep, "not a campaign file"),
        (good[:-1] + b',"x":' + deep + b"}", "nested too deeply"),
        (good[: len(good) // 2], "truncated"),
        (good.replace(b"Buy rope", b"Buy \xff"), "damaged"),
    ]

    for data, words in cases:
        response = upload(sample_gm, data)
        assert response.status_code == 422, words
        assert words in text(response)
    assert Campaign.objects.count() == 1


def test_too_many_records_are_refused(sample_gm, monkeypatch):
    monkeypatch.setattr(limits, "CAMPAIGN_FILE_RECORDS", 20)

    assert "more than 20 records" in text(upload(sample_gm, download(sample_gm)))


def paths(node, path=()):
    if isinstance(node, dict | list):
        for key in node if isinstance(node, dict) else range(len(node)):
            yield (*path, key)
            yield from paths(node[key], (*path, key))


def mutant(good, by_field, chance):
    """Drops, doubles or changes one value. Each field is as likely, however often it occurs."""
    file, alike = json.loads(good), chance.choice(by_field)
    *path, key = chance.choice(alike)
    parent, how = reduce(getitem, path, file), chance.random()
    if how < 0.2:
        del parent[key]
    elif how < 0.3 and isinstance(parent, list):
        parent.append(parent[key])
    elif how < 0.6:
        parent[key] = reduce(getitem, chance.choice(alike), json.loads(good))
    else:
        parent[key] = chance.choice([odd for odd in ODD if type(odd) is type(parent[key])] + [None])
    return file, (*path, key)


@pytest.mark.parametrize("ended", [False, True])
def test_whatever_is_accepted_opens_and_plays_on(sample_gm, monkeypatch, ended):
    chance, roller = random.Random(ended), dice.seeded(2)
    monkeypatch.setattr(dice, "fair", lambda: roller)
    if ended:
        end_fight(sample_gm)
    good, fields = download(sample_gm), {}
    for path in paths(json.loads(good)):
        fields.setdefault(tuple(key for key in path if isinstance(key, str)), []).append(path)

    accepted = 0
    while accepted < MUTANTS:
        file, path = mutant(good, list(fields.values()), chance)
        data = json.dumps(file).encode()
        try:
            if read.parse(data) == read.parse(good):
                continue
        except Malformed:
            continue
        accepted += 1
        print("Changed:", path)
        with transaction.atomic():
            gm = load(sample_gm, data)
            tour.open_everything(gm)
            tour.play_on(gm)
            read.parse(download(gm))
            transaction.set_rollback(True)


@pytest.mark.parametrize("seed", range(1 + MUTANTS // 10))
def test_whatever_is_played_is_accepted(sample_gm, monkeypatch, seed):
    gm, chance, roller = sample_gm, random.Random(seed), dice.seeded(seed)
    monkeypatch.setattr(dice, "fair", lambda: roller)
    rulings = "hurt heal hide reveal morale standing left removed surrendered".split()

    for _ in range(50):
        fight, how = tour.running(gm), chance.random()
        encounter = chance.choice(gm.campaign.encounters.all())
        if fight is None and how < 0.4:
            gm.post("reopen", gm.campaign.fights.first())
        elif fight is None:
            gm.post("pass-time", span=chance.choice(["turn", "week"]))
            first = gm.campaign.characters.first()
            gm.post("start-encounter", encounter, picked="", who=f"c{first.pk}")
        elif how < 0.5:
            turn(gm, chance.choice(["attack", "round", "undo", "undo", "redo", "skip"]))
        elif how < 0.8:
            name = chance.choice(fight.state().combatants).name
            gm.post("rule", fight, do=chance.choice(rulings), name=name, amount=50)
        elif how < 0.85:
            gm.post("start-encounter", encounter, reinforce="")
        elif how < 0.9:
            free = gm.campaign.characters.filter(fighting=False, status="active")
            gm.post("join-fight", fight, who=[f"c{character.pk}" for character in free])
        else:
            end_fight(gm)

        assert read.parse(download(gm)).fights
