from io import StringIO

import pytest
from django.core.management import call_command

from campaigns.accounts.forms import AccountForm
from campaigns.models import SignInLink, User

PASSWORD = "ten foot pole"
pytestmark = pytest.mark.django_db


def signed_in_as(client, username):
    client.post("/signin/", {"username": username, "password": PASSWORD})
    return User.objects.get(pk=client.session["_auth_user_id"]).username


@pytest.mark.parametrize(
    ("name", "typed"), [("Émile", "émile"), ("иван", "Иван"), ("Νικος", "ΝΙΚΟΣ"), ("a.b+", "A.B+")]
)
def test_capitals_do_not_matter_in_a_username(client, name, typed):
    user = User.objects.create_user(name, password=PASSWORD)

    call_command("signin", typed, stdout=StringIO())
    second = AccountForm({"username": typed, "password1": PASSWORD, "password2": PASSWORD})

    assert SignInLink.objects.get().user == user
    assert "already exists" in second.errors["username"][0]
    assert signed_in_as(client, typed) == name


def test_older_accounts_that_differ_only_by_a_capital_both_sign_in(client):
    for name in ("Émile", "émile"):
        User.objects.create_user(name, password=PASSWORD)

    assert signed_in_as(client, "émile") == "émile"


@pytest.mark.parametrize(
    ("lookup", "typed", "found"),
    [
        ("icontains", "éMI", True),
        ("iexact", "éMI", False),
        ("iexact", "émile\n", False),
        ("icontains", "emile", False),
        *(("icontains", sign, False) for sign in (".", "%", "_", "[", "\\", "(?i)", "***=")),
    ],
)
def test_only_capitals_are_overlooked(lookup, typed, found):
    User.objects.create_user("Émile")

    assert User.objects.filter(**{f"username__{lookup}": typed}).exists() == found
