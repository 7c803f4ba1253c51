"""Keeping sheets and hirelings in step with a fight: there is one hp for each, not two."""

from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from campaigns import sql
from campaigns.models import Campaign
from characters import party
from characters.models import Character
from encounters.models import Fight, Fighter, Hireling
from rules.errors import Illegal
from rules.events import Attacked, Event, Struck
from rules.fight import joining, state
from rules.fight.commands import Join
from rules.monsters import Group

Body = Character | Hireling


@dataclass(frozen=True)
class Newcomers:
    characters: Sequence[Character] = ()
    hirelings: Sequence[Hireling] = ()
    groups: Sequence[Group] = ()

    def command(self) -> Join:
        hired = [
            Group(replace(one.stats, name=one.name, hp=(one.max_hp,)), ally=True, hp_left=(one.hp,))
            for one in self.hirelings
        ]
        members = tuple(joining.member(character.sheet) for character in self.characters)
        return Join(members, (*hired, *self.groups))

    def enlist(self, fight: Fight, joined: Sequence[state.Combatant]) -> None:
        """`joined` are the combatants that `command` made, in its order."""
        names = (one.name for one in joined)
        Fighter.objects.bulk_create(
            [Fighter(fight=fight, name=next(names), character=one) for one in self.characters]
            + [Fighter(fight=fight, name=next(names), hireling=one) for one in self.hirelings]
        )


def available(campaign: Campaign, against: Sequence[Group] = ()) -> Newcomers:
    """Everyone who could step into a fight now."""
    return Newcomers(
        list(party.active(campaign).filter(hp__gt=0, fighting=False)),
        list(campaign.hirelings.filter(hp__gt=0, fighting=False)),
        against,
    )


def of(fight: Fight, **which: object) -> list[tuple[Fighter, Body]]:
    found = []
    for fighter in fight.fighters.filter(**which).select_related("character", "hireling"):
        if body := fighter.body:
            body.campaign = fight.campaign
            found.append((fighter, body))
    return found


def name_in(fight_id: int, character: Character) -> str | None:
    query = "SELECT name FROM encounters_fighter WHERE fight_id = %s AND character_id = %s"
    found = sql.rows(query, fight_id, character.pk) if character.fighting else []
    return found[0][0] if found else None


def name_of(fight: Fight, character: Character) -> str:
    name = name_in(fight.pk, character)
    if name is None:
        raise Illegal(f"{character} is not in this fight.")
    return name


def party_hp(fight: state.Fight | None) -> dict[str, int]:
    return {one.name: one.hp for one in fight.combatants if one.side == "party"} if fight else {}


def write_through(
    fight: Fight, before: state.Fight | None, after: state.Fight, happened: Sequence[Event] = ()
) -> None:
    was, now = party_hp(before), party_hp(after)
    changed = [name for name in was.keys() | now.keys() if was.get(name) != now.get(name)]
    for fighter, body in of(fight, name__in=changed) if changed else ():
        if body.fighting != (fighter.name in now):
            body.fighting = not body.fighting
            body.save(update_fields=["fighting"])
        if fighter.name in now and now[fighter.name] != body.hp:
            body.save_hp(now[fighter.name], felled_by(fighter.name, happened))


def felled_by(name: str, happened: Sequence[Event]) -> str:
    for event in happened:
        if isinstance(event, Attacked) and event.fell and event.target == name:
            return f"Struck down by {event.attacker}"
        if isinstance(event, Struck) and event.fell and event.victim == name and event.cause:
            return f"Felled by {event.cause}"
    return "Fell in a fight"


def check_can_rejoin(fight: Fight, before: state.Fight, after: state.Fight) -> None:
    """While their joining was undone their sheets were free to change."""
    joined = {one.name: one for one in after.combatants[len(before.combatants) :]}
    for fighter, body in of(fight, name__in=joined) if joined else ():
        then = joined[fighter.name]
        same = body.hp == then.hp
        if isinstance(body, Character):
            now = replace(joining.member(body.sheet), name=then.name, target=then.target)
            same = body.active and now == then
        if not same:
            raise Illegal(f"{body} has changed since then. Add them to the fight afresh.")
