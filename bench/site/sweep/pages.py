"""Every page, dialog and preview: in town, in a dungeon and in a fight."""

from collections.abc import Iterator
from functools import partial
from types import SimpleNamespace
from typing import Any

from django.conf import settings
from django.db import transaction
from django.test import override_settings

from adventures.models import Adventure
from bench.site import seeding
from bench.site.sweep.actions import tab
from bench.site.sweep.stopwatch import Stopwatch
from bench.table import Table
from campaigns.models import Campaign
from tests import subjects
from tests.battle import Battle
from tests.searchers.access import expected, walk
from tests.visitor import Visitor, form_values, soup

# A table's screens all ask for these after a change, and share what the first of them reads.
_SHARED, _SCREENS = ("sheet", "known-map", "display", "display-map"), 6
_SEARCHES = {"find": "door", "roster": "goblin"}
_AS_HTMX = {"HX-Request": "true"}


def scenes(campaign: Campaign) -> Iterator[tuple[str, Any]]:
    """Sets each in turn, and gives its name and what fills in a route."""
    gm, player, fellow, *_ = map(Visitor.at, campaign.seats.order_by("pk"))
    humphrey = campaign.characters.get(player=player.seat)
    world = SimpleNamespace(
        campaign=campaign, gm=gm, player=player, fellow=fellow, humphrey=humphrey
    )
    with override_settings(ALLOWED_HOSTS=[*settings.ALLOWED_HOSTS, "testserver"]):
        with transaction.atomic():
            ids = walk.parameters(world) | {"entry_id": 0, "fight_id": 0}
        rooms = Adventure.objects.get(pk=ids["adventure_id"]).rooms
        gm.do("show-players")
        gm.do("players-map", ids["picture_id"], on=1)
        village = next(room for room in rooms if room.section.place_kind == "town")
        gm.do("in-room", village, do="enter")
        yield "town", partial(walk.fill, ids)
        gm.do("in-room", ids["room_id"], do="enter")
        gm.do("light", who=humphrey.pk, kind="torch", even_without="on")
        yield "dungeon", partial(walk.fill, ids)
        fight = Battle.start(gm, seeding.HORDE.format(20, seeding.LASTING_HP))
        yield "fight", partial(walk.fill, ids, fight_id=fight.pk)


def visit(watch: Stopwatch, table: Table, fill: Any, names: list[str]) -> None:
    """Each is asked for just after a change, as an open page would ask."""
    gm, player = tab(watch, table.gm), tab(watch, table.players[0])
    stated, routes = expected.stated(), walk.routes()
    previews = " ".join(subjects.defining("PREVIEWS").values()).split()
    forms: dict[str, Any] = {fill(routes["lineup"]): {"lineup": "start", "search": "goblin"}}
    for name in names:
        who, methods = stated[name]
        if "GET" not in (methods or {"GET"}) or name.endswith("stream"):
            continue
        path, query = fill(routes[name]), {"q": _SEARCHES[name]} if name in _SEARCHES else None
        viewers = {"": gm, " as a player": player} if expected.OWNER in who else {"": gm}
        for role, viewer in viewers.items():
            gm.do(f"{table.path}dice/", dice="1d6")
            with watch.timing(f"GET {name}{role}"):
                for _ in range(_SCREENS if name in _SHARED else 1):
                    answer = viewer.get(path, params=query, headers=_AS_HTMX)
            assert answer.status_code < 500, path
            if methods == expected.FORM:
                forms = _previewed(answer) | forms
    for name in filter(previews.__contains__, names):
        request = gm.form(path := fill(routes[name]), **forms.get(path, {}))
        with watch.timing(f"POST {name}"):
            assert gm.send(request).status_code < 500, path


def _previewed(answer: Any) -> dict[str, Any]:
    """What each part of a form that previews itself would send, by its path."""
    parts = soup(answer).select("form [hx-post]") if answer.text.count("hx-post") > 1 else ()
    return {part["hx-post"]: form_values(part.find_parent("form")) for part in parts}
