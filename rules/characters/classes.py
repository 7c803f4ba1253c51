"""A class in words, and where a sheet goes past its limits."""

from collections.abc import Sequence

from rules.characters.sheets import Sheet
from rules.items import gear
from rules.kits import CharacterClass, Kit


def either(words: Sequence[str], joint: str = "or") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def gifts(one: CharacterClass) -> list[str]:
    """What it gives and lacks, beyond its hit die, XP and gear."""
    using = f" with {either(one.to_hit_with)}" if one.to_hit_with else ""
    bonuses = (
        (one.to_hit, f"to hit{using}"),
        (one.to_damage, "to damage"),
        (one.to_stunts, "on stunts"),
        (one.to_saves, "on saves"),
        (one.to_initiative, "on initiative"),
    )
    parts = (
        one.spells and f"{one.spells}'s spells",
        one.turns_undead and "turns undead",
        *(f"{_signed(bonus)} {what}" for bonus, what in bonuses if bonus),
        one.immunities and f"immune to {either(one.immunities, 'and')}",
        one.sees_in_dark and "sees in the dark",
        not one.gains_attacks and "one attack",
        not one.cleaves and "no cleave",
        one.top_fighting_level and f"fights as level {one.top_fighting_level} at most",
        one.top_level and f"top level {one.top_level}",
    )
    return [part for part in parts if isinstance(part, str) and part]


def hit_die_text(one: CharacterClass) -> str:
    return f"d{one.hit_die}" + (f"+{one.hp_per_die}" if one.hp_per_die else "")


def summary(one: CharacterClass) -> str:
    """One line, for whoever is choosing."""
    return " · ".join([f"{hit_die_text(one)} hp", f"{one.level_cost:,} XP × level", *gifts(one)])


def gear_text(kit: Kit, one: CharacterClass) -> str:
    picks = kit.picks_of(one)
    armour = either(one.armours) if one.armours else "any armour"
    weapons = list(one.weapons or ["any weapon"]) + [kit.shield.name] * one.shield
    return f"{armour}; {picks} pick{'' if picks == 1 else 's'} of {either(weapons)}"


def objections(sheet: Sheet) -> list[str]:
    """Only the GM may set these aside."""
    kit, theirs = sheet.ruleset.kit, sheet.character_class
    a_class = f"{'An' if theirs.name[0].lower() in 'aeiou' else 'A'} {theirs.name}"
    who = a_class if kit.has_classes else "A character"
    found = []
    # Anyone may be left with nothing.
    if sheet.worn[0] != kit.armours[0] and not theirs.may_wear(sheet.worn[0]):
        only = "" if theirs.armours == (gear.NO_ARMOUR,) else "only "
        found.append(f"{who} wears {only}{either(theirs.armours)}, not {sheet.worn[0].name}.")
    if sheet.shield and not theirs.shield:
        found.append(f"{who} has no {kit.shield.name}.")
    found += [
        f"{who} uses only {either(theirs.weapons)}, not {weapon.name}."
        for weapon in sheet.weapons
        if weapon != kit.fist and not theirs.may_wield(weapon)
    ]
    if (used := len(sheet.weapons) + sheet.shield) > sheet.picks:
        counting = f", counting the {kit.shield.name}" if sheet.shield else ""
        picks = f"{sheet.picks} pick{'' if sheet.picks == 1 else 's'}"
        found.append(f"{who} has {picks}, not {used}{counting}.")
    return found


def new_objections(before: Sheet | None, after: Sheet) -> list[str]:
    """What the GM once allowed stays allowed."""
    allowed = objections(before) if before else []
    return [one for one in objections(after) if one not in allowed]
