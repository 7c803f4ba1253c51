"""The vocabulary that tells treasure, places and monsters from other prose. Add words freely."""

import re
from functools import lru_cache

from rules.items.naming import TINY, singular_noun


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


VALUABLES = TINY | _words("""
    amulet anklet armband armlet bangle bar belt book bottle bowl bracelet brooch buckle candelabra
    candlestick carpet censer chain chalice circlet cloak coffer collar comb coronet crown cup
    dagger dish ewer figurine flute fur goblet harp horn icon idol incense ingot ivory jewellery
    jewelry locket mask medallion mirror necklace ornament painting pelt pendant perfume pillow
    plate platter robe rug scepter sceptre shroud silk silverware spice statue statuette sword
    symbol tapestry tiara tome torc torque tray trinket tusk urn vase wine
""")
# What holds coins: a sum in brackets after one of these is no price tag.
HOLDERS = _words("""
    backpack bag barrel box cache cash casket chest coffer coin coinage crate drawer fund hoard jar
    lockbox loot money pack pile pocket pot pouch purse sack saving stash strongbox till treasure
    trunk urn wallet
""")
# Measures, and where things are worn: no treasure goes by one of these alone.
NO_THINGS = _words("""
    ankle back brow buyer collector ear finger foot forehead gallon inch lb market merchant neck
    ounce oz pint pound quart throat ton total town waist weight wrist yard
""")
ARMS = _words("""
    armor armour arrow axe battleaxe blade bolt bow breastplate broadsword bullet chain chainmail
    cloak club crossbow cutlass dagger dart flail glaive greataxe greatsword halberd hammer handaxe
    helm helmet javelin knife lance leather longbow longsword mace mail maul morningstar pick pike
    plate platemail polearm quarrel quarterstaff rapier ring sabre saber scimitar scythe shield
    shortbow shortsword sickle sling spear staff star sword trident warhammer whip
""")
# Magic when "of" follows, as in "wand of cold".
WONDERS = _words("""
    amulet bag boots bracers cloak gauntlets girdle helm medallion ring rod rope staff wand
""")
# No name of a thing or a monster runs across one of these.
LINKS = _words("""
    a about above across after against all along also among an and another any are around as at atop
    be because been before behind being below beneath beside between both but by can could do does
    each either every for from had has have he her here him his how however if in inside into is it
    its may might more must near no nor not now of off on once only onto or other out outside over
    per plus she should so some still than that the their them then there these they this those
    though through to too under unless until up upon was were what when where which while who whose
    will with within without would yet you your
""")
VERBS = _words("""
    appear appears attack attacks bears carries carry carrying come comes conceals contain
    containing contains covered covers dwell dwells emerge emerges fight fights fill fills find
    finds found guarding hang hanging hangs hidden hide hides hiding hold holding holds include
    includes including keep keeps kept lay lie lies live lives lurk lurks lying made named occupy
    protect protects representing reside resides rest resting rests reveal reveals rise rises set
    sit sits sitting sleep sleeping sleeps stand standing stands take takes use uses wait waiting
    waits watch watches wear wearing wears wield wielding wields worth
""")


_singular = lru_cache(maxsize=8192)(singular_noun)


def nouns(text: str) -> list[str]:
    """Its words in order, in lower case and in the singular."""
    return [_singular(word) for word in re.findall(r"[^\W\d_]+", text.lower())]
