"""Sessions that last for as long as they are used. This is the site's SESSION_ENGINE."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import SessionBase, UpdateError
from django.contrib.sessions.models import Session
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from campaigns.models import Membership, User
from web.speed import built_once

# Renewing is a write, so it is made once an evening and not for every page.
_RENEW_AFTER = timedelta(days=1)


@built_once
def _sessions(key: str) -> QuerySet[Session]:
    return Session.objects.filter(pk=key)


class SessionStore(db.SessionStore):
    renewing = False
    # Where `user_of` has read the session's row already.
    row: Session | None = None

    def _get_session_from_db(self) -> Any:
        row, self.row = self.row or super()._get_session_from_db(), None  # type: ignore[misc]
        fresh = timezone.now() + timedelta(seconds=settings.SESSION_COOKIE_AGE) - _RENEW_AFTER
        if row and row.expire_date < fresh:
            self.modified = self.renewing = True
        return row

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError:
            # A busy database or a full disk must not keep a page from opening.
            if not self.renewing:
                raise


def _belongs_to(session: SessionBase, user: User) -> bool:
    signed = constant_time_compare(session.get(HASH_SESSION_KEY, ""), user.get_session_auth_hash())
    return signed and session.get(SESSION_KEY) == str(user.pk)


def is_signed_in(user: User, key: str) -> bool:
    return _belongs_to(SessionStore(key), user)


@built_once
def _active_users(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id, is_active=True)


def user_of(request: HttpRequest) -> User | AnonymousUser:
    """`request.user`, for less. Any session that is not plainly in order is left to Django."""
    session = request.session
    if isinstance(session, SessionStore) and not session.accessed:
        key = session.session_key or ""
        for row in _sessions(key) if key.isalnum() else ():
            session.row = row if row.expire_date > timezone.now() else None
    if request.session.get(BACKEND_SESSION_KEY) in settings.AUTHENTICATION_BACKENDS:
        for user in _active_users(int(request.session.get(SESSION_KEY, 0))):
            if _belongs_to(request.session, user):
                request.user = user
    return request.user


def is_gms(key: str) -> bool:
    """Whether it is the session of a GM or an admin. It only reads, and renews nothing."""
    runs_something = Q(runs_campaigns=True) | Q(is_staff=True) | Q(is_superuser=True)
    gms = User.objects.filter(runs_something | Q(seats__role=Membership.Role.GM), is_active=True)
    return gms.filter(pk=SessionStore(key).get(SESSION_KEY, 0)).exists()


def end_all(user: User, *, but: str = "") -> None:
    """For a user with no password. Sessions hang on the random string that stands in for one."""
    user.set_unusable_password()
    user.save(update_fields=["password"])
    if but:
        kept = SessionStore(but)
        kept[HASH_SESSION_KEY] = user.get_session_auth_hash()
        kept.save()
