from typing import Any, NamedTuple

from django import forms

from campaigns import fields
from encounters.endings import OUTCOMES, Ending
from encounters.forms.fights import RevisionForm
from encounters.models import Fight
from rules import experience, limits
from rules.fight import aftermath

FATES = [("carried", "carried out"), ("prisoner", "prisoner"), ("dead", "dead")]


class Sharer(NamedTuple):
    name: str
    shares: bool
    xp: forms.BoundField
    fate: forms.BoundField | None


class EndForm(RevisionForm):
    outcome = fields.chips("Outcome", [(key, key) for key in OUTCOMES])
    defeated = fields.ticks("Counts as defeated")
    sharers = fields.ticks("Who shares")
    hired = fields.ticks("Stays with the party")
    keep_survivors = fields.tick(
        "Keep the monsters that got away", "As an encounter, with their wounds and any XP paid."
    )

    def __init__(self, data: Any, fight: Fight) -> None:
        super().__init__(data, fight.revision)
        self.now = now = fight.state()
        self.pcs = {index: one for index, one in enumerate(now.combatants) if one.is_pc}
        linked = fight.fighters.filter(hireling__isnull=False).values_list("name", flat=True)
        allies = [one.name for one in now.side("party") if not one.is_pc and one.hp]
        allies = [name for name in allies if name not in linked]
        names = [one.name for one in self.pcs.values()]
        self.initial = {
            **self.initial,
            "outcome": now.outcome or "called off",
            "defeated": [one.name for one in aftermath.defeated(now)],
            "sharers": names,
            "hired": allies,
        }
        self.offer(
            "defeated",
            [(one.name, f"{one.name} ({now.status_word(one)})") for one in now.side("monsters")],
        )
        self.offer("sharers", [(name, name) for name in names])
        self.offer("hired", [(name, name) for name in allies])
        if not allies:
            self.drop("hired")
        if not aftermath.survivors(now):
            self.drop("keep_survivors")
        self.add_sharer_fields()

    def add_sharer_fields(self) -> None:
        helpless = aftermath.helpless(self.now)
        self.left_behind = bool(helpless) and aftermath.default_fate(self.now) != "carried"
        shares = self.shares()
        for index, one in self.pcs.items():
            due = shares.each if one.name in self.ticked("sharers") else 0
            self.fields[f"xp{index}"] = fields.Whole(
                0, limits.XP_AWARD, label=f"XP for {one.name}", required=False, placeholder=str(due)
            )
            if one in helpless:
                self.fields[f"fate{index}"] = forms.ChoiceField(
                    label=f"Fate of {one.name}",
                    choices=FATES,
                    initial=aftermath.default_fate(self.now),
                )

    def ticked(self, name: str) -> list[str]:
        return list(self[name].value() or [])

    @property
    def total(self) -> int:
        beaten = [one for one in self.now.side("monsters") if one.name in self.ticked("defeated")]
        return aftermath.xp_for(self.now, beaten)

    def shares(self) -> experience.Shares:
        sharers = [one for one in self.pcs.values() if one.name in self.ticked("sharers")]
        return experience.split(self.total, len(sharers))

    def sharer_rows(self) -> list[Sharer]:
        return [
            Sharer(
                one.name,
                one.name in self.ticked("sharers"),
                self[f"xp{index}"],
                self[f"fate{index}"] if f"fate{index}" in self.fields else None,
            )
            for index, one in self.pcs.items()
        ]

    def ending(self) -> Ending:
        data, even = self.cleaned_data, self.shares()
        shares, fates = {}, {}
        for index, one in self.pcs.items():
            due = even.each if one.name in data["sharers"] else 0
            shares[one.name] = due if data[f"xp{index}"] is None else data[f"xp{index}"]
            fates[one.name] = data.get(f"fate{index}", "carried")
        return Ending(
            outcome=data["outcome"],
            defeated=data["defeated"],
            shares=shares,
            left_over=max(0, self.total - sum(shares.values())),
            fates=fates,
            hired=data.get("hired", ()),
            keep_survivors=data.get("keep_survivors", False),
        )
