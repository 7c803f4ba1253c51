"""Opening a one-time link. A GET only shows its button, since chat apps fetch links."""

import time

from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from campaigns.accounts import accounts, double_submit, links
from campaigns.accounts.forms import AccountForm
from campaigns.models import SignInLink, User
from campaigns.seats import seats
from rules.errors import Refusal
from web import replies
from web.fields import posted

Purpose = SignInLink.Purpose
CAME_BY_LINK = "came_by_link"
RESET_SECONDS = 60 * 60


def present_user(request: HttpRequest) -> User | None:
    return request.user if isinstance(request.user, User) else None


def came_by_link(request: HttpRequest) -> bool:
    """For a while, a link's holder may set a new password without knowing the lost one."""
    return bool(time.time() - request.session.get(CAME_BY_LINK, 0) < RESET_SECONDS)


def sign_in(request: HttpRequest, user: User) -> None:
    login(request, user, backend="django.contrib.auth.backends.ModelBackend")
    request.session.save()
    User.objects.filter(pk=user.pk).update(newest_session=request.session.session_key)


def seats_kept(user: User) -> str:
    """For the form that makes a player's account a GM's."""
    names = [f"{seat} in {seat.campaign}" for seat in user.seats.all()] if user.pk else []
    return f" You stay {' and '.join(names)}." if names else ""


@double_submit.guard
@require_http_methods(["GET", "HEAD", "POST"])
def open_link(request: HttpRequest, token: str) -> HttpResponse:
    if request.method != "POST":
        return answer(request, links.matching(token).first())
    try:
        with transaction.atomic():
            return answer(request, links.matching(token).select_for_update().first())
    except Refusal as refusal:
        return replies.refused(request, str(refusal))


def answer(request: HttpRequest, link: SignInLink | None) -> HttpResponse:
    if link is None or (link.purpose == Purpose.SET_UP and accounts.has_owner()):
        message = "It has been used already, or has expired. Ask for a new one."
        context = {"title": "This link no longer works", "message": message, "back": "/"}
        return render(request, "web/message.html", context, status=404)
    if link.purpose in (Purpose.SET_UP, Purpose.NEW_GM):
        return make_account(request, link)
    if request.method != "POST":
        who = link.seat or link.user
        intro = f"This link signs you in as {who}. It works once."
        return replies.dialog(request, "Welcome", submit="Sign in", intro=intro)
    user = seats.hand_over(link.seat, present_user(request)) if link.seat else link.user
    if user is None or not user.is_active:
        raise Refusal("This account is closed.")
    link.delete()
    sign_in(request, user)
    if link.purpose == Purpose.ACCOUNT and user.has_usable_password():
        request.session[CAME_BY_LINK] = time.time()
        hint = "Lost your password? For an hour, Change password will not ask for it."
        return double_submit.entered(request, hint, then=link.destination)
    return double_submit.entered(request, then=link.destination)


def make_account(request: HttpRequest, link: SignInLink) -> HttpResponse:
    owner = link.purpose == Purpose.SET_UP
    present = present_user(request)
    if present and not owner and _has_account_only(present) and "username" not in request.POST:
        return _accept(request, link, present)
    form = AccountForm(posted(request), instance=accounts.becomes_gm(present))
    if not form.is_valid():
        title = "Set up Searchers" if owner else "Make your GM's account"
        intro = "This account owns the server. Players will need none." if owner else ""
        intro += seats_kept(form.instance)
        return replies.dialog(request, title, form, "Create account", intro=intro)
    user = form.save(commit=False)
    user.runs_campaigns = True
    user.is_superuser = user.is_staff = owner
    accounts.save(user)
    link.delete()
    sign_in(request, user)
    accounts.end_streams(user)
    return double_submit.entered(request, then="/")


def _has_account_only(user: User) -> bool:
    return user.has_usable_password() and not (user.may_create_campaigns or user.demo)


def _accept(request: HttpRequest, link: SignInLink, user: User) -> HttpResponse:
    if request.method != "POST":
        intro = f"This invitation lets your account, {user}, make campaigns of its own."
        return replies.dialog(request, "Run your own campaigns", submit="Accept", intro=intro)
    user.runs_campaigns = True
    user.save(update_fields=["runs_campaigns"])
    link.delete()
    return double_submit.entered(request, then="/")
