"""Telling from a room's text that some of those in it are captives, or do not fight."""

import re

from rules.fight.joining import singular

_HELD = r"(?:captive|prisoner|hostage|non-?combatant)s?"
_BOUND = r"(?:captive|captured|imprisoned|non-?combatant)"
_NO_FIGHT = (
    r"(?:(?:do|does|will|can) ?not|(?:don|doesn|won|can)['’]t|never|refuses? to) fights?"
    r"(?=\s*(?:[.,;)]|$|at all|and\b))"
    r"(?![^.]{0,80}\b(?:unless|until|except|if|but)\b)"
)
_KEPT = (
    rf"(?:is|are) (?:all |both |being )?(?:(?:held|kept)(?: here)?(?: as)? )?(?:an? )?{_HELD}"
    r"|(?:is|are) (?:imprisoned|tied up|bound and gagged|in chains)"
)
# Spares most rooms the compiling of a pattern for each name.
_ANY_SIGN = re.compile(r"(?i)capt|prison|hostage|combatant|fight|tied|gagged|chains")
_STATISTICS = r"(?:\s*\([^()]{0,400}\))?"


def does_not_fight(name: str, text: str) -> bool:
    """Only where the words stand right beside the name: guards are named near captives too."""
    if re.search(rf"(?i)^{_BOUND}\b|\b{_HELD}$", name):
        return True
    if not _ANY_SIGN.search(text):
        return False
    forms = "|".join(re.escape(form) for form in (name, singular(name)))
    named = rf"\b(?:{forms})(?:e?s)?\b"
    said = (
        rf"\b{_BOUND} {named}",
        rf"{named} {_HELD}\b",
        rf"{named}{_STATISTICS},? (?:who |which )?(?:{_KEPT}|{_NO_FIGHT})",
        rf"{named}{_STATISTICS}\s*\((?:[^()]{{0,400}}[,;] )?non-?combatants?\)",
        rf"{named}\s*\([^()]{{0,400}}\)[^.]{{0,40}}\. (?:They|He|She|It) (?:{_KEPT}|{_NO_FIGHT})",
    )
    return bool(re.search("|".join(said), " ".join(text.replace("*", "").split()), re.IGNORECASE))
