"""Walking every URL. The `path_to` and `visitors` fixtures give the paths and who asks."""

import copy
import re

from django.db import transaction
from django.urls import URLResolver, get_resolver


def routes(patterns=None, prefix="", namespace=""):
    """Every route by its name, or by itself where it has npattern."""
    found = {}
    for pattern in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(pattern.pattern)
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else namespace
            found |= routes(pattern.url_patterns, route, inner)
        else:
            name = namespace + pattern.name if pattern.name else route
            assert name not in found
            found[name] = route
    return found


def ask(client, method, path):
    """The answer after any redirect within the admin, leaving everything as it was."""
    cookies = copy.deepcopy(client.cookies)
    with transaction.atomic():
        response = client.generic(method, path)
        if re.fullmatch(r"/admin/[^?]*/change/", response.get("Location", "")):
            response = client.get(response["Location"])
        transaction.set_rollback(True)
    client.cookies = cookies
    return response
