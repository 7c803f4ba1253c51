"""Telling from a room's text that some of those in it are captives, or do not fight."""

import re

from readers.modules.words import nouns
from rules.fight.joining import singular

_HELD = r"(?:captive|prisoner|hostage|slave|non-?combatant)s?"
_BOUND = r"(?:captive|captured|imprisoned|kidnapped|enslaved|non-?combatant)"
# Beasts are chained up as guards, so these count only of people.
_IN_BONDS = r"(?:chained|shackled|manacled|caged|bound|tied|locked|gagged)"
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
_ANY_SIGN = re.compile(
    r"(?i)capt|prison|hostage|combatant|fight|tied|gagged|chain|slave|cage|bound|locked|shackl|manacl|kidnap"
)
_BEASTS = frozenset(
    """ape basilisk bear beast boar cat crocodile demon devil dog dragon elemental ghoul hound
    hydra hyena leopard lion lizard mastiff owlbear panther rat skeleton snake spider tiger troll
    wolf worg zombie""".split()
)
_STATISTICS = r"(?:\s*\([^()]{0,400}\))?"


def does_not_fight(name: str, text: str) -> bool:
    """Only where the words stand right beside the name: guards are named near captives too."""
    person = not set(nouns(name)) & _BEASTS
    bound = f"(?:{_BOUND}|{_IN_BONDS})" if person else _BOUND
    if re.search(rf"(?i)^(?:\w+ )?{bound}\b(?!-)|\b{_HELD}(?:$|,| \()", name):
        return True
    if not _ANY_SIGN.search(text):
        return False
    forms = "|".join(re.escape(form) for form in (name, singular(name)))
    named = rf"\b(?:{forms})(?:e?s)?\b"
    said = (
        rf"\b{bound} (?:\w+ )?{named}",
        rf"\b(?:holds?|holding|keeps?|keeping) (?:\w+ ){{1,3}}{named}{_STATISTICS} {_HELD}",
        rf"\b{_HELD}(?:,| is| are|:) (?:(?!guard|and\b)\w+ ){{0,3}}(?:named|called) {named}",
        rf"\b{_HELD}(?: is| are|:) (?:(?!guard|watch|by\b|of\b|with\b)\w+ ){{0,2}}{named}",
        rf"{named}{_STATISTICS},? (?:who |which )?(?:(?:is|are|lies?|hangs?) )?(?:being )?"
        rf"{bound}(?: up)? (?:to|in|and|here|inside)\b",
        rf"{named} {_HELD}\b",
        rf"{named}{_STATISTICS},? (?:who |which )?(?:{_KEPT}|{_NO_FIGHT})",
        rf"{named}{_STATISTICS}\s*\((?:[^()]{{0,400}}[,;] )?non-?combatants?\)",
        rf"{named}\s*\([^()]{{0,400}}\)[^.]{{0,40}}\. (?:They|He|She|It) (?:{_KEPT}|{_NO_FIGHT})",
    )
    return bool(re.search("|".join(said), " ".join(text.replace("*", "").split()), re.IGNORECASE))
