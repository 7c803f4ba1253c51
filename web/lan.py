"""The address at which phones can reach this server."""

import re
from ipaddress import IPv4Address, ip_address
from typing import NamedTuple

import ifaddr
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

# How the names begin on Linux and macOS, and those of Hyper-V's connections on Windows.
VIRTUAL_ADAPTERS = (
    *("docker", "br-", "veth", "virbr", "vbox", "vmnet", "lxc", "lxd", "incus", "podman", "cni"),
    *("tun", "tap", "wg", "zt", "tailscale", "ppp"),
    *("utun", "bridge1", "vmenet", "vnic", "feth", "ipsec"),
)
# On Windows ifaddr names an adapter by its driver's description, and its addresses by the
# connection: "VirtualBox Host-Only Ethernet Adapter" and "Ethernet 2".
_VIRTUAL_DRIVERS = re.compile(
    r"virtual|vmware|hyper-v|vpn|tunnel|\btap\b|wintun|wireguard|tailscale|zerotier|hamachi"
    r"|anyconnect|nordlynx|loopback|bluetooth"
)
_WIRELESS = re.compile(r"^wl|^en0\b|wi-?fi|wireless|wlan|802\.11")


class Address(NamedTuple):
    ip: str
    # As this computer's own settings call it: "Wi-Fi", "en0".
    connection: str
    virtual: bool
    wireless: bool


def candidates() -> list[Address]:
    """This machine's IPv4 addresses, the likeliest to be the table's Wi-Fi first."""
    found = {}
    for adapter in ifaddr.get_adapters():
        for address in adapter.ips:
            if not isinstance(address.ip, str):
                continue
            ip = IPv4Address(address.ip)
            if not (ip.is_loopback or ip.is_link_local or ip.is_unspecified):
                names = f"{address.nice_name} {adapter.nice_name}".lower()
                virtual = names.startswith(VIRTUAL_ADAPTERS) or bool(_VIRTUAL_DRIVERS.search(names))
                found[address.ip] = Address(
                    address.ip, address.nice_name, virtual, bool(_WIRELESS.search(names))
                )
    return sorted(found.values(), key=_unlikelihood)


def _unlikelihood(address: Address) -> tuple[bool, bool, bool, int]:
    ip = IPv4Address(address.ip)
    return address.virtual, not ip.is_private, not address.wireless, -int(ip)


def addresses() -> list[str]:
    return [address.ip for address in candidates()]


def is_loopback(domain: str) -> bool:
    try:
        return ip_address(domain.strip("[]")).is_loopback
    except ValueError:
        return domain == "localhost"


def choices(request: HttpRequest) -> list[Address]:
    """What the GM may pick from. One who came by a network's address has shown that it works."""
    domain, _ = split_domain_port(request.get_host())
    return candidates() if settings.LAN and is_loopback(domain) else []


def origin_for_phones(request: HttpRequest, picked: str = "") -> str | None:
    """None when only this computer can reach the server. `picked` holds while it is ours."""
    host = request.get_host()
    domain, port = split_domain_port(host)
    if not is_loopback(domain):
        return f"{request.scheme}://{host}"
    if settings.LAN and (found := addresses()):
        return f"http://{picked if picked in found else found[0]}:{port or 80}"
    return None


def shareable(request: HttpRequest, path: str, picked: str = "") -> str:
    origin = origin_for_phones(request, picked)
    return origin + path if origin else request.build_absolute_uri(path)
