"""A campaign's spell list, and learning from it."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404

from campaigns import access, pages
from campaigns.models import Membership
from characters import lookups
from characters.models import Spell
from characters.spells import learning, spell_list
from characters.spells.forms import ForgetForm, LearnForm, OwnSpellForm
from web import replies
from web.fields import posted


@access.member.page
def page(request: HttpRequest, seat: Membership) -> HttpResponse:
    context = {
        "spells": [(row, row.rules()) for row in spell_list.rows(seat.campaign)],
    }
    return pages.show(request, seat, "characters/spells.html", context, "kit")


def _edit(request: HttpRequest, seat: Membership, title: str, row: Spell) -> HttpResponse:
    form = OwnSpellForm(posted(request), instance=row)
    if form.is_valid():
        with replies.refusals_into(form):
            spell_list.keep(seat.campaign, form.instance)
            return replies.done(request, f"{form.instance.name} is saved for this campaign.")
    intro = "For this campaign only. Copies already found keep what they say."
    return replies.dialog(request, title, form, intro=intro)


@access.gm.form
def add(request: HttpRequest, seat: Membership) -> HttpResponse:
    return _edit(request, seat, "Add a spell", Spell(campaign=seat.campaign))


@access.gm.form
def edit(request: HttpRequest, seat: Membership, spell_id: int) -> HttpResponse:
    row = spell_list.own_copy(seat.campaign, spell_id)
    return _edit(request, seat, f"Change {row.name}", row)


@access.gm.action
def remove(request: HttpRequest, seat: Membership, spell_id: int) -> HttpResponse:
    row = get_object_or_404(seat.campaign.own_spells, pk=spell_id)
    spell_list.remove(seat.campaign, row)
    return replies.done(request, f"This campaign's own {row.name} is removed.")


@access.member.form
def learn(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.own_character(seat, character_id)
    form = LearnForm(posted(request), character)
    if form.is_valid():
        with replies.refusals_into(form):
            return replies.done(request, learning.learn(character, form.lesson()))
    template = "web/dialog.html" if form.lessons or form.is_bound else "characters/no-lessons.html"
    title = f"{character} learns a spell"
    return replies.dialog(request, title, form, "Learn", template, character=character)


@access.gm.form
def forget(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.own_character(seat, character_id)
    form = ForgetForm(posted(request), character)
    if form.is_valid():
        with replies.refusals_into(form):
            return replies.done(request, learning.forget(character, form.cleaned_data["spell"]))
    intro = "One that came with a level can then be chosen again."
    return replies.dialog(request, f"{character} forgets a spell", form, "Forget", intro=intro)
