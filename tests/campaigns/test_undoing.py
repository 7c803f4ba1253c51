from decimal import Decimal

import pytest
from campaigns.undoing import Watch

from campaigns import log, undoing
from characters.models import Item
from rules.errors import Illegal
from tests.factories import ItemFactory


def recording(campaign):
    watches = Watch(campaign.items.all()), Watch(campaign.characters.all(), ("hp",))
    return undoing.recording(campaign, "test", "Tidy up", *watches)


def take_back(campaign):
    undoing.take_back(campaign, undoing.latest(campaign, "test"))


def test_rows_that_were_changed_made_and_deleted_are_put_back(campaign, humphrey, mara):
    rope, gem = ItemFactory(character=mara), ItemFactory(character=mara, value=Decimal("1.50"))
    log.write(campaign, "Before.")
    before = list(Item.objects.order_by("pk").values())

    with recording(campaign):
        Item.objects.filter(pk=rope.pk).update(character=humphrey)
        gem.delete()
        ItemFactory(character=mara, name="torch")
        log.write(campaign, "During.")
    log.write(campaign, "After.")
    take_back(campaign)

    assert list(Item.objects.order_by("pk").values()) == before
    assert [entry.text for entry in campaign.log.all()] == ["After.", "Before."]
    with pytest.raises(Illegal, match="nothing to undo"):
        take_back(campaign)


def test_what_the_action_did_not_touch_keeps_its_later_changes(campaign, humphrey, mara):
    with recording(campaign):
        mara.save_hp(3)
    humphrey.save_hp(5)

    take_back(campaign)

    assert dict(campaign.characters.values_list("name", "hp")) == {"Humphrey": 5, "Mara": 8}


def test_a_row_that_has_changed_since_stops_the_undo_and_is_named(campaign, mara):
    with recording(campaign):
        mara.save_hp(3)
    mara.save_hp(2)

    with pytest.raises(Illegal, match="Too much has happened to Mara"):
        take_back(campaign)


def test_nothing_returns_to_a_holder_who_has_gone(campaign, mara):
    rope = ItemFactory(character=mara)
    with recording(campaign):
        rope.delete()
    mara.delete()

    with pytest.raises(Illegal, match="its character has gone"):
        take_back(campaign)

    assert not Item.objects.exists()


def test_only_the_latest_are_kept(campaign):
    for _ in range(2 * undoing.UNDOS_KEPT):
        with undoing.recording(campaign, "test", "Nothing"):
            pass

    assert undoing.UNDOS_KEPT <= campaign.undos.count() < undoing.UNDOS_KEPT + 8
