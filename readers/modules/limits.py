"""Limits on a module's text. docs/limits.md states them."""

from rules.errors import Malformed

CHARACTERS = 3_000_000
PAGES = 500
ROOMS = 2_000
# Squares each way, in a generator's dungeon.
DUNGEON_SIDE = 400


def check_length(text: str) -> None:
    check_characters(len(text))


def check_characters(count: int) -> None:
    if count > CHARACTERS:
        raise Malformed(
            f"That is too much text: at most {CHARACTERS:,} characters. Bring it in as parts."
        )


def check_pages(count: int) -> None:
    if count > PAGES:
        raise Malformed(f"That is {count:,} pages: at most {PAGES}. Bring it in as parts.")


def check_rooms(count: int) -> None:
    if count > ROOMS:
        raise Malformed(f"That is {count:,} rooms: at most {ROOMS:,}. Bring it in as parts.")
