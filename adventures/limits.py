"""An adventure's limits. docs/limits.md states each of them."""

from readers.modules.limits import CHARACTERS, ROOMS

ADVENTURE_ROOMS = ROOMS
ADVENTURE_TEXT = CHARACTERS
ADVENTURE_PICTURES = 60
CAMPAIGN_PICTURE_BYTES = 200_000_000
ROOM_KEY = 20
TABLE_ROWS = 500
