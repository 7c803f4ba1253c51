"""The Kit page. Every change goes the same way: a form, its preview, then the change."""

from typing import Any

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import reverse
from django.utils.http import content_disposition_header

from campaigns import access, pages
from campaigns.models import Campaign, Membership
from characters.kits import forms, refits
from readers import files, foes, kit_files
from rules.characters import classes
from rules.errors import Illegal
from web import replies
from web.fields import posted


@access.gm.page
def page(request: HttpRequest, seat: Membership) -> HttpResponse:
    kit = seat.campaign.ruleset.kit
    context = {
        "kit": kit,
        "classes": [
            (
                character_class,
                classes.summary(character_class),
                classes.gear_text(kit, character_class),
            )
            for character_class in kit.classes
        ],
        "foes": foes.of(kit),
    }
    return pages.show(request, seat, "characters/kit.html", context, "kit")


@access.gm.page
def download(request: HttpRequest, seat: Membership) -> HttpResponse:
    kit = seat.campaign.ruleset.kit
    headers = {"Content-Disposition": content_disposition_header(True, f"{kit.name} kit.toml")}
    text = kit_files.dump(kit, [row.rules() for row in seat.campaign.own_spells.all()])
    return HttpResponse(text, "application/toml; charset=utf-8", headers=headers)


def _form(request: HttpRequest, campaign: Campaign, part: str) -> forms.KitForm:
    if part not in forms.FORMS:
        raise Http404
    sent, kind = request.POST or request.GET, forms.FORMS[part]
    kit, was = campaign.ruleset.kit, sent.get("was", "")
    if sent.get("removing") and issubclass(kind, forms.EntryForm):
        # It has no fields to wait for, so its preview shows at once.
        removal = forms.RemovalForm(QueryDict(), kit, was)
        removal.listing = kind.listing
        return removal
    return kind(posted(request), kit, was)


def _preview(request: HttpRequest, campaign: Campaign, form: forms.KitForm) -> dict[str, Any]:
    if form.is_valid():
        with replies.refusals_into(form):
            kit = form.checked_kit()
            refit = refits.Refit(campaign, kit, form.renamed(), form.file_spells)
            becomes = forms.BecomesForm(request.POST, refit.gaps())
            consequences = refit.consequences(becomes.answers)
            return {"refit": refit, "becomes": becomes, "consequences": consequences}
    return {}


def _dialog(
    request: HttpRequest, seat: Membership, part: str, form: forms.KitForm, shown: dict[str, Any]
) -> HttpResponse:
    return replies.dialog(
        request,
        form.heading,
        form,
        form.submit,
        "characters/kit-form.html",
        intro=form.intro,
        campaign=seat.campaign,
        part=part,
        removing=isinstance(form, forms.RemovalForm),
        **shown,
    )


@access.gm.form
def edit(request: HttpRequest, seat: Membership, part: str) -> HttpResponse:
    if part == "file" and "text" not in request.POST:
        return _upload(request, seat)
    form = _form(request, seat.campaign, part)
    shown = _preview(request, seat.campaign, form)
    if shown and request.method == "POST":
        with replies.refusals_into(form):
            refits.check_between_fights(seat.campaign)
            if shown["becomes"].unasked:
                raise Illegal("Some of that is in use. Check what it becomes, below, and go on.")
            shown["refit"].apply(form.label, shown["becomes"].answers)
            then = "" if replies.is_htmx(request) else reverse("kit", args=[seat.campaign_id])
            return replies.done(request, "The kit is saved.", then=then)
    response = _dialog(request, seat, part, form, shown)
    if request.method != "POST":
        response.status_code = 200
    return response


def _upload(request: HttpRequest, seat: Membership) -> HttpResponse:
    upload = forms.KitFileForm(posted(request), request.FILES or None)
    if upload.is_valid():
        with replies.refusals_into(upload, "file"):
            text = files.decode(upload.cleaned_data["file"].data)
            form = forms.KitTextForm({"text": text}, seat.campaign.ruleset.kit)
            response = _dialog(request, seat, "file", form, _preview(request, seat.campaign, form))
            # Looking at a file is no write, and may be done twice.
            transaction.set_rollback(True)
            return response
    return replies.dialog(request, forms.KitTextForm.title, upload, "Read it")


@access.gm.preview
def preview(request: HttpRequest, seat: Membership, part: str) -> HttpResponse:
    form = _form(request, seat.campaign, part)
    context = _preview(request, seat.campaign, form)
    if not context:
        name, errors = next(iter(form.errors.items()))
        context["trouble"] = (
            f"{form[name].label}: {errors[0]}" if name in form.fields else errors[0]
        )
    return render(request, "characters/kit-form.html#preview", context)
