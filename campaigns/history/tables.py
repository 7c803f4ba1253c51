"""What the history knows of each table. A new table or column is recorded by default."""

from functools import cache
from typing import Any, NamedTuple

from django.apps import apps
from django.db import connection
from django.db.models import ForeignKey, Model

CAMPAIGNS = "campaigns_campaign"
LOG = "campaigns_logentry"
# Recorded so that they can be reversed, since the ledger only grows.
AWARDS = "characters_award"

_APPS = ("campaigns", "characters", "encounters", "adventures")
# Seats, links, sign-ins, written notes and the ledger.
_LEFT_ALONE = frozenset(
    "User Membership SignInLink OpenSignUp Arrival ReturnRequest Receipt Entrance Notebook"
    " HistoryStep LedgerEntry Haul".split()
)
_COLUMNS_LEFT_ALONE = {
    "Campaign": "revision access_revision invitation display address archived draft_since",
    "Character": "player_id offered notes xp asked_roll asked_modifier asked_for asked_in_secret",
    "Evening": "title recap",
    "KeyedRoom": "note",
    "Fight": "revision plain_at plain_but_for",
    "PlayersMap": "revealed_at",
}


class Table(NamedTuple):
    model: type[Model]
    columns: tuple[str, ...]
    left_alone: frozenset[str]
    # By column: the rows that its own belong to, apart from the campaign.
    parents: dict[str, "ForeignKey[Any, Any]"]


@cache
def recorded() -> dict[str, Table]:
    """By the table's name."""
    return {
        model._meta.db_table: _table(model)
        for label in _APPS
        for model in apps.get_app_config(label).get_models()
        if model.__name__ not in _LEFT_ALONE and not model._meta.proxy
    }


def _table(model: type[Model]) -> Table:
    fields = [field for field in model._meta.fields if not field.primary_key]
    return Table(
        model,
        tuple(str(field.column) for field in fields),
        frozenset(_COLUMNS_LEFT_ALONE.get(model.__name__, "").split()),
        {
            str(field.column): field
            for field in fields
            if isinstance(field, ForeignKey) and parent_of(field) != CAMPAIGNS
        },
    )


def parent_of(key: "ForeignKey[Any, Any]") -> str:
    return str(key.target_field.model._meta.db_table)


@cache
def pointing_at(table: str) -> list[tuple[str, "ForeignKey[Any, Any]"]]:
    return [
        (name, key)
        for name, child in recorded().items()
        for key in child.parents.values()
        if parent_of(key) == table
    ]


def quoted(*names: str) -> str:
    return ", ".join(map(connection.ops.quote_name, names))
