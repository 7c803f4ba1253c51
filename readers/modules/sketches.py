"""Monsters with less than a stat line, such as "a 4 HD bear", and figures in no known notation."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence

from readers.modules.prose import Prose
from readers.modules.signs import near
from readers.modules.stated import Stated, count_in, readings_of, with_both_names, with_count
from readers.statlines import Direction, mentions
from readers.statlines.counts import COUNT, COUNT_AFTER, count_of, in_figures
from readers.statlines.creatures import is_being, is_plural, is_scenery
from readers.statlines.hitdice import MEAN_HIT_DIE
from readers.statlines.labels import SPELLINGS
from readers.statlines.words import ASPECT, CLASS_CODES, CLASSES, NUMBERS, PROSE

_DICE = r"(?:\d{1,2}d\d{1,2}|1/2|½|\d{1,2})(?: ?[-+] ?\d{1,2}(?![\dd]))?"
_LABEL = r"(?:hd|h\.d\.|hit[- ]di[c]?e)"
_FIGURES = re.compile(
    rf"(?<![\w/+-])(?:(?<!ac )(?<!ac: )(?P<before>{_DICE}|{'|'.join(list(NUMBERS)[:12])})"
    rf"\**[ -]?{_LABEL}s?\b(?![:=]| \d{{1,2}}\b(?! ?(?:hp|ac|att?|x)))"
    rf"|(?:{_LABEL}|(?<=\()(?:lvl|level)(?=[^()]{{1,60}}\b(?:def|\d?d\d)))"
    rf" ?[:=.]? ?(?P<after>{_DICE})(?!\d)"
    # A class and a level, where hit points show that it is meant to be fought.
    rf"|(?<=\()(?:(?:{CLASSES}|{CLASS_CODES})[ -]?(?P<level>\d\d?)"
    r"|(?P<nth>\d\d?)[a-z]{2}[ -]level)\b(?=[^()]{0,60}(?<![a-z])hp)"
    r"|(?:a?ac|armou?r class) ?[:=]? ?(?:-?\d{1,2}\b|(?:as|like) [a-z]+)|\d{1,2} ?ac\b)",
    re.IGNORECASE,
)
# The figures measure a spell or a wound, not a monster.
_OF_AN_EFFECT = re.compile(
    r"(?i)\b(?:up to|than|per|under|over|below|above|least|most|takes?|loses?|gains?|drains?"
    r"|affects?|regenerates?|heals?|total of|(?:casts?|spells?|saves?|turn(?:s|ed)?)(?: \w+)? as"
    r"(?: an?)?) $"
)
_EFFECT_AFTER = re.compile(r"(?i) (?:or (?:less|fewer|more|\w+er)\b|of damage|per\b|worth\b)|/day")
_OTHER_FIGURES = re.compile(r"(?i)[\s,;|]*(?:\d+ ?(?:hp|ac)\b|(?:hp|ac|ml|mv):? ?\d[\d,/\[\] ]*)")
_HAS = re.compile(
    r"(?i)[\s.,:-]*\b(?:(?:it|he|she|they|each|most|all|who|which) )?(?:has|have|is|are|with)"
    r"(?: an?)?$"
)
_HP = r"\d{1,3}(?:, ?\d{1,3}){0,30}"
_ONLY_HP = re.compile(
    rf"(?=[ (:.,])(?:(?<=\w) ?\((?:[^().]{{0,20}}level[^().]{{0,20}}, )?|(?<=[A-Z]{{3}}) |"
    rf"(?<=\w): |(?<=\w)[.,] (?=\d+ ?(?i:hp), \d))"
    rf"(?i:(?P<before>{_HP}) ?hp\b|hp:? ?(?P<after>{_HP}))"
    r"(?! (?:of )?damage| per|/)"
)
# "4 HD. AC 15. Bite d8."
_MORE_FIGURES = re.compile(r"(?:\s?(?:[A-Za-z#]{1,7}:? ){0,2}[-+d]?\d[^.\n]{0,20}(?:\.|$)){1,8}")
# "Imps 1 HD, nags 2 HD".
_NEXT_ONE = re.compile(r"[,;] (?:and )?[^\W\d][A-Za-z' -]{2,30} (?:\d\d? ?HD|HD ?\d)")
_COMES_ALIVE = re.compile(r"\b(?:animates?|alive|to life|awakens?|fights?)\b.* as (?:an? )?$")
_SIGN = re.compile(
    r"h(?<![a-z].)(?:ds?|\.d|it[- ]di|p\b(?=[^(]{0,60}\)))"
    r"|a(?<![a-z].)(?:a?c(?![a-z])|rmou?r class)"
    r"|l(?<=\(.)(?:vl|evel)"
)
_LEADS = " :;,-—|([>#\n"


def sketches_in(prose: Prose, stated: Sequence[Stated], ac: Direction | None) -> Iterator[Stated]:
    """Greedily, from every AC or HD that is in none of the stat lines read so far."""
    ends = [known.end for known in stated]
    done = 0
    for mark in near(_SIGN, _FIGURES, prose.text):
        at = bisect_right(ends, mark.start())
        following = stated[at].figures if at < len(stated) else len(prose.text)
        if mark.start() < done or following < mark.end():
            continue
        floor = max(done, ends[at - 1] if at else 0)
        if _OF_AN_EFFECT.search(prose.before(mark.start())[-40:]):
            continue
        if _EFFECT_AFTER.match(prose.text, mark.end()):
            continue
        if at < len(stated) and _is_a_part(prose.text, mark, stated[at]):
            continue
        if sketch := _sketch(prose, mark, floor, following, ac):
            done = sketch.end
            yield sketch


def _is_a_part(text: str, mark: re.Match[str], stated: Stated) -> bool:
    """Whether the figure belongs to the stat line after it, which the grammar has read."""
    named = bool(re.search(r"[^\W\d]{3}", _FIGURES.sub("", stated.reading.monster.name)))
    return named and stated.start <= mark.start() and "." not in text[mark.end() : stated.figures]


def with_only_hp(prose: Prose, stated: Sequence[Stated]) -> Iterator[Stated]:
    """Such as "2 gribs (hp 5, 3)". With no AC or HD, each is only a guess."""
    starts = [known.figures for known in stated]
    for mark in _ONLY_HP.finditer(prose.text) if "hp" in prose.text.lower() else ():
        at = bisect_right(starts, mark.end())
        floor = stated[at - 1].end if at else 0
        if floor > mark.start() or (at < len(stated) and stated[at].start < mark.start()):
            continue
        begins = max(floor, prose.sentence(mark.start())[0])
        lead = prose.text[begins : mark.start()]
        named, _ = _before_its_figures(prose, begins, lead, floor, bracketed=True)
        hp = mark["before"] or mark["after"]
        dice = max(1, round(int(hp.split(",")[0]) / MEAN_HIT_DIE))
        for reading in (
            readings_of(f'"{named.name}": HD {dice}, hp {hp}', None) if named.name else ()
        ):
            count = count_in(named.count)
            counted = with_count(reading, count) if count else reading
            yield Stated(counted, named.start, named.end, mark.start(), mark.end(), guessed=True)


def _sketch(
    prose: Prose, mark: re.Match[str], floor: int, ceiling: int, ac: Direction | None
) -> Stated | None:
    begins = max(floor, prose.sentence(mark.start())[0])
    begins += 2 * prose.text.startswith((", ", "; "), begins)
    lead = prose.text[begins : mark.start()]
    rest = prose.after(mark.end())[: ceiling - mark.end()]
    opened = re.search(r"[(\[][^()\[\]]*$", lead)
    end = mark.end() + len(rest)
    if opened:
        lead = lead[: opened.start()]
        end = mark.end() + len(re.match(r"(?:\([^()]*\)|\[[^\[\]]*\]|[^)\]])*", rest)[0])  # type: ignore[index]
    elif following := _NEXT_ONE.search(rest):
        end = mark.end() + following.start()
    elif more := _MORE_FIGURES.match(prose.text, end, ceiling):
        end = more.end()
    subject = next(mentions.mentions(lead), None) if _COMES_ALIVE.search(lead) else None
    if subject:
        named = mentions.Mention(
            subject.name, subject.count, begins + subject.start, begins + subject.end
        )
        figures, guessed = prose.text[mark.start() : end], False
    elif mark["before"] and not opened and (after := _after_its_dice(prose, mark, lead)):
        named, end, guessed = after, after.end, False
        figures = mark[0]
    else:
        picked = _before_its_figures(prose, begins, lead, floor, bracketed=bool(opened))
        named, guessed = picked
        figures = prose.text[begins + len(lead) : end].replace(". ", "; ")
        guessed |= len(re.findall(r"\d+", figures)) < 2 and not (mark["before"] or mark["after"])
    noun = named.name.rpartition(" ")[2].lower()
    if not subject and (
        re.search(r"(?i)\bas (?:an? )?$", lead) or is_scenery(noun) or noun in SPELLINGS
    ):
        guessed = True
    name = named.name.replace('"', "") or "Monster"
    if level := mark["level"] or mark["nth"]:
        figures = (
            figures if re.search(r"\bHD", figures) else f"HD {level}; {figures.lstrip(_LEADS)}"
        )
    readings = readings_of(f'"{name}": {_labels_first(figures)}', ac)
    if not readings:
        return None
    count = count_in(named.count)
    reading = with_count(readings[0], count) if count else readings[0]
    return with_both_names(
        Stated(reading, named.start, named.end, mark.start(), end, guessed), prose
    )


def _labels_first(figures: str) -> str:
    """As the grammar likes them: "6HD (hp 9), 12 AC" is "HD 6; (hp 9), AC 12"."""
    first = next((m for m in _FIGURES.finditer(figures) if m["before"] or m["after"]), None)
    rest = figures[: first.start()] + figures[first.end() :] if first else figures
    rest = re.sub(r"(?i)\b(\d{1,2}) ?ac\b(?!:? ?\d)", r"AC \1,", rest).strip(" ,;:")
    rest = rest.lstrip(_LEADS) if rest.count("(") > rest.count(")") else rest
    return f"HD {in_figures(first['before'] or first['after'])}; {rest}" if first else rest


def _after_its_dice(prose: Prose, mark: re.Match[str], lead: str) -> mentions.Mention | None:
    """Such as "three 2 HD wolves"."""
    if not re.match(r" [^\W\d]{3}", prose.text[mark.end() : mark.end() + 4]):
        return None
    probe = f"{lead[-30:]}monsters"
    counted = next((c for c in COUNT.finditer(probe) if c.end() == len(lead[-30:])), None)
    count = count_of(counted) if counted else ""
    rest = prose.after(mark.end()).rstrip(".!? ")
    name = rest[1 : mentions.name_at(rest, 1, several=count not in ("", "1"))]
    noun = name.rpartition(" ")[2]
    if not name or is_scenery(noun) or not (counted or is_being(noun)):
        return None
    start = mark.start() - (len(counted[0]) if counted else 0)
    return mentions.Mention(name, count, start, mark.end() + 1 + len(name))


def _before_its_figures(
    prose: Prose, begins: int, lead: str, floor: int, *, bracketed: bool
) -> tuple[mentions.Mention, bool]:
    """Who is meant, and whether that is a guess."""
    lead = _HAS.sub("", _OTHER_FIGURES.split(lead)[0].rstrip(_LEADS))
    if not re.search(r"[^\W\d]", lead) or lead.lower() in ("it", "they", "he", "she", "stats"):
        # The name is on the line above, or in the sentence before.
        earlier = max(floor, begins - 200)
        above = earlier + len(prose.text[earlier:begins].rstrip(_LEADS + "."))
        begins = max(floor, prose.sentence(max(0, above - 1))[0])
        lead, bracketed = prose.text[begins:above], False
    if label := _as_a_label(lead, begins):
        return label, False
    found = list(mentions.mentions(lead))
    last = found[-1] if found and found[-1].end == len(lead) and not found[-1].scenery else None
    picked = (last, False) if last and bracketed else mentions.choose(lead, found)
    if not picked:
        noun = re.search(r"[^\W\d][\w'-]*$", lead) if bracketed else None
        start = begins + (noun.start() if noun else len(lead))
        return mentions.Mention(noun[0] if noun else "", "", start, begins + len(lead)), True
    who, unsure = picked
    moved = mentions.Mention(who.name, who.count, begins + who.start, begins + who.end)
    return moved, unsure or not (who.being or who.several or (bracketed and who is last))


def _as_a_label(lead: str, begins: int) -> mentions.Mention | None:
    """A name that stands alone, as "Bog hag (2)" or "BOG HAG" does."""
    label = re.search(r"\b[A-Z][A-Z' -]{3,40}(?: \(\w+\))?$", lead)
    label = label or re.match(r"[-+•>#| ]*+([^:]{3,50})(?::|$)", lead)
    if not label:
        return None
    start, words = label.start(label.lastindex or 0), label[label.lastindex or 0]
    count = ""
    if after := COUNT_AFTER.search(words):
        count, words = in_figures(after["bracketed"] or after["times"]), words[: after.start()]
    end = start + len(words)
    if counted := COUNT.match(words):
        count, words = count or count_of(counted), words[counted.end() :]
    parts = words.split()
    if not 0 < len(parts) <= 4 or PROSE & {part.lower() for part in parts}:
        return None
    if is_scenery(parts[-1]) or ASPECT.fullmatch(words) or any(map(is_plural, parts[:-1])):
        return None
    if not words[0].isupper() and not count:
        return None
    return mentions.Mention(words, count, begins + start, begins + end)
