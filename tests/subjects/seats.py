"""Accounts, campaigns, seats and notes."""

from django.contrib.auth.models import Group
from django.urls import reverse

from campaigns.accounts import accounts, links
from campaigns.models import SignInLink
from campaigns.seats import seats
from tests.searchers.access.expected import (
    ACTION,
    ANYONE,
    DJANGOS,
    EDITOR,
    FORM,
    GM,
    NOBODY,
    PAGE,
    SIGNED_IN,
    TABLE,
    standard_admin,
)
from tests.searchers.storage.evening import ACCOUNT, CAMPAIGN

RULES = [
    (ANYONE, FORM, "join come-back come-back-by-name link signup"),
    (ANYONE, ACTION, "signout"),
    (ANYONE, DJANGOS, "signin"),
    (SIGNED_IN, PAGE, "home"),
    (SIGNED_IN, FORM, "delete-account"),
    ({GM, EDITOR}, FORM, "password"),
    ({GM}, FORM, "new-campaign settings delete-campaign sign-out-phones"),
    (NOBODY, PAGE, "gms"),
    (NOBODY, ACTION, "invite-gm set-signup"),
    (TABLE, PAGE, "log notes"),
    (TABLE, FORM, "edit-notes own-seat"),
    (TABLE, ACTION, "dice"),
    ({GM}, PAGE, "players"),
    (
        {GM},
        ACTION,
        "archive invitation display-link answer-return remove-player set-role new-phone "
        "pick-address",
    ),
    (NOBODY, DJANGOS, standard_admin("campaigns", "user")),
    (NOBODY, DJANGOS, standard_admin("auth", "group")),
    (NOBODY, DJANGOS, "admin:auth_user_password_change"),
]
WRITES = """link new-campaign settings edit-notes dice invitation display-link join new-phone
come-back answer-return set-role remove-player archive delete-campaign invite-gm set-signup signup
signout signin password delete-account own-seat sign-out-phones come-back-by-name"""
# It needs a computer with several addresses, and setting one twice changes nothing.
PREVIEWS = "pick-address"


def url_parameters(world):
    accounts.set_sign_up(is_open=True)
    return {
        "seat_id": world.fellow.seat.pk,
        "request_id": seats.ask_to_return(world.fellow.seat).pk,
        "id": world.gm.seat.user_id,
        "kind": "shared",
        "join/": {"token": world.campaign.invitation},
        "display/": {"token": world.campaign.display},
        "link/": {"token": links.issue(SignInLink.Purpose.NEW_GM).split("/")[2]},
        "admin/campaigns/": {"object_id": world.gm.seat.user_id},
        "admin/auth/": {"object_id": Group.objects.first().pk},
    }


def play(evening):
    evening.once("settings", **CAMPAIGN | {"typed_dice": "on"})
    evening.once("edit-notes", "shared", **evening.shown("edit-notes", "shared") | {"text": "Hi"})
    evening.once("dice", dice="3d6")
    seat_players(evening)
    evening.once("archive")
    evening.adds(-1, "campaigns_campaign", evening.gm, evening.at("delete-campaign"), name="Keep")
    come_and_go(evening)


def seat_players(evening):
    evening.once("invitation")
    evening.once("display-link")
    token = evening.value(
        f"SELECT invitation FROM campaigns_campaign WHERE id = {evening.campaign}"
    )
    phone, back = evening.new_tab(), reverse("come-back", args=[token])
    evening.adds(1, "campaigns_membership", phone, reverse("join", args=[token]), name="Ann")
    seat = evening.newest("campaigns_membership")
    evening.once("new-phone", seat)

    # A phone with no session yet asks once for each copy, and waits on just one of the codes.
    other_phone = evening.new_tab()
    evening.at_once(other_phone, back, seat=seat)
    for (asked,) in evening.rows("SELECT id FROM campaigns_returnrequest"):
        evening.once("answer-return", asked)
    evening.adds(-1, "campaigns_returnrequest", other_phone, back)

    evening.at_once(evening.new_tab(), evening.at("come-back-by-name"), name="Ann")
    evening.once("sign-out-phones", seat)
    evening.once("own-seat", name="Referee")
    evening.once("set-role", seat, role="gm")
    evening.once("remove-player", seat)


def come_and_go(evening):
    gm, guest = evening.gm, evening.new_tab()
    evening.adds(1, "campaigns_signinlink", gm, reverse("invite-gm"))
    evening.adds(1, "campaigns_opensignup", gm, reverse("set-signup"), open="")
    evening.adds(1, "campaigns_user", guest, reverse("signup"), username="guest", **ACCOUNT)
    evening.adds(-1, "django_session", guest, reverse("signout"))
    evening.at_once(guest, reverse("signin"), username="guest", password="correct horse")
    new = dict.fromkeys(ACCOUNT, "battery staple")
    evening.at_once(guest, reverse("password"), password="correct horse", **new)
    guest = evening.new_tab()
    guest.submit(reverse("signin"), username="guest", password="battery staple")
    sure = {"password": "battery staple", "sure": "on"}
    evening.adds(-1, "campaigns_user", guest, reverse("delete-account"), **sure)
