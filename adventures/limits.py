"""An adventure's limits. docs/limits.md states each of them."""

from rules.adventures.limits import CHARACTERS, ROOMS

ADVENTURE_ROOMS = ROOMS
ADVENTURE_TEXT = CHARACTERS
ADVENTURE_PICTURES = 60
PICTURE_PIXELS = 200_000_000
PICTURE_SIDE = 3_000
ROOM_KEY = 20
TABLE_ROWS = 500
