from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse

from campaigns import access, pages
from campaigns.forms import NotesForm
from campaigns.models import Membership, Notebook
from campaigns.notes import notebooks
from rules import reference
from web import replies
from web.fields import posted


def readable(seat: Membership) -> list[Notebook.Kind]:
    return [Notebook.Kind.SHARED, Notebook.Kind.GM] if seat.is_gm else [Notebook.Kind.SHARED]


@access.member.page
def notes(request: HttpRequest, seat: Membership) -> HttpResponse:
    books = [(kind, notebooks.read(seat.campaign, kind)) for kind in readable(seat)]
    return pages.show(request, seat, "campaigns/notes.html", {"books": books}, "notes")


@access.member.form
def edit(request: HttpRequest, seat: Membership, kind: str) -> HttpResponse:
    if kind not in Notebook.Kind:
        raise Http404
    if kind not in readable(seat):
        raise PermissionDenied("Those are the GM's own notes.")
    form = NotesForm(posted(request), notebooks.read(seat.campaign, kind))
    if form.is_valid():
        notebooks.save(seat.campaign, kind, form.cleaned_data["text"])
        return replies.done(request, "Notes saved.")
    return replies.dialog(
        request, Notebook.Kind(kind).label, form, template="campaigns/edit-notes.html"
    )


@access.member.page
def rules(request: HttpRequest, seat: Membership) -> HttpResponse:
    context = {
        "sections": reference.sections(seat.campaign.ruleset, exploring=seat.campaign.has_adventure)
    }
    return pages.show(request, seat, "campaigns/rules.html", context, "rules")
