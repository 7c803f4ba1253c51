from collections.abc import Sequence
from typing import Any

import msgspec
from django import forms

from campaigns.models import Campaign
from encounters.fights import fighters
from encounters.fights.fighters import Newcomers
from encounters.models import Encounter
from encounters.prepared import prepared
from rules import limits
from rules.effects import Spell
from rules.errors import Illegal
from rules.fight import commands, order, state
from rules.fight.choices import Special
from rules.monsters.stats import Group
from web import fields, merging
from web.merging import MergingForm

SPECIAL = "special:"


class JoinersForm(fields.Form):
    who = fields.ticks("Who takes part")

    def __init__(self, data: Any, campaign: Campaign, *, ticked: bool = False) -> None:
        super().__init__(data, auto_id="joiner-%s")
        self.free = fighters.available(campaign)
        choices = [(f"c{character.pk}", character.name) for character in self.free.characters]
        choices += [(f"h{hireling.pk}", hireling.name) for hireling in self.free.hirelings]
        self.offer("who", choices)
        self.initial["who"] = [key for key, _ in choices] if ticked else []
        self.choices = choices

    def newcomers(self, groups: list[Group]) -> Newcomers:
        who = self.checked()["who"]
        return Newcomers(
            [character for character in self.free.characters if f"c{character.pk}" in who],
            [hireling for hireling in self.free.hirelings if f"h{hireling.pk}" in who],
            groups,
        )


def surprised(data: Any) -> tuple[state.Side, ...]:
    sides: tuple[state.Side, ...] = ("party", "monsters")
    return tuple(side for side in sides if side in data.getlist("surprised"))


def typed_damage(label: str = "Own damage dice") -> fields.Whole:
    return fields.Whole(1, limits.HP, label=label, required=False, placeholder="roll")


def offer_dice(form: fields.Form, spell: Spell | None) -> None:
    """Give the form a field for the spell's dice, if it has any."""
    if spell and (dice := spell.effect.dice):
        form.fields["damage"] = typed_damage(f"Own {dice.bare}")


class AimForm(fields.Form):
    """What the turn's controls hold, before and when they are sent."""

    turn = forms.CharField(required=False)
    target = forms.CharField(required=False, strip=False)
    weapon = fields.Whole(0, limits.ROUTINES, label="Weapon", required=False)
    modifier = fields.modifier()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        """A spell, a breath or turning is picked where weapons are, as SPECIAL and its name."""
        super().__init__(*args, **kwargs)
        picked = str(self.data.get("weapon", ""))
        self.special = picked.removeprefix(SPECIAL) if picked.startswith(SPECIAL) else ""
        if self.special:
            self.data = {**dict(self.data.items()), "weapon": ""}


class AttackForm(AimForm):
    d20 = fields.Whole(1, 20, label="d20", required=False)
    damage = fields.Whole(1, limits.HP, label="Damage", required=False)

    def dice(self) -> commands.OwnDice:
        data = self.checked()
        return commands.OwnDice(data["d20"], data["damage"], data["modifier"] or 0)

    def command(self, by: str = "") -> commands.Attack:
        data = self.checked()
        return commands.Attack(
            target=data["target"],
            weapon=data["weapon"],
            d20=data["d20"],
            damage=data["damage"],
            modifier=data["modifier"] or 0,
            by=by,
        )


class AmountForm(fields.Form):
    amount = fields.Whole(1, limits.HP, label="Hit points")


class NoteForm(fields.Form):
    note = fields.Line(limits.SHORT_NOTE, label="Note", required=False)
    puts_out = fields.tick("They cannot act while it lasts")


class RevisionForm(fields.Form):
    """A dialog that only makes sense for the fight as it was when it was opened."""

    revision = forms.IntegerField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, revision: int) -> None:
        super().__init__(data, initial={"revision": revision})

    def clean_revision(self) -> int:
        revision: int = self.initial["revision"]
        if self.cleaned_data["revision"] != revision:
            self.data = self.data.copy()  # type: ignore[attr-defined]
            self.data["revision"] = revision  # type: ignore[index]
            self.add_error(None, "The fight has moved on since you opened this. Check it again.")
        return revision


class InitiativeForm(RevisionForm):
    reroll = fields.tick("Roll the blanks afresh", "Otherwise they keep the roll shown in grey.")

    def __init__(self, data: Any, revision: int, now: state.Fight) -> None:
        super().__init__(data, revision)
        waiting = sorted(now.order[now.position :], key=lambda place: (place.joined, place.attack))
        self.places = {}
        for place in waiting:
            combatant = now.combatants[place.joined]
            if combatant.standing:
                key = f"place-{place.joined}-{place.attack}"
                self.places[key] = place
                self.fields[key] = fields.Whole(
                    order.INITIATIVE.low,
                    order.INITIATIVE.high,
                    label=f"{combatant.name} #{place.attack + 1}"
                    if combatant.places > 1
                    else combatant.name,
                    required=False,
                    placeholder=str(place.face),
                    initial=place.face if place.typed else None,
                )
        self.order_fields(list(self.places))

    def command(self) -> commands.SetInitiative:
        data = self.cleaned_data
        faces = {(p.name, p.attack): data[key] for key, p in self.places.items() if data[key]}
        return commands.SetInitiative(faces, data["reroll"])


class UnleashForm(RevisionForm):
    targets = fields.ticks("Who is caught", required=True)
    damage = typed_damage()

    def __init__(self, data: Any, revision: int, now: state.Fight, actor: state.Combatant) -> None:
        super().__init__(data, revision)
        others = [
            combatant
            for combatant in now.combatants
            if combatant.present and combatant is not actor
        ]
        self.offer("targets", [(other.name, other.name) for other in others])
        self.initial["targets"] = [combatant.name for combatant in now.opposing(actor)]


class TargetsForm(RevisionForm):
    targets = fields.ticks("Targets")
    spell = forms.CharField(widget=forms.HiddenInput, required=False)

    def __init__(self, data: Any, revision: int, now: state.Fight, special: Special) -> None:
        super().__init__(data, revision)
        seen = [
            combatant.name
            for combatant in now.combatants
            if combatant.present and not combatant.hidden
        ]
        self.offer("targets", [(name, name) for name in seen])
        self.initial = {**self.initial, "targets": list(special.targets), "spell": special.name}
        offer_dice(self, special.spell)


class EncounterForm(MergingForm):
    name = fields.Line(label="Name", placeholder="Guard room", required=False)
    notes = fields.Text(limits.NOTES, label="GM's notes")
    # The versions of the monsters that its editor began from, and has been warned of.
    monsters = forms.CharField(widget=forms.HiddenInput, required=False)

    @classmethod
    def of(cls, data: Any, encounter: Encounter | None) -> "EncounterForm":
        if encounter is None:
            return cls(data)
        initial = {"name": encounter.name, "notes": encounter.notes}
        form = cls(data, initial=initial | {"monsters": _version(prepared.editable(encounter))})
        if not encounter.listed:
            form.drop("name", "notes")
        return form

    def merged(self, mine: Sequence[Group], stored: Sequence[Group]) -> Sequence[Group]:
        """The monsters to save, given that another GM may have saved others meanwhile."""
        opened = self.cleaned_data["monsters"].split()
        if not opened or _version(stored) in opened or list(mine) == list(stored):
            return mine
        if _version(mine) == opened[0]:
            return stored
        self.data = {**dict(self.data.items()), "monsters": f"{opened[0]} {_version(stored)}"}
        theirs = ", ".join(f"{group.count} × {group.monster.name}" for group in stored) or "none"
        raise Illegal(
            f"Someone else changed the monsters meanwhile, to {theirs}. Save again to keep yours."
        )


def _version(groups: Sequence[Group]) -> str:
    return merging.version(msgspec.json.encode(list(groups)).decode())
