"""The spells that a new server begins with, and what a caster has learned.

Play uses the stored list, which migrations fill once, so that nothing an editor deletes comes back.
`STARTER` is that list for work with no database. A change to it needs a migration as well.
"""

from typing import Any

from msgspec import Struct

from rules.conditions import Condition
from rules.dice import Dice
from rules.effects import Spell

FIRST_SPELLS = 2
MOST_LEARNED = 200


class Learned(Struct, frozen=True, omit_defaults=True):
    """A copy, which serves if the spell leaves the list."""

    spell: Spell
    # Such a spell is not one of those that levels bring.
    from_scroll: bool = False


def _spell(name: str, level: int, words: str, text: str, leaves: Condition | None = None) -> Spell:
    fields: dict[str, Any] = {}
    for word in words.split():
        if word in ("cleric", "wizard"):
            fields["lists"] = (*fields.get("lists", ()), word)
        elif word in ("person", "horse", "ogre"):
            fields["danger"] = word
        elif word in ("sleep", "charm", "hold", "poison"):
            fields["kind"] = word
        elif word[0].isdigit():
            fields["healing"] = Dice.parse(word)
        else:
            fields[word] = True
    return Spell(name, level, text=text, condition=leaves, **fields)


def _out(name: str) -> Condition:
    return Condition(name, "fight", puts_out=True)


# fmt: off
_STARTER = (
    _spell("Sleep", 1, "wizard fighting whole_room save puts_out sleep",
           "Those who fail to save slump where they stand and snore until the fight is over.",
           _out("asleep")),
    _spell("Magic Missile", 1, "wizard fighting person", "A dart of light that never misses."),
    _spell("Charm", 1, "wizard save puts_out charm",
           "The target takes the reader for an old friend and will not raise a hand.",
           Condition("charmed", "day", puts_out=True)),
    _spell("Cure Wounds", 1, "cleric 1d8", "Cuts close under the reader's palm."),
    _spell("Light", 1, "cleric wizard whole_room",
           "A steady glow follows the reader, as bright as a lantern.", Condition("lit", "day")),
    _spell("Detect Magic", 1, "cleric wizard whole_room",
           "Whatever is enchanted gives off a faint shimmer."),
    _spell("Read Languages", 1, "wizard",
           "The target understands any writing, though not its codes."),
    _spell("Hold Portal", 1, "wizard fighting", "One door stays shut, whatever beats on it."),
    _spell("Web", 2, "wizard fighting save puts_out",
           "Sticky ropes pin the targets. They burn easily.", _out("webbed")),
    _spell("Invisibility", 2, "wizard", "The targets cannot be seen until they strike a blow.",
           Condition("invisible", "day")),
    _spell("Knock", 2, "wizard", "Locks turn and bars lift by themselves, loudly."),
    _spell("Levitate", 2, "wizard", "The targets drift up or down at will, but not sideways.",
           Condition("levitating", "day")),
    _spell("Burning Ray", 2, "wizard fighting save horse",
           "Threads of white heat leap from the page."),
    _spell("Fireball", 3, "wizard fighting whole_room save horse",
           "The room fills with flame. Mind who is in it."),
    _spell("Lightning Bolt", 3, "wizard fighting save ogre",
           "A bolt jumps from one target to the next."),
    _spell("Hold Person", 3, "cleric wizard fighting save puts_out hold",
           "The targets freeze, able only to breathe and stare.", _out("held")),
    _spell("Fly", 3, "wizard", "The targets fly as fast as they could run unarmoured.",
           Condition("flying", "day")),
    _spell("Water Breathing", 3, "cleric wizard whole_room", "Water serves as air."),
    _spell("Cure Grave Wounds", 4, "cleric 2d8", "Bones knit and the fallen sit up."),
    _spell("Killing Cloud", 5, "wizard fighting whole_room save ogre poison",
           "A yellow fog rolls along the floor."),
    _spell("Shield", 1, "wizard fighting", "A pane of hard air turns blows aside.",
           Condition("shielded", "fight", to_ac=4)),
    _spell("Protection from Evil", 1, "cleric fighting",
           "A chalk-white ring follows the target, and wicked things falter at it.",
           Condition("protected", "fight", to_save=1, to_ac=1)),
    _spell("Command", 1, "cleric fighting save puts_out charm",
           "One word, and the target stops to obey it.",
           Condition("commanded", "rounds", 1, puts_out=True)),
    _spell("Purify Food", 1, "cleric", "A day's spoiled food and foul water turn wholesome."),
    _spell("Bless", 2, "cleric fighting whole_room", "Hands steady and hearts lift.",
           Condition("blessed", "fight", to_hit=1, to_save=1)),
    _spell("Silence", 2, "cleric fighting whole_room",
           "No sound is made in the room, neither an alarm nor a spell."),
    _spell("Find Traps", 2, "cleric whole_room", "Traps nearby glow a dull blue."),
    _spell("Spirit Hammer", 2, "cleric fighting person", "A hammer that nobody holds comes down."),
    _spell("Mirror Image", 2, "wizard fighting", "Doubles step out and draw the blows.",
           Condition("mirrored", "rounds", 3, to_ac=6)),
    _spell("Curse", 3, "cleric save", "Luck leaves the targets until the next dawn.",
           Condition("cursed", "day", to_hit=-2, to_save=-2)),
    _spell("Speak with the Dead", 3, "cleric", "A corpse answers three questions, grudgingly."),
    _spell("Dispel Magic", 3, "cleric wizard",
           "A spell or curse on each target comes undone. The GM lifts it."),
    _spell("Neutralise Poison", 4, "cleric 1d8",
           "Venom beads out of the wound. The GM lifts what it left."),
    _spell("Warding Circle", 4, "cleric fighting whole_room",
           "A wide ring of pale fire guards those inside it.",
           Condition("warded", "fight", to_save=2, to_ac=2)),
    _spell("Confusion", 4, "wizard fighting whole_room save puts_out charm",
           "The targets forget whose side they are on, and stand arguing.",
           Condition("confused", "rounds", 3, puts_out=True)),
    _spell("Wall of Fire", 4, "wizard fighting save horse",
           "A sheet of flame springs up, and clings to whoever it catches.",
           Condition("burning", "rounds", 2, damage=Dice(1, 4))),
    _spell("Dimension Door", 4, "wizard", "The targets step to a spot up to 360′ away."),
    _spell("Pillar of Flame", 5, "cleric fighting save ogre", "Fire falls from above, roaring."),
    _spell("Healing Circle", 5, "cleric whole_room 2d8", "Warmth spreads to all who join hands."),
    _spell("Raise the Dead", 5, "cleric",
           "One who died within the week draws breath. The GM restores them, at 0 hp."),
    _spell("Hold Monster", 5, "wizard fighting save puts_out hold",
           "Any living thing, however large, stops in mid-stride.", _out("held")),
    _spell("Teleport", 5, "wizard", "The targets arrive at once in a place the caster knows well."),
)
# fmt: on
STARTER = tuple(sorted(_STARTER, key=lambda spell: (spell.level, spell.name)))


def on_list(spells: tuple[Spell, ...], name: str, top_level: int) -> tuple[Spell, ...]:
    return tuple(spell for spell in spells if name in spell.lists and spell.level <= top_level)
