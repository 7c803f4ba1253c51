from decimal import Decimal
from typing import Any

import msgspec
from django import forms
from msgspec.structs import replace

from campaigns import fields
from campaigns.models import Membership
from characters.models import Item, Spell
from characters.things import Thing, magic_thing
from rules import effects, limits

# The pack's own refusal says what would fit, which is more use than a range.
ANY_COUNT = 10**12
OTHER = "other"
SPELL_FIELDS = ("spell_name", "level", "fighting", "whole_room", "danger", "save", "puts_out")


class ThingForm(fields.Form):
    """A new item. The stylesheet shows only the fields of the chosen kind."""

    kind = fields.chips("Kind", Item.Kind.choices, initial="gear")
    spell = forms.ChoiceField(label="Spell", required=False)
    spell_name = fields.Line(limits.NAME - len("Scroll of "), label="Spell's name", required=False)
    level = fields.Whole(1, limits.SPELL_LEVEL, label="Level", required=False, placeholder="1")
    fighting = fields.tick("Fighting spell", "Lasts the fight instead of the day.")
    whole_room = fields.tick("Whole room", "Instead of one target per level.")
    danger = forms.ChoiceField(
        label="Damage",
        required=False,
        choices=[("", "none"), *((size, str(dice)) for size, dice in effects.DANGERS.items())],
    )
    save = fields.tick("A save avoids it")
    puts_out = fields.tick("Puts its targets out")
    healing = fields.DiceField(label="Heals", required=False, help_text="A potion: 1d8 if blank.")
    name = fields.Line(label="Name", required=False)
    count = fields.Whole(0, ANY_COUNT, label="How many", required=False, placeholder="1")
    value = fields.Gold(label="Worth each, gp", required=False)

    def __init__(self, data: Any, seat: Membership) -> None:
        super().__init__(data)
        # Only a GM changes XP, so what a player writes in is worth none.
        self.earns_xp = seat.is_gm or seat.campaign.ruleset.switches.treasure_xp == "off"
        if not self.earns_xp:
            self.fields["value"].help_text = "Only treasure from the GM gives XP."
        self.spells = {str(spell.pk): spell for spell in Spell.objects.all()}
        listed = [(pk, str(spell)) for pk, spell in self.spells.items()]
        self.offer("spell", [*listed, (OTHER, "Another spell…")] if seat.is_gm else listed)
        if not seat.is_gm:
            self.drop(*SPELL_FIELDS)

    def clean(self) -> None:
        data = self.cleaned_data
        if data.get("kind") in ("gear", "tiny") and data.get("name") == "":
            self.add_error("name", "Give it a name.")
        if data.get("kind") in ("scroll", "book"):
            if data.get("spell") == "":
                self.add_error("spell", "Pick its spell.")
            elif data.get("spell") == OTHER and data.get("spell_name") == "":
                self.add_error("spell_name", "Name the spell.")

    def magic(self) -> effects.Spell:
        data = self.cleaned_data
        if data["spell"] != OTHER:
            return self.spells[data["spell"]].rules()
        return effects.Spell(
            data["spell_name"],
            data["level"] or 1,
            data["fighting"],
            data["whole_room"],
            data["save"],
            msgspec.convert(data["danger"], effects.DangerSize) if data["danger"] else None,
            data["healing"],
            data["puts_out"],
        )

    def thing(self) -> Thing:
        data = self.cleaned_data
        if data["kind"] in ("scroll", "book"):
            thing = magic_thing(self.magic(), book=data["kind"] == "book")
        elif data["kind"] == "potion":
            thing = Thing("Healing potion", "potion", healing=str(data["healing"] or ""))
        else:
            thing = Thing(data["name"], data["kind"])
        return replace(
            thing,
            name=data["name"] or thing.name,
            count=1 if data["count"] is None else data["count"],
            value=data["value"],
            earns_xp=self.earns_xp,
        )


class ChangeItemForm(fields.Form):
    name = fields.Line(label="Name")
    count = fields.Whole(0, ANY_COUNT, label="How many", show_hidden_initial=True)
    value = fields.Gold(label="Worth each, gp", required=False)
    earns_xp = forms.BooleanField(
        label="Gives XP when brought home", required=False, show_hidden_initial=True
    )

    def __init__(self, data: Any, seat: Membership, item: Item) -> None:
        super().__init__(data, initial={name: getattr(item, name) for name in self.base_fields})
        self.item = item
        xp_at_stake = seat.campaign.ruleset.switches.treasure_xp != "off"
        self.capped = xp_at_stake and item.earns_xp and not seat.is_gm
        if not item.tiny:
            self.drop("count")
        if not (seat.is_gm and xp_at_stake):
            self.drop("earns_xp")

    def thing(self) -> Thing:
        changes = dict(self.cleaned_data)
        # Left untouched, these must not undo a gift or an award made while the form was open.
        for name in {"count", "earns_xp"}.difference(self.changed_data):
            changes.pop(name, None)
        return replace(Thing.of(self.item), **changes)

    def clean(self) -> None:
        if self.capped and not self.errors:
            thing = self.thing()
            if Decimal(thing.count) * thing.value > self.item.worth:
                raise forms.ValidationError(
                    "This will give XP, so only the GM can raise its worth. "
                    "Add your own finds as a new item."
                )


class CountForm(fields.Form):
    count = fields.Whole(1, ANY_COUNT, label="How many", required=False)


class MoveForm(CountForm):
    to = forms.CharField(label="To", error_messages={"required": "Pick who gets it."})
