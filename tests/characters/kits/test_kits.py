from io import StringIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from campaigns.models import Campaign
from characters.models import Character
from characters.spells import learning
from characters.xp import ledger
from readers import kit_files
from rules import dice, kits, rulesets
from rules.spells import STARTER, Learned
from searchers import demo
from tests.battle import Battle
from tests.factories import GmSeatFactory
from tests.searchers.storage import tour
from tests.visitor import Visitor, form_values, soup, text


def kit_of(gm):
    return Campaign.objects.get(pk=gm.campaign.pk).ruleset.kit


def change(gm, part, was="", **changes):
    """Sent again as it comes back, where it first asks what things become."""
    query = {"was": was} | ({"removing": "1"} if "removing" in changes else {})
    response = gm.post("edit-kit", part, **gm.form("edit-kit", part, **query) | changes)
    if "Check what it becomes" in text(response):
        response = gm.post("edit-kit", part, **form_values(soup(response).form))
    assert response.status_code == 204, text(response)


@pytest.fixture
def fantasy(gm):
    change(gm, "switch", kit_key="fantasy")
    gm.campaign.refresh_from_db()


def recruit(visitor, class_name, **more):
    gear = form_values(soup(visitor.do("class-gear", class_name=class_name)))
    visitor.do("new-character", **gear | {"name": "Pell", "class_name": class_name, "hp": 4} | more)
    return Character.objects.latest("pk")


@pytest.mark.parametrize("ruleset", rulesets.RULESETS)
@pytest.mark.parametrize("key", kits.KITS)
def test_every_kit_plays_under_every_ruleset(gm, key, ruleset):
    gm.client.post("/campaigns/new/", {"name": "New", "ruleset_key": ruleset, "kit": key})
    table = tour.at_newest_table()
    for _ in range(3):
        table.do("random-character")

    Battle.start(table).turn("round")

    assert kit_of(table) == kits.KITS[key]
    for character in table.campaign.characters.all():
        assert character.name in table.reads("sheet", character)
    assert table.get("rules").status_code == table.get("print").status_code == 200


def test_a_change_is_previewed_saved_and_undone(gm, humphrey):
    form = gm.form("edit-kit", "armour", was="chainmail") | {"ac_ascending": 17}
    assert "Humphrey: AC 15 → 17" in text(gm.do("kit-preview", "armour", **form))
    assert kit_of(gm) == kits.SEARCHERS

    gm.do("edit-kit", "armour", **form)

    assert "17 AC chainmail" in gm.reads("sheet", humphrey)
    gm.do("undo", step=gm.campaign.history.first().pk)
    assert kit_of(gm) == kits.SEARCHERS


def test_removing_what_is_worn_asks_what_it_becomes(gm, humphrey):
    asked = gm.post("edit-kit", "armour", was="chainmail", removing="1")
    assert "Chainmail becomes" in text(asked)

    gm.do(
        "edit-kit",
        "armour",
        **form_values(soup(asked).form) | {"becomes-armour-chainmail": "plate"},
    )

    assert "AC plate" in gm.reads("sheet", humphrey)


def test_a_fight_keeps_its_kit_and_a_past_one_never_changes(battle, gm):
    assert "fight" in gm.refused("edit-kit", "switch", kit_key="ww2")
    battle.turn("round")
    battle.end(outcome="fled")
    before = soup(gm.get("past-fight", battle.pk)).main.text

    change(gm, "switch", kit_key="ww2")

    assert soup(gm.get("past-fight", battle.pk)).main.text == before
    tour.open_everything(gm)


def test_a_kit_moves_to_another_campaign_by_file(gm):
    change(gm, "switch", kit_key="space")
    change(gm, "price", name="Towel", price="2")
    other, file = (
        Visitor.at(GmSeatFactory()),
        SimpleUploadedFile("kit.toml", gm.get("kit-file").content),
    )

    other.do("edit-kit", "file", **form_values(soup(other.do("edit-kit", "file", file=file)).form))

    assert kit_of(other) == kit_of(gm)


def own_spells(gm):
    return {row.name: row.text for row in gm.campaign.own_spells.all()}


def test_a_kits_file_brings_its_words_and_spells_and_undo_takes_them_back(gm):
    other = Visitor.at(GmSeatFactory())
    change(gm, "switch", kit_key="ww2")
    change(gm, "words", scroll="scroll", coin="gp")
    for table, name, words in [
        (gm, "Barrage", "Duck.\r\n\r\n  Now."),
        (gm, "Flare", "Red"),
        (other, "flare", "Green"),
        (other, "Itch", "Mild"),
    ]:
        table.do("new-spell", **table.form("new-spell") | {"name": name, "text": words})
    file = gm.get("kit-file").content
    assert b'scroll = "scroll"' in file

    shown = other.do("edit-kit", "file", file=SimpleUploadedFile("kit.toml", file))
    other.do("edit-kit", "file", **form_values(soup(shown).form))

    assert "Spells added: Barrage. ⚠ It replaces this campaign's own Flare." in text(shown)
    assert (kit_of(other), own_spells(other)) == (kit_of(gm), own_spells(gm) | {"Itch": "Mild"})
    other.do("undo")
    assert own_spells(other) == {"flare": "Green", "Itch": "Mild"}


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("format = 1", "format = 9", "Upgrade"),
        ('name = "leather"', "name = leather", "Line"),
        ('damage = "1d8"', 'damage = "lots"', "lots"),
        ("picks = 3", "picks = 3\nspoons = 1", "spoons"),
    ],
)
def test_a_bad_file_is_refused_by_line_or_field(gm, old, new, words):
    good = kit_files.dump(kits.SEARCHERS)
    assert old in good

    assert words in gm.refused("edit-kit", "file", text=good.replace(old, new))
    assert kit_of(gm) == kits.SEARCHERS


def test_the_commands_list_print_and_demonstrate_kits(db):
    def run(*arguments):
        call_command(*arguments, stdout=(printed := StringIO()))
        return printed.getvalue()

    assert run("kit").split() == ["searchers", "fantasy", "cyberpunk", "space", "ww2"]
    for key, kit in kits.KITS.items():
        assert kit_files.load(run("kit", key)).kit == kit
        run("demo", "--kit", key)
        assert Campaign.objects.latest("pk").ruleset.kit == kit
        assert Campaign.objects.latest("pk").fighting


def test_a_class_narrows_the_gear(fantasy, player):
    assert "plate" not in text(player.do("class-gear", class_name="wizard"))
    gear = {"armour": "plate", "weapon1": "dagger", "kind1": "small"}

    player.refused("new-character", name="Pell", class_name="wizard", **gear)

    assert not Character.objects.exists()


def test_a_wizard_learns_casts_undoes_and_sleeps(fantasy, gm, player):
    pell = recruit(player, "wizard")
    player.do("learn-spell", pell, spell="Light")

    player.do("cast", pell, spell="Light", who=f"c{pell.pk}")
    assert "1 of 2 levels left" in player.reads("sheet", pell)
    player.do("undo")
    assert "2 of 2 levels left" in player.reads("sheet", pell)

    for _ in range(2):
        player.do("cast", pell, spell="Light", who=f"c{pell.pk}")
    player.refused("cast", pell, spell="Light", who=f"c{pell.pk}")
    gm.do("pass-time", span="night")
    assert "2 of 2 levels left" in player.reads("sheet", pell)


def test_the_gm_changes_a_class(fantasy, gm, player):
    pell = recruit(player, "wizard")

    gm.do("change-class", pell, class_name="cleric")

    assert "Cleric 1" in player.reads("sheet", pell)


def test_a_campaigns_own_spell_is_unseen_by_others(gm):
    gm.do("new-spell", **gm.form("new-spell") | {"name": "Itch", "lists": "Wizard"})

    assert "Itch" in gm.reads("spells")
    assert "Itch" not in Visitor.at(GmSeatFactory()).reads("spells")


@pytest.mark.parametrize("class_name", ["wizard", "cleric", "elf"])
def test_a_sheets_copied_line_pastes_back_as_the_same_character(fantasy, gm, class_name):
    first = recruit(gm, class_name, name="One Eyed Will", armour_bonus=2)

    gm.do("stat-line-character", line=soup(gm.get("sheet", first)).select_one("#stat-line").text)

    assert Character.objects.latest("pk").pk != first.pk
    assert Character.objects.latest("pk").sheet == first.sheet


def copied_line(gm, character):
    return soup(gm.get("sheet", character)).select_one("#stat-line").text


def test_a_copied_line_brings_its_xp_and_spells(fantasy, gm):
    first = recruit(gm, "wizard", level=2)
    ledger.award(gm.campaign, "Goblins", {first: 2166})
    learning.keep(first, [Learned(STARTER[0]), Learned(STARTER[-1], from_scroll=True)])

    gm.do("stat-line-character", line=copied_line(gm, first))

    second = Character.objects.exclude(pk=first.pk).get()
    assert (second.xp, second.learned) == (4666, first.learned)


@pytest.mark.parametrize(
    ("ending", "warning"), [(" XP: 7. Spells: Itch.", "no spell “Itch”"), ("", "gives no XP")]
)
def test_what_a_copied_line_cannot_bring_is_said_first(fantasy, gm, ending, warning):
    warned = gm.post("stat-line-character", line=recruit(gm, "wizard").sheet.full_line + ending)
    assert warning in text(warned)
    assert Character.objects.count() == 1

    gm.do("stat-line-character", **form_values(soup(warned).form))

    assert Character.objects.count() == 2


def test_random_wizards_and_elves_have_their_spells(fantasy, gm, monkeypatch):
    roller = dice.seeded(1)
    monkeypatch.setattr(dice, "fair", lambda: roller)
    for _ in range(15):
        gm.do("random-character")
    demo.build(kits.FANTASY)

    casters = [character for character in Character.objects.all() if learning.learns(character)]

    assert {(caster.level, len(set(caster.known_spells))) for caster in casters} == {(1, 2), (3, 4)}
