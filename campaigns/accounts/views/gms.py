"""The owner's say over who else runs campaigns here."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from campaigns import access, writes
from campaigns.accounts import accounts, links
from campaigns.models import Membership, SignInLink, User, new_token
from web import lan, qr, replies


def check_owner(request: HttpRequest) -> None:
    if not access.signed_in_user(request).is_superuser:
        raise PermissionDenied("Only the owner of this server can do that.")


@login_required
@require_safe
@never_cache
def gms(request: HttpRequest) -> HttpResponse:
    check_owner(request)
    everyone = User.objects.filter(Q(runs_campaigns=True) | Q(is_superuser=True))
    tables = Count("seats", filter=Q(seats__role=Membership.Role.GM))
    context = {
        "title": "GMs",
        "gms": everyone.annotate(tables=tables).order_by("username"),
        "unused": accounts.unused_invitations().count(),
        "sign_up": accounts.sign_up_is_open() and lan.shareable(request, reverse("signup")),
    }
    return render(request, "campaigns/gms.html", context)


@login_required
@require_POST
def invite(request: HttpRequest) -> HttpResponse:
    check_owner(request)
    if "withdraw" in request.POST:
        accounts.unused_invitations().delete()
        return replies.done(request, "Those invitations no longer work.", then=reverse("gms"))

    token = links.token_for(request.POST.get("key") or new_token())

    def issue() -> HttpResponse:
        links.issue(SignInLink.Purpose.NEW_GM, token=token)
        return HttpResponse()

    with transaction.atomic():
        writes.once(request, issue)
    if not links.matching(token).exists():
        return replies.done(request, "That invitation is used or withdrawn.", then=reverse("gms"))
    url = lan.shareable(request, reverse("link", args=[token]))
    title = "Send this to the new GM"
    return replies.dialog(request, title, template="campaigns/link.html", url=url, qr=qr.svg(url))


@login_required
@require_POST
def set_sign_up(request: HttpRequest) -> HttpResponse:
    check_owner(request)
    is_open = "open" in request.POST
    accounts.set_sign_up(is_open=is_open)
    message = "Sign-up is open." if is_open else "Sign-up is closed."
    return replies.done(request, message, then=reverse("gms"))
