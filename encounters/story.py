"""A fight's log, in words."""

from itertools import chain, islice

from django.utils.safestring import SafeString, mark_safe

from campaigns import log, sql
from encounters.models import Fight


def stored(fight: Fight, steps: int) -> list[str]:
    """The events of the last steps, newest first."""
    found = sql.rows(
        "SELECT events FROM encounters_step"
        " WHERE fight_id = %s AND number BETWEEN %s AND %s ORDER BY number DESC",
        fight.pk,
        fight.head - steps,
        fight.head,
    )
    return [events for (events,) in found]


def newest_first(steps: list[str], events: int, *, for_gm: bool) -> SafeString:
    words = chain.from_iterable(reversed(log.worded_each(step, for_gm)) for step in steps)
    return mark_safe("".join(islice(words, events)))


def whole(fight: Fight, *, for_gm: bool) -> SafeString:
    steps = reversed(stored(fight, fight.head))
    return mark_safe("".join(log.worded(step, for_gm) for step in steps))
