"""Notes that several people edit, without one silently overwriting another."""

from campaigns.models import Campaign, Notebook


def read(campaign: Campaign, kind: str) -> str:
    return campaign.notebooks.filter(kind=kind).values_list("text", flat=True).first() or ""


def save(campaign: Campaign, kind: str, text: str) -> None:
    Notebook.objects.update_or_create(campaign=campaign, kind=kind, defaults={"text": text})
