"""Changing a sheet."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from msgspec import structs

from campaigns import access, log
from campaigns.forms import NotesForm
from campaigns.models import Membership
from characters import lookups
from characters.items import equipping
from characters.kits import refits
from characters.models import Character
from characters.sheets import forms, party, rolls
from rules.characters import sheets
from rules.errors import Illegal
from rules.fight import players_view
from web import replies
from web.fields import posted


@access.member.form
def details(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.own_character(seat, character_id)
    form = forms.DetailsForm(posted(request), character)
    if form.is_valid():
        character.name = form.cleaned_data["name"]
        character.description = form.cleaned_data["description"]
        character.save(update_fields=["name", "description"])
        return replies.done(request)
    return replies.dialog(request, "Name and description", form)


@access.member.form
def notes(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.own_character(seat, character_id)
    form = NotesForm(posted(request), character.notes)
    if form.is_valid():
        character.notes = form.cleaned_data["text"]
        character.save(update_fields=["notes"])
        return replies.done(request)
    title = f"{character}'s notes"
    return replies.dialog(request, title, form, template="campaigns/edit-notes.html")


@access.member.form
def gear(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.own_character(seat, character_id)
    if not seat.is_gm:
        return _own_gear(request, character)
    form = forms.GearForm(posted(request), seat.campaign.ruleset, character.sheet, for_gm=True)
    if form.is_valid():
        with replies.refusals_into(form):
            equipping.dress(character, form.dress(character.sheet))
            return replies.done(request)
    intro = (
        "What they do not own is given, and what comes off goes to the pack. "
        "A weapon with “silver” in its name is silver."
    )
    return replies.dialog(request, "Armour and weapons", form, intro=intro)


def _own_gear(request: HttpRequest, character: Character) -> HttpResponse:
    form = forms.OwnGearForm(posted(request), character)
    if form.is_valid():
        with replies.refusals_into(form):
            character.check_with_party()
            equipping.wear(character, form.chosen())
            return replies.done(request)
    intro = f"Choose among what {character} owns. What comes off goes to the pack."
    return replies.dialog(request, "Armour and weapons", form, intro=intro)


@access.gm.form
def change_class(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.own_character(seat, character_id)
    form = forms.ClassForm(posted(request), character.sheet)
    if form.is_valid():
        with replies.refusals_into(form):
            party.change_class(character, form.cleaned_data["class_name"])
            return replies.done(request)
    template = "characters/change-class.html"
    return replies.dialog(
        request, f"{character}'s class", form, "Save", template, character=character
    )


@access.gm.preview
def class_preview(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    sheet = lookups.own_character(seat, character_id).sheet
    after = replace(sheet, class_name=request.POST.get("class_name", ""))
    context = {"consequences": [refits.consequence(sheet, after)]}
    return render(request, "characters/kit-form.html#consequences", context)


@access.gm.form
def correct(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.own_character(seat, character_id)
    form = forms.CorrectionForm(posted(request), character)
    if form.is_valid():
        with replies.refusals_into(form):
            party.correct(character, **form.numbers())
            return replies.done(request)
    intro = "To correct XP, make an award in the ledger. It can be negative."
    return replies.dialog(request, f"Correct {character}", form, intro=intro)


@access.gm.form
def status(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.own_character(seat, character_id)
    initial = {
        "status": party.AWAY if character.away else character.status,
        "how": character.how_fell,
    }
    form = forms.StatusForm(posted(request), initial=initial)
    if form.is_valid():
        with replies.refusals_into(form):
            return replies.done(request, party.set_status(character, **form.cleaned_data))
    return replies.dialog(request, f"Retire or restore {character}", form)


@access.gm.form
def player(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.own_character(seat, character_id)
    form = forms.PlayerForm(posted(request), character)
    if form.is_valid():
        chosen = form.cleaned_data["player"]
        character.player_id = int(chosen) if chosen.isdigit() else None
        character.offered = chosen != "gm"
        character.save(update_fields=["player", "offered"])
        return replies.done(request)
    return replies.dialog(request, f"Who plays {character}?", form)


@access.member.form
def level_up(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.own_character(seat, character_id)
    form = forms.LevelUpForm(posted(request), seat, character)
    if form.is_valid():
        with replies.refusals_into(form):
            if form.cleaned_data["level"] not in (None, character.level):
                raise Illegal(f"{character} has reached level {character.level} already.")
            new = party.level_up(character, form.cleaned_data.get("roll"))
            title = f"{character} reaches level {new.level}"
            template = "characters/new-level.html"
            return replies.dialog(request, title, template=template, new=new, character=character)
    dice = sheets.hit_dice(seat.campaign.ruleset, character.level + 1, character.class_name)
    intro = f"Roll {dice} and keep the higher of that and {character.max_hp} hp."
    return replies.dialog(request, f"Level up {character}", form, "Roll hit dice", intro=intro)


@access.member.form
def roll(request: HttpRequest, seat: Membership, character_id: int) -> HttpResponse:
    character = lookups.own_character(seat, character_id)
    form = forms.RollForm(posted(request), seat)
    if character.asked_roll:
        form.initial["kind"] = character.asked_roll
    if form.is_valid():
        kind, modifier = form.cleaned_data["kind"], form.cleaned_data["modifier"] or 0
        answers = kind == character.asked_roll
        if answers:
            modifier += character.asked_modifier
        with replies.refusals_into(form):
            tried = rolls.attempt(character, kind, modifier, form.cleaned_data.get("die"))
            secret = answers and character.asked_in_secret
            if answers:
                tried = structs.replace(tried, what=f"{tried.what} {character.asked_for}".strip())
                rolls.ask(character, "")
            log.write(seat.campaign, happened=[tried], secret=secret)
            if secret and not seat.is_gm:
                return replies.done(request, "Rolled. The GM will say what you notice.")
            attempt = tried.attempt if seat.is_gm else players_view.seen_attempt(tried)
            needed = f", needed {attempt.check}" if attempt.check else ""
            verdict = "Success" if attempt.passed else "Failure"
            return replies.done(request, f"{verdict}: rolled {attempt.face}{needed}.")
    return replies.dialog(request, f"Roll for {character}", form, "Roll")
