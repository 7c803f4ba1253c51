"""The vocabulary of spell lists: well-known names, abbreviations and marks of level."""

import re

# Only in a sentence must a spell be one of these. After "Spells:" any name will do.
_KNOWN = """
    animate dead, bane, barkskin, bless, blight, blindness, blur, burning hands, call lightning,
    cause disease, cause fear, cause light wounds, cause serious wounds, charm, charm monster,
    charm person, chill touch, clairvoyance, cloudkill, color spray, colour spray, command,
    cone of cold, confusion, continual darkness, continual light, cure disease, cure light wounds,
    cure serious wounds, curse, darkness, death spell, detect evil, detect good, detect invisible,
    detect magic, dimension door, disintegrate, dispel magic, enlarge, entangle, esp, faerie fire,
    fear, feeblemind, finger of death, fire ball, fireball, flame strike, flesh to stone, fly,
    haste, heal, hold monster, hold person, hold portal, ice storm, insect plague, invisibility,
    knock, levitate, light, lightning bolt, magic missile, mirror image, phantasmal force,
    polymorph, polymorph other, polymorph self, protection from evil, protection from good,
    raise dead, ray of enfeeblement, read magic, resist cold, resist fire, sanctuary, scare, shield,
    shocking grasp, silence, sleep, slow, snake charm, stinking cloud, striking, suggestion,
    telekinesis, teleport, ventriloquism, wall of fire, wall of ice, wall of stone, web, wizard lock
"""
_NAMES = sorted((" ".join(name.split()) for name in _KNOWN.split(",")), key=len, reverse=True)
KNOWN_SPELL = re.compile(rf"(?:{'|'.join(_NAMES)})\b", re.IGNORECASE)
NO_SPELL = re.compile(
    r"(?i)(?:none|nil|no|n/a|see|as|special|any|varies|random|by|per)\b|\W*$|\d(?![x×]? [a-z]{3})"
    r"|\d (?:per|spells?|of|each|first|second|third|random)\b"
)
ABBREVIATIONS = {
    "prot": "protection", "pro": "protection", "det": "detect", "disp": "dispel", "mag": "magic",
    "invis": "invisibility", "inv": "invisibility", "cont": "continual", "lt": "light",
    "ser": "serious", "crit": "critical", "neut": "neutralize", "phant": "phantasmal",
    "dim": "dimension", "poly": "polymorph", "vs": "from", "fr": "from",
}  # fmt: skip
ABBREVIATED = rf"\b(?:{'|'.join(ABBREVIATIONS)})\."
_ORDINAL = (
    r"(?:\d(?:st|nd|rd|th)|first|second|third|fourth|fifth|sixth|seventh|eighth|ninth)"
    r"(?:[- ](?:level|lvl))?\b"
)
NAMED_LEVEL = rf"{_ORDINAL}|(?:level|lvl|lv|l)\.? ?(?:\d|one|two|three|four|five|six)\b|cantrips?\b"
LEVEL = (
    rf"{NAMED_LEVEL}|[(\[](?:{NAMED_LEVEL})[)\]]|\(\d\)(?=:? [a-z])"
    rf"|\d(?= ?[-:)] |\. |[-:]{KNOWN_SPELL.pattern})"
    r"|(?-i:I{1,3}|IV|VI?)(?=[:.)] )"
)
LEVEL_MARK = re.compile(
    rf"(?:^|(?<=[ ,;(]))(?:{LEVEL})(?: spells?\b)?(?: ?\([^()]{{1,12}}\)(?= ?[-:]))? ?[-:.)]? ?",
    re.IGNORECASE,
)


def spelled_out(text: str) -> str:
    """ "Prot. from good" as "protection from good"."""
    text = re.sub(ABBREVIATED, lambda short: ABBREVIATIONS[short[0][:-1].lower()], text, flags=re.I)
    return re.sub(r"(?i)\bprot(?:ection)?(?:/| (?:from )?)(?=evil|good)", "protection from ", text)
