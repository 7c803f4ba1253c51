from datetime import timedelta
from io import StringIO

import pytest
from django.contrib.auth import get_user
from django.core.management import CommandError, call_command
from django.test import Client
from django.utils import timezone

from campaigns.accounts import accounts, links
from campaigns.models import SignInLink, User
from tests.factories import GmUserFactory
from tests.visitor import text

pytestmark = pytest.mark.django_db

Purpose = SignInLink.Purpose
ACCOUNT = {"username": "morgan", "password1": "ten foot pole", "password2": "ten foot pole"}


def printed(*command):
    output = StringIO()
    call_command(*command, stdout=output)
    return output.getvalue().strip()


def test_the_set_up_link_makes_the_owner_and_signs_them_in(client):
    client.post(links.issue(Purpose.SET_UP), ACCOUNT)

    owner = get_user(client)
    assert (owner.username, owner.is_superuser, owner.is_staff) == ("morgan", True, True)
    assert owner.check_password("ten foot pole")


def test_a_set_up_link_dies_once_there_is_an_owner(client):
    path = links.issue(Purpose.SET_UP)
    GmUserFactory(is_superuser=True)

    assert client.post(path, ACCOUNT).status_code == 404
    assert not User.objects.filter(username="morgan").exists()


def test_a_weak_password_keeps_the_username_and_the_link(client):
    path = links.issue(Purpose.SET_UP)

    refused = client.post(path, ACCOUNT | {"password1": "password", "password2": "password"})

    assert refused.status_code == 422
    assert "too common" in text(refused)
    assert b'value="morgan"' in refused.content
    assert client.post(path, ACCOUNT).status_code == 302


def test_a_link_is_used_up_by_its_button_and_not_by_a_preview(client):
    user = GmUserFactory()
    path = links.issue(Purpose.ACCOUNT, user=user, destination="/somewhere/")

    assert f"signs you in as {user}" in text(client.get(path))
    assert get_user(client).is_anonymous
    assert client.post(path).url == "/somewhere/"
    assert get_user(client) == user
    assert Client().post(path).status_code == 404


def test_an_expired_link_says_so(client):
    path = links.issue(Purpose.ACCOUNT, user=GmUserFactory())
    SignInLink.objects.update(expires=timezone.now() - timedelta(seconds=1))

    assert "no longer works" in text(client.post(path))
    assert get_user(client).is_anonymous


def test_the_database_holds_no_usable_token():
    token = links.issue(Purpose.NEW_GM).split("/")[-2]

    assert token not in str(SignInLink.objects.values().get())


def test_a_link_does_not_open_a_suspended_account(client):
    path = links.issue(Purpose.ACCOUNT, user=GmUserFactory(is_active=False))

    assert "closed" in text(client.post(path))
    assert get_user(client).is_anonymous


def test_signin_prints_a_path_that_signs_in_whatever_the_capitals(client):
    user = GmUserFactory(username="Morgan")

    client.post(printed("signin", "morgan"))

    assert get_user(client) == user


def test_signin_names_an_unknown_account():
    with pytest.raises(CommandError, match="no account named 'nobody'"):
        printed("signin", "nobody")


def test_a_demo_makes_no_owner_and_set_up_from_its_browser_makes_a_new_account(client):
    client.post(printed("demo").split()[1])
    demo_gm = get_user(client)
    assert demo_gm.demo
    assert not accounts.has_owner()

    client.post(links.issue(Purpose.SET_UP), ACCOUNT)

    assert get_user(client) != demo_gm
    assert list(User.objects.filter(demo=True).values_list("is_staff", flat=True)) == [False] * 2
