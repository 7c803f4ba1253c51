"""Every form, sent several times at once to a real server of two processes."""

from contextlib import ExitStack

import pytest

from tests import subjects
from tests.searchers.access import expected
from tests.searchers.storage.evening import Evening
from tests.server import Server

PLAYS = subjects.defining("play")


@pytest.fixture(scope="module")
def evening(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("duplicates") / "data")
    with server.start("--workers", "2"), ExitStack() as tabs:
        evening = Evening(server, tabs)
        evening.set_up()
        yield evening


@pytest.mark.parametrize("subject", PLAYS)
def test_every_write_is_applied_once(evening, subject):
    said_before = len(evening.server.output)
    evening.begin()

    PLAYS[subject](evening)

    assert set(subjects.defining("WRITES")[subject].split()) - evening.tried == set()
    assert "Traceback" not in evening.server.output[said_before:]


def test_every_url_that_takes_a_post_is_a_write_or_a_preview():
    posted = {name for name, (_, methods) in expected.stated().items() if "POST" in (methods or ())}
    lists = [*subjects.defining("WRITES").values(), *subjects.defining("PREVIEWS").values()]

    assert posted - set(" ".join(lists).split()) == set()
