"""The name and the number appearing, from the heading or prose before the statistics."""

import re

from msgspec import Struct

from rules.statlines.words import CLASS_CODES, CLASSES, NUMBERS, PROSE

LONGEST_LEAD = 1_200

_WORD = "|".join(sorted(NUMBERS, key=len, reverse=True))
_FIGURE = r"\d{0,9}d\d{1,9}(?: ?[-+] ?\d{1,9})?|\d{1,9}(?: ?- ?| to )\d{1,9}|\d{1,9}"
_UNITS = r"hd|hp|hit|heads?|headed|ft|feet|foot|lbs?|gp|sp|cp|level|years?|rounds?|turns?|in \d"
COUNT = re.compile(
    rf"(?<![\w'/+#-])(?:(?P<figure>{_FIGURE})(?: ?[x×](?= )|×)?"
    rf"|(?:an? )?(?P<group>pair|couple|trio|half[- ](?:a )?dozen|dozen|score)(?: of)?"
    rf"|(?P<word>(?:{_WORD})(?:[- ](?:{_WORD}))?)(?: \(\d+\))?"
    rf"|(?P<article>an?(?: single| lone)?|the|their|its|his|her|some|several))"
    rf" (?!(?:{_UNITS}|of|eye)\b)(?=[^\W\d]|\"|\d+(?:st|nd|rd|th))",
    re.IGNORECASE,
)
GROUPS = {"pair": 2, "couple": 2, "trio": 3, "half": 6, "dozen": 12, "score": 20}
COUNT_AFTER = re.compile(
    rf" ?[(\[](?:[x×] ?)?(?P<bracketed>{_FIGURE}|{_WORD})(?: ?[x×]| total| in all)?[)\]]"
    rf"|(?<![\d' ])(?:,? x| ?×) ?(?P<times>{_FIGURE})\b(?!'| ?f(?:ee)?t)",
    re.IGNORECASE,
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
PLACE = re.compile(r"(?:room|area|encounter|name|monster)\b", re.IGNORECASE)
VERB_AT_END = re.compile(r"(?:,? (?:each|all|who|which|has|have|is|are|with|of|stats?))+$")
COUNTED_LINE = re.compile(rf"(?:\d+\. )?(?:{_FIGURE})(?: [A-Z][a-z]+(?<!s))?")
EQUIPPED = re.compile(r"\b(?:with|wielding|carrying|wearing)\b")
EDGE = " \n:;,.-=|([{"


class Heading(Struct, frozen=True):
    name: str = ""
    # As printed, but with words turned into figures: "6", "2d6", "1-4" or "".
    count: str = ""
    # Where the sentence or line with the name begins.
    start: int = 0
    # The name was picked from a sentence in which it might have been something else.
    unsure: bool = False


def read_heading(lead: str) -> Heading:
    skipped = max(0, len(lead) - LONGEST_LEAD)
    lead = lead[skipped:]
    if literal := re.search(r'(?<![^\n])"([^\n]+)": $', lead):
        return Heading(literal[1], "", skipped + literal.start())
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
    line = body[start:].replace("\n", " ")
    offset = LIST_MARK.match(line).end()  # type: ignore[union-attr]
    if statistics := STATISTICS.search(line, offset):
        line = line[: statistics.start()]
    sentences = [found.end() for found in SENTENCE_END.finditer(line, offset)]
    if sentences and re.fullmatch(
        r"(?i:they|each|he|she|it|all|stats?)\b.{0,20}", line[sentences[-1] :]
    ):
        line, unsure = line[: sentences.pop()], True
    if sentences:
        offset = sentences[-1]
    phrase = _after_any_place(line[offset:].strip(EDGE))
    name, count, guessed = _name_and_count(phrase)
    begins = offset if sentences else len(line) - len(line.lstrip(" .,;"))
    return Heading(name, count, skipped + start + begins, unsure or guessed)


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
    if len(words) > 9 or PROSE & set(words) or (words and words[0].lower() in PROSE):
        return True
    return any(
        found.start() and (found["article"] or "a").lower() in ("a", "an")
        for found in COUNT.finditer(bare)
        if not (found["article"] and bare.endswith(", ", 0, found.start()))
        and not (found["word"] and not found["word"].islower())
    )


def _name_and_count(phrase: str) -> tuple[str, str, bool]:
    count = ""
    if after := COUNT_AFTER.search(phrase):
        count = _figure(after["bracketed"] or after["times"])
        phrase = phrase[: after.start()] + phrase[after.end() :]
    phrase = VERB_AT_END.sub("", phrase).strip(EDGE)
    counts = [one for one in COUNT.finditer(phrase) if phrase.count("(", 0, one.start()) == 0]
    if not _is_prose(phrase):
        if counts and not counts[0].start():
            rest = phrase[counts[0].end() :]
            if counts[0][0] != "The " or not rest[0].isupper():
                # A second number in lower case, as in "Three skeletons guard the door".
                several = _count_of(counts[0]) not in ("", "1")
                cut = _noun_phrase(rest, several) if several and len(counts) > 1 else rest
                return cut, count or _count_of(counts[0]), cut != rest
        return phrase, count, False
    if not counts:
        return _without_count(phrase, count)
    chosen = counts[-1]
    numbered = [one for one in counts if not one["article"]]
    joined = re.search(r"\b(?:and|by|plus|is|are) $", phrase[: chosen.start()])
    if numbered and EQUIPPED.search(phrase, numbered[-1].end(), chosen.start()):
        joined = None
    if chosen["article"] and not joined:
        if numbered:
            chosen = numbered[-1]
        elif not counts[0].start() and chosen["article"].lower() not in ("a", "an"):
            chosen = counts[0]
    rest = phrase[chosen.end() :]
    name = _noun_phrase(rest, several=_count_of(chosen) not in ("", "1"))
    rival = not joined and chosen["article"] and chosen is not counts[0] and counts[0].start() == 0
    rival = rival and re.search(r"\b(?:with|in|on|\w+ing) $", phrase[: chosen.start()])
    return name, count or _count_of(chosen), name != rest or bool(rival)


def _without_count(phrase: str, count: str) -> tuple[str, str, bool]:
    words = phrase.split()
    last = max((i for i, word in enumerate(words) if word.lower() in PROSE), default=-1)
    if words[0].lower() not in PROSE and words[0][0].isupper() and len(words) <= 5:
        return phrase, count, False
    name = words[last + 1 :][-4:]
    return " ".join(name), count, not name or not (name[0][0].isupper() or len(name) == 1)


def _noun_phrase(text: str, several: bool) -> str:
    words = text.split()
    for index, word in enumerate(words):
        if index and word in PROSE:
            return " ".join(words[:index]).strip(EDGE)
        following = words[index + 1] if index + 1 < len(words) else ""
        is_plural = re.search(r"(?:[^su']s|men),?$", word)
        if several and is_plural and following.islower() and following != "of":
            return " ".join(words[: index + 1]).strip(EDGE)
    return text


def _count_of(found: re.Match[str]) -> str:
    if found["group"]:
        return str(GROUPS[re.split(r"[- ]", found["group"].lower())[0]])
    if found["article"]:
        return "1" if found["article"][0] in "aA" else ""
    return _figure(found["figure"] or found["word"])


def _figure(text: str) -> str:
    if text[0].isalpha() and not text[-1].isdigit():
        return str(sum(NUMBERS.get(word, 0) for word in re.split(r"[- ]", text.lower())))
    return text.replace(" to ", "-")
