from collections.abc import Sequence
from copy import copy
from typing import Any, NamedTuple

from django import forms

from characters.models import Character
from encounters.fights import fighters
from encounters.fights.endings import (
    AT_LARGE,
    OUTCOMES,
    PRISONERS,
    Ending,
    Ways,
    xp_after_drain,
)
from encounters.fights.forms.turns import RevisionForm
from encounters.models import Fight
from rules import limits
from rules.characters import experience
from rules.fight import aftermath
from rules.fight.state import Combatant
from web import fields

FATES = [("carried", "carried out"), ("prisoner", "prisoner"), ("dead", "dead")]
_WAYS = ("flees_to", "routed_to", "surrendered_to")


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
    drained = fields.ticks("The drain lasts")
    keep_survivors = fields.tick(
        "Keep the monsters that got away", "As an encounter, with their wounds and any XP paid."
    )
    routed_to = forms.ChoiceField(required=False)
    surrendered_to = forms.ChoiceField(required=False)
    flees_to = forms.ChoiceField(label="The party flees to", required=False)

    # The outcome that the ticks and fates were drawn for.
    drawn_for = forms.CharField(required=False)

    def __init__(self, data: Any, fight: Fight, ways: Ways | None) -> None:
        self.now = now = fight.state()
        self.pcs = {
            index: combatant for index, combatant in enumerate(now.combatants) if combatant.is_pc
        }
        self.chosen: str = now.outcome or "called off"
        if data is not None and data.get("outcome") in OUTCOMES:
            self.chosen = data["outcome"]
            data = self._following_the_outcome(data)
        super().__init__(data, fight.revision)
        # New ids make new controls, so that the page does not keep the old ones' ticks.
        self.auto_id = f"end-{self.chosen.replace(' ', '-')}-%s"
        bodies = {fighter.name: body for fighter, body in fighters.of(fight)}
        allies = [
            combatant.name
            for combatant in now.side("party")
            if not combatant.is_pc and combatant.hp
        ]
        allies = [name for name in allies if name not in bodies]
        names = [pc.name for pc in self.pcs.values()]
        drains = [
            (pc.name, _drain_in_words(pc, body))
            for pc in self.pcs.values()
            if pc.drained and isinstance(body := bodies.get(pc.name), Character)
        ]
        self.initial = {
            **self.initial,
            "outcome": self.chosen,
            "defeated": self._defeated(self.chosen),
            "sharers": names,
            "hired": allies,
            "drained": [name for name, _ in drains],
        }
        self.offer(
            "defeated",
            [
                (combatant.name, f"{combatant.name} ({now.status_word(combatant)})")
                for combatant in now.side("monsters")
            ],
        )
        self.offer("sharers", [(name, name) for name in names])
        self.offer("hired", [(name, name) for name in allies])
        self.offer("drained", drains)
        needed = {"hired": allies, "drained": drains}
        self.drop(*(name for name in needed if not needed[name]))
        self.offer_ways(ways)
        self.add_sharer_fields()
        self.fight = fight
        self.pursuit = fighters.pursuit_in(fight, now) if self.chosen == "fled" else None

    def offer_ways(self, ways: Ways | None) -> None:
        """Asks where the survivors go, of which there are only some in each fight."""
        left = aftermath.survivors(self.now, self.chosen, self._defeated(self.chosen))
        if ways is None:
            self.drop(*_WAYS)
            self.initial["keep_survivors"] = aftermath.party_is_gone(self.now, self.chosen)
            if not (left.routed or left.staying):
                self.drop("keep_survivors")
            return
        self.drop("keep_survivors")
        held = [] if ways.on_the_road else [(PRISONERS, "Prisoners, in this room")]
        choices = [(AT_LARGE, "At large"), *held, *ways.rooms]
        for name, verb, monsters, usual in (
            ("routed_to", "Routed", left.routed, AT_LARGE),
            ("surrendered_to", "Surrendered", left.surrendered, PRISONERS if held else AT_LARGE),
        ):
            self.fields[name].label = f"{verb}: {aftermath.roll_call(self.now, monsters)}"
            self._ask(name, choices if monsters else (), usual)
        self._ask("flees_to", ways.exits if self.chosen == "fled" else (), ways.way_back)

    def _ask(self, name: str, choices: Sequence[tuple[Any, Any]], usual: str) -> None:
        if not choices:
            self.drop(name)
            return
        self.offer(name, choices)
        self.initial[name] = usual
        # A change of outcome can bring in a question that the post knew nothing of.
        if self.is_bound and not self.data.get(name):
            data: Any = copy(self.data)
            data[name] = usual
            self.data = data

    @property
    def about_survivors(self) -> list[forms.BoundField]:
        return [self[name] for name in (*_WAYS, "keep_survivors") if name in self.fields]

    def _defeated(self, outcome: str) -> list[str]:
        return [combatant.name for combatant in aftermath.defeated(self.now, outcome)]

    def _following_the_outcome(self, data: Any) -> Any:
        """Ticks and fates that were left as they were drawn become those of the new outcome."""
        was = data.get("drawn_for")
        if was not in OUTCOMES or was == self.chosen:
            return data
        data = data.copy()
        ticked, old = set(data.getlist("defeated")), set(self._defeated(was))
        data.setlist(
            "defeated", sorted(ticked - old | set(self._defeated(self.chosen)) - (old - ticked))
        )
        old_fate, new_fate = (
            aftermath.default_fate(self.now, outcome) for outcome in (was, self.chosen)
        )
        if old_fate != new_fate:
            data["keep_survivors"] = "on" if aftermath.party_is_gone(self.now, self.chosen) else ""
        for index in self.pcs:
            if data.get(f"fate{index}", old_fate) == old_fate:
                data[f"fate{index}"] = new_fate
        return data

    def add_sharer_fields(self) -> None:
        helpless = aftermath.helpless(self.now, self.chosen)
        self.usual_fate = aftermath.default_fate(self.now, self.chosen)
        self.left_behind = bool(helpless) and self.usual_fate != "carried"
        shares = self.shares()
        for index, pc in self.pcs.items():
            due = shares.each if pc.name in self.ticked("sharers") else 0
            self.fields[f"xp{index}"] = fields.Whole(
                0, limits.XP_AWARD, label=f"XP for {pc.name}", required=False, placeholder=str(due)
            )
            if pc in helpless:
                self.fields[f"fate{index}"] = forms.ChoiceField(
                    label=f"Fate of {pc.name}",
                    choices=FATES,
                    initial=self.usual_fate,
                    required=False,
                )

    def ticked(self, name: str) -> list[str]:
        return list(self[name].value() or [])

    @property
    def total(self) -> int:
        beaten = [
            combatant
            for combatant in self.now.side("monsters")
            if combatant.name in self.ticked("defeated")
        ]
        return aftermath.xp_for(self.now, beaten)

    def shares(self) -> experience.Shares:
        sharers = [pc for pc in self.pcs.values() if pc.name in self.ticked("sharers")]
        return experience.split(self.total, len(sharers))

    def sharer_rows(self) -> list[Sharer]:
        return [
            Sharer(
                pc.name,
                pc.name in self.ticked("sharers"),
                self[f"xp{index}"],
                self[f"fate{index}"] if f"fate{index}" in self.fields else None,
            )
            for index, pc in self.pcs.items()
        ]

    def ending(self) -> Ending:
        data, even = self.cleaned_data, self.shares()
        shares, fates = {}, {}
        for index, pc in self.pcs.items():
            due = even.each if pc.name in data["sharers"] else 0
            shares[pc.name] = due if data[f"xp{index}"] is None else data[f"xp{index}"]
            fates[pc.name] = data.get(f"fate{index}", "carried") or self.usual_fate
        return Ending(
            outcome=data["outcome"],
            defeated=data["defeated"],
            shares=shares,
            left_over=max(0, self.total - sum(shares.values())),
            fates=fates,
            hired=data.get("hired", ()),
            keep_survivors=data.get("keep_survivors", False),
            drained=data.get("drained", ()),
            **{name: data[name] for name in _WAYS if name in data},
        )


def _drain_in_words(combatant: Combatant, character: Character) -> str:
    level, max_hp = aftermath.after_drain(combatant)
    return f"{combatant.name}: level {level}, {max_hp} hp, {xp_after_drain(character, level):,} XP"
