"""Telling from a room's text that some of those in it are captives, or do not fight."""

import re
from functools import cache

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
# Spares most rooms the search. It is sought in lower case.
_ANY_SIGN = re.compile(
    r"capt[iu]|prison|hostage|combatant|(?:t|never|to) fight|tied|gagged|chain[es]|slave|cage|bound"
    r"|locked|shackl|manacl|kidnap"
)
# Stands for the name, so that one pattern serves for all.
_NAMED = "_name_"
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
    text = text.lower()
    if not _ANY_SIGN.search(text):
        return False
    forms = "|".join(re.escape(form.lower()) for form in (name, singular(name)))
    plain = " ".join(text.replace("*", "").split())
    return bool(_said_of_it(bound).search(re.sub(rf"\b(?:{forms})(?:e?s)?\b", _NAMED, plain)))


@cache
def _said_of_it(bound: str) -> re.Pattern[str]:
    said = (
        rf"\b{bound} (?:\w+ )?{_NAMED}",
        rf"\b(?:holds?|holding|keeps?|keeping) (?:\w+ ){{1,3}}{_NAMED}{_STATISTICS} {_HELD}",
        rf"\b{_HELD}(?:,| is| are|:) (?:(?!guard|and\b)\w+ ){{0,3}}(?:named|called) {_NAMED}",
        rf"\b{_HELD}(?: is| are|:) (?:(?!guard|watch|by\b|of\b|with\b)\w+ ){{0,2}}{_NAMED}",
        rf"{_NAMED}{_STATISTICS},? (?:who |which )?(?:(?:is|are|lies?|hangs?) )?(?:being )?"
        rf"{bound}(?: up)? (?:to|in|and|here|inside)\b",
        rf"{_NAMED} {_HELD}\b",
        rf"{_NAMED}{_STATISTICS}, (?:an?|the|their|his|her|its) (?:\w+ )?{_HELD}(?=[.,;]|$| of\b)",
        rf"{_NAMED}{_STATISTICS},? (?:who |which )?(?:{_KEPT}|{_NO_FIGHT})",
        rf"{_NAMED}{_STATISTICS}\s*\((?:[^()]{{0,400}}[,;] )?non-?combatants?\)",
        rf"{_NAMED}\s*\([^()]{{0,400}}\)[^.]{{0,40}}\. (?:they|he|she|it) (?:{_KEPT}|{_NO_FIGHT})",
    )
    return re.compile("|".join(said))
