"""The vocabulary that tells a name from a weapon, an effect or prose. Add words freely."""

import re

from rules.nouns import singular


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_UP_TO_TWENTY = """
    one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty
"""
NUMBERS = {word: number for number, word in enumerate(_UP_TO_TWENTY.split(), start=1)}
NUMBERS |= {"thirty": 30, "forty": 40, "fifty": 50, "sixty": 60}

CLASSES = (
    "fighter|fighting[- ]man|cleric|magic[- ]user|mage|magician|wizard|thief|paladin|ranger|druid"
    "|illusionist|assassin|monk|bard|barbarian|warrior|priest|priestess|dwarf|elf|halfling|knight"
    "|sorcerer|sorceress|necromancer|witch|rogue"
)
CLASS_CODES = "Ftr|Clr|Cle|Thf|Pal|Rgr|Rng|Drd|Ill|Asn|Mnk|Brd|Wiz|Mag|M-?U|Th|Cl|Pr|F|C|M|T|E|P|R"

_OF_THE_BODY = _words("""
    antler arm barb beak bite blow branch bump butt cane charge chomp claw constrict constriction
    crush fang feeler fin fist foot gore hand head headbutt hoof hook horn jaw kick lash leg limb
    mandible maul maw nip paw peck pincer pinch pseudopod punch quill rake ram rend root scratch
    slam slap slash smash snakebite spike spine squeeze stab sting stinger stomp strike swarm swipe
    tail talon tendril tentacle thorn tongue tooth touch trample trunk tusk vine wing
""")
WEAPONS = _words("""
    arrow axe battleaxe blade blowgun bludgeon bolt boulder bow broadsword cleaver club crossbow
    cudgel cutlass dagger dart falchion flail glaive greataxe greatsword guisarme halberd hammer
    handaxe harpoon hatchet javelin knife lance longbow longsword mace morningstar pick pike
    pitchfork polearm quarterstaff rapier rock sabre saber scimitar scythe shortbow shortsword
    sickle sling spear staff star stone sword torch trident voulge warhammer weapon whip
""")
# Things that deal damage.
BLOWS = _OF_THE_BODY | WEAPONS
# Attacks that are complete without dice.
POWERS = _words("""
    blast breath charm cloud gaze howl ink magic possession roar scream shriek song special spell
    spit spore spray wail web
""")
EFFECTS = _words("""
    acid blind blindness blood charm cold confusion curse death die disease drain electricity
    energy entangle fear fire grab grapple hold hug infection lightning paralysation paralyse
    paralysis paralyzation paralyze petrification petrify poison rot rust save sleep slow special
    stench strangle stun swallow unconsciousness venom
""")
# Said of an attack, but neither its name nor its effect.
FILLER = _words("""
    a an the by with per as each both all for does doing deals dealing do inflicts inflicting
    damage dmg dam point points pt pts hp melee missile ranged piercing slashing bludgeoning
    attack attacks round type its their his her
""")

# A name has none of these in lower case; a sentence usually does.
PROSE = _words("""
    is are was were be been has have had here there inside within in on at by with from into near
    behind around under among beside before to who which that this these they it he she you will
    and but while when if as also contains contain holds hold houses lurk lurks stand stands sit
    sits sleep sleeps wait waits live lives hide hides lie lies rise rises nest nests roam roams
    dwell dwells emerge emerges appear appears attacks guarding led armed wearing wielding carrying
    riding playing find finds see sees meet meets
""")
# Headings within one monster's description.
ASPECT = re.compile(
    r"appearance|description|looks?|personality|wants?|goals?|motivations?|tactics|behaviou?r|notes?"
    r"|equipment|gear|possessions|treasure|special|abilities|weakness|secret|quote|voice|role",
    re.IGNORECASE,
)
MINDLESS = re.compile(
    r"\b(?:skeletons?|zombies?|golems?|automat(?:on|ons|a)|constructs?|animated|living statues?"
    r"|statues?, living|robots?|caryatid)\b",
    re.IGNORECASE,
)


def nouns(text: str) -> set[str]:
    return {singular(word) for word in re.findall(r"[^\W\d]+", text.lower())}
