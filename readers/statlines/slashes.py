"""Fields parted by slashes alone, as in "AC7/4HD/15/16THAC0/20'/1xBite 2d6", given labels."""

import re

_AC = r"AC ?-?\d{1,2}(?: ?\[\d{1,2}\])?|\d{1,2} ?AC"
_HD = r"\d{1,2}(?:[-+]\d)?\*{0,3} ?HD|HD ?\d{1,2}(?:[-+]\d)?\*{0,3}"
_LINE = re.compile(
    rf"(?<![\w/])(?:(?:{_AC}) ?/ ?(?:{_HD})|(?:{_HD}) ?/ ?(?:{_AC}))(?= ?[/)])"
    r"(?:\([^()\n]{0,80}\)|[^()\n.]){0,300}",
    re.IGNORECASE,
)
_SLASH = re.compile(r" ?/ ?(?![^()]*\))")
_LABEL_LAST = re.compile(r"([-+\d*, ]+?) ?(AC|HD|hp|THAC[0O]|ML|XP)", re.IGNORECASE)
_BLOW = re.compile(r"(?:\d ?[x×] ?|\d )?[a-z][a-z ]{2,}[ (]+\d*[-d]\d", re.IGNORECASE)


def without_slashes(text: str) -> str:
    return _LINE.sub(_labelled, text) if "/" in text else text


def _labelled(found: re.Match[str]) -> str:
    line = ""
    for at, field in enumerate(_SLASH.split(found[0])):
        attacking = re.search(r"(?i)\b(?:#?at|atk|att|d|dmg|dam|damage)\b[^;]*$", line)
        if turned := _LABEL_LAST.fullmatch(field):
            line += f"; {turned[2]} {turned[1]}"
        elif at == 2 and re.fullmatch(r"[\d, ]+", field):
            line += f"; hp {field}"
        elif re.match(r"\d+ ?['’′\"”]", field):
            line += f"; MV {field}"
        elif _BLOW.match(field) and not re.match(r"(?i)(?:atk|att|dmg|dam|damage)\b", field):
            blow = re.sub(r"(?<=\d)[x×](?=[A-Za-z]{3})", " × ", field)
            line += f", {blow}" if attacking else f"; Atk {blow}"
        else:
            line += f"/{field}" if attacking and re.match(r"[\dd]", field) else f"; {field}"
    return line.removeprefix("; ")
