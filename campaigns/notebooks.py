"""Notes that several people edit, without one silently overwriting another."""

import hashlib

from campaigns.models import Campaign, Notebook
from rules.errors import Illegal


class Changed(Illegal):
    def __init__(self, theirs: str) -> None:
        super().__init__(
            "Someone else changed these notes while you were writing. Their version is shown "
            "below. Work it into yours, then save again."
        )
        self.theirs = theirs


def version(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def check_unchanged(current: str, seen: str, mine: str) -> None:
    if version(current) != seen and current != mine:
        raise Changed(current)


def read(campaign: Campaign, kind: str) -> str:
    return campaign.notebooks.filter(kind=kind).values_list("text", flat=True).first() or ""


def save(campaign: Campaign, kind: str, text: str) -> None:
    Notebook.objects.update_or_create(campaign=campaign, kind=kind, defaults={"text": text})
