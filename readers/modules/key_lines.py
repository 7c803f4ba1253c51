"""Keys that do not begin a line, rewritten so that they do."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from unicodedata import numeric

from readers.modules import rows
from readers.modules.pages import Line
from readers.statlines.words import NUMBERS

_HEADED_KEY = re.compile(r"(#+ )(\D{3,60}) (\d{1,3}\. [A-Z].*)")
_ROOM_COLUMN = re.compile(r"(?i)(?:room|area|key|location|hex)(?: ?(?:#|no\.?|name|number))?")
_CIRCLED = re.compile(r"([-*+•# ]*)([①-⑳❶-❿➀-➉])[.:]? ?")
_KEY_LAST = re.compile(
    r"(?P<mark>#+ |\*\*|(?=[A-Z][^:.]{3,50}[)\]]:))"
    r"(?P<title>[^\d()\[\]*]{3,60}) [(\[](?i:room |area |#)?(?P<key>\d{1,3})[)\]]"
    r"(?P<rest>.*)"
)
_SPELT = re.compile(
    rf"([#* ]*(?:Room|Area|ROOM|AREA) )((?i:{'|'.join(NUMBERS)}))(?=[.:*]| [-–—]|$)"
)
_FIRST = re.compile(r"[-*+•# ]*(\d{1,3})(?:[.):]|\*\*)")
_DASHED = re.compile(
    r"(?P<key>[-*+• ]*(?P<low>\d{1,3})(?:[-–](?P<high>\d{1,3}))?) [-–—] "
    r"(?P<rest>(?P<counted>\d{1,3} [^\W\d])?.*)"
)
_TWO_DICE = re.compile(r"([-*+•| ]*)([1-6])[-–,./] ?([1-6])(?!\d)")
_WITHIN = re.compile(r"(?=[*\d])(?<=[.!?)”\"] )\**(\d{1,3})[.):]\** \**[A-Z]")
_LIST_WITHIN = re.compile(r" 1(?<=[:;] 1)[.):] ")
# Shorter stretches between numbers are the rows of a table.
_SHORTEST_ROOM = 60


def with_keys_first(lines: Sequence[Line]) -> list[Line]:
    """A key may share a line with a heading or a room, follow its title, or stand in a table."""
    turned = _keyed_last(lines) | _keyed_alone(lines) | _no_ranges(lines) | _as_d66(lines)
    found, in_key = [], False
    for at, line in enumerate(lines):
        cells = rows.cells_of(line.text) if line.text.lstrip().startswith("|") else []
        in_key = bool(cells) and (in_key or _heads_a_key(cells))
        if in_key and re.fullmatch(r"[A-Z]?\d{1,5}[a-z]?|[A-Z]", cells[0].rstrip(".")):
            texts = ["", f"Room {cells[0].rstrip('.')}: {': '.join(cells[1:3])}", *cells[3:]]
        elif both := _HEADED_KEY.fullmatch(line.text):
            texts = [both[1] + both[2], both[1] + both[3]]
        elif spelt := _SPELT.match(line.text):
            texts = [f"{spelt[1]}{NUMBERS[spelt[2].lower()]}{line.text[spelt.end() :]}"]
        elif circled := _CIRCLED.match(line.text):
            number = int(numeric(circled[2]))
            texts = [f"{circled[1]}{number}. {line.text[circled.end() :]}"]
        else:
            found.append(line._replace(text=turned[at]) if at in turned else line)
            continue
        found += [line._replace(text=text) for text in texts]
    return list(_one_to_a_line(found))


def _heads_a_key(cells: list[str]) -> bool:
    numbered = len(cells) > 1 and cells[0].lower() in ("#", "no", "no.", "")
    described = numbered and cells[0] and cells[1].lower() in ("description", "contents")
    return bool(described or _ROOM_COLUMN.fullmatch(cells[numbered]))


def _keyed_last(lines: Sequence[Line]) -> dict[int, str]:
    """Headings like "Kitchen (3)", if they count upward as "Goblins (3)" would not."""
    found = {at: match for at, line in enumerate(lines) if (match := _KEY_LAST.match(line.text))}
    numbers = [int(match["key"]) for match in found.values()]
    rising = sum(after == before + 1 for before, after in pairwise(numbers))
    if rising < max(2, len(numbers) * 0.7 - 1):
        return {}
    return {at: f"{m['mark']}{m['key']}. {m['title']}{m['rest']}" for at, m in found.items()}


def _no_ranges(lines: Sequence[Line]) -> dict[int, str]:
    """ "2 - 6 orcs" is no range where the number before or after it shows the dash to be a stop."""
    dashed = [(at, found) for at, line in enumerate(lines) if (found := _DASHED.match(line.text))]
    turned: dict[int, str] = {}
    for pair in pairwise(dashed):
        if int(pair[1][1]["low"]) == int(pair[0][1]["high"] or pair[0][1]["low"]) + 1:
            turned |= {at: f"{m['key']} = {m['rest']}" for at, m in pair if m["counted"]}
    return turned


def _as_d66(lines: Sequence[Line]) -> dict[int, str]:
    """Rows written "1-1" to "6-6" are 11 to 66, where that die is named."""
    turned: dict[int, str] = {}
    for at in (at for at, line in enumerate(lines) if "d66" in line.text.lower()):
        faces, found = [tens + units for tens in "654321" for units in "654321"], {}
        for below, line in enumerate(lines[at : at + 120], start=at):
            if (pair := _TWO_DICE.match(line.text)) and [pair[2] + pair[3]] == faces[-1:]:
                found[below] = pair[1] + faces.pop() + line.text[pair.end() :]
        turned |= {} if faces else found
    return turned


def _keyed_alone(lines: Sequence[Line]) -> dict[int, str]:
    """Numbers that each have a line to themselves and prose below, unlike a page's or a row's."""
    filled = [at for at, line in enumerate(lines) if line.text]
    alone = [
        at
        for at, below in pairwise(filled)
        if re.fullmatch(r"[1-9][0-9]{0,2}", lines[at].text)
        and re.match(r"\**[A-Z]", lines[below].text)
    ]
    pairs = list(pairwise(alone))
    rising = [(a, b) for a, b in pairs if int(lines[b].text) == int(lines[a].text) + 1]
    on_one_page = sum(lines[a].page == lines[b].page for a, b in rising)
    wordy = sum(len(line.text) for a, b in rising for line in lines[a:b]) > 40 * len(rising)
    if on_one_page < max(3, len(pairs) / 2) or not wordy:
        return {}
    return {at: f"{lines[at].text}." for at in alone}


def _one_to_a_line(lines: list[Line]) -> Iterator[Line]:
    """Splits off a room that runs on from the one before, where no line begins with its number."""
    firsts = {at: int(m[1]) for at, line in enumerate(lines) if (m := _FIRST.match(line.text))}
    upcoming = [*firsts.values()][::-1]
    number = length = 0
    for at, line in enumerate(lines):
        if at in firsts:
            number, length = upcoming.pop(), 0
        start = 0
        for within in _WITHIN.finditer(line.text) if number else ():
            is_next = int(within[1]) == number + 1 and upcoming[-1:] != [number + 1]
            expected = bool(upcoming) and 0 < upcoming[-1] - int(within[1]) <= 2 and number > 1
            if is_next and (expected or length + within.start() - start >= _SHORTEST_ROOM):
                yield line._replace(text=line.text[start : within.start()].rstrip())
                start, number, length = within.start(), number + 1, 0
            elif int(within[1]) == 1:
                number = 0
        length += len(line.text) - start
        # A list that begins within a sentence has numbers of its own.
        number *= not _LIST_WITHIN.search(line.text)
        yield line._replace(text=line.text[start:]) if start else line
