"""A seeded campaign: what the benchmark asks for, and what it is told."""

from msgspec import Struct


class Plan(Struct, frozen=True):
    pcs: int = 6
    # How many stand in the running fight; with none there is no fight.
    monsters: int = 20
    # Each has six orcs, and a forecast of its own.
    encounters: int = 0
    past_fights: int = 0
    # This many in the ledger, and as many in the table log.
    entries: int = 0
    # The log is divided among this many, each with a recap.
    evenings: int = 0
    roster: int = 0
    # The monsters have powers, and everyone bears a condition.
    powers: bool = False
    # The attacks in each past fight.
    past_attacks: int = 10
    # The party stands in an adventure of this many.
    rooms: int = 0
    # It has a map, which the players have nearly all of.
    mapped: bool = False
    # The starter, with food for years.
    road: bool = False
    # The GM is the server's owner.
    owner: bool = False


class Seat(Struct, frozen=True):
    session: str
    # The GM's board, or a player's sheet.
    page: str


class Table(Struct, frozen=True):
    path: str
    # Empty with no fight running.
    fight: str
    gm: Seat
    players: list[Seat]
    encounters: list[str]
