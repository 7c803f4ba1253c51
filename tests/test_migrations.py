"""An upgrade must write the same whatever becomes of the rest of the code."""

import re
from hashlib import sha256
from pathlib import Path

import pytest
from django.core.management import call_command
from django.db import connection

from encounters.models import Monster
from rules.monsters.powers import Power

ROOT = Path(__file__).parents[1]
OURS = "|".join(package.parent.name for package in ROOT.glob("*/__init__.py"))


def test_migrations_import_nothing_of_ours_but_a_columns_default():
    imports = {
        (path.parts[-3], path.stem, module)
        for path in ROOT.glob("*/migrations/0*.py")
        for module in re.findall(
            rf"(?:from|import) ((?:{OURS})\b[\w.]*)(?: import|\n)", path.read_text("utf-8")
        )
    }

    assert imports == {("campaigns", "0001_initial", "campaigns.models")}


@pytest.mark.parametrize(
    ("path", "digest"),
    [
        ("characters/migrations/0004_casters_spells.json", "9873be204d496b5a"),
        ("encounters/migrations/0002_starter_roster.json", "045dd8ed11acc391"),
        ("encounters/migrations/0005_powers.json", "34e518102a8d4759"),
    ],
)
def test_what_a_released_migration_writes_is_never_edited(path, digest):
    assert sha256((ROOT / path).read_text("utf-8").encode()).hexdigest()[:16] == digest


def test_monsters_from_before_powers_are_read_once_after_the_last_migration(db):
    troll = Monster.objects.filter(name="Troll")
    troll.update(powers=[], notes="Regenerates 2 hp a round.")
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE encounters_unread (mark integer)")

    call_command("migrate", verbosity=0)
    assert troll.get().powers == (Power("regeneration", amount=2),)

    troll.update(powers=[])
    call_command("migrate", verbosity=0)
    assert troll.get().powers == ()


def test_an_upgrade_mends_a_stored_monster_and_leaves_the_other_starters(db):
    troll = Monster.objects.filter(name="Troll")
    troll.update(notes="Heals 3 hp a round, starting 2 rounds after it is hurt.", hd=9)
    others = list(Monster.objects.exclude(name="Troll").values())
    with connection.cursor() as cursor:
        cursor.execute("CREATE TABLE encounters_unmended (mark integer)")

    call_command("migrate", verbosity=0)

    assert troll.get().powers == (Power("regeneration", amount=3, delay=2),)
    assert troll.get().hd == 9
    assert list(Monster.objects.exclude(name="Troll").values()) == others
