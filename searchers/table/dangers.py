"""Dangers, in a fight or out of one."""

from collections.abc import Sequence

from django.db import transaction
from msgspec.structs import replace

from campaigns import log
from campaigns.models import Campaign, LogEntry
from characters.models import Character
from encounters import fights
from encounters.models import Wound
from rules import dice, effects
from rules.effects import Effect
from rules.errors import Illegal
from rules.events import Struck
from rules.fight.commands import Endanger
from searchers.table.room import Room, Someone


def strike_outside(
    campaign: Campaign, effect: Effect, victims: Sequence[Someone], typed: int | None = None
) -> list[Struck]:
    """Outside a fight there is no board, so the sheets change at once."""
    happened = []
    for one in victims:
        assert one.body
        if not one.hp and not effect.healing:
            raise Illegal(f"{one.name} is {campaign.ruleset.down} already.")
        struck = effects.strike(effect, one.name, one.level, campaign.ruleset, dice.fair(), typed)
        one.body.save_hp(effects.hp_after(struck, one.hp, one.max_hp), f"Felled by {effect.name}")
        if one.hp and not one.body.hp:
            fell = campaign.ruleset.down if isinstance(one.body, Character) else "dead"
            struck = replace(struck, fell=fell)
        happened.append(struck)
    return happened


@transaction.atomic
def endanger(room: Room, danger: Effect, victims: Sequence[Someone], typed: int | None) -> None:
    if room.fight and (names := tuple(one.name for one in victims if one.in_fight)):
        fights.play(room.fight, Endanger(danger, names, typed))
    if outside := [one for one in victims if not one.in_fight]:
        entry = log.write(room.campaign, "", strike_outside(room.campaign, danger, outside, typed))
        for one in outside:
            if one.body and one.body.hp != one.hp:
                field = "character" if isinstance(one.body, Character) else "hireling"
                entry.wounds.create(hp_before=one.hp, hp_after=one.body.hp, **{field: one.body})


def last_danger(campaign: Campaign, lines: Sequence[log.Line]) -> int | None:
    """The latest of these log lines that can be taken back."""
    wounds = Wound.objects.filter(
        entry_id__in=[line.pk for line in lines], entry__clock=campaign.clock
    )
    return wounds.order_by("-entry_id").values_list("entry_id", flat=True).first()


@transaction.atomic
def take_back(entry: LogEntry) -> str:
    names = []
    for wound in entry.wounds.select_related("character", "hireling"):
        body = wound.character or wound.hireling
        assert body
        gone = isinstance(body, Character) and not body.active
        if gone or body.fighting or body.hp != wound.hp_after or body.max_hp < wound.hp_before:
            raise Illegal(f"Too much has happened to {body} since. Correct the sheet instead.")
        body.save_hp(wound.hp_before)
        names.append(f"{body} has {body.hp} hp again")
    if not entry.wounds.all().delete()[0]:
        raise Illegal("There is nothing to take back.")
    return log.write(entry.campaign, f"The GM takes a danger back: {', '.join(names)}.").text
