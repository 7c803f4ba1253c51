import json

import pytest
from django.utils import timezone

from rules.errors import Malformed
from searchers.storage.campaign_file import format, mirrored, read, upgrades
from tests.searchers.storage.tour import download, load


def test_a_file_may_leave_out_every_column_that_has_a_default(saga_gm, importer):
    file, left_out = json.loads(download(saga_gm)), []
    for name, table in mirrored.TABLES.items():
        for column in table.columns:
            if column.has_default() or column.null or column.blank:
                left_out.append((table, column))
                for record in file["more"][name]:
                    del record[column.name]

    campaign = load(importer, json.dumps(file).encode()).campaign

    assert left_out
    for table, column in left_out:
        row = table.model.objects.filter(**{table.path: campaign}).first()
        if column.default is not timezone.now:
            assert getattr(row, column.attname) == column.get_default(), column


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
