import json

import pytest

from rules.errors import Malformed
from searchers.storage.campaign_file import format, read, upgrades
from tests.searchers.storage.tour import download


def test_a_dropped_field_is_upgraded_only_in_older_files(gm, mara, monkeypatch):
    def drop_luck(file):
        for character in upgrades.records(file, "characters"):
            del character["luck"]

    def parse(version):
        return read.parse(json.dumps(file | {"version": version}).encode())

    monkeypatch.setattr(upgrades, "STEPS", {format.VERSION: drop_luck})
    data = download(gm)
    file = json.loads(data)
    with pytest.raises(Malformed, match="does not have the shape of version 2"):
        parse(2)
    file["characters"][0]["luck"] = 3

    assert parse(2) == read.parse(data)
    with pytest.raises(Malformed, match="unknown field `luck`"):
        parse(format.VERSION)
