"""One-time links: random, stored hashed, expiring, and used up only by a POST."""

import hashlib
import secrets
from datetime import timedelta

from django.db.models import QuerySet
from django.urls import reverse
from django.utils import timezone
from django.utils.crypto import salted_hmac

from campaigns.models import Membership, SignInLink, User

LIFETIME = timedelta(days=2)


def digest(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()


def token_for(key: str) -> str:
    """The same for each copy of one form, so that its link can be shown again unstored."""
    return salted_hmac("link", key, algorithm="sha256").hexdigest()[:40]


def issue(
    purpose: SignInLink.Purpose,
    *,
    user: User | None = None,
    seat: Membership | None = None,
    destination: str = "/",
    token: str = "",
) -> str:
    """Returns the link's path, which cannot be had again."""
    now = timezone.now()
    SignInLink.objects.filter(expires__lt=now).delete()
    token = token or secrets.token_urlsafe(24)
    SignInLink.objects.create(
        digest=digest(token),
        purpose=purpose,
        user=user,
        seat=seat,
        destination=destination,
        expires=now + LIFETIME,
    )
    return reverse("link", args=[token])


def matching(token: str) -> QuerySet[SignInLink]:
    return SignInLink.objects.filter(digest=digest(token), expires__gte=timezone.now())
