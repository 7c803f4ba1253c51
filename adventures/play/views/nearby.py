"""Those who are near a fight but not in it: monsters at large, captives and other bystanders."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from adventures import lookups
from adventures.play import at_large, occupants, panels
from adventures.play.views.actions import posted_number, to_the_fight
from campaigns import access
from campaigns.models import Membership
from encounters.fights import fights
from rules.errors import Illegal
from web import replies


@access.gm.page
def on_board(request: HttpRequest, seat: Membership) -> HttpResponse:
    """Fetched apart from the board, so that an attack does not pay for it."""
    campaign = seat.campaign
    room, roaming = at_large.near_the_party(campaign)
    fight = fights.running(campaign)
    ids = [fight and fight.encounter_id, room and room.encounter_id]
    bystanders = [
        (encounter.pk, band)
        for encounter in campaign.encounters.filter(pk__in=filter(None, ids))
        for band in panels.bands(campaign, encounter.monsters)
        if band.group.bystander
    ]
    context = {"campaign": campaign, "at_large": roaming, "bystanders": bystanders}
    return render(request, "adventures/nearby.html", context)


@access.gm.action
def roaming(request: HttpRequest, seat: Membership, section_id: int) -> HttpResponse:
    section, which = lookups.section(seat, section_id), request.POST.get("which", "")
    if "to" in request.POST:
        room = lookups.room(seat, posted_number(request, "to"))
        return replies.done(request, at_large.send(section, which, room))
    match request.POST.get("do"):
        case "fight":
            at_large.fight(section, which)
            return to_the_fight(request, seat)
        case "gone":
            return replies.done(request, at_large.dismiss(section, which))
    raise Illegal("Fight them, put them in a room, or let them go.")


@access.gm.action
def bring_in(request: HttpRequest, seat: Membership, encounter_id: int) -> HttpResponse:
    encounter = get_object_or_404(seat.campaign.encounters, pk=encounter_id)
    ally = request.POST.get("side") == "party"
    occupants.bring_in(encounter, request.POST.get("which", ""), ally=ally)
    return to_the_fight(request, seat)
