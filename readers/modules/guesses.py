"""Whose statistics they are, where the grammar of stat lines could only guess."""

import re
from itertools import pairwise

from readers.modules.prose import Prose
from readers.statlines import Reading, mentions
from readers.statlines.creatures import is_being, is_scenery

# "Two thugs, Bram and Wick".
_ALL_NAMED = re.compile(r"(?:,|:| -| named| called) (?:[A-Z]\w+,? )+(?:and|&) [A-Z]\w+,?$")
_SPOKEN_OF = re.compile(r"(?i)\b(?:they|them|he|she|it)\b")


def is_unnamed(reading: Reading) -> bool:
    return "name" in reading.absent or any(doubt.field == "name" for doubt in reading.doubts)


def has_rivals(name: str, since: str) -> bool:
    """Whether the figures may be those of something else, named between it and them."""
    others = [
        seen for seen in mentions.mentions(since[len(name) :]) if seen.count and not seen.scenery
    ]
    return not is_being(name.split()[-1]) or bool(others)


def _named_earlier(prose: Prose, floor: int, end: int) -> mentions.Mention | None:
    """Who "they" are in "If the music stops, they attack"."""
    for sentence in reversed(re.split(r"[.!?]\s|\n", prose.text[floor:end])[-4:]):
        if owner := re.match(r"([A-Z]\w+)'s ", sentence):
            return mentions.Mention(owner[1], "", 0, 0)
        picked = mentions.choose(sentence, list(mentions.mentions(sentence)))
        if picked and (picked[0].being or picked[0].several):
            return picked[0]
    return None


def better_name(
    reading: Reading, prose: Prose, floor: int, figures: int
) -> mentions.Mention | None:
    """Where the grammar had to guess: the several just before the bracket, or the last in bold."""
    lead = prose.text[floor:figures]
    start = max(floor, prose.sentence(figures)[0])
    sentence = prose.text[start:figures].partition(" (")[0].rstrip("([ ")
    if listed := _ALL_NAMED.search(sentence):
        for group in mentions.mentions(sentence[: listed.start()]):
            if group.several and group.end == listed.start():
                return group
    # "… obeys only **Mother Kizz** (HD 3)" follows another's statistics, and is no name.
    name = reading.monster.name
    runs_on = (
        floor
        and "count" in reading.absent
        and name[:1].islower()
        and name.count(" ") > 1
        and prose.is_bold(figures - 3)
    )
    if not is_unnamed(reading) and not (runs_on and not any(map(is_being, name.split()))):
        return None
    title = prose.title
    if (
        not floor
        and title
        and "'" not in title
        and is_being(title.split()[-1])
        and reading.count.high == 1
    ):
        return mentions.Mention(title, "", 0, 0)
    sentence = prose.text[start:figures].rstrip("([ ")
    found = list(mentions.mentions(sentence))
    last = found[-1] if found and found[-1].end == len(sentence) else None
    if last and last.several and not last.scenery and not last.placed and lead.endswith("("):
        return last
    if is_being(reading.monster.name.rpartition(" ")[2]):
        return None
    words = re.finditer(r"[^\W\d][\w'-]*", lead)
    bold = [word for word in words if prose.is_bold(floor + word.start())]
    apart = (
        at + 1 for at, pair in enumerate(pairwise(bold)) if pair[0].end() + 1 < pair[1].start()
    )
    bold = bold[max(apart, default=0) :][-4:]
    if not bold or is_scenery(bold[-1][0]) or lead.startswith(":", bold[-1].end()):
        if reading.monster.name[:1].isupper() or reading.count.high > 1:
            return None
        adrift = _SPOKEN_OF.search(sentence) or not sentence
        return _named_earlier(prose, floor, start) if adrift else None
    return mentions.Mention(lead[bold[0].start() : bold[-1].end()], "", 0, 0)
