import socket
from types import SimpleNamespace

import psutil
import pytest

from boxgames_core.server import welcome
from boxgames_core.server.settings import Settings


@pytest.fixture
def cards(monkeypatch):
    found = {}

    def addresses():
        return {c: [SimpleNamespace(family=socket.AF_INET, address=a)] for c, a in found.items()}

    monkeypatch.setattr(psutil, "net_if_addrs", addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: {"eth1": SimpleNamespace(isup=False)})
    return found


def printed_for(**choices):
    return welcome.welcome(Settings(**choices), welcome.room_urls(Settings(**choices)))


def test_the_room_gets_the_real_networks_address_a_qr_code_and_advice(cards):
    cards |= {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "10.1.1.1"}
    cards |= {"eth0": "169.254.3.3", "wlan0": "192.168.2.7"}
    printed = printed_for(host="0.0.0.0", base="/box/")
    assert "The class opens http://192.168.2.7:8866/box/" in printed
    assert "10.1.1.1" not in printed
    assert printed.count("█") > 50
    assert "firewall" in printed
    assert "port 8866" in printed


def test_without_a_network_it_says_so(cards):
    assert "in keinem Netz" in printed_for(host="0.0.0.0", language="de")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "::1"])
def test_on_loopback_it_says_how_to_open_up(host):
    assert "--host 0.0.0.0" in printed_for(host=host)
    assert "█" not in printed_for(host=host)


def test_behind_a_proxy_the_public_address_counts():
    assert welcome.room_urls(Settings(public_url="https://a.example/")) == ["https://a.example/"]
