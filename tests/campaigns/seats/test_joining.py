import pytest
from django.test import Client
from django.urls import reverse

from campaigns.models import ReturnRequest
from tests.factories import CampaignFactory, CharacterFactory, SeatFactory
from tests.visitor import Visitor, soup, text
from web import lan


def invitation(campaign, name="join"):
    campaign.refresh_from_db()
    return reverse(name, args=[campaign.invitation])


def new_phone_link(gm, seat):
    return soup(gm.do("new-phone", seat)).select_one(".url").text.removeprefix("http://testserver")


def test_a_name_is_all_it_takes_to_join_and_claim_a_character(gm, campaign):
    phone = Visitor(campaign)
    offered = CharacterFactory(campaign=campaign, name="Pell")
    CharacterFactory(campaign=campaign, name="Spy", offered=False)

    page = phone.client.post(invitation(campaign), {"name": "Ann"}, follow=True)
    assert "Play Pell" in text(page)
    assert "Play Spy" not in text(page)
    phone.do("claim", offered)

    assert "Pell Ann" in gm.reads("table")
    assert phone.client.session.get_expiry_age() > 365 * 24 * 60 * 60


def test_opening_the_invitation_or_sending_it_twice_seats_nobody_extra(campaign, client):
    client.get(invitation(campaign))
    assert not campaign.seats.exists()

    for name in ("Ann", "Anne"):
        client.post(invitation(campaign), {"name": name})

    assert campaign.seats.get().name == "Ann"


def test_a_name_in_use_points_to_coming_back(campaign, player, client):
    page = client.post(invitation(campaign), {"name": " ann "})

    assert "If that is you, choose “I'm back”" in text(page)
    assert campaign.seats.count() == 1


def test_a_phone_keeps_its_first_table_on_joining_a_second(player):
    other = CampaignFactory()

    player.client.post(invitation(other), {"name": "Ann"})

    assert player.get("party").status_code == 200
    assert other.seats.get().user == player.seat.user


@pytest.mark.parametrize("how", [{}, {"close": "on"}])
def test_a_renewed_or_closed_invitation_lets_nobody_in(gm, player, campaign, client, how):
    old = invitation(campaign)

    gm.do("invitation", **how)

    assert "invitation is closed" in text(client.post(old, {"name": "Eve"}))
    assert player.get("party").status_code == 200


def test_without_lan_the_panel_says_how_to_let_phones_in(gm):
    page = gm.client.get(gm.url("table"), headers={"Host": "127.0.0.1:8000"})

    assert "play --lan" in text(page)
    assert soup(page).select(".qr") == []


def test_with_lan_the_code_and_link_use_the_laptops_address(gm, campaign, settings, monkeypatch):
    settings.LAN = True
    monkeypatch.setattr(lan, "addresses", lambda: ["192.0.2.7"])

    page = soup(gm.client.get(gm.url("table"), headers={"Host": "127.0.0.1:8000"}))

    assert page.select(".qr")
    assert page.select_one(".url").text == "http://192.0.2.7:8000" + invitation(campaign)


def test_coming_back_waits_for_the_gm_and_admits_only_the_phone_that_asked(gm, player, campaign):
    phone, onlooker, back = Visitor(campaign), Visitor(campaign), invitation(campaign, "come-back")
    phone.client.post(back, {"seat": player.seat.pk})
    phone.client.post(back)
    assert phone.get("party").status_code == 302

    gm.do("answer-return", ReturnRequest.objects.get())
    onlooker.client.post(back)
    phone.client.post(back)

    assert "You are here as Ann" in phone.reads("party")
    assert onlooker.get("party").status_code == 302


def test_a_refused_return_says_so(gm, player, campaign, client):
    back = invitation(campaign, "come-back")
    client.post(back, {"seat": player.seat.pk})

    gm.do("answer-return", ReturnRequest.objects.get(), refuse="on")

    assert "did not let you in" in text(client.post(back))


def test_nobody_comes_back_as_a_gm_or_gets_a_link_to_be_one(gm, campaign, client):
    answer = client.post(invitation(campaign, "come-back"), {"seat": gm.seat.pk})

    assert answer.status_code == 422
    assert "signs in with their own account" in gm.refused("new-phone", gm.seat)


def test_a_link_for_a_new_phone_works_once_and_for_this_campaign_alone(gm, player, campaign):
    elsewhere = SeatFactory(user=player.seat.user).campaign
    phone, link = Visitor(campaign), new_phone_link(gm, player.seat)

    phone.client.get(link)
    phone.client.post(link)

    assert "You are here as Ann" in phone.reads("party")
    assert phone.client.get(elsewhere.get_absolute_url()).status_code == 404
    assert Client().post(link).status_code == 404


def test_a_removed_player_leaves_their_character_to_be_reassigned(gm, player, fellow, humphrey):
    gm.do("remove-player", player.seat)
    assert player.get("sheet", humphrey).status_code == 404

    gm.do("assign", humphrey, player=fellow.seat.pk)

    assert fellow.get("sheet", humphrey).status_code == 200


def test_a_table_gains_a_second_gm_and_never_loses_its_last(gm, player):
    assert "only GM" in gm.refused("remove-player", gm.seat)
    assert "only GM" in gm.refused("set-role", gm.seat, role="player")

    gm.do("set-role", player.seat, role="gm")
    assert "needs a username and password" in player.refused("remove-player", gm.seat)
    account = {"username": "ann", "password1": "ten foot pole", "password2": "ten foot pole"}
    player.client.post("/account/password/", account)
    player.do("remove-player", gm.seat)

    assert player.get("fight").status_code == 200
