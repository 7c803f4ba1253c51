"""GMs' accounts: who may make one, and what goes with one."""

from django.db import IntegrityError, transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from campaigns import log, staging, writes
from campaigns.models import Campaign, Membership, OpenSignUp, SignInLink, User
from campaigns.seats import seats
from rules.errors import Illegal
from rules.events.table import Unseated


def sign_up_is_open() -> bool:
    return OpenSignUp.objects.exists()


def set_sign_up(*, is_open: bool) -> None:
    if is_open:
        OpenSignUp.objects.get_or_create(pk=1)
    else:
        OpenSignUp.objects.all().delete()


def unused_invitations() -> QuerySet[SignInLink]:
    return SignInLink.objects.filter(purpose=SignInLink.Purpose.NEW_GM, expires__gte=timezone.now())


def save(user: User, *fields: str) -> None:
    """A form has checked the username, but someone else may have taken it since."""
    try:
        with transaction.atomic():
            user.save(update_fields=fields or None)
    except IntegrityError as clash:
        raise Illegal(f"The username {user.username} has just been taken.") from clash


def may_choose_password(user: User) -> bool:
    """A player has none, so that a GM can always let them back in."""
    return (
        user.has_usable_password()
        or user.may_create_campaigns
        or user.is_staff
        or user.seats.filter(role=Membership.Role.GM).exists()
    )


def becomes_gm(present: User | None) -> User:
    """Who a new GM's account is made of: a player keeps their seats, and stays one person."""
    if present and not (present.has_usable_password() or present.demo):
        # A form changes its instance even when it is refused.
        return User.objects.get(pk=present.pk)
    return User()


def end_streams(user: User) -> None:
    """Makes every page open at this user's tables prove its access again."""
    for campaign_id in user.seats.order_by("campaign_id").values_list("campaign_id", flat=True):
        Campaign.objects.filter(pk=campaign_id).update(access_revision=F("access_revision") + 1)


def owners() -> QuerySet[User]:
    return User.objects.filter(is_superuser=True, is_active=True)


def has_owner() -> bool:
    return owners().exists()


def is_only_owner(user: User) -> bool:
    return list(owners().values_list("pk", flat=True)) == [user.pk]


def check_not_only_owner(user: User) -> None:
    """Inside the transaction that would end their ownership, so that two cannot leave at once."""
    if [owner.pk for owner in owners().order_by("pk").select_for_update()] == [user.pk]:
        raise Illegal(f"{user} is this server's only owner. Make someone else an owner first.")


def run_alone_by(user: User) -> list[Campaign]:
    gms = Membership.objects.filter(role=Membership.Role.GM)
    theirs = Campaign.objects.filter(pk__in=gms.filter(user=user).values("campaign"))
    return list(theirs.exclude(pk__in=gms.exclude(user=user).values("campaign")).order_by("pk"))


def is_needed_at_a_table(user: User) -> bool:
    try:
        for seat in user.seats.all():
            seats.check_not_last_gm(seat)
    except Illegal:
        return True
    return False


@transaction.atomic
def delete(user: User, along_with: set[str]) -> None:
    """Campaigns with no other GM go too, and `along_with` must be exactly their ids."""
    for seat in user.seats.order_by("campaign_id"):
        writes.lock(seat.campaign_id)
    check_not_only_owner(user)
    alone = run_alone_by(user)
    if {str(campaign.pk) for campaign in alone} != along_with:
        raise Illegal("Your campaigns have changed since this page was opened. Read it again.")
    for campaign in alone:
        staging.discard(campaign)
    for seat in user.seats.select_related("campaign"):
        seats.check_not_last_gm(seat)
        log.tell(seat.campaign, Unseated(seat.name))
    end_streams(user)
    user.delete()
