from encounters.models.fights import Fight, Fighter, Step
from encounters.models.prepared import Encounter, Hireling, Wound
from encounters.models.roster import Monster, MonsterAttack

__all__ = ["Encounter", "Fight", "Fighter", "Hireling", "Monster", "MonsterAttack", "Step", "Wound"]
