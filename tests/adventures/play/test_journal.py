from adventures.play import showing
from campaigns import log
from campaigns.models import Campaign
from rules import events
from rules.events.expedition import Entered
from rules.events.table import EveningEnded
from tests.battle import Battle
from tests.visitor import soup, toast


def play(barrow, gm):
    barrow.do("fight", "4")
    battle = Battle(gm)
    battle.join("Lurker: AC 5, HD 2")
    battle.rule("hide", "Lurker")
    battle.kill(
        *(combatant.name for combatant in battle.state.side("monsters") if not combatant.hidden)
    )
    battle.end()
    gm.do("reopen", battle.pk)
    battle.end(outcome="won")
    barrow.do("found", "4")
    gm.do("add-line", text="The cheese is a mimic.", secret="on")
    gm.do("dice", dice="3d6", openly="on")
    barrow.enter("2")


def test_it_reads_forwards_by_room_with_small_things_folded(barrow, gm, player):
    play(barrow, gm)
    player.do("add-line", text="We <b>lived</b>.", secret="on")

    page = soup(player.get("journal"))

    assert [element.contents[0].strip() for element in page.select("#evening h2")][-2:] == [
        "The first room",
        "The second room",
    ]
    assert "GM rolls" in page.select("#evening details")[-2].text
    assert page.select_one(f"a[href='{gm.url('past-fight', Battle(gm).pk)}']")
    assert "Ann: We <b>lived</b>." in page.text
    assert "mimic" not in page.text
    assert "mimic" in gm.reads("journal")


def test_the_recap_is_drafted_with_no_secret_and_opens_the_next_evening(
    barrow, gm, player, humphrey
):
    play(barrow, gm)
    form = gm.form("end-evening")
    [recap] = form["recap"]
    humphrey.refresh_from_db()
    assert "**Rooms:** the first room; the second room" in recap
    assert "140 sp; 12 gp (none carried out)" in recap
    assert f"Humphrey +{humphrey.xp}" in recap
    assert recap.count("won") == 1
    assert not {"Lurker", "mimic"} & set(recap.replace(",", " ").split())

    gm.do("end-evening", **form | {"title": "Strike", "recap": recap + "\n<img src=x>"})

    sheet = soup(player.get("sheet", humphrey))
    assert "Evening 1: Strike" in sheet.select_one("#recap").text
    assert not sheet.select("img")
    assert "first room" not in soup(player.get("journal")).select_one("#evening").text
    assert "first room" in soup(player.get("journal", evening=1)).select_one("#evening").text
    barrow.enter("3")
    assert "Last time" not in gm.reads("table")


def test_the_first_recap_after_an_upgrade_counts_only_its_own_evening(barrow, gm, humphrey):
    barrow.enter("4")
    barrow.do("found", "4")
    barrow.enter("2")
    gm.do("end-evening", **gm.form("end-evening"))
    gm.campaign.log.filter(pk=gm.campaign.evenings.get().last_line_id).update(
        events=events.dump([EveningEnded(1)])
    )
    log.write(gm.campaign, "", [Entered(str(barrow.room("1")))])

    barrow.enter("1")
    gm.do("add-loot", finds="idol worth 100 gp")
    gm.do("take", gm.campaign.items.get(name="idol"), to=humphrey.pk)

    [recap] = gm.form("end-evening")["recap"]
    assert "**Rooms:** 1. The Broken Door\n" in recap
    assert "(100 gp carried out)" in recap


def test_an_evening_is_ended_once_and_can_be_reopened(gm):
    form = gm.form("end-evening")
    gm.do("end-evening", **form)

    assert "ended already" in gm.refused("end-evening", **form | {"key": "another tab"})
    gm.do("reopen-evening", gm.campaign.evenings.get())

    assert gm.form("end-evening")["number"] == ["1"]


def test_the_dice_box_takes_a_label_and_a_question(gm, player, rolls):
    rolls(3, 4, 11)

    assert toast(player.do("dice", dice="2d6 reaction")) == "reaction: 7"
    assert toast(player.do("dice", dice="Is it locked?")) == "Is it locked? Yes, but."
    assert "Ann asks: Is it locked? Yes, but." in gm.reads("journal")


def test_what_is_shown_is_on_each_of_a_players_pages_once(barrow, gm, player, humphrey):
    barrow.enter("13")
    showing.passage(Campaign.objects.get(pk=gm.campaign.pk), "The bees are angry.")

    for page in ("shop", "loot", "party", "ledger", "journal", "rules"):
        assert "The bees are angry." in soup(player.get(page)).select_one("#on-show").text
    assert not soup(player.get("sheet", humphrey)).select("#on-show")
    assert not soup(gm.get("shop")).select("#on-show")

    barrow.enter("14")

    assert "bees are angry" not in player.reads("shop")
