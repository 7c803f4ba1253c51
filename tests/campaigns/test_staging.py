from datetime import timedelta

import pytest
from django.utils import timezone

from campaigns import staging
from campaigns.models import Campaign, LogEntry
from rules.errors import Illegal


def lines(hidden, count):
    return (LogEntry(campaign=hidden, clock=0, text=str(number)) for number in range(count))


def test_rows_are_unseen_until_they_are_handed_over(campaign):
    with staging.draft() as hidden:
        made = staging.insert(lines(hidden, 100))
        assert not campaign.log.exists()
        staging.hand_over(hidden, campaign, LogEntry)

    assert list(campaign.log.order_by("pk")) == made
    assert list(Campaign.objects.all()) == [campaign]


def test_a_draft_that_is_not_handed_over_leaves_nothing(db):
    with staging.draft() as hidden:
        staging.insert(lines(hidden, 100))

    assert (Campaign.objects.count(), LogEntry.objects.count()) == (0, 0)


def test_only_an_abandoned_draft_is_swept_and_it_cannot_be_finished_then(campaign):
    with staging.draft() as young, staging.draft() as old:
        staging.insert([*lines(young, 1), *lines(old, 1)])
        Campaign.objects.filter(pk=old.pk).update(draft_since=timezone.now() - timedelta(hours=2))

        staging.sweep_abandoned()

        assert set(Campaign.objects.all()) == {campaign, young}
        with pytest.raises(Illegal, match="nothing was saved"):
            staging.hand_over(old, campaign, LogEntry)
