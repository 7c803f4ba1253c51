"""The pages that stay open at a table."""

from tests.searchers.access.expected import ANYONE, GM, PAGE, SHEET, TABLE

RULES = [
    (ANYONE, PAGE, "display display-stream display-map"),
    (TABLE, PAGE, "table party stream known-map"),
    (SHEET, PAGE, "sheet"),
    ({GM}, PAGE, "fight combatant"),
]
