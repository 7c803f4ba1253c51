"""Slows a flood from one address. Wrong passwords are counted by django-axes instead."""

import hashlib
from datetime import timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone

from campaigns.models import Arrival
from rules import limits
from rules.errors import Illegal

COOL_OFF = timedelta(minutes=limits.COOL_OFF_MINUTES)
_USERNAME_STORED = 255
WAIT = f"Try again in {limits.COOL_OFF_MINUTES} minutes."


def admit(request: HttpRequest, action: str, most: int) -> None:
    """Call it inside the write's transaction, so that a refused write is not counted."""
    digest = hashlib.sha256(f"{action} {request.META.get('REMOTE_ADDR')}".encode()).hexdigest()
    since = timezone.now() - COOL_OFF
    if Arrival.objects.filter(digest=digest, created__gt=since).count() >= most:
        raise Illegal(f"Too many have come from your network just now. {WAIT}")
    Arrival.objects.create(digest=digest)
    # Skipping locked rows keeps two tables' joins from waiting on each other.
    stale = Arrival.objects.filter(created__lte=since).select_for_update(skip_locked=True)
    Arrival.objects.filter(pk__in=stale.values("pk")).delete()


def username_tried(request: HttpRequest, credentials: dict[str, Any] | None = None) -> str:
    """What django-axes stores of it. PostgreSQL refuses what is longer than the column."""
    typed = str((credentials or request.POST).get("username") or "")
    return typed.replace("\0", "")[:_USERNAME_STORED]


def locked_out(request: HttpRequest, *context: Any) -> HttpResponse:
    message = f"There were too many wrong passwords for that username from your network. {WAIT}"
    page = {"title": "Wait a while", "message": message, "back": "/"}
    return render(request, "web/message.html", page, status=429)
