"""Using a campaign as its table would. Any page that breaks raises through the test client."""

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client
from django.urls import reverse

from campaigns.models import Campaign
from encounters.fights import fights
from tests.factories import SeatFactory
from tests.visitor import Visitor, form_values, soup, text

EVERYONES = ["party", "loot", "ledger", "log", "notes", "rules", "past-fights", "journal", "spells"]
GMS = ["table", "fight", "encounters", "players", "settings", "print", "ledger-csv", "danger"]
GMS += ["adventure", "kit"]


def upload(visitor, data, **fields):
    file = SimpleUploadedFile("campaign.json", data)
    return visitor.client.post(reverse("load-campaign"), {"file": file, **fields})


def load(visitor, data):
    """The visitor, at the table that the file makes."""
    response = upload(visitor, data)
    assert response.status_code == 302, text(response)
    return at_newest_table()


def at_newest_table():
    return Visitor.at(Campaign.objects.latest("pk").seats.get())


def download(gm):
    response = gm.get("download-campaign")
    assert response.status_code == 200
    return response.content


def running(gm):
    gm.campaign.refresh_from_db()
    return fights.running(gm.campaign)


def turn(gm, do):
    fight = running(gm)
    return gm.post("turn", fight, do=do, revision=fight.revision)


def end_fight(gm):
    fight = running(gm)
    return gm.post("end-fight", fight, **form_values(soup(gm.get("end-fight", fight)).form))


def open_everything(gm):
    campaign = gm.campaign
    player = Visitor.at(SeatFactory(campaign=campaign))
    campaign.characters.update(player=player.seat)
    pages = [gm.get(name) for name in EVERYONES + GMS] + [player.get(name) for name in EVERYONES]
    pages += [gm.get("roster", own=""), Client().get(reverse("display", args=[campaign.display]))]
    for row in campaign.characters.all():
        pages += [player.get("sheet", row), gm.get("character-ledger", row), gm.get("gear", row)]
    for row in campaign.items.filter(floor=None):
        pages.append(gm.get("item", row))
    for row in campaign.monsters.all():
        pages.append(gm.get("edit-monster", row))
    for row in campaign.encounters.filter(listed=True):
        pages += [gm.get("encounter", row), gm.get("edit-encounter", row)]
    for adventure in campaign.adventures.all():
        pages.append(gm.get("adventure", adventure=adventure.pk))
        pages += [gm.get("adventure", section=section.pk) for section in adventure.sections.all()]
        pages += [gm.get("adventure", table=table.pk) for table in adventure.tables]
        pages += [gm.get("adventure", room=room.pk) for room in adventure.rooms[:4]]
    for row in campaign.fights.all():
        pages += [gm.get("past-fight", row), player.get("past-fight", row)]
    if fight := running(gm):
        pages += [gm.get("initiative", fight), gm.get("end-fight", fight)]
        pages += [gm.get("combatant", fight, at) for at in range(len(fight.state().combatants))]
    assert [page.request["PATH_INFO"] for page in pages if page.status_code != 200] == []


def play_on(gm):
    """The rules may refuse any one of these, but never with more than a message."""
    campaign, answers = gm.campaign, []
    if not running(gm) and (latest := campaign.fights.first()):
        answers.append(gm.post("reopen", latest))
    if fight := running(gm):
        moves = ["undo"] * fight.head + ["redo"] * fight.last + ["round", "attack"]
        answers += [turn(gm, do) for do in moves]
        answers.append(end_fight(gm))
    assert not running(gm)
    for award in campaign.awards.all()[:2]:
        answers.append(gm.post("reverse-award", award))
    for item in campaign.items.filter(holder="pack"):
        # Coins join like coins, and so may be gone by now.
        if campaign.items.filter(pk=item.pk, holder="pack"):
            answers.append(gm.post("give", item, to="stash"))
    answers += [gm.post("split-coins"), gm.post("pass-time", span="week")]
    for encounter in campaign.encounters.filter(listed=True):
        answers += [gm.post("drop-treasure", encounter), gm.post("start-encounter", encounter)]
        if running(gm):
            answers += [turn(gm, "round"), end_fight(gm)]
    broken = [answer for answer in answers if answer.status_code not in (200, 204, 422)]
    assert [(monster.request["PATH_INFO"], monster.status_code) for monster in broken] == []
