"""People keep their seats, and lose them when they should."""

from datetime import timedelta

from django.contrib.sessions.models import Session
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from campaigns.accounts import links
from campaigns.models import ReturnRequest, SignInLink, User
from tests.visitor import Visitor, text

ACCOUNT = {"username": "ann", "password1": "ten foot pole", "password2": "ten foot pole"}


def come_back(gm, name, **answer):
    phone, url = Visitor(gm.campaign), gm.url("come-back-by-name")
    waiting = phone.client.post(url, {"name": name}).url
    gm.do("answer-return", ReturnRequest.objects.get(), **answer)
    phone.client.post(waiting)
    return phone


def is_seated(visitor):
    return visitor.get("party").status_code == 200


def test_a_signed_out_icon_leads_to_coming_back(gm, player):
    assert "I'm back" in text(Client().get(gm.url("table"), follow=True))
    assert is_seated(come_back(gm, "ANN"))


def test_the_gm_signs_out_a_players_other_phones(gm, player):
    new = come_back(gm, "Ann")
    assert is_seated(player)

    gm.do("sign-out-phones", player.seat)

    assert (is_seated(player), is_seated(new)) == (False, True)


def test_a_player_signs_out_and_keeps_the_seat(gm, player):
    player.client.post(reverse("signout"))

    assert not is_seated(player)
    assert is_seated(come_back(gm, "Ann"))


def test_a_wrong_name_can_be_changed_but_not_to_anothers(player, fellow):
    player.refused("own-seat", name="ben")
    player.do("own-seat", name="Anna")

    assert "Ann is now called Anna" in fellow.reads("log")


def test_a_player_who_accepts_a_gms_invitation_stays_one_account(player):
    before = User.objects.count()

    player.client.post(links.issue(SignInLink.Purpose.NEW_GM), ACCOUNT)

    assert User.objects.count() == before
    assert User.objects.get(username="ann").seats.get() == player.seat


def test_a_sign_in_is_renewed_by_use(player):
    Session.objects.update(expire_date=timezone.now() + timedelta(days=3))

    response = player.get("party")

    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=399)
    assert "searchers_session" in response.cookies


def test_a_double_tap_on_join_seats_the_phone_once(campaign):
    url, sent = (
        reverse("join", args=[campaign.invitation]),
        {"name": "Cy", "csrfmiddlewaretoken": "x" * 64},
    )
    # The second tap is sent before the first has brought its cookie.
    first, second = Visitor(campaign), Visitor(campaign)

    answers = [phone.client.post(url, sent).status_code for phone in (first, second)]

    assert answers == [302, 302]
    assert is_seated(second)
    assert campaign.seats.count() == 1


def test_a_lost_answer_can_be_asked_about_without_applying_it(gm):
    def ask():
        headers = {"HX-Request": "true", "Searchers-Only-Asking": "true"}
        return gm.client.post(gm.url("dice"), {"dice": "3d6", "key": "k"}, headers=headers)

    assert ask().status_code == 422
    gm.do("dice", dice="3d6", key="k")

    assert ask().status_code == 204
    assert gm.campaign.log.count() == 1
