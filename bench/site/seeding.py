"""Campaigns to measure, made by the app's own functions."""

from django.conf import settings
from django.db import transaction
from django.test import Client
from django.urls import reverse

from adventures.importing import readings, rows
from adventures.play import exploring, lighting
from bench import printing
from bench.site import history, mapping
from bench.table import Plan, Seat, Table
from campaigns.models import Campaign, Membership, User
from campaigns.seats import seats
from characters.items import inventory
from characters.models import Character, Item
from characters.sheets import party
from encounters.fights import fighters, fights
from encounters.models import Fight
from encounters.prepared import prepared
from readers import condition_words
from readers.modules import read_adventure
from rules.characters.sheets import Sheet
from rules.exploring.pace import Pace
from rules.fight.commands import Afflict
from searchers import demo

NAMES = ("Humphrey", "Mara", "Xylarthen", "Pell", "Osric", "Tamsin")
# Enough that nobody falls, so that a fight keeps its size for as long as it is measured.
LASTING_HP = 9_000
FIRST_LEVEL_HP = 6
HORDE = "{} orcs: AC 6, HD 1, hp {}, #AT 1, D 1-6 by spear, ML 12"
_POWERS = "; regenerates 1 hp per round; undead"
# Forecasts are kept by their inputs, so each encounter differs in something that does not matter.
SIX_ORCS = "6 orcs: AC 6, HD 1, MV {}, #AT 1, D 1-6 by spear"


@transaction.atomic
def table(plan: Plan) -> Table:
    campaign = Campaign(name="The Sunken Keep")
    gm = seats.found_campaign(campaign, seats.new_passwordless_user("gm"), "GM")
    players = [seats.join(campaign, f"{name}'s player", None) for name in NAMES[: plan.pcs]]
    hp = LASTING_HP if plan.monsters or plan.past_fights else FIRST_LEVEL_HP
    pcs = [recruit(player, name, hp) for player, name in zip(players, NAMES, strict=False)]
    history.add_fights(campaign, plan.past_fights, plan.past_attacks)
    history.add_entries(campaign, pcs, plan.entries)
    history.add_evenings(campaign, plan.evenings)
    history.add_monsters(plan.roster)
    encounters = [
        prepared.create(campaign, f"Room {number}", demo.groups(SIX_ORCS.format(number)))
        for number in range(1, plan.encounters + 1)
    ]
    fight = ""
    if plan.monsters:
        fight = _start_fight(campaign, plan).get_absolute_url()
    if plan.rooms:
        record = readings.record_of(read_adventure(printing.module(plan.rooms)))
        adventure = rows.store(campaign, mapping.with_map(record) if plan.mapped else record)
        exploring.enter(adventure.rooms[3])
        if plan.mapped:
            mapping.explore_all_but(adventure, 4)
        lighting.light(pcs[0], "lantern", even_without=True)
    if plan.road:
        _stock_for_the_road(campaign, pcs[0])
    User.objects.filter(pk=gm.user_id).update(is_superuser=plan.owner, is_staff=plan.owner)
    return Table(
        campaign.get_absolute_url(),
        fight,
        signed_in(gm, reverse("fight", args=[campaign.pk])),
        [signed_in(seat, pc.get_absolute_url()) for seat, pc in zip(players, pcs, strict=True)],
        [encounter.get_absolute_url() for encounter in encounters],
    )


def _stock_for_the_road(campaign: Campaign, bearer: Character) -> None:
    """Every check is rolled and none comes up, so that each journey runs its whole length."""
    record = readings.starter_record()
    record.pace = Pace(within=0)
    exploring.enter(rows.store(campaign, record).rooms[0])
    for _ in range(4):
        inventory.put([Item(name="Rations for 999 days")], inventory.pack(bearer), overfill=True)


def _start_fight(campaign: Campaign, plan: Plan) -> Fight:
    horde = demo.groups(HORDE.format(plan.monsters, LASTING_HP) + _POWERS * plan.powers)
    assert bool(horde[0].monster.powers) == plan.powers
    fight = fights.start(campaign, fighters.available(campaign, horde))
    if plan.powers:
        first, *others = (combatant.name for combatant in fight.state().combatants)
        fights.play(
            fight, Afflict(first, *condition_words.parse("cursed -1 to hit 1 day"), tuple(others))
        )
    return fight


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
