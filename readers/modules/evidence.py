"""How surely the words around a creature's name say that one is in the room."""

import re
from enum import IntEnum

from readers.modules.prose import Prose
from readers.modules.words import LINKS, VALUABLES, VERBS
from readers.statlines import mentions, read_hp
from readers.statlines.creatures import is_plural, is_scenery, singulars
from rules.errors import Malformed

NEXT_WORD = re.compile(r" ([^\W\d_][\w'-]*)")
NO_ADJECTIVE = (mentions.ENDS_A_NAME | LINKS | VERBS) - {
    *"sleeping hidden hanging resting sitting standing waiting hiding more other very".split()
}
# They are somewhere else, or no longer alive.
_NOT_HERE = re.compile(
    r"(?i)\b(?:no|not|never|attract\w*|resembl\w+"
    r"|(?:depict\w+|show(?:s|ing))(?: the| an?)?"
    r"|(?:statue|statuette|idol|carving|painting|mural|fresco|relief|mosaic|tapestr|remain|corpse"
    r"|bone|bod|skull|head|hide|pelt|track|shape|form|face|image|picture|figure|figurine|illusion"
    r"|size|portrait|sculpture|sketch|drawing|sound|smell|sign)\w{0,3} of(?: the)?) $"
)
_LIFELESS = re.compile(
    rf"{mentions.LIFELESS.pattern}|\b(?:broken|destroyed|butchered|dissected|petrified|lifeless)\b"
)
_COMPARED = re.compile(r"(?i)\b(?:like|as|than|against|vs\.?) $")
_IN_ANOTHER_ROOM = re.compile(
    r"(?i)[^.,;(]{0,20}\b(?:in|from|of|at) (?:(?:room|area|hex)s? #?\w{0,2}\d|#\w|\d+\b(?!-| \w))"
)
_OWN_HP = re.compile(r" ?[(\[](?:[^()\[\]]*?\bhp:? ?(\d[\d, ]*)|(\d[\d, ]*) ?hp)", re.IGNORECASE)
_POINTS_BACK = re.compile(
    r"(?i) ?[(\[][^()\[\]]*\b(?:above|below|stats|same|see|as (?:in|per|room|area))\b"
    r"|[,;:]? (?:- )?(?:(?:with |use )?(?:the )?(?:same )?stats|(?:same |just )?as (?:in|per|above)"
    r"|identical to|like those)\b"
)
_PRESENT = re.compile(
    r",? (?:\w+ly )?(?:(?:is|are) (?:here|in\b|\w+ing|asleep|hidden|chained|trapped|coiled|seated"
    r"|perched|curled|buried|bound|imprisoned|entombed|(?:\w+ly |always |often )?found here)"
    r"|will attack|(?:sit|lurk|wait|stand|sleep|live|attack|guard|hide|dwell|lair|nest|rest|lie"
    r"|patrol|roam|haunt|inhabit|infest|emerge|rise|hang|crawl|feed|work|occup|reside|pace|cling)"
    r"(?:s|ies|y)?\b)"
)
_INTRODUCED = re.compile(
    r"(?i)\b(?:(?:guarded|inhabited|occupied|haunted|infested|protected|patrolled) (?:by|with)"
    r"|(?:home|lair|den|nest) (?:of|to)|(?:full of|filled with)|there (?:is|are)) (?:[\w-]+ ){0,2}$"
)
_OF_A_CREATURE = VALUABLES | {*"god track skull skin dung dropping graffiti costume".split()}
# "The hermit is a werewolf" adds no one to the room.
_SAID_TO_BE = re.compile(
    r"(?i)(?<!there )(?<!here )(?<!side )(?<!within )"
    r"(?:(?<=\) )is|\b(?:he|she|it) is|\bbecomes?|\binto) $"
)
_ACTS = re.compile(r"\)|,| \(| (?:\w+ly )?(?!(?:avoid|fear|know|use|want)s?\b|will\b|as\b)[a-z]+\b")
# What is done by habit, or elsewhere, does not put anyone in the room.
_DOES_HERE = re.compile(
    r" (?:\w+ly )?(?!(?:avoid|fear|know|use|want|keep|store|love|hate|believe|think|never|will|can"
    r"|ha[sd]|have|wa?s|were|is|are|do|doe|may|might|would|once|made|built|left|took|come|visit"
    r"|and|or|of|in|from|to|that|who|with|at|on|a)s?\b)[a-z]+\b(?<!ed)"
)
_MET = re.compile(
    r"(?i)\b(?:(?:attacked|watched|led|accompanied|ambushed) by|a?wakens?|wakes?|releases?"
    r"|(?:contains?|holds?|hides?|houses?)) (?:the )?$"
    r"|^(?:here|inside|within),? (?:is |are )?(?:the )?$"
)
_ONLY_MAYBE = re.compile(r"(?i)\b(?:if|unless|chance|may|might|otherwise|summons?)\b|\d ?%")


class Evidence(IntEnum):
    # It is dead, pictured, or in another room.
    ABSENT = 0
    # It is only spoken of.
    MENTIONED = 1
    # It does something, here or somewhere.
    NAMED = 2
    # It seems to be here, but with no number, or only on some condition.
    LIKELY = 3
    COUNTED = 4
    # It has its hit points, or points at its statistics.
    STATED = 5


def own_hp(after: str) -> tuple[int, ...]:
    own = _OWN_HP.match(after)
    try:
        return read_hp((own[1] or own[2]).strip(", ")) if own else ()
    except Malformed:
        return ()


def evidence_for(prose: Prose, start: int, end: int, name: str, count: str, kind: str) -> Evidence:
    """`name` is what the text calls it, and `kind` what its statistics do."""
    # "Bees" need more than a verb to be giant bees.
    lesser = "giant" in kind.lower() and "giant" not in name.lower()
    before, after = prose.before(start), prose.after(end)
    if _OWN_HP.match(after) or _POINTS_BACK.match(after):
        return Evidence.STATED
    several = count not in ("", "1")
    states = _LIFELESS.findall(f"{before[-10:]}{name}".lower())
    lifeless = any(state not in kind.lower() for state in states)
    if not count and before.lower().endswith("swarm of "):
        return Evidence.ABSENT
    compared = not several and _COMPARED.search(before[-20:]) and not before.endswith("well as ")
    spoken = before.count('"') % 2 or before.count("“") > before.count("”")
    if lifeless or compared or spoken or _NOT_HERE.search(before[-24:]):
        return Evidence.ABSENT
    if name.lower().startswith("non-") or _IN_ANOTHER_ROOM.match(after):
        return Evidence.ABSENT
    if after.startswith("'"):
        # "Grask's den" may have Grask in it.
        return Evidence.MENTIONED
    following = NEXT_WORD.match(after)
    proper = name.split()[-1].istitle() and bool(before.strip() or " " in name)
    has_a_verb = _PRESENT.match(after) or (several and re.match(r" \w+ the ", after))
    if following and not proper and not is_plural(name.split()[-1]) and not has_a_verb:
        # In "goblin graffiti" and "4 rat tails" it only describes something else.
        if is_scenery(following[1]) or singulars(following[1]) & _OF_A_CREATURE:
            return Evidence.ABSENT
        is_verb = following[1].endswith(
            ("ing", "ed", "ly") if several else ("s", "ing", "ed", "ly")
        )
        if not is_verb and following[1].islower() and following[1] not in NO_ADJECTIVE:
            return Evidence.LIKELY if several else Evidence.NAMED if count else Evidence.MENTIONED
    if count == "1" and _SAID_TO_BE.search(before[-30:]):
        return Evidence.MENTIONED
    placed = mentions.PLACED.search(before[-30:]) and not mentions.INTRODUCED.search(before[-30:])
    verb = _PRESENT.match(after)
    # In "a door carved with owls stands ajar" the verb is the door's.
    agrees = verb and not (is_plural(name.split()[-1]) and verb[0].endswith("s"))
    present = agrees or _INTRODUCED.search(before[-60:])
    if several or (count and not placed) or (present and not is_plural(name.split()[-1])):
        each = count and re.search(r"(?i)\b(?:each|every)\b", before)
        return Evidence.LIKELY if each or _ONLY_MAYBE.search(before) else Evidence.COUNTED
    stressed = prose.is_bold(end - 1) and not prose.is_bold(start - 2) and not placed
    alone = not before.strip() and after.strip(" .") == ""
    opens = re.fullmatch(r"(?:.*[,:;—] | ?-? ?)(?i:the |some |several |many )?", before[-40:])
    joined = re.match(r",? (?:and|with) (?:\d|his|her|its|an?\b|t\w+ )", after)
    does = opens and (_DOES_HERE.match(after) or joined) and not _ONLY_MAYBE.search(before)
    if lesser and not (present or stressed):
        return Evidence.MENTIONED
    met = _MET.search(before[-30:]) and not _ONLY_MAYBE.search(before)
    if present or stressed or alone or does or met or start < prose.body:
        return Evidence.LIKELY
    acts = _ACTS.match(after) or prose.is_bold(end - 1) or not before.strip(" -") or count
    return Evidence.NAMED if acts and (count or not placed) else Evidence.MENTIONED
