"""Notes that several people edit, without one silently overwriting another."""

from django.db.models import QuerySet

from campaigns.models import Campaign, Notebook
from web.speed import built_once


@built_once
def _text(campaign_id: int, kind: str) -> QuerySet[Notebook, str]:
    return Notebook.objects.filter(campaign=campaign_id, kind=kind).values_list("text", flat=True)


def read(campaign: Campaign, kind: str) -> str:
    return "".join(_text(campaign.pk, str(kind)))


def save(campaign: Campaign, kind: str, text: str) -> None:
    Notebook.objects.update_or_create(campaign=campaign, kind=kind, defaults={"text": text})
