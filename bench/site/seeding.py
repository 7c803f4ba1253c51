"""Campaigns to measure, made by the app's own functions."""

from django.conf import settings
from django.db import transaction
from django.test import Client
from django.urls import reverse

from bench.site import history
from bench.table import Plan, Seat, Table
from campaigns import seats
from campaigns.models import Campaign, Membership
from characters import inventory, party
from characters.models import Character
from encounters import fighters, fights, prepared
from rules.sheets import Sheet
from searchers.table import demo

NAMES = ("Humphrey", "Mara", "Xylarthen", "Pell", "Osric", "Tamsin")
# Enough that nobody falls, so that a fight keeps its size for as long as it is measured.
LASTING_HP = 900
FIRST_LEVEL_HP = 6
HORDE = "{} orcs: AC 6, HD 1, hp {}, #AT 1, D 1-6 by spear, ML 12"
# Forecasts are kept by their inputs, so each encounter differs in something that does not matter.
SIX_ORCS = "6 orcs: AC 6, HD 1, MV {}, #AT 1, D 1-6 by spear"


@transaction.atomic
def table(plan: Plan) -> Table:
    campaign = Campaign(name="The Sunken Keep")
    gm = seats.found_campaign(campaign, seats.new_passwordless_user("gm"), "GM")
    players = [seats.join(campaign, f"{name}'s player", None) for name in NAMES[: plan.pcs]]
    hp = LASTING_HP if plan.monsters else FIRST_LEVEL_HP
    pcs = [recruit(player, name, hp) for player, name in zip(players, NAMES, strict=False)]
    history.add_fights(campaign, plan.past_fights)
    history.add_entries(campaign, pcs, plan.entries)
    history.add_monsters(plan.roster)
    encounters = [
        prepared.create(campaign, f"Room {number}", demo.groups(SIX_ORCS.format(number)))
        for number in range(1, plan.encounters + 1)
    ]
    fight = ""
    if plan.monsters:
        horde = demo.groups(HORDE.format(plan.monsters, LASTING_HP))
        fight = fights.start(campaign, fighters.available(campaign, horde)).get_absolute_url()
    return Table(
        campaign.get_absolute_url(),
        fight,
        signed_in(gm, reverse("fight", args=[campaign.pk])),
        [signed_in(seat, pc.get_absolute_url()) for seat, pc in zip(players, pcs, strict=True)],
        [encounter.get_absolute_url() for encounter in encounters],
    )


def recruit(player: Membership, name: str, hp: int) -> Character:
    sheet = Sheet(
        ruleset=player.campaign.ruleset,
        name=name,
        level=1,
        hp=hp,
        max_hp=hp,
        armour="leather",
        weapons=(demo.SWORD, demo.BOW, demo.DAGGER),
    )
    character = party.recruit(player.campaign, sheet, player=player)
    for thing in demo.PACK:
        inventory.add(thing, inventory.pack(character))
    return character


def signed_in(seat: Membership, page: str) -> Seat:
    client = Client()
    client.force_login(seat.user, "django.contrib.auth.backends.ModelBackend")
    return Seat(client.cookies[settings.SESSION_COOKIE_NAME].value, page)
