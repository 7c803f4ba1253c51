"""Every stat line of a text, whether or not its monsters are taken to be there."""

from readers.modules.aliases import with_their_headings
from readers.modules.prose import Prose
from readers.modules.stocking import statistics_in
from readers.modules.values import Occupant


def read_stat_lines(text: str, title: str = "") -> list[Occupant]:
    """In order. A room has a `title`; in other texts a heading may name the monster."""
    prose = Prose(text, title)
    found = statistics_in(prose)
    # A heading gives a second name to the same figures, which is wanted only in place of a guess.
    headed = (
        {}
        if title
        else {s.figures: s for s in with_their_headings(prose, found)[::-1] if s not in found}
    )
    named = (headed.get(stated.figures, stated) if stated.guessed else stated for stated in found)
    return [
        Occupant(stated.reading, words=prose.words(min(stated.start, stated.figures), stated.end))
        for stated in named
        if not stated.reading.absent.keys() >= {"ac", "hd"}
    ]
