"""Which of the sentences after a monster's statistics are about that monster."""

import re

from rules.statlines.creatures import is_being, singulars
from rules.statlines.phrases import find_powers

_STRAY_SENTENCES = 2
# A room's key, a heading in capitals or a row of a table.
_ELSEWHERE = re.compile(
    r"\n(?:[-|] ?)?(?:(?i:room|area) )?(?:[A-Z]?\d{1,3}[a-z]?(?:[.:)]|\.\d+| \|"
    r"| [A-Z\d])|[A-Z][.:] |[A-Z' ]{6,}[:\n])"
)
_SENTENCE = re.compile(
    r"(?<!\bvs)(?<!\bft)[.!?]\"?\s+(?=[^a-z])|\n\n|\n(?=[-|+▶►>] ?"
    r"|[A-Z][\w' ]{2,30}(?: \([^()]*\))?[:.] )"
)
_PRONOUN = re.compile(r"(?i)(?:it|its|they|their|he|his|she|her|each|both|all|these)\b")
_VICTIM = re.compile(
    r"(?i)(?:any(?:one|body)?|those|(?:an?|the) (?:victim|target|character|creature)"
    r"|victims|characters|"
    r"creatures|targets|whoever)\b.{0,30}\b(?:hit|struck|bitten|stung|touched|wounded"
    r"|clawed|damaged|meet\w*)\b"
    r"|(?:on |with |after )?(?:an?|each|every|any) (?:successful )?(?:hit|bite|sting|touch)\b"
    r"|(?:the )?(?:bite|sting|touch|gaze|breath|claws?|venom|victims?)\b"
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
    own = {form for word in re.findall(r"[\w'-]{3,}", name) for form in singulars(word)} - {"the"}
    kept: list[str] = []
    strays = 0
    for index, sentence in enumerate(_SENTENCE.split(after)):
        sentence = " ".join(sentence.split()).strip(" .,;:-|+>▶►)]")
        if not re.search(r"[^\W\d]", sentence):
            continue
        if _is_about(sentence, own, runs_on=not index, follows_on=not strays):
            kept.append(f"{sentence}.")
            strays = 0
        elif (strays := strays + 1) >= _STRAY_SENTENCES:
            break
    return " ".join(kept) if any(map(find_powers, kept)) else ""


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
