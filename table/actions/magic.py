"""Spells, scrolls, books and potions, in a fight or out of one."""

from collections.abc import Sequence

from django.db import transaction

from campaigns import log
from campaigns.history import steps
from campaigns.models import LastingSpell
from characters.items import inventory
from characters.models import Character, Item
from characters.sheets import party
from encounters.fights import fighters, fights
from rules import clock
from rules.effects import Spell
from rules.errors import Illegal
from rules.events import Used
from rules.fight import choices, magic
from rules.fight.commands import Cast, Drink, OwnDice, Read
from table.actions.dangers import strike_outside
from table.actions.targets import Target, Targets


def within_reach(present: Targets, user: Character) -> list[Target]:
    """Those in the fight and those outside it cannot reach each other."""
    return [target for target in present.everyone if target.in_fight == user.fighting]


def open_to(present: Targets, user: Character, spell: Spell) -> list[Target]:
    heals_fallen = bool(spell.healing) and not user.fighting
    return [target for target in within_reach(present, user) if target.hp or heals_fallen]


def suggested(present: Targets, user: Character, spell: Spell) -> list[Target]:
    """Outside a fight there is nobody to aim a hostile spell at."""
    reached = open_to(present, user, spell)
    if present.fight and user.fighting:
        now = present.fight.state()
        caster = now.named(fighters.name_of(present.fight, user))
        names = choices.targets_of(now, caster, spell) if caster else ()
        return [target for target in reached if target.name in names]
    if spell.hostile or not (spell.healing or spell.condition):
        return []
    if spell.healing:
        reached = [target for target in reached if target.hp < target.max_hp]
    reached.sort(
        key=lambda target: target.hp / target.max_hp if spell.healing else target.body != user
    )
    return reached if spell.whole_room else reached[: spell.level]


def _check_awake(present: Targets, user: Character) -> None:
    party.check_standing(user)
    if out := next((light for light in user.conditions if light.puts_out), None):
        raise Illegal(f"{user} is {'put out' if out.secret else out.name}.")
    if present.fight and user.fighting:
        combatant = present.fight.state().named(fighters.name_of(present.fight, user))
        if combatant and not combatant.standing:
            raise Illegal(f"{user} is out of the fight ({combatant.status}).")


def _take_hold(
    present: Targets, used: Used, spell: Spell, targets: Sequence[Target], typed: int | None
) -> None:
    campaign = present.campaign
    happened = strike_outside(campaign, spell.effect, targets, typed)
    if spell.stays_on_show(len(targets)):
        names, until = tuple(target.name for target in targets), clock.next_day(campaign.clock)
        lasting = LastingSpell(spell.name, used.name, names, spell.fighting, until)
        campaign.keep_spells([*campaign.lasting_spells, lasting])
    log.write(campaign, "", [used, *happened])


@transaction.atomic
def cast(
    present: Targets,
    caster: Character,
    name: str,
    targets: Sequence[Target],
    typed: int | None = None,
) -> None:
    _check_awake(present, caster)
    if present.fight and caster.fighting:
        by = fighters.name_of(present.fight, caster)
        fights.play(
            present.fight,
            Cast(name, tuple(target.name for target in targets), by, OwnDice(damage=typed)),
        )
        return
    spell = magic.known_spell(fighters.as_combatant(caster), name)
    spell.check_targets(len(targets))
    steps.label(f"{caster} casts {name}")
    _take_hold(present, Used(caster.name, "casts", name), spell, targets, typed)
    caster.spell_levels_used += spell.level
    caster.save(update_fields=["spell_levels_used"])


@transaction.atomic
def read(
    present: Targets,
    reader: Character,
    item: Item,
    targets: Sequence[Target],
    typed: int | None = None,
) -> None:
    campaign, spell = present.campaign, item.spell
    if spell is None:
        raise Illegal(f"There is no spell in {item}.")
    _check_awake(present, reader)
    if present.fight and reader.fighting:
        names = tuple(target.name for target in targets)
        by = fighters.name_of(present.fight, reader)
        fights.play(present.fight, Read(by, spell, names, OwnDice(damage=typed)), using=item)
        return
    spell.check_reading(campaign.ruleset, reader.name, reader.level, len(targets))
    steps.label(f"{reader} reads {spell.name}")
    inventory.use_up(item)
    _take_hold(present, Used(reader.name, "reads", spell.name), spell, targets, typed)


@transaction.atomic
def drink(present: Targets, holder: Character, item: Item, drinker: Target) -> None:
    if item.kind != Item.Kind.POTION:
        raise Illegal(f"{item} is not a potion.")
    holder.check_with_party()
    if drinker.hp == drinker.max_hp and not item.truth:
        raise Illegal(f"{drinker.name} is unhurt; the potion would be wasted.")
    if present.fight and holder.fighting:
        _check_awake(present, holder)
        fights.play(present.fight, Drink(drinker.name, item.potion), using=item)
        return
    steps.label(f"{drinker.name} drinks {item.potion.name}")
    happened = strike_outside(present.campaign, item.potion, [drinker])
    inventory.use_up(item)
    log.write(present.campaign, "", [Used(drinker.name, "drinks", item.potion.name), *happened])
