from django.http import HttpRequest, HttpResponse

from adventures.finding import search
from adventures.play import whereabouts
from campaigns import access, pages
from campaigns.models import Membership


@access.member.page
def find(request: HttpRequest, seat: Membership) -> HttpResponse:
    typed = search.cleaned(request.GET.get("q", ""))
    room_id = whereabouts.of(seat.campaign).room_id if seat.is_gm else None
    context = {"search": typed, "hits": search.find(seat, typed, request.GET, room_id)}
    return pages.show(request, seat, "adventures/find.html", context, "journal")
