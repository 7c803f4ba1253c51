"""The few ways a view answers. `static/table.js` is the other half of each."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.contrib import messages
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django_htmx.http import HttpResponseClientRedirect, trigger_client_event

from campaigns.models import Membership
from rules.errors import Refusal

Context = dict[str, Any]
PLAIN_TEXT = "text/plain; charset=utf-8"
# A page lists in this header the other pages that it can turn into without a load.
_CAN_BECOME = "Searchers-Can-Become"


class Masthead(NamedTuple):
    campaign_id: int
    name: str
    clock: int
    is_gm: bool
    fighting: bool
    archived: bool
    section: str

    @property
    def timeless(self) -> "Masthead":
        """For its links, which need not be drawn again whenever the clock moves."""
        return self._replace(clock=0)


def is_htmx(request: HttpRequest) -> bool:
    return bool(getattr(request, "htmx", False))


def page(
    request: HttpRequest, seat: Membership, template: str, context: Context, section: str = ""
) -> HttpResponse:
    """A page that keeps itself fresh. A refresh gets only what is inside `#live`."""
    campaign = seat.campaign
    masthead = Masthead(
        campaign.pk,
        campaign.name,
        campaign.clock,
        seat.is_gm,
        campaign.fighting,
        campaign.archived,
        section,
    )
    shared = {"seat": seat, "campaign": campaign, "masthead": masthead}
    frame = "web/frames/live.html" if is_htmx(request) else "web/frames/page.html"
    return live(request, render(request, template, {"frame": frame, **shared, **context}))


def live(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    # One URL gives a page or a fragment, and the back button must never be handed the fragment.
    response["Cache-Control"] = "no-store"
    return aimed(response, "#live") if is_htmx(request) else response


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
    here = urlsplit(request.headers.get("HX-Current-URL", "")).path
    path, _, query = then.partition("?")
    if is_htmx(request) and path in ("", here):
        told = {"message": message} | ({"at": f"?{query}"} if query else {})
        return trigger_client_event(HttpResponse(status=204), "done", told)
    if is_htmx(request) and path in request.headers.get(_CAN_BECOME, "").split():
        # The form's receipt keeps Location, for a page that loses this answer.
        response = HttpResponse(status=204, headers={"Location": then})
        return trigger_client_event(response, "done", {"message": message, "at": then})
    if message:
        messages.success(request, message)
    if is_htmx(request):
        return HttpResponseClientRedirect(then)
    return redirect(then or came_from(request))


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


def too_late(
    request: HttpRequest, seat: Membership, message: str, draw: Callable[[], HttpResponse]
) -> HttpResponse:
    """A stale command's answer: the page as it is now, with a notice."""
    if not is_htmx(request):
        return refused(request, message, 409)
    # The refusal is rolled back, and with it the revision that taking the lock added.
    seat.campaign.revision -= 1
    response = draw()
    response.status_code = 409
    return trigger_client_event(response, "problem", {"message": message})


@contextmanager
def refusals_into(form: BaseForm, field: str | None = None) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        form.add_error(field, str(refusal))
