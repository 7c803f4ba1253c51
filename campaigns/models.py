import secrets
from collections.abc import Iterable

import msgspec
from django.contrib.auth.models import AbstractUser
from django.db import models
from django.urls import reverse
from django.utils import timezone

from rules import clock, kits, limits, rulesets
from rules.kits import Kit, Words
from rules.rulesets import Ruleset, Switches
from web import speed
from web.typed_json import TypedJSONField


def new_token() -> str:
    return secrets.token_urlsafe(16)


class User(AbstractUser):
    """The owner is a superuser. A player is a user with no password."""

    runs_campaigns = models.BooleanField(
        default=False, help_text="May create and import campaigns on this server."
    )
    demo = models.BooleanField(default=False, editable=False)
    # The key of the session that signed in last, which "sign out their other phones" spares.
    newest_session = models.CharField(max_length=40, default="", editable=False)

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(demo=False) | models.Q(is_staff=False, is_superuser=False),
                name="demo_accounts_run_nothing",
            )
        ]

    @property
    def may_create_campaigns(self) -> bool:
        return self.runs_campaigns or self.is_superuser


class LastingSpell(msgspec.Struct, frozen=True):
    name: str
    reader: str
    targets: tuple[str, ...]
    # A fighting spell also ends with the next fight to end.
    fighting: bool
    until: int


class Campaign(models.Model):
    name = models.CharField(max_length=limits.NAME)
    ruleset_key = models.CharField(max_length=40, default=rulesets.DEFAULT)
    switches = TypedJSONField[Switches](default=dict)
    # The campaign's own copy; null for the `searchers` kit as it is shipped.
    kit = TypedJSONField[Kit | None](null=True, blank=True, remember=True)
    phone_turns = models.BooleanField(default=True)
    typed_dice = models.BooleanField(default=True)
    archived = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    clock = models.PositiveIntegerField(default=clock.MORNING)
    spells = TypedJSONField[tuple[LastingSpell, ...]](default=list)
    fighting = models.BooleanField(default=False)
    # Spares the sheets a query in a campaign that has none.
    has_adventure = models.BooleanField(default=False)
    # The last evening's recap is on show, until a room is entered or a fight begins.
    has_recap = models.BooleanField(default=False)
    # Set while it is hidden: being filled, or emptied. See `staging`.
    draft_since = models.DateTimeField(null=True)

    # Which of this computer's addresses the QR codes name, when the GM has picked one.
    address = models.CharField(max_length=15, default="", blank=True)
    # Reusable, so stored as they are to be shown again. Null when closed.
    invitation = models.CharField(max_length=40, unique=True, null=True, default=new_token)  # noqa: DJ001
    display = models.CharField(max_length=40, unique=True, null=True, default=new_token)  # noqa: DJ001

    # Rises with every write, to tell open pages to refresh.
    revision = models.PositiveBigIntegerField(default=0)
    # Rises when someone loses access, to make open streams ask for it again.
    access_revision = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("table", args=[self.pk])

    @property
    def ruleset(self) -> Ruleset:
        return rulesets.ruleset_for(self.ruleset_key, self.switches, self.kit or kits.SEARCHERS)

    @property
    def words(self) -> Words:
        return self.ruleset.kit.words

    @property
    def lasting_spells(self) -> list[LastingSpell]:
        return [spell for spell in self.spells if spell.until > self.clock]

    def keep_spells(self, spells: Iterable[LastingSpell]) -> None:
        self.spells = tuple(spells)
        speed.save(self, "spells")


class Membership(models.Model):
    """A seat at one campaign's table."""

    class Role(models.TextChoices):
        GM = "gm", "GM"
        PLAYER = "player", "player"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.CASCADE, related_name="seats")
    role = models.CharField(max_length=10, choices=Role, default=Role.PLAYER)
    name = models.CharField(max_length=limits.NAME)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["user", "campaign"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_gm(self) -> bool:
        return self.role == "gm"


class SignInLink(models.Model):
    """A one-time link. Only the hash of its token is kept."""

    class Purpose(models.TextChoices):
        SET_UP = "set-up"
        NEW_GM = "new-gm"
        ACCOUNT = "account"
        SEAT = "seat"

    digest = models.CharField(max_length=64, unique=True)
    purpose = models.CharField(max_length=10, choices=Purpose)
    user = models.ForeignKey(User, models.CASCADE, null=True)
    seat = models.ForeignKey(Membership, models.CASCADE, null=True)
    destination = models.CharField(max_length=200, default="/")
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.purpose} link"


class OpenSignUp(models.Model):
    """While this row exists, anyone may make a GM's account."""

    opened = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return "Sign-up is open"


class Arrival(models.Model):
    """A recent join or sign-up, counted by `throttle` under a hash of its action and address."""

    digest = models.CharField(max_length=64, db_index=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.digest


class ReturnRequest(models.Model):
    """A player's "I'm back", waiting for the GM."""

    seat = models.ForeignKey(Membership, models.CASCADE, related_name="returns")
    # The GM's answer also signs out the seat's other phones.
    alone = models.BooleanField(default=False)
    # Shown on both screens, so that the GM lets in the right phone.
    code = models.CharField(max_length=4)
    approved = models.BooleanField(default=False)
    expires = models.DateTimeField()

    def __str__(self) -> str:
        return f"{self.seat} is back"


class Receipt(models.Model):
    """A form that has been applied, so that it is not applied again."""

    digest = models.CharField(max_length=64, primary_key=True)
    destination = models.CharField(max_length=200, blank=True)
    created = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return self.digest


class Entrance(models.Model):
    """A form that gave a browser its session a moment ago. See `double_submit`."""

    digest = models.CharField(max_length=64, db_index=True)
    session_key = models.CharField(max_length=40)
    destination = models.TextField()
    message = models.TextField(blank=True)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.digest


class HistoryStep(models.Model):
    """What one action changed. `campaigns/history/` records it and takes it back."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="history", db_index=False)
    # The id of the player's seat, which may have gone since. 0 for a GM.
    player = models.PositiveBigIntegerField(default=0)
    # For GMs alone. The player who took it is shown `words`, which are the log's.
    label = models.TextField()
    words = models.TextField(blank=True)
    # A GM's step of which the log tells the players nothing.
    secret = models.BooleanField(default=False)
    # The clock as it left it, and whether it began in a fight.
    clock = models.PositiveIntegerField()
    fighting = models.BooleanField()
    # Ids of steps of a fight, or 0: the one that it follows, and the one that it is part of.
    after_move = models.PositiveBigIntegerField(default=0)
    move = models.PositiveBigIntegerField(default=0)
    # The campaign's revision when it was taken back, or 0 while it stands.
    undone = models.PositiveBigIntegerField(default=0)
    # The id of the draft that holds what it has hidden, or 0.
    shelf = models.PositiveBigIntegerField(default=0)
    changes = models.BinaryField()

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["campaign", "undone", "id"])]

    def __str__(self) -> str:
        return self.label


class LogEntry(models.Model):
    """A line of the table log: a sentence, the events behind it, or both."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="log", db_index=False)
    text = models.TextField(blank=True)
    events = models.TextField(blank=True)
    secret = models.BooleanField(default=False)
    clock = models.PositiveIntegerField()
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-pk"]
        indexes = [models.Index(fields=["campaign", "id"])]

    def __str__(self) -> str:
        return self.text


class Evening(models.Model):
    """An evening that has ended. Its part of the log runs from the last one's end to its own."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="evenings", db_index=False)
    number = models.PositiveIntegerField()
    last_line = models.ForeignKey(LogEntry, models.CASCADE, related_name="+")
    title = models.CharField(max_length=limits.NAME, blank=True)
    # Markdown, for everyone at the table.
    recap = models.TextField(max_length=limits.NOTES, blank=True)
    ended = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["campaign", "number"], name="one_evening")]

    def __str__(self) -> str:
        return f"Evening {self.number}: {self.title}" if self.title else f"Evening {self.number}"


class Notebook(models.Model):
    class Kind(models.TextChoices):
        GM = "gm", "GM's notes"
        SHARED = "shared", "Shared notes"

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="notebooks")
    kind = models.CharField(max_length=10, choices=Kind)
    text = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "kind"], name="one_of_a_kind")]

    def __str__(self) -> str:
        return self.get_kind_display()
