import codecs
import json

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from campaigns import log
from campaigns.models import Campaign, Membership
from characters.xp import ledger
from encounters.fights import endings
from encounters.models import Fight, Step
from rules import limits
from searchers.storage.campaign_file.forms import LoadForm
from tests.battle import Battle
from tests.searchers.storage import tour
from tests.searchers.storage.test_file_columns import STAYING_COLUMNS, travelling_models
from tests.searchers.storage.tour import download, end_fight, load, running, turn, upload
from tests.visitor import Visitor, text

# How a table is reached from its campaign, where that is not directly.
PATHS = {
    "campaigns.Campaign": "pk",
    # Not those of a character whose making was undone.
    "characters.LedgerEntry": "character__campaign",
    "encounters.MonsterAttack": "monster__campaign",
    # Of the latest fight.
    "encounters.Step": "fight",
    "encounters.Fighter": "fight",
    "characters.Floor": "campaign",
    "characters.Haul": "award__campaign",
    "adventures.Picture": "adventure__campaign",
    "adventures.FloorPlan": "picture__adventure__campaign",
    "adventures.PlayersMap": "picture__adventure__campaign",
    "adventures.Section": "adventure__campaign",
    "adventures.RollTable": "section__adventure__campaign",
    "adventures.KeyedRoom": "section__adventure__campaign",
}
# These follow from the order of the file's lists, but for `present`, which is compared apart.
RENUMBERED = {"encounters.Encounter": "position", "encounters.Fight": "last pruned present"}


def plain(row, field):
    """A link to another row goes by that row's words, since ids differ."""
    if field.name == "spent" and row.spent:
        return field.value_to_string(row) | {"row": None}
    return str(getattr(row, field.name)) if field.is_relation else field.value_to_string(row)


def rows(campaign):
    found = {}
    for model in travelling_models():
        label = model._meta.label
        path = PATHS.get(label, "campaign")
        left_out = f"id {STAYING_COLUMNS.get(label, '')} {RENUMBERED.get(label, '')}".split()
        owner = campaign.fights.first() if path == "fight" else campaign
        if owner is None:
            continue
        columns = [field for field in model._meta.fields if field.name not in left_out]
        table = model.objects.filter(**{path: owner.pk})
        found[label] = sorted(
            ({field.name: plain(row, field) for field in columns} for row in table),
            key=lambda row: json.dumps(row, sort_keys=True),
        )
    return found


@pytest.mark.parametrize("ended", [False, True])
def test_a_loaded_campaign_has_the_same_rows(sample_gm, importer, ended):
    if ended:
        end_fight(sample_gm)
    data = download(sample_gm)

    gm = load(importer, data)

    assert gm.campaign.fights.first().state() == sample_gm.campaign.fights.first().state()
    loaded = rows(gm.campaign)
    for label, original in rows(Campaign.objects.get(pk=sample_gm.campaign.pk)).items():
        assert original, f"The sample campaign has no {label}."
        assert loaded[label] == original, label
    assert json.loads(download(gm)) == json.loads(data)


def test_a_loaded_campaign_reads_the_same_and_plays_on(sample_gm, importer):
    gm = load(importer, download(sample_gm))

    for name in ("fight", "encounters", "ledger", "loot", "notes"):
        assert gm.reads(name) == sample_gm.reads(name)
    for old, new in zip(sample_gm.campaign.fights.all(), gm.campaign.fights.all(), strict=True):
        assert gm.reads("past-fight", new) == sample_gm.reads("past-fight", old)
    tour.open_everything(gm)
    tour.play_on(gm)


def test_a_loaded_fight_redoes_and_undoes_with_what_it_spent(sample_gm, importer):
    gm = load(importer, download(sample_gm))
    humphrey = gm.campaign.characters.get(name="Humphrey")

    turn(gm, "redo")
    assert not humphrey.items.filter(kind__in=["potion", "scroll"])
    for _ in range(running(gm).head):
        turn(gm, "undo")

    assert humphrey.items.filter(kind__in=["potion", "scroll"]).count() == 2
    humphrey.refresh_from_db()
    assert humphrey.hp == running(gm).state().named("Humphrey").hp == 90


def test_the_latest_fight_can_still_be_reopened_and_undone(sample_gm, importer):
    end_fight(sample_gm)
    gm = load(importer, download(sample_gm))

    gm.do("reopen", gm.campaign.fights.first())

    assert turn(gm, "undo").status_code == 200


def test_a_fight_closed_by_a_changed_sheet_stays_closed(sample_gm, importer):
    end_fight(sample_gm)
    sample_gm.do("correct", sample_gm.campaign.characters.first(), level=3, hp=1, max_hp=2)

    gm = load(importer, download(sample_gm))

    assert "Humphrey's sheet has changed" in endings.why_closed(gm.campaign.fights.first())


def test_older_fights_keep_only_their_last_snapshot(sample_gm, importer):
    gm = load(importer, download(sample_gm))

    oldest = gm.campaign.fights.last()
    assert not any(step.state or step.change for step in oldest.steps.all())
    assert oldest.state() == sample_gm.campaign.fights.last().state()


def test_a_long_fight_among_many_makes_a_small_file_that_loads(gm, mara, rolls):
    rolls()
    battle = Battle.start(gm, "199 goblins: AC 2, HD 1, hp 4, #AT 1, D 1-6")
    battle.turn()
    before = len(download(gm))
    for _ in range(20):
        battle.turn()

    data = download(gm)

    assert len(data) - before < 20 * 1000
    copy = load(gm, data)
    assert running(copy).state() == battle.state
    for table in (gm, copy):
        turn(table, "undo")
    assert running(copy).state() == battle.state


def test_an_empty_campaign_loads(gm, importer):
    tour.open_everything(load(importer, download(gm)))


def test_the_file_holds_no_account_or_link_and_seats_only_the_importer(sample_gm, importer):
    old, user = sample_gm.campaign, sample_gm.seat.user
    data = download(sample_gm)

    new = load(importer, data).campaign

    for secret in (old.invitation, old.display, user.password, user.username):
        assert secret.encode() not in data
    assert [(seat.user, seat.role) for seat in new.seats.all()] == [(importer.seat.user, "gm")]
    assert not new.characters.exclude(player=None)


def test_only_a_gm_downloads(gm, player, importer):
    assert "attachment" in gm.get("download-campaign")["Content-Disposition"]
    assert player.get("download-campaign").status_code == 403
    assert Visitor(gm.campaign, importer.seat.user).get("download-campaign").status_code == 404


def test_only_those_who_may_create_campaigns_load(gm, player):
    data = download(gm)

    assert upload(player, data).status_code == 403
    assert upload(Visitor(gm.campaign), data).url.startswith(reverse("signin"))
    gm.client.handler.enforce_csrf_checks = True
    assert upload(gm, data).status_code == 403
    assert Campaign.objects.count() == 1


def test_a_form_sent_twice_loads_once_unless_the_file_is_another(sample_gm, gm):
    before = Campaign.objects.count()

    first, again = (upload(gm, download(sample_gm), key="k") for _ in range(2))
    other = upload(gm, download(gm), key="k")

    assert first.url == again.url != other.url
    assert Campaign.objects.count() == before + 2


def test_a_file_saved_by_an_editor_loads(sample_gm, importer):
    data = download(sample_gm)
    saved = json.dumps(json.loads(data), indent=2, sort_keys=True).replace("\n", "\r\n")

    gm = load(importer, codecs.BOM_UTF8 + saved.encode())

    assert json.loads(download(gm)) == json.loads(data)


@pytest.mark.parametrize("over", [1, 20_000])
def test_a_file_past_the_limit_is_refused(gm, monkeypatch, over):
    data = download(gm)
    monkeypatch.setattr(limits, "CAMPAIGN_FILE_BYTES", len(data))
    monkeypatch.setattr(LoadForm.base_fields["file"], "most", len(data))

    assert "searchers import_campaign" in text(upload(gm, data + b" " * over))
    assert Membership.objects.count() == 1


def test_a_downloads_queries_do_not_grow_with_the_years(sample_gm):
    def queries():
        with CaptureQueriesContext(connection) as made:
            download(sample_gm)
        return len(made)

    before = queries()
    campaign, first = sample_gm.campaign, sample_gm.campaign.fights.last()
    end_fight(sample_gm)
    for _ in range(10):
        ledger.award(campaign, "More", dict.fromkeys(campaign.characters.all(), 1))
        log.write(campaign, "More.")
        sample_gm.do("start-encounter", campaign.encounters.first())
        end_fight(sample_gm)

    assert Step.objects.filter(fight__in=Fight.objects.filter(pk__gt=first.pk)).count() > 10
    assert queries() <= before


def test_an_evening_ended_in_mid_fight_loads_with_its_recap_on_show(sample_gm, importer):
    sample_gm.do("end-evening", **sample_gm.form("end-evening") | {"recap": "We ran."})

    loaded = load(importer, download(sample_gm)).campaign

    assert (loaded.fighting, loaded.has_recap) == (True, True)
