"""Forms that give a browser its session: Join, Create account, Sign in and their like.

A second tap makes the browser drop the first answer, with or without its cookies. So the guard
remembers the session that it gave, and the same form from the same browser gets it again.
"""

import json
from collections.abc import Callable
from datetime import timedelta
from functools import wraps
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from campaigns.accounts.sessions import SessionStore
from campaigns.models import Entrance
from web import replies

REMEMBERED_MINUTES = 10
_TOKEN = "csrfmiddlewaretoken"

_View = Callable[..., HttpResponse]


def guard(view: Callable[..., Any]) -> _View:
    """The view answers a success with `entered`."""

    @csrf_protect
    def checked(request: HttpRequest, /, **parts: Any) -> HttpResponse:
        if repeat := again(request):
            return repeat
        response: HttpResponse = view(request, **parts)
        # Two taps can be served side by side, and the later one fails on what the first did.
        return (response.status_code >= 400 and again(request)) or response

    @csrf_exempt
    @wraps(view)
    def opened(request: HttpRequest, /, **parts: Any) -> HttpResponse:
        # Signing in changed the CSRF cookie, so the form is stale. This branch grants nothing.
        entrance = _entrance(request)
        if entrance and entrance.session_key == request.session.session_key:
            return replies.done(request, entrance.message, then=entrance.destination)
        return checked(request, **parts)

    return opened


def entered(request: HttpRequest, message: str = "", *, then: str) -> HttpResponse:
    """Call it in the write's transaction, once the session has all that it should hold."""
    request.session.save()
    Entrance.objects.filter(created__lt=timezone.now() - _remembered()).delete()
    key = str(request.session.session_key)
    Entrance.objects.bulk_create(
        Entrance(digest=digest, session_key=key, destination=then, message=message)
        for digest in _digests(request)
    )
    return replies.done(request, message, then=then)


def again(request: HttpRequest) -> HttpResponse | None:
    """The first answer once more, if this form has been let in and its session still stands."""
    entrance = _entrance(request)
    if entrance is None or not SessionStore().exists(entrance.session_key):
        return None
    request.session = SessionStore(entrance.session_key)
    request.session.modified = True
    rotate_token(request)
    return replies.done(request, entrance.message, then=entrance.destination)


def forget(request: HttpRequest) -> None:
    """What this session came in for is over, so the same form would be a new request."""
    Entrance.objects.filter(session_key=request.session.session_key or "").delete()


def _remembered() -> timedelta:
    return timedelta(minutes=REMEMBERED_MINUTES)


def _entrance(request: HttpRequest) -> Entrance | None:
    if request.method != "POST":
        return None
    recent = Entrance.objects.filter(created__gte=timezone.now() - _remembered())
    return recent.filter(digest__in=_digests(request)).last()


def _digests(request: HttpRequest) -> list[str]:
    """One for this copy of the page, and one for this browser, which may have reloaded it."""
    typed = sorted(pair for pair in request.POST.lists() if pair[0] not in (_TOKEN, "key"))
    secrets = request.POST.get(_TOKEN), request.COOKIES.get(settings.CSRF_COOKIE_NAME)
    return [
        salted_hmac(
            "door", json.dumps([secret, request.path, typed]), algorithm="sha256"
        ).hexdigest()
        for secret in secrets
        if secret
    ]
