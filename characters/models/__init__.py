from characters.models.characters import CAUSE_LENGTH, Character
from characters.models.items import Item
from characters.models.ledger import Award, LedgerEntry
from characters.models.spells import Spell

__all__ = ["CAUSE_LENGTH", "Award", "Character", "Item", "LedgerEntry", "Spell"]
