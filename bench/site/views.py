import os
import secrets

from django.contrib.auth.decorators import login_required
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from campaigns.models import Receipt

ROWS = [{"name": f"Combatant {number}", "hp": number} for number in range(26)]


@login_required
def baseline(request: HttpRequest) -> HttpResponse:
    """The least that a signed-in page which saves something can cost."""
    Receipt.objects.create(digest=secrets.token_hex())
    return render(request, "baseline.html", {"rows": ROWS})


def worker(request: HttpRequest) -> HttpResponse:
    return HttpResponse(str(os.getpid()))


def counted(request: HttpRequest, path: str) -> HttpResponse:
    """The view at `path`, with the number of its queries in a header."""
    view, args, kwargs = resolve(f"/{path}")
    with CaptureQueriesContext(connection) as queries:
        response: HttpResponse = view(request, *args, **kwargs)
    response["Queries"] = len(queries)
    return response
