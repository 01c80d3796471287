"""Which of this computer's addresses the tablets in the room can probably reach.

It goes by what the system lists, and sends nothing. Windows translates its adapters' names and
calls many a virtual one "Ethernet 2", so routes and hardware addresses say more than names.
"""

import os
import re
import socket
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address
from pathlib import Path

import psutil

_TUNNEL_NAMES = re.compile(r"u?tun|tap|wg|ppp|ipsec|zt|.*(vpn|tailscale|wireguard|zerotier)")
_VIRTUAL_NAMES = re.compile(
    r"docker|podman|br-|bridge|lx[cd]br|virbr|veth|vm|vbox|virtualbox|vnic|awdl|llw|bluetooth"
)
_WIRELESS_NAMES = re.compile(r"wl|wi-?fi")

_TUNNEL_HARDWARE = (
    "00:ff",  # OpenVPN's TAP driver
    "00:05:9a",  # Cisco AnyConnect
    "00:09:0f",  # FortiClient
    "02:50:41",  # GlobalProtect
)
_VIRTUAL_HARDWARE = (
    "00:15:5d",  # Hyper-V, WSL
    "08:00:27",  # VirtualBox
    "0a:00:27",  # VirtualBox, host-only
    "00:50:56",  # VMware
    "00:1c:42",  # Parallels
    "52:54:00",  # QEMU
    "02:42",  # Docker
    "02:00:4c",  # Windows' loopback adapters
)


@dataclass(frozen=True)
class _Adapter:
    name: str
    address: IPv4Address
    hardware: str
    """Such as `00:15:5d:01:02:03`. Most tunnels have none."""
    point_to_point: bool
    has_router: bool

    def doubts(self) -> tuple[bool, ...]:
        """What speaks against it, the weightiest first."""
        name = self.name.lower()
        tunnel = _TUNNEL_NAMES.match(name) or self.hardware.startswith(_TUNNEL_HARDWARE)
        virtual = _VIRTUAL_NAMES.match(name) or self.hardware.startswith(_VIRTUAL_HARDWARE)
        return (
            self.address.is_link_local,  # No network has given it an address.
            bool(tunnel) or self.point_to_point or not self.hardware,
            not self.has_router,  # With one, even a virtual adapter leads out of this computer.
            bool(virtual),
            not _WIRELESS_NAMES.match(name),  # Tablets have no cable.
            not self.address.is_private,
        )


def own_addresses() -> list[str]:
    """All but the loopback's, the likeliest first."""
    return [str(adapter.address) for adapter in sorted(_adapters(), key=_Adapter.doubts)]


def _adapters() -> list[_Adapter]:
    states, routed = psutil.net_if_stats(), _with_router()
    found = []
    for name, entries in psutil.net_if_addrs().items():
        if name in states and not states[name].isup:
            continue
        hardware = next((entry.address for entry in entries if entry.family == psutil.AF_LINK), "")
        found += [
            _Adapter(
                name,
                IPv4Address(entry.address),
                hardware.lower().replace("-", ":"),
                point_to_point=bool(entry.ptp),
                has_router=name in routed or entry.address in routed,
            )
            for entry in entries
            if entry.family == socket.AF_INET and not IPv4Address(entry.address).is_loopback
        ]
    return found


def _with_router() -> set[str]:
    """The adapters with a default route through a gateway: by name, or on Windows by address."""
    with suppress(OSError, subprocess.SubprocessError):
        if sys.platform == "win32":
            route = Path(os.environ.get("SYSTEMROOT", "C:/Windows"), "System32", "route.exe")
            table = _output(str(route), "print", "-4")
            row = r"^ *0\.0\.0\.0 +0\.0\.0\.0 +[\d.]+ +([\d.]+)"
        elif sys.platform == "darwin":
            table = _output("/usr/sbin/netstat", "-rn", "-f", "inet")
            row = r"^default +[\d.]+ +\w+ +(\w+)"
        else:
            table = Path("/proc/net/route").read_text(encoding="utf-8", errors="replace")
            row = r"^(\S+)\t0{8}\t(?!0{8})"
        return set(re.findall(row, table, re.MULTILINE))
    return set()


def _output(*command: str) -> str:
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=5)
    return done.stdout.decode("ascii", "replace")
