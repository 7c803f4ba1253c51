"""What must hold however the table plays. Undo and redo are in `trail.py`."""

import json
import re
from collections import Counter
from contextlib import contextmanager, nullcontext
from decimal import Decimal

from django.db import transaction
from django.db.models import Sum

from characters.items import inventory
from characters.models import LedgerEntry
from rules.items.money import COINS
from table.journal import evenings, recaps
from tests.searchers.storage import tour
from tests.searchers.storage.test_campaign_file import rows

# The actions that say that they make or destroy things. Any other keeps every one.
MAKE = {
    *"roll-money add-loot random-loot add-item gear drop-treasure end-fight".split(),
    *"new-character random-character random-party stat-line-character".split(),
    "in-room found",
}
DESTROY = {
    *"drop leave-pile drink read light own-light stashed-coins".split(),
    *"explore pass-time travel travel-on".split(),
    "purse spent",
}
TRADE = {"buy", "back-to-town", "change-item", "reopen", "undo", "redo", "turn back"}
# A file says only whether a sheet has changed since the fight, not what it was `left_as`.
RESTATED = {
    "encounters.Fighter": "left_as",
    "encounters.Encounter": "floor",
    "characters.Item": "position",
}
# They change only who has what.
HANDING = {"take", "give", "split-coins", "strip", "equip"}


def holdings(campaign):
    """Coins by their worth, since change is made; other things by what they truly are."""
    held = Counter()
    for item in campaign.items.all():
        if item.coin:
            held["coins"] += item.worth
        else:
            held["things", (item.truth or item).value] += item.count
    return held


@contextmanager
def held(table, action, ids, fields):
    """No item or coin appears or vanishes except by an action that says so."""
    before = holdings(table.campaign)
    told = action in HANDING and (carried_out(table.campaign), left_behind(table.campaign))
    with handed_fairly(table) if action in HANDING - {"equip"} else nullcontext():
        yield
    after = holdings(table.campaign)
    made, lost = after - before, before - after
    assert not made or (table.worked_last and action in MAKE | TRADE), made
    assert not lost or (table.worked_last and action in DESTROY | TRADE), lost
    if table.worked_last and action == "drop":
        item, count = ids["item_id"], fields["count"]
        assert lost.total() in (0, count * item.value if item.coin else count), lost
    if table.worked_last and action in ("purse spent", "stashed-coins"):
        assert lost == {"coins": Decimal(fields["amount"])}
    if told and told[0] and (now := carried_out(table.campaign)):
        assert now - told[0] == told[1] - left_behind(table.campaign)
        table.checked["treasure"] += 1


@contextmanager
def handed_fairly(table):
    """No pack is overfilled, and treasure gives its XP just as it loses its claim."""
    campaign = table.campaign

    def loads():
        return [inventory.load(each, each.items.all()) for each in campaign.characters.all()]

    def paid_and_owed():
        left_over = sum(campaign.awards.values_list("left_over", flat=True))
        paid = left_over + sum(campaign.characters.values_list("xp", flat=True))
        return paid, sum(item.worth for item in campaign.items.filter(earns_xp=True))

    before, (paid, owed) = loads(), paid_and_owed()
    yield
    for old, new in zip(before, loads(), strict=True):
        assert not new.overloaded or (new.items <= old.items and new.tiny <= old.tiny)
    now_paid, now_owed = paid_and_owed()
    assert now_paid - paid == int(owed - now_owed)
    table.checked["XP"] += 1


def recap(campaign):
    lines = recaps.suggested(campaign, evenings.present_number(campaign))
    return dict(re.findall(r"- \*\*(.+?):\*\* (.*)", lines))


def carried_out(campaign):
    found = re.search(r"((?:[\d,]+ [gsc]p )+)carried out", recap(campaign).get("Treasure", ""))
    coins = re.findall(r"(\d+) (\w+)", found[1].replace(",", "")) if found else []
    return sum(int(count) * COINS[coin] for count, coin in coins)


def left_behind(campaign):
    return sum(
        item.worth
        for item in campaign.items.filter(earns_xp=True).exclude(holder="stash")
        if not item.owner or item.owner.status in ("dead", "prisoner")
    )


def recap_agrees(table):
    campaign, earned = table.campaign, Counter()
    told, last = recap(campaign), campaign.evenings.first()
    party = list(campaign.characters.all())
    for character in party:
        entries = LedgerEntry.objects.filter(character=character)
        assert character.xp == (entries.aggregate(xp=Sum("amount"))["xp"] or 0), character
        earlier = entries.filter(award__created__lte=last.ended) if last else []
        earned[character.name] += character.xp - sum(entry.amount for entry in earlier)
    if "more" not in told.get("XP", ""):
        wanted = {f"{name} {xp:+,}" for name, xp in earned.items() if xp}
        assert set(filter(None, told.get("XP", "").split("; "))) == wanted
    fallen = told.get("The fallen", "").split("; ")
    namesakes = Counter(character.name for character in party)
    for character in party:
        if namesakes[character.name] > 1 or campaign.fighting:
            continue
        listed = {character.name: "dead", f"{character.name} (taken prisoner)": "prisoner"}
        fates = [listed[name] for name in fallen if name in listed]
        # Whoever fell on an earlier evening is in that one's recap.
        if fates or (not last and character.status in listed.values()):
            assert fates == [character.status], (character, fallen)
    table.checked["recap"] += 1


@contextmanager
def taken_back():
    with transaction.atomic():
        yield
        transaction.set_rollback(True)


def meaning(campaign):
    """Its rows, less what a file has no need to keep: gaps in an order, empty places and notes."""
    found = rows(campaign)
    del found["characters.Floor"]
    found["campaigns.Notebook"] = [row for row in found["campaigns.Notebook"] if row["text"]]
    for label, column in RESTATED.items():
        for row in found.get(label, ()):
            del row[column]
    return found


def download_loads(table):
    data = tour.download(table.gm)
    with taken_back():
        loaded = tour.load(table.gm, data)
        assert json.loads(tour.download(loaded)) == json.loads(data)
        copied = meaning(loaded.campaign)
        for label, original in meaning(table.campaign).items():
            assert len(copied[label]) == len(original), (label, copied[label], original)
            lost = [row for row in original if row not in copied[label]]
            assert not lost, (lost, [row for row in copied[label] if row not in original])
    table.checked["download"] += 1


def room_stays(table):
    """Through an edit that changes nothing, and through a split and a merge."""

    def whole():
        now = table.rows("room_id").get(pk=room.pk)
        lair = now.encounter
        return now.key, now.title, now.text, now.contents, lair.monsters, lair.treasure

    gm, rooms = table.gm, list(table.rows("room_id"))
    if not rooms:
        return
    room = table.pick([room for room in rooms if "\n\n" in room.text] or rooms)
    before = whole()
    table.story.append(f"checking room {room}")
    with taken_back():
        gm.do("edit-room", room, **gm.form("edit-room", room))
        assert whole() == before, (whole(), before)
        if starts := table.offered("split-room", room, field="start"):
            fields = {"start": table.pick(starts), "room_key": "999"}
            gm.do("split-room", room, **gm.form("split-room", room) | fields)
            gm.do("arrange-room", table.rows("room_id").last(), do="merge")
            assert whole() == before, (whole(), before)
            table.checked["room"] += 1
