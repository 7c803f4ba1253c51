"""Walking every URL. The `path_to` and `visitors` fixtures give the paths and who asks."""

import copy
import re

from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.urls import URLResolver, get_resolver

from campaigns.models import Campaign
from tests import subjects

PARAMETER = re.compile(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>")


def routes(patterns=None, prefix="", namespace=""):
    """Every route by its name, or by itself where it has none."""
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


def parameters(world):
    """Gives the campaign one of everything but a fight, and returns what names each in a route."""
    ids = {
        "campaign_id": world.campaign.pk,
        "character_id": world.humphrey.pk,
        "content_type_id": ContentType.objects.get_for_model(Campaign).pk,
        "app_label": "encounters",
        "url": "nothing/",
        "admin/r/": {"object_id": world.campaign.pk},
    }
    for things in subjects.defining("url_parameters").values():
        ids |= things(world)
    return ids


def fill(ids, route, **other):
    own = {}
    for part in sorted((key for key in ids if key.endswith("/") and key in route), key=len):
        own |= ids[part]
    values = ids | own | other
    filled = PARAMETER.sub(lambda found: str(values[found[1] or found[2]]), route)
    return "/" + filled.replace("^", "").removesuffix("$")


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
