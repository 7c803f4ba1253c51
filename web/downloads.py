"""The answer that has a browser save a JSON file."""

from django.http import HttpResponse
from django.utils.http import content_disposition_header

_LARGEST_COMPRESSED = 10_000_000


def json_file(name: str, data: bytes) -> HttpResponse:
    headers = {
        "Content-Disposition": content_disposition_header(True, f"{' '.join(name.split())}.json"),
        "Cache-Control": "no-store",
    }
    # Compressing it would keep the browser waiting, with nothing to show, for longer than it saves.
    if len(data) > _LARGEST_COMPRESSED:
        headers["Content-Encoding"] = "identity"
    return HttpResponse(data, content_type="application/json", headers=headers)
