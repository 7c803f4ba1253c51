"""A new character's money, which is no treasure and needs no shop."""

from decimal import Decimal

from campaigns import log
from campaigns.history import offers
from characters.items import inventory, purses
from characters.models import Character
from rules import clock, dice
from rules.dice import Dice
from rules.errors import Illegal
from rules.events import Rolled
from rules.events.loot import StartedWith
from rules.items import money


def roll(character: Character) -> str:
    campaign = character.campaign
    inventory.check_no_fight(campaign)
    character.check_with_party()
    if not character.money_to_roll:
        raise Illegal(f"{character} has no starting money to roll. The GM can give some.")
    rolled = Dice.parse(character.money_to_roll).roll(dice.fair())
    offers.rolled()
    gold = Decimal(max(0, rolled.total))
    purses.add(inventory.pack(character), money.coins_for(gold), overfill=True)
    character.may_roll_money, character.starting_money = False, gold
    character.outfits_until = campaign.clock + clock.DAY
    character.save(update_fields=["may_roll_money", "starting_money", "outfits_until"])
    started = StartedWith(character.name, campaign.words.money(gold))
    return log.tell(campaign, started, Rolled(character.name, rolled))


def spend(character: Character, price: Decimal) -> None:
    """Whatever they buy comes out of it first, in a shop or not."""
    if character.starting_money:
        character.starting_money -= min(price, character.starting_money)
        character.save(update_fields=["starting_money"])
