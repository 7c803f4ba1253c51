"""Times each trick for speed beside what plain Django would do in its place."""

from collections.abc import Callable, Iterator
from statistics import median
from time import perf_counter
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q
from django.test import Client
from msgspec import json

from adventures.models import Expedition
from adventures.play import lighting, whereabouts
from bench.site import seeding
from bench.table import Plan, Seat
from campaigns import log, sql, undoing, writes
from campaigns.models import Campaign, Membership, ReturnRequest
from characters.items import packs
from characters.models import Character, Item, Shop, Spell
from characters.sheets import panels
from encounters.fights import board, fight_log, fighters, fights
from encounters.models import Fight, Fighter
from encounters.timekeeping import Company
from rules.fight.commands import Attack
from searchers.management.base import DatabaseCommand
from searchers.server import live
from web import tags

_RUNS = 200
_Job = Callable[[], object]


def _seconds(*jobs: _Job) -> list[float]:
    def timed(job: _Job) -> float:
        began = perf_counter()
        job()
        return perf_counter() - began

    return [median(runs) for runs in zip(*([*map(timed, jobs)] for _ in range(_RUNS)), strict=True)]


def _loading(seat: Seat, path: str = "") -> _Job:
    client = Client(headers={"HX-Request": "true", "Host": "localhost"})
    client.cookies[settings.SESSION_COOKIE_NAME] = seat.session
    assert client.get(path or seat.page).status_code == 200
    return lambda: client.get(path or seat.page)


def _forgetting(cached: Any, load: _Job) -> _Job:
    def afresh() -> object:
        cached.cache_clear()
        return load()

    return afresh


def _rolled_back(write: _Job) -> _Job:
    @transaction.atomic
    def undone() -> None:
        write()
        transaction.set_rollback(True)

    return undone


def _measured() -> Iterator[tuple[str, float, float]]:
    fighting = seeding.table(Plan())
    campaign = Campaign.objects.latest("pk")
    exploring = seeding.table(Plan(monsters=0, rooms=30))
    abroad = Campaign.objects.filter(draft_since=None).latest("pk")
    fight, one = campaign.fights.get(), campaign.characters.all()[0]
    seat = one.player
    assert seat
    for _ in range(30):
        fights.play(fight, Attack())
        log.write(campaign, "A line.")
    pages = {
        "sheet": _loading(fighting.players[0]),
        "board": _loading(fighting.gm),
        "Adventure page": _loading(exploring.gm, f"{exploring.path}adventure/"),
    }
    pairs: dict[tuple[str, str], tuple[_Job, _Job]] = {
        ("SQL for the seat and its campaign", "sheet"): (
            lambda: (
                sql.one_or_404(Membership, user_id=seat.user_id, campaign_id=campaign.pk),
                sql.one_or_404(Campaign, id=campaign.pk),
            ),
            lambda: Membership.objects.select_related("campaign").get(
                user_id=seat.user_id, campaign_id=campaign.pk
            ),
        ),
        ("SQL for the character", "sheet"): (
            lambda: sql.one_or_404(Character, campaign_id=campaign.pk, id=one.pk),
            lambda: Character.objects.get(campaign_id=campaign.pk, id=one.pk),
        ),
        ("SQL for the pack's items", "sheet"): (
            lambda: panels.carried(one),
            lambda: list(one.items.all()),
        ),
        ("SQL for the pile, the shop and the pack's undo", "sheet"): (
            lambda: sql.rows(packs._AROUND, "pack 1", campaign.pk),
            lambda: (
                campaign.items.filter(holder="pile").count(),
                Shop.objects.filter(campaign=campaign).exists(),
                campaign.undos.filter(kind="pack 1").values_list("pk", "label").first(),
            ),
        ),
        ("SQL for the log's last lines", "sheet"): (
            lambda: log.latest(campaign, 3, for_gm=False),
            lambda: list(
                campaign.log.filter(secret=False, pk__lt=10**9).values_list(*log.Line._fields)[:3]
            ),
        ),
        ("SQL for the running fight", "sheet"): (
            lambda: fights.running(campaign),
            lambda: campaign.fights.filter(running=True).first(),
        ),
        ("SQL for the fight by its id", "board"): (
            lambda: sql.one_or_404(Fight, campaign_id=campaign.pk, id=fight.pk),
            lambda: Fight.objects.get(campaign_id=campaign.pk, id=fight.pk),
        ),
        ("SQL for the fight's last steps", "sheet"): (
            lambda: fight_log.stored(fight, 6),
            lambda: list(
                fight.steps.filter(number__range=(24, 30))
                .order_by("-number")
                .values_list("events", flat=True)
            ),
        ),
        ("SQL for a player's characters in the fight", "sheet"): (
            lambda: fighters.played_with(fight.pk, one, seat),
            lambda: dict(
                Fighter.objects.filter(fight=fight, character__fighting=True)
                .filter(Q(character=one) | Q(character__player=seat))
                .values_list("name", "character")
            ),
        ),
        ("SQL for who is awaited", "board"): (
            lambda: board._awaited(campaign.pk),
            lambda: (
                list(campaign.characters.exclude(asked_roll="").values_list("name")),
                ReturnRequest.objects.filter(seat__campaign=campaign).exists(),
            ),
        ),
        ("SQL for the spell list", "sheet"): (
            lambda: Spell.values_in(campaign.pk),
            lambda: list(
                Spell.objects.filter(Q(campaign=None) | Q(campaign=campaign)).values_list()
            ),
        ),
        ("SQL for where the party is", "Adventure page"): (
            lambda: whereabouts.of(abroad),
            lambda: Expedition.objects.select_related(
                "room__section__adventure", "room__section__wandering"
            ).get(campaign=abroad),
        ),
        ("SQL for the party's torches", "Adventure page"): (
            lambda: lighting.supplies(abroad),
            lambda: list(
                Item.objects.filter(
                    campaign=abroad, holder="pack", character__status="active"
                ).values_list("character__name", "name", "count")
            ),
        ),
        ("SQL for the lock", "board"): (
            _rolled_back(lambda: writes.lock(campaign.pk)),
            _rolled_back(
                lambda: Campaign.objects.filter(pk=campaign.pk).update(revision=F("revision") + 1)
            ),
        ),
        ("SQL for the two ends of an undo's lines", "Adventure page"): (
            lambda: [undoing._last_line(abroad) for _ in range(2)],
            lambda: [abroad.log.values_list("pk", flat=True).first() for _ in range(2)],
        ),
        ("SQL for characters and hirelings", "Adventure page"): (
            lambda: Company.of(abroad),
            lambda: (list(abroad.characters.all()), list(abroad.hirelings.filter(hp__gt=0))),
        ),
        ("SQL for 50 tables' revisions, read after each write", "board"): (
            lambda: live.revisions(set(range(50))),
            lambda: list(
                Campaign.objects.filter(pk__in=range(50)).values_list(
                    "pk", "revision", "access_revision"
                )
            ),
        ),
        ("`show`", "board"): (pages["board"], _forgetting(tags.show, pages["board"])),
        ("`show`", "sheet"): (pages["sheet"], _forgetting(tags.show, pages["sheet"])),
        ("`{% link %}`", "Adventure page"): (
            pages["Adventure page"],
            _forgetting(tags.link, pages["Adventure page"]),
        ),
    }
    for (words, page), (trick, plain) in pairs.items():
        quick, slow, whole = _seconds(trick, plain, pages[page])
        yield f"{words}, on the {page}", slow - quick, whole


class Command(DatabaseCommand):
    help = "Print what each trick saves and what its page takes, in seconds, as JSON."

    def handle(self, *args: Any, **options: Any) -> None:
        self.stdout.write(json.encode(list(_measured())).decode())
