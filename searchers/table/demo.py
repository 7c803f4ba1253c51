"""A campaign to look around in, stopped in mid-fight."""

from dataclasses import dataclass
from decimal import Decimal

from django.db import transaction

from campaigns import seats
from campaigns.models import Campaign, Membership, User
from characters import inventory, ledger, party
from characters.models import Character
from characters.things import Thing, magic_thing
from encounters import fighters, fights, prepared
from rules import dice, statlines
from rules.effects import Spell
from rules.fight import commands, order
from rules.gear import Weapon
from rules.monsters import Group
from rules.sheets import Sheet

SWORD, BOW, DAGGER = Weapon("sword", "melee"), Weapon("bow", "ranged"), Weapon("dagger", "small")
# Name, level, hp, armour, shield, weapons.
PARTY = (
    ("Humphrey the bald", 3, 17, "chainmail", False, (Weapon("voulge", "two-handed"), BOW, DAGGER)),
    ("Mara", 2, 12, "leather", False, (SWORD, BOW, DAGGER)),
    ("Xylarthen", 3, 15, "plate", False, (Weapon("glaive", "two-handed"), DAGGER)),
    ("Pell", 1, 7, "leather", True, (Weapon("mace", "melee"), Weapon("sling", "ranged"))),
)
SLEEP = Spell("Sleep", fighting=True, whole_room=True, save=True, puts_out=True)
PACK = (
    magic_thing(SLEEP, book=False),
    magic_thing(Spell("Light", whole_room=True), book=True),
    Thing("Healing potion", "potion"),
    Thing("Silver idol", value=Decimal(120)),
    Thing("gold coins", "tiny", 312, Decimal(1)),
)
GUARD_ROOM = """
4 hobgoblins: AC 6, HD 1+1, hp 9, 8, 8, 7, #AT 1, D 1-8 by sword
Ghoul: AC 6, HD 3, hp 22, #AT 2 claws/1 bite, D 1-3/1-3/1-3 + paralysis, ML 12
"""
CRYPT = "6 skeletons: AC 7, HD 1, #AT 1, D 1-6 by spear, ML 12"
# Every demo opens the same way, and stops on the player's turn.
SEED = 15


@dataclass(frozen=True)
class Demo:
    gm: Membership
    player: Membership
    character: Character


def groups(text: str) -> list[Group]:
    return [Group(reading.monster, reading.count) for reading in statlines.read(text)]


@transaction.atomic
def build() -> Demo:
    campaign = Campaign(name="The Sunken Keep")
    gm = seats.found_campaign(campaign, seats.new_passwordless_user("demo"), "GM")
    player = seats.join(campaign, "Player", None)
    User.objects.filter(seats__campaign=campaign).update(demo=True)
    characters: list[Character] = []
    for name, level, hp, armour, shield, weapons in PARTY:
        sheet = Sheet(
            ruleset=campaign.ruleset,
            name=name,
            level=level,
            hp=hp,
            max_hp=hp,
            armour=armour,
            shield=shield,
            weapons=weapons,
        )
        characters.append(party.recruit(campaign, sheet, player=None if characters else player))
    for thing in PACK:
        inventory.add(thing, inventory.pack(characters[0]))
    ledger.award(campaign, "Cleared the gatehouse", dict.fromkeys(characters, 1450))

    guard_room = prepared.create(campaign, "Guard room", groups(GUARD_ROOM))
    prepared.set_treasure(guard_room, [Thing("gold coins", "tiny", 430, Decimal(1))])
    prepared.create(campaign, "Flooded crypt", groups(CRYPT), "They rise if the water is stirred.")
    newcomers = fighters.available(campaign, guard_room.groups)
    roller = dice.seeded(SEED)
    fight = fights.start(campaign, newcomers, encounter=guard_room, roller=roller)
    now = fight.state()
    while (turn := order.current(now)) and turn.actor.name != characters[0].name:
        now = fights.play(fight, commands.Attack(), roller=roller)
    return Demo(gm, player, characters[0])
