"""Dates in the viewer's own time. `static/table.js` puts the browser's zone in a cookie."""

from collections.abc import Callable
from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse
from django.utils import timezone

COOKIE = "searchers_zone"

_Handler = Callable[[HttpRequest], HttpResponse]
_known = cache(available_timezones)


def viewers_time(get_response: _Handler) -> _Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        name = request.COOKIES.get(COOKIE)
        with timezone.override(name if name and name in _known() else None):
            return get_response(request)

    return middleware
