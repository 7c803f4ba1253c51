"""Getting a character: on a form, at random, from a stat line, or by claiming one."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.text import get_text_list

from campaigns import access
from campaigns.history import steps
from campaigns.models import Membership
from characters import lookups
from characters.models import Character
from characters.sheets import party
from characters.sheets.forms import NewCharacterForm, StatLineForm
from characters.spells import learning
from readers import character_lines, statlines
from rules import dice
from rules.characters import recruits
from rules.characters.sheets import Sheet
from rules.errors import Malformed
from web import replies
from web.fields import posted

_PARTY = 4


def _recruit(
    seat: Membership, sheet: Sheet, description: str = "", xp: int | None = None
) -> Character:
    return party.recruit(seat.campaign, sheet, description, None if seat.is_gm else seat, xp)


def _welcome(request: HttpRequest, seat: Membership, character: Character) -> HttpResponse:
    """A player goes to the new sheet. A GM, who may have three more to make, stays put."""
    then = "" if seat.is_gm else character.get_absolute_url()
    return replies.done(request, f"{character} joins with {character.max_hp} hp.", then=then)


@access.member.form
def create(request: HttpRequest, seat: Membership) -> HttpResponse:
    form = NewCharacterForm(posted(request), seat)
    if form.is_valid():
        with replies.refusals_into(form):
            character = _recruit(seat, form.sheet(), form.cleaned_data["description"])
            return _welcome(request, seat, character)
    return replies.dialog(request, "New character", form, "Create character")


@access.member.preview
def class_gear(request: HttpRequest, seat: Membership) -> HttpResponse:
    form = NewCharacterForm(None, seat, request.POST.get("class_name", ""))
    form.initial.update({name: request.POST.get(name) for name in ("level", "hp")})
    return render(request, "characters/gear-fields.html#gear", {"form": form})


def _rolled_up(seat: Membership) -> Character:
    roller = dice.fair()
    sheet = recruits.random_sheet(seat.campaign.ruleset, roller)
    character = _recruit(seat, sheet, recruits.random_description(roller, sheet.ruleset.kit))
    learning.choose_at_random(character, roller)
    return character


@access.member.action
def at_random(request: HttpRequest, seat: Membership) -> HttpResponse:
    return _welcome(request, seat, _rolled_up(seat))


@access.gm.action
def whole_party(request: HttpRequest, seat: Membership) -> HttpResponse:
    steps.label("Rolling up a party")
    names = [_rolled_up(seat).name for _ in range(_PARTY)]
    return replies.done(request, f"{get_text_list([*names], 'and')} are ready to fight.")


def _from_copy(seat: Membership, form: StatLineForm, copied: character_lines.Copied) -> Character:
    learned, unknown = learning.look_up(seat.campaign_id, copied.spells)
    warnings = [f"This campaign has no spell “{name}”, so it is left out." for name in unknown]
    if copied.xp is None:
        warnings.append("The line gives no XP or spells: it starts its level afresh.")
    form.check_warned_of(warnings)
    character = _recruit(seat, copied.sheet, xp=copied.xp)
    learning.keep(character, learned)
    return character


@access.gm.form
def from_stat_line(request: HttpRequest, seat: Membership) -> HttpResponse:
    form = StatLineForm(posted(request))
    ruleset = seat.campaign.ruleset
    if form.is_valid():
        with replies.refusals_into(form, "line"):
            if copied := character_lines.read(ruleset, form.cleaned_data["line"]):
                return _welcome(request, seat, _from_copy(seat, form, copied))
            reading, *others = statlines.read(form.cleaned_data["line"])
            if others:
                raise Malformed(f"That is {len(others) + 1} stat lines. Paste one at a time.")
            ascending = (reading.printed_ac or ruleset.direction) == "ascending"
            sheet, warnings = recruits.nearest_sheet(ruleset, reading.monster, ascending=ascending)
            warnings += [doubt.text for doubt in reading.doubts]
            form.check_warned_of(warnings)
            return _welcome(request, seat, _recruit(seat, sheet))
    intro = "Such as: Humphrey the bald (AC 15 MV 6/20′ HD 3 hp 14 #AT 1 D 1d10 with a voulge)"
    return replies.dialog(request, "Character from a stat line", form, "Create", intro=intro)


@access.member.action
def claim(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.any_character(seat, character_id)
    party.claim(character, seat)
    return replies.done(request, then=character.get_absolute_url())
