"""A fight's log, in words."""

from itertools import chain, islice

from django.utils.safestring import SafeString, mark_safe

from campaigns import log
from encounters.models import Fight, Step


def stored(fight: Fight, steps: int) -> list[str]:
    """The events of the last steps, newest first."""
    found = Step.objects.filter(fight_id=fight.pk, number__range=(fight.head - steps, fight.head))
    return list(found.order_by("-number").values_list("events", flat=True))


def newest_first(steps: list[str], events: int, *, for_gm: bool) -> SafeString:
    words = chain.from_iterable(reversed(log.worded_each(step, for_gm)) for step in steps)
    return mark_safe("".join(islice(words, events)))


def whole(fight: Fight, *, for_gm: bool) -> SafeString:
    steps = reversed(stored(fight, fight.head))
    return mark_safe("".join(log.worded(step, for_gm) for step in steps))
