"""Sessions that last for as long as they are used. This is the site's SESSION_ENGINE."""

from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.db.models import Q
from django.utils import timezone

from campaigns.models import Membership, User

# Renewing is a write, so it is made once an evening and not for every page.
_RENEW_AFTER = timedelta(days=1)


class SessionStore(db.SessionStore):
    renewing = False

    def _get_session_from_db(self) -> Any:
        row = super()._get_session_from_db()  # type: ignore[misc]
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


def is_signed_in(user: User, key: str) -> bool:
    session = SessionStore(key)
    found = session.get(SESSION_KEY), session.get(HASH_SESSION_KEY)
    return found == (str(user.pk), user.get_session_auth_hash())


def is_gms(key: str) -> bool:
    """Whether it is the session of a GM or an admin. It only reads, and renews nothing."""
    runs_something = Q(runs_campaigns=True) | Q(is_staff=True) | Q(is_superuser=True)
    gms = User.objects.filter(runs_something | Q(seats__role=Membership.Role.GM), is_active=True)
    return gms.filter(pk=SessionStore(key).get(SESSION_KEY)).exists()


def end_all(user: User, *, but: str = "") -> None:
    """For a user with no password. Sessions hang on the random string that stands in for one."""
    user.set_unusable_password()
    user.save(update_fields=["password"])
    if but:
        kept = SessionStore(but)
        kept[HASH_SESSION_KEY] = user.get_session_auth_hash()
        kept.save()
