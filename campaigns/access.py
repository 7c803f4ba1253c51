"""Who may use a campaign's URLs. Each view is handed the viewer's seat, and looks up through it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseNotAllowed

from campaigns import writes
from campaigns.accounts import sessions
from campaigns.history import recorder, steps
from campaigns.models import Membership, User
from rules.errors import Illegal, NoParty, Refusal
from web import replies
from web.speed import built_once

View = Callable[..., HttpResponse]
READ = ("GET", "HEAD")


def signed_in_user(request: HttpRequest) -> User:
    if not isinstance(request.user, User):
        raise PermissionDenied
    return request.user


@built_once
def _seats(user_id: int, campaign_id: int) -> QuerySet[Membership]:
    return Membership.objects.filter(user=user_id, campaign=campaign_id).select_related("campaign")


@dataclass(frozen=True)
class Audience:
    gm_only: bool
    while_archived: bool = False

    def page(self, view: View) -> View:
        """Read by GET."""
        return self.guard(view, READ)

    def action(self, view: View) -> View:
        """Changes something by POST, holding the campaign's lock."""
        return self.guard(view, ("POST",))

    def form(self, view: View) -> View:
        """Shown by GET; applied by POST, holding the campaign's lock."""
        return self.guard(view, (*READ, "POST"))

    def preview(self, view: View) -> View:
        """Posted for its size, but changes nothing and so takes no lock."""
        return self.guard(view, ("POST",), locks=False)

    def long_form(self, view: View) -> View:
        """Like `form`, but the view prepares with no lock held, and then calls `apply` itself."""
        return self.guard(view, (*READ, "POST"), locks=False)

    def long_action(self, view: View) -> View:
        """Like `action`, but the view calls `apply` itself, and can go on after the commit."""
        return self.guard(view, ("POST",), locks=False)

    def apply(
        self, request: HttpRequest, seat: Membership, change: Callable[[Membership], HttpResponse]
    ) -> HttpResponse:
        """`change` is handed the seat as it is once the lock is held."""
        return self._locked(request, seat.campaign_id, change)

    def _locked(
        self, request: HttpRequest, campaign_id: int, change: Callable[[Membership], HttpResponse]
    ) -> HttpResponse:
        user = signed_in_user(request)
        with transaction.atomic():
            writes.lock(campaign_id)
            seat = self.seat(user, campaign_id)
            if seat.campaign.archived and not self.while_archived:
                raise Illegal("This campaign is archived. A GM can bring it back.")
            return writes.once(request, lambda: _recorded(request, seat, change))

    def seat(self, user: User, campaign_id: int) -> Membership:
        found = _seats(user.pk, campaign_id)
        if not found:
            raise Http404
        [seat] = found
        seat.user = user
        if self.gm_only and not seat.is_gm:
            raise PermissionDenied("Only the GM can do that.")
        return seat

    def guard(self, view: View, methods: tuple[str, ...], *, locks: bool = True) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, campaign_id: int, **ids: Any) -> HttpResponse:
            user = sessions.user_of(request)
            if not isinstance(user, User):
                return ask_to_sign_in(request)
            if request.method not in methods:
                self.seat(user, campaign_id)
                return HttpResponseNotAllowed(methods)
            try:
                if request.method in READ or not locks:
                    return view(request, self.seat(user, campaign_id), **ids)
                return self._locked(request, campaign_id, lambda seat: view(request, seat, **ids))
            except NoParty:
                return _offer_a_party(request, campaign_id)
            except Refusal as refusal:
                return replies.refused(request, str(refusal))

        return guarded


def _recorded(
    request: HttpRequest, seat: Membership, change: Callable[[Membership], HttpResponse]
) -> HttpResponse:
    with recorder.recording(seat) as recording:
        response = change(seat)
    if recording.writes and response.status_code < 400:
        steps.store(recording, otherwise=replies.message_of(request))
    return response


def _offer_a_party(request: HttpRequest, campaign_id: int) -> HttpResponse:
    template = "characters/no-party.html"
    response = replies.dialog(request, "No party yet", template=template, campaign_id=campaign_id)
    response.status_code = 422
    return response


def ask_to_sign_in(request: HttpRequest) -> HttpResponse:
    if replies.is_htmx(request):
        return replies.refused(request, "You are signed out. Reload the page to sign in.", 401)
    if request.method not in READ:
        raise Http404
    return redirect_to_login(request.get_full_path())


member = Audience(gm_only=False)
gm = Audience(gm_only=True)
gm_even_if_archived = Audience(gm_only=True, while_archived=True)
