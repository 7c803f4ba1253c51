"""A real server as seen from outside its process: its forms, its database and its commands."""

import secrets
import sqlite3
from contextlib import closing, contextmanager

import psycopg
from django.urls import reverse

from searchers.storage.backups.archive import DATABASE
from tests.searchers.server.remote import Remote

FIRST_CAMPAIGN = 1


def at(name, *ids):
    return reverse(name, args=[FIRST_CAMPAIGN, *ids])


class Tab(Remote):
    def form(self, path, /, files=None, **data):
        """A request as htmx makes it, with a key of its own. It can be sent more than once."""
        if "searchers_csrf" not in self.cookies:
            self.get("/signin/")
        headers = {"X-CSRFToken": self.cookies["searchers_csrf"], "HX-Request": "true"}
        data = {"key": secrets.token_hex(8)} | data
        request = self.build_request("POST", path, data=data, files=files, headers=headers)
        request.read()
        return request

    def do(self, path, /, **data):
        response = self.send(self.form(path, **data))
        assert response.status_code in (200, 204), response.text
        return response


@contextmanager
def signed_in(server, link):
    with Tab(server.url) as tab:
        yield tab.enter(link)


def rows(server, query):
    if url := server.env["DATABASE_URL"]:
        connection = psycopg.connect(url, autocommit=True)
    else:
        connection = sqlite3.connect(server.folder / DATABASE, isolation_level=None, timeout=20)
    with closing(connection):
        cursor = connection.execute(query)
        return cursor.fetchall() if cursor.description else []


def value(server, query):
    return rows(server, query)[0][0]


def dump(server):
    """Everything in its SQLite database."""
    with closing(sqlite3.connect(server.folder / DATABASE)) as connection:
        return list(connection.iterdump())


def refusal(server, *command):
    done = server.command(*command, check=False)
    assert done.returncode != 0
    assert len(done.stderr.splitlines()) == 1, done.stderr
    return done.stderr
