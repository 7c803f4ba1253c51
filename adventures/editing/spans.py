"""Where a room's words are, and where they are after an edit."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate

from readers.modules import TITLE, Words

_TOKEN = re.compile(r"\w+|[^\w\s*]")
_SENTENCE_END = re.compile(r"[.!?][\"”)]?\s+(?![a-z])|\n\s*\n")
# Comparing takes the square of the length, so a longer rewrite counts as all new.
_MOST_PAIRS = 1_000_000


class Wording:
    """A room's title and text as one string, in tokens and sentences."""

    def __init__(self, title: str, text: str) -> None:
        self.whole = f"{title}\n\n{text}"
        # Where the text begins.
        self.body = len(title) + 2
        self._paragraphs = [title, *text.split("\n\n")]
        self._starts = [0, *accumulate(len(paragraph) + 2 for paragraph in self._paragraphs)]
        found = list(_TOKEN.finditer(self.whole))
        self.tokens = [token[0] for token in found]
        self._begins, self._ends = [t.start() for t in found], [t.end() for t in found]
        stops = (bisect_left(self._begins, end.end()) for end in _SENTENCE_END.finditer(self.whole))
        self.sentences = sorted({0, *stops, len(found)})

    def offset(self, words: Words) -> int:
        return (
            self._starts[min(max(0, words.paragraph - TITLE), len(self._starts) - 1)] + words.start
        )

    def words(self, start: int, end: int) -> Words:
        """Of a stretch across paragraphs, the part in the last."""
        at = min(max(0, bisect_left(self._starts, end) - 1), len(self._paragraphs) - 1)
        return Words(at + TITLE, max(0, start - self._starts[at]), end - self._starts[at])

    def tokens_in(self, words: Words) -> range:
        start = self.offset(words)
        end = start + words.end - words.start
        return range(bisect_right(self._ends, start), bisect_left(self._begins, end))

    def around(self, first: int, last: int) -> Words:
        return self.words(self._begins[first], self._ends[last])

    def sentence_of(self, words: Words) -> range:
        tokens = self.tokens_in(words)
        if not tokens:
            return tokens
        first = bisect_right(self.sentences, tokens[0]) - 1
        return range(
            self.sentences[first], self.sentences[bisect_right(self.sentences, tokens[-1])]
        )


class Edit:
    """The difference between two wordings, word by word."""

    def __init__(self, old: Wording, new: Wording) -> None:
        self.old, self.new = old, new
        self._kept = dict(_kept_tokens(old, new))
        self._came_from = {now: was for was, now in self._kept.items()}

    def moved(self, words: Words) -> Words | None:
        """Where what is left of those words is now."""
        tokens = self.old.tokens_in(words)
        kept = [self._kept[token] for token in tokens if token in self._kept]
        if not kept:
            return None
        now = self.new.around(kept[0], kept[-1])
        then = self.old.around(tokens[0], tokens[-1])
        if len(kept) < len(tokens):
            return now
        # With whatever marks of emphasis it had at either end.
        start, end = now.start + words.start - then.start, now.end + words.end - then.end
        return Words(now.paragraph, max(0, start), end)

    def took_from(self, words: Words) -> bool:
        """Whether the sentence of those old words was changed."""
        return not _runs_on(self.old.sentence_of(words), self._kept)

    def wrote(self, words: Words) -> bool:
        """Whether the sentence of those new words was changed or added."""
        return not _runs_on(self.new.sentence_of(words), self._came_from)


def overlap(first: Words | None, second: Words | None) -> int:
    if first is None or second is None or first.paragraph != second.paragraph:
        return 0
    return max(0, min(first.end, second.end) - max(first.start, second.start))


def _runs_on(tokens: range, other: dict[int, int]) -> bool:
    if not all(token in other for token in tokens):
        return False
    return not tokens or other[tokens[-1]] - other[tokens[0]] == len(tokens) - 1


def _kept_tokens(old: Wording, new: Wording) -> Iterator[tuple[int, int]]:
    """Whole sentences are matched first, wherever they have moved, then the words of the rest."""
    before, after = _sentences(old), _sentences(new)
    waiting: dict[tuple[str, ...], list[range]] = {}
    for tokens, said in after:
        waiting.setdefault(said, []).append(tokens)
    left: list[int] = []
    for tokens, said in before:
        if waiting.get(said):
            yield from zip(tokens, waiting[said].pop(0), strict=True)
        else:
            left += tokens
    right = sorted(token for some in waiting.values() for tokens in some for token in tokens)
    if len(left) * len(right) <= _MOST_PAIRS:
        was, now = [old.tokens[at] for at in left], [new.tokens[at] for at in right]
        for start, other, size in SequenceMatcher(None, was, now, False).get_matching_blocks():
            yield from zip(left[start : start + size], right[other : other + size], strict=True)


def _sentences(wording: Wording) -> Sequence[tuple[range, tuple[str, ...]]]:
    bounds = zip(wording.sentences, wording.sentences[1:], strict=False)
    return [(range(start, end), tuple(wording.tokens[start:end])) for start, end in bounds]
