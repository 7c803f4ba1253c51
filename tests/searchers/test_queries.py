"""The busiest pages make as many queries for a large table with a long past as for a new one."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.models import Character
from rules import limits
from tests.battle import Battle, everyone
from tests.factories import CharacterFactory, GmSeatFactory, ItemFactory, SeatFactory
from tests.visitor import Visitor

# With every die showing 1 they go after the party, and everyone misses.
GOBLINS = "{} goblins: AC 2, HD 1, hp 4, #AT 1, D 1-6, ML 12"
PORTER = "Porter: AC 2, HD 1, hp 4, #AT 1, D 1-4"


class Table:
    """A campaign with `size` of everything."""

    def __init__(self, size):
        self.size, self.gm = size, Visitor.at(GmSeatFactory())
        campaign = self.gm.campaign
        for _ in range(size):
            self.player = Visitor.at(SeatFactory(campaign=campaign))
            self.character = CharacterFactory(campaign=campaign, player=self.player.seat)
            ItemFactory.create_batch(size, character=self.character)
            ItemFactory(character=None, holder="pile", campaign=campaign)
        for _ in range(size):
            self.gm.do("hire", paste=PORTER)
            self.gm.do("new-encounter", name="Den", paste=GOBLINS.format(2))
            self.gm.do("dice", dice="3d6")
            battle = Battle.start(self.gm, GOBLINS.format(2))
            battle.kill("Goblin 1", "Goblin 2")
            battle.end()

    def fight(self):
        self.battle = Battle.start(self.gm, GOBLINS.format(4 * self.size))
        for _ in range(self.size):
            self.battle.turn("round")


PAGES = {
    "board": lambda table: table.gm.reads("fight"),
    "dashboard": lambda table: table.gm.reads("table"),
    "sheet": lambda table: table.player.reads("sheet", table.character),
    "ledger": lambda table: table.gm.reads("ledger"),
    "character's ledger": lambda table: table.player.reads("character-ledger", table.character),
    "party": lambda table: table.player.reads("party"),
    "loot": lambda table: table.gm.reads("loot"),
    "journal": lambda table: table.gm.reads("journal"),
    "search": lambda table: table.gm.reads("find", q="goblin"),
    "log": lambda table: table.player.reads("log"),
}


@pytest.fixture
def tables(db, rolls):
    rolls()
    small, large = Table(1), Table(5)
    assert len(everyone(large.gm.campaign)) == 10
    assert large.gm.campaign.awards.count() == 5
    return small, large


def queries(act, table):
    with CaptureQueriesContext(connection) as captured:
        act(table)
    return len(captured)


def queries_by_page(table):
    return {name: queries(read, table) for name, read in PAGES.items()}


def test_pages_between_fights_make_no_more_queries_as_the_campaign_grows(tables):
    small, large = tables

    assert queries_by_page(large) == queries_by_page(small)


def test_pages_in_a_fight_make_no_more_queries_as_it_grows(tables):
    small, large = tables
    small.fight()
    large.fight()

    assert queries_by_page(large) == queries_by_page(small)


@pytest.mark.parametrize("do", ["attack", "round", "undo"])
def test_a_turn_makes_no_more_queries_as_the_fight_grows(tables, do):
    small, large = tables
    small.fight()
    large.fight()

    def turn(table):
        table.battle.turn(do)

    assert queries(turn, large) == queries(turn, small)


def test_back_to_town_reads_the_packs_once_however_many_there_are(tables):
    def item_reads(table):
        with CaptureQueriesContext(connection) as captured:
            table.gm.do("back-to-town", **table.gm.form("back-to-town") | {"rest": "none"})
        return sum('FROM "characters_item"' in query["sql"] for query in captured)

    small, large = tables

    assert item_reads(large) == item_reads(small)


def test_the_party_page_reads_the_items_of_the_most_characters_there_can_be(gm, humphrey):
    ItemFactory(character=humphrey)
    Character.objects.bulk_create(
        Character(campaign=gm.campaign, name="Odo", hp=0, max_hp=1, status="dead", died_at=0)
        for _ in range(limits.CHARACTERS - 1)
    )

    assert "1/8 slots" in gm.reads("party")
