"""What a plain attack changes on the sheets of those who only watch it, or a reveal on any.

That is the same for all of them, so it is drawn once and goes down their streams.
"""

import json

from django.db.models import QuerySet
from django.template.loader import render_to_string

from adventures.models import PlayersMap
from encounters.models import Fight
from table.screens import memory
from table.screens.sheet import EVENTS
from web.speed import built_once, show


@built_once
def _plain_fights(campaign_id: int, revision: int) -> QuerySet[Fight]:
    found = Fight.objects.filter(running=True, campaign=campaign_id, plain_at=revision)
    return found.select_related("campaign").only(
        "plain_but_for", "campaign__created", "campaign__revision"
    )


@built_once
def _revealed(campaign_id: int, revision: int) -> QuerySet[PlayersMap, int]:
    found = PlayersMap.objects.filter(picture__adventure__campaign=campaign_id)
    return found.filter(revealed_at=revision).values_list("pk", flat=True)


def event(campaign_id: int, revision: int) -> bytes:
    """Empty unless a plain attack or a reveal is what brought the campaign to this revision."""
    running = _plain_fights(campaign_id, revision)
    if not running and _revealed(campaign_id, revision):
        return b"event: revealed\ndata: %d\n\n" % revision
    table = memory.recall(running[0].campaign) if running else None
    if not (table and table.fight and table.revision == revision):
        return b""
    context = table.fight.context(EVENTS)
    view = context["players_view"]
    up = [view.turn and view.turn.name, view.save and view.save.victim]
    news = {
        "revision": revision,
        "concerns": [*running[0].plain_but_for, *filter(None, up)],
        "parts": {
            "#waiting": render_to_string("table/sheet.html#waiting", context),
            "#fight-order": show(view, "table/sheet-parts.html#fight"),
        },
    }
    return f"event: news\ndata: {json.dumps(news)}\n\n".encode()
