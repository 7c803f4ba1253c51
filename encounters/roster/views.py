"""The roster as a GM sees it, the campaign's own monsters, and its hirelings."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import access, pages
from campaigns.models import Membership
from encounters import hirelings
from encounters.fights.views.starting import refuse_lineup
from encounters.lineups.lineup import Lineup
from encounters.roster import roster
from readers import statlines
from rules import limits
from rules.monsters.stats import Group
from web import paging, replies

TEMPLATE = "encounters/add-monsters.html"


@access.gm.page
def browse(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    words = request.GET.get("q", "").replace("\0", "")[: limits.NAME]
    own_only = "own" in request.GET
    found = roster.search(campaign, words)
    if own_only:
        found = found.filter(campaign=campaign)
    skipped = paging.number_in(request, "skip", 0)
    rows = list(found[skipped : skipped + paging.SIZE + 1])
    shown = [(row, row.stats()) for row in rows[: paging.SIZE]]
    context = {
        "q": words,
        "own_only": own_only,
        "monsters": [
            (row, monster, statlines.format_routines(monster.routines)) for row, monster in shown
        ],
        "skipped": skipped,
        "next": skipped + paging.SIZE if len(rows) > paging.SIZE else None,
    }
    return pages.show(request, seat, "encounters/roster.html", context, "roster")


@access.gm.form
def add(request: HttpRequest, seat: Membership) -> HttpResponse:
    """`?like=ID` starts from a copy of any monster that the campaign can see."""
    campaign = seat.campaign
    if request.method != "POST":
        like = roster.visible(campaign).filter(pk=paging.number_in(request, "like", 0))
        lineup = Lineup(
            "roster", None, campaign, groups=[Group(monster.stats()) for monster in like]
        )
        intro = "Only this campaign sees them."
        return replies.dialog(
            request, "Your own monsters", template=TEMPLATE, lineup=lineup, intro=intro
        )
    lineup = Lineup("roster", request.POST, campaign)
    if not lineup.is_valid():
        return refuse_lineup(request, lineup)
    added = roster.add([group.monster for group in lineup.groups()], campaign)
    return replies.done(request, f"Added {', '.join(row.name for row in added)}.")


@access.gm.form
def edit(request: HttpRequest, seat: Membership, monster_id: int) -> HttpResponse:
    campaign = seat.campaign
    row = get_object_or_404(campaign.monsters, pk=monster_id)
    if request.method != "POST":
        lineup = Lineup("monster", None, campaign, groups=[Group(row.stats())])
        return replies.dialog(request, f"Edit {row}", template=TEMPLATE, lineup=lineup)
    lineup = Lineup("monster", request.POST, campaign)
    if not lineup.is_valid():
        return refuse_lineup(request, lineup)
    roster.rewrite(row, lineup.groups()[0].monster)
    return replies.done(request)


@access.gm.action
def delete(request: HttpRequest, seat: Membership, monster_id: int) -> HttpResponse:
    row = get_object_or_404(seat.campaign.monsters, pk=monster_id)
    row.delete()
    return replies.done(request, f"{row} is deleted.")


@access.gm.form
def hire(request: HttpRequest, seat: Membership) -> HttpResponse:
    campaign = seat.campaign
    if request.method != "POST":
        lineup = Lineup("hire", None, campaign)
        return replies.dialog(request, "Hire", submit="Hire", template=TEMPLATE, lineup=lineup)
    lineup = Lineup("hire", request.POST, campaign)
    if not lineup.is_valid():
        return refuse_lineup(request, lineup)
    return replies.done(request, hirelings.hire(campaign, lineup.groups()))


@access.gm.action
def dismiss(request: HttpRequest, seat: Membership, hireling_id: int) -> HttpResponse:
    hireling = get_object_or_404(seat.campaign.hirelings, pk=hireling_id)
    return replies.done(request, hirelings.dismiss(hireling))
