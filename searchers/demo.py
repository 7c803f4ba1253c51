"""A campaign to look around in, stopped in mid-fight or at the door of the starter dungeon."""

from dataclasses import dataclass
from decimal import Decimal

from django.db import transaction

from adventures.importing import readings, rows
from adventures.maps import revealing
from adventures.play import exploring, lighting
from campaigns import campaign_kit
from campaigns.models import Campaign, Membership, User
from campaigns.seats import seats
from characters.items import inventory
from characters.models import Character
from characters.sheets import party
from characters.spells import learning
from characters.xp import ledger
from encounters.fights import fighters, fights
from encounters.prepared import prepared
from readers import foes, statlines
from rules import dice, kits
from rules.characters import recruits
from rules.characters.sheets import Sheet
from rules.effects import Spell
from rules.fight import commands, order
from rules.items.gear import Weapon
from rules.items.treasure import Find, of_spell
from rules.monsters.stats import Group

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
    of_spell(SLEEP, book=False),
    of_spell(Spell("Light", whole_room=True), book=True),
    Find("Healing potion", "potion"),
    Find("Silver idol", value=Decimal(120)),
    Find("gold coins", "tiny", 312, Decimal(1)),
)
GUARD_ROOM = """
4 hobgoblins: AC 6, HD 1+1, hp 9, 8, 8, 7, #AT 1, D 1-8 by sword
Ghoul: AC 6, HD 3, hp 22, #AT 2 claws/1 bite, D 1-3/1-3/1-3 + paralysis, ML 12
"""
CRYPT = "6 skeletons: AC 7, HD 1, #AT 1, D 1-6 by spear, ML 12"
# Every demo opens the same way, and stops on the player's turn.
SEED = 27


@dataclass(frozen=True)
class Demo:
    gm: Membership
    player: Membership
    character: Character


def groups(text: str) -> list[Group]:
    return [Group(reading.monster, reading.count) for reading in statlines.read(text)]


def _sheets(campaign: Campaign, *, novices: bool) -> list[Sheet]:
    ruleset = campaign.ruleset
    if ruleset.kit == kits.SEARCHERS:
        return [
            Sheet(
                ruleset=ruleset,
                name=name,
                level=1 if novices else level,
                hp=hp // level + 2 if novices else hp,
                max_hp=hp // level + 2 if novices else hp,
                armour=armour,
                shield=shield,
                weapons=weapons,
            )
            for name, level, hp, armour, shield, weapons in PARTY
        ]
    roller, classes = (
        dice.seeded(SEED),
        [character_class.name for character_class in ruleset.kit.classes],
    )
    sheets: dict[str, Sheet] = {}
    while len(sheets) < len(PARTY):
        theirs = classes[-1 - len(sheets) % len(classes)] if ruleset.kit.has_classes else ""
        sheet = recruits.random_sheet(ruleset, roller, 1 if novices else 3, theirs)
        sheets.setdefault(sheet.name, sheet)
    return list(sheets.values())


def _guards(kit: kits.Kit) -> list[Group]:
    own = foes.of(kit)
    return [Group(own[0], dice.Dice.fixed(len(PARTY)))] if own else groups(GUARD_ROOM)


def _go_exploring(campaign: Campaign, bearer: Character) -> None:
    inventory.add(Find("Torch", count=3, earns_xp=False), inventory.pack(bearer))
    barrow = rows.store(campaign, readings.starter_record())
    revealing.switch(barrow.pictures.get(), on=True)
    exploring.enter(barrow.rooms[0])
    lighting.light(bearer, "torch")


@transaction.atomic
def build(kit: kits.Kit = kits.SEARCHERS, *, adventure: bool = False) -> Demo:
    campaign = Campaign(name="The Sunken Keep", kit=kits.to_stored(kit))
    gm = seats.found_campaign(campaign, seats.new_passwordless_user("demo"), "GM")
    campaign_kit.announce(campaign, kits.SEARCHERS)
    player = seats.join(campaign, "Player", None)
    User.objects.filter(seats__campaign=campaign).update(demo=True)

    characters = [
        party.recruit(campaign, sheet, player=None if at else player)
        for at, sheet in enumerate(_sheets(campaign, novices=adventure))
    ]
    for character in characters:
        learning.choose_at_random(character, dice.seeded(SEED))
    if adventure:
        _go_exploring(campaign, characters[0])
        return Demo(gm, player, characters[0])
    for thing in PACK if kit == kits.SEARCHERS else ():
        inventory.add(thing, inventory.pack(characters[0]))
    ledger.award(campaign, "Cleared the gatehouse", dict.fromkeys(characters, 1450))

    guard_room = prepared.create(campaign, "Guard room", _guards(kit))
    prepared.set_treasure(guard_room, [Find("gold coins", "tiny", 430, Decimal(1))])
    if not foes.of(kit):
        notes = "They rise if the water is stirred."
        prepared.create(campaign, "Flooded crypt", groups(CRYPT), notes)
    newcomers = fighters.available(campaign, guard_room.monsters)
    roller = dice.seeded(SEED)
    fight = fights.start(campaign, newcomers, encounter=guard_room, roller=roller)
    now = fight.state()
    while (turn := order.current(now)) and turn.actor.name != characters[0].name:
        now = fights.play(fight, commands.Attack(), roller=roller)
    return Demo(gm, player, characters[0])
