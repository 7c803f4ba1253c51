from encounters.models.fights import Fight, Fighter, Step
from encounters.models.hirelings import Hireling
from encounters.models.prepared import Encounter
from encounters.models.roster import Monster, MonsterAttack

__all__ = ["Encounter", "Fight", "Fighter", "Hireling", "Monster", "MonsterAttack", "Step"]
