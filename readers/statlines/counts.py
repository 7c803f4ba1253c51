"""The number appearing, in figures, dice or words."""

import re

from readers.statlines.words import NUMBERS

_WORD = "|".join(sorted(NUMBERS, key=len, reverse=True))
FIGURE = r"\d{0,9}d\d{1,9}(?: ?[-+] ?\d{1,9})?|\d{1,9}(?: ?- ?| to )\d{1,9}|\d{1,9}"
_UNITS = r"hd|hp|hit|heads?|headed|ft|feet|foot|lbs?|gp|sp|cp|level|years?|rounds?|turns?|in \d"
# "Room 4 guards" are not four, but "in this room 4 guards" are.
_NO_PLACE = r"(?:(?<!level )(?<!room )(?<!area )|(?<=(?: the|this) (?:room|area) ))"
COUNT = re.compile(
    rf"(?<![\w'/+#-])(?=\w){_NO_PLACE}(?:(?P<figure>{FIGURE})(?: ?[x×](?= )|×)?"
    rf"|(?:an? )?(?P<group>pair|couple|trio|half[- ](?:a )?dozen|dozen|score)(?: of)?"
    rf"|(?P<word>(?:{_WORD})(?:[- ](?:{_WORD}))?)(?: \(\d+\))?"
    rf"|(?P<article>an?(?: single| lone)?|another|the|their|its|his|her|some|several)"
    rf"(?! (?:{_WORD}|\d+) ))"
    rf"(?: or so)? (?!(?:{_UNITS}|of|eye)\b)(?=[^\W\d]|\"|\d+(?:st|nd|rd|th))",
    re.IGNORECASE,
)
GROUPS = {"pair": 2, "couple": 2, "trio": 3, "half": 6, "dozen": 12, "score": 20}
COUNT_AFTER = re.compile(
    rf" ?[(\[](?:[x×] ?)?(?P<bracketed>{FIGURE}|{_WORD})(?: ?[x×]| total| in all)?[)\]]"
    rf"|(?<![\d' ])(?:,? x| ?×) ?(?P<times>{FIGURE})\b(?!'| ?f(?:ee)?t)",
    re.IGNORECASE,
)


def count_of(found: re.Match[str]) -> str:
    """For a match of COUNT: "6", "2d6", "1-4", or "" for a word such as "the"."""
    if found["group"]:
        return str(GROUPS[re.split(r"[- ]", found["group"].lower())[0]])
    if found["article"]:
        return "1" if found["article"][0] in "aA" else ""
    return in_figures(found["figure"] or found["word"])


def in_figures(text: str) -> str:
    if text[0].isalpha() and not text[-1].isdigit():
        return str(sum(NUMBERS.get(word, 0) for word in re.split(r"[- ]", text.lower())))
    return text.replace(" to ", "-")
