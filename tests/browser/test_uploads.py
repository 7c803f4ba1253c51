from playwright.sync_api import expect

from tests.browser import steps
from tests.browser.steps import click


def test_a_campaign_file_is_refused_unsent_or_loads_with_a_bar(server, laptop, tmp_path):
    gm, file = laptop, tmp_path / "campaign.json"
    steps.set_up(gm, server)
    file.write_bytes(gm.request.get(f"{gm.url}campaign.json").body())
    gm.goto(server.url)
    form = steps.open_dialog(gm, "Load a campaign")
    box = form.get_by_label("Campaign file")
    box.set_input_files(file)

    box.evaluate("box => box.dataset.most = 10")
    click(form, "Load campaign")
    expect(form.get_by_role("alert")).to_contain_text("That file is too large")

    box.evaluate("box => delete box.dataset.most")
    held = []
    gm.route("**/campaigns/load/", lambda route: held.append(route), times=1)
    click(form, "Load campaign")
    expect(form.get_by_role("progressbar")).to_be_visible()
    while not held:
        gm.wait_for_timeout(10)
    # What a browser says to a page that Back has brought out of its cache.
    gm.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    expect(form.get_by_role("progressbar")).to_be_hidden()
    held[0].continue_()
    expect(gm.get_by_text("The Sunken Keep is loaded.")).to_be_visible()
    assert gm.errors == []
