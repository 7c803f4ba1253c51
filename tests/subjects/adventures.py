"""Adventures: taking them in, editing them and exploring them."""

import re
from io import BytesIO
from itertools import cycle

from PIL import Image

from adventures import lookups
from adventures.importing import readings, rows, uploads
from adventures.play import exploring, lighting, occupants, showing
from readers.pdf.limits import FILES_AT_ONCE
from tests.searchers.access.expected import ACTION, ANYONE, FORM, GM, PAGE, SHEET, TABLE
from tests.searchers.storage.direct_play import Writer
from tests.searchers.storage.outside import at, value

RULES = [
    (ANYONE, PAGE, "shown-picture"),
    (SHEET, ACTION, "own-light"),
    ({GM}, PAGE, "adventure adventure-key download-adventure module-pages picture room-monsters"),
    ({GM}, PAGE, "nearby printed-page room-as-printed room-clipping"),
    ({GM}, PAGE, "gm-map"),
    (TABLE, PAGE, "find"),
    ({GM}, FORM, "room-note"),
    ({GM}, FORM, "travel room-place name-someone"),
    ({GM}, ACTION, "travel-on rumour"),
    ({GM}, FORM, "players-map"),
    ({GM}, ACTION, "map-part draw-map"),
    ({GM}, ACTION, "at-large bring-in stat-line"),
    (
        {GM},
        FORM,
        """review-adventure edit-adventure add-section edit-section add-room edit-room split-room
        room-treasure add-table edit-table add-picture pick-map move-monsters change-meeting
        light""",
    ),
    (
        {GM},
        ACTION,
        """add-adventure begin-adventure delete-adventure arrange-section arrange-room delete-table
        delete-picture pin-room show-players explore come-out play-alone in-room meeting
        roll-text roll-table""",
    ),
]
WRITES = """review-adventure edit-adventure add-section edit-section add-room edit-room split-room
room-treasure add-table edit-table add-picture pick-map move-monsters change-meeting light own-light
begin-adventure delete-adventure arrange-section arrange-room delete-table delete-picture pin-room
show-players explore come-out play-alone in-room meeting roll-text roll-table
at-large bring-in stat-line players-map map-part draw-map room-note
travel travel-on room-place name-someone rumour"""
PREVIEWS = "add-adventure"
CELLAR = "1. Cellar. 2 orcs (AC 6, HD 1, D 1-6) have 35 gp.\n\n2. Well. It is dry.\n\nAnd deep."
CELLS = "An orc (AC 6, HD 1, D 1-6) is here, and a prisoner (AC 9, HD 1, D 1-4)."


def png():
    Image.new("RGB", (40, 30), "blue").save(file := BytesIO(), "PNG")
    return file.getvalue()


def url_parameters(world):
    adventure = rows.store(world.campaign, readings.starter_record())
    picture = adventure.pictures.get()
    showing.picture(world.campaign, picture)
    return {
        "adventure_id": adventure.pk,
        "section_id": adventure.sections.last().pk,
        "room_id": adventure.rooms[0].pk,
        "table_id": adventure.tables[0].pk,
        "picture_id": picture.pk,
        "upload": uploads.receive(world.campaign, CELLAR.encode(), ""),
        "shown/": {"token": picture.token},
    }


def play(evening):
    edit(evening)
    explore(evening)


def keyed(evening, key):
    """Ids do not follow each other: the copies of a form fill their drafts side by side."""
    return value(evening.server, f"SELECT max(id) FROM adventures_keyedroom WHERE key = '{key}'")


def edit(evening):
    read = evening.do("add-adventure", paste=CELLAR)
    evening.once(
        "review-adventure", re.findall(r"\w+", read.headers["HX-Redirect"])[-1], title="It"
    )
    adventure, first = evening.newest("adventures_adventure"), evening.newest("adventures_section")
    well = evening.newest("adventures_keyedroom")
    evening.once("edit-adventure", adventure, **evening.shown("edit-adventure", adventure))
    evening.once("add-section", adventure, title="Below")
    below = evening.newest("adventures_section")
    evening.once("edit-section", below, title="Deep")
    evening.once("add-room", below, room_key="9", text="Empty.")
    evening.once("arrange-section", below, do="up")
    evening.once("room-note", well, note="They left a rope.")
    evening.once("split-room", well, **evening.shown("split-room", well) | {"start": "12"})
    evening.once("edit-room", well, room_key="2", text="An ogre (AC 5, HD 4).", read="on")
    evening.once("room-treasure", well, lines="5 gp")
    evening.once("arrange-room", well, do="delete")
    evening.once("add-table", first, title="Noises", rows="1-6. A drip")
    table = evening.newest("adventures_rolltable")
    evening.once("edit-table", table, title="Sounds", rows="1-6. A drip")
    evening.once("delete-table", table)
    # A slow machine would ask any further copies to try again.
    evening.once("add-picture", adventure, copies=FILES_AT_ONCE, files={"file": ("I.png", png())})
    evening.once("pick-map", first, kept=evening.newest("adventures_picture"))
    evening.once("pin-room", room=keyed(evening, 1), x="0.5", y="0.5")
    evening.once("delete-picture", evening.newest("adventures_picture"))
    evening.once("delete-adventure", adventure)


def explore(evening):
    humphrey = evening.recruit("Humphrey")
    evening.once("begin-adventure", **{"with": "starter"})
    adventure, door = (evening.newest("adventures_adventure"), keyed(evening, 1))
    evening.do(
        "edit-adventure", adventure, **evening.shown("edit-adventure", adventure) | {"every": 0}
    )
    evening.once("in-room", door, do="enter")
    chart = evening.newest("adventures_picture")
    evening.once("players-map", chart, on=1)
    evening.once("map-part", chart, do="reveal", room=keyed(evening, 2))
    evening.once("draw-map", chart, tool="corridor", points="0 0 40 0 40 90 0 90")
    evening.once("explore")
    evening.once("undo", step=evening.newest("campaigns_historystep"))
    evening.once("light", who=humphrey, kind="torch", even_without="on")
    evening.once("own-light", humphrey, out="torch")
    evening.once("roll-text", roll="1d6 2")
    evening.once("show-players", text="A door.")
    evening.once("move-monsters", door, which=0, to=keyed(evening, 2))
    evening.once("roll-table", evening.newest("adventures_rolltable"), meet=1)
    evening.once("change-meeting", reaction="wary", feet=10)
    evening.once("meeting", do="pass")
    fight_and_rout(evening)
    take_the_road(evening)
    evening.once("play-alone", alone="yes")
    evening.once("come-out")


def take_the_road(evening):
    stone = keyed(evening, 16)
    evening.once("room-place", stone, name="The Heath", kind="wilds")
    evening.once("name-someone", stone, who="The shepherd", called="Wat")
    rumours = "SELECT max(id) FROM adventures_rolltable WHERE title LIKE 'Rumours%'"
    evening.once("rumour", value(evening.server, rumours), tell=1)
    evening.once("travel", to=stone, hours=3)
    adventure = evening.newest("adventures_adventure")
    shown = evening.shown("edit-adventure", adventure)
    evening.do("edit-adventure", adventure, **shown | {"every": 2, "within": 6})
    evening.do("travel", to=keyed(evening, 1), days=1)
    evening.do("meeting", do="pass")
    shown = evening.shown("edit-adventure", adventure)
    evening.do("edit-adventure", adventure, **shown | {"every": 0})
    evening.once("travel-on")


def fight_and_rout(evening):
    """A captive is brought in on the monsters' side and routed, and then is gone."""

    def offered(page):
        return re.search(r'name="which" value="(\d+)"', evening.gm.get(evening.at(page)).text)[1]

    room = keyed(evening, 1)
    evening.do("edit-room", room, room_key="1", text=CELLS, read="on")
    evening.do("in-room", room, do="restock")
    page = evening.gm.get(f"{evening.at('adventure')}?room={room}").text
    evening.once("stat-line", react=re.search(r'name="react" value="([^"]+)"', page)[1])
    evening.do("in-room", room, do="fight")
    fight = evening.newest("encounters_fight")
    own = value(evening.server, f"SELECT encounter_id FROM adventures_keyedroom WHERE id = {room}")
    evening.once("bring-in", own, which=offered("nearby"), side="monsters")
    evening.do("rule", fight, do="withdrew", name="Prisoner")
    evening.do("end-fight", fight, **evening.shown("end-fight", fight))
    section = value(
        evening.server, f"SELECT section_id FROM adventures_keyedroom WHERE id = {room}"
    )
    evening.once("at-large", section, which=offered("adventure"), do="gone")


def adding(server, gm):
    def stored():
        shown = "FROM adventures_adventure WHERE campaign_id = 1"
        made = value(server, f"SELECT count(*) {shown}")
        rooms = "SELECT count(*) FROM encounters_encounter WHERE campaign_id = 1 AND NOT listed"
        assert value(server, rooms) == 16 * made
        return made

    return Writer(gm, at("begin-adventure"), cycle([{"with": "starter"}]), stored)


WRITERS = [adding]


def furnish(campaign):
    adventure = rows.store(campaign, readings.starter_record())
    door, hall = adventure.rooms[:2]
    exploring.enter(lookups.room_in(campaign, door.pk))
    lighting.light(campaign.characters.get(name="Mara"), "torch", even_without=True)
    occupants.move(lookups.room_in(campaign, door.pk), [0], lookups.room_in(campaign, hall.pk))
    showing.picture(campaign, adventure.pictures.get())
