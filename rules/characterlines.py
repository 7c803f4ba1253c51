"""Reading back the line that a sheet copies, which `Sheet.full_line` writes."""

import re

from rules import limits
from rules.errors import Malformed
from rules.gear import Weapon
from rules.rulesets import Ruleset
from rules.sheets import Sheet

_LINE = re.compile(
    r"(?P<name>.+?) \(AC -?\d+ MV \S+ HD (?P<level>\d{1,3}) hp (?P<hp>\d{1,5}) #AT .*?\)\."
    r"(?: Class: (?P<class_name>.+?)\.)? Wears: (?P<worn>.+?)\. Wields: (?P<weapons>.+\))\.?"
)
_WEAPON = re.compile(
    r"(?P<name>.+?) \((?P<kind>[^,()]+)(?:, (?P<bonus>[-+]\d{1,2}))?(?P<silver>, silver)?\)(?:, |$)"
)
_BONUS = r"(?: ([-+]\d{1,2}))?"


def read(ruleset: Ruleset, text: str) -> Sheet | None:
    """None for any other line. Raises Malformed for one that this campaign's kit cannot equip."""
    found = _LINE.fullmatch(" ".join(text.split()))
    if not found:
        return None
    kit, class_name = ruleset.kit, found["class_name"] or ""
    outfits = {
        key: re.fullmatch(
            rf"{re.escape(one.name)}{_BONUS}( and {re.escape(kit.shield.name)}{_BONUS})?",
            found["worn"],
        )
        for key, one in ruleset.armours.items()
    }
    armour, worn = next(((key, worn) for key, worn in outfits.items() if worn), ("", None))
    weapons = tuple(
        Weapon(one["name"], one["kind"], int(one["bonus"] or 0), bool(one["silver"]))
        for one in _WEAPON.finditer(found["weapons"])
    )
    lacking = [one.kind for one in weapons if one.kind not in ruleset.weapon_kinds]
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
    bonuses = (sheet.armour_bonus, sheet.shield_bonus, *(one.bonus for one in weapons))
    fits = 1 <= sheet.level <= limits.LEVEL and 1 <= sheet.hp <= limits.HP
    fits = fits and all(len(one.name) <= limits.NAME for one in weapons)
    if not fits or max(map(abs, bonuses)) > limits.ENCHANTMENT:
        raise Malformed("Its level, hit points, a name or an enchantment is past the limit.")
    return sheet
