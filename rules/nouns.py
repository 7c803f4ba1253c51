"""The singular and plural of a plain English noun."""

import re

IRREGULAR = {"hoof": "hooves", "tooth": "teeth", "foot": "feet", "knife": "knives"}
IRREGULAR |= {"staff": "staves", "axe": "axes", "antenna": "antennae"}
SINGULARS = {many: single for single, many in IRREGULAR.items()}


def singular(noun: str) -> str:
    before, space, last = noun.rpartition(" ")
    if last.lower() in SINGULARS:
        return before + space + SINGULARS[last.lower()]
    if re.search(r"(?:ch|sh|ss|[^a]x)es$", last, re.IGNORECASE):
        return noun[:-2]
    return noun[:-1] if re.search(r"\w[^siu\W]s$", last, re.IGNORECASE) else noun


def plural(noun: str) -> str:
    before, space, last = noun.rpartition(" ")
    if last in IRREGULAR:
        return before + space + IRREGULAR[last]
    return noun + ("es" if noun.endswith(("ch", "sh", "s", "x")) else "s")
