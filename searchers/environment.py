"""Reads the two addresses that a host may set. A bad one ends the command with one line."""

import sys
from importlib.util import find_spec
from typing import Any
from urllib.parse import SplitResult, urlsplit

import environ

# A connection for each of Django's threads, one for the live poller, and one to spare.
POOL = {"min_size": 1, "max_size": 14, "timeout": 10}


def postgresql(url: str) -> dict[str, Any]:
    # The URL holds a password, so no message repeats it.
    malformed = "DATABASE_URL must look like postgres://user:password@host:5432/name."
    if not url.startswith(("postgres://", "postgresql://")):
        sys.exit(malformed)
    if not (find_spec("psycopg") and find_spec("psycopg_pool")):
        sys.exit("DATABASE_URL needs PostgreSQL's driver: install Searchers' [postgres] extra.")
    try:
        database: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        sys.exit(malformed)
    if not database.get("NAME"):
        sys.exit(malformed)
    database["OPTIONS"] = {"connect_timeout": 5, **database.get("OPTIONS", {}), "pool": POOL}
    # A restart of PostgreSQL leaves dead connections in the pool.
    return database | {"CONN_HEALTH_CHECKS": True}


def public_address(url: str) -> SplitResult:
    malformed = f"SEARCHERS_URL must look like https://searchers.example.org, not {url!r}."
    try:
        parts = urlsplit(url.lower().rstrip("/"))
    except ValueError:
        sys.exit(malformed)
    if parts.scheme not in ("http", "https") or not parts.hostname or any(parts[2:]):
        sys.exit(malformed)
    return parts
