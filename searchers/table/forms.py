from collections.abc import Sequence
from typing import Any

from campaigns import fields
from characters import rolls
from encounters.forms.fights import RevisionForm, typed_damage
from rules import effects
from searchers.table.room import Room, Someone


def choices(some: Sequence[Someone]) -> list[tuple[str, str]]:
    return [(one.key, one.name) for one in some]


class DangerForm(fields.Form):
    who = fields.ticks("Victims", required=True)
    size = fields.chips(
        "It would kill",
        [(size, f"{size}, {dice}") for size, dice in effects.DANGERS.items()],
        initial="person",
    )
    save = fields.tick("A save avoids it")
    name = fields.Line(label="What it is", placeholder="a pit trap", required=False)
    damage = typed_damage()

    def __init__(self, data: Any, room: Room, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.offer("who", choices([one for one in room.everyone if one.hp]))

    def danger(self) -> effects.Effect:
        data = self.cleaned_data
        name = data["name"] or "a danger"
        return effects.Effect(name, effects.DANGERS[data["size"]], save=data["save"])


class GroupRollForm(fields.Form):
    who = fields.ticks("Who", required=True)
    kind = fields.chips("Roll", initial="save")
    modifier = fields.modifier()
    how = fields.chips(
        "How",
        [("open", "Roll openly"), ("secret", "Roll in secret"), ("ask", "Ask the players")],
        initial="open",
    )

    def __init__(self, data: Any, room: Room, who: list[str]) -> None:
        able = [one for one in room.everyone if one.hp]
        super().__init__(data, initial={"who": who or [one.key for one in able if one.is_pc]})
        self.offer("who", choices(able))
        self.offer("kind", rolls.kinds(room.campaign.ruleset).items())


class DiceBoxForm(fields.Form):
    dice = fields.DiceField(label="Dice", error_messages={"required": "Type some, such as 3d6."})
    secret = fields.tick("Secret")


class ReadForm(RevisionForm):
    who = fields.ticks("Targets")

    def __init__(
        self, data: Any, revision: int | None, spell: effects.Spell, targets: Sequence[Someone]
    ) -> None:
        super().__init__(data, revision or 0)
        self.offer("who", choices(targets))
        if spell.whole_room and (spell.danger or spell.puts_out):
            self.initial["who"] = [one.key for one in targets if not one.in_party]
        if revision is None:
            self.drop("revision")


class DrinkForm(fields.Form):
    who = fields.chips("Who drinks it")

    def __init__(self, data: Any, drinkers: Sequence[Someone], holder: Someone | None) -> None:
        super().__init__(data, initial={"who": holder.key if holder else None})
        self.offer("who", [(one.key, f"{one.name}, {one.hp}/{one.max_hp}") for one in drinkers])
