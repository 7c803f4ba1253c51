from decimal import Decimal
from typing import Any, NamedTuple

from django import forms

from campaigns.models import Campaign
from characters.items import purses, shop
from characters.items.forms import quote
from characters.items.inventory import Stack
from characters.models import Character
from rules import clock
from rules.items import money
from table.town import homecoming
from web import fields

MOST_DAYS = 100_000
_RESTS = [
    ("none", "No rest"),
    *((key, span.name) for key, span in clock.SPANS.items() if span.sleeps),
]


class Carried(NamedTuple):
    member: Character
    treasure: list[forms.BoundField]
    gear: list[forms.BoundField]
    coins: forms.BoundField | None


class TownForm(fields.Form):
    rest = fields.chips("Then rest", _RESTS, initial="night", required=False)

    def __init__(self, data: Any, campaign: Campaign) -> None:
        super().__init__(data)
        self.campaign, self.packs = campaign, homecoming.packs(campaign)
        self.hirelings = list(campaign.hirelings.filter(hp__gt=0))
        self.offers: list[tuple[Stack, Decimal]] = []
        for member, stacks in self.packs:
            for stack in stacks:
                if not stack.first.coin:
                    offer = shop.offer_for(stack.first) * stack.number
                    self.fields[f"fate-{stack.first.pk}"] = self._fate_of(stack, offer)
                    self.fields[f"quoted-{stack.first.pk}"] = quote()
                    self.offers.append((stack, offer))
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

    def _fate_of(self, stack: Stack, offer: Decimal) -> forms.ChoiceField:
        item = stack.first
        sell = [("sell", f"Sell, {self.campaign.words.money(offer)}")] if offer else []
        # Selling is the usual end of a jewel, but not of a magic sword that someone has priced.
        useful = item.kind not in ("gear", "tiny") or item.piece
        return fields.chips(
            stack.label,
            [("keep", "Keep"), ("stash", "Stash"), *sell],
            initial="sell" if item.value and not useful else "keep",
            required=False,
        )

    @property
    def carried(self) -> list[Carried]:
        rows = []
        for member, stacks in self.packs:
            fates = [
                (stack, self[f"fate-{stack.first.pk}"]) for stack in stacks if not stack.first.coin
            ]
            saves = f"saves-{member.pk}"
            rows.append(
                Carried(
                    member,
                    [fate for stack, fate in fates if stack.first.value],
                    [fate for stack, fate in fates if not stack.first.value],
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
        named = {name for name in self.data if name.startswith("fate-")}
        if any(self.data[name] != "keep" for name in named - self.fields.keys()):
            raise forms.ValidationError("A pack has changed since this was opened. Look it over.")
        for stack, offer in self.offers:
            fate = self.cleaned_data.get(f"fate-{stack.first.pk}")
            quoted = self.cleaned_data.get(f"quoted-{stack.first.pk}")
            if fate == "sell" and quoted != offer:
                raise forms.ValidationError(
                    f"{stack} now sells for {self.campaign.words.money(offer)}. Look it over."
                )

    def plan(self) -> homecoming.Homecoming:
        """Of an unbound form, what it would send."""
        data = self.cleaned_data if self.is_bound else {field.name: field.initial for field in self}
        firsts = [stack.first.pk for _, stacks in self.packs for stack in stacks]
        return homecoming.Homecoming(
            {pk: fate for pk in firsts if (fate := data.get(f"fate-{pk}"))},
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
