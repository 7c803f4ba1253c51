from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import skip_to

ROOM = """9. CRYPT. A troll (AC 4, HD 6+3, hp 40, #AT 1, D 1-4; regenerates 3 hp per round) shares
this vault with two ghouls (AC 6, HD 2, hp 9, 9, #AT 1, D 1-3 + paralysis) and a wight (AC 5, HD 3,
hp 14, #AT 1, D 1-4 + energy drain; only harmed by silver or magic weapons). They serve a
necromancer (AC 9, HD 3, hp 8, #AT 1, D 1-4; Spells: sleep)."""


def hit(gm, target="", damage="3"):
    while target not in steps.headline(gm).lower():
        steps.press(gm, "t")
    steps.press(gm, "d", "2", "0", "Tab", damage, "Enter")


def test_a_troll_ghouls_a_wight_and_a_caster_play_as_printed(server, laptop, new_phone):
    gm = laptop
    steps.set_up(gm, server)
    for name in ("Mara", "Odo"):
        steps.make_character(gm, name, hp=300)
    phone = steps.join(new_phone(), steps.invitation(gm), "Ann", "Mara")
    steps.start_fight(gm, ROOM)
    troll = gm.locator("#monsters li", has_text="troll")

    skip_to(gm, "Mara")
    hit(gm, "wight")
    expect(gm.locator("#monsters li", has_text="wight")).to_contain_text("14/14")
    expect(phone.locator("main")).to_contain_text("no harm")
    expect(phone.locator("main")).not_to_contain_text("silver")

    skip_to(gm, "Odo")
    hit(gm, "troll", "5")
    # Where Odo is last in the round, the troll has healed already.
    expect(gm.locator("#log")).to_contain_text("Odo hits Troll for 5")
    while "35/40" in troll.inner_text():
        steps.press(gm, "s")
    expect(troll).to_contain_text("38/40")

    skip_to(gm, "Ghoul")
    hit(gm, "mara")
    expect(gm.locator("#headline")).to_contain_text("Mara saves against")
    steps.press(gm, "Space")
    expect(gm.locator("#headline")).not_to_contain_text("saves against")
    steps.press(gm, "z", "p")
    phone.locator("#save").get_by_label("Own die").fill("1")
    phone.keyboard.press("Enter")
    expect(phone.locator("#vitals")).to_contain_text("paralysed")
    expect(gm.locator("#party")).to_contain_text("paralysed")

    skip_to(gm, "Necromancer")
    steps.press(gm, "w", "Space")
    expect(gm.locator("#log")).to_contain_text("casts Sleep")
    assert gm.errors + phone.errors == []
