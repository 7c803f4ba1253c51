from collections.abc import Sequence
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.text import capfirst
from msgspec.structs import replace

from characters.sheets import rolls
from encounters.fights.forms.turns import RevisionForm, typed_damage
from readers import condition_words, dice_box
from rules import conditions, effects, limits
from rules.dice import Dice
from rules.errors import Refusal
from table.actions import checks
from table.actions.targets import Target, Targets
from web import fields


def choices(some: Sequence[Target]) -> list[tuple[str, str]]:
    return [(combatant.key, combatant.name) for combatant in some]


class DangerForm(fields.Form):
    who = fields.ticks("Victims", required=True)
    size = fields.chips(
        "It would kill",
        [(size, f"{size}, {dice}") for size, dice in effects.DANGERS.items()],
        initial="person",
    )
    dice = fields.DiceField(label="Damage")
    save = fields.tick("A save avoids it")
    name = fields.Line(label="What it is", placeholder="a pit trap", required=False)
    damage = typed_damage()
    # The room whose text it was opened from.
    room = forms.IntegerField(min_value=1, required=False, widget=forms.HiddenInput)

    def __init__(self, data: Any, present: Targets, initial: dict[str, Any]) -> None:
        super().__init__(data, initial=initial)
        self.offer("who", choices([target for target in present.everyone if target.hp]))
        self.drop("size" if self["dice"].value() else "dice")

    def danger(self) -> effects.Effect:
        data = self.cleaned_data
        name = data["name"] or "a danger"
        damage = data.get("dice") or effects.DANGERS[data["size"]]
        return effects.Effect(name, damage, save=data["save"])


class ConditionForm(fields.Form):
    who = fields.ticks("Who", required=True)
    typed = fields.Line(
        limits.SHORT_NOTE, "asleep 3 rounds", label="Or type one", required=False,
        help_text="Such as “poisoned 1 day”, “cursed −2 to hit” or “burning 1d6 a round”.",
    )  # fmt: skip
    # The button of the short list that was pressed.
    common = forms.CharField(required=False)
    puts_out = fields.tick("They cannot act while it lasts")
    secret = fields.tick("Secret from the players")

    def __init__(self, data: Any, present: Targets, who: list[str]) -> None:
        super().__init__(data, initial={"who": [target.key for target in present.picked(who)]})
        self.offer(
            "who",
            choices([target for target in present.everyone if target.hp or target.is_pc]),
        )
        self.short_list = conditions.COMMON

    def condition(self) -> tuple[conditions.Condition, Dice | None]:
        data = self.cleaned_data
        condition, duration = condition_words.parse(data["common"] or data["typed"])
        puts_out = condition.puts_out or data["puts_out"]
        return replace(condition, puts_out=puts_out, secret=data["secret"]), duration


class GroupRollForm(fields.Form):
    who = fields.ticks("Who", required=True)
    kind = fields.chips("Roll", initial="save")
    modifier = fields.modifier()
    how = fields.chips(
        "How",
        [("secret", "Roll in secret"), ("open", "Roll openly"), ("ask", "Ask the players")],
        initial="secret",
    )

    def __init__(self, data: Any, present: Targets, link: QueryDict) -> None:
        """`link` is the query that opened it, which may say who, what kind and how."""
        able = [target for target in present.everyone if target.hp]
        who = link.getlist("who") or [target.key for target in able if target.is_pc]
        super().__init__(data, initial=link.dict() | {"who": who})
        self.offer("who", choices(able))
        self.offer("kind", rolls.kinds(present.campaign.ruleset).items())


class CheckForm(fields.Form):
    kind = fields.chips("What they try", initial="listen")
    typed = fields.Line(label="Or something else", placeholder="climb the wall", required=False)
    who = fields.ticks("Who", required=True)
    modifier = fields.modifier()
    how = fields.chips(
        "How",
        [
            ("usual", "In secret, unless forcing a door"),
            ("secret", "In secret"),
            ("open", "Openly"),
            ("ask", "Ask the players"),
        ],
        initial="usual",
    )

    def __init__(self, data: Any, present: Targets) -> None:
        able = [target for target in present.everyone if target.hp and target.in_party]
        super().__init__(data, initial={"who": [target.key for target in able if target.is_pc]})
        self.offer("who", choices(able))
        kinds = rolls.kinds(present.campaign.ruleset)
        tasks = [(key, task.label) for key, task in checks.TASKS.items()]
        self.offer("kind", [*tasks, *((key, capfirst(name)) for key, name in kinds.items())])

    def clean(self) -> None:
        """Listening is picked to begin with, so what is typed beside it is a save of its own."""
        if self.cleaned_data.get("typed") and self.cleaned_data.get("kind") == "listen":
            self.cleaned_data["kind"] = "save"


class DiceBoxForm(fields.Form):
    dice = forms.CharField(label="Dice", error_messages={"required": "Type some, such as 3d6."})
    openly = fields.tick("Openly")

    def clean_dice(self) -> Dice | None:
        """None for a question. `asked` has all that was meant."""
        try:
            self.asked = dice_box.read(self.cleaned_data["dice"])
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        return self.asked.dice if isinstance(self.asked, dice_box.Throw) else None


class ReadForm(RevisionForm):
    who = fields.ticks("Targets")

    def __init__(
        self,
        data: Any,
        revision: int | None,
        spell: effects.Spell,
        targets: Sequence[Target],
        suggested: Sequence[Target] | None = None,
    ) -> None:
        super().__init__(data, revision or 0)
        self.offer("who", choices(targets))
        if suggested is not None:
            self.initial["who"] = [target.key for target in suggested]
        elif spell.whole_room and spell.hostile:
            self.initial["who"] = [target.key for target in targets if not target.in_party]
        if revision is None:
            self.drop("revision")


class DrinkForm(fields.Form):
    who = fields.chips("Who drinks it")

    def __init__(self, data: Any, drinkers: Sequence[Target], holder: Target | None) -> None:
        super().__init__(data, initial={"who": holder.key if holder else None})
        self.offer(
            "who",
            [
                (drinker.key, f"{drinker.name}, {drinker.hp}/{drinker.max_hp}")
                for drinker in drinkers
            ],
        )
