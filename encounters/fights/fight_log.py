"""A fight's log, in words."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice

from django.db.models import QuerySet
from django.utils.safestring import SafeString, mark_safe

from campaigns import log
from encounters.models import Fight, Step
from web.speed import built_once


def stored(fight: Fight, steps: int, skipping: int = 0) -> list[str]:
    """The events of the last steps, newest first."""
    newest = fight.head - skipping
    return _between(fight.pk, newest - steps, newest)


@built_once
def _between(fight_id: int, first: int, last: int) -> QuerySet[Step, str]:
    found = Step.objects.filter(fight=fight_id, number__gte=first, number__lte=last)
    return found.order_by("-number").values_list("events", flat=True)


def _words(steps: Iterable[str], for_gm: bool, unseen: frozenset[str]) -> Iterator[SafeString]:
    return chain.from_iterable(reversed(log.worded_each(step, for_gm, unseen)) for step in steps)


def newest_first(steps: Iterable[str], events: int, *, for_gm: bool) -> SafeString:
    return mark_safe("".join(islice(_words(steps, for_gm, frozenset()), events)))


def latest_seen(fight: Fight, events: int, unseen: frozenset[str]) -> tuple[SafeString, ...]:
    """However many secret steps lie between, so that their number shows nowhere."""
    batch = 2 * events + 1
    batches = (stored(fight, batch - 1, skipping) for skipping in range(0, fight.head + 1, batch))
    return tuple(islice(_words(chain.from_iterable(batches), False, unseen), events))


def whole(fight: Fight, *, for_gm: bool) -> SafeString:
    unseen = frozenset() if for_gm else fight.state().unseen
    steps = reversed(stored(fight, fight.head))
    return mark_safe("".join(chain(*(log.worded_each(step, for_gm, unseen) for step in steps))))
