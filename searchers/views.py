"""The site's own small pages: health, and errors."""

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.views.decorators.http import require_safe

from web import replies


@require_safe
def health(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")


@require_safe
def favicon(request: HttpRequest) -> HttpResponse:
    """The admin's pages name no icon, so browsers ask here."""
    return redirect(static("icon.svg"))


def error(request: HttpRequest, status: int, title: str, message: str) -> HttpResponse:
    """Rendered without the request, whose user or session may be what failed."""
    if "HX-Request" in request.headers:
        return HttpResponse(message, content_type=replies.PLAIN_TEXT, status=status)
    page = render_to_string("web/message.html", {"title": title, "message": message, "back": "/"})
    return HttpResponse(page, status=status)


def own_words(exception: Exception) -> str:
    """Our messages are sentences for people; Django's describe a query or a URL pattern."""
    message = exception.args[0] if exception.args else ""
    return message if isinstance(message, str) and "matches the given" not in message else ""


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        message = "This server does not go by that name. Its owner can add it to SEARCHERS_HOSTS."
        return error(request, 400, "Wrong door", message)
    return error(request, 400, "That could not be read", "That request was too large or damaged.")


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return error(
        request, 403, "That door is barred", own_words(exception) or "You may not do that."
    )


def csrf_failed(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = "This page is out of date, or cookies are blocked. Reload it and try again."
    return error(request, 403, "Nothing was changed", message)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    message = own_words(exception) or "That is no longer there, or it is not yours to see."
    return error(request, 404, "You search, and find nothing", message)


def broken(request: HttpRequest) -> HttpResponse:
    message = "Something broke on the server, and nothing was changed. Its log says what."
    return error(request, 500, "The ceiling gave way", message)
