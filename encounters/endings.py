"""Ending a fight, all at once, and reopening one that was ended by mistake."""

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field

import msgspec
from django.db import transaction

from campaigns import log
from campaigns.models import LastingSpell
from characters import ledger, party
from characters.models import Character
from encounters import fighters, fights, prepared
from encounters.fighters import Body
from encounters.models import Fight
from rules import clock, limits
from rules.errors import Illegal
from rules.fight import aftermath, state

OUTCOMES = {
    "won": "The party won",
    "lost": "The party lost",
    "fled": "The party fled",
    "called off": "The fight was called off",
}
FATES = {"carried": "active", "prisoner": "prisoner", "dead": "dead"}


@dataclass(frozen=True)
class Ending:
    """The GM's word on a fight. Everyone goes by their name in it."""

    outcome: str
    defeated: Collection[str] = ()
    shares: Mapping[str, int] = field(default_factory=dict)
    left_over: int = 0
    fates: Mapping[str, str] = field(default_factory=dict)
    hired: Collection[str] = ()
    keep_survivors: bool = False


def fingerprint(body: Body) -> str:
    names: tuple[str, ...] = ("hp", "max_hp")
    if isinstance(body, Character):
        names += ("level", "status", "stripped", "armour", "armour_bonus")
        names += ("shield", "shield_bonus", "weapons")
    return json.dumps([getattr(body, name) for name in names], sort_keys=True)


@transaction.atomic
def end(fight: Fight, ending: Ending) -> str:
    fights.check_running(fight)
    campaign, now = fight.campaign, fight.state()
    told = [f"{OUTCOMES[ending.outcome]}."]
    hire(fight, now, ending.hired)
    shares = {}
    for fighter, body in fighters.of(fight):
        one = now.named(fighter.name)
        if one is None:
            continue
        body.hp, body.fighting = aftermath.hp_afterwards(now, one), False
        if isinstance(body, Character):
            party.mark(body, FATES[ending.fates.get(one.name, "carried")])
            if not body.active:
                told.append(f"{body} is {'dead' if body.status == 'dead' else 'taken prisoner'}.")
            if ending.shares.get(one.name):
                shares[body] = ending.shares[one.name]
        body.save()
        fighter.left_as = fingerprint(body)
        fighter.save(update_fields=["left_as"])

    if shares:
        beaten = [one for one in now.side("monsters") if one.name in ending.defeated]
        reason = f"Defeated {aftermath.roll_call(now, beaten)}" if beaten else "A fight"
        fight.award = ledger.award(campaign, reason, shares, left_over=ending.left_over)
        told.append(f"{reason}: {sum(shares.values()):,} XP.")
    if ending.keep_survivors and (groups := aftermath.regroup(now, ending.defeated)):
        fight.kept = prepared.create(campaign, f"Survivors: {fight.title}", groups)
    end_spells(fight, now)
    fight.running, fight.outcome = False, ending.outcome
    fight.revision += 1
    fight.save()
    fights.set_fighting(campaign, False)
    return log.write(campaign, " ".join(told)).text


def hire(fight: Fight, now: state.Fight, names: Collection[str]) -> None:
    for one in now.side("party"):
        if one.name in names and one.kind is not None:
            hireling = fight.campaign.hirelings.create(
                name=one.name[: limits.NAME],
                monster=msgspec.to_builtins(now.kinds[one.kind]),
                hp=one.hp,
                max_hp=one.max_hp,
            )
            fight.fighters.update_or_create(name=one.name, defaults={"hireling": hireling})


def end_spells(fight: Fight, now: state.Fight) -> None:
    """Fighting spells end; those read in this fight that last the day go on."""
    campaign = fight.campaign
    fight.spells_before = campaign.spells
    until = clock.next_day(campaign.clock)
    read = [
        LastingSpell(one.spell.name, one.reader, one.targets, one.spell.fighting, until)
        for one in now.spells
    ]
    campaign.keep_spells([spell for spell in campaign.lasting_spells + read if not spell.fighting])


def why_closed(fight: Fight) -> str:
    """Why the fight cannot be reopened; empty if it can."""
    campaign = fight.campaign
    if campaign.fighting:
        return "A fight is running."
    if campaign.fights.filter(pk__gt=fight.pk).exists():
        return "Only the latest fight can be reopened."
    if fight.state().ruleset != campaign.ruleset:
        return "The campaign's rules have changed since this fight."
    for fighter, body in fighters.of(fight):
        if fighter.left_as and fighter.left_as != fingerprint(body):
            return f"{body}'s sheet has changed since this fight."
    return ""


@transaction.atomic
def reopen(fight: Fight) -> None:
    if reason := why_closed(fight):
        raise Illegal(f"The fight cannot be reopened. {reason}")
    campaign, now = fight.campaign, fight.state()
    for fighter, body in fighters.of(fight):
        if one := now.named(fighter.name):
            if isinstance(body, Character):
                body.status, body.last_stat_line = Character.Status.ACTIVE, ""
                body.set_hp(one.hp)
            body.hp, body.fighting = one.hp, True
            body.save()
    if fight.award and not ledger.is_reversed(fight.award):
        ledger.reverse(fight.award)
    if fight.kept:
        fight.kept.delete()
    campaign.keep_spells(msgspec.convert(fight.spells_before, list[LastingSpell]))
    fight.running, fight.outcome, fight.award, fight.kept = True, "", None, None
    fight.revision += 1
    fight.save()
    fights.set_fighting(campaign, True)
    log.write(campaign, "The fight is reopened.")
