"""Places and the road: what kind a place is, journeys, rumours and names."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from adventures import lookups, places
from adventures.models import page_url
from adventures.play import exploring, provisions, townsfolk, travelling, whereabouts
from adventures.play.place_forms import NameForm, PlaceForm, TravelForm
from adventures.play.views.actions import posted_number
from adventures.play.views.page import redrawn
from adventures.play.whereabouts import Whereabouts
from campaigns import access
from campaigns.models import Membership
from encounters.timekeeping import Company
from rules.errors import Illegal
from web import replies
from web.fields import posted


@access.gm.form
def place(request: HttpRequest, seat: Membership, room_id: int) -> HttpResponse:
    room = lookups.room(seat, room_id)
    form = PlaceForm(posted(request), room, places.of(room))
    if form.is_valid():
        name, kind = form.cleaned_data["name"], form.cleaned_data["kind"]
        with replies.refusals_into(form):
            match form.cleaned_data.get("how"):
                case "begin":
                    places.begin(room, name, kind)
                case "join":
                    places.join_to_previous(room)
                case _:
                    places.change(room, name, kind)
            exploring.settle(seat.campaign)
            return replies.done(request)
    return replies.dialog(request, "Dungeon, town or wilds", form)


@access.gm.form
def travel(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign, where = seat.campaign, whereabouts.of(seat.campaign)
    travelling.check_free(campaign, where)
    known = travelling.Map(campaign, where)
    if not (known.places or known.leads_home):
        raise Illegal("There is nowhere to go yet. Add an adventure with a room in it.")
    form = TravelForm(posted(request), known, where, homeward="home" in request.GET)
    if form.is_valid():
        to, turns = form.cleaned_data["to"], form.cleaned_data["turns"]
        known.remember(to, turns)
        return _travelled(request, seat, travelling.set_out(campaign, where, to, turns))
    carried = provisions.of(campaign, where, Company.of(campaign))
    template = "adventures/travel.html"
    return replies.dialog(request, "Travel", form, "Set out", template, carried=carried)


@access.gm.action
def go_on(request: HttpRequest, seat: Membership) -> HttpResponse:
    return _travelled(request, seat, travelling.go_on(seat.campaign, whereabouts.of(seat.campaign)))


def _travelled(request: HttpRequest, seat: Membership, where: Whereabouts) -> HttpResponse:
    """Arriving in a town opens the dialog for selling, XP and wages."""
    if not where.inside or where.in_town:
        return redirect("back-to-town", seat.campaign_id)
    return replies.done(request, then=page_url(seat.campaign_id, room=where.room_id or 0))


@access.gm.action
def rumour(request: HttpRequest, seat: Membership, table_id: int) -> HttpResponse:
    table = lookups.table(seat, table_id)
    if "tell" in request.POST:
        townsfolk.tell_rumour(table, posted_number(request, "tell"))
        return redrawn(request, seat, "The players have heard it.")
    townsfolk.roll_rumour(table)
    return replies.done(request, then=table.get_absolute_url())


@access.gm.form
def name_someone(request: HttpRequest, seat: Membership, room_id: int) -> HttpResponse:
    room = lookups.room(seat, room_id)
    form = NameForm(posted(request), room)
    if form.is_valid():
        with replies.refusals_into(form):
            told = townsfolk.name(room, form.cleaned_data["who"], form.cleaned_data["called"])
            return replies.done(request, told)
    return replies.dialog(request, "Name someone", form, "Keep it in my note")
