"""How surely the words around a creature's name say that one is in the room."""

import re
from enum import IntEnum

from readers.modules.prose import Prose
from readers.modules.words import LINKS, VALUABLES, VERBS
from readers.statlines import mentions, read_hp
from readers.statlines.creatures import is_plural, is_scenery, is_undead, singulars
from readers.statlines.words import MINDLESS
from rules.errors import Malformed

NEXT_WORD = re.compile(r" ([^\W\d_](?:[\w-]|'(?!s?(?!\w)))*)")
NO_ADJECTIVE = (mentions.ENDS_A_NAME | LINKS | VERBS | {"w"}) - {
    *"sleeping hidden hanging resting sitting standing waiting hiding more other very".split()
}
# They are somewhere else, or no longer alive.
_NOT_HERE = re.compile(
    r"(?i)\b(?:no|not|never|resembl\w+"
    r"|(?:depict\w+|show(?:s|ing))(?: the| an?)?"
    r"|(?:statue|statuette|idol|carving|painting|mural|fresco|relief|mosaic|tapestr|remain|corpse"
    r"|bone|bod|skull|head|hide|pelt|track|shape|form|face|image|picture|figure|figurine|illusion"
    r"|print|footprint|skeleton|carcass|effig|bust|model|tale|stor|rumou?r|scent|stench"
    r"|size|portrait|sculpture|sketch|drawing|sound|smell|sign)\w{0,3} of(?: the)?) $"
)
_LIFELESS = re.compile(
    rf"{mentions.LIFELESS.pattern}|\b(?:broken|destroyed|butchered|dissected|petrified|lifeless|pickled)\b"
)
_COMPARED = re.compile(r"(?i)\b(?:like|as|than|against|vs\.?|(?:want|hope|wishe?)s? to \w+) $")
_IN_ANOTHER_ROOM = re.compile(
    r"(?i)[^.,;(]{0,20}(?<!\d )\b(?:in|from|of|at) "
    r"(?:(?:room|area|hex)s? #?\w{0,2}\d|#\w|\d+\b(?!-| \w))"
)
_OWN_HP = re.compile(r" ?[(\[](?:[^()\[\]]*?\bhp:? ?(\d[\d, ]*)|(\d[\d, ]*) ?hp)", re.IGNORECASE)
POINTS_BACK = re.compile(
    r"(?i) ?[(\[][^()\[\]]*\b(?:above|below|stats|same|see|as (?:in|per|room|area)"
    r"|(?:room|area) \d)\b"
    r"|[,;:]? (?:- )?(?:(?:with |use )?(?:the )?(?:same )?stats|(?:same |just )?as (?:in|per|above)"
    r"|identical to|like those)\b"
)
_PRESENT = re.compile(
    r",? (?:\w+ly )?(?:(?:is|are) (?:\w+ly |always |often |now |also |still )?"
    r"(?:here|present|at home|in\b|\w+ing|asleep|hidden|chained|trapped|coiled|seated"
    r"|perched|curled|bound|imprisoned|entombed|found here)"
    r"|will attack|(?:sit|lurk|wait|stand|sleep|live|attack|guard|hide|dwell|lair|nest|rest|lie"
    r"|patrol|roam|haunt|inhabit|infest|emerge|rise|hang|crawl|feed|work|occup|reside|pace|cling)"
    r"(?:s|ies|y)?\b)"
)
_INTRODUCED = re.compile(
    r"(?i)\b(?:(?:guarded|inhabited|occupied|haunted|infested|protected|patrolled) (?:by|with)"
    r"|(?:home|lair|den|nest) (?:of|to)|(?:full of|filled with|\w+ling with|teeming with)"
    r"|(?:there|here)(?:,[^,]+,)? (?:is|are)) (?:[\w-]+ ){0,2}$"
)
_OF_A_CREATURE = VALUABLES | {*"god track skull skin dung dropping graffiti costume".split()}
# "The hermit is a werewolf" adds no one to the room.
_SAID_TO_BE = re.compile(
    r"(?i)(?<!there )(?<!here )(?<!side )(?<!within )"
    r"(?:(?<=\) )is|\b(?:he|she|it) is|\bbecomes?|\binto) $"
)
# "A note says that the ogre is in bed."
_TOLD = re.compile(
    r"\b(?:what(?:ever)?|whether|why|how|(?:say|tell|know|claim|show)s?"
    r"(?: that| where)?) (?:the )?$"
)
_NOT_YET = re.compile(r" (?:for|attract\w*) $")
# Not every statue is a living one.
_ANIMATED = re.compile(r"(?i)\b(?:living|animated)\b")
_OBJECT = re.compile(r" (?:the|an?|this|his|her|its|on|at|over|in|by)\b")
_ITS_PLACE = re.compile(
    r"'s? (?:\w+ )?(?:lair|den|home|nest|\w*room|chamber|cave|office|study|throne|hall)\b"
)
_IS_IN = re.compile(
    r"(?i)\b(?:he|she|they)(?:'s|'re| is| are) (?:here|\w+ing)\b|\. (?:he|she) \w+s\b"
)
_LIES_DEAD = re.compile(
    r"(?: (?:l(?:ies?|ay)|is|are|hangs?|sits?)(?: here| [\w ]{1,16},)?|,)? (?:long[ -])?"
    r"(?:dead|slain|decapitated|in pieces)\b(?! (?:drunk|asleep|\w+s)\b)"
)
_DETERMINERS = frozenset("the his her its their some several many".split())
_CLAUSE = re.compile(
    r"[,:;—(>] ?(?:and |but )?|(?:^| )[-+•] |(?<=\d) (?=the )|\b(?i:while|where|here|inside) "
    r"|\b(?i:dozens|scores|hundreds|group|band|pack|gang|horde|family|pair) of "
)
_ELSEWHERE = re.compile(
    r" (?:\w+ly )?(?:(?:avoid|fear|know|use|want|shun|hate|believe|think|visit|love)s?|never"
    r"|was|were|do(?:es)? ?n[o']t|(?:is|are) (?:not|forbidden|elsewhere|away|gone|afraid))\b"
)
_BY_HABIT = re.compile(
    r"\b(?:(?:each|every) (?:day|night|dawn|dusk|morning|evening|week|hour)|sometimes|occasionally"
    r"|hourly|daily|nightly|weekly)\b"
)
# "An orc and his wolf".
_GOES_WITH = re.compile(r"\b(?:and|with|by|on|rides?|riding) (?:his|her|its|their) (?:\w+ )?$")
# What is done by habit, or elsewhere, does not put anyone in the room.
_DOES_HERE = re.compile(
    r" (?:\w+ly )?(?!(?:avoid|fear|know|use|want|keep|store|love|hate|believe|think|never|will|can"
    r"|ha[sd]|have|wa?s|were|is|are|do|doe|may|might|would|once|made|built|left|took|come|visit"
    r"|and|or|of|in|from|to|that|who|with|at|on|a)s?\b)[a-z]+\b(?<!ed)"
)
_MET = re.compile(
    r"(?i)(?:\b(?:(?:attacked|watched|led|accompanied|ambushed|attended|run|manned|tended) by"
    r"|(?:a?waken|wake|release|free|raise|rouse|disturb|reveal|conceal|contain|hold|hide|house"
    r"|find|meet|sit|stand|lie|lurk|sleep|wait|live|dwell)s?|(?:is|are)(?= the)|it is|it's)"
    r"|^(?:here|inside|within),?(?: is| are)?) (?:the )?(?:[a-z]+(?:ing|ed) )?$"
)
_ONLY_MAYBE = re.compile(
    r"(?i)\b(?:if|unless|chance|may|might|otherwise|summons?|could|would)\b|\d ?%|\d: $"
)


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
    before, after = prose.before(start), prose.after(end)
    if _OWN_HP.match(after) or POINTS_BACK.match(after):
        return Evidence.STATED
    if _is_absent(before, name, after, count, kind):
        return Evidence.ABSENT
    if after.startswith("'"):
        # "Grask's den" may have Grask in it.
        if _ITS_PLACE.match(after) and _IS_IN.search(prose.text, end, end + 120):
            return Evidence.LIKELY
        return Evidence.NAMED if _ITS_PLACE.match(after) else Evidence.MENTIONED
    noun, several = name.split()[-1], count not in ("", "1")
    following = NEXT_WORD.match(after)
    proper = noun.istitle() and bool(before.strip() or " " in name or count)
    has_a_verb = _PRESENT.match(after) or (several and re.match(r" \w+ the ", after))
    if following and not proper and not is_plural(noun) and not has_a_verb:
        # In "goblin graffiti" and "4 rat tails" it only describes something else.
        word = following[1]
        acts = word.endswith("s") and (count == "1" or _OBJECT.match(after, following.end()))
        acts = acts and not several and is_plural(word)
        if not acts and (is_scenery(word) or singulars(word) & _OF_A_CREATURE):
            return Evidence.ABSENT
        is_verb = word.endswith(("ing", "ed", "ly") if several else ("s", "ing", "ed", "ly"))
        if not is_verb and word.islower() and word not in NO_ADJECTIVE:
            return Evidence.LIKELY if several else Evidence.NAMED if count else Evidence.MENTIONED
    if (count == "1" and _SAID_TO_BE.search(before[-30:])) or _TOLD.search(before[-20:]):
        return Evidence.MENTIONED
    made = mentions.MADE_OF.search(name)
    toy = made and made[0].lower() not in kind.lower() and not MINDLESS.search(kind)
    toy = toy or (
        _ANIMATED.search(kind) and not _ANIMATED.search(name) and not _PRESENT.match(after)
    )
    bones = noun.lower() == "skeleton" and after.startswith(" of ")
    if toy or bones or (count and _NOT_YET.search(before[-12:])):
        # "A wooden goblin", "the skeleton of a thief" and "bunks for 12 goblins".
        return Evidence.NAMED
    placed = mentions.PLACED.search(before[-30:]) and not mentions.INTRODUCED.search(before[-30:])
    verb = _PRESENT.match(after)
    # In "a door carved with owls stands ajar" the verb is the door's, as in "masks for owls hang".
    agrees = verb and not (is_plural(noun) and (verb[0].endswith("s") or (placed and not count)))
    present = agrees or _INTRODUCED.search(before[-60:])
    maybe = _ONLY_MAYBE.search(before)
    if several or (count and not placed) or (present and not is_plural(noun)):
        each = count and re.search(r"(?i)\b(?:each|every)\b", before)
        return Evidence.LIKELY if each or maybe else Evidence.COUNTED
    if present or start < prose.body:
        return Evidence.LIKELY
    stressed = prose.is_bold(end - 1) and not prose.is_bold(start - 2)
    if stressed and not placed and not _ELSEWHERE.match(after):
        return Evidence.LIKELY
    # "Bees" need more than a verb to be giant bees.
    if "giant" in kind.lower() and "giant" not in name.lower():
        return Evidence.MENTIONED
    if count:
        acts = _DOES_HERE.match(after) or before.endswith(" by ")
        return Evidence.LIKELY if acts else Evidence.NAMED
    return _by_its_part(before, noun, after, maybe=bool(maybe))


def _is_absent(before: str, name: str, after: str, count: str, kind: str) -> bool:
    states = _LIFELESS.findall(f"{before[-10:]}{name}".lower())
    compared = _COMPARED.search(before[-24:]) and not before.endswith("well as ")
    return bool(
        any(state not in kind.lower() for state in states)
        or (not count and before.lower().endswith("swarm of "))
        or (compared and count in ("", "1"))
        or before.count('"') % 2
        or before.count("“") > before.count("”")
        or _NOT_HERE.search(before[-24:])
        or name.lower().startswith("non-")
        # A class and its level: "(Thief 5, AC 6)".
        or (before.endswith("(") and re.match(r" \d\d?[,;]", after))
        or _IN_ANOTHER_ROOM.match(after)
        or (_LIES_DEAD.match(after) and not is_undead(kind))
    )


def _by_its_part(before: str, noun: str, after: str, *, maybe: bool) -> Evidence:
    """With no number, it is the part that the name plays in its sentence that tells."""
    if _MET.search(before[-40:]) or _GOES_WITH.search(before[-30:]):
        return Evidence.NAMED if maybe else Evidence.LIKELY
    # "By the fire Old Mag stirs a pot."
    follows_a_noun = noun.istitle() and is_scenery(before.rstrip().rpartition(" ")[2])
    if not follows_a_noun and not _is_the_subject(before):
        acts = re.match(r"\)| \(|,? (?:who |which )?(?:\w+ing|here)\b", after)
        return Evidence.NAMED if acts else Evidence.MENTIONED
    if _ELSEWHERE.match(after):
        return Evidence.MENTIONED
    stays = re.search(r"\b(?:here|present|inside|within)\b", after[:60])
    alone = re.match(r"\W*$|,? (?:and|with|plus|w/|[&+]) |, | \(| -", after)
    if is_plural(noun):
        # "The goblins" are the module's, and what they do they may do anywhere.
        does = not before.lower().endswith("the ") and (_DOES_HERE.match(after) or alone)
    else:
        does = _DOES_HERE.match(after) or alone or stays
    return Evidence.LIKELY if does and not maybe and not _BY_HABIT.search(after) else Evidence.NAMED


def _is_the_subject(before: str) -> bool:
    """Whether only a title or a few adjectives stand between it and the start of its clause."""
    words = _CLAUSE.split(before[-60:])[-1].split()
    owned = bool(words) and words[0].lower() in _DETERMINERS
    return len(words) <= 3 and all(
        word.lower() not in NO_ADJECTIVE and not is_plural(word) and (owned or word.istitle())
        for word in words[owned:]
    )
