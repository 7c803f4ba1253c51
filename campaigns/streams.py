"""A view's half of a live stream: it authorises, and leaves the holding to the ASGI app."""

from django.http import HttpResponse

from campaigns.models import Campaign

MARKER = "x-searchers-stream"


def granted(campaign: Campaign) -> HttpResponse:
    response = HttpResponse(content_type="text/event-stream")
    response[MARKER] = f"{campaign.pk} {campaign.revision} {campaign.access_revision}"
    return response
