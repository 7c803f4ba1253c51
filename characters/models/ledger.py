from django.db import models
from django.utils import timezone

from campaigns.models import Campaign
from characters.models.characters import Character
from rules import limits


class Award(models.Model):
    """One occasion in the ledger. It is never changed; a mistake gets a reversing award."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="awards", db_index=False)
    # 1, 2, 3… within the campaign.
    number = models.PositiveIntegerField()
    reason = models.CharField(max_length=3 * limits.NAME)
    left_over = models.IntegerField(default=0)
    reverses = models.OneToOneField("self", models.CASCADE, null=True, related_name="reversal")
    # The award that this gives anew, after an undo had reversed it.
    renews = models.OneToOneField("self", models.CASCADE, null=True, related_name="renewal")
    clock = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["campaign", "number"], name="awards_are_numbered")
        ]

    def __str__(self) -> str:
        return self.reason


class LedgerEntry(models.Model):
    award = models.ForeignKey(Award, models.CASCADE, related_name="entries")
    character = models.ForeignKey(Character, models.CASCADE, related_name="entries", db_index=False)
    # 1, 2, 3… for the character.
    number = models.PositiveIntegerField()
    amount = models.IntegerField()
    total = models.BigIntegerField()

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(fields=["character", "number"], name="entries_are_numbered")
        ]

    def __str__(self) -> str:
        return f"{self.amount:+} XP"
