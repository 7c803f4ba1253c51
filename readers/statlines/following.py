"""Which of the sentences after a monster's statistics are about that monster."""

import re

from readers.statlines.creatures import is_being, singulars
from readers.statlines.phrases import find_powers
from readers.statlines.words import ASPECT

_STRAY_SENTENCES = 2
# A room's key, a heading in capitals or a row of a table.
_ELSEWHERE = re.compile(
    r"\n(?:[-|] ?)?(?:(?i:room|area) )?(?:[A-Z]?\d{1,3}[a-z]?(?:[.:)]|\.\d+| \|"
    r"| [A-Z\d])|[A-Z][.:] |[A-Z' ]{6,}[:\n])"
)
_SENTENCE = re.compile(
    r"(?<!\bvs)(?<!\bft)(?<!\b[Pp]rot)(?<!\b[Dd]et)[.!?]\"?\s+(?=[^a-z])|\n\n|\n(?=[-|+▶►>] ?"
    r"|[A-Z][\w' ]{2,30}(?: \([^()]*\))?[:.] )"
)
_PRONOUN = re.compile(r"(?i)(?:it|its|they|their|he|his|she|her|each|both|all|these)\b")
_VICTIM = re.compile(
    r"(?i)(?:any(?:one|body)?|those|(?:an?|the) (?:victim|target|character|creature)"
    r"|victims|characters|"
    r"creatures|targets|whoever)\b.{0,30}\b(?:hit|struck|bitten|stung|touched|wounded"
    r"|clawed|damaged|meet\w*|caught|sav\w+|in (?:the|its) (?:area|cone|cloud|path|line|blast))\b"
    r"|(?:on |with |after )?(?:an?|each|every|any) (?:successful )?(?:hit|bite|sting|touch)\b"
    r"|(?:the )?(?:bite|sting|touch|gaze|breath|claws?|venom|victims?|damage|cone|regeneration)\b"
    r"|(?:an? )?(?:successful )?sav(?:e|ing throw)\b.{0,40}\bhal[fv]"
    r"|this (?:starts|begins|(?:can|may) be (?:used|done)|(?:breath|attack) |does|deals|inflicts)"
    r"|\d+ (?:times|rounds after)\b"
)
_OTHER_SUBJECT = re.compile(
    r"(?i)(?:the|an?|there|this|that|some|in|on|under|behind|inside|\d+|if|any\w*|you)\b"
)
_GENERIC = {"creature", "monster", "beast", "thing"}


def about(name: str, after: str) -> str:
    """Those sentences, if any tells of a power or a doubt about one."""
    after = _ELSEWHERE.split(after, maxsplit=1)[0]
    if not find_powers(" ".join(after.split())) and "\n" not in after:
        return ""
    own = _words_of(name)
    kept: list[str] = []
    strays = 0
    for index, sentence in enumerate(_SENTENCE.split(after)):
        sentence = " ".join(sentence.split()).strip(" .,;:-|+>▶►)]")
        if sentence.count("(") > sentence.count(")"):
            sentence += ")"
        if not re.search(r"[^\W\d]", sentence):
            continue
        if _is_about(sentence, own, runs_on=not index, follows_on=not strays):
            kept.append(f"{sentence}.")
            strays = 0
        elif (strays := strays + 1) >= _STRAY_SENTENCES:
            break
    return " ".join(kept) if any(map(find_powers, kept)) else ""


def _words_of(name: str) -> set[str]:
    return {form for word in re.findall(r"[\w'-]{3,}", name) for form in singulars(word)} - {"the"}


def is_elsewhere(between: str) -> bool:
    """Whether another room or section begins in this text."""
    return bool(_ELSEWHERE.search(between))


def owns_spells(name: str, between: str) -> bool:
    """Whether the words before a list of spells name this monster: "The mage's spells"."""
    owner = re.search(r"([\w-]+)'s? $", between[-60:])
    return bool(owner and singulars(owner[1]) & _words_of(name))


def leads_to_its_spells(name: str, between: str) -> bool:
    """Whether nobody else is brought up between a monster's statistics and a list of spells."""
    own = _words_of(name)
    *sentences, lead = (part.strip(" \n.,;-|+>)]") for part in _SENTENCE.split(f"{between}X"))
    for sentence in (*sentences, lead[:-1]):
        opening = [word.removesuffix("'s") for word in re.findall(r"[\w'-]+", sentence.lower())[:4]]
        if _PRONOUN.match(sentence) or any(singulars(word) & own for word in opening):
            continue
        titled = re.match(r"([A-Z][\w' ]{2,30}):", sentence)
        if any(map(is_being, opening)) or (titled and not ASPECT.fullmatch(titled[1])):
            return False
    return True


def _is_about(sentence: str, own: set[str], *, runs_on: bool, follows_on: bool) -> bool:
    opening = [word.removesuffix("'s").strip("',:") for word in sentence.lower().split()[:4]]
    if _PRONOUN.match(sentence) or _VICTIM.match(sentence):
        return follows_on
    if any(singulars(word) & (own | _GENERIC) for word in opening):
        return True
    if runs_on and sentence[0].islower():
        # "…) guards a chest with a poisoned lock" goes on to other things.
        return not re.search(
            r"\b(?:an?|the|two|three) (?!round|turn|day|hit|victim|save|level|spell)", sentence[:40]
        )
    if _OTHER_SUBJECT.match(sentence) or (
        any(map(is_being, opening[:1])) and opening[0] != "undead"
    ):
        return False
    # With no subject: "Regenerates 3 hp a round", "Paralysis: for 2d4 turns".
    labelled = re.match(r"[\w' ]{3,30}(?: \([^()]*\))?: ", sentence)
    return follows_on and bool(labelled or find_powers(sentence) or len(sentence.split()) <= 4)
