import pytest

from characters.models import Character
from characters.xp import ledger
from encounters.fights import endings, fighters, fights
from encounters.models import Encounter, Hireling
from rules.monsters.powers import Power
from rules.monsters.stats import Group
from tests.battle import Battle
from tests.rules.cast import monster
from tests.visitor import form_values, soup, text

ALL = ("Goblin 1", "Goblin 2", "Goblin 3")


def sheets(*names):
    return {
        character.name: tuple(getattr(character, name) for name in names)
        for character in Character.objects.all()
    }


@pytest.fixture
def won(battle):
    battle.rule("hurt", "Humphrey", amount=5)
    battle.kill("Mara", *ALL)
    return battle


def test_ending_shares_the_xp_with_the_fallen_and_carries_them_out(won, gm):
    assert "300 XP: 150 each" in gm.reads("end-fight", won.pk)

    won.end()

    assert sheets("xp", "hp", "status") == {
        "Humphrey": (150, 9, "active"),
        "Mara": (150, 0, "active"),
    }
    assert "Defeated Goblin ×3" in gm.reads("ledger")
    assert "The party won" in gm.reads("fight")


def test_the_gm_edits_who_counts_who_shares_each_share_and_each_fate(won, gm):
    changes = {"defeated": ["Goblin 1"], "sharers": ["Humphrey"]}
    assert "100 XP: 100 each" in text(gm.do("end-preview", won.pk, **changes))

    won.end(**changes, xp1="7", fate1="dead")

    assert sheets("xp", "status") == {"Humphrey": (100, "active"), "Mara": (7, "dead")}


def test_a_bad_share_keeps_the_fight_running(won, gm):
    form = gm.form("end-fight", won.pk) | {"xp0": "lots"}

    assert "“lots” is not a whole number" in gm.refused("end-fight", won.pk, **form)
    assert won.headline == "The party wins"


def test_an_ending_opened_before_the_fight_moved_on_is_checked_again(battle, gm):
    form = gm.form("end-fight", battle.pk)
    battle.kill("Goblin 1")

    assert "moved on" in gm.refused("end-fight", battle.pk, **form)


def test_after_a_flight_only_the_dead_count_and_the_fallen_are_prisoners(battle):
    battle.kill("Mara", "Goblin 1")
    battle.rule("withdrew", "Goblin 2")
    battle.turn("flee")

    battle.end()

    assert sheets("xp", "status") == {"Humphrey": (50, "active"), "Mara": (50, "prisoner")}


@pytest.mark.parametrize(("ruleset", "hp"), [("pretty-much", 9), ("original", 14), ("d20", 14)])
def test_the_standing_heal_when_the_ruleset_says(gm, campaign, humphrey, ruleset, hp):
    gm.do("settings", **gm.form("settings") | {"ruleset_key": ruleset})
    battle = Battle.start(gm)
    battle.rule("hurt", "Humphrey", amount=5)

    battle.end()

    assert sheets("hp") == {"Humphrey": (hp,)}


def test_reopening_reverses_the_award_and_the_fates_and_keeps_the_undo(won, gm):
    won.end(fate1="dead")

    gm.do("reopen", won.pk)
    won.turn("undo")

    assert sheets("xp", "hp", "status") == {"Humphrey": (0, 9, "active"), "Mara": (0, 0, "active")}
    assert won.hp("Goblin 3") == 4
    assert gm.campaign.awards.count() == 2


def test_a_fight_stays_closed_once_a_sheet_has_changed(won, gm):
    won.end()
    gm.do("pass-time", span="short-rest")

    assert "Humphrey's sheet has changed" in gm.refused("reopen", won.pk)
    assert "Reopen" not in gm.reads("fight")


def test_only_the_latest_fight_reopens_and_only_while_none_runs(won, gm):
    won.end()
    second = Battle.start(gm)
    assert "A fight is running" in gm.refused("reopen", won.pk)

    second.end()

    assert "Only the latest" in gm.refused("reopen", won.pk)


def test_a_past_fight_stays_readable_and_takes_no_commands(battle, gm, player):
    battle.turn(d20=3)
    battle.end()

    assert "Mara misses Goblin 1. 3 typed, needed 18+" in gm.reads("past-fight", battle.pk)
    assert "needed" not in player.reads("past-fight", battle.pk)
    assert "over" in gm.refused("rule", battle.pk, do="hurt", name="Mara", amount=1)


def test_monsters_that_got_away_keep_their_wounds_and_pay_only_once(battle, gm):
    battle.kill("Goblin 1", "Goblin 2")
    battle.rule("hurt", "Goblin 3", amount=1)
    battle.rule("withdrew", "Goblin 3")
    battle.end(keep_survivors="on")

    gm.do("start-encounter", Encounter.objects.get())
    again = Battle(gm)

    assert again.shows("#monsters .hp") == ["3/4"]
    again.kill("Goblin")
    again.end()
    assert sheets("xp") == {"Humphrey": (150,), "Mara": (150,)}


def test_a_hireling_fights_for_the_party_stays_rests_and_takes_no_xp(gm, mara):
    gm.do("hire", paste="War dog: AC 7, HD 2, hp 9, #AT 1, D 1-6")
    battle = Battle.start(gm)
    battle.rule("hurt", "War dog", amount=4)
    battle.kill(*ALL)
    battle.end()
    assert (Hireling.objects.get().hp, sheets("xp")) == (5, {"Mara": (300,)})

    gm.do("pass-time", span="short-rest")

    assert "9/9 hp" in gm.reads("table")
    gm.do("dismiss", Hireling.objects.get())
    assert not Hireling.objects.exists()


def test_a_dead_hireling_leaves_the_party(gm, mara):
    gm.do("hire", paste="War dog: AC 7, HD 2, hp 9, #AT 1, D 1-6")
    battle = Battle.start(gm)
    battle.kill("War dog")
    battle.end()
    gm.do("pass-time", span="week")

    assert "War dog" not in gm.reads("party")


@pytest.mark.parametrize("previewed", [False, True])
def test_choosing_another_outcome_brings_its_own_ticks_and_fates(battle, gm, previewed):
    battle.kill("Mara", "Goblin 1")
    for name in ALL[1:]:
        battle.rule("withdrew", name)
    form = gm.form("end-fight", battle.pk) | {"outcome": "fled"}
    if previewed:
        shown = soup(gm.do("end-preview", battle.pk, **form))
        assert "100 XP: 50 each" in " ".join(shown.get_text().split())
        form |= form_values(shown)

    gm.do("end-fight", battle.pk, **form)

    assert sheets("xp", "status") == {"Humphrey": (50, "active"), "Mara": (50, "prisoner")}


def test_what_the_gm_changed_outlasts_a_change_of_outcome(won):
    won.end(outcome="lost", defeated=["Goblin 2"], fate1="dead")

    assert sheets("xp", "status") == {"Humphrey": (50, "active"), "Mara": (50, "dead")}


def test_a_monster_that_was_never_seen_is_not_named_in_the_award(battle, player):
    battle.join("Lurker: AC 9, HD 1")
    battle.rule("hide", "Lurker")
    battle.rule("withdrew", "Lurker")
    battle.kill(*ALL)

    battle.end(defeated=[*ALL, "Lurker"])

    assert "Lurker" not in player.reads("ledger") + player.reads("log")


@pytest.fixture
def drained(gm, campaign, humphrey, rolls):
    rolls()
    Character.objects.update(hp=15, max_hp=15)
    ledger.award(campaign, "Before", {humphrey: 7000})
    wight = Group(monster("Wight", ac=20, powers=(Power("energy drain"),)))
    fights.start(campaign, fighters.available(campaign, [wight]))
    battle = Battle(gm)
    battle.turn("skip")
    battle.turn(d20="20", damage="1")
    return battle


def test_end_offers_the_lasting_drain_and_reopening_gives_it_back(drained, gm):
    assert "Humphrey: level 2, 10 hp, 2,000 XP" in gm.reads("end-fight", drained.pk)

    drained.end()
    assert sheets("level", "xp", "max_hp", "conditions") == {"Humphrey": (2, 2000, 10, ())}

    gm.do("reopen", drained.pk)
    assert sheets("level", "xp", "max_hp", "hp") == {"Humphrey": (3, 7000, 15, 14)}
    assert Character.objects.get().conditions == drained.state.named("Humphrey").conditions


def test_a_drain_that_the_gm_unticks_ends_with_the_fight(drained):
    drained.end(drained=[])

    assert sheets("level", "xp", "max_hp", "conditions") == {"Humphrey": (3, 7000, 15, ())}


def test_reopening_undoes_a_hiring(gm, campaign, mara):
    groups = [Group(monster()), Group(monster("Guide"), ally=True)]
    fights.start(campaign, fighters.available(campaign, groups))
    battle = Battle(gm)
    battle.end()
    assert Hireling.objects.get().name == "Guide"

    gm.do("reopen", battle.pk)
    assert not Hireling.objects.exists()

    battle.end()
    assert Hireling.objects.count() == 1


@pytest.mark.parametrize(("notes", "kept"), [("", 0), ("They warn the chief.", 1)])
def test_reopening_keeps_survivors_that_the_gm_has_written_about(battle, gm, notes, kept):
    battle.end(keep_survivors="on")
    Encounter.objects.update(notes=notes)
    # As after an upgrade. With a history, the writing is a later step that Reopen asks about.
    gm.campaign.history.all().delete()

    gm.do("reopen", battle.pk)
    assert Encounter.objects.count() == kept

    battle.kill("Goblin 1")
    battle.end(keep_survivors="on")
    survivors = Encounter.objects.get()
    assert (survivors.notes, survivors.monsters[0].count.low) == (notes, 2)


def test_the_fingerprint_of_a_plain_sheet_is_as_it_was_first_stored(mara):
    assert endings.fingerprint(mara) == (
        '[8, 8, 1, "active", false, "leather", 0, false, 0,'
        ' [{"kind": "melee", "name": "sword"}, {"kind": "ranged", "name": "bow"}]]'
    )


def test_every_column_of_a_sheet_is_in_the_fingerprint_or_said_to_have_no_bearing(mara):
    before = endings.fingerprint(mara)
    unnoticed = set()
    for column in Character._meta.fields:
        if column.name in ("id", "campaign"):
            continue
        changed = Character.objects.get()
        setattr(changed, column.attname, 77)
        if endings.fingerprint(changed) == before:
            unnoticed.add(column.name)

    assert unnoticed <= endings.NO_BEARING_ON_FIGHTS
    assert {"class_name", "conditions", "spell_levels_used"}.isdisjoint(unnoticed)
