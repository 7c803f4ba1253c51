from characters.models.characters import CAUSE_LENGTH, Character
from characters.models.items import Floor, Haul, Item, Shop
from characters.models.ledger import Award, LedgerEntry
from characters.models.spells import Spell

__all__ = [
    "CAUSE_LENGTH",
    "Award",
    "Character",
    "Floor",
    "Haul",
    "Item",
    "LedgerEntry",
    "Shop",
    "Spell",
]
