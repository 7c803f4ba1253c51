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
from rules.exploring import lights
from rules.items import money, naming, treasure, wielding
from rules.items.gear import split_bonus
from rules.items.treasure import Find, Truth
from rules.items.wielding import Piece
from rules.kits import Kit, Ware, Words, keys
from rules.kits.values import KEY
from web.typed_json import TypedJSONField


class Floor(models.Model):
    """Where items lie in a room. The room owns it, from the first time that one is left there."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="+")

    def __str__(self) -> str:
        return "the floor"


class Item(models.Model):
    """One thing, or a heap of tiny things. It is in one place, which `inventory.put` changes."""

    class Holder(models.TextChoices):
        WORN = "worn"
        PACK = "pack"
        PILE = "pile"
        STASH = "stash"
        FLOOR = "floor"

    class Kind(models.TextChoices):
        GEAR = "gear", "Gear or treasure"
        TINY = "tiny", "Coins, gems, tiny things"
        POTION = "potion", "Healing potion"
        SCROLL = "scroll", "Scroll"
        BOOK = "book", "Spell book"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="items", db_index=False)
    holder = models.CharField(max_length=10, choices=Holder)
    # Whose pack it is in.
    character = models.ForeignKey(Character, models.CASCADE, null=True, related_name="items")
    wearer = models.ForeignKey(Character, models.CASCADE, null=True, related_name="worn")
    # Its place among what is worn, which orders the weapons.
    position = models.PositiveSmallIntegerField(default=0)
    floor = models.ForeignKey(Floor, models.CASCADE, null=True, related_name="items")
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
    # What it is in the kit, and its line of the price list. While one is empty, its name says.
    kit_key = models.CharField(max_length=KEY, blank=True, default="")
    ware_key = models.CharField(max_length=KEY, blank=True, default="")
    # The enchantment, which is also in its name.
    bonus = models.SmallIntegerField(default=0)
    # Until it is identified the other columns hold only its look, so no page can give it away.
    truth = TypedJSONField[Truth | None](null=True, blank=True)

    class Meta:
        ordering = ["pk"]
        indexes = [models.Index(fields=["campaign", "holder"])]
        constraints = [
            models.CheckConstraint(
                condition=Q(holder="pack", character__isnull=False, wearer=None, floor=None)
                | Q(holder="worn", character=None, wearer__isnull=False, floor=None)
                | Q(holder="floor", character=None, wearer=None, floor__isnull=False)
                | Q(holder__in=["pile", "stash"], character=None, wearer=None, floor=None),
                name="one_place",
            ),
            models.CheckConstraint(
                condition=Q(count=1) | Q(kind="tiny", count__gte=1), name="only_tiny_things_heap"
            ),
        ]

    def __str__(self) -> str:
        return self.describe(self.count)

    @classmethod
    def of(cls, find: Find) -> "Item":
        """An unsaved item, from a find whose dice are rolled: a whole heap, or one of them."""
        return cls(
            name=find.name[: limits.NAME],
            kind=find.kind,
            count=find.number if find.kind == "tiny" else 1,
            value=find.value_of_one,
            earns_xp=find.earns_xp,
            spell=find.magic,
            healing=str(find.healing or ""),
            kit_key=find.kit_key,
            bonus=find.bonus,
            truth=find.truth,
        )

    def as_find(self, count: int | None = None) -> Find:
        """What it is, without its place."""
        return Find(
            self.name,
            msgspec.convert(str(self.kind), treasure.Kind),
            self.count if count is None else count,
            self.value,
            healing=Dice.parse(self.healing) if self.healing else None,
            bonus=self.bonus,
            magic=self.spell,
            earns_xp=self.earns_xp,
            kit_key=self.kit_key,
            truth=self.truth,
        )

    def claim(self, count: int | None = None) -> Find:
        """For an award to know it by, whatever it is called later."""
        return msgspec.structs.replace(self.as_find(count), origin=self.uid.hex)

    def reveal(self) -> None:
        """Makes it what it truly is. The caller saves it."""
        if truth := self.truth:
            self.name, self.kind, self.value = truth.name[: limits.NAME], truth.kind, truth.value
            self.healing, self.bonus = str(truth.healing or ""), self.bonus or truth.bonus
            self.truth = None

    def reveal_bonus(self) -> None:
        """As wearing or wielding it does, since every roll shows its dice."""
        if self.truth and self.truth.bonus and not self.bonus:
            self.piece = Piece.called(self.name, self._key, self.truth.bonus)

    @property
    def title(self) -> str:
        """Its name as anyone is shown it. Pages and log lines take it from here alone."""
        return self.name

    def describe(self, count: int) -> str:
        """That many from its heap, or that many like it."""
        if not self.tiny:
            return naming.stacked(self.title, count)
        if self.coin and self._words.coin != money.GOLD:
            return self._words.money(self.value * count)
        return naming.counted(self.title, count)

    @property
    def owner(self) -> Character | None:
        return self.character or self.wearer

    @property
    def _campaign(self) -> Campaign:
        # By the way that it was loaded, so that a list of items costs no query for each.
        if "campaign" not in self._state.fields_cache and self.owner:
            return self.owner.campaign
        return self.campaign

    @property
    def _words(self) -> Words:
        return self._campaign.words

    @property
    def _kit(self) -> Kit:
        return self._campaign.ruleset.kit

    @property
    def _key(self) -> str:
        return self.kit_key or (keys.named(self._kit, self.name) if self.kind == "gear" else "")

    @property
    def piece(self) -> Piece | None:
        """None for what cannot be worn or wielded."""
        if self.kind != "gear" or not wielding.can_be_worn(self._kit, self._key):
            return None
        # What is worn says its own enchantment, even where a GM has named it otherwise.
        bonus = self.bonus if self.wearer_id else self.bonus or split_bonus(self.name)[1]
        return Piece(self.name, self._key, bonus)

    @piece.setter
    def piece(self, piece: Piece) -> None:
        if (piece.name, piece.bonus) != (self.name, self.bonus):
            self.ware_key = ""
        self.name, self.kit_key, self.bonus = piece

    @property
    def light(self) -> str:
        return lights.gear_kind(self.name, self.kit_key)

    @property
    def ware(self) -> Ware | None:
        if self.truth or self.kit_key == keys.WRITTEN_IN:
            return None
        listed = (ware for ware in self._kit.prices if ware.key == self.ware_key)
        plain_potion = self.kind == "potion" and not self.healing
        return next(listed, None) or keys.ware_named(self._kit, self.name, potion=plain_potion)

    def take_keys(self) -> None:
        """Notes what its name now means in the kit, so that it outlasts a change to either."""
        self.kit_key = self._key
        if not self.ware_key and (ware := self.ware):
            self.ware_key = ware.key

    @property
    def likeness(self) -> tuple[object, ...]:
        """Equal for items that nobody could tell apart."""
        name = self.coin or naming.likeness(self.name)
        magic = self.spell, self.healing, self.used, self._key, self.truth
        return self.holder, self.kind, name, self.value, self.earns_xp and bool(self.value), *magic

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
        """What drinking it does. Of one that does not heal, the GM says."""
        if truth := self.truth:
            heals = truth.healing or effects.POTION if truth.kind == "potion" else None
            return effects.Effect(truth.name[: limits.NAME], healing=heals)
        return effects.Effect(
            self.title, healing=Dice.parse(self.healing) if self.healing else effects.POTION
        )

    @property
    def detail(self) -> str:
        """The one thing worth saying under its name."""
        if self.truth:
            return "unidentified"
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


class Haul(models.Model):
    """The treasure that an award was given for, so that reversing it restores the claim."""

    award = models.OneToOneField(Award, models.CASCADE, related_name="haul")
    claims = TypedJSONField[tuple[Find, ...]]()

    def __str__(self) -> str:
        return str(self.award)


class Shop(models.Model):
    """There is one while the campaign's shop is open."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, related_name="+")
    in_town = models.BooleanField(default=False)

    def __str__(self) -> str:
        return "Town" if self.in_town else "The shop"
