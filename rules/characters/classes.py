"""A class in words, and where a sheet goes past its limits."""

from collections.abc import Sequence

from rules.characters.sheets import Sheet
from rules.items import gear
from rules.kits import CharacterClass, Kit


def either(words: Sequence[str], joint: str = "or") -> str:
    return f"{', '.join(words[:-1])} {joint} {words[-1]}" if len(words) > 1 else "".join(words)


def _signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def gifts(character_class: CharacterClass) -> list[str]:
    """What it gives and lacks, beyond its hit die, XP and gear."""
    using = f" with {either(character_class.to_hit_with)}" if character_class.to_hit_with else ""
    bonuses = (
        (character_class.to_hit, f"to hit{using}"),
        (character_class.to_damage, "to damage"),
        (character_class.to_stunts, "on stunts"),
        (character_class.to_saves, "on saves"),
        (character_class.to_initiative, "on initiative"),
    )
    parts = (
        character_class.spells and f"{character_class.spells}'s spells",
        character_class.turns_undead and "turns undead",
        *(f"{_signed(bonus)} {what}" for bonus, what in bonuses if bonus),
        character_class.immunities and f"immune to {either(character_class.immunities, 'and')}",
        character_class.sees_in_dark and "sees in the dark",
        not character_class.gains_attacks and "one attack",
        not character_class.cleaves and "no cleave",
        character_class.top_fighting_level
        and f"fights as level {character_class.top_fighting_level} at most",
        character_class.top_level and f"top level {character_class.top_level}",
    )
    return [part for part in parts if isinstance(part, str) and part]


def hit_die_text(character_class: CharacterClass) -> str:
    return f"d{character_class.hit_die}" + (
        f"+{character_class.hp_per_die}" if character_class.hp_per_die else ""
    )


def summary(character_class: CharacterClass) -> str:
    """One line, for whoever is choosing."""
    return " · ".join(
        [
            f"{hit_die_text(character_class)} hp",
            f"{character_class.level_cost:,} XP × level",
            *gifts(character_class),
        ]
    )


def gear_text(kit: Kit, character_class: CharacterClass) -> str:
    picks = kit.picks_of(character_class)
    armour = either(character_class.armours) if character_class.armours else "any armour"
    weapons = (
        list(character_class.weapons or ["any weapon"]) + [kit.shield.name] * character_class.shield
    )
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
    if (used := sum(weapon != kit.fist for weapon in sheet.weapons) + sheet.shield) > sheet.picks:
        counting = f", counting the {kit.shield.name}" if sheet.shield else ""
        picks = f"{sheet.picks} pick{'' if sheet.picks == 1 else 's'}"
        found.append(f"{who} has {picks}, not {used}{counting}.")
    return found


def new_objections(before: Sheet | None, after: Sheet) -> list[str]:
    """What the GM once allowed stays allowed."""
    allowed = objections(before) if before else []
    return [objection for objection in objections(after) if objection not in allowed]
