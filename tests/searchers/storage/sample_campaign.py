"""A small campaign with some of everything, played through the app's own functions."""

from decimal import Decimal
from unittest import mock

from adventures import lookups, places
from adventures.maps import revealing
from adventures.models import RollTable
from adventures.play import showing, townsfolk
from campaigns import log
from campaigns.models import Campaign, LastingSpell
from campaigns.notes import notebooks
from campaigns.seats import seats
from characters.items import inventory
from characters.sheets import party, rolls
from characters.xp import ledger
from encounters import hirelings
from encounters.fights import fighters, fights
from encounters.fights.endings import Ending
from encounters.fights.fighters import Newcomers
from encounters.prepared import prepared
from encounters.roster import roster
from rules import dice
from rules.characters.sheets import Sheet
from rules.dice import Dice
from rules.effects import Effect, Spell
from rules.events import Rolled
from rules.fight import commands, order
from rules.items import looks
from rules.items.gear import Weapon
from rules.items.treasure import Find, of_spell
from rules.monsters.stats import Attack, Group, HitDice, Monster
from rules.rulesets import Switches
from table.actions import dangers
from table.actions.targets import Targets
from table.fights import endings
from tests import subjects

SWORD, BOW = Weapon("sword", "melee", 1), Weapon("bow", "ranged")
LIGHT = Spell("Light", whole_room=True, text="As bright as a torch.")
MEND = Spell("Mend", healing=Dice(1, 6))
GOBLIN = Monster("Goblin", 6, 14, HitDice(1, -1), ((Attack("spear", Dice(1, 6)),),), hp=(30,))
PORTER = Monster("Porter", 9, 11, HitDice(1), ((Attack("club", Dice(1, 4)),),), hp=(40,))
DRAKE = Monster(
    "Drake",
    2,
    18,
    HitDice(4),
    (
        (Attack("claw", Dice(1, 3)), Attack("bite", Dice(1, 4), "poison")),
        (Attack("breath", Dice(2, 4)),),
    ),
    hp=(60,),
    fearless=True,
    notes="Sleeps on copper.",
)


def build(gm_user, player_user=None):
    """Two fights are over. In the third a potion is drunk, and a scroll's reading is undone."""
    with mock.patch.object(dice, "fair", return_value=dice.seeded(1)):
        campaign = Campaign(
            name="Æther & “Ash”", switches=Switches(keep_order=True), typed_dice=False
        )
        seats.found_campaign(campaign, gm_user, "GM")
        recruit_party(campaign, seats.join(campaign, "Ann", player_user))
        lair = prepare(campaign)
        fight_goblins(campaign, "won")
        fight_goblins(campaign, "fled")
        pit = Targets(campaign, for_gm=True)
        victims = [combatant for combatant in pit.everyone if combatant.name in ("Mara", "Porter")]
        dangers.endanger(pit, Effect("a pit", Dice(1, 8)), victims, 3)
        for furnish in subjects.defining("furnish").values():
            furnish(campaign)
        fight_the_drake(campaign, lair)
    return Campaign.objects.get(pk=campaign.pk)


def recruit_party(campaign, seat):
    def recruit(name, level, hp, armour, player=None, **gear):
        numbers = {"name": name, "level": level, "hp": hp, "max_hp": hp, "armour": armour}
        sheet = Sheet(ruleset=campaign.ruleset, weapons=(SWORD, BOW), **numbers, **gear)
        return party.recruit(campaign, sheet, f"{name} <b>is</b> brave.", player)

    humphrey = recruit("Humphrey", 3, 90, "chainmail", seat, armour_bonus=1)
    mara = recruit("Mara", 1, 80, "leather", shield=True, shield_bonus=-1)
    odo = recruit("Odo", 1, 4, "none")
    party.set_status(odo, "dead", "Ate the mushrooms")
    mara.notes, mara.offered = "Owes Humphrey 3 gp.\nC:\\u0000", False
    mara.save()
    rolls.ask(mara, "save", -2)
    hirelings.hire(campaign, [Group(PORTER)])

    for thing in (
        Find("Healing potion", "potion", healing=Dice(2, 4)),
        of_spell(MEND, book=False),
        of_spell(LIGHT, book=True),
        Find("gold coins", "tiny", 312, Decimal(1)),
    ):
        inventory.add(thing, inventory.pack(humphrey))
    inventory.add(Find("Healing potion", "potion"), inventory.pack(mara))
    inventory.add(of_spell(LIGHT, book=False), inventory.pack(mara))
    inventory.add(Find("copper", "tiny", 90, Decimal("0.01")), inventory.pile(campaign))
    inventory.add(Find("Idol", value=Decimal(120), earns_xp=False), inventory.stash(campaign))
    inventory.use_up(humphrey.items.get(kind="book"))
    campaign.keep_spells([LastingSpell("Light", "Humphrey", ("Mara",), False, 144)])

    ledger.reverse(ledger.award(campaign, "A slip", {humphrey: 5000, mara: 5000}))
    ledger.award(campaign, "The gatehouse", {humphrey: 2100, mara: 2100}, left_over=1)


def prepare(campaign):
    notebooks.save(campaign, "gm", "The porter is a spy.")
    notebooks.save(campaign, "shared", "Buy rope.")
    log.write(campaign, "", [Rolled("GM", Dice(3, 6).roll(dice.fair()))], secret=True)
    roster.add([DRAKE, GOBLIN], campaign)
    lair = prepared.create(campaign, "Lair", [Group(DRAKE), Group(GOBLIN, hidden=True)], "Damp.")
    crypt = prepared.create(campaign, "Crypt", [Group(GOBLIN, Dice(1, 4))])
    prepared.set_treasure(crypt, [Find("gems", "tiny", 3, Decimal(50)), Find("Torch", count=2)])
    prepared.shift(crypt, -1)
    return lair


def fight_goblins(campaign, outcome):
    fight = fights.start(campaign, fighters.available(campaign, [Group(GOBLIN, Dice.fixed(2))]))
    fights.play(fight, commands.Attack())
    fights.play(fight, commands.Hurt("Goblin 1", 30))
    fights.play(fight, commands.Note("Goblin 1", "undone"))
    fights.undo(fight)
    shares = {"Humphrey": 50, "Mara": 50}
    endings.finish(fight, Ending(outcome, ["Goblin 1"], shares, keep_survivors=outcome == "fled"))


def fight_the_drake(campaign, lair):
    fight = fights.start(campaign, fighters.available(campaign, lair.monsters), encounter=lair)
    fights.join(fight, Newcomers(groups=[Group(PORTER, ally=True)]))
    fights.play(fight, commands.Hurt("Humphrey", 20))
    humphrey = campaign.characters.get(name="Humphrey")
    potion, scroll = humphrey.items.get(kind="potion"), humphrey.items.get(kind="scroll")
    now = fights.play(fight, commands.Drink("Humphrey", potion.potion), using=potion)
    while order.current(now).actor.name != "Humphrey":
        now = fights.play(fight, commands.Attack())
    fights.play(fight, commands.Read("Humphrey", scroll.spell, ("Mara",)), using=scroll)
    fights.undo(fight)


def add_details(campaign):
    """What a frozen set should hold besides, so that few of its columns are left at a default."""
    adventure = campaign.adventures.get()
    door, last = (
        lookups.room_in(campaign, room.pk) for room in adventure.rooms.filter(key__in=("1", "12"))
    )
    showing.title(door)
    townsfolk.name(door, "the ferryman", "Wat")
    townsfolk.tell_rumour(RollTable.objects.get(pk=townsfolk.rumours(adventure.pk)), 1)
    places.begin(last, "The shore", "wilds")
    revealing.switch(adventure.pictures.get(), on=True)
    ring = Find("Ring of invisibility", value=Decimal(900))
    inventory.add(looks.as_found(ring, campaign.ruleset.kit), inventory.pile(campaign))
    tib = Sheet(
        ruleset=campaign.ruleset, name="Tib", level=1, hp=5, max_hp=5, armour="none", weapons=(BOW,)
    )
    party.set_away(party.recruit(campaign, tib, "", None), away=True)
