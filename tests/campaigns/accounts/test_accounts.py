import pytest
from django.contrib.auth import get_user
from django.contrib.auth.models import Group
from django.db import IntegrityError
from django.test import Client

from campaigns.accounts import accounts, links
from campaigns.accounts.views import links as link_views
from campaigns.models import Campaign, SignInLink, User
from tests.factories import GmSeatFactory, GmUserFactory, UserFactory
from tests.visitor import Visitor, form_values, soup, text

pytestmark = pytest.mark.django_db

PASSWORD = "correct horse"
NEW = {"password1": "ten foot pole", "password2": "ten foot pole"}
ACCOUNT = {"username": "morgan"} | NEW


def signed_in(user):
    return Visitor(None, user).client


def an_owner():
    return GmUserFactory(is_superuser=True, is_staff=True)


@pytest.fixture
def owner():
    return signed_in(an_owner())


def signs_in(username, password):
    response = Client().post("/signin/", {"username": username, "password": password})
    return response.status_code == 302


def invitation(owner):
    return soup(owner.post("/gms/invite/")).select_one("#one-time-link").text


def deletion_form(client):
    shown = form_values(soup(client.get("/account/delete/")).main)
    return shown | {"password": PASSWORD, "sure": "on"}


def edit_in_admin(owner, user, **fields):
    url = f"/admin/campaigns/user/{user.pk}/change/"
    return owner.post(url, {"username": user.username, "is_active": "on"} | fields)


def test_a_gm_signs_in_whatever_the_capitals_and_signs_out(client):
    user = GmUserFactory(username="Morgan")

    client.post("/signin/", {"username": " morgan ", "password": PASSWORD})
    assert get_user(client) == user

    client.post("/signout/")
    assert get_user(client).is_anonymous


def test_an_invitation_makes_one_gm_who_is_no_owner(owner, client):
    url = invitation(owner)

    client.post(url, ACCOUNT)

    user = get_user(client)
    assert (user.runs_campaigns, user.is_superuser, user.is_staff) == (True, False, False)
    assert "morgan" in text(owner.get("/gms/"))
    assert Client().post(url, ACCOUNT | {"username": "second"}).status_code == 404


def test_the_owner_withdraws_unused_invitations(owner, client):
    url = invitation(owner)
    assert "Withdraw 1 unused" in text(owner.get("/gms/"))

    owner.post("/gms/invite/", {"withdraw": "on"})

    assert client.post(url, ACCOUNT).status_code == 404


def test_sign_up_works_only_while_the_owner_has_it_open(owner, client):
    assert client.post("/signup/", ACCOUNT).status_code == 404
    assert "Make an account" not in text(client.get("/signin/"))

    owner.post("/gms/signup/", {"open": "on"})
    assert "Make an account" in text(client.get("/signin/"))
    client.post("/signup/", ACCOUNT | {"is_superuser": "on"})
    user = get_user(client)
    assert (user.runs_campaigns, user.is_superuser, user.is_staff) == (True, False, False)
    assert "already exists" in text(Client().post("/signup/", ACCOUNT | {"username": "MORGAN"}))

    owner.post("/gms/signup/")
    assert Client().get("/signup/").status_code == 404


@pytest.mark.parametrize(
    ("method", "path"), [("get", "/gms/"), ("post", "/gms/invite/"), ("post", "/gms/signup/")]
)
def test_only_the_owner_lets_gms_in(client, method, path):
    editor = signed_in(GmUserFactory(is_staff=True))

    assert getattr(editor, method)(path, {"open": "on"}).status_code == 403
    assert getattr(client, method)(path, {"open": "on"}).url.startswith("/signin/")
    assert not SignInLink.objects.exists()
    assert client.get("/signup/").status_code == 404


def test_a_new_password_needs_the_old_one(gm):
    refused = gm.client.post("/account/password/", NEW | {"password": "a guess"})

    assert "That is not your password." in text(refused)
    assert gm.client.post("/account/password/", NEW).status_code == 422
    assert signs_in(gm.seat.user.username, PASSWORD)


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [("short", "short", "too short"), ("ten foot pole", "ten foot poll", "didn’t match")],
)
def test_a_bad_new_password_is_explained(gm, first, second, words):
    sent = {"password": PASSWORD, "password1": first, "password2": second}

    assert words in text(gm.client.post("/account/password/", sent))
    assert signs_in(gm.seat.user.username, PASSWORD)


def test_a_new_password_signs_out_other_devices_and_ends_unused_links(gm):
    user = gm.seat.user
    other_device = signed_in(user)
    path = links.issue(SignInLink.Purpose.ACCOUNT, user=user)

    gm.client.post("/account/password/", NEW | {"password": PASSWORD})

    assert signs_in(user.username, "ten foot pole")
    assert get_user(gm.client) == user
    assert get_user(other_device).is_anonymous
    assert Client().post(path).status_code == 404


def test_a_signin_link_sets_one_password_without_the_old(client):
    user = GmUserFactory()
    client.post(links.issue(SignInLink.Purpose.ACCOUNT, user=user))

    client.post("/account/password/", NEW)

    assert signs_in(user.username, "ten foot pole")
    assert client.post("/account/password/", dict.fromkeys(NEW, "iron spikes")).status_code == 422


def test_a_signin_link_stands_in_for_the_old_password_only_for_a_while(client, monkeypatch):
    client.post(links.issue(SignInLink.Purpose.ACCOUNT, user=GmUserFactory()))
    monkeypatch.setattr(link_views, "RESET_SECONDS", 0)

    assert client.post("/account/password/", NEW).status_code == 422


def test_a_player_made_gm_chooses_a_username_and_password(gm, player):
    assert player.client.post("/account/password/", ACCOUNT).status_code == 403
    gm.do("set-role", player.seat, role="gm")
    assert "Choose a username and password" in text(player.client.get("/"))

    player.client.post("/account/password/", ACCOUNT)

    assert signs_in("morgan", "ten foot pole")
    assert player.get("players").status_code == 200
    assert not User.objects.get(username="morgan").may_create_campaigns


def test_deleting_an_account_takes_only_the_campaigns_that_it_alone_runs(gm, player):
    shared = GmSeatFactory(campaign__name="Shared Barrow").campaign
    GmSeatFactory(campaign=shared, user=gm.seat.user, name="Second")
    page = text(gm.client.get("/account/delete/"))
    going, staying = page.split("These go on without you")
    assert "The Sunken Keep" in going
    assert "Shared Barrow" in staying

    gm.client.post("/account/delete/", deletion_form(gm.client))

    assert list(Campaign.objects.all()) == [shared]
    assert [seat.name for seat in shared.seats.all()] == ["GM"]
    assert not User.objects.filter(pk=gm.seat.user_id).exists()


def test_a_player_who_deletes_their_account_leaves_their_character(gm, player, humphrey):
    player.client.post("/account/delete/", {"sure": "on"})

    humphrey.refresh_from_db()
    assert humphrey.player is None
    assert "Ann leaves the table." in gm.reads("log")


@pytest.mark.parametrize("bad_input", [{"password": "a guess"}, {"sure": ""}])
def test_deleting_needs_the_password_and_the_tick(gm, bad_input):
    assert (
        gm.client.post("/account/delete/", deletion_form(gm.client) | bad_input).status_code == 422
    )
    assert gm.get("table").status_code == 200


def test_a_campaign_is_never_deleted_without_having_been_named(gm):
    second = GmSeatFactory(campaign=gm.campaign, name="Second")
    form = deletion_form(gm.client)
    second.delete()

    refused = text(gm.client.post("/account/delete/", form))

    assert "changed since this page was opened" in refused
    assert "deleted with your account" in refused
    assert gm.get("table").status_code == 200


def test_the_only_owner_cannot_leave_but_one_of_two_can(owner):
    form = {"password": PASSWORD, "sure": "on"}
    assert "only owner" in text(owner.post("/account/delete/", form))
    assert accounts.has_owner()

    heir = an_owner()
    owner.post("/account/delete/", form)

    assert list(User.objects.all()) == [heir]


@pytest.mark.parametrize("change", [{}, {"is_superuser": "on", "is_active": ""}])
def test_the_admin_does_not_demote_or_suspend_the_only_owner(owner, change):
    assert "only owner" in text(edit_in_admin(owner, get_user(owner), **change))
    assert accounts.has_owner()


def test_the_admin_deletes_only_accounts_that_nothing_depends_on(owner, gm, player):
    def delete(user):
        return owner.post(f"/admin/campaigns/user/{user.pk}/delete/", {"post": "yes"}).status_code

    assert [delete(get_user(owner)), delete(gm.seat.user)] == [403, 403]
    assert delete(player.seat.user) == 302
    assert list(gm.campaign.seats.all()) == [gm.seat]


def test_the_owner_suspends_a_gm_and_their_open_pages_must_ask_again(owner, gm):
    edit_in_admin(owner, gm.seat.user, is_active="")

    assert gm.get("stream").status_code == 302
    assert Campaign.objects.get().access_revision == 1


def test_a_demo_account_never_becomes_owner_or_staff(owner):
    demo = UserFactory(demo=True)
    editors = Group.objects.get(name="Roster editors")

    assert "A demo account cannot" in text(edit_in_admin(owner, demo, is_superuser="on"))
    assert "A demo account cannot" in text(edit_in_admin(owner, demo, groups=editors.pk))
    with pytest.raises(IntegrityError):
        User.objects.filter(pk=demo.pk).update(is_staff=True)


@pytest.mark.parametrize("path", ["/signin/", "/admin/login/"])
def test_a_very_long_username_is_only_wrong(path):
    response = Client().post(path, {"username": "m" * 256, "password": PASSWORD}, follow=True)

    assert response.status_code in (200, 422)
    assert soup(response).select_one(".error, .errornote")
