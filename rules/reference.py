"""The rules in words, for a campaign's own rules page, with numbers from the rules' values."""

from rules import clock, effects
from rules.characters import classes, experience, sheets
from rules.exploring.lights import BURNS
from rules.fight import attacks, morale, order
from rules.items import carrying, gear
from rules.kits.values import capital
from rules.monsters import stats
from rules.rulesets import Ruleset

SWITCHES = {
    "ties_hit": ("Ties hit", "In Pretty Much, meeting the AC is enough; you need not beat it."),
    "full_first_hp": ("Full hp at level 1", "New characters start with the most the die allows."),
    "keep_order": ("Keep round 1's order", "Initiative is rolled once a fight, not every round."),
    "flat_levels": ("Faster levels", "Levels come at 2,000, 4,000, 6,000 XP in all, and so on."),
    "treasure_xp": ("XP for treasure", "1 XP for each gold piece carried to the stash at home."),
}
TREASURE_XP = {"off": "No", "beside": "Beside monster XP", "instead": "Instead of monster XP"}


def switches(ruleset: Ruleset) -> list[str]:
    """One that is off is only named, so that it is not taken for a rule."""
    lines, off = [], []
    for name, (label, meaning) in SWITCHES.items():
        value = getattr(ruleset.switches, name)
        if value in (False, "off"):
            off.append(label)
        else:
            state = TREASURE_XP[value].lower() if isinstance(value, str) else "on"
            lines.append(f"{label}: {state}. {meaning}")
    return lines + [f"Not in force: {'; '.join(off)}."] * bool(off)


def sections(ruleset: Ruleset, *, exploring: bool = False) -> dict[str, list[str]]:
    found = {
        "Rolls": rolls(ruleset),
        "Characters": characters(ruleset),
        "Classes": _classes(ruleset),
        "Fights": fights(ruleset),
        "Rest, dangers and magic": rest_and_magic(ruleset),
        "Experience": xp(ruleset),
        "Switches": switches(ruleset),
        "Our rulings": rulings(),
        "Our rulings on conditions and powers": _POWERS,
        "Our rulings on exploring": _EXPLORING if exploring else [],
    }
    return {heading: lines for heading, lines in found.items() if lines}


_POWERS = [
    "Rounds count down as a round ends, and end with the fight. Turns count on the clock. "
    "Someone put out, as by sleep, cannot act.",
    "Poison: save or take 1d8. Paralysis: save or out for 2d4 turns. A grip deals its damage each "
    "round. A drain lowers your level at once; the GM says if it lasts.",
    "Some monsters are harmed only by silver or magic. Spells and dangers always harm. "
    "Undead ignore sleep, charm, hold and poison.",
    "Someone who stays behind is attacked last, and uses only weapons that reach.",
]
_EXPLORING = [
    "Entering a room takes a turn, and so does the time after a fight. Monsters may wander in "
    "every second turn, and during a rest.",
    f"A torch burns {BURNS['torch']} turns, and a lantern {BURNS['lantern']} on a flask of oil. "
    "A party with a light surprises nobody.",
    "The pile stays in the room where it lies. In town, treasure sells for its worth and listed "
    "gear for half its price.",
]


def _classes(ruleset: Ruleset) -> list[str]:
    kit = ruleset.kit
    lines = [
        f"{capital(character_class.name)}: {classes.summary(character_class)}. "
        f"{capital(classes.gear_text(kit, character_class))}."
        for character_class in (kit.classes if kit.has_classes else ())
    ]
    if kit.has_casters:
        lines.append(
            "Our ruling: a caster has a spell level a day for each level, and casts nothing above "
            "half their level, rounded up. A night's rest restores them."
        )
    if any(character_class.turns_undead for character_class in kit.classes):
        lines.append(
            "Our ruling: turning takes a place, once a fight. Each undead of up to your level + 1 "
            "checks morale."
        )
    return lines


def rolls(ruleset: Ruleset) -> list[str]:
    d10 = f" For {ruleset.d10_stunt} ones, a d10." if ruleset.d10_stunt else ""
    return [
        f"Attack: {ruleset.attack.text}, with the target's {ruleset.direction} AC.",
        f"Stunt (sneak, hide, climb, swim): {ruleset.stunt.text}, with your own AC.{d10}",
        f"Save, or any other check: {ruleset.save.text}.",
        "A 1 or a 20 is nothing special. A +1 always helps.",
    ]


def characters(ruleset: Ruleset) -> list[str]:
    def ac(descending: int, ascending: int) -> int:
        return ruleset.pick_ac(descending=descending, ascending=ascending)

    armours = ", ".join(
        f"{armour.name} {ac(armour.ac_descending, armour.ac_ascending)} / {armour.movement}"
        for armour in ruleset.armours.values()
    )
    shield, kit = ruleset.shield, ruleset.kit
    picks = "Three weapons, or two and a shield"
    if (kit.picks, shield.name) != (gear.PICKS, gear.SHIELD.name):
        picks = f"{kit.picks} picks among the {shield.name} and weapons"
    hit_die = "Your class's hit die" if kit.has_classes else f"{sheets.hit_dice(ruleset, 1)} hp"
    weapons = ", ".join(f"{kind} {dice}" for kind, dice in ruleset.weapon_kinds.items())
    return [
        f"AC / MV: {armours}; {shield.name} {ac(shield.ac_descending, shield.ac_ascending):+} / "
        f"{shield.movement:+}.",
        f"{picks}: {weapons}.",
        f"{hit_die} a level; another attack every {sheets.LEVELS_PER_ATTACK} levels.",
        f"Slots: {carrying.BASE_SLOTS} + level − ascending AC. An item or {carrying.POUCH} "
        "tiny things fill one.",
    ]


def fights(ruleset: Ruleset) -> list[str]:
    first = "lowest" if ruleset.lowest_first else "highest"
    return [
        f"Initiative: {order.INITIATIVE} + own AC for each attack, {first} first.",
        f"At 0 hp a monster is dead and a character {ruleset.down}. Left behind: "
        f"{ruleset.left_behind}.",
        f"Someone who is put out is attacked at {attacks.AGAINST_THE_HELPLESS:+}.",
        "A kill earns a character a cleave: one more attack at the end of the round.",
        f"Morale: a monster that rolls over its level on 1d{morale.MORALE_DIE} withdraws or "
        f"surrenders. It checks at half hp; all check at: {', '.join(ruleset.morale_triggers)}.",
    ]


def rest_and_magic(ruleset: Ruleset) -> list[str]:
    when = "when a fight ends" if ruleset.heals_after_fight else "after a ten-minute rest"
    sizes = ", ".join(f"{size} {dice}" for size, dice in effects.DANGERS.items())
    words = ruleset.kit.words
    level = "of your level or lower" if ruleset.reading_needs_level else "of any level"
    return [
        f"Those standing regain all hp {when}. Those at 0 need {clock.WEEK // clock.DAY} days, "
        f"a {words.potion} ({effects.POTION}) or magic.",
        f"A danger deals by what it would kill: {sizes}.",
        f"Read {words.scrolls} (once) and {words.books} (once a day) {level}. "
        "A spell takes the room or a target per level, and any that lasts does so for the fight "
        "or the day.",
    ]


def xp(ruleset: Ruleset) -> list[str]:
    levels = ", ".join(f"{experience.xp_for_level(ruleset, level):,}" for level in range(2, 6))
    whose = f"A {ruleset.kit.classes[0].name}'s levels" if ruleset.kit.has_classes else "Levels"
    each = experience.monster_xp(ruleset, stats.XP_PER_HIT_DIE)
    return [
        f"A monster defeated by any means gives {each} XP a hit die, split among the party.",
        f"{whose} 2 to 5 come at {levels} XP. Reroll all hit dice and keep the higher total.",
    ]


def rulings() -> list[str]:
    return [
        "Initiative ties: characters, then lighter armour, then who joined first. A newcomer "
        "acts only in places not yet passed; a surprised side sits out round 1.",
        "A hit deals at least 1. An attacker keeps its target, else takes one at random.",
        "Only weapon kills cleave, in the order earned, and a cleave can earn another.",
        "Each morale trigger fires once a fight. Outnumbered is judged at the end of a round, "
        "once a monster is hurt. The fearless never check.",
        "Allies die at 0 hp, never cleave or check morale, and take no XP.",
        "A hidden monster shows itself by acting, and until then has no part in morale. A player "
        "may act ahead of its waiting place.",
        "Reading takes your place in the order; a potion does not. Neither raises the fallen "
        "in mid-fight. No character dies without the GM's word.",
        "Enchanted weapons add to hit and damage; enchanted armour helps only against attacks. "
        "A shield counts beside a two-handed weapon.",
        "Spare gear takes slots. An overloaded character keeps everything but can add nothing.",
        f"A monster's level is its hit dice; below one die it gives "
        f"{stats.HitDice(stats.HALF_DIE).xp} XP. It gives XP only once. Shares round down.",
    ]
