"""A query that is built once answers as the plain one does."""

import pytest
from django.contrib.sessions.models import Session
from django.db.models import F
from django.forms import Select
from django.utils import timezone
from django.utils.safestring import mark_safe

from campaigns.models import Campaign, Membership
from characters.models import Character
from tests.factories import SeatFactory
from web import speed
from web.speed import built_once, update_built_once


def seats(campaign_id, above):
    return Membership.objects.filter(pk__gt=above, campaign=campaign_id, role="player")


@pytest.mark.parametrize(
    "shape",
    [
        lambda rows: rows,
        lambda rows: rows.values_list("name", flat=True)[:1],
        lambda rows: rows.values_list("campaign__created", "campaign__switches"),
    ],
)
def test_each_call_has_its_own_numbers_and_fresh_rows(db, shape):
    built = built_once(lambda campaign_id, above: shape(seats(campaign_id, above)))
    first, other = SeatFactory.create_batch(2)
    assert len(built(first.campaign_id, 0)) == 1
    SeatFactory(campaign=first.campaign)

    for numbers in [(first.campaign_id, 0), (first.campaign_id, first.pk), (other.campaign_id, 0)]:
        assert built(*numbers) == list(shape(seats(*numbers))) != []


def test_a_number_too_large_for_the_database_finds_nothing(gm):
    assert gm.client.get(f"/c/{10**30}/").status_code == 404
    assert gm.post("turn", 10**30).status_code == 404
    assert gm.get("sheet", 10**30).status_code == 404


def test_an_update_changes_only_the_row_asked_for(db):
    built = update_built_once(lambda pk: Campaign.objects.filter(pk=pk), clock=F("clock") + 1)
    first, second = Campaign.objects.bulk_create([Campaign(clock=0), Campaign(clock=0)])

    for campaign in (first, second, second):
        built(campaign.pk)

    assert list(Campaign.objects.order_by("pk").values_list("clock", flat=True)) == [1, 2]


def test_a_row_is_made_and_saved_as_django_would(db):
    plain = Campaign.objects.create(name="100% 'sure'", clock=3)
    quick = speed.create(Campaign, name=plain.name, clock=3, created=plain.created)
    quick.clock, quick.name = 4, "Not saved"

    speed.save(quick, "clock", "spells")

    first, second = Campaign.objects.order_by("pk").values(
        "pk", "name", "clock", "created", "spells"
    )
    assert second == first | {"pk": quick.pk, "clock": 4}


def test_a_session_that_has_run_out_opens_nothing(gm):
    assert gm.get("table").status_code == 200

    Session.objects.update(expire_date=timezone.now())

    assert gm.get("table").status_code == 302


def test_a_remembered_widget_escapes_what_is_not_safe():
    def drawn(label):
        return Select(choices=[(1, label)]).render("who", 1, renderer=speed.FormRenderer())

    assert "<b>Odo" in drawn(mark_safe("<b>Odo"))
    assert "&lt;b&gt;Odo" in drawn("<b>Odo")


def test_a_widget_whose_label_can_change_is_drawn_afresh():
    odo = Character(name="Odo")
    widget = Select(choices=[(1, odo)])
    assert "Odo" in widget.render("who", 1, renderer=speed.FormRenderer())
    odo.name = "Pell"

    assert "Pell" in widget.render("who", 1, renderer=speed.FormRenderer())
