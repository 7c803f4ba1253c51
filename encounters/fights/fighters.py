"""Keeping sheets and hirelings in step with a fight: there is one hp for each, not two."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from django.db.models import QuerySet
from msgspec.structs import replace

from campaigns.models import Campaign
from characters.models import Character
from characters.models.characters import with_items
from characters.sheets import party
from characters.spells import spell_list
from encounters.models import Fight, Fighter, Hireling
from rules import clock
from rules.conditions import Conditions
from rules.errors import Illegal
from rules.events import Attacked, Event, Struck
from rules.fight import aftermath, joining, pursuit, state
from rules.fight.commands import Join
from rules.monsters import powers
from rules.monsters.stats import Group, fighting
from web import speed

Body = Character | Hireling


@dataclass(frozen=True)
class Newcomers:
    characters: Sequence[Character] = ()
    hirelings: Sequence[Hireling] = ()
    groups: Sequence[Group] = ()

    def command(self, campaign: Campaign | None = None) -> Join:
        """Monsters' spells are looked up in the list of the campaign, or of the characters'."""
        campaign = campaign or next((character.campaign for character in self.characters), None)
        met = aftermath.as_met_again(fighting(self.groups), campaign.clock if campaign else 0)
        groups = (*map(_as_group, self.hirelings), *met)
        casters = any(powers.has(group.monster.powers, "spell") for group in groups)
        listed = spell_list.whole_list(campaign) if campaign and casters else ()
        day = clock.day(campaign.clock) if campaign else 0
        return Join(
            tuple(map(as_combatant, with_items(self.characters, packs=False))), groups, listed, day
        )

    def enlist(self, fight: Fight, joined: Sequence[state.Combatant]) -> None:
        """`joined` are the combatants that `command` made, in its order."""
        names = (combatant.name for combatant in joined)
        Fighter.objects.bulk_create(
            [
                Fighter(fight=fight, name=next(names), character=character)
                for character in self.characters
            ]
            + [
                Fighter(fight=fight, name=next(names), hireling=hireling)
                for hireling in self.hirelings
            ]
        )


def _as_group(hireling: Hireling) -> Group:
    monster = replace(hireling.monster, name=hireling.name, hp=(hireling.max_hp,))
    return Group(
        monster,
        ally=True,
        hp_left=(hireling.hp,),
        conditions=hireling.conditions,
        used=hireling.used,
        used_on=hireling.used_on,
    )


def as_combatant(body: Body) -> state.Combatant:
    """As the rules see them, so that an effect lands one way in a fight and outside one."""
    if isinstance(body, Character):
        return joining.member(body.sheet, body.known_spells, body.spell_levels_used)
    stats = body.monster
    ac = body.campaign.ruleset.pick_ac(descending=stats.ac_descending, ascending=stats.ac_ascending)
    return state.Combatant(
        body.name, "party", body.level, ac, ac, body.hp, body.max_hp, stats.routines, 1,
        kind=0, traits=joining.traits_of(stats), conditions=body.conditions,
    )  # fmt: skip


class Vitals(NamedTuple):
    """All that a fight or an effect changes on a sheet."""

    hp: int
    conditions: Conditions
    spell_levels_used: int

    @classmethod
    def of(cls, combatant: state.Combatant) -> "Vitals":
        return cls(combatant.hp, combatant.conditions, combatant.spell_levels_used)

    def save_to(self, body: Body, cause: str = "") -> None:
        changed = []
        if self.conditions != body.conditions:
            body.conditions = self.conditions
            changed.append("conditions")
        if isinstance(body, Character) and self.spell_levels_used != body.spell_levels_used:
            body.spell_levels_used = self.spell_levels_used
            changed.append("spell_levels_used")
        speed.save(body, *changed)
        if self.hp != body.hp:
            body.save_hp(self.hp, cause)


def available(campaign: Campaign, against: Sequence[Group] = ()) -> Newcomers:
    """Everyone who could step into a fight now."""
    free = [member for member in party.active(campaign) if member.hp and not member.fighting]
    hirelings = _free_hirelings(campaign.pk)
    for hireling in hirelings:
        hireling.campaign = campaign
    return Newcomers(free, hirelings, against)


@speed.built_once
def _free_hirelings(campaign_id: int) -> QuerySet[Hireling]:
    return Hireling.objects.filter(campaign=campaign_id, hp__gt=0, fighting=False)


@speed.built_once
def _all(fight_id: int) -> QuerySet[Fighter]:
    return Fighter.objects.filter(fight=fight_id).select_related("character", "hireling")


def of(fight: Fight, **which: object) -> list[tuple[Fighter, Body]]:
    if not which:
        return _bodies(fight, _all(fight.pk))
    return _bodies(fight, fight.fighters.filter(**which).select_related("character", "hireling"))


@speed.built_once
def _named(fight_id: int, name: str) -> QuerySet[Fighter]:
    return Fighter.objects.filter(fight=fight_id, name=name).select_related("character", "hireling")


def _bodies(fight: Fight, fighters: Iterable[Fighter]) -> list[tuple[Fighter, Body]]:
    found = []
    for fighter in fighters:
        if body := fighter.body:
            body.campaign = fight.campaign
            found.append((fighter, body))
    return found


def with_gear(fight: Fight) -> list[tuple[Fighter, Body]]:
    """Everyone, for when their sheets will be read."""
    found = of(fight)
    with_items((body for _, body in found if isinstance(body, Character)), packs=False)
    return found


def pursuit_in(fight: Fight, now: state.Fight) -> pursuit.Pursuit | None:
    characters = [
        (fighter.name, body) for fighter, body in with_gear(fight) if isinstance(body, Character)
    ]
    return pursuit.of(now, {name: body.sheet.movement for name, body in characters})


def name_in(fight_id: int, character: Character) -> str | None:
    own = Fighter.objects.filter(fight_id=fight_id, character=character)
    return own.values_list("name", flat=True).first() if character.fighting else None


def name_of(fight: Fight, character: Character) -> str:
    name = name_in(fight.pk, character)
    if name is None:
        raise Illegal(f"{character} is not in this fight.")
    return name


def party_hp(fight: state.Fight | None) -> dict[str, int]:
    return (
        {
            combatant.name: combatant.hp
            for combatant in fight.combatants
            if combatant.side == "party"
        }
        if fight
        else {}
    )


def _party_vitals(fight: state.Fight | None) -> dict[str, Vitals]:
    return (
        {
            combatant.name: Vitals.of(combatant)
            for combatant in fight.combatants
            if combatant.side == "party"
        }
        if fight
        else {}
    )


def write_through(
    fight: Fight, before: state.Fight | None, after: state.Fight, happened: Sequence[Event] = ()
) -> None:
    was, now = _party_vitals(before), _party_vitals(after)
    changed = [name for name in was.keys() | now.keys() if was.get(name) != now.get(name)]
    rows = _named(fight.pk, *changed) if len(changed) == 1 else _all(fight.pk) if changed else ()
    for fighter, body in _bodies(fight, (row for row in rows if row.name in changed)):
        if body.fighting != (fighter.name in now):
            body.fighting = not body.fighting
            speed.save(body, "fighting")
        if fighter.name in now:
            now[fighter.name].save_to(body, felled_by(fighter.name, happened))


def felled_by(name: str, happened: Sequence[Event]) -> str:
    for event in happened:
        if isinstance(event, Attacked) and event.fell and event.target == name:
            return f"Struck down by {event.attacker}"
        if isinstance(event, Struck) and event.fell and event.victim == name and event.cause:
            return f"Felled by {event.cause}"
    return "Fell in a fight"


def check_can_rejoin(fight: Fight, before: state.Fight, after: state.Fight) -> None:
    """While their joining was undone their sheets were free to change."""
    joined = {combatant.name: combatant for combatant in after.combatants[len(before.combatants) :]}
    for fighter, body in of(fight, name__in=joined) if joined else ():
        then = joined[fighter.name]
        same = (body.hp, body.conditions) == (then.hp, then.conditions)
        if isinstance(body, Character):
            here = body.active and not body.away
            same = same and here and _as_joined(as_combatant(body)) == _as_joined(then)
        if not same:
            raise Illegal(f"{body} has changed since then. Add them to the fight afresh.")


def _as_joined(combatant: state.Combatant) -> state.Combatant:
    """Less what joining decides, and what older snapshots did not know of a weapon."""
    weapons = tuple((replace(blow, from_behind=False),) for blow, *_ in combatant.routines)
    return replace(combatant, name="", target="", status="standing", routines=weapons)
