"""Lighting torches and lanterns from a pack, and putting them out."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from adventures.play import whereabouts
from adventures.play.whereabouts import Whereabouts
from campaigns import log
from campaigns.history import steps
from campaigns.models import Campaign
from characters.items import inventory
from characters.models import Character, Item
from rules.errors import Illegal
from rules.events.expedition import LightLit, LightOut
from rules.exploring.lights import Light, LightKind, gear_kind
from web.speed import built_once

_SPELLS = ("light", "continual light")


@built_once
def _packed(campaign_id: int) -> QuerySet[Item, tuple[str, str, str, int]]:
    packed = Item.objects.filter(
        campaign=campaign_id, holder="pack", character__status="active", character__away=False
    )
    return packed.values_list("character__name", "name", "kit_key", "count")


def supplies(campaign: Campaign) -> defaultdict[str, Counter[str]]:
    """How many torches, lanterns and flasks of oil each character has, by name."""
    found: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for bearer, name, kit_key, count in _packed(campaign.pk):
        found[bearer][gear_kind(name, kit_key)] += count
    return found


def spare(has: Counter[str], kind: LightKind) -> int:
    if kind == "torch":
        return has["torch"]
    return has["oil"] if has["lantern"] else 0


def elsewhere(everyone: Iterable[Character]) -> set[str]:
    """The names of those whose lights are not with the party. Those of the dead stay with it."""
    gone = {body.name for body in everyone if body.away or body.status in ("prisoner", "retired")}
    return gone - {body.name for body in everyone if body.active and not body.away}


def is_lit(
    campaign: Campaign, lights: tuple[Light, ...], now: int, everyone: Iterable[Character]
) -> bool:
    spells = [spell for spell in campaign.lasting_spells if spell.name.casefold() in _SPELLS]
    shining = {light.bearer for light in lights if light.until > now}
    shining |= {spell.reader for spell in spells if spell.until > now}
    return bool(shining - elsewhere(everyone))


def borne(where: Whereabouts, character: Character, kind: str) -> Light | None:
    own = (light for light in where.lights if (light.bearer, light.kind) == (character.name, kind))
    return next(own, None)


@transaction.atomic
def light(character: Character, kind: LightKind, *, even_without: bool = False) -> str:
    """One that was put out is lit again. With `even_without` none need be in the pack."""
    campaign = character.campaign
    character.check_with_party()
    if character.away:
        raise Illegal(f"{character} is away, so cannot light the party's way.")
    where = whereabouts.of(campaign)
    if not where.inside:
        raise Illegal("Lights are counted once the party has entered a room.")
    if not where.needs_light:
        raise Illegal("No light is needed here. Lights are counted only in a dungeon.")
    old = borne(where, character, kind)
    if old and old.until:
        raise Illegal(f"{character}'s {kind} is burning already.")
    lit = (old or Light(character.name, kind)).lit(campaign.clock)
    steps.label(f"Lighting {character}'s {kind}")
    if old is None:
        _use_fuel(character, kind, even_without=even_without)
    whereabouts.change(campaign, lights=[*(light for light in where.lights if light != old), lit])
    return log.tell(campaign, LightLit(character.name, kind))


def _use_fuel(character: Character, kind: LightKind, *, even_without: bool) -> None:
    packed = {item.light: item for item in character.carried}
    fuel = packed.get("torch" if kind == "torch" else "oil")
    if fuel and kind in packed:
        inventory.destroy(fuel, 1)
    elif not even_without:
        raise Illegal(f"{character} has no {'oil' if kind in packed else kind}. Buy or find some.")


@transaction.atomic
def put_out(character: Character, kind: LightKind) -> str:
    campaign = character.campaign
    where = whereabouts.of(campaign)
    old = borne(where, character, kind)
    if old is None or not old.until:
        raise Illegal(f"{character} has no {kind} burning.")
    lights = [light.put_out(campaign.clock) if light == old else light for light in where.lights]
    steps.label(f"Putting {character}'s {kind} out")
    whereabouts.change(campaign, lights=lights)
    return log.tell(campaign, LightOut(character.name, kind, burnt=False))
