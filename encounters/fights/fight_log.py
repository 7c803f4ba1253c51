"""A fight's log, in words."""

from collections.abc import Iterable
from itertools import chain, islice

from django.utils.safestring import SafeString, mark_safe

from campaigns import log
from encounters.models import Fight


def stored(fight: Fight, steps: int, skipping: int = 0) -> list[str]:
    """The events of the last steps, newest first."""
    newest = fight.head - skipping
    found = fight.steps.filter(number__range=(newest - steps, newest))
    return list(found.order_by("-number").values_list("events", flat=True))


def newest_first(
    steps: Iterable[str], events: int, *, for_gm: bool, unseen: frozenset[str] = frozenset()
) -> SafeString:
    words = chain.from_iterable(reversed(log.worded_each(step, for_gm, unseen)) for step in steps)
    return mark_safe("".join(islice(words, events)))


def latest_seen(fight: Fight, events: int, unseen: frozenset[str]) -> SafeString:
    """However many secret steps lie between, so that their number shows nowhere."""
    batch = 2 * events + 1
    batches = (stored(fight, batch - 1, skipping) for skipping in range(0, fight.head + 1, batch))
    return newest_first(chain.from_iterable(batches), events, for_gm=False, unseen=unseen)


def whole(fight: Fight, *, for_gm: bool) -> SafeString:
    unseen = frozenset() if for_gm else fight.state().unseen
    steps = reversed(stored(fight, fight.head))
    return mark_safe("".join(chain(*(log.worded_each(step, for_gm, unseen) for step in steps))))
