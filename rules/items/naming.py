"""How some of one thing are named: "1 ruby", "3 rubies", "Torch × 6"."""

import re

from rules import nouns

# Valuables that go in a pouch with the coins.
TINY = frozenset("""
    agate alexandrite amber amethyst aquamarine azurite bead beryl bloodstone button carnelian
    chalcedony chrysoberyl citrine coin coral crystal diamond earring emerald garnet gem gemstone
    hematite jacinth jade jasper jet jewel lazuli malachite moonstone nugget obsidian onyx opal
    pearl peridot pin quartz ring ruby sapphire sardonyx spinel stone topaz tourmaline turquoise
    zircon
""".split())  # fmt: skip
_IRREGULAR = {
    "people": "person", "children": "child", "mice": "mouse", "lice": "louse", "geese": "goose",
    "oxen": "ox", "fungi": "fungus", "octopi": "octopus", "larvae": "larva", "medusae": "medusa",
    "dice": "die", "topazes": "topaz", "knives": "knife", "staves": "staff",
}  # fmt: skip
_ENDS_IN_IE = frozenset(
    "zombie pixie nixie brownie faerie genie selkie kelpie cookie pie tie beastie".split()
)
_ALWAYS_PLURAL = frozenset(
    "boots bracers gauntlets gloves tools clothes remains cyclops series chaos".split()
)
_COUNTABLE = TINY | {"piece"}


def counted(name: str, count: int) -> str:
    """Of tiny things. A name that may be of a stuff, like "gold dust", is left as it is."""
    return f"{count:,} {singular(name) if count == 1 else _plural(name)}"


def stacked(name: str, count: int) -> str:
    return name if count == 1 else f"{name} × {count:,}"


def likeness(name: str) -> str:
    """Equal for two names of one thing."""
    return singular(name.casefold())


def singular(name: str) -> str:
    """With its main noun in the singular: "flasks of oil" is "flask of oil"."""
    head, link, rest = (*re.split(r"( (?:of|with) | ?[(+])", name, maxsplit=1), "", "")[:3]
    noun = re.split(r"[ -]", head)[-1]
    return head[: len(head) - len(noun)] + singular_noun(noun) + link + rest


def singular_noun(noun: str) -> str:
    lower = noun.lower()
    if lower in _ALWAYS_PLURAL:
        return noun
    if lower in _IRREGULAR:
        single = _IRREGULAR[lower]
    elif lower.endswith("ies") and lower[:-1] not in _ENDS_IN_IE:
        single = lower[:-3] + "y"
    elif re.search(r"(?:[lr]|ie|oa)ves$", lower):
        single = lower[:-3] + "f"
    elif lower.endswith("men") and lower not in ("omen", "specimen", "abdomen"):
        single = lower[:-2] + "an"
    else:
        return noun[:-1] if lower[:-1] in _ENDS_IN_IE and lower[-1] == "s" else nouns.singular(noun)
    return single.upper() if noun.isupper() else noun[0] + single[1:]


def _plural(name: str) -> str:
    head, *rest = re.split(r"( (?:of|with) | ?[(+])", name, maxsplit=1)
    if head.rpartition(" ")[2].casefold() not in _COUNTABLE:
        return name
    if head.endswith("y"):
        head = f"{head[:-1]}ie"
    elif head.endswith(("x", "z")):
        head += "e"
    return "".join([head, "s", *rest])
