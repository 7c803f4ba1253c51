import pytest
from axes.models import AccessAttempt
from django.contrib.auth import get_user
from django.db.models import F
from django.test import Client

from campaigns.accounts import accounts, throttle
from campaigns.models import Arrival
from rules import limits
from tests.factories import CampaignFactory, GmUserFactory
from tests.visitor import text

pytestmark = pytest.mark.django_db

PASSWORD = "correct horse"
CLUB, ELSEWHERE = "192.0.2.1", "192.0.2.2"


def sign_in(username, password, address=CLUB, url="/signin/"):
    return Client(REMOTE_ADDR=address).post(url, {"username": username, "password": password})


def guess(username, times=limits.WRONG_PASSWORDS, **where):
    for _ in range(times):
        sign_in(username, "a guess", **where)


def join(campaign, name, address=CLUB):
    return Client(REMOTE_ADDR=address).post(f"/join/{campaign.invitation}/", {"name": name})


@pytest.mark.parametrize("url", ["/signin/", "/admin/login/"])
def test_wrong_passwords_shut_both_sign_in_pages_until_the_cool_off_ends(url):
    GmUserFactory(username="morgan", is_staff=True)
    guess("morgan", url=url)

    assert sign_in("morgan", PASSWORD, url="/admin/login/").status_code == 429
    assert "Try again in 10 minutes" in text(sign_in("MORGAN", PASSWORD))

    AccessAttempt.objects.update(attempt_time=F("attempt_time") - throttle.COOL_OFF)
    assert sign_in("morgan", PASSWORD, url=url).status_code == 302


def test_a_lockout_spares_the_rest_of_the_table_and_the_gm_elsewhere(campaign):
    GmUserFactory(username="morgan")
    GmUserFactory(username="robin")
    guess("morgan")

    assert sign_in("robin", PASSWORD).status_code == 302
    assert join(campaign, "Ann").status_code == 302
    assert sign_in("morgan", PASSWORD, ELSEWHERE).status_code == 302


def test_signing_in_forgives_earlier_failures():
    GmUserFactory(username="morgan")

    for _ in range(2):
        guess("morgan", limits.WRONG_PASSWORDS - 1)
        assert sign_in("morgan", PASSWORD).status_code == 302


def test_guesses_on_the_password_page_count_too_and_are_not_stored(gm):
    sent = {"password": "secret 0", "password1": "secret one", "password2": "secret one"}

    answers = [gm.client.post("/account/password/", sent) for _ in range(limits.WRONG_PASSWORDS)]

    assert answers[-1].status_code == 429
    assert "secret" not in AccessAttempt.objects.get().post_data


def test_a_flood_of_joins_is_stopped_at_one_table_from_one_address_for_a_while(campaign):
    assert {join(campaign, f"Player {n}").status_code for n in range(limits.JOINS)} == {302}

    refused = join(campaign, "Latecomer")

    assert "Try again in 10 minutes" in text(refused)
    assert b'value="Latecomer"' in refused.content
    assert campaign.seats.count() == limits.JOINS
    assert join(CampaignFactory(), "Next table").status_code == 302
    assert join(campaign, "At home", ELSEWHERE).status_code == 302

    Arrival.objects.update(created=F("created") - throttle.COOL_OFF)
    assert join(campaign, "Latecomer").status_code == 302
    assert Arrival.objects.count() == 1


def test_a_refused_name_does_not_count_against_the_table(campaign, player, monkeypatch):
    monkeypatch.setattr(limits, "JOINS", 1)

    assert join(campaign, "Ann").status_code == 422
    assert join(campaign, "Annie").status_code == 302


def test_asking_to_come_back_is_throttled_with_joining(campaign, player, monkeypatch):
    monkeypatch.setattr(limits, "JOINS", 2)
    url = f"/join/{campaign.invitation}/back/"

    answers = [Client().post(url, {"seat": player.seat.pk}) for _ in range(3)]

    assert "Try again in 10 minutes" in text(answers[-1])
    assert player.seat.returns.count() == 2


def test_sign_ups_from_one_address_are_throttled():
    accounts.set_sign_up(is_open=True)
    clients = [Client() for _ in range(limits.SIGN_UPS + 1)]

    for n, client in enumerate(clients):
        client.post(
            "/signup/", {"username": f"gm{n}", "password1": PASSWORD, "password2": PASSWORD}
        )

    assert [get_user(client).is_anonymous for client in clients[-2:]] == [False, True]
