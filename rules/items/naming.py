"""How some of one thing are named: "1 ruby", "3 rubies", "Torch × 6"."""

import re

from readers.modules.words import TINY, singular

_COUNTABLE = TINY | {"piece"}


def counted(name: str, count: int) -> str:
    """Of tiny things. A name that may be of a stuff, like "gold dust", is left as it is."""
    return f"{count:,} {singular(name) if count == 1 else _plural(name)}"


def stacked(name: str, count: int) -> str:
    return name if count == 1 else f"{name} × {count:,}"


def likeness(name: str) -> str:
    """Equal for two names of one thing."""
    return singular(name.casefold())


def _plural(name: str) -> str:
    head, *rest = re.split(r"( (?:of|with) | ?[(+])", name, maxsplit=1)
    if head.rpartition(" ")[2].casefold() not in _COUNTABLE:
        return name
    if head.endswith("y"):
        head = f"{head[:-1]}ie"
    elif head.endswith(("x", "z")):
        head += "e"
    return "".join([head, "s", *rest])
