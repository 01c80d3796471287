"""Adapters and routing tables are imitated here, in the form that each system lists them."""

import socket
import subprocess
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest

from boxgames_core.server import addresses

REAL = "3C-58-C2-01-02-03"
ROOM = "192.168.178.20"

WINDOWS_TABLE = """Aktive Routen:
     Netzwerkziel    Netzwerkmaske          Gateway    Schnittstelle Metrik
{}
          0.0.0.0          0.0.0.0   Auf Verbindung       10.99.0.1      1
     192.168.56.0    255.255.255.0   Auf Verbindung     192.168.56.1    281
        10.50.0.0      255.255.0.0        10.99.0.9        10.99.0.1     20
Ständige Routen:
  Keine
"""
TABLES = {
    "win32": (WINDOWS_TABLE, "          0.0.0.0          0.0.0.0      10.0.0.254  {address}  35"),
    "darwin": (
        "Destination   Gateway   Flags   Netif Expire\ndefault   link#22   UCSIg   en9   !\n{}\n",
        "default            10.0.0.254         UGScg             {name}",
    ),
    "linux": (
        "Iface\tDestination\tGateway \tFlags\neth9\t0000630A\t00000000\t0001\n{}\n",
        "{name}\t00000000\tFE00000A\t0003\t0\t0\t600\t00000000\t0\t0\t0",
    ),
}


def adapter(name, address, hardware=REAL, *, router=False, up=True, ptp=None):
    return SimpleNamespace(**locals())


@pytest.fixture
def ranked(monkeypatch):
    def rank(system, *adapters):
        def entries(each):
            yield SimpleNamespace(family=socket.AF_INET, address=each.address, ptp=each.ptp)
            yield SimpleNamespace(family=socket.AF_INET6, address="fe80::1", ptp=None)
            if each.hardware:
                yield SimpleNamespace(family=psutil.AF_LINK, address=each.hardware, ptp=None)

        frame, row = TABLES[system]
        table = frame.format("\n".join(row.format(**vars(a)) for a in adapters if a.router))
        printed = SimpleNamespace(stdout=table.replace("\n", "\r\n").encode("cp850"))
        states = {each.name: SimpleNamespace(isup=each.up) for each in adapters}
        with monkeypatch.context() as patch:
            patch.setattr(addresses, "sys", SimpleNamespace(platform=system))
            patch.setattr(psutil, "net_if_addrs", lambda: {a.name: [*entries(a)] for a in adapters})
            patch.setattr(psutil, "net_if_stats", lambda: states)
            patch.setattr(subprocess, "run", lambda *_, **__: printed)
            patch.setattr(Path, "read_text", lambda *_, **__: table)
            patch.setattr(socket, "socket", None)  # Nothing may be sent.
            return addresses.own_addresses()

    return rank


@pytest.mark.parametrize("router", [True, False], ids=["with a router", "without"])
@pytest.mark.parametrize(
    ("system", "other"),
    [
        ("win32", adapter("vEthernet (WSL)", "172.29.96.1", "00-15-5D-0A-0B-0C")),
        ("win32", adapter("Ethernet 2", "192.168.56.1", "0A-00-27-00-00-0E")),
        ("win32", adapter("イーサネット 3", "192.168.80.1", "00-50-56-C0-00-08")),
        ("win32", adapter("LAN-Verbindung", "10.8.0.6", "00-FF-27-01-02-03", router=True)),
        ("win32", adapter("Ethernet 3", "10.200.1.15", "00-05-9A-3C-7A-00", router=True)),
        ("win32", adapter("Zuhause", "10.6.0.2", None, router=True)),
        ("win32", adapter("WLAN 2", "169.254.7.7")),
        ("darwin", adapter("bridge100", "192.168.64.1")),
        ("darwin", adapter("utun4", "10.33.0.5", None, router=True, ptp="10.33.0.5")),
        ("darwin", adapter("awdl0", "10.1.1.1")),
        ("linux", adapter("docker0", "172.17.0.1")),
        ("linux", adapter("home", "10.6.0.2", ptp="10.6.0.1", router=True)),
        ("linux", adapter("tailscale0", "100.101.102.103")),
    ],
    ids=lambda value: getattr(value, "name", value),
)
def test_the_real_adapter_comes_first_and_the_other_stays_listed(ranked, system, other, router):
    assert ranked(system, other, adapter("en0", ROOM, router=router)) == [ROOM, other.address]


@pytest.mark.parametrize("system", TABLES)
def test_the_routing_table_tells_what_names_and_hardware_do_not(ranked, system):
    unknown = [adapter("en9", "10.99.0.1"), adapter("eth9", "10.99.0.2")]
    assert ranked(system, *unknown, adapter("en0", ROOM, router=True))[0] == ROOM


def test_a_virtual_switch_that_leads_to_the_network_counts(ranked):
    external = adapter("vEthernet (Extern)", ROOM, "00-15-5D-01-01-01", router=True)
    assert ranked("win32", adapter("Ethernet", "10.99.0.1"), external)[0] == ROOM


def test_wi_fi_comes_before_the_cable(ranked):
    cable, wireless = (
        adapter("Ethernet", "10.1.1.1", router=True),
        adapter("WLAN", ROOM, router=True),
    )
    assert ranked("win32", cable, wireless)[0] == ROOM


def test_loopback_and_adapters_that_are_off_are_left_out(ranked):
    assert ranked("linux", adapter("lo", "127.0.0.1"), adapter("eth0", ROOM, up=False)) == []


@pytest.mark.parametrize("error", [PermissionError(), subprocess.TimeoutExpired("route", 5)])
def test_it_does_without_a_routing_table(ranked, monkeypatch, error):
    def refuse(*_):
        raise error

    monkeypatch.setattr(addresses, "_output", refuse)
    assert ranked("win32", adapter("vEthernet", "172.29.96.1"), adapter("en0", ROOM))[0] == ROOM
