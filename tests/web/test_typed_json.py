from django.db import connection, models

from campaigns.models import Campaign
from characters.models import Character
from encounters.models import Encounter
from rules import kits
from rules.items.treasure import Find
from rules.rulesets import Switches

AXE = Find("axe +1", bonus=1)


def test_a_value_comes_back_typed_and_is_stored_as_plain_json(campaign):
    campaign.encounters.create(treasure=(AXE,))

    assert Encounter.objects.get().treasure == (AXE,)
    assert list(Encounter.objects.values_list("treasure", flat=True)) == [(AXE,)]
    untyped = models.ExpressionWrapper(models.F("treasure"), models.JSONField())
    assert list(Encounter.objects.values_list(untyped, flat=True)) == [
        [{"name": "axe +1", "bonus": 1}]
    ]


def test_a_default_has_the_columns_type():
    campaign = Campaign()

    assert (campaign.switches, campaign.spells, campaign.kit) == (Switches(), (), None)


def test_none_is_stored_as_null(campaign):
    with connection.cursor() as cursor:
        cursor.execute("SELECT kit IS NULL FROM campaigns_campaign")
        assert cursor.fetchone()[0]


def test_a_kit_is_decoded_once(campaign):
    Campaign.objects.update(kit=kits.FANTASY)

    first = Campaign.objects.get().kit

    assert first == kits.FANTASY
    assert Campaign.objects.get().kit is first


def test_migrations_see_an_ordinary_json_field():
    field = Character._meta.get_field("conditions").clone()

    assert type(field) is models.JSONField
    assert field.deconstruct()[3] == {"blank": True, "default": list}
