"""Every column of a campaign is in its file, or is listed here with the reason why not."""

import json

from django.apps import apps
from django.db.models import ForeignKey
from django.utils import timezone

from campaigns.models import Campaign
from rules.monsters.stats import Attack, Monster
from searchers.storage.campaign_file import format, read
from searchers.storage.campaign_file.subjects import (
    adventures,
    encounters,
    fights,
    items,
    ledger,
    log,
    party,
    spells,
)
from tests.searchers.storage.tour import download, load

# The records whose fields carry a table's columns, by name.
RECORDS = {
    "campaigns.Campaign": [format.CampaignFile],
    "campaigns.LogEntry": [log.LogEntry],
    "campaigns.Evening": [log.Evening],
    "characters.Character": [party.Character],
    "characters.Item": [items.Item],
    "characters.Haul": [items.Haul],
    "characters.Shop": [items.Shop],
    "characters.Spell": [spells.Spell],
    "characters.Award": [ledger.Award],
    "characters.LedgerEntry": [ledger.Share],
    "encounters.Monster": [Monster],
    "encounters.MonsterAttack": [Attack],
    "encounters.Encounter": [encounters.Encounter],
    "encounters.Hireling": [party.Hireling],
    "encounters.Fight": [fights.Fight],
    "encounters.Step": [fights.Step],
    "encounters.Fighter": [fights.Fighter],
    "adventures.Adventure": [adventures.Adventure],
    "adventures.Picture": [adventures.Picture],
    "adventures.FloorPlan": [adventures.FloorPlan],
    "adventures.PlayersMap": [adventures.PlayersMap],
    "adventures.Section": [adventures.Section],
    "adventures.RollTable": [adventures.Table],
    "adventures.KeyedRoom": [adventures.Room],
    "adventures.Expedition": [adventures.Expedition],
}
# Columns that loading works out, from other fields or from a record's place in the file.
DERIVED = {
    "campaigns.Campaign": "ruleset_key fighting has_adventure",
    "campaigns.Notebook": "kind text",
    "characters.Character": "fighting",
    "characters.Item": "holder character wearer position floor",
    "characters.Award": "number",
    "characters.LedgerEntry": "award number total",
    "encounters.Monster": "folded_name hd hd_bonus",
    "encounters.MonsterAttack": "monster routine count",
    "encounters.Encounter": "monsters position floor",
    "encounters.Hireling": "fighting",
    "encounters.Fight": "last present pruned running",
    "encounters.Step": "fight number state",
    "encounters.Fighter": "fight left_as",
    "adventures.FloorPlan": "digest",
}
# Columns that mean something only on the server that they are on.
STAYING_COLUMNS = {
    "campaigns.Campaign": "archived draft_since address invitation display revision "
    "access_revision",
    "characters.Character": "player",
    "encounters.Fight": "revision plain_at plain_but_for",
    "adventures.PlayersMap": "revealed_at",
    "adventures.Adventure": "upload",
}
STAYING_TABLES = {
    "campaigns.Membership",
    "campaigns.SignInLink",
    "campaigns.ReturnRequest",
    "campaigns.HistoryStep",
}


def belongs_to_a_campaign(model, below=()):
    parents = {field.related_model for field in model._meta.fields if isinstance(field, ForeignKey)}
    return model is Campaign or any(
        belongs_to_a_campaign(parent, (model, *below)) for parent in parents - {model, *below}
    )


def travelling_models():
    models = filter(belongs_to_a_campaign, apps.get_models())
    return [model for model in models if model._meta.label not in STAYING_TABLES]


def test_every_column_is_in_the_file_or_listed_as_staying_behind():
    for model in travelling_models():
        label = model._meta.label
        columns = {field.name for field in model._meta.fields} - {"id", "campaign"}
        carried = {name for record in RECORDS.get(label, ()) for name in record.__struct_fields__}
        listed = f"{DERIVED.get(label, '')} {STAYING_COLUMNS.get(label, '')}".split()

        assert columns - carried == set(listed), label


def test_a_file_may_leave_out_any_column_of_its_later_lists_that_has_a_default(sample_gm, importer):
    data = download(sample_gm)
    file, more, left_out = json.loads(data), read.parse(data).more, []
    for name, records in file["more"].items():
        kind = type(getattr(more, name)[0])
        [model] = [apps.get_model(label) for label, kinds in RECORDS.items() if kind in kinds]
        for column in map(model._meta.get_field, kind.__struct_fields__):
            if column.has_default() or column.null or column.blank:
                left_out.append((name, column))
                for record in records:
                    record.pop(column.name, None)

    loaded = read.parse(download(load(importer, json.dumps(file).encode()))).more

    assert left_out
    for name, column in left_out:
        if column.default is not timezone.now:
            assert getattr(getattr(loaded, name)[0], column.name) == column.get_default(), column
