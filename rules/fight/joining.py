"""Turning sheets and monsters into combatants with names of their own."""

import re
from collections.abc import Container

from msgspec.structs import replace

from rules import limits
from rules.dice import Roller
from rules.errors import Illegal
from rules.events import Joined
from rules.fight import order
from rules.fight.commands import Join
from rules.fight.scene import Scene
from rules.fight.state import Combatant
from rules.monsters import Group
from rules.sheets import Sheet

IRREGULAR = {
    "wolves": "wolf", "elves": "elf", "dwarves": "dwarf", "thieves": "thief", "men": "man",
    "mice": "mouse", "oxen": "ox", "zombies": "zombie", "pixies": "pixie",
    "nixies": "nixie", "brownies": "brownie", "cyclopes": "cyclops", "fungi": "fungus",
    "genies": "genie", "kelpies": "kelpie", "valkyries": "valkyrie",
}  # fmt: skip
NOT_PLURAL = re.compile(r"(ss|us|is|os|cyclops|['’]s)$|\b(of|the|with|from|in)\b|[(,]", re.I)
ENDINGS = (
    (re.compile(r"(?<=[^aeiou])ies$", re.I), "y"),
    (re.compile(r"(?<=ch|sh|ss|.x)es$", re.I), ""),
    (re.compile(r"s$", re.I), ""),
)


def singular(name: str) -> str:
    """Modules name a group ("6 goblins"); the board names each ("Goblin 3")."""
    lower = name.lower()
    for plural, one in IRREGULAR.items():
        if lower.endswith(plural) and not lower.endswith("specimen"):
            stem = name[: len(name) - len(plural) + 1]
            return stem + (one[1:].upper() if name.isupper() else one[1:])
    if NOT_PLURAL.search(name):
        return name
    for ending, replacement in ENDINGS:
        if ending.search(name):
            return ending.sub(replacement, name) or name
    return name


def member(sheet: Sheet) -> Combatant:
    return Combatant(
        sheet.name,
        "party",
        sheet.level,
        sheet.ac,
        sheet.guard,
        sheet.hp,
        sheet.max_hp,
        routines=tuple((blow,) for blow in sheet.blows),
        places=sheet.attacks,
        status="standing" if sheet.hp else "down",
        weapon=sheet.best_weapon,
    )


def name_for_one(group: Group) -> str:
    name = singular(group.monster.name) if group.count.high > 1 else group.monster.name
    return (name[:1].upper() + name[1:])[: limits.NAME]


def number_appearing(group: Group, roller: Roller) -> int:
    return max(1, group.count.roll(roller).total)


def free_name(taken: Container[str], base: str, *, numbered: bool) -> str:
    """In a fight numbers are never reused, since nobody is ever dropped from its list."""
    if not numbered and base not in taken and f"{base} 1" not in taken:
        return base
    number = 2 if base in taken else 1
    while f"{base} {number}" in taken:
        number += 1
    return f"{base} {number}"


def enter(scene: Scene, one: Combatant) -> None:
    if len(scene.by_name) >= limits.COMBATANTS:
        raise Illegal(f"A fight holds at most {limits.COMBATANTS} combatants.")
    scene.fight.combatants.append(one)
    scene.by_name[one.name] = one
    if one.standing:
        order.admit(scene, one)


def enter_group(scene: Scene, group: Group) -> None:
    base, fight = name_for_one(group), scene.fight
    monster = replace(group.monster, name=base)
    count = number_appearing(group, scene.roller)
    if monster not in fight.kinds:
        fight.kinds.append(monster)
    kind = fight.kinds.index(monster)
    ac = scene.ruleset.pick_ac(descending=monster.ac_descending, ascending=monster.ac_ascending)
    # A monster with no attack still gets a place, for the GM to play.
    places = len(monster.routines[0]) if monster.routines else 1
    hidden = group.hidden and not group.ally
    names = []
    for index in range(count):
        max_hp = monster.hp_of(index, scene.roller)
        one = Combatant(
            free_name(scene.by_name, base, numbered=count > 1),
            "party" if group.ally else "monsters",
            monster.hit_dice.level,
            ac,
            ac,
            min(group.hp_left[index], max_hp) if index < len(group.hp_left) else max_hp,
            max_hp,
            monster.routines,
            places,
            kind,
            hidden=hidden,
            fearless=monster.fearless,
            xp_paid=group.xp_paid,
        )
        enter(scene, one)
        names.append(one.name)
    scene.events.append(Joined(tuple(names), group.ally, secret=hidden))


def join(scene: Scene, command: Join) -> None:
    """Members come first and in order, so that callers can tell who got which name."""
    if not command.members and not command.groups:
        raise Illegal("Pick someone to join the fight.")
    names = []
    for one in command.members:
        names.append(free_name(scene.by_name, one.name, numbered=False))
        enter(scene, replace(one, name=names[-1]))
    if names:
        scene.events.append(Joined(tuple(names), True))
    for group in command.groups:
        enter_group(scene, group)
