"""A room's title and text as one plain string, and the way back from it to the room's words."""

import re
from bisect import bisect_right
from functools import cached_property
from hashlib import blake2s

from readers.modules.places import TITLE, Words
from readers.modules.values import Answer, Doubt

# Emphasis, and where to look something up. A star between figures is a times sign.
_HIDDEN = re.compile(r"[*_](?:(?<!\d.)[*_]*+|[*_]*+(?!\d))| \(pp?\. ?\d{1,3}\)")
_BOLD = re.compile(r"\*\*([^*\n]{2,60})\*\*")
_SENTENCE_END = re.compile(
    r"[.!?](?<!\b(?:vs|Mr|Dr|St|Lt).)(?<!\b(?:[csegp]\.p|Mrs|Sgt|Cpt).)[\"”)]? (?![a-z])|\n"
)
_LONGEST_SENTENCE = 400


class Prose:
    """Positions are in `text`. `marked` still has its emphasis."""

    def __init__(self, text: str, title: str = "") -> None:
        # A title that is only the text's first words would say everything twice.
        lent = _HIDDEN.sub("", text[:200]).lstrip("> ").startswith(title.removesuffix("…"))
        self.title = "" if lent else " ".join(title.split())
        self.marked = f"{self.title}\n\n{text}"
        self.text = _HIDDEN.sub("", self.marked).replace("’", "'").replace("–", "-")
        # Where the title ends.
        self.body = self.text.index("\n\n") + 2
        self._ours, self._theirs = [0], [0]
        for hidden in _HIDDEN.finditer(self.marked):
            self._ours.append(hidden.start() - self._theirs[-1] + self._ours[-1])
            self._theirs.append(hidden.end())

    def position(self, in_marked: int) -> int:
        at = bisect_right(self._theirs, in_marked) - 1
        limit = self._ours[at + 1] if at + 1 < len(self._ours) else len(self.text)
        return min(limit, self._ours[at] + in_marked - self._theirs[at])

    def _in_marked(self, position: int) -> int:
        at = bisect_right(self._ours, position) - 1
        return self._theirs[at] + position - self._ours[at]

    @cached_property
    def _paragraphs(self) -> list[int]:
        return [0, *(gap.end() for gap in re.finditer("\n\n", self.marked)), len(self.marked) + 2]

    def words(self, start: int, end: int) -> Words:
        """Of a stretch across paragraphs, the part in the last."""
        first, last = self._in_marked(start), self._in_marked(max(start, end - 1))
        at = bisect_right(self._paragraphs, last) - 1
        begins, ends = self._paragraphs[at], self._paragraphs[at + 1] - 2
        return Words(
            at + TITLE, min(max(first, begins), ends) - begins, min(last + 1, ends) - begins
        )

    @cached_property
    def _sentences(self) -> list[int]:
        return [0, *(end.end() for end in _SENTENCE_END.finditer(self.text)), len(self.text) + 1]

    def sentence(self, position: int) -> tuple[int, int]:
        """Where the sentence around a position begins and ends, if that is not too far off."""
        at = bisect_right(self._sentences, position) - 1
        return (
            max(self._sentences[at], position - _LONGEST_SENTENCE),
            min(self._sentences[at + 1] - 1, position + _LONGEST_SENTENCE),
        )

    def before(self, position: int) -> str:
        """Its sentence, up to the position."""
        return self.text[self.sentence(position)[0] : position]

    def after(self, position: int) -> str:
        """The rest of the sentence that has reached the position."""
        return self.text[position : self.sentence(max(0, position - 1))[1]]

    @cached_property
    def stressed(self) -> list[tuple[int, int]]:
        """Where each stretch of bold begins and ends."""
        found = _BOLD.finditer(self.marked)
        return [(self.position(bold.start()), self.position(bold.end())) for bold in found]

    @cached_property
    def _bold(self) -> set[int]:
        return {position for stretch in self.stressed for position in range(*stretch)}

    def is_bold(self, position: int) -> bool:
        return position in self._bold

    def is_read_aloud(self, position: int) -> bool:
        paragraph = self.words(position, position).paragraph - TITLE
        return self.marked.startswith(">", self._paragraphs[paragraph])

    def doubt(self, topic: str, start: int, end: int, question: str, *answers: Answer) -> Doubt:
        """Its id comes from the sentence, so it outlasts changes to the rest of the room."""
        name = doubt_id(topic, self.before(start), self.text[start:end], self.after(end))
        return Doubt(name, "contents", question, answers, self.words(start, end))


def doubt_id(*parts: str) -> str:
    said = "|".join(" ".join(part.split()) for part in parts)
    return blake2s(said.encode(errors="replace"), digest_size=6).hexdigest()
