"""Plays an adventure with a marker word in every secret, and looks for them as players would.

The pages come from the URL patterns, so a new one is covered by default. A new kind of secret
needs a word that begins with "hushed", somewhere in the play below.
"""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from adventures.importing import readings, rows
from adventures.maps import floors
from campaigns.models import Campaign
from readers import modules
from rules.maps.plans import Door, Plan, Shape, rectangle
from table.screens import news
from tests.battle import GOBLINS, Battle
from tests.searchers.access.walk import ask, routes
from tests.subjects.adventures import png
from tests.visitor import Visitor

# A shape has no words, so one that is secret is this many pixels wide.
HUSHED_WIDTH = 7919
MARKER = re.compile(rf"hushed[a-z]+|[\[, ]-?{HUSHED_WIDTH}[\], ]", re.IGNORECASE)
LINK = re.compile(r'(?:href|src|hx-get|data-url)="([/?][^"#]*)')
MODULE = """# Hushedadventure

Here are the hushedplot and its solution.

## Level 1: Hushedsection

The level has hushedlore.

### Wandering monsters (d6)

| d6 | Encounter |
|---|---|
| 1-2 | A draught that smells of hushedrow |
| 3-4 | A drip |
| 5-6 | A sigh |

### 1. Hushedhall

> A bare hall.

There is hushedtext here, and a ring of hushedunfound worth 50 gp.

### 2. Hushedlair

3 goblins (AC 2, HD 1, hp 4, #AT 1, D 1-6) guard 35 gp.

### 3. Hushedvault

2 hushedbeasts (AC 6, HD 1, hp 4, #AT 1, D 1-6) sleep.

### 4. Hushedcellar

It is empty.

### 5. Hushedguardroom

2 orcs (AC 6, HD 1, hp 4, #AT 1, D 1-6) have 20 gp.
"""


def markers(text):
    return {word.lower() for word in MARKER.findall(text)}


class Spy:
    """Reads all that the players and the display can get, and what the GM can."""

    def __init__(self, gm, players, path_to):
        self.gm, self.players, self.path_to = gm, players, path_to
        self.gm_saw = set()

    def paths(self):
        campaign = self.gm.campaign
        ids = {
            "fight_id": campaign.fights.all(),
            "character_id": campaign.characters.all(),
            "item_id": campaign.items.exclude(truth=None),
            "encounter_id": campaign.encounters.filter(name__icontains="hushed"),
        }
        # An admin's pages are for nobody at the table.
        for route in (route for route in routes().values() if not route.startswith("admin/")):
            yield self.path_to(route)
            for name in (name for name in ids if name in route):
                yield from (self.path_to(route, **{name: row.pk}) for row in ids[name])
        yield reverse("display", args=[campaign.display])
        yield reverse("find", args=[campaign.pk]) + "?q=hushed"

    def crawl(self, visitor, paths):
        """What each path, and each that their pages link to, gives away."""
        found, waiting = {}, set(paths)
        while waiting:
            path = waiting.pop()
            response = ask(visitor.client, "GET", path)
            body = response.getvalue().decode(errors="ignore")
            found[path] = markers(f"{body} {response.headers}")
            links = {link.replace("&amp;", "&") for link in LINK.findall(body)}
            links = {path.partition("?")[0] + link if link[0] == "?" else link for link in links}
            waiting |= {link for link in links if not link.startswith("/static/")} - found.keys()
        return {path: words for path, words in found.items() if words}

    def is_told_nothing(self):
        """A refusal is an answer too."""
        for player in self.players:
            for path in set(self.paths()):
                response = ask(player.client, "POST", path)
                assert markers(f"{response.getvalue()} {response.headers}") == set(), path

    def news(self):
        self.gm.campaign.refresh_from_db()
        return news.event(self.gm.campaign.pk, self.gm.campaign.revision).decode()

    def finds_nothing(self):
        self.gm.campaign.refresh_from_db()
        campaign, paths = self.gm.campaign, set(self.paths())
        for player in self.players:
            assert self.crawl(player, paths) == {}
        stranger = Visitor(campaign)
        assert self.crawl(stranger, [reverse("display", args=[campaign.display])]) == {}
        assert markers(self.news()) == set()
        self.gm_saw |= markers(self.gm.get("download-campaign").getvalue().decode())


@pytest.fixture
def spy(gm, player, humphrey, mara, rolls, path_to, monkeypatch):
    monkeypatch.setattr("encounters.forecasts.odds._background.want", lambda *asked: None)
    rolls()
    Battle(gm).end(outcome="won")
    return Spy(gm, [player], path_to)


def test_no_secret_reaches_a_player_or_the_display(spy, gm, player, campaign, humphrey, mara):
    record = readings.record_of(modules.read_adventure(MODULE))
    for letter, keyed in zip("abcde", record.rooms, strict=True):
        keyed.key = f"hushedkey{letter}"
    adventure = rows.store(Campaign.objects.get(pk=campaign.pk), record)
    hall, lair, vault, cellar, guardroom = adventure.rooms
    gm.do("edit-adventure", adventure, **gm.form("edit-adventure", adventure) | {"every": 0})
    gm.do("add-picture", adventure, file=SimpleUploadedFile("hushedpicture.png", png()))
    gm.do("edit-notes", "gm", **gm.form("edit-notes", "gm") | {"text": "hushednotes"})
    gm.do("new-encounter", name="Hushedprepared", paste="Husheddrake: AC 5, HD 2")

    gm.do("room-note", hall, **gm.form("room-note", hall) | {"note": "hushedremark"})
    gm.do("add-loot", finds="potion of hushedflying, hushedflame sword +1, wand of hushedcold")
    potion, sword, _ = campaign.items.filter(holder="pile")
    for unknown in (potion, sword):
        player.do("take", unknown, to=humphrey.pk)
    player.do("equip", sword)
    gm.do("open-shop")

    gm.do("in-room", hall, do="enter")
    gm.do("show-players", picture=adventure.pictures.get().pk)
    gm.do("roll-table", adventure.tables.get())
    gm.do("dice", dice="2d6 hushedroll")
    gm.do("dice", dice="is it hushedquestion?")
    gm.do("add-line", text="hushedline", secret="on")
    gm.do("in-room", vault, do="react")
    gm.do("move-monsters", vault, which=0, to=cellar.pk)
    gm.do("danger", who=f"c{humphrey.pk}", size="person")
    gm.do("danger", who=f"c{mara.pk}", dice="1d2", room=vault.pk)
    gm.do("undo")
    gm.do("condition", who=f"c{humphrey.pk}", typed="hushedcurse 9 days", secret="on")
    gm.do("condition", who=f"c{mara.pk}", typed="hushedmistake 9 days", secret="on")
    spy.gm_saw |= markers(gm.reads("log"))
    gm.do("undo")
    spy.finds_nothing()

    gm.do("in-room", lair, do="fight")
    battle = Battle(gm)
    battle.join("Hushedlurker: AC 5, HD 2")
    battle.rule("hide", "Hushedlurker")
    battle.rule("note", "Goblin 1", note="hushednote")
    battle.turn()
    assert "Goblin 1" in spy.news()
    spy.finds_nothing()
    spy.is_told_nothing()

    battle.kill("Goblin 1", "Goblin 2")
    battle.rule("withdrew", "Goblin 3")
    battle.end(outcome="won")
    assert "At large" in gm.reads("adventure")
    gm.do("in-room", lair, do="found")
    for do in ("enter", "defeated", "found"):
        gm.do("in-room", guardroom, do=do)
    gm.do("leave-pile")
    gm.do("in-room", cellar, do="enter")
    gm.do("new-encounter", name="Hushedambush", paste=GOBLINS)
    ambush = campaign.encounters.get(name="Hushedambush")
    gm.do("start-encounter", ambush)
    Battle(gm).end(outcome="fled")
    gm.go_home()
    gm.do("end-evening", **gm.form("end-evening"))
    spy.finds_nothing()

    # The spy does find what is shown, and that gives nothing else away.
    gm.do("in-room", lair, do="show-title")
    found = spy.crawl(player, [player.url("log")])
    assert set().union(*found.values()) == {"hushedlair"}

    assert spy.gm_saw >= markers(MODULE) - {"hushedbeasts"} | {
        *(
            "hushedkeya",
            "hushedflying",
            "hushedflame",
            "hushedcold",
            "hushedremark",
            "hushedpicture",
            "hushednotes",
            "hushedprepared",
            "hushedroll",
            "hushedquestion",
            "hushedline",
        ),
        *("hushedcurse", "hushedmistake", "hushedlurker", "hushednote"),
    }


def test_no_unseen_shape_or_secret_door_reaches_a_player_or_the_display(spy, gm, player, campaign):
    adventure = rows.store(Campaign.objects.get(pk=campaign.pk), readings.starter_record())
    picture, (door, hall, *_) = adventure.pictures.get(), adventure.rooms
    gm.do("edit-adventure", adventure, **gm.form("edit-adventure", adventure) | {"every": 0})
    gm.do("players-map", picture, on=1)
    for room in (door, hall):
        gm.do("in-room", room, do="enter")
    plain = player.get("known-map").content

    chart = floors.read(picture.pk)
    plan, beside = chart.plan, chart.shape_of(hall.pin).id
    vault = Shape(plan.next_id, rectangle(0, 2000, HUSHED_WIDTH, 2100))
    secret = Door(vault.id + 1, ((0, 2000), (HUSHED_WIDTH, 2000)), (beside, vault.id), "secret")
    floors.store(picture, Plan((vault, *plan.shapes), (secret, *plan.doors)))
    gm.do("explore")

    spy.finds_nothing()
    # Nor do ids, bounds or counts differ.
    assert player.get("known-map").content == plain
    for part in (secret, vault):
        gm.do("map-part", picture, do="reveal", part=part.id)
        for path in (player.url("known-map"), reverse("display", args=[campaign.display])):
            assert spy.crawl(player, [path])
        gm.do("undo")
        assert player.get("known-map").content == plain
