"""The address at which phones can reach this server."""

from ipaddress import IPv4Address, ip_address

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "tun", "utun", "vethernet")


def addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the table's Wi-Fi first."""
    found = [
        (adapter.nice_name.lower().startswith(VIRTUAL_ADAPTERS), IPv4Address(ip.ip))
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [(virtual, ip) for virtual, ip in found if not ip.is_loopback and not ip.is_link_local]
    usable.sort(key=lambda pair: (pair[0], not pair[1].is_private, -int(pair[1])))
    return [str(ip) for _, ip in usable]


def is_loopback(domain: str) -> bool:
    try:
        return ip_address(domain.strip("[]")).is_loopback
    except ValueError:
        return domain == "localhost"


def origin_for_phones(request: HttpRequest) -> str | None:
    """None when only this computer can reach the server."""
    host = request.get_host()
    domain, port = split_domain_port(host)
    if not is_loopback(domain):
        return f"{request.scheme}://{host}"
    if settings.LAN and (found := addresses()):
        return f"http://{found[0]}:{port or 80}"
    return None


def shareable(request: HttpRequest, path: str) -> str:
    origin = origin_for_phones(request)
    return origin + path if origin else request.build_absolute_uri(path)
