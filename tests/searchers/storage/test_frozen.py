"""What every earlier Searchers wrote must still open. The sets are `sample_campaign.py`, frozen."""

import json
import shutil
import tomllib
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.db.migrations.loader import MigrationLoader
from django.urls import reverse

from adventures import places
from adventures.importing import adventure_file
from readers import kit_files
from rules.fight import snapshot
from searchers.storage.backups import archive
from searchers.storage.backups.archive import DATABASE, MANIFEST
from searchers.storage.campaign_file import format, read
from tests.searchers.storage import tour
from tests.searchers.storage.outside import Tab, at, rows, value
from tests.visitor import form_values, soup, text

SETS = sorted(
    path.parent for path in (Path(__file__).parents[2] / "frozen").glob("*/campaign.json")
)
each_set = pytest.mark.parametrize("frozen", SETS, ids=lambda folder: folder.name)
OUR_APPS = {"campaigns", "characters", "encounters", "adventures"}
DRAKES_FIGHT = 3


def place_database(frozen, server):
    server.folder.mkdir()
    shutil.copyfile(frozen / DATABASE, server.folder / DATABASE)


def restore_backup(frozen, server):
    server.command("restore", frozen / "backup.zip")


def open_linked_pages(gm):
    """Those that the table links to, and those that they link to."""
    seen, paths = set(), {at("table")}
    for _ in range(3):
        seen |= paths
        pages = [gm.get(path) for path in paths]
        assert [page.url.path for page in pages if page.status_code != 200] == []
        pages = [soup(page) for page in pages if "html" in page.headers["Content-Type"]]
        paths = {a["href"] for page in pages for a in page.select(f"a[href^='{at('table')}']")}
        paths = {path for path in paths if "?" not in path} - seen
    return seen


@each_set
@pytest.mark.parametrize("install", [place_database, restore_backup])
def test_a_frozen_database_or_backup_opens_undoes_and_plays_on(frozen, install, empty):
    def turn(do):
        revision = value(empty, "SELECT revision FROM encounters_fight WHERE running")
        gm.do(at("turn", DRAKES_FIGHT), do=do, revision=revision)

    install(frozen, empty)
    with Tab(empty.start().url) as gm:
        gm.submit(reverse("signin"), username="gm", password="correct horse")

        held = gm.get(at("download-campaign"))
        file = (frozen / "campaign.json").read_bytes()
        made = gm.do(reverse("load-campaign"), files={"file": ("campaign.json", file)})
        loaded = gm.get(f"{made.headers['HX-Redirect']}campaign.json")
        assert read.parse(held.content) == read.parse(loaded.content)
        released = json.loads(file)
        # A line's wounds were only its undo, and an upgrade drops undo from outside a fight.
        for entry in released["log"]:
            entry.pop("wounds", None)
        for part in ("name", "clock", "ledger", "log"):
            assert held.json()[part] == released[part]
        assert {at("fight"), at("sheet", 1), at("past-fights")} < open_linked_pages(gm)

        turn("redo")
        for _ in range(value(empty, "SELECT head FROM encounters_fight WHERE running")):
            turn("undo")
        assert value(empty, "SELECT hp FROM characters_character WHERE name = 'Humphrey'") == 90
        assert "Healing potion" in text(gm.get(at("sheet", 1)))

        turn("round")
        ending = at("end-fight", DRAKES_FIGHT)
        gm.do(ending, **form_values(soup(gm.get(ending)).form))
        gm.do(at("start-encounter", 2))
    assert value(empty, "SELECT title FROM encounters_fight WHERE running") == "Crypt"


@each_set
def test_a_frozen_campaign_file_opens_undoes_and_plays_on(frozen, importer):
    gm = tour.load(importer, (frozen / "campaign.json").read_bytes())
    humphrey = gm.campaign.characters.get(name="Humphrey")

    tour.open_everything(gm)
    for _ in range(tour.running(gm).head):
        tour.turn(gm, "undo")

    humphrey.refresh_from_db()
    assert (humphrey.hp, humphrey.xp) == (90, 8200)
    assert humphrey.items.filter(kind="potion").exists()
    tour.play_on(gm)


@pytest.mark.parametrize("frozen", SETS[1:], ids=lambda folder: folder.name)
def test_a_frozen_adventure_and_kit_load(frozen):
    record = adventure_file.parse((frozen / "adventure.json").read_bytes())
    kit = kit_files.load((frozen / "kit.toml").read_text("utf-8")).kit

    held = {"002": (12, 2, 1), "003": (16, 3, 1)}[frozen.name]
    assert (len(record.rooms), len(record.tables), len(record.pictures)) == held
    assert "wizard" in [character_class.name for character_class in kit.classes]


def test_what_set_003_added_is_whole(importer):
    campaign = tour.load(importer, (SETS[2] / "campaign.json").read_bytes()).campaign
    adventure = campaign.adventures.get()
    door = adventure.rooms.get(key="1")

    assert campaign.characters.get(away=True).name == "Tib"
    assert "invisibility" in campaign.items.exclude(truth=None).get().truth.name
    assert (door.note, door.shown_title) == ("the ferryman: Wat", door.title)
    assert [table.heard for table in adventure.tables if table.heard] == [(1,)]
    assert [place.kind for place in places.among(adventure.rooms) if place.name == "The shore"] == [
        "wilds"
    ]


def test_a_release_has_a_set_in_its_formats(empty):
    newest = SETS[-1]
    place_database(newest, empty)
    migrations = {key for key in MigrationLoader(None).disk_migrations if key[0] in OUR_APPS}
    file = json.loads((newest / "campaign.json").read_bytes())
    with ZipFile(newest / "backup.zip") as backup:
        manifest = json.loads(backup.read(MANIFEST))

    latest = file["fights"][-1]
    current = [
        migrations <= set(rows(empty, "SELECT app, name FROM django_migrations")),
        manifest["version"] == archive.VERSION,
        file["version"] == format.VERSION,
        latest["steps"][latest["head"]]["snapshot"]["version"] == snapshot.VERSION,
        json.loads((newest / "adventure.json").read_bytes())["version"] == adventure_file.VERSION,
        tomllib.loads((newest / "kit.toml").read_text("utf-8"))["format"] == kit_files.FORMAT,
    ]
    # A set can never be edited, so it is made only once the formats have settled.
    unreleased = "## Unreleased" in (Path(__file__).parents[3] / "CHANGELOG.md").read_text("utf-8")

    assert all(current) or unreleased, "Add a set with `python -m tests.frozen`."
