"""No sequence of moves makes or loses an item or a coin, overfills a pack, or pays XP twice."""

import random
from collections import Counter

from characters.items import inventory
from characters.models import Character, Item
from rules.items.gear import ARMOURS
from rules.rulesets import Switches
from tests.characters.holdings import COINS
from tests.factories import CharacterFactory

TREASURE = [
    COINS,
    {"kind": "tiny", "name": "gems", "value": 50},
    {"kind": "gear", "name": "idol", "value": 300},
    {"kind": "gear", "name": "rope", "value": 0},
]
MOVES = {"find": 4, "take": 7, "give": 8, "split": 2, "spend": 2, "rearm": 1, "mark": 2, "strip": 1}


class Evening:
    """Sends random requests, sound or not, and keeps its own books of what should exist."""

    def __init__(self, gm, players, seed):
        self.gm, self.players, self.random = gm, players, random.Random(seed)
        self.expected = Counter()
        self.xp_to_be_had = 0

    def someone(self):
        return self.random.choice([self.gm, self.gm, *self.players])

    def character(self):
        return self.random.choice(self.gm.campaign.characters.all())

    def send(self, name, holders, **data):
        """Returns the item as it was and how many were asked for, if it went through."""
        if not (items := Item.objects.filter(holder__in=holders)):
            return None
        item = self.random.choice(items)
        count = self.random.choice([1, item.count, self.random.randint(1, item.count + 1)])
        status = self.someone().post(name, item, count=count, **data).status_code
        assert status in (204, 403, 422)
        return (item, count) if status == 204 else None

    def find(self):
        thing = self.random.choice(TREASURE)
        count = self.random.randint(1, 900 if thing["kind"] == "tiny" else 3)
        self.gm.do("add-loot", **thing, count=count)
        self.expected[thing["name"]] += count
        self.xp_to_be_had += count * thing["value"]
        return True

    def take(self):
        return self.send("take", ["pile", "stash"], to=self.character().pk)

    def give(self):
        to = self.random.choice(["pile", "stash", self.character().pk, self.character().pk])
        return self.send("give", ["pack"], to=to)

    def split(self):
        return self.someone().post("split-coins").status_code == 204

    def spend(self):
        if spent := self.send("drop", Item.Holder.values):
            item, count = spent
            self.expected[item.name] -= count
            self.xp_to_be_had -= count * item.value * item.earns_xp
        return spent

    def rearm(self):
        """What the GM names is given only if it is not owned."""
        armour, wearer = self.random.choice(list(ARMOURS)), self.character()
        owned = {item.name for item in inventory.belongings(wearer)}
        self.expected.update({armour, "sword"} - owned - {"none"})
        return self.gm.do("gear", wearer, armour=armour, weapon1="sword")

    def mark(self):
        status = self.random.choice(["active"] * 4 + Character.Status.values)
        return self.gm.post("status", self.character(), status=status).status_code == 204

    def strip(self):
        victim = self.character()
        self.gm.post("status", victim, status="dead")
        self.gm.do("strip", victim)
        return self.gm.do("status", victim, status="active")


def loads(campaign):
    return [
        inventory.load(character, character.items.all()) for character in campaign.characters.all()
    ]


def xp_paid(campaign):
    left_over = sum(campaign.awards.values_list("left_over", flat=True))
    return left_over + sum(campaign.characters.values_list("xp", flat=True))


def test_random_moves_keep_every_item_coin_and_point_of_xp(
    campaign, gm, player, fellow, humphrey, mara
):
    campaign.switches = Switches(treasure_xp="beside")
    campaign.save()
    CharacterFactory(campaign=campaign, armour="plate")
    evening, worked = Evening(gm, [player, fellow], seed=0), set()
    evening.expected.update(Item.objects.values_list("name", flat=True))

    for move in evening.random.choices(list(MOVES), list(MOVES.values()), k=200):
        before = loads(campaign)
        if getattr(evening, move)():
            worked.add(move)

        items, found = list(Item.objects.all()), Counter()
        for item in items:
            found[item.name] += item.count
        assert found == evening.expected, move
        unpaid = sum(item.worth for item in items if item.earns_xp)
        assert xp_paid(campaign) + unpaid == evening.xp_to_be_had, move
        for old, new in zip(before, loads(campaign), strict=True):
            no_fuller = new.items <= old.items and new.tiny <= old.tiny
            assert not new.overloaded or no_fuller or move == "rearm", move

    assert worked == set(MOVES)
    assert xp_paid(campaign) > 0
