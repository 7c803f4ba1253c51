"""Host checking under `play --lan`, where the laptop's addresses can change while it serves."""

import socket
from collections.abc import Callable

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.http.request import split_domain_port, validate_host

from web import lan

Handler = Callable[[HttpRequest], HttpResponse]


def only_this_laptop(get_response: Handler) -> Handler:
    name = socket.gethostname().lower()
    known = {*settings.NAMED_HOSTS, name, f"{name}.local"}

    def middleware(request: HttpRequest) -> HttpResponse:
        domain, _ = split_domain_port(request.get_host())
        if not validate_host(domain, tuple(known)):
            if domain not in lan.addresses():
                raise DisallowedHost(f"{domain} is not this computer.")
            known.add(domain)
        return get_response(request)

    return middleware
