import re
from decimal import Decimal
from typing import Any

import msgspec
from django import forms
from django.utils.text import capfirst
from msgspec.structs import replace

from campaigns.models import Membership
from characters.items import treasure
from characters.models import Item
from characters.spells import spell_list
from rules import dice, effects, limits
from rules.errors import Refusal
from rules.items import money, wielding
from rules.items.gear import split_bonus
from rules.items.treasure import Find, of_spell
from rules.kits import Kit, Words, keys
from web import fields

# The pack's own refusal says what would fit, which is more use than a range.
ANY_COUNT = 10**12
OTHER = "other"
SPELL_FIELDS = ("spell_name", "level", "fighting", "whole_room", "danger", "save", "puts_out")


class NewItemsForm(fields.Form):
    """New items: a typed list, or one in detail, of which only its kind's fields are shown."""

    finds = fields.Line(limits.NOTES, label="What is there?", required=False)
    kind = fields.chips("Kind", Item.Kind.choices, initial="gear", required=False)
    spell = forms.ChoiceField(label="Spell", required=False)
    spell_name = fields.Line(limits.NAME - len("Scroll of "), label="Spell's name", required=False)
    level = fields.Whole(1, limits.SPELL_LEVEL, label="Level", required=False, placeholder="1")
    fighting = fields.tick("Fighting spell", "Lasts the fight instead of the day.")
    whole_room = fields.tick("Whole room", "Instead of one target per level.")
    danger = forms.ChoiceField(
        label="Damage",
        required=False,
        choices=[("", "none"), *((size, str(die)) for size, die in effects.DANGERS.items())],
    )
    save = fields.tick("A save avoids it")
    puts_out = fields.tick("Its targets cannot act while it lasts")
    healing = fields.DiceField(label="Heals", required=False, help_text="A potion: 1d8 if blank.")
    name = fields.Line(label="Name", required=False)
    count = fields.Whole(0, ANY_COUNT, label="How many", required=False, placeholder="1")
    value = fields.Gold(label="Worth each, gp", required=False)

    def __init__(self, data: Any, seat: Membership) -> None:
        super().__init__(data)
        self.campaign, self.words = seat.campaign, seat.campaign.words
        # Only a GM changes XP, so what a player writes in is worth none, under any switch.
        self.earns_xp, self.by_player = seat.is_gm, not seat.is_gm
        if not seat.is_gm and seat.campaign.ruleset.switches.treasure_xp != "off":
            self.fields["finds"].help_text = "Only treasure from the GM gives XP."
        self.fields["finds"].widget.attrs["placeholder"] = treasure.example(self.words)
        self.fields["value"].label = f"Worth each, {self.words.coin}"
        self.fields["healing"].help_text = f"A {self.words.potion}: 1d8 if blank."
        self.offer("kind", _kinds(self.words))
        self.fields["kind"].error_messages["invalid_choice"] = "Select a valid choice."
        self.spells = {str(spell.pk): spell for spell in spell_list.rows(seat.campaign)}
        listed = [(pk, str(spell)) for pk, spell in self.spells.items()]
        self.offer("spell", [*listed, (OTHER, "Another spell…")] if seat.is_gm else listed)
        if not seat.is_gm:
            self.drop(*SPELL_FIELDS)

    @property
    def details(self) -> list[forms.BoundField]:
        return [field for field in self if field.name != "finds"]

    @property
    def detailed(self) -> bool:
        """Whether anything was entered for one in detail."""
        plain = self.data.get("kind", "gear") in ("", "gear")
        return not plain or any(self.data.get(name) for name in ("name", "count", "value"))

    def clean_finds(self) -> list[Find]:
        # A line break parts two things, and the field's own cleaning would join them.
        typed = self.data.get("finds", "")
        if not typed.strip() and self.detailed:
            return []
        try:
            return treasure.read(typed, self.words)
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal

    def clean(self) -> None:
        data = self.cleaned_data
        if not self.detailed:
            return
        if data.get("kind") == "":
            data["kind"] = "gear"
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

    def find(self) -> Find:
        data = self.cleaned_data
        if data["kind"] in ("scroll", "book"):
            thing = of_spell(self.magic(), book=data["kind"] == "book", words=self.words)
        elif data["kind"] == "potion":
            thing = Find(self.words.healing_potion, "potion", healing=data["healing"] or None)
        else:
            thing = Find(data["name"], data["kind"])
        return replace(
            thing,
            name=data["name"] or thing.name,
            count=1 if data["count"] is None else data["count"],
            value=data["value"],
            earns_xp=self.earns_xp,
        )

    def treasures(self) -> list[Find]:
        """To be found later."""
        listed = [replace(find, earns_xp=self.earns_xp) for find in self.cleaned_data["finds"]]
        return [*listed, self.find()] if self.detailed else listed

    def rolled(self) -> list[Find]:
        finds = [treasure.rolled(find, self.campaign, dice.fair()) for find in self.treasures()]
        return list(map(self._written_in, finds)) if self.by_player else finds

    def _written_in(self, find: Find) -> Find:
        if find.kind == "gear" and _arms_named(self.campaign.ruleset.kit, find.name):
            return replace(find, kit_key=keys.WRITTEN_IN, bonus=0)
        return find


def _arms_named(kit: Kit, name: str) -> str:
    key = keys.named(kit, name)
    return key if wielding.can_be_worn(kit, key) else ""


def _kinds(words: Words) -> list[tuple[str, str]]:
    named = {"potion": words.healing_potion, "scroll": capfirst(words.scroll)}
    if words.book != Words().book:
        named["book"] = capfirst(words.book)
    return [(key, named.get(key, str(label))) for key, label in Item.Kind.choices]


class ChangeItemForm(fields.Form):
    name = fields.Line(label="Name")
    count = fields.Whole(0, ANY_COUNT, label="How many", show_hidden_initial=True)
    value = fields.Gold(label="Worth each, gp", required=False)
    earns_xp = forms.BooleanField(
        label="Gives XP when brought home", required=False, show_hidden_initial=True
    )
    kit_key = forms.ChoiceField(label="What it is", required=False, show_hidden_initial=True)

    def __init__(self, data: Any, seat: Membership, item: Item) -> None:
        item.take_keys()
        super().__init__(data, initial={name: getattr(item, name) for name in self.base_fields})
        self.item = item
        xp_at_stake = seat.campaign.ruleset.switches.treasure_xp != "off"
        self.fields["value"].label = f"Worth each, {seat.campaign.words.coin}"
        self.by_player = not seat.is_gm
        self.capped = xp_at_stake and item.earns_xp and self.by_player
        kinds = keys.labels(seat.campaign.ruleset.kit)
        if item.kit_key == keys.WRITTEN_IN:
            kinds[item.kit_key] = "written in by a player: not worn or sold"
        elif item.kit_key:
            kinds.setdefault(item.kit_key, "something that this kit lacks")
        self.offer("kit_key", [("", "as its name says"), *kinds.items()])
        if item.kind != Item.Kind.GEAR or item.wearer_id or self.by_player:
            self.drop("kit_key")
        if item.truth:
            self.drop("value")
        if not item.tiny:
            self.drop("count")
        if not (seat.is_gm and xp_at_stake):
            self.drop("earns_xp")

    def clean_name(self) -> str:
        item, name = self.item, str(self.cleaned_data["name"])
        if self.by_player and name != item.name and item.kind == Item.Kind.GEAR:
            if split_bonus(name)[1] not in (0, item.bonus or split_bonus(item.name)[1]):
                raise forms.ValidationError("Only the GM can change an enchantment.")
            arms = _arms_named(item.campaign.ruleset.kit, name)
            if arms and item.kit_key not in (arms, keys.WRITTEN_IN):
                raise forms.ValidationError("Only the GM can make it another weapon or armour.")
        return name

    def find(self) -> Find:
        changes = dict(self.cleaned_data)
        # Left untouched, these must not undo a gift or an award made while the form was open.
        for name in {"count", "earns_xp", "kit_key"}.difference(self.changed_data):
            changes.pop(name, None)
        item, name = self.item, changes["name"]
        if name != item.name and item.kind == Item.Kind.GEAR:
            changes["bonus"] = split_bonus(name)[1]
            if not item.wearer_id and not (self.by_player and item.kit_key == keys.WRITTEN_IN):
                kit = item.campaign.ruleset.kit
                key = keys.after_renaming(kit, item.kit_key, item.name, name)
                changes.setdefault("kit_key", key)
        thing = replace(item.as_find(), **changes)
        # What a player makes of it gives no XP, should the switch be turned on later.
        inflated = self.by_player and thing.worth > self.item.worth
        return replace(thing, earns_xp=False) if inflated else thing

    def clean(self) -> None:
        if self.capped and not self.errors and self.find().worth > self.item.worth:
            raise forms.ValidationError(
                "This will give XP, so only the GM can raise its worth. "
                "Add your own finds as a new item."
            )


class CountForm(fields.Form):
    count = fields.Whole(1, ANY_COUNT, label="How many", required=False)


def quote() -> forms.DecimalField:
    """A price as the page showed it, sent back so that a change since can be noticed."""
    return forms.DecimalField(
        label="Price", widget=forms.HiddenInput, required=False, max_digits=24, decimal_places=2
    )


class MoveForm(CountForm):
    to = forms.CharField(label="To", error_messages={"required": "Pick who gets it."})
    quoted = quote()


class MoneyForm(fields.Form):
    amount = fields.Line(label="How much", required=False)
    to = forms.CharField(label="To", error_messages={"required": "Pick who gets it."})

    def __init__(self, data: Any, words: Words) -> None:
        super().__init__(data)
        self.words = words

    def clean_amount(self) -> tuple[Decimal, str] | None:
        """The sum, and the coin that it was given in."""
        typed = self.cleaned_data["amount"]
        if not typed:
            return None
        if read := _sum_of(typed, self.words):
            return read
        example = "12, 0.5 or 30 sp" if self.words.coin == money.GOLD else "12 or 0.5"
        raise forms.ValidationError(f"“{typed[:20]}” is not a sum. Write it like {example}.")


def _sum_of(typed: str, words: Words) -> tuple[Decimal, str] | None:
    bare = re.sub(rf"(?i) ?{money.GOLD}s?$", "", treasure.sums_in_gold(typed, words))
    if fields.GOLD.fullmatch(number := fields.plain_number(bare)):
        return (Decimal(number), money.GOLD) if Decimal(number) else None
    try:
        heaps = treasure.read(typed, words)
    except Refusal:
        return None
    if not all(heap.coin and isinstance(heap.count, int) and not heap.each for heap in heaps):
        return None
    return sum((heap.worth for heap in heaps), Decimal(0)), heaps[0].coin


class BuyForm(fields.Form):
    ware = forms.CharField(label="What", error_messages={"required": "Pick what to buy."})
    count = fields.Whole(1, limits.ITEMS_AT_ONCE, label="How many", required=False)
    quoted = quote()

    def __init__(self, data: Any) -> None:
        """The page sends every ware's price, since one button both picks and sends."""
        super().__init__({**data.dict(), "quoted": data.get(f"quoted-{data.get('ware')}")})
