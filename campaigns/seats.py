"""Joining a campaign, coming back to it, and leaving it."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns import links, log
from campaigns.models import Campaign, Membership, ReturnRequest, SignInLink, User
from rules import limits
from rules.errors import Illegal

RETURN_WAIT = timedelta(minutes=15)


def new_passwordless_user(prefix: str = "player") -> User:
    return User.objects.create_user(f"{prefix}-{secrets.token_hex(6)}")


@transaction.atomic
def found_campaign(campaign: Campaign, founder: User, name: str = "") -> Membership:
    campaign.save()
    name = name or founder.username[: limits.NAME]
    return campaign.seats.create(user=founder, role=Membership.Role.GM, name=name)


@transaction.atomic
def join(campaign: Campaign, name: str, user: User | None) -> Membership:
    taken = [seat.name.casefold() for seat in campaign.seats.all()]
    if name.casefold() in taken:
        raise Illegal(f"{name} is at this table already. If that is you, choose “I'm back”.")
    if len(taken) >= limits.PLAYERS:
        raise Illegal(f"This table is full: it seats {limits.PLAYERS}.")
    log.write(campaign, f"{name} joins the table.")
    return campaign.seats.create(user=user or new_passwordless_user(), name=name)


def check_not_last_gm(seat: Membership) -> None:
    others = seat.campaign.seats.filter(role=Membership.Role.GM).exclude(pk=seat.pk)
    if seat.is_gm and not others.exists():
        raise Illegal(f"{seat} is the only GM. Make someone else a GM first.")


def end_streams(campaign: Campaign) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(access_revision=F("access_revision") + 1)


@transaction.atomic
def remove(seat: Membership) -> None:
    check_not_last_gm(seat)
    end_streams(seat.campaign)
    seat.delete()


def set_role(seat: Membership, role: str) -> None:
    if role != Membership.Role.GM:
        check_not_last_gm(seat)
    seat.role = role
    seat.save(update_fields=["role"])


def can_be_handed_over(seat: Membership) -> bool:
    user = seat.user
    return not (
        seat.is_gm or user.has_usable_password() or user.is_staff or user.may_create_campaigns
    )


def check_can_be_handed_over(seat: Membership) -> None:
    if not can_be_handed_over(seat):
        raise Illegal(f"{seat} is a GM or has a password, and signs in with their own account.")


def link_for_new_phone(seat: Membership) -> str:
    check_can_be_handed_over(seat)
    SignInLink.objects.filter(seat=seat).delete()
    return links.issue(
        SignInLink.Purpose.SEAT, seat=seat, destination=seat.campaign.get_absolute_url()
    )


def hand_over(seat: Membership, present: User | None) -> User:
    """Who a browser that a GM has let in becomes. It gains this seat and nothing else."""
    check_can_be_handed_over(seat)
    if present and present.pk == seat.user_id:
        return present
    if (
        present
        and not present.has_usable_password()
        and not present.seats.filter(campaign=seat.campaign).exists()
    ):
        # Signing in as someone else would cost this phone its other campaigns.
        seat.user = present
    elif seat.user.seats.exclude(pk=seat.pk).exists():
        seat.user = new_passwordless_user()
    seat.save(update_fields=["user"])
    end_streams(seat.campaign)
    return seat.user


def waiting(campaign: Campaign) -> QuerySet[ReturnRequest]:
    requests = ReturnRequest.objects.filter(seat__campaign=campaign, expires__gte=timezone.now())
    return requests.select_related("seat")


def ask_to_return(seat: Membership) -> ReturnRequest:
    check_can_be_handed_over(seat)
    now = timezone.now()
    ReturnRequest.objects.filter(expires__lt=now).delete()
    if waiting(seat.campaign).count() >= limits.PLAYERS:
        raise Illegal("Too many are waiting for the GM already. Try again in a while.")
    return seat.returns.create(code=f"{secrets.randbelow(10_000):04}", expires=now + RETURN_WAIT)
