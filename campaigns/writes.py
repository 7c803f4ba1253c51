"""Every write to a campaign takes its lock first, happens once, and is announced afterwards."""

import hashlib
import json
from collections.abc import Callable

from django.db import connection, transaction
from django.db.models import F
from django.dispatch import Signal
from django.http import HttpRequest, HttpResponse

from campaigns.models import Campaign, Receipt
from rules import limits
from rules.errors import Illegal
from web import replies, speed

# Sent with `campaign_id` once a change to it is committed. The stream server listens.
committed = Signal()

# A page that lost the answer sends the form again with this header, to learn whether it counted.
ONLY_ASKING = "Searchers-Only-Asking"

_raise_revision = speed.update_built_once(
    lambda campaign_id: Campaign.objects.filter(pk=campaign_id), revision=F("revision") + 1
)


def lock(campaign_id: int) -> None:
    """Raising the revision is what takes the row's lock; a rollback lowers it again."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(f"SET LOCAL lock_timeout = '{limits.BUSY_SECONDS}s'")
    _raise_revision(campaign_id)
    transaction.on_commit(lambda: committed.send(Campaign, campaign_id=campaign_id))


def once(request: HttpRequest, apply: Callable[[], HttpResponse]) -> HttpResponse:
    """Apply a form inside the caller's transaction, unless it has been applied already.

    All the forms of one page share a key, so the receipt covers what was sent as well.
    """
    receipt = None
    if request.POST.get("key"):
        sent = sorted(pair for pair in request.POST.lists() if pair[0] != "csrfmiddlewaretoken")
        for name, files in request.FILES.lists():
            sent.append((name, [f"{file.name} {file.size}" for file in files]))
        digest = hashlib.sha256(json.dumps([request.path, sent]).encode()).hexdigest()
        receipt = speed.create(Receipt, digest=digest)
        if receipt.pk is None:
            destination = Receipt.objects.get(digest=digest).destination
            transaction.set_rollback(True)
            return replies.done(request, "That was done already.", then=destination)
    if ONLY_ASKING in request.headers:
        raise Illegal("That did not get through. Try again.")
    response = apply()
    if response.status_code >= 400:
        transaction.set_rollback(True)
    elif receipt and (led_to := response.get("HX-Redirect") or response.get("Location")):
        receipt.destination = led_to[:200]
        receipt.save(update_fields=["destination"])
    return response
