"""Everyone a danger, spell or roll can reach: those in the fight, and the party outside it."""

from collections.abc import Collection
from dataclasses import dataclass

from campaigns.models import Campaign
from characters.models import Character
from characters.sheets import party
from encounters.fights import fighters, fights
from encounters.fights.fighters import Body

GONE = ("withdrew", "removed")


@dataclass(frozen=True)
class Target:
    key: str
    name: str
    level: int
    hp: int
    max_hp: int
    in_party: bool
    in_fight: bool
    body: Body | None
    hidden: bool = False
    save_bonus: int = 0

    @property
    def own_key(self) -> str:
        """The key that they have outside a fight."""
        return f"{'c' if self.is_pc else 'h'}{self.body.pk}" if self.body else self.key

    @property
    def is_pc(self) -> bool:
        return isinstance(self.body, Character)


class Targets:
    def __init__(self, campaign: Campaign, *, for_gm: bool) -> None:
        self.campaign = campaign
        self.fight = fights.running(campaign)
        self.everyone = [target for target in self.fighting() if for_gm or not target.hidden]
        outside: list[tuple[str, Body]] = [
            *(
                (f"c{character.pk}", character)
                for character in party.active(campaign)
                if not character.fighting
            ),
            *(
                (f"h{hireling.pk}", hireling)
                for hireling in campaign.hirelings.filter(hp__gt=0, fighting=False)
            ),
        ]
        self.everyone += [
            Target(
                key,
                body.name,
                body.level,
                body.hp,
                body.max_hp,
                True,
                False,
                body,
                False,
                _to_save(body),
            )
            for key, body in outside
        ]

    def fighting(self) -> list[Target]:
        if self.fight is None:
            return []
        bodies = {fighter.name: body for fighter, body in fighters.of(self.fight)}
        return [
            Target(
                f"f{combatant.name}",
                combatant.name,
                combatant.level_now,
                combatant.hp,
                combatant.max_hp,
                in_party=combatant.side == "party",
                in_fight=True,
                body=bodies.get(combatant.name),
                hidden=combatant.hidden,
                save_bonus=combatant.save_bonus,
            )
            for combatant in self.fight.state().combatants
            if combatant.status not in GONE
        ]

    def picked(self, keys: Collection[str]) -> list[Target]:
        return [target for target in self.everyone if target.key in keys or target.own_key in keys]


def _to_save(body: Body) -> int:
    return sum(condition.to_save for condition in body.conditions)
