from io import StringIO

import pytest
from django.contrib.auth.models import Group
from django.core.management import call_command

from campaigns.models import User
from encounters.models import Monster
from encounters.roster import imports


@pytest.fixture
def empty_roster(db):
    Monster.objects.all().delete()


@pytest.fixture
def shared(db):
    """The shared roster as it is when called."""
    return lambda: [stats for _, stats in imports.stats_of(imports.shared())]


@pytest.fixture
def run():
    def run(*arguments):
        call_command(*map(str, arguments), stdout=(output := StringIO()))
        return output.getvalue()

    return run


@pytest.fixture
def editor(client, db):
    user = User.objects.create_user("editor", is_staff=True)
    user.groups.add(Group.objects.get(name="Roster editors"))
    client.force_login(user)
    return client
