"""Joining a campaign, coming back to it, and leaving it."""

import secrets
from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns import log
from campaigns.accounts import links, sessions
from campaigns.models import Campaign, Membership, ReturnRequest, SignInLink, User
from rules import limits
from rules.errors import Illegal
from rules.events.table import Seated, SeatRenamed, Unseated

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
    others = list(campaign.seats.all())
    _check_name_is_free(name, others)
    if len(others) >= limits.PLAYERS:
        raise Illegal(f"This table is full: it seats {limits.PLAYERS}. Ask the GM for a seat.")
    log.tell(campaign, Seated(name))
    return campaign.seats.create(user=user or new_passwordless_user(), name=name)


def _check_name_is_free(name: str, others: Iterable[Membership]) -> None:
    if name.casefold() in [seat.name.casefold() for seat in others]:
        raise Illegal(f"{name} is at this table already. If that is you, choose “I'm back”.")


def rename(seat: Membership, name: str) -> None:
    if name != seat.name:
        _check_name_is_free(name, seat.campaign.seats.exclude(pk=seat.pk))
        log.tell(seat.campaign, SeatRenamed(seat.name, name))
        seat.name = name
        seat.save(update_fields=["name"])


def _can_sign_in(seat: Membership) -> bool:
    return seat.user.is_active and seat.user.has_usable_password()


def check_not_last_gm(seat: Membership) -> None:
    """Nor the last who can sign in: nobody could let the others back in."""
    if not seat.is_gm:
        return
    gms = seat.campaign.seats.filter(role=Membership.Role.GM).select_related("user")
    others = list(gms.exclude(pk=seat.pk))
    if not others:
        raise Illegal(f"{seat} is the only GM. Make someone else a GM first.")
    if _can_sign_in(seat) and not any(map(_can_sign_in, others)):
        raise Illegal(
            f"{seat} is the only GM of {seat.campaign} who can sign in. "
            f"{others[0]} needs a username and password first."
        )


def end_streams(campaign: Campaign) -> None:
    Campaign.objects.filter(pk=campaign.pk).update(access_revision=F("access_revision") + 1)


@transaction.atomic
def remove(seat: Membership) -> None:
    check_not_last_gm(seat)
    end_streams(seat.campaign)
    log.tell(seat.campaign, Unseated(seat.name))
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
        and present.seats.exists()
        and not present.seats.filter(campaign=seat.campaign).exists()
    ):
        # Signing in as someone else would cost this phone its other campaigns.
        seat.user = present
    elif seat.user.seats.exclude(pk=seat.pk).exists():
        seat.user = new_passwordless_user()
    seat.save(update_fields=["user"])
    end_streams(seat.campaign)
    return seat.user


def sign_out_phones(seat: Membership, *, but_newest: bool) -> None:
    """Links and answers that a phone has not yet used go too."""
    check_can_be_handed_over(seat)
    user = seat.user
    if but_newest and not sessions.is_signed_in(user, user.newest_session):
        raise Illegal(f"Which phone {seat} uses now is not known. Sign out all of them instead.")
    if but_newest:
        sessions.end_all(user, but=user.newest_session)
    elif user.seats.exclude(pk=seat.pk).exists():
        # Their other tables are no business of this GM's.
        seat.user = new_passwordless_user()
        seat.save(update_fields=["user"])
    else:
        sessions.end_all(user)
    SignInLink.objects.filter(seat=seat).delete()
    seat.returns.filter(approved=True).delete()
    end_streams(seat.campaign)


def let_back_in(asked: ReturnRequest, present: User | None) -> User:
    """A seat that this phone took by mistake, and that has no character, is given up."""
    seat = asked.seat
    if present and not present.has_usable_password():
        empty = present.seats.filter(role=Membership.Role.PLAYER, characters=None)
        for mistake in empty.filter(campaign=seat.campaign).exclude(pk=seat.pk):
            remove(mistake)
    user = hand_over(seat, present)
    if asked.alone:
        sessions.end_all(user)
    return user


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
