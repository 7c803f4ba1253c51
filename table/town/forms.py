from decimal import Decimal
from typing import Any, NamedTuple, get_args

from django import forms

from campaigns.models import Campaign
from characters.items import purses, shop
from characters.items.forms import quote
from characters.items.inventory import Stack
from characters.models import Character
from encounters import hirelings
from rules import clock
from rules.items import money
from table.town import homecoming
from web import fields

MOST_DAYS = 100_000
_RESTS = [
    ("none", "No rest"),
    *((key, span.name) for key, span in clock.SPANS.items() if span.sleeps),
]
_FATES: dict[str, homecoming.Fate] = {fate: fate for fate in get_args(homecoming.Fate)}


def _offer(stack: Stack) -> Decimal:
    return shop.offer_for(stack.first) * stack.number


class Choice(NamedTuple):
    """What becomes of one stack. A party has dozens, too many to make a form's field of each."""

    pk: int
    label: str
    # What it would sell for, as a number and in words.
    offer: Decimal
    price: str
    fate: homecoming.Fate


class Carried(NamedTuple):
    member: Character
    treasure: list[Choice]
    gear: list[Choice]
    coins: forms.BoundField | None


class TownForm(fields.Form):
    rest = fields.chips("Then rest", _RESTS, initial="night", required=False)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.campaign, self.packs = campaign, homecoming.packs(campaign)
        self.hirelings = hirelings.standing(campaign)
        self.stacks: dict[int, Stack] = {}
        for member, stacks in self.packs:
            self.stacks |= {stack.first.pk: stack for stack in stacks if not stack.first.coin}
            if any(stack.first.value for stack in stacks):
                gold = campaign.words.money(money.total(purses.among(member.carried)))
                label = f"Stash the purse ({gold}, and what is sold)"
                self.fields[f"saves-{member.pk}"] = fields.tick(label)
        for hireling in self.hirelings:
            self.fields[f"wage-{hireling.pk}"] = fields.Gold(
                label=f"{hireling}: {campaign.words.coin} a day",
                initial=hireling.wage,
                required=False,
            )
            self.fields[f"days-{hireling.pk}"] = fields.Whole(
                0, MOST_DAYS, label="Days", initial=homecoming.days_owed(hireling), required=False
            )

    def _fate_of(self, stack: Stack) -> homecoming.Fate:
        item = stack.first
        if self.is_bound:
            return _FATES.get(self.data.get(f"fate-{item.pk}", ""), "keep")
        # Selling is the usual end of a jewel, but not of a magic sword that someone has priced.
        useful = item.kind not in ("gear", "tiny") or item.piece
        return "sell" if item.value and not useful and _offer(stack) else "keep"

    def _choice(self, stack: Stack) -> Choice:
        offer = _offer(stack)
        price = self.campaign.words.money(offer)
        return Choice(stack.first.pk, stack.label, offer, price, self._fate_of(stack))

    @property
    def carried(self) -> list[Carried]:
        rows = []
        for member, stacks in self.packs:
            things = [stack for stack in stacks if stack.first.pk in self.stacks]
            saves = f"saves-{member.pk}"
            rows.append(
                Carried(
                    member,
                    [self._choice(stack) for stack in things if stack.first.value],
                    [self._choice(stack) for stack in things if not stack.first.value],
                    self[saves] if saves in self.fields else None,
                )
            )
        return rows

    @property
    def wages(self) -> list[tuple[forms.BoundField, forms.BoundField]]:
        return [
            (self[f"wage-{hireling.pk}"], self[f"days-{hireling.pk}"])
            for hireling in self.hirelings
        ]

    def clean(self) -> None:
        known = {f"fate-{pk}" for pk in self.stacks}
        for name, fate in self.data.items():
            if name.startswith("fate-") and fate not in (
                ("", *_FATES) if name in known else ["keep"]
            ):
                raise forms.ValidationError(
                    "A pack has changed since this was opened. Look it over."
                )
        for pk, stack in self.stacks.items():
            if self._fate_of(stack) != "sell":
                continue
            if not (offer := _offer(stack)):
                raise forms.ValidationError(f"Nobody will buy {stack}. Keep it or stash it.")
            if quote().clean(self.data.get(f"quoted-{pk}")) != offer:
                raise forms.ValidationError(
                    f"{stack} now sells for {self.campaign.words.money(offer)}. Look it over."
                )

    def plan(self) -> homecoming.Homecoming:
        """Of an unbound form, what it would send."""
        data = self.cleaned_data if self.is_bound else {field.name: field.initial for field in self}
        return homecoming.Homecoming(
            {pk: self._fate_of(stack) for pk, stack in self.stacks.items()},
            [member.pk for member, _ in self.packs if data.get(f"saves-{member.pk}")],
            [
                homecoming.Wage(
                    hireling, data[f"wage-{hireling.pk}"], data[f"days-{hireling.pk}"] or 0
                )
                for hireling in self.hirelings
                if not self.is_bound or f"wage-{hireling.pk}" in self.data
            ],
            clock.SPANS.get(data["rest"]),
        )
