"""Addresses that people hold: printed, sent, bookmarked or written into a proxy's settings."""

import pytest
from django.test import Client

from campaigns.accounts import links
from campaigns.models import SignInLink
from tests.visitor import text


@pytest.mark.parametrize("path", ["/healthz", "/signin/", "/admin/login/"])
def test_a_way_in_opens_for_anyone(db, path):
    assert Client().get(path).status_code == 200


def test_an_invitation_and_a_display_link_open_their_campaign(campaign, gm):
    for path in (f"/join/{campaign.invitation}/", f"/display/{campaign.display}/"):
        assert campaign.name in text(Client().get(path))


def test_a_sign_in_link_signs_in(gm):
    token = links.issue(SignInLink.Purpose.ACCOUNT, user=gm.seat.user).split("/")[-2]
    browser = Client()

    browser.post(f"/link/{token}/")

    assert browser.get(f"/c/{gm.campaign.pk}/").status_code == 200


def test_a_bookmarked_list_table_or_sheet_opens(gm, player, humphrey):
    table = f"/c/{gm.campaign.pk}/"

    assert gm.campaign.name in text(gm.client.get("/", follow=True))
    for path in (table, f"{table}characters/{humphrey.pk}/"):
        for visitor in (gm, player):
            assert "Humphrey" in text(visitor.client.get(path, follow=True))
