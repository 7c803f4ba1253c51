import uuid
from decimal import Decimal

import msgspec
from django.db import models
from django.db.models import Q

from campaigns.models import Campaign
from characters.models.characters import Character
from characters.models.ledger import Award
from rules import effects, limits
from rules.dice import Dice
from rules.items import money, naming
from rules.kits import Words
from rules.kits.values import WORD
from web.typed_json import TypedJSONField


class Item(models.Model):
    """One thing that takes a slot, or a heap of tiny things. It has exactly one holder."""

    class Holder(models.TextChoices):
        PACK = "pack"
        PILE = "pile"
        STASH = "stash"

    class Kind(models.TextChoices):
        GEAR = "gear", "Gear or treasure"
        TINY = "tiny", "Coins, gems, tiny things"
        POTION = "potion", "Healing potion"
        SCROLL = "scroll", "Scroll"
        BOOK = "book", "Spell book"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="items", db_index=False)
    holder = models.CharField(max_length=10, choices=Holder)
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="items")
    # Lets a fight's step name what it spent, on any server.
    uid = models.UUIDField(default=uuid.uuid4)

    kind = models.CharField(max_length=10, choices=Kind, default=Kind.GEAR)
    name = models.CharField(max_length=limits.NAME)
    count = models.PositiveBigIntegerField(default=1)
    # Gold pieces for each one.
    value = models.DecimalField(max_digits=9, decimal_places=2, default=Decimal(0))
    # Cleared once stashing it has given XP.
    earns_xp = models.BooleanField(default=True)
    spell = TypedJSONField[effects.Spell | None](null=True, blank=True)
    healing = models.CharField(max_length=40, blank=True)
    # The clock time from which a book can be read again.
    ready_at = models.PositiveIntegerField(default=0)
    # For a weapon whose name, like "Grimfang", does not say what it is.
    weapon_kind = models.CharField(max_length=WORD, blank=True, default="")

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["campaign", "holder"])]
        constraints = [
            models.CheckConstraint(
                condition=Q(holder="pack", character__isnull=False)
                | Q(holder__in=["pile", "stash"], character__isnull=True),
                name="one_holder",
            ),
            models.CheckConstraint(
                condition=Q(count=1) | Q(kind="tiny", count__gte=1), name="only_tiny_things_heap"
            ),
        ]

    def __str__(self) -> str:
        return self.describe(self.count)

    def describe(self, count: int) -> str:
        """That many from its heap, or that many like it."""
        if not self.tiny:
            return naming.stacked(self.name, count)
        if self.coin and self._words.coin != money.GOLD:
            return self._words.money(self.value * count)
        return naming.counted(self.name, count)

    @property
    def _words(self) -> Words:
        # By the way that it was loaded, so that a list of items costs no query for each.
        if "campaign" not in self._state.fields_cache and self.character:
            return self.character.campaign.words
        return self.campaign.words

    @property
    def likeness(self) -> tuple[object, ...]:
        """Equal for items that nobody could tell apart."""
        name = self.coin or naming.likeness(self.name)
        magic = self.spell, self.healing, self.used, self.weapon_kind
        return self.kind, name, self.value, self.earns_xp and bool(self.value), *magic

    @property
    def tiny(self) -> bool:
        return self.kind == "tiny"

    @property
    def coin(self) -> str:
        """Which coin it is a heap of, or "" for anything that is not in the purse."""
        return money.coin_named(self.name, self.value) if self.tiny else ""

    @property
    def worth(self) -> Decimal:
        return self.value * self.count

    @property
    def potion(self) -> effects.Effect:
        return effects.Effect(
            self.name, healing=Dice.parse(self.healing) if self.healing else effects.POTION
        )

    @property
    def detail(self) -> str:
        """The one thing worth saying under its name."""
        if self.used:
            return "used today"
        if self.spell:
            return f"level {self.spell.level}"
        if self.kind == "potion":
            return f"heals {self.potion.healing}"
        return self._words.money(self.worth) if self.value else ""

    @property
    def used(self) -> bool:
        return self.ready_at > 0 and self.ready_at > self.campaign.clock


class Claim(msgspec.Struct, frozen=True):
    """Some of one kind of treasure that gave XP."""

    name: str
    value: Decimal
    count: int


class Haul(models.Model):
    """The treasure that an award was given for, so that reversing it restores the claim."""

    award = models.OneToOneField(Award, models.CASCADE, related_name="haul")
    claims = TypedJSONField[tuple[Claim, ...]]()

    def __str__(self) -> str:
        return str(self.award)


class Worn(models.Model):
    """What a sheet forgets of an item that is worn or wielded, kept for when it comes off."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="+")
    # As the sheet names it.
    known_as = models.CharField(max_length=limits.NAME)
    name = models.CharField(max_length=limits.NAME)
    value = models.DecimalField(max_digits=9, decimal_places=2, default=Decimal(0))
    earns_xp = models.BooleanField(default=True)

    class Meta:
        ordering = ["pk"]

    def __str__(self) -> str:
        return self.name


class Shop(models.Model):
    """There is one while the campaign's shop is open."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    in_town = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "Town" if self.in_town else "The shop"
