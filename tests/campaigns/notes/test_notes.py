from tests.visitor import form_values, soup, text


def write(visitor, kind, words, form=None):
    form = form or visitor.form("edit-notes", kind)
    return visitor.post("edit-notes", kind, **form | {"text": words})


def test_shared_notes_are_everyones_and_the_gms_are_not(gm, player, fellow):
    write(gm, "gm", "The butler did it")
    write(player, "shared", "Ask <b>the butler</b>")

    assert "Ask <b>the butler</b>" in fellow.reads("notes")
    assert "did it" not in fellow.reads("notes")
    assert "The butler did it" in gm.reads("notes")
    assert player.get("edit-notes", "gm").status_code == 403


def test_the_second_of_two_editors_sees_both_versions_before_saving(player, fellow):
    write(player, "shared", "To bring")
    opened = fellow.form("edit-notes", "shared")
    write(player, "shared", "Ann's map")

    clash = write(fellow, "shared", "Ben's list", opened)

    assert "Their version Ann's map" in text(clash)
    assert form_values(soup(clash))["text"] == ["Ben's list"]
    assert "Ann's map" in player.reads("notes")

    write(fellow, "shared", "Ann's map, Ben's list", form_values(soup(clash)))
    assert "Ann's map, Ben's list" in player.reads("notes")


def test_line_ends_as_browsers_send_them_are_no_clash(player):
    write(player, "shared", "one\r\ntwo")

    assert write(player, "shared", "one\r\ntwo\r\nthree").status_code == 204


def test_the_same_line_from_two_people_is_two_lines(player, fellow):
    write(player, "shared", "Found:")
    opened = fellow.form("edit-notes", "shared")
    write(player, "shared", "Found:\n50 gp")

    write(fellow, "shared", "Found:\n50 gp", opened)

    assert player.form("edit-notes", "shared")["text"] == ["Found:\n50 gp\n50 gp"]
