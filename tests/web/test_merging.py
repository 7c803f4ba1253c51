import pytest
from bs4 import BeautifulSoup
from django.utils.datastructures import MultiValueDict

from campaigns.notes import notebooks
from rules.rulesets import Switches
from tests.visitor import form_values, soup, text
from web import fields
from web.merging import MergingForm


def test_settings_opened_earlier_keep_what_was_saved_meanwhile(gm, campaign):
    earlier = gm.form("settings")
    meanwhile = gm.form("settings") | {"name": "Barrowdeep", "keep_order": "on"}
    del meanwhile["typed_dice"]
    gm.do("settings", **meanwhile)

    gm.do("settings", **earlier | {"ruleset_key": "original", "flat_levels": "on"})

    campaign.refresh_from_db()
    assert (campaign.name, campaign.ruleset_key) == ("Barrowdeep", "original")
    assert campaign.switches == Switches(keep_order=True, flat_levels=True)
    assert not campaign.typed_dice


def test_a_setting_that_both_changed_is_marked_and_the_next_save_decides(gm, campaign):
    earlier = gm.form("settings")
    gm.do("settings", **earlier | {"name": "Barrowdeep", "keep_order": "on"})

    clash = gm.post("settings", **earlier | {"name": "Highfell"})

    campaign.refresh_from_db()
    assert (clash.status_code, campaign.name) == (422, "Barrowdeep")
    assert "changed this to “Barrowdeep”" in soup(clash).select_one(".is-name .error").text

    gm.do("settings", **form_values(soup(clash)))
    campaign.refresh_from_db()
    assert (campaign.name, campaign.switches) == ("Highfell", Switches(keep_order=True))


def test_settings_that_do_not_say_how_they_were_opened_are_saved_as_sent(gm, campaign):
    gm.do("settings", name="Barrowdeep", ruleset_key="original", keep_order="on")
    gm.do("settings", name="Highfell", ruleset_key="original", opened="{damaged")

    campaign.refresh_from_db()
    assert (campaign.name, campaign.switches) == ("Highfell", Switches())


def edit(visitor, form, words):
    return visitor.post("edit-notes", "shared", **form | {"text": words})


def test_edits_to_different_lines_of_the_notes_are_merged(player, fellow, campaign):
    notebooks.save(campaign, "shared", "Rope\n  Oil\nSpikes")
    opened = player.form("edit-notes", "shared")
    edit(player, opened, "Rope, 50 ft\r\n  Oil\r\nSpikes\r\nGarlic")

    assert edit(fellow, opened, "Rope\r\n  Oil ×2\r\nSpikes\r\nA mule").status_code == 204
    assert notebooks.read(campaign, "shared") == "Rope, 50 ft\n  Oil ×2\nSpikes\nGarlic\nA mule"


def test_a_second_save_after_a_clash_keeps_both_lines(player, fellow, campaign):
    notebooks.save(campaign, "shared", "Go north\nRope")
    opened = player.form("edit-notes", "shared")
    edit(player, opened, "Go east\nRope\nOil")
    clash = edit(fellow, opened, "Go west\nRope")
    assert "the same lines meanwhile, to “Go east”" in text(clash)

    fellow.do("edit-notes", "shared", **form_values(soup(clash)))

    assert notebooks.read(campaign, "shared") == "Go east\nGo west\nRope\nOil"


def test_a_third_edit_during_a_clash_is_shown_too(player, fellow, campaign):
    notebooks.save(campaign, "shared", "North")
    opened = player.form("edit-notes", "shared")
    edit(player, opened, "East")
    clash = form_values(soup(edit(fellow, opened, "West")))
    edit(player, player.form("edit-notes", "shared"), "South")

    assert "to “South”" in fellow.refused("edit-notes", "shared", **clash)


@pytest.mark.parametrize("before", ["", "Loot"])
def test_lines_that_two_people_add_all_stay(player, fellow, campaign, before):
    notebooks.save(campaign, "shared", before)
    opened = player.form("edit-notes", "shared")

    edit(player, opened, f"{before}\nRoom 3\n50 gp\nTrapped")
    edit(fellow, opened, f"{before}\nRoom 7\n50 gp\nTrapped")

    both = f"{before}\nRoom 3\n50 gp\nTrapped\nRoom 7\n50 gp\nTrapped"
    assert notebooks.read(campaign, "shared") == both.strip()


def test_notes_keep_their_indentation(player):
    edit(player, player.form("edit-notes", "shared"), "\r\n  Keys\r\n    brass\r\n\r\n")

    assert soup(player.get("notes")).select_one(".kept").text == "  Keys\n    brass"


class Lair(MergingForm):
    gold = fields.Whole(0, 10_000)
    guards = fields.ticks("Guards")

    def __init__(self, data, **stored):
        super().__init__(data, initial=stored, prefix="lair")
        self.offer("guards", [(name, name) for name in ("orc", "ogre", "wolf")])


def test_ticks_merge_one_by_one_and_a_number_written_another_way_is_no_edit():
    opened = Lair(None, gold=1000, guards=["orc", "ogre"])
    sent = form_values(BeautifulSoup(str(opened), "html.parser"))
    sent |= {"lair-gold": ["1,000"], "lair-guards": ["orc"]}

    form = Lair(MultiValueDict(sent), gold=5, guards=["orc", "ogre", "wolf"])

    assert form.is_valid()
    assert (form.cleaned_data["gold"], form.cleaned_data["guards"]) == (5, ["orc", "wolf"])
