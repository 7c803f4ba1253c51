"""Nouns that tell who in a sentence can fight, and what is only scenery. Add words freely."""

import re
from functools import lru_cache

from readers.statlines.words import BLOWS, CLASSES
from rules.nouns import singular

_BEINGS = """
    aboleth alien alligator amoeba android angel animal ankheg ant antelope ape apparition aranea
    automaton baboon badger banshee basilisk bat bear beast bee beetle beholder bird blob boar bot
    brute buffalo bugbear bulette bull camel cat centaur centipede chimera cobra cockatrice
    cockroach construct crab crawler creature creeper critter crocodile crow cube cyclops demon
    devil dinosaur djinn djinni dog doppelganger dragon drake drone drow dryad eagle eel efreet
    efreeti elemental elephant ettin fairy ferret fiend fish folk frog fungus gargoyle ghast ghost
    ghoul giant gnoll gnome goat goblin golem gorgon gorilla gremlin griffin griffon grub hag harpy
    hawk hippogriff hobgoblin homunculus hornet horror horse hound hulk humanoid hydra hyena imp
    insect jackal jelly kobold kraken lamia leech leopard lich lion lizard locust lurker lycanthrope
    maggot mammoth manticore mantis mastiff medusa mimic minotaur mold mould monkey monster moth
    mouse mule mummy mutant naga neanderthal nixie nymph octopus ogre ooze orc owl owlbear panther
    pegasus phantom pig piranha pixie plant pudding python rat rattler rattlesnake raven revenant
    rhino robot roc roper salamander satyr scarecrow scorpion serpent shade shadow shark shrew
    shrieker skeleton slime slug snail snake specter spectre sphinx spider spirit sprite squid
    statue stirge swarm tick tiger toad treant troglodyte troll turtle undead unicorn vampire vine
    viper vulture wasp weasel wight wisp wolf worg worm wraith wyrm wyvern yeti zombie
    acolyte adept adventurer alchemist apprentice archer bandit baron berserker bishop bodyguard
    boss brigand brother buccaneer captain champion chief chieftain child commander cook cultist
    cutthroat deputy dervish deserter duke enchantress fanatic farmer follower footpad guard
    guardian henchman hermit hero human hunter jailer king lady leader lieutenant lord man marauder
    master mercenary merchant miner minion mother noble nomad nun officer outlaw peasant person
    pilgrim pirate prince princess queen raider rider robber ruffian sailor scout sentinel sentry
    sergeant servant shaman sister slaver smith smuggler soldier spy thug trader veteran villager
    warden warlock warlord woman worker zealot man-at-arms captive hostage prisoner slave
    abbess abbot abomination amazon archmage artificer attendant aunt avatar barbarian barkeep
    bartender beggar behemoth behir blacksmith boggart bouncer boy brownie bug burglar butcher
    butler caretaker catfish caterpillar caveman changeling chef chicken chuul clone conjurer
    corsair countess courtier cow crayfish cricket crone cur cyborg daemon dancer deer disciple
    doctor doll dragonfly dretch duchess duergar dweller effigy elder elk emperor empress enchanter
    enforcer ettercap executioner explorer faerie fey flea fox fungoid gardener gator
    gaoler genie gladiator girl goon goose grell grick grimlock heretic hippo initiate innkeeper
    inquisitor jaguar jellyfish jester keeper killer lamprey larva leprechaun
    lobster lookout looter maid maiden mannequin matriarch matron mephit mermaid millipede mole
    monstrosity mugger myconid necromancer nightmare novice ogress oracle orangutan otyugh
    overseer patriarch peryton phoenix poacher poltergeist priestess prophet pterodactyl
    pup puppet raptor reaver retainer rogue sage sahuagin savage scavenger seer servitor siren
    skulk slayer sorceress spawn stag stalker steward tarantula termite thrall titan torturer
    trapper treeman triton tyrant urchin wanderer watcher wendigo whelp widow wolverine worshiper
    worshipper wretch xorn bosun boatswain clerk foreman louse oni
"""
_SCENERY = """
    air alcove ale altar ambush arch archway area armor armour ash back balcony banner bar barrack
    barracks barrel barricade basin beam bed bedroll beer bench blanket blood boat body bone bonfire
    book bottle bottom bowl box brazier bridge brush bucket bunk bush cage camp campfire candle
    carcass card carpet carrion cart cask cauldron cave cavern ceiling cell cellar center centre
    chain chainmail chair chamber chapel chasm chest chimney cistern clearing cloak coffer coffin
    coin column cord corner corpse corridor cot courtyard crate crown crypt cup curtain dais dark
    darkness day debris desk dice die dinner door doorway duty east edge egg end entrance exit eye
    feast filth fire fireplace flame flask floor fog food forest forge fountain fur gallery game
    gate gem gloom gold grass grave ground hall hallway haunch hay heap hearth helm helmet hole home
    hour house hut idol intruder jar keg key kill kitchen ladder lair lake lantern leather ledge
    lever lid light loot mail map mattress meal meat middle minute mist mud mug nest net niche night
    noise north opening pack pallet party passage path pc pedestal pew pile pillar pit place plate
    platform pond pool pot pouch prey rafter rag ration remain river road robe roof room rope round
    rubbish rubble rug ruin sack sarcophagus scrap shaft shelf shield shrine side sight south spit
    spoil spring stair staircase stairway step stew stool straw stream suit surface table tapestry
    temple tent throne time tomb top tower trap trapdoor treasure tree trough tunnel turn urn vat
    vault victim wagon wall watch water way web well west window wine wood yard
    band crew family flock gang group herd horde mob number patrol rest squad tribe troop
"""
BEINGS = frozenset(_BEINGS.split()) | frozenset(re.findall(r"\w+(?=\||$)", CLASSES))
SCENERY = (frozenset(_SCENERY.split()) | BLOWS) - BEINGS
_UNDEAD = frozenset(
    """undead skeleton skeletal zombie ghoul ghast wight wraith mummy mummified spectre specter lich
    demilich dracolich banshee revenant draugr poltergeist lacedon zombraire skeletaire""".split()
)
_LOOKS_UNDEAD = frozenset(("vampire", "ghost"))
_NAMESAKES = frozenset(
    "bat crab fish frog moth mushroom orchid plant rose shark spider squid tree vine".split()
)
_IRREGULAR = {"mice": "mouse", "lice": "louse", "geese": "goose", "oxen": "ox", "people": "person"}
_IRREGULAR |= {"children": "child", "fungi": "fungus", "octopi": "octopus", "cyclopes": "cyclops"}
_ENDINGS = (
    ("men", "man"),
    ("ves", "f"),
    ("ves", "fe"),
    ("ies", "y"),
    ("ies", "ie"),
    ("es", ""),
    ("ae", "a"),
    ("li", "lus"),
    ("bi", "bus"),
)
# "Werewolf", "lizardman", "mole-folk"
_COMPOUND = re.compile(
    r"^were|..(?:man|folk|ling|(?<!s)kin|beast|hound|wolf|worm|fiend|saur(?:us)?"
    r"|mancer|keeper|spawn|taur)$"
)


@lru_cache(maxsize=8192)
def singulars(noun: str) -> frozenset[str]:
    """The noun in lower case, with all that it might be the plural of."""
    noun = noun.lower().replace("men-at-", "man-at-")
    guesses = {noun.removesuffix(many) + single for many, single in _ENDINGS if noun.endswith(many)}
    # "Yetis" and "rhinos".
    guesses |= {noun[:-1]} if noun.endswith(("is", "os", "us")) and len(noun) > 4 else set()
    return frozenset({noun, singular(noun), _IRREGULAR.get(noun, noun)} | guesses)


@lru_cache(maxsize=8192)
def is_plural(noun: str) -> bool:
    known = noun.lower() in _IRREGULAR or (noun.endswith("s") and noun[:-1].lower() in BEINGS)
    return known or bool(re.search(r"(?i)(?:[^su'io]s|(?<!o)men|women|folk|ae|uli|ubi)$", noun))


@lru_cache(maxsize=8192)
def is_being(noun: str) -> bool:
    forms = singulars(noun) | singulars(noun.rpartition("-")[2])
    if forms & BEINGS:
        return True
    verb = re.search(r"(?:[^aeiouwt]|ow|tt|[aeio]{2})ling$", noun) and noun.islower()
    return not verb and not forms & SCENERY and any(map(_COMPOUND.search, forms))


def is_scenery(noun: str) -> bool:
    return not is_being(noun) and bool(singulars(noun) & SCENERY)


def is_undead(name: str) -> bool:
    """By its usual name. A vampire bat, a ghost crab and a zombie hunter are alive."""
    words = {form for word in re.findall(r"[^\W\d]+", name) for form in singulars(word)}
    if words & {"hunter", "slayer", "cultist", "living"} and not words & {"undead", "dead"}:
        return False
    return bool(words & _UNDEAD or (words & _LOOKS_UNDEAD and not words & _NAMESAKES))
