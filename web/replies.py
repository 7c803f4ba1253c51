"""The few ways a view answers. `static/table.js` is the other half of each."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from rules.errors import Refusal

Context = dict[str, Any]
PLAIN_TEXT = "text/plain; charset=utf-8"
# Marks the refresh by which a page follows a redirect without a load.
_ARRIVING = "Searchers-Arriving"
_DONE = "done_message"


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def live(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    # One URL gives a page or a fragment, and the back button must never be handed the fragment.
    response["Cache-Control"] = "no-store"
    if _ARRIVING in request.headers and (
        told := " ".join(map(str, messages.get_messages(request)))
    ):
        trigger_client_event(response, "told", {"message": told})
    return aimed(response, "#live") if is_htmx(request) else response


def data(value: object) -> HttpResponse:
    """JSON, for a script to draw."""
    headers = {"Cache-Control": "no-store"}
    return HttpResponse(msgspec.json.encode(value), "application/json", headers=headers)


def aimed(response: HttpResponse, target: str) -> HttpResponse:
    response["HX-Retarget"] = target
    response["HX-Reswap"] = "innerMorph"
    return response


def dialog(
    request: HttpRequest,
    title: str,
    form: BaseForm | None = None,
    submit: str = "Save",
    template: str = "web/dialog.html",
    **context: Any,
) -> HttpResponse:
    """A form over the current page, or a page of its own when its URL is opened directly."""
    frame = "web/frames/dialog.html" if is_htmx(request) else "web/frames/sheet-of-paper.html"
    context |= {"frame": frame, "title": title, "form": form, "submit": submit}
    status = 422 if form is not None and form.errors else 200
    response = render(request, template, context, status=status)
    response["Cache-Control"] = "no-store"
    return aimed(response, "#dialog") if is_htmx(request) else response


def done(request: HttpRequest, message: str = "", *, then: str = "") -> HttpResponse:
    """It worked: go to `then`, or else close the dialog and refresh the page in place."""
    vars(request)[_DONE] = message
    if is_htmx(request) and not then:
        return trigger_client_event(HttpResponse(status=204), "done", {"message": message})
    if message:
        messages.success(request, message)
    if is_htmx(request):
        return HttpResponseClientRedirect(then)
    return redirect(then or came_from(request))


def message_of(request: HttpRequest) -> str:
    """What `done` told the sender, if anything."""
    return str(vars(request).get(_DONE, ""))


def came_from(request: HttpRequest) -> str:
    referer = request.headers.get("Referer", "")
    ours = url_has_allowed_host_and_scheme(referer, request.get_host())
    if ours and not referer.endswith(request.path):
        return referer
    found = request.resolver_match
    return f"/c/{found.kwargs['campaign_id']}/" if found and "campaign_id" in found.kwargs else "/"


def refused(request: HttpRequest, message: str, status: int = 422) -> HttpResponse:
    """Nothing changed. The page stays as it is and shows the message beside the form."""
    if is_htmx(request):
        return HttpResponse(message, content_type=PLAIN_TEXT, status=status)
    context = {"title": "Nothing was changed", "message": message, "back": came_from(request)}
    return render(request, "web/message.html", context, status=status)


@contextmanager
def refusals_into(form: BaseForm, field: str | None = None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, str(refusal))
