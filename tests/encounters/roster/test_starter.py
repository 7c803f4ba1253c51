from importlib.resources import files

from django.core.management import call_command

from encounters.models import Monster
from encounters.roster import starter
from readers import statlines


def test_a_new_server_has_the_classics_from_half_a_hit_die_to_twelve_and_more(shared):
    monsters = {monster.name: monster for monster in shared()}
    hit_dice = [monster.hit_dice.count for monster in monsters.values()]

    assert len(monsters) >= 60
    assert min(hit_dice) == 0.5
    assert max(hit_dice) >= 12
    assert monsters == {monster.name: monster for monster in starter.monsters()}
    assert monsters["Red Dragon"].routines[1][0].name == "breath"
    assert monsters["Skeleton"].fearless


def test_every_starter_line_is_read_without_a_doubt():
    text = files(starter).joinpath("classics.txt").read_text("utf-8")

    assert [reading.doubts for reading in statlines.read(text)] == [()] * len(text.splitlines())


def test_an_upgrade_neither_overwrites_nor_brings_back_a_starter(db):
    Monster.objects.filter(name="Orc").delete()
    Monster.objects.filter(name="Ogre").update(hd=9)

    call_command("migrate", verbosity=0)

    assert not Monster.objects.filter(name="Orc").exists()
    assert Monster.objects.get(name="Ogre").hd == 9
