import pytest

from rules.errors import Malformed
from rules.fight import aftermath, snapshot
from rules.fight.commands import Attack
from rules.items.gear import Weapon
from tests.rules.cast import Table, group, pc


def test_the_snapshot_before_an_overkill_holds_no_cleave_morale_or_xp():
    axe = Weapon("axe", "two-handed", 10)
    table = Table(group(2, hp=15, fearless=False), party=[pc(weapons=(axe,))])
    stored = snapshot.dump(table.fight)

    table.play(Attack(), 20, 10, 10)
    undone = snapshot.load(stored)

    assert (table.fight.cleaves, len(aftermath.defeated(table.fight))) == (["Humphrey"], 2)
    assert [combatant.hp for combatant in undone.side("monsters")] == [15, 15]
    assert undone.cleaves == undone.triggers_fired == aftermath.defeated(undone) == []


def test_a_snapshot_holds_its_own_ruleset():
    table = Table(key="pretty-much", ties_hit=True)

    assert snapshot.load(snapshot.dump(table.fight)).ruleset is table.ruleset


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "damaged"),
        ('{"version": 1, "fight": {}}', "damaged"),
        ('{"version": 3, "fight": {"ruleset_key": "d20"}}', "newer Searchers"),
        ('{"version": 3, "battle": []}', "newer Searchers"),
    ],
)
def test_a_damaged_or_newer_snapshot_is_refused_as_such(text, words):
    with pytest.raises(Malformed, match=words):
        snapshot.load(text)
