import html
import json
import re

from bs4 import BeautifulSoup
from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.test import Client
from django.urls import reverse

from campaigns.accounts.sessions import SessionStore

_MARKUP = re.compile(
    r"""<!--.*?-->|<(script|style|template)\b.*?</\1>|<[/!]?[a-zA-Z](?:[^>"']|"[^"]*"|'[^']*')*+>""",
    re.DOTALL,
)


def _session_of(user):
    """What `force_login` leaves, in one write."""
    session = SessionStore()
    session[SESSION_KEY] = str(user.pk)
    session[BACKEND_SESSION_KEY] = "django.contrib.auth.backends.ModelBackend"
    session[HASH_SESSION_KEY] = user.get_session_auth_hash()
    session.create()
    return session.session_key


class Visitor:
    """Someone's browser, using one campaign's URLs by name."""

    def __init__(self, campaign, user=None, seat=None):
        self.campaign, self.seat = campaign, seat
        self.client = Client()
        if user:
            self.client.cookies[settings.SESSION_COOKIE_NAME] = _session_of(user)

    @classmethod
    def at(cls, seat):
        return cls(seat.campaign, seat.user, seat)

    def url(self, name, *ids):
        return reverse(name, args=[self.campaign.pk, *(getattr(row, "pk", row) for row in ids)])

    def get(self, name, /, *ids, **query):
        return self.client.get(self.url(name, *ids), query)

    def post(self, name, /, *ids, **data):
        """As htmx sends it."""
        return self.client.post(self.url(name, *ids), data, headers={"HX-Request": "true"})

    def do(self, name, /, *ids, **data):
        """Post, and expect it to work."""
        response = self.post(name, *ids, **data)
        assert response.status_code in (200, 204), text(response)
        return response

    def refused(self, name, /, *ids, **data):
        """Post, expect a refusal, and return its words."""
        response = self.post(name, *ids, **data)
        assert response.status_code == 422, (response.status_code, text(response))
        return text(response)

    def go_home(self):
        """An hour's journey to the town off the map, past any meeting, and settling up there."""
        while self.post("travel", to="town", hours=1).status_code != 302:
            self.do("meeting", do="pass")
        self.do("back-to-town", rest="none")

    def undo_label(self):
        """What Z says that it will take back."""
        button = soup(self.get("ledger")).select_one("#undo-step span")
        return button and button.text.removeprefix("Undo: ")

    def undo_all(self, name="undo", *ids):
        """Agrees to take back the later steps too, and returns them as they were listed."""
        asking = self.post(name, *ids)
        assert asking.status_code == 422, text(asking)
        self.do(name, *ids, **form_values(soup(asking).form))
        return [line.text for line in soup(asking)("li")]

    def form(self, name, /, *ids, **query):
        """What the form at that URL would send if nothing in it were changed."""
        return form_values(soup(self.get(name, *ids, **query)).select_one("main form"))

    def reads(self, name, /, *ids, **query):
        response = self.get(name, *ids, **query)
        assert response.status_code == 200, text(response)
        return text(response)


def soup(response):
    return BeautifulSoup(response.content, "html.parser")


def text(response):
    """What a person would read. Building a tree would take as long as the request did."""
    page = response.content.decode().replace("</div>", " ")
    return " ".join(html.unescape(_MARKUP.sub("", page)).split())


def toast(response):
    return json.loads(response["HX-Trigger"])["done"]["message"]


def form_values(element):
    """What a browser would send for the fields inside `element`."""
    values = {}
    for field in element.select("input[name], textarea[name], select[name]"):
        if field.name == "textarea":
            value = field.text.removeprefix("\n")
        elif field.name == "select":
            value = (field.select_one("[selected]") or field.option)["value"]
        elif field.get("type") in ("checkbox", "radio"):
            if not field.has_attr("checked"):
                continue
            value = field.get("value", "on")
        else:
            value = field.get("value", "")
        values.setdefault(field["name"], []).append(value)
    return values
