"""Characters, monsters and fights for the rules' tests."""

from rules.characters.sheets import Sheet
from rules.dice import Dice
from rules.fight import engine, joining, order
from rules.fight.commands import Join
from rules.items.gear import Weapon
from rules.kits import SEARCHERS
from rules.monsters.stats import Attack, Group, HitDice, Monster, other_ac
from rules.rulesets import Switches, ruleset_for
from rules.spells import STARTER, on_list
from tests.scripted import Scripted

SWORD, BOW = Weapon("sword", "melee"), Weapon("bow", "ranged")
SPEAR = Attack("spear", Dice(1, 6))


def rules(key="d20", kit=SEARCHERS, **switches):
    return ruleset_for(key, Switches(**switches), kit)


def pc(name="Humphrey", hp=10, **fields):
    """A sheet's fields, less its ruleset: level 1 in leather, with a sword and a bow."""
    plain = {"level": 1, "max_hp": hp, "armour": "leather", "weapons": (SWORD, BOW)}
    return {"name": name, "hp": hp} | plain | fields


def sheet(key="d20", **fields):
    return Sheet(ruleset=rules(key), **pc(**fields))


def monster(name="Goblin", hp=6, ac=13, hd=1, routines=((SPEAR,),), fearless=True, powers=()):
    """Fearless unless a test is about morale, so that no other has its dice to script."""
    printed = hp if isinstance(hp, tuple) else (hp,)
    hit_dice = HitDice(float(hd))
    return Monster(
        name, other_ac(ac), ac, hit_dice, routines, printed, fearless=fearless, powers=powers
    )


def group(count=1, name="Goblin", *, hidden=False, ally=False, xp_paid=False, **fields):
    return Group(monster(name, **fields), Dice.fixed(count), hidden, ally, xp_paid)


def spells_of(sheet):
    return on_list(STARTER, sheet.character_class.spells, sheet.top_spell_level)


class Table:
    """A fight being played. Every command must use exactly the dice scripted for it."""

    def __init__(self, *groups, party=None, key="d20", initiative=(), surprised=(), **switches):
        """Initiative not given is all ties, so that the PCs go first in the order of joining."""
        self.ruleset = rules(key, **switches)
        joiners = Join(self.members(*(party or [pc()])), groups or (group(),), STARTER)
        dice = Scripted(*initiative, then=5)
        self.fight, self.events = engine.start(self.ruleset, joiners, dice, surprised)

    def members(self, *party):
        sheets = [Sheet(ruleset=self.ruleset, **member) for member in party]
        return tuple(joining.member(sheet, spells_of(sheet)) for sheet in sheets)

    def play(self, command, *faces, then=None):
        dice = Scripted(*faces, then=then)
        self.fight, self.events = engine.play(self.fight, command, dice)
        assert not dice.faces, f"{dice.faces} were never rolled"
        return self.events

    def told(self, kind):
        return [event for event in self.events if isinstance(event, kind)]

    def __getitem__(self, name):
        return self.fight.named(name)

    @property
    def turn(self):
        turn = order.current(self.fight)
        return turn and turn.actor.name

    @property
    def order(self):
        return [place.name for place in self.fight.order]

    @property
    def waiting(self):
        return self.order[self.fight.position :]
