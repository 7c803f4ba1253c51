from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse

from campaigns import access, pages
from campaigns.models import Campaign, Membership
from characters.items.forms import NewItemsForm
from characters.items.views.items import items_dialog
from encounters.fights import fighters, fights
from encounters.fights.fighters import Newcomers
from encounters.fights.forms.turns import EncounterForm, JoinersForm, surprised
from encounters.fights.views.starting import refuse_lineup
from encounters.lineups.lineup import Lineup
from encounters.models import Encounter
from encounters.prepared import prepared
from readers import statlines
from rules.errors import Illegal
from web import replies
from web.fields import posted


def own_encounter(seat: Membership, encounter_id: int) -> Encounter:
    return get_object_or_404(seat.campaign.encounters, pk=encounter_id)


@access.gm.page
def listing(request: HttpRequest, seat: Membership) -> HttpResponse:
    context = {"encounters": prepared.listed(seat.campaign)}
    return pages.show(request, seat, "encounters/encounters.html", context, "encounters")


@access.gm.page
def show(request: HttpRequest, seat: Membership, encounter_id: int) -> HttpResponse:
    encounter = own_encounter(seat, encounter_id)
    direction = seat.campaign.ruleset.direction
    context = {
        "encounter": encounter,
        "lines": [
            (group, statlines.format_monster(group.monster, direction))
            for group in encounter.monsters
        ],
        "treasure": [
            (key, find.worded(seat.campaign.words), find)
            for key, find in prepared.caches(encounter).items()
        ],
        "joiners": JoinersForm(None, seat.campaign, ticked=True),
    }
    return pages.show(request, seat, "encounters/encounter.html", context, "encounters")


@access.gm.form
def edit(request: HttpRequest, seat: Membership, encounter_id: int | None = None) -> HttpResponse:
    campaign = seat.campaign
    encounter = None if encounter_id is None else own_encounter(seat, encounter_id)
    form, groups = (
        EncounterForm.of(posted(request), encounter),
        prepared.editable(encounter) if encounter else (),
    )
    lineup = Lineup("encounter", posted(request), campaign, groups=groups)
    if form.is_bound and not lineup.is_valid():
        return refuse_lineup(request, lineup)
    if form.is_valid():
        with replies.refusals_into(form):
            saved = _save(campaign, encounter, form, lineup)
            return replies.done(request, then=saved.get_absolute_url() if saved.listed else "")
    title = "Edit encounter" if encounter else "New encounter"
    return replies.dialog(
        request, title, form, template="encounters/add-monsters.html", lineup=lineup
    )


def _save(
    campaign: Campaign, encounter: Encounter | None, form: EncounterForm, lineup: Lineup
) -> Encounter:
    groups = form.merged(lineup.groups(), prepared.editable(encounter) if encounter else ())
    data = {**form.initial, **form.cleaned_data}
    name = data["name"] or (groups[0].monster.name if groups else "")
    if not name:
        raise Illegal("Give the encounter a name or a monster.")
    if encounter:
        prepared.rewrite(encounter, name, groups, data["notes"])
    else:
        encounter = prepared.create(campaign, name, groups, data["notes"])
    prepared.keep_pasted_room(encounter, lineup.paste)
    return encounter


@access.gm.action
def start(request: HttpRequest, seat: Membership, encounter_id: int) -> HttpResponse:
    """With everyone who can stand, unless the form says who. A running fight is joined."""
    campaign, encounter = seat.campaign, own_encounter(seat, encounter_id)
    groups = list(encounter.monsters)
    if "reinforce" in request.POST and (fight := fights.running(campaign)):
        fights.join(fight, Newcomers(groups=groups))
        prepared.send_to_fight(encounter)
    else:
        fights.check_none_running(campaign)
        if "picked" in request.POST:
            newcomers = JoinersForm(request.POST, campaign).newcomers(groups)
        else:
            newcomers = fighters.available(campaign, groups)
        fights.start(campaign, newcomers, surprised(request.POST), encounter)
    return replies.done(request, then=reverse("fight", args=[campaign.pk]))


@access.gm.action
def arrange(request: HttpRequest, seat: Membership, encounter_id: int) -> HttpResponse:
    encounter = own_encounter(seat, encounter_id)
    match request.POST.get("do"):
        case "up" | "down" as do:
            prepared.shift(encounter, -1 if do == "up" else 1)
        case "played" | "unplayed" as do:
            if not encounter.listed and encounter.stocked is not None:
                raise Illegal(
                    "That encounter belongs to a room. Restock the room in its adventure."
                )
            prepared.set_played(encounter, do == "played")
        case "duplicate":
            return replies.done(request, f"Made {prepared.duplicate(encounter)}.")
        case _:
            raise Illegal("There is no such change to an encounter.")
    return replies.done(request)


@access.gm.action
def delete(request: HttpRequest, seat: Membership, encounter_id: int) -> HttpResponse:
    encounter = own_encounter(seat, encounter_id)
    if not encounter.listed:
        raise Illegal("That encounter belongs to a room. Delete the room in its adventure.")
    encounter.delete()
    return replies.done(request, then=reverse("encounters", args=[seat.campaign_id]))


@access.gm.form
def add_treasure(request: HttpRequest, seat: Membership, encounter_id: int) -> HttpResponse:
    encounter = own_encounter(seat, encounter_id)
    form = NewItemsForm(posted(request), seat)
    if form.is_valid():
        with replies.refusals_into(form):
            prepared.set_treasure(encounter, [*encounter.treasure, *form.treasures()])
            return replies.done(request)
    return items_dialog(request, f"Treasure for {encounter}", form, "Add")


@access.gm.action
def remove_treasure(request: HttpRequest, seat: Membership, encounter_id: int) -> HttpResponse:
    encounter = own_encounter(seat, encounter_id)
    caches = prepared.caches(encounter)
    if caches.pop(request.POST.get("thing", ""), None) is None:
        raise Illegal("That treasure is no longer there.")
    prepared.set_treasure(encounter, list(caches.values()))
    return replies.done(request)


@access.gm.action
def drop_treasure(request: HttpRequest, seat: Membership, encounter_id: int) -> HttpResponse:
    return replies.done(request, prepared.drop_treasure(own_encounter(seat, encounter_id)))
