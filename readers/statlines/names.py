"""The name and the number appearing, from the heading or prose before the statistics."""

import re
from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from readers.statlines import mentions
from readers.statlines.counts import COUNT, COUNT_AFTER, FIGURE, count_of, in_figures
from readers.statlines.creatures import is_being, is_plural, is_scenery
from readers.statlines.words import ASPECT, CLASS_CODES, CLASSES, NUMBERS, PROSE

LONGEST_LEAD = 1_200
SENTENCES_BACK = 3
LINES_BACK = 6

_PAGE = r"(?i:pp?|pgs?|pages?)\.? ?\d{1,4}(?:-\d{1,4})?"
_BOOK = r"(?:MM|FF|MC|DMG|PHB|RC|OSE|LL|BF|BFRPG|AEC|ToH|SRD|S&W|B/X|OSRIC)(?: ?(?:II|2)\b)?"
# Where to look a monster up: "[pg 61 MM]", "(B32)", ", see p. 12".
REFERENCE = re.compile(
    rf" ?[(\[](?:[^()\[\]]{{0,40}}\b(?:{_PAGE}|{_BOOK}(?![a-zA-Z])|(?i:appendix|new monsters?"
    rf"|monster manual|fiend folio|bestiary))[^()\[\]]{{0,40}}|(?i:see )?[BX] ?\d\d)[)\]]"
    rf"|,? (?:see )?(?:{_BOOK},? )?{_PAGE}(?: {_BOOK})?\b|,? {_BOOK} ?\d{{1,3}}\b"
)
LIST_MARK = re.compile(r"^[-+|>~#.,;:)\] ]*(?:(?:[A-Z]?\d{1,3}[a-z]?|[a-z])[.):] |\(\d+\) (?=\d))?")
SENTENCE_END = re.compile(
    r"(?<!\b[A-Z])(?<!\b(?:St|Mr|Dr|Lt|Sr))(?<!\b(?:Sgt|Mrs))[.!?]\"? (?![^(]*\))"
)
CLASS_LEVEL = rf"(?:(?i:{CLASSES}) ?|(?i:{CLASS_CODES}) ?|(?i:level|lvl) )\d{{1,2}}"
# Statistics that stand between the name and the first label.
STATISTICS = re.compile(
    rf"[,:;.] (?:{CLASS_LEVEL}(?:/{CLASS_LEVEL})*(?=[,;:. ]|$)(?! [a-z])"
    r"|(?i:s|str):? ?\d{1,2}\b.{0,8}\b(?i:i|int|d|dex):? ?\d)"
    r"| [(\[](?i:hp \d|\d[\d, ]* ?hp)"
)
STATS_LABEL = re.compile(
    r"(?i)(?<![^\n])[-+| ]{0,3}(?:(?:game|combat|monster) )?(?:stats?|statistics"
    r"|stat ?(?:block|line)"
    r"|combat)(?::\s{0,2}|\n{1,2})(?:[-|] )?$"
)
PLACE = re.compile(r"(?:room|area|encounter|name|monster)\b", re.IGNORECASE)
VERB_AT_END = re.compile(r"(?:,? (?:each|all|who|which|has|have|is|are|with|of|stats?))+$")
# What follows others' statistics in "4 orcs (…) guard Lady Ann (…)".
VERB_AND_NAME = re.compile(r" [a-z]+(?= [A-Z][\w '-]{0,40} \($)")
COUNTED_LINE = re.compile(rf"(?:\d+\. )?(?:{FIGURE})(?: [A-Z][a-z]+(?<!s))?")
EQUIPPED = re.compile(r",? (?:with|in|wielding|carrying|wearing|armed|level \d+ (?:with|in))\b")
PRONOUN = re.compile(r"(?i:they|each|he|she|it|all|both|these|their|its|his|her|stats?)\b")
TITLE = re.compile(r"([^\W_][^:.!?]{1,60}?)(?::| -) ")
# "One Eyed Jack" and "Three Finger Pete" are one man each.
NICKNAME = re.compile(r"(?:Eye|Arm|Ear|Leg|Hand|Finger|Toe|Tooth|Horn|Head|Face)(?:e?d)? ")
EDGE = " \n:;,.-=|([{"


class Heading(Struct, frozen=True):
    name: str = ""
    # As printed, but with words turned into figures: "6", "2d6", "1-4" or "".
    count: str = ""
    # Where the sentence or line with the name begins.
    start: int = 0
    # The name was picked from a sentence in which it might have been something else.
    unsure: bool = False


def read_heading(lead: str, bold: Sequence[str] = (), earlier: str = "") -> Heading:
    """`bold` is what the lead stresses, and `earlier` the text of the same room before it."""
    skipped = max(0, len(lead) - LONGEST_LEAD)
    lead = lead[skipped:]
    if literal := re.search(r'(?<![^\n])"([^\n]+)"(?:: | \()$', lead):
        return Heading(literal[1], "", skipped + literal.start())
    if label := STATS_LABEL.search(lead):
        return _above_label(lead[: label.start()], skipped, bold)
    if earlier.endswith(")") and (verb := VERB_AND_NAME.match(lead)) and not COUNT.match(lead[1:]):
        lead, skipped = lead[verb.end() :], skipped + verb.end()
    lead = _before_description(lead)
    body = lead.rstrip(EDGE)
    if not re.search(r"[^\W\d]", body):
        return Heading(start=skipped + len(body) + len(lead[len(body) :].rstrip("([ ")))
    start = _line_start(body, in_a_sentence=lead.endswith("("))
    unsure = False
    if "\n" in lead[len(body) :] and _is_description(lead[start:].strip()):
        if title := _title_above(body[:start]):
            start, body = title.start(), title.string[: title.end()]
        else:
            unsure = True
    # Blanked and not cut, so that positions hold.
    line = REFERENCE.sub(lambda found: "\0" * len(found[0]), body[start:].replace("\n", " "))
    offset = LIST_MARK.match(line).end()  # type: ignore[union-attr]
    if statistics := STATISTICS.search(line, offset):
        line = line[: statistics.start()]
    finished = lead[len(body) :].startswith(".")
    found = _in_line(line, offset, bold, finished=finished, labelled=lead.rstrip().endswith(":"))
    count = found.count
    if not count and found.name and re.search(rf"(?i)\bthe {re.escape(found.name)}", line):
        room = re.split(r"\n\n|\n\w{1,4}[.:] ", earlier + lead[: start + found.start])[-1]
        count = mentions.count_given_earlier(found.name, room)
    begins = found.start if found.start > offset else len(line) - len(line.lstrip(" .,;"))
    return Heading(found.name, count, skipped + start + begins, unsure or found.unsure)


def _above_label(lead: str, skipped: int, bold: Sequence[str]) -> Heading:
    """Where the statistics are headed "Stats:", the name is in a title above them."""
    for line in [*re.finditer(r"[^\n]+", lead)][::-1][:LINES_BACK]:
        words = re.sub(r"^[A-Z]\. ", "", LIST_MARK.sub("", line[0], 1))
        title = TITLE.match(f"{words} ")
        if title and not ASPECT.fullmatch(title[1]) and not _is_prose(title[1]):
            name = title[1]
        elif not title and _title_above(words):
            name = words
        else:
            continue
        heading = read_heading(f"{name}: ", bold)
        return replace(heading, start=skipped + line.start())
    heading = read_heading(lead, bold)
    return replace(heading, start=skipped + heading.start)


def _before_description(lead: str) -> str:
    """In "Three mole-folk (blind digger, HD 1" the name stands before the open bracket."""
    opened = re.search(r"(?<=[\w)\]]) ?[(\[]((?:[^()\[\]]|\([^()]*\)){1,200})$", lead)
    if not opened or "\n\n" in opened[1]:
        return lead
    counted = COUNT.match(opened[1])
    if opened[1].endswith(": ") or (counted and count_of(counted) not in ("", "1")):
        inside = list(mentions.mentions(opened[1].rstrip(EDGE)))
        if inside and (inside[0].being or inside[0].several) and not inside[0].start:
            return " " * opened.start(1) + opened[1]
    return lead[: opened.start()] + " ("


def _in_line(
    line: str, offset: int, bold: Sequence[str], *, finished: bool, labelled: bool
) -> Heading:
    """`finished` says that a full stop, and `labelled` that a colon, leads to the statistics."""
    starts = [offset, *(found.end() for found in SENTENCE_END.finditer(line, offset))]
    sentences = [
        (start, line[start:end].replace("\0", "").strip(EDGE))
        for start, end in zip(starts, [*starts[1:], len(line)], strict=True)
    ]
    start, last = sentences[-1]
    looks_back = finished or (len(sentences) > 1 and bool(PRONOUN.match(last)))
    title = TITLE.match(sentences[0][1]) if looks_back else None
    if title and not PLACE.match(title[1]) and not _is_prose(title[1]):
        name, count, _ = _name_and_count(title[1], (), labelled=True)
        head = name.split()[-1] if name else ""
        told = " ".join(sentence for _, sentence in sentences)[title.end() :]
        others = any(
            mention.count and (mention.being or mention.several)
            for mention in mentions.mentions(told)
        )
        if is_being(head) or not others:
            count = count or (name and mentions.count_given_earlier(name, told))
            sure = is_being(head) or count or (is_plural(head) and not is_scenery(head))
            return Heading(name, count, offset, not sure and _is_prose(told))
    if looks_back and (_is_prose(last) or PRONOUN.match(last)):
        for begins, sentence in sentences[::-1][:SENTENCES_BACK]:
            sentence = _after_any_place(sentence)
            picked = mentions.choose(sentence, list(mentions.mentions(sentence, bold)))
            if picked and (picked[0].being or picked[0].several or picked[0].bold):
                led = bool(PRONOUN.match(sentence))
                if not led or picked[0].end == len(sentence):
                    return Heading(picked[0].name, picked[0].count, begins, picked[1] or led)
        if len(sentences) > 1 and PRONOUN.match(last) and len(last) <= 24:
            start, last = sentences[-2]
        name, count, _ = _name_and_count(_after_any_place(last), bold, labelled=labelled)
        return Heading(name, count, start, unsure=True)
    name, count, unsure = _name_and_count(_after_any_place(last), bold, labelled=labelled)
    return Heading(name, count, start, unsure)


def _line_start(body: str, in_a_sentence: bool) -> int:
    """The start of the last line, or of the line that it was wrapped from."""
    start = body.rfind("\n") + 1
    while start > 1 and body[start - 2] != "\n":
        above_start = body.rfind("\n", 0, start - 1) + 1
        above = body[above_start : start - 1]
        last_word = above.rpartition(" ")[2].lower()
        unfinished = last_word in PROSE or last_word in NUMBERS
        unfinished |= last_word in ("a", "an", "the", "of")
        unfinished |= bool(COUNTED_LINE.fullmatch(above)) or bool(STATISTICS.search(above))
        unfinished |= bool(re.search(r"\w,$", above))
        unfinished |= above.count("(") > above.count(")")
        unfinished |= in_a_sentence and len(above) > 40 and _is_prose(above)
        wrapped = body[start].islower() or body[start] in "(×"
        if (
            above.endswith((".", ":", "!", "?", ";"))
            or not above.strip(EDGE)
            or not (unfinished or wrapped)
        ):
            break
        start = above_start
    return start


def _is_description(line: str) -> bool:
    words = line.split()
    if (line[0].isdigit() or STATISTICS.search(line)) and not _is_prose(STATISTICS.split(line)[0]):
        return False
    if re.match(r"(?:Tiny|Small|Medium|Large|Huge) [a-z]+,", line):
        return True
    return line.endswith((".", "!")) and (len(words) > 4 or words[-1].islower()) and len(words) > 2


def _title_above(text: str) -> re.Match[str] | None:
    titles = [
        line
        for line in re.finditer(r"[^\n]+", text)
        if len(line[0].split()) <= 5
        and re.search(r"[^\W\d]", line[0])
        and not line[0].endswith((".", ",", "!"))
        and not PROSE & set(line[0].split())
    ]
    return titles[-1] if titles else None


def _after_any_place(phrase: str) -> str:
    """In "Guard room: 4 orcs" the name follows the colon; in "Grak: orc chief" it leads."""
    *_, before, after = ["", *re.split(r": | - | ?\| ?", phrase)]
    counted = COUNT.match(after)
    if not before or PLACE.match(before) or before[0].isdigit() or _is_prose(before):
        return after
    return after if counted or _is_prose(after) else phrase


def _is_prose(phrase: str) -> bool:
    bare = re.sub(r"\([^()]*\)", "", phrase)
    words = bare.replace(",", " ").split()
    if len(words) > 9 or PROSE & set(words):
        return True
    if re.match(r"[a-z]+ (?:the|their|its|his|her) [a-z]", bare):
        return True
    # "Will" and "Will Scarlet" are names.
    if words and words[0].lower() in PROSE and not all(word[0].isupper() for word in words):
        return True
    return any(
        found.start() and (found["article"] or "a").lower() in ("a", "an")
        for found in COUNT.finditer(bare)
        if not (found["article"] and bare.endswith(", ", 0, found.start()))
        and not (found["word"] and not found["word"].islower())
    )


def _name_and_count(phrase: str, bold: Sequence[str], *, labelled: bool) -> tuple[str, str, bool]:
    count = ""
    if phrase[:1].islower():
        # What was said of the monster before: "fight; the wolf".
        phrase = phrase.rpartition("; ")[2]
    # "8 pirates, plus a bosun": the statistics are the bosun's.
    if (besides := re.search(r"s,? (?:plus|\+) (?=[^\W\d])", phrase)) and COUNT.match(phrase):
        phrase = phrase[besides.end() :]
    if after := COUNT_AFTER.search(phrase):
        count = in_figures(after["bracketed"] or after["times"])
        phrase = phrase[: after.start()] + phrase[after.end() :]
    phrase = VERB_AT_END.sub("", phrase).strip(EDGE)
    gear = EQUIPPED.search(phrase)
    thing = phrase.rpartition(" ")[2]
    equipped = labelled and thing.islower() and is_scenery(thing)
    if gear and equipped and not _is_prose(phrase[: gear.start()]):
        phrase = phrase[: gear.start()]
    found = list(mentions.mentions(phrase, bold))
    if not _is_prose(phrase) and not _has_a_verb(phrase, found):
        counted = COUNT.match(phrase)
        if not counted or _is_part_of_the_name(counted):
            return phrase, count, False
        return phrase[counted.end() :], count or count_of(counted), False
    if picked := mentions.choose(phrase, found):
        mention, unsure = picked
        if (
            mention.count
            or mention.being
            or mention.start
            or mention.bold
            or not _is_short_title(phrase)
        ):
            return mention.name, count or mention.count, unsure
    if _is_short_title(phrase) and not COUNT.match(phrase):
        return phrase, count, False
    if found:
        return found[-1].name, count or found[-1].count, True
    words = phrase.split()
    last = max((i for i, word in enumerate(words) if word.lower() in PROSE), default=-1)
    name = words[last + 1 :][-4:]
    return " ".join(name), count, len(name) != 1


def _is_short_title(phrase: str) -> bool:
    """Such as "Knight in Black" or "Thing from the Well"."""
    words = phrase.split()
    return 0 < len(words) <= 5 and words[0].lower() not in PROSE and words[-1][0].isupper()


def _has_a_verb(phrase: str, found: Sequence[mentions.Mention]) -> bool:
    """Whether it is a sentence though it has no telling word: "Four orcs play dice"."""
    if not found or found[0].start:
        return False
    first = found[0]
    rest = mentions.ELSEWHERE.sub("", phrase[first.end :])
    goes_on = re.match(r" (?!(?:of|level|lvl|or|the|x)\b)[a-z]+\b(?![-'])", rest)
    return bool(goes_on and (first.count or first.bold or len(found) > 1 or " the " in rest))


def _is_part_of_the_name(counted: re.Match[str]) -> bool:
    rest = counted.string[counted.end() :]
    if not rest[0].isupper():
        return False
    if counted["word"] and counted["word"].istitle() and not is_plural(rest.split()[-1]):
        unknown = not any(map(is_being, rest.split())) and rest.istitle() and " " in rest
        return unknown or bool(NICKNAME.match(rest + " "))
    return counted[0] == "The "
