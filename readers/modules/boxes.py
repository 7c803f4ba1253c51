"""Callouts, fences and Homebrewery's blocks: for the players, for the GM, or a monster's."""

import re
from collections.abc import Sequence

_ALOUD = re.compile(
    r"(?i)\b(?:quote|cite|read[-_ ]?(?:aloud|out)|box(?:ed)?[-_ ]?text|boxed|descripti)"
)
_FOR_THE_GM = re.compile(r"(?i)\b(?:[GD]M|referee|judge|warden|keeper|secrets?|spoilers?|hidden)\b")
_QUOTED = re.compile(r"^(?: *>)+ ?")
_CALLOUT = re.compile(r" *\[!([^\]]{1,60})\][-+]? *(.*)")
_ASIDE = re.compile(r"(?i)[*_ ]*(?:[GD]M|referee)(?:'s|’s)?(?: only| notes?)?[*_]*:")
_KIND = re.compile(r"^[*_]((?:Tiny|Small|Medium|Large|Huge|Gargantuan) [^*_.]{3,60})[*_] *$")
_FIELD = re.compile(r"( *-? *)([\w ]{1,30}): *(.*)")
_LABELS = {
    "ac": "AC", "armor_class": "AC", "aac": "AAC", "hit_dice": "HD", "hd": "HD", "hp": "hp",
    "hit_points": "hp", "attacks": "Att", "attack": "Att", "damage": "Damage", "speed": "MV",
    "movement": "MV", "move": "MV", "morale": "ML", "thac0": "THAC0", "xp": "XP",
}  # fmt: skip


def is_aloud(kind: str, title: str = "") -> bool:
    both = f"{kind} {title}"
    return bool(_ALOUD.search(both)) and not _FOR_THE_GM.search(both)


def line_in(line: str, *, aloud: bool) -> str:
    """A box's heading ends no room, and the GM's italics are not read aloud."""
    line = _QUOTED.sub("", line)
    if heading := re.match(r" *#{1,6} +(?=\D)(.*)", line):
        line = f"**{heading[1].strip('*#: ')}:**"
    # What kind of creature a monster is would be taken for part of its name.
    line = _KIND.sub(r"\1.", line)
    if aloud:
        return f"> {line}" if line.strip() else ""
    return re.sub(r"^ *[*_](?=[^\s*_])(?=[^*_]*[*_]? *$)|(?<=[.!?])[*_] *$", "", line)


def quote(lines: Sequence[str]) -> list[str]:
    """A plain quote is left as it is."""
    made: list[str] = []
    # Whether each open box is read aloud, by its depth.
    boxes: dict[int, bool] = {}
    for line in lines:
        text = _QUOTED.sub("", line)
        depth = line[: len(line) - len(text)].count(">") or max(boxes, default=1)
        boxes = {at: aloud for at, aloud in boxes.items() if at <= depth}
        if callout := _CALLOUT.match(text):
            kind, title = callout.groups()
            boxes[depth] = is_aloud(kind, title)
            made.append(label(title))
            continue
        if _ASIDE.match(text) or text.startswith("## "):
            boxes.setdefault(depth, False)
        made.append(line_in(line, aloud=all(boxes.values())) if boxes else line)
    return made


def label(title: str) -> str:
    title = title.strip()
    if re.fullmatch(r"(?i)read[- ]?aloud:?|boxed text:?|", title):
        return ""
    return title if title[0].isdigit() or title[-1] in ".:!?" else f"{title}:"


def fence(kind: str, body: Sequence[str]) -> list[str | None]:
    """As many lines as its body. One that became part of the line above is None."""
    if kind in ("metadata", "css", "dataview", "dataviewjs", "leaflet"):
        return [""] * len(body)
    if kind == "statblock" and body:
        return [_stat_line(body), *[None] * (len(body) - 1)]
    if kind.startswith("encounter"):
        return [re.sub(r"^ *- *(\d[\dd+]*): *", r"- \1 ", line) for line in body]
    if kind.startswith("ad-"):
        title = next((line[6:] for line in body if line.startswith("title:")), "")
        aloud = is_aloud(kind, title)
        return [
            label(title) if line.startswith("title:") else line_in(line, aloud=aloud)
            for line in body
        ]
    return list(body)


def _stat_line(body: Sequence[str]) -> str:
    name, numbers, rest = "", [], []
    for line in body:
        field = _FIELD.fullmatch(line)
        indent, key, value = field.groups() if field else (" ", "", line)
        key, value = key.lower().replace(" ", "_"), value.strip(" \"'-|>")
        if key in ("layout", "image", "columns", "dice") or not value:
            continue
        if not indent and key in ("name", "monster", "creature") and (key == "name" or not name):
            name = value
        elif not indent and key in _LABELS:
            numbers.append(f"{_LABELS[key]} {value}")
        elif key == "name":
            rest.append(f"{value}:")
        else:
            said = value if key in ("", "desc") else f"{key.replace('_', ' ').capitalize()} {value}"
            rest.append(f"{said.rstrip('.')}.")
    return " ".join([f"**{name}:** {', '.join(numbers)}." if numbers else f"**1 {name}**.", *rest])
