import pytest

from boxgames_core.server import welcome
from boxgames_core.server.settings import Settings


@pytest.fixture
def addresses(monkeypatch):
    found = []
    monkeypatch.setattr(welcome, "own_addresses", lambda: found)
    return found


def printed_for(**choices):
    return welcome.welcome(Settings(**choices), welcome.room_urls(Settings(**choices)))


def test_the_room_gets_the_likeliest_address_a_qr_code_and_advice(addresses):
    addresses += ["192.168.2.7", "172.17.0.1"]
    printed = printed_for(host="0.0.0.0", base="/box/")
    assert "The class opens http://192.168.2.7:8866/box/" in printed
    assert "also be reached at http://172.17.0.1:8866/box/" in printed
    assert "--host 172.17.0.1" in printed
    assert "\x1b" not in printed  # This is no terminal.
    assert printed.count("█") > 50
    assert "firewall" in printed
    assert "port 8866" in printed


def test_the_host_can_choose_the_address(addresses):
    addresses += ["192.168.2.7", "172.17.0.1"]
    assert welcome.room_urls(Settings(host="172.17.0.1")) == ["http://172.17.0.1:8866/"]


def test_without_a_network_it_says_so(addresses):
    assert "in keinem Netz" in printed_for(host="0.0.0.0", language="de")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "::1"])
def test_on_loopback_it_says_how_to_open_up(host):
    assert "--host 0.0.0.0" in printed_for(host=host)
    assert "█" not in printed_for(host=host)


def test_behind_a_proxy_the_public_address_counts():
    assert welcome.room_urls(Settings(public_url="https://a.example/")) == ["https://a.example/"]
