"""Taking back what was done outside a fight: a danger, a spell, a potion, a condition, a rest."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.db import transaction

from campaigns import log, undoing
from campaigns.models import Campaign, LogEntry, Undo
from characters.models import Character
from encounters import timekeeping
from encounters.models import Wound
from rules.errors import Illegal
from rules.events import course

_KIND = "slip"


@contextmanager
def recording(
    campaign: Campaign, label: str, *more: undoing.Watch, by: Character | None = None
) -> Iterator[None]:
    """The last line that the block logs is the one to offer it back on."""
    with undoing.recording(campaign, _KIND, label, *timekeeping.watches(campaign), *more) as undo:
        yield
        undo.details = {"by": by and by.pk, "clock": campaign.clock}


def _open(campaign: Campaign) -> list[Undo]:
    """Once the clock has moved on, what came before is past."""
    return list(campaign.undos.filter(kind=_KIND, details__clock=campaign.clock))


def last_among(campaign: Campaign, lines: Sequence[log.Line]) -> int | None:
    """The latest of these log lines that can be taken back."""
    shown = [line.pk for line in lines]
    found = next((undo.lines[1] for undo in _open(campaign) if undo.lines[1] in shown), None)
    wounds = Wound.objects.filter(entry_id__in=shown, entry__clock=campaign.clock)
    return found or wounds.order_by("-entry_id").values_list("entry_id", flat=True).first()


def last_by_each(campaign: Campaign) -> dict[int, Undo]:
    """By character's id: the latest that players know of, if it was that character's doing."""
    found: dict[int, Undo] = {}
    for undo in _open(campaign):
        if undo.details["by"]:
            found.setdefault(undo.details["by"], undo)
        if not _is_secret(campaign, undo):
            break
    return found


def last_by(character: Character) -> Undo | None:
    return last_by_each(character.campaign).get(character.pk)


def _is_secret(campaign: Campaign, undo: Undo) -> bool:
    lines = campaign.log.filter(pk__gt=undo.lines[0], pk__lte=undo.lines[1])
    return not lines.filter(secret=False).exists()


@transaction.atomic
def take_back(campaign: Campaign, undo: Undo | None) -> str:
    if undo is None:
        raise Illegal("There is nothing to take back.")
    secret = _is_secret(campaign, undo)
    undoing.take_back(campaign, undo, erase=False)
    return log.tell(campaign, course.TakenBack(undo.label), secret=secret)


@transaction.atomic
def take_back_line(entry: LogEntry) -> str:
    campaign = entry.campaign
    if _heal_wounds(entry):
        return log.tell(campaign, course.TakenBack("A danger"))
    return take_back(
        campaign, next((record for record in _open(campaign) if record.lines[1] == entry.pk), None)
    )


def _heal_wounds(entry: LogEntry) -> bool:
    for wound in entry.wounds.select_related("character", "hireling"):
        body = wound.character or wound.hireling
        assert body
        gone = isinstance(body, Character) and not body.active
        if gone or body.fighting or body.hp != wound.hp_after or body.max_hp < wound.hp_before:
            raise Illegal(f"Too much has happened to {body} since. Correct the sheet instead.")
        body.save_hp(wound.hp_before)
    return bool(entry.wounds.all().delete()[0])
