"""The pages that the roster adds to the admin: import, export and paste."""

import mimetypes
from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from campaigns import writes
from encounters.admin.forms import ImportForm
from encounters.fights.views.starting import refuse_lineup
from encounters.lineups.lineup import Lineup
from encounters.models import Monster
from encounters.roster import imports, roster
from readers import rosters, statlines
from rules.errors import Refusal
from web import replies

ROWS_SHOWN = 300
PASTE_PAGE = "admin/encounters/monster/paste.html"
IMPORT_PAGE = "admin/encounters/monster/import.html"


def _context(request: HttpRequest, title: str) -> dict[str, Any]:
    return {**admin.site.each_context(request), "opts": Monster._meta, "title": title}


def _back_to_the_roster(request: HttpRequest, message: str) -> HttpResponse:
    messages.success(request, message)
    url = reverse("admin:encounters_monster_changelist")
    return HttpResponseClientRedirect(url) if replies.is_htmx(request) else redirect(url)


def import_file(request: HttpRequest, roster_admin: Any) -> HttpResponse:
    """The file stays in the browser, which sends it once to preview and again to import."""
    if not (
        roster_admin.has_add_permission(request) and roster_admin.has_change_permission(request)
    ):
        raise PermissionDenied
    form = ImportForm(request.POST, request.FILES) if request.method == "POST" else ImportForm()
    context = _context(request, "Import monsters") | {"form": form}
    if form.is_valid():
        only_new = form.cleaned_data["only_new"]
        if agreed := request.POST.get("agreed"):
            try:
                skip_bad = form.cleaned_data["skip_bad"]
                done = imports.carry_out(
                    form.contents, skip_bad=skip_bad, previewed=agreed, only_new=only_new
                )
            except Refusal as refusal:
                form.add_error(None, str(refusal))
            else:
                names = imports.name_some(done.replaced_names)
                replaced = f" Replaced: {names}." if names else ""
                return _back_to_the_roster(request, f"Imported: {done}.{replaced}")
        context |= _preview(imports.plan(form.contents, only_new=only_new))
    template = f"{IMPORT_PAGE}#preview" if replies.is_htmx(request) else IMPORT_PAGE
    return render(request, template, context, status=422 if form.errors else 200)


def _preview(plan: imports.Plan) -> dict[str, Any]:
    def lines(changes: list[imports.Change]) -> Iterator[tuple[rosters.Row, str, str]]:
        # Those that need a look come first, so that a long file hides none of them.
        for change in sorted(changes, key=lambda entry: not entry.row.warnings)[:ROWS_SHOWN]:
            before = statlines.format_monster(change.before) if change.before else ""
            yield change.row, statlines.format_monster(change.after), before

    return {
        "plan": plan,
        "shown": ROWS_SHOWN,
        "replaced": imports.name_some(plan.replaced_names),
        "spared": imports.name_some(plan.spared_names),
        "bad": plan.bad[:ROWS_SHOWN],
        "unchanged": plan.unchanged[:ROWS_SHOWN],
        "sections": [
            ("Changed", len(plan.changed), list(lines(plan.changed))),
            ("New", len(plan.new), list(lines(plan.new))),
        ],
    }


def export_file(request: HttpRequest, roster_admin: Any, suffix: str) -> HttpResponse:
    if not roster_admin.has_view_permission(request):
        raise PermissionDenied
    if f".{suffix}" not in rosters.WRITERS:
        raise Http404
    return download(imports.shared(), suffix)


def download(monsters: QuerySet[Monster], suffix: str) -> HttpResponse:
    name = f"monsters.{suffix}"
    return HttpResponse(
        rosters.write(name, [stats for _, stats in imports.stats_of(monsters)]),
        content_type=mimetypes.guess_type(name)[0] or "application/octet-stream",
        headers={"Content-Disposition": f'attachment; filename="{name}"'},
    )


def _lineup(request: HttpRequest, roster_admin: Any) -> Lineup:
    if not roster_admin.has_add_permission(request):
        raise PermissionDenied
    data = request.POST if request.method == "POST" else None
    return Lineup("roster", data, url=reverse("admin:encounters_monster_lineup"))


def paste(request: HttpRequest, roster_admin: Any) -> HttpResponse:
    try:
        lineup = _lineup(request, roster_admin)
    except Refusal as refusal:
        return replies.refused(request, str(refusal))

    def add() -> HttpResponse:
        added = roster.add([group.monster for group in lineup.groups()])
        return _back_to_the_roster(request, f"Added {', '.join(row.name for row in added)}.")

    if request.method == "POST":
        if not lineup.is_valid():
            return refuse_lineup(request, lineup)
        with transaction.atomic():
            return writes.once(request, add)
    intro = "They join the shared roster, which every campaign sees."
    return replies.dialog(
        request, "Paste monsters", None, "Add to the roster", PASTE_PAGE, lineup=lineup, intro=intro
    )


@require_POST
def preview_paste(request: HttpRequest, roster_admin: Any) -> HttpResponse:
    try:
        return _lineup(request, roster_admin).respond(request)
    except Refusal as refusal:
        return replies.refused(request, str(refusal))
