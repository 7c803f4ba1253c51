"""The id by which a room knows a monster or treasure, through corrections and play."""

import secrets
from typing import TypeVar

from msgspec.structs import replace

from rules.items.treasure import Find
from rules.monsters.stats import Group

Stocked = TypeVar("Stocked", Group, Find)


def with_new_origin(stocked: Stocked) -> Stocked:
    return replace(stocked, origin=secrets.token_hex(5))


def with_origin(stocked: Stocked) -> Stocked:
    return stocked if stocked.origin else with_new_origin(stocked)
