import pytest

from readers.modules import read_room

STATS = "(AC 9, HD 1, D 1-4)"
ORCS = "4 orcs (AC 6, HD 1, D 1-6)"


@pytest.mark.parametrize(
    ("text", "aside"),
    [
        (f"{ORCS} guard 3 captive merchants {STATS}.", [False, True]),
        (f"{ORCS} are here, and 2 prisoners {STATS}.", [False, True]),
        (f"{ORCS} are here. 2 elves {STATS} are held prisoner in a cage.", [False, True]),
        (f"{ORCS} are here. 6 young {STATS} do not fight.", [False, True]),
        (f"{ORCS} are here. 6 cooks {STATS} cower. They will not fight.", [False, True]),
        (f"{ORCS} are here, with 2 cooks {STATS} who are non-combatants.", [False, True]),
        (f"{ORCS} are here with Lady Ann {STATS}, their prisoner.", [False, True]),
        (f"{ORCS} hold a merchant {STATS} captive.", [False, True]),
        (f"{ORCS} are here. A dwarf {STATS} is chained to the wall.", [False, True]),
        (f"{ORCS} are here. A gnoll is locked in a cell.\n\nGnoll: AC 5, HD 2", [False, True]),
        (f"{ORCS} are here.\n\nPrisoner, Human Fighter 2: AC 9, D 1-2", [False, True]),
        (f"{ORCS} are here. A wolf {STATS} is chained to the wall.", [False, False]),
        (f"{ORCS} are torturing a prisoner.", [False]),
        (f"{ORCS} will not fight unless attacked.", [False]),
        (f"{ORCS} do not fight fairly.", [False]),
        (f"{ORCS} will not fight to the death.", [False]),
        (f"{ORCS} and 6 young (non-combatant) live here.", [False]),
    ],
)
def test_only_those_said_not_to_fight_stand_aside(text, aside):
    assert [
        monster.group.bystander for monster in read_room(text, [], [], key="1").monsters
    ] == aside
