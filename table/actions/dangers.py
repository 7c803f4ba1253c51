"""Dangers and conditions, in a fight or out of one."""

from collections.abc import Sequence

from django.db import transaction
from msgspec.structs import replace

from adventures import lookups
from adventures.play import playing_alone, whereabouts
from campaigns import log
from campaigns.history import offers, steps
from campaigns.models import Campaign
from characters.models import Character
from encounters.fights import fighters, fights
from encounters.fights.fighters import Vitals
from rules import dice, effects
from rules.conditions import Condition
from rules.effects import Effect
from rules.errors import Illegal
from rules.events import Lifted, Struck
from rules.fight.commands import Afflict, Endanger, Lift
from table.actions.targets import Target, Targets


def strike_outside(
    campaign: Campaign, effect: Effect, victims: Sequence[Target], typed: int | None = None
) -> list[Struck]:
    """Outside a fight there is no board, so the sheets change at once."""
    happened = []
    rolls = (effect.duration, effect.dice if typed is None else None)
    if effect.save or any(roll and roll.count for roll in rolls):
        offers.rolled()
    for other in victims:
        assert other.body
        if not other.hp and effect.damage:
            raise Illegal(f"{other.name} is {campaign.ruleset.down} already.")
        victim = fighters.as_combatant(other.body)
        struck = effects.apply(effect, victim, campaign.ruleset, dice.fair(), typed)
        Vitals.of(victim).save_to(other.body, f"Felled by {effect.name}")
        if other.hp and not victim.hp:
            fell = campaign.ruleset.down if isinstance(other.body, Character) else "dead"
            struck = replace(struck, fell=fell)
        happened.append(struck)
    return happened


@transaction.atomic
def endanger(
    present: Targets,
    danger: Effect,
    victims: Sequence[Target],
    typed: int | None,
    room_id: int | None = None,
) -> None:
    """`room_id` is the room whose text has this danger, which need not be where the party is."""
    where = _room_name(present.campaign, room_id)
    if present.fight and (names := tuple(victim.name for victim in victims if victim.in_fight)):
        fights.play(present.fight, Endanger(danger, names, typed, where))
    if outside := [victim for victim in victims if not victim.in_fight]:
        steps.label(danger.name[:1].upper() + danger.name[1:])
        happened = strike_outside(present.campaign, danger, outside, typed)
        log.write(present.campaign, "", [replace(struck, room=where) for struck in happened])


def _room_name(campaign: Campaign, room_id: int | None) -> str:
    room_id = room_id or whereabouts.of(campaign).here
    return playing_alone.name_of(lookups.room_in(campaign, room_id)) if room_id else ""


@transaction.atomic
def afflict(
    present: Targets,
    bearers: Sequence[Target],
    condition: Condition,
    duration: dice.Dice | None = None,
) -> None:
    campaign = present.campaign
    if present.fight and (names := [bearer.name for bearer in bearers if bearer.in_fight]):
        fights.play(present.fight, Afflict(names[0], condition, duration, tuple(names[1:])))
    if outside := [bearer for bearer in bearers if not bearer.in_fight]:
        effect = Effect("", condition=condition, duration=duration)
        steps.label("A condition")
        happened = strike_outside(campaign, effect, outside)
        if immune := next((event for event in happened if event.immune), None):
            raise effects.immune_to(immune.victim, condition)
        log.write(campaign, "", happened, secret=condition.secret)


@transaction.atomic
def lift(present: Targets, bearer: Target, condition: str) -> None:
    if present.fight and bearer.in_fight:
        fights.play(present.fight, Lift(bearer.name, condition))
        return
    assert bearer.body
    vitals = Vitals.of(fighters.as_combatant(bearer.body))
    ended = [borne for borne in vitals.conditions if borne.name == condition]
    if not ended:
        raise Illegal(f"{bearer.name} is no longer {condition}.")
    steps.label("The end of a condition")
    kept = tuple(condition for condition in vitals.conditions if condition not in ended)
    vitals._replace(conditions=kept).save_to(bearer.body)
    log.write(present.campaign, "", [Lifted(bearer.name, condition)], secret=ended[0].secret)
