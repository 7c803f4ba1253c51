"""Signing in, up and out, and looking after one's own account."""

import re
from typing import Any
from urllib.parse import urlencode

from django.contrib.auth import logout, update_session_auth_hash, views
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_POST

from campaigns import access
from campaigns.accounts import accounts, double_submit, throttle
from campaigns.accounts.forms import AccountForm, DeleteAccountForm, NewPasswordForm, SignInForm
from campaigns.accounts.views.links import (
    CAME_BY_LINK,
    came_by_link,
    present_user,
    seats_kept,
    sign_in,
)
from campaigns.models import User
from rules import limits
from web import replies
from web.fields import posted


class _SignIn(views.LoginView):
    template_name = "campaigns/signin.html"
    form_class = SignInForm
    extra_context = {"title": "Sign in", "sign_up_is_open": accounts.sign_up_is_open}

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        """A player who was on the way to a table has no password, and needs "I'm back"."""
        table = re.match(r"/c/([0-9]{1,18})/", self.get_redirect_url())
        return super().get_context_data(**kwargs) | {"campaign_id": table and table[1]}

    def form_valid(self, form: Any) -> HttpResponse:
        sign_in(self.request, form.get_user())
        return double_submit.entered(self.request, then=self.get_success_url())


signin = double_submit.guard(_SignIn.as_view())


@require_POST
def signout(request: HttpRequest) -> HttpResponse:
    user = present_user(request)
    logout(request)
    if user:
        accounts.end_streams(user)
    if user and not user.has_usable_password() and (seat := user.seats.last()):
        table = urlencode({"next": seat.campaign.get_absolute_url()})
        return redirect(f"{reverse('signin')}?{table}")
    return redirect("signin")


@double_submit.guard
@require_http_methods(["GET", "HEAD", "POST"])
def signup(request: HttpRequest) -> HttpResponse:
    if not accounts.sign_up_is_open():
        raise Http404("Sign-up is closed. Ask the owner of this server for an invitation.")
    form = AccountForm(posted(request), instance=accounts.becomes_gm(present_user(request)))
    if form.is_valid():
        user = form.save(commit=False)
        user.runs_campaigns = True
        with replies.refusals_into(form), transaction.atomic():
            throttle.admit(request, "sign-up", limits.SIGN_UPS)
            accounts.save(user)
            sign_in(request, user)
            accounts.end_streams(user)
            return double_submit.entered(request, then="/")
    intro = "Only GMs need an account. Players join by their GM's invitation."
    intro += seats_kept(form.instance)
    return replies.dialog(request, "Make your GM's account", form, "Create account", intro=intro)


@double_submit.guard
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def password(request: HttpRequest) -> HttpResponse:
    user = access.signed_in_user(request)
    if not accounts.may_choose_password(user):
        raise PermissionDenied("Players need no password: the GM lets a new phone in.")
    if not user.has_usable_password():
        return first_password(request, user)
    form = NewPasswordForm(request, ask=not came_by_link(request))
    if form.is_valid():
        user.set_password(form.cleaned_data["password1"])
        with transaction.atomic():
            user.save(update_fields=["password"])
            sign_out_elsewhere(request, user)
            return double_submit.entered(request, "Your password is changed.", then="/?all")
    intro = f"For {user}. Your other devices will be signed out."
    return replies.dialog(request, "Change password", form, "Change password", intro=intro)


def first_password(request: HttpRequest, user: User) -> HttpResponse:
    form = AccountForm(posted(request), instance=user)
    if form.is_valid():
        with replies.refusals_into(form), transaction.atomic():
            accounts.save(form.save(commit=False), "username", "password")
            sign_out_elsewhere(request, user)
            return double_submit.entered(
                request, f"You can now sign in anywhere as {user}.", then="/?all"
            )
    intro = "With these you can sign in on any device. Your campaigns stay as they are."
    return replies.dialog(request, "Choose a username and password", form, intro=intro)


def sign_out_elsewhere(request: HttpRequest, user: User) -> None:
    """The new password has ended every session; this one is kept."""
    update_session_auth_hash(request, user)
    request.session.pop(CAME_BY_LINK, None)
    user.signinlink_set.all().delete()
    accounts.end_streams(user)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest) -> HttpResponse:
    user = access.signed_in_user(request)
    form = DeleteAccountForm(request, ask=user.has_usable_password())
    if form.is_valid():
        with replies.refusals_into(form):
            accounts.delete(user, along_with=set(request.POST.getlist("campaign")))
            logout(request)
            return replies.done(request, "Your account is deleted.", then="/signin/")
    alone = accounts.run_alone_by(user)
    return replies.dialog(
        request,
        "Delete your account",
        form,
        "Delete for good",
        template="campaigns/delete-account.html",
        only_owner=accounts.is_only_owner(user),
        alone=alone,
        others=user.seats.exclude(campaign__in=alone).select_related("campaign"),
    )
