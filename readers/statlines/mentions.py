"""Which of the people and things in a sentence the statistics after it belong to."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from readers.statlines.counts import COUNT, count_of
from readers.statlines.creatures import is_being, is_plural, is_scenery, singulars
from readers.statlines.words import NUMBERS, PROSE

WORD = re.compile(r"\([^()]*\)|[^\s,;:()]+|[,;:]")
_PLACING = (
    "in|on|at|by|near|behind|around|under|beneath|below|above|over|among|amid|beside|before|from"
    "|into|onto|upon|inside|within|outside|across|along|against|through|toward|towards|to|for"
    "|about|atop|between|past|off|without|like|riding|ride|rides|wielding|carrying|wearing"
)
ENDS_A_NAME = (
    PROSE
    | set(_PLACING.split("|"))
    | set(
        """a an the of or nor so than then now not no its their his her them him each all both
        some another other others any every up down out away always often usually currently still
        just only can may must would could do does did where what whose after until unless since
        because named called known plus level lvl asleep awake ready soon too very""".split()
    )
)
# What follows one of these is where the monsters are, or what they have.
PLACED = re.compile(
    rf"(?<!ed )\b(?:{_PLACING})(?: \w+ of)? $|ed (?!by)(?:{_PLACING}) $|\bout of $", re.IGNORECASE
)
# What follows one of these is a monster in its own right.
INTRODUCED = re.compile(
    r"(?:[;:]|\b(?:and|but|while|plus|also|is|are|as|named|called|(?:home|lair|den) (?:of|to)"
    r"|\w+ed by|contains?|holds?|hides?|houses?|conceals?|summons?)) $"
)
# "(stats as above)": this one is not waiting for statistics.
ELSEWHERE = re.compile(
    r" ?[(\[][^()\[\]]*\b(?:above|below|before|earlier|previous\w*|same|stats|as (?:in|per)"
    r"|see (?:room|area|#)|non-?combatants?|hp \d+)\b[^()\[\]]*[)\]]",
    re.IGNORECASE,
)
# "a sly Marsh Hag": the capitals say where the name begins.
_DESCRIBED = re.compile(r"(?:(?!giant |young |dire )[a-z-]+,? )+(?=[A-Z]\w+ [A-Z])")
LIFELESS = re.compile(r"\b(?:dead|slain|murdered|roast(?:ed|ing)?|stuffed|carved|painted)\b")
MADE_OF = re.compile(
    r"(?i)\b(?:wooden|toy|clay|jade|ivory|marble|brass|bronze|silver|golden|onyx|wax|straw)(?= )"
)


class Mention(Struct):
    name: str
    # "" for none, or a word such as "the".
    count: str
    start: int
    end: int
    # In bold, or with a capital that does not merely begin the sentence.
    marked: bool = False
    bold: bool = False
    being: bool = False
    scenery: bool = False
    placed: bool = False

    @property
    def several(self) -> bool:
        return self.count not in ("", "1")


def name_at(text: str, start: int, *, several: bool) -> int:
    """Where the name that begins at `start` ends."""
    words = list(WORD.finditer(text, start, start + 200))
    end = start
    for index, found in enumerate(words):
        word = found[0]
        last = words[index - 1][0] if index else ""
        following = words[index + 1][0] if index + 1 < len(words) else ""
        complete = is_being(last) or is_plural(last) or is_scenery(last)
        if word == "," and last.islower() and not complete and following not in ENDS_A_NAME:
            continue  # "a talking, mean crocodile"
        if word in ("of", "the") and last[:1].isupper() and following[:1].isupper():
            continue  # "Maaldin the Bishop"
        if (word, following) == ("at", "arms"):
            continue
        if word[0] in ",;:(-" or word in ENDS_A_NAME or (index and word[0].isdigit()):
            break
        if index and word.islower() and _is_verb(word, last, following, several):
            break
        end = found.end()
    return end


def _is_verb(word: str, last: str, following: str, several: bool) -> bool:
    if word in NUMBERS or (is_plural(last) and (several or is_being(last))):
        return not (is_being(word) and is_plural(word) and not following)
    if word.endswith(("ing", "ed", "ly")) and not is_being(word) and word != "thing":
        return not is_being(following) and (is_being(last) or last[0].isupper() or not following)
    if several:
        # "Two deer graze", but "two goblin archers"
        return following in ENDS_A_NAME and not is_plural(word) and not is_being(word)
    return is_plural(word) and word.endswith("s") and (bool(following) or not is_being(word))


def mentions(sentence: str, bold: Sequence[str] = ()) -> Iterator[Mention]:
    position = 0
    for found in WORD.finditer(sentence):
        word, at = found[0], found.start()
        if at < position or not word[0].isalnum():
            continue
        counted = COUNT.match(sentence, at)
        start = counted.end() if counted else at
        count = count_of(counted) if counted else ""
        stressed = next((phrase for phrase in bold if sentence.startswith(phrase, at)), "")
        if not counted and not (stressed or word[0].isupper() or is_being(word)):
            continue
        if not counted and (word.lower() in ENDS_A_NAME or word[0].isdigit()):
            continue
        if not counted and word.islower() and COUNT.match(sentence, found.end() + 1):
            continue  # A verb: "guard 2 prisoners"
        end = name_at(sentence, start, several=count not in ("", "1") or is_plural(word))
        name = sentence[start:end]
        if not name or (counted and counted["word"] and name.split()[0] in ("more", "is")):
            continue
        position = end
        mention = _mention(sentence, name, count, at, end)
        mention.marked = any(word[0].isupper() for word in name.split()[not start :])
        mention.bold = any(phrase in sentence[at:end] for phrase in bold)
        if counted or mention.being or mention.marked or mention.bold or _is_subject(sentence, end):
            yield mention


def _is_subject(sentence: str, end: int) -> bool:
    """Whether a first word is a proper name, as in "Grak sleeps here"."""
    return bool(re.match(r" [a-z]+s\b|$", sentence[end : end + 20]))


def _mention(sentence: str, name: str, count: str, start: int, end: int) -> Mention:
    head = re.split(r" of | at ", name)[0].split()[-1]
    lifeless = bool(LIFELESS.search(name)) or head.endswith("'s")
    animated = re.search(r"(?i)\b(?:animated|living|flying|dancing)\b", name)
    before = sentence[max(0, start - 30) : start]
    described = _DESCRIBED.match(name)
    # No one lives "under Chief Ssark" as under a bridge.
    titled = name.istitle() and is_being(name.split()[0]) and not is_being(head)
    return Mention(
        name[described.end() :] if described else name,
        count,
        start,
        end,
        being=bool(animated) or titled or (is_being(head) and not lifeless),
        scenery=not animated and (is_scenery(head) or lifeless),
        placed=bool(PLACED.search(before)) and not INTRODUCED.search(before) and not titled,
    )


def choose(sentence: str, found: Sequence[Mention]) -> tuple[Mention, bool] | None:
    """The likeliest, and whether another might have been meant. None if all are scenery."""
    live = [
        mention
        for mention in found
        if mention is found[-1] or not ELSEWHERE.match(sentence, mention.end)
        if not mention.scenery
        or (mention.marked and mention.end == len(sentence) and not mention.placed)
    ]
    if not live:
        return None
    chosen = max(live, key=lambda mention: (_weight(sentence, mention), mention.start))
    before = sentence[max(0, chosen.start - 30) : chosen.start]
    rivals = [
        mention
        for mention in live
        if not singulars(mention.name) & singulars(chosen.name)
        and (mention.bold or not chosen.bold)
        if (
            mention.start > chosen.start and (mention.being or mention.marked or not mention.placed)
        )
        or (
            mention.start < chosen.start
            and not INTRODUCED.search(before)
            and not mention.placed
            and (mention.being or mention.several or (mention.count and not _is_likely(chosen)))
        )
    ]
    adrift = chosen.end < len(sentence) or chosen.placed
    return chosen, bool(rivals) or (adrift and not _is_likely(chosen))


def _is_likely(mention: Mention) -> bool:
    return mention.being or mention.bold or mention.marked or mention.several


def _weight(sentence: str, mention: Mention) -> tuple[bool, ...]:
    last = mention.end == len(sentence)
    # In "four orcs with a wolf" the wolf may be meant, but not in "four orcs with crossbows".
    carried = sentence.endswith("with ", 0, mention.start) and not (mention.being or mention.marked)
    free = not mention.placed and not carried
    return (
        mention.bold and not mention.scenery and (free or mention.being),
        free and last and _is_likely(mention) and (mention.being or mention.marked),
        free and mention.being and bool(mention.count),
        free and mention.being,
        free and _is_likely(mention),
        mention.being,
        free,
    )


def count_given_earlier(name: str, earlier: str) -> str:
    """For "the goblins", the six of "Six goblins live here"."""
    noun = singulars(name.split()[-1])
    if not is_plural(name.split()[-1]):
        return ""
    counts = [
        mention.count
        for sentence in re.split(r"[.!?]\s", " ".join(earlier.split()))
        for mention in mentions(sentence)
        if mention.several and singulars(mention.name.split()[-1]) & noun
    ]
    return counts[-1] if counts else ""
