from django.http import HttpRequest, HttpResponse

from adventures.finding import search
from adventures.models import Expedition
from campaigns import access, pages
from campaigns.models import Membership


@access.member.page
def find(request: HttpRequest, seat: Membership) -> HttpResponse:
    typed = search.cleaned(request.GET.get("q", ""))
    party = Expedition.objects.filter(campaign=seat.campaign, room__isnull=False)
    place = party.values_list("room__section", "room__section__adventure")
    near = place.first() if seat.is_gm and seat.campaign.has_adventure else None
    context = {"search": typed, "hits": search.find(seat, typed, *(near or ()))}
    return pages.show(request, seat, "adventures/find.html", context, "journal")
