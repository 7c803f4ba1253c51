"""Taking a campaign away as a file, and loading one."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.csrf import csrf_exempt, csrf_protect
from django.views.decorators.http import require_http_methods

from campaigns import access, writes
from campaigns.models import Membership
from readers import files
from rules import limits
from searchers.storage.campaign_file import read, store, write
from searchers.storage.campaign_file.forms import LoadForm
from web import downloads, progress, replies
from web.fields import posted

# The rest of the form, around the file.
ENVELOPE_BYTES = 10_000
INTRO = (
    "It becomes a new campaign with you as its GM. Invite the players again, "
    "and they claim their characters."
)


@access.gm.page
def download(request: HttpRequest, seat: Membership) -> HttpResponse:
    name = f"{seat.campaign.name} {timezone.localdate()}"
    return downloads.json_file(name, write.dump(seat.campaign_id))


# The CSRF check reads the whole upload, so it comes after the check of its size.
@csrf_exempt
@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def load(request: HttpRequest) -> HttpResponse:
    if not access.signed_in_user(request).may_create_campaigns:
        raise PermissionDenied("Ask the owner of this server for a GM's account.")
    if int(request.META.get("CONTENT_LENGTH") or 0) > limits.CAMPAIGN_FILE_BYTES + ENVELOPE_BYTES:
        return replies.refused(
            request, files.too_large(limits.CAMPAIGN_FILE_BYTES, read.BY_COMMAND), 413
        )
    return load_form(request)


@progress.reported
@csrf_protect
def load_form(request: HttpRequest) -> HttpResponse:
    form = LoadForm(posted(request), request.FILES or None)
    if not form.is_valid():
        return replies.dialog(request, "Load a campaign", form, "Load campaign", intro=INTRO)

    def found() -> HttpResponse:
        store.publish(campaign, access.signed_in_user(request))
        return replies.done(request, f"{campaign} is loaded.", then=campaign.get_absolute_url())

    with store.drafted(form.cleaned_data["file"]) as campaign, transaction.atomic():
        return writes.once(request, found)
