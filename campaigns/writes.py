"""Every write to a campaign takes its lock first, happens once, and is announced afterwards."""

import hashlib
import json
from collections.abc import Callable
from functools import partial

from django.db import transaction
from django.db.models import F
from django.http import HttpRequest, HttpResponse

from campaigns import replies
from campaigns.models import Campaign, Receipt

# Called with a campaign's id once a change to it is committed. The stream server adds itself.
watchers: list[Callable[[int], None]] = []


def lock(campaign_id: int) -> None:
    """Raising the revision is what takes the row's lock; a rollback lowers it again."""
    Campaign.objects.filter(pk=campaign_id).update(revision=F("revision") + 1)
    for watcher in watchers:
        transaction.on_commit(partial(watcher, campaign_id))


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
        receipt, new = Receipt.objects.get_or_create(digest=digest)
        if not new:
            transaction.set_rollback(True)
            return replies.done(request, "That was done already.", then=receipt.destination)
    response = apply()
    if response.status_code >= 400:
        transaction.set_rollback(True)
    elif receipt and (destination := response.get("HX-Redirect") or response.get("Location")):
        receipt.destination = destination[:200]
        receipt.save(update_fields=["destination"])
    return response
