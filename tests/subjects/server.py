"""The site as a whole, and campaign files."""

from django.urls import reverse

from tests.searchers.access.expected import (
    ANYONE,
    DJANGOS,
    EDITOR,
    FORM,
    GM,
    NOBODY,
    PAGE,
)

RULES = [
    (ANYONE, PAGE, "health favicon"),
    ({GM}, FORM, "load-campaign"),
    ({GM}, PAGE, "download-campaign fight-forecast encounter-forecast"),
    (ANYONE, DJANGOS, "admin:login"),
    (
        {EDITOR},
        DJANGOS,
        """admin:index admin:logout admin:password_change admin:password_change_done admin:jsi18n
        admin:app_list""",
    ),
    (NOBODY, DJANGOS, "admin:autocomplete admin/(?P<url>.*)$"),
    # It only redirects, to a page that has its own guard.
    ({EDITOR}, DJANGOS, "admin:view_on_site"),
]
WRITES = "load-campaign"


def play(evening):
    gm = evening.gm
    files = {"file": ("Keep.json", gm.get(evening.at("download-campaign")).content)}
    evening.adds(1, "campaigns_campaign", gm, reverse("load-campaign"), files=files)
