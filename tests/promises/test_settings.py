"""The environment variables that docs/hosting.md of any release shows."""

import runpy
from importlib.util import find_spec

import pytest

from tests.searchers.server.remote import Remote
from tests.server import Server


@pytest.fixture
def settings_with(monkeypatch, tmp_path):
    def read(**variables):
        for name, value in ({"SEARCHERS_DATA": tmp_path, "DATABASE_URL": ""} | variables).items():
            monkeypatch.setenv(name, str(value))
        return runpy.run_path(find_spec("searchers.settings").origin)

    return read


def test_the_data_folder_holds_the_key_the_database_and_static_files(settings_with, tmp_path):
    folder = tmp_path.resolve() / "table"

    settings = settings_with(SEARCHERS_DATA=folder)

    assert settings["SECRET_KEY"] == (folder / "secret-key").read_text()
    assert settings["DATABASES"]["default"]["NAME"] == folder / "searchers.sqlite3"
    assert settings["STATIC_ROOT"].parent == folder


def test_named_hosts_are_accepted_and_https_turns_on_its_guards(settings_with):
    settings = settings_with(
        SEARCHERS_URL="https://searchers.example.org", SEARCHERS_HOSTS="den.example, attic.example"
    )

    hosts = {"localhost", "searchers.example.org", "den.example", "attic.example"}
    assert hosts <= set(settings["ALLOWED_HOSTS"])
    assert settings["SESSION_COOKIE_SECURE"]
    assert settings["SECURE_SSL_REDIRECT"]
    assert settings["SECURE_HSTS_SECONDS"] == 30 * 24 * 60 * 60


def test_a_database_url_picks_postgresql(settings_with):
    settings = settings_with(DATABASE_URL="postgres://gm:secret@127.0.0.1:5433/table")

    database = settings["DATABASES"]["default"]
    assert "postgresql" in database["ENGINE"]
    assert [database[key] for key in ("USER", "PORT", "NAME")] == ["gm", 5433, "table"]


def test_only_the_named_proxy_is_believed(tmp_path):
    variables = {"SEARCHERS_URL": "https://localhost", "FORWARDED_ALLOW_IPS": "127.0.0.2"}
    with Server(tmp_path / "data", **variables).start() as server, Remote(server.url) as other:
        answer = other.get("/signin/", headers={"X-Forwarded-Proto": "https"})

    assert (answer.status_code, answer.headers["Location"]) == (301, "https://localhost/signin/")
