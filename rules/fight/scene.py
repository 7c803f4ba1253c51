"""A fight while a command is changing it, with the dice and the events so far."""

from rules.dice import Roller
from rules.errors import Illegal
from rules.events import Event
from rules.fight.state import Combatant, Fight


class Scene:
    __slots__ = ("by_name", "events", "fight", "returned", "roller", "ruleset")

    def __init__(self, fight: Fight, roller: Roller) -> None:
        self.fight = fight
        self.roller = roller
        self.ruleset = fight.ruleset
        self.by_name = {combatant.name: combatant for combatant in fight.combatants}
        self.events: list[Event] = []
        # Those on their feet again, for `order.settle` to find places for.
        self.returned: list[Combatant] = []

    def find(self, name: str) -> Combatant:
        combatant = self.by_name.get(name)
        if combatant is None or combatant.status == "removed":
            raise not_here(name)
        return combatant

    def find_seen(self, name: str) -> Combatant:
        """A hidden monster is refused in the same words as a name that is not there."""
        combatant = self.find(name)
        if combatant.hidden:
            raise not_here(name)
        return combatant

    def find_monster(self, name: str) -> Combatant:
        combatant = self.find(name)
        if combatant.side != "monsters":
            raise Illegal(f"{name} is one of the party.")
        return combatant


def not_here(name: str) -> Illegal:
    return Illegal(f"There is no {name} in this fight.")
