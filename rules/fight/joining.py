"""Turning sheets and monsters into combatants with names of their own."""

import re
from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from rules import conditions, limits
from rules.characters.sheets import Sheet
from rules.dice import Roller
from rules.effects import DANGERS, DangerSize, Spell
from rules.errors import Illegal
from rules.events import Joined
from rules.fight import naming, order
from rules.fight.commands import Join
from rules.fight.scene import Scene
from rules.fight.state import Combatant, Traits
from rules.monsters import powers
from rules.monsters.stats import Group, Monster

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
# What modules call the wounds that our list calls grave.
SERIOUS = frozenset(("serious", "critical"))


def singular(name: str) -> str:
    """Modules name a group ("6 goblins"); the board names each ("Goblin 3")."""
    lower = name.lower()
    for plural, single in IRREGULAR.items():
        if lower.endswith(plural) and not lower.endswith("specimen"):
            stem = name[: len(name) - len(plural) + 1]
            return stem + (single[1:].upper() if name.isupper() else single[1:])
    if NOT_PLURAL.search(name):
        return name
    for ending, replacement in ENDINGS:
        if ending.search(name):
            return ending.sub(replacement, name) or name
    return name


def member(sheet: Sheet, spells: Sequence[Spell] = (), spell_levels_used: int = 0) -> Combatant:
    traits = Traits(
        fights_as=sheet.character_class.top_fighting_level,
        cleaves=sheet.cleaves,
        save_bonus=sheet.save_bonus,
        initiative_bonus=sheet.initiative_bonus,
        immunities=sheet.immunities,
        turns_undead=sheet.turns_undead,
        spells=tuple(spells),
        spell_levels=sheet.spell_levels,
    )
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
        traits=traits,
        conditions=sheet.conditions,
        spell_levels_used=spell_levels_used,
    )


def name_for_one(group: Group) -> str:
    name = singular(group.monster.name) if group.count.high > 1 else group.monster.name
    return (name[:1].upper() + name[1:])[: limits.NAME]


def number_appearing(group: Group, roller: Roller) -> int:
    return max(1, group.count.roll(roller).total)


def spell_named(name: str, spell_list: Sequence[Spell]) -> Spell | None:
    """The listed spell that a module's name stands for, or a cure turned round."""
    printed = re.findall(r"\w+", name.casefold())
    if SERIOUS.intersection(printed):
        printed.append("grave")
    spell = _listed(name, printed, spell_list)
    if spell or not printed or printed[0] not in ("cause", "inflict"):
        return spell
    cure = _listed("", ["cure", *printed[1:]], spell_list)
    if not cure or not cure.healing:
        return None
    mean = cure.healing.mean
    size = min(get_args(DangerSize), key=lambda size: abs(DANGERS[size].mean - mean))
    return Spell(name.capitalize(), cure.level, fighting=True, save=True, danger=size)


def _listed(name: str, printed: list[str], spell_list: Sequence[Spell]) -> Spell | None:
    """Modules print "charm person" or "cure light wounds" for our Charm and Cure Wounds."""
    letters = re.sub(r"\W", "", name.casefold())
    fitting = []
    for spell in spell_list:
        words = re.findall(r"\w+", spell.name.casefold())
        if "".join(words) == letters:
            return spell
        if words[:1] == printed[:1] and set(words) <= set(printed):
            fitting.append(spell)
    return max(fitting, key=lambda spell: len(spell.name), default=None)


def traits_of(monster: Monster, spell_list: Sequence[Spell] = ()) -> Traits:
    """A spell that is not in the list has only its name, for the GM to play."""
    spells: list[Spell] = []
    for power in monster.powers:
        if power.kind == "spell":
            spell = spell_named(power.name, spell_list) or Spell(power.name.capitalize())
            spells += [spell] * max(1, power.amount)
    return Traits(immunities=powers.immunities(monster.powers), spells=tuple(spells))


def enter(scene: Scene, combatant: Combatant) -> None:
    if len(scene.by_name) >= limits.COMBATANTS:
        raise Illegal(f"A fight holds at most {limits.COMBATANTS} combatants.")
    if combatant.standing and conditions.puts_out(combatant.conditions):
        combatant.status = "put out"
    scene.fight.combatants.append(combatant)
    scene.by_name[combatant.name] = combatant
    if combatant.standing:
        order.admit(scene, combatant)


def enter_group(scene: Scene, group: Group, spell_list: Sequence[Spell] = ()) -> None:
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
    traits = traits_of(monster, spell_list)
    names = []
    for index in range(count):
        max_hp = monster.hp_of(index, scene.roller)
        if hidden:
            name = naming.in_hiding(scene, base, lettered=count > 1)
        else:
            name = naming.in_view(scene, base, numbered=count > 1)
        combatant = Combatant(
            name,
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
            traits=traits,
            conditions=group.conditions,
            unnamed=hidden,
            used=group.used if group.used_on == fight.day else (),
            origin=group.origin,
        )
        enter(scene, combatant)
        names.append(combatant.name)
    scene.events.append(Joined(tuple(names), group.ally, secret=hidden))


def join(scene: Scene, command: Join) -> None:
    """Members come first and in order, so that callers can tell who got which name."""
    if not command.members and not command.groups:
        raise Illegal("Pick someone to join the fight.")
    scene.fight.day = command.day or scene.fight.day
    names = []
    for member in command.members:
        names.append(naming.in_view(scene, member.name, numbered=False))
        enter(scene, replace(member, name=names[-1]))
    if names:
        scene.events.append(Joined(tuple(names), True))
    for group in command.groups:
        enter_group(scene, group, command.spells)
