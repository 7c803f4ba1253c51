"""The line that a sheet copies, and reading it back."""

import re
from typing import NamedTuple

from rules import limits
from rules.characters.sheets import Sheet
from rules.errors import Malformed
from rules.items.gear import Weapon
from rules.rulesets import Ruleset

_LINE = re.compile(
    r"(?P<name>.+?) \(AC -?\d+ MV \S+ HD (?P<level>\d{1,3}) hp (?P<hp>\d{1,5}) #AT .*?\)\."
    r"(?: Class: (?P<class_name>.+?)\.)? Wears: (?P<worn>.+?)\. Wields: (?P<weapons>.+?\))"
    r"(?:\. XP: (?P<xp>-?\d[\d,]{0,14}))?(?:\. Spells: (?P<spells>.+?))?\.?"
)
_WEAPON = re.compile(
    r"(?P<name>.+?) \((?P<kind>[^,()]+)(?:, (?P<bonus>[-+]\d{1,2}))?(?P<silver>, silver)?\)(?:, |$)"
)
_BONUS = r"(?: ([-+]\d{1,2}))?"
_FROM_SCROLL = " (copied)"


class Copied(NamedTuple):
    sheet: Sheet
    # None where the line does not say.
    xp: int | None
    # Each learned spell's name, and whether it came from a scroll.
    spells: tuple[tuple[str, bool], ...]

    def __str__(self) -> str:
        xp = "" if self.xp is None else f" XP: {self.xp:,}."
        spells = "; ".join(name + _FROM_SCROLL * scroll for name, scroll in self.spells)
        return self.sheet.full_line + xp + (f" Spells: {spells}." if spells else "")


def read(ruleset: Ruleset, text: str) -> Copied | None:
    """None for any other line. Raises Malformed for one that this campaign's kit cannot equip."""
    found = _LINE.fullmatch(" ".join(text.split()))
    if not found:
        return None
    kit, class_name = ruleset.kit, found["class_name"] or ""
    outfits = {
        key: re.fullmatch(
            rf"{re.escape(armour.name)}{_BONUS}( and {re.escape(kit.shield.name)}{_BONUS})?",
            found["worn"],
        )
        for key, armour in ruleset.armours.items()
    }
    armour, worn = next(((key, worn) for key, worn in outfits.items() if worn), ("", None))
    weapons = tuple(
        Weapon(match["name"], match["kind"], int(match["bonus"] or 0), bool(match["silver"]))
        for match in _WEAPON.finditer(found["weapons"])
    )
    lacking = [weapon.kind for weapon in weapons if weapon.kind not in ruleset.weapon_kinds]
    lacking += [class_name] * (class_name not in ("", kit.class_named(class_name).name))
    if worn is None or lacking:
        raise Malformed(f"This campaign's kit has no {[*lacking, found['worn']][0]}.")
    sheet = Sheet(
        ruleset=ruleset,
        name=found["name"][: limits.NAME],
        level=int(found["level"]),
        hp=int(found["hp"]),
        max_hp=int(found["hp"]),
        armour=armour,
        armour_bonus=int(worn[1] or 0),
        shield=bool(worn[2]),
        shield_bonus=int(worn[3] or 0),
        weapons=weapons,
        class_name=class_name,
    )
    bonuses = (sheet.armour_bonus, sheet.shield_bonus, *(weapon.bonus for weapon in weapons))
    fits = 1 <= sheet.level <= limits.LEVEL and 1 <= sheet.hp <= limits.HP
    fits = fits and all(len(weapon.name) <= limits.NAME for weapon in weapons)
    if not fits or max(map(abs, bonuses)) > limits.ENCHANTMENT:
        raise Malformed("Its level, hit points, a name or an enchantment is past the limit.")
    names = found["spells"].split("; ") if found["spells"] else ()
    spells = tuple((name.removesuffix(_FROM_SCROLL), name.endswith(_FROM_SCROLL)) for name in names)
    return Copied(sheet, int(found["xp"].replace(",", "")) if found["xp"] else None, spells)
