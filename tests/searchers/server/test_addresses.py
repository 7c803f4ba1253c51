"""Which of this computer's addresses the QR code names."""

import shutil
import subprocess
import sys

import ifaddr
import pytest

from tests.server import MANAGE, Server
from web import lan

# As ifaddr gives them: the adapter's name, the connection's name, and the address.
COMPUTERS = {
    "Windows": [
        ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2", "192.168.56.1"),
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL)", "172.20.16.1"),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi", "192.168.1.20"),
    ],
    "macOS": [
        ("bridge100", "bridge100", "192.168.64.1"),
        ("utun4", "utun4", "10.8.0.2"),
        ("en0", "en0", "192.168.1.20"),
    ],
    "Linux": [
        ("docker0", "docker0", "172.17.0.1"),
        ("virbr0", "virbr0", "192.168.122.1"),
        ("wlp3s0", "wlp3s0", "192.168.1.20"),
    ],
}


@pytest.fixture
def computer(monkeypatch, settings):
    def be(system):
        adapters = [
            ifaddr.Adapter(adapter, adapter, [ifaddr.IP(ip, 24, connection)])
            for adapter, connection, ip in COMPUTERS[system]
        ]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
        settings.LAN, settings.ALLOWED_HOSTS = True, ["*"]

    return be


@pytest.mark.parametrize("system", COMPUTERS)
def test_the_wi_fi_comes_first(computer, system):
    computer(system)

    assert lan.addresses()[0] == "192.168.1.20"


def test_the_gm_can_pick_another_but_only_of_ours(computer, gm):
    computer("Windows")
    gm.client.defaults["HTTP_HOST"] = "localhost:8000"

    gm.refused("pick-address", address="192.0.2.1")
    gm.do("pick-address", address="192.168.56.1")

    assert "http://192.168.56.1:8000/join/" in gm.reads("players")


# A laptop with a virtual adapter and a Wi-Fi, and a phone that is only on the Wi-Fi.
NETWORK = """
set -e
ip link set lo up
unshare --net sleep 120 & phone=$!
trap 'kill $phone $server' EXIT
while [ "$(readlink /proc/$phone/ns/net)" = "$(readlink /proc/self/ns/net)" ]; do sleep 0.05; done
ip link add wlan0 type veth peer name air netns $phone
ip link add vboxnet0 type veth peer name vboxnet1
ip address add 192.168.1.20/24 dev wlan0 && ip link set wlan0 up
ip address add 192.168.56.1/24 dev vboxnet0 && ip link set vboxnet0 up && ip link set vboxnet1 up
on_phone="nsenter --net=/proc/$phone/ns/net"
$on_phone ip address add 192.168.1.77/24 dev air && $on_phone ip link set air up
"$1" "$2" play --lan --port 8000 > "$3" & server=$!
curl --noproxy '*' -s --retry 60 --retry-connrefused --retry-delay 1 http://127.0.0.1:8000/healthz
named=$(grep -o 'http://192[0-9.]*:8000' "$3" | head -1)
echo " $named $($on_phone curl --noproxy '*' -s -o /dev/null -w '%{http_code}' "$named/signin/")"
"""
UNSHARE = ["unshare", "--net", "--map-root-user"]


def test_a_phone_on_the_wi_fi_reaches_the_address_that_is_named(tmp_path):
    tools = all(map(shutil.which, ("unshare", "nsenter", "ip", "curl")))
    if not tools or subprocess.run([*UNSHARE, "ip", "link", "add", "type", "veth"]).returncode:
        pytest.skip("This needs Linux's network namespaces, iproute2 and curl.")
    server = Server(tmp_path / "data", DATABASE_URL="")
    server.skip_migrating()

    done = subprocess.run(
        [*UNSHARE, "sh", "-c", NETWORK, "sh", sys.executable, MANAGE, server.log],
        env=server.env,
        capture_output=True,
        text=True,
        timeout=110,
    )

    assert done.stdout.split()[-2:] == ["http://192.168.1.20:8000", "200"], done.stderr
