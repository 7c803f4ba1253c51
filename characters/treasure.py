"""Treasure that waits to be found, and the one way that what was read becomes items."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from campaigns.models import Campaign
from characters import spells
from characters.things import Thing
from rules import effects, limits
from rules.adventures import Find
from rules.dice import Dice, Roller


class Treasure(Thing, frozen=True):
    # Rolled for the count when it is found.
    dice: Dice | None = None
    # Every monster carries that many.
    each: bool = False
    # Of a scroll or book that was read from text. It is looked up when found.
    spell_name: Annotated[str, Meta(max_length=limits.NAME)] = ""
    bonus: int = 0
    found: bool = False

    @classmethod
    def of_thing(cls, thing: Thing) -> "Treasure":
        return cls(**asdict(thing))

    @classmethod
    def of_find(cls, find: Find) -> "Treasure":
        return cls(
            find.name,
            find.kind,
            find.count if isinstance(find.count, int) else 1,
            find.value,
            healing=str(find.healing or ""),
            dice=find.count if isinstance(find.count, Dice) else None,
            each=find.each,
            spell_name=find.spell,
            bonus=find.bonus,
        )

    @property
    def find(self) -> Find:
        return Find(
            self.name,
            self.kind,
            self.dice or self.count,
            self.value,
            self.each,
            self.spell.name if self.spell else self.spell_name,
            Dice.parse(self.healing) if self.healing else None,
            self.bonus,
        )

    def rolled(self, campaign: Campaign, roller: Roller, carriers: int = 1) -> Thing:
        most = limits.TINY_COUNT if self.kind == "tiny" else limits.ITEMS_AT_ONCE
        count = self.find.how_many(roller, carriers)
        thing = Thing(**{name: getattr(self, name) for name in Thing.__struct_fields__})
        if self.kind in ("scroll", "book") and not self.spell:
            thing = replace(thing, spell=_spell_named(campaign, self.spell_name or self.name))
        return replace(thing, count=min(count, most) if self.dice or self.each else count)

    def __str__(self) -> str:
        words = super().__str__()
        if self.dice:
            words = f"{self.dice} {self.name}" if self.coin else f"{self.name} ×{self.dice}"
        return f"{words} on each monster" if self.each else words


def things_of(campaign: Campaign, finds: Iterable[Find], roller: Roller) -> list[Thing]:
    """Found here and now, so the dice are rolled."""
    return [Treasure.of_find(find).rolled(campaign, roller) for find in finds]


def _spell_named(campaign: Campaign, name: str) -> effects.Spell:
    """One that is not on the list can still be read; the GM says what it does."""
    listed = {spell.name.casefold(): spell for spell in spells.whole_list(campaign)}
    return listed.get(name.casefold()) or effects.Spell(name)
