"""Making, changing, archiving and deleting campaigns."""

from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_safe

from campaigns import access, campaign_kit, staging, writes
from campaigns.accounts import accounts
from campaigns.forms import CampaignForm, DeleteCampaignForm
from campaigns.models import Campaign, Membership
from campaigns.seats import seats
from rules import kits
from web import replies
from web.fields import posted


@login_required
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    user = access.signed_in_user(request)
    own = list(user.seats.select_related("campaign").order_by("-campaign_id"))
    one_table = len(own) == 1 and not own[0].is_gm and "all" not in request.GET
    if one_table and not user.may_create_campaigns and not user.is_staff:
        return redirect(own[0].campaign)
    context = {
        "title": "Campaigns",
        "may_choose_password": accounts.may_choose_password(user),
        "open": [seat for seat in own if not seat.campaign.archived],
        "archived": [seat for seat in own if seat.campaign.archived],
    }
    return render(request, "campaigns/home.html", context)


@login_required
@require_http_methods(["GET", "HEAD", "POST"])
def create(request: HttpRequest) -> HttpResponse:
    user = access.signed_in_user(request)
    if not user.may_create_campaigns:
        raise PermissionDenied("Ask the owner of this server for a GM's account.")
    form = CampaignForm(posted(request))
    if not form.is_valid():
        return replies.dialog(request, "New campaign", form, "Create campaign")

    def found() -> HttpResponse:
        seat = seats.found_campaign(form.fill(Campaign()), user)
        campaign_kit.announce(seat.campaign, kits.SEARCHERS)
        return replies.done(request, then=seat.campaign.get_absolute_url())

    with transaction.atomic():
        return writes.once(request, found)


@access.gm.form
def edit(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    form = CampaignForm.of(campaign, posted(request))
    if form.is_valid():
        with replies.refusals_into(form):
            form.fill(campaign).save()
            return replies.done(request, "Settings saved.")
    return replies.dialog(
        request, "Campaign settings", form, template="campaigns/settings.html", campaign=campaign
    )


@access.gm_even_if_archived.action
def archive(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    campaign.archived = request.POST.get("archived") != "no"
    campaign.save(update_fields=["archived"])
    if campaign.archived:
        return replies.done(request, f"{campaign} is archived.", then="/")
    return replies.done(request, then=campaign.get_absolute_url())


@access.gm_even_if_archived.form
def delete(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    form = DeleteCampaignForm(posted(request), campaign)
    if form.is_valid():
        staging.discard(campaign)
        return replies.done(request, f"{campaign} is deleted.", then="/")
    intro = "Its characters, ledger, fights and notes go for good. Archiving would keep them."
    return replies.dialog(request, f"Delete {campaign}", form, "Delete for good", intro=intro)
