"""An adventure's limits. docs/limits.md states each of them."""

from readers.modules.limits import CHARACTERS, ROOMS

ADVENTURE_ROOMS = ROOMS
ADVENTURE_TEXT = CHARACTERS
ADVENTURE_PICTURES = 60
CAMPAIGN_PICTURE_BYTES = 200_000_000
REVIEW_STEPS = 100
ROOM_KEY = 20
ROOM_PAGES = 4
TABLE_ROWS = 500
# When a map is taken. Each costs about a tenth of a second.
SHAPES_PROPOSED = 150
