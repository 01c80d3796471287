"""Tells the host where the box can be reached."""

import io
import ipaddress
import sys
from contextlib import suppress
from urllib.parse import urlsplit

import segno

from boxgames_core.server.addresses import own_addresses
from boxgames_core.server.settings import Settings
from boxgames_core.text import Text

_EVERYWHERE = ("0.0.0.0", "::", "")


def url(host: str, settings: Settings) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{settings.port}{settings.base}"


def own_url(settings: Settings) -> str:
    """Where a browser on this machine finds the box."""
    local = {"0.0.0.0": "127.0.0.1", "": "127.0.0.1", "::": "::1"}
    return url(local.get(settings.host, settings.host), settings)


def is_open(host: str) -> bool:
    """Whether other machines can connect."""
    try:
        return not ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host != "localhost"


def is_reachable(url: str) -> bool:
    """Whether this address means the same computer on another device."""
    with suppress(ValueError):
        host = urlsplit(url).hostname or "localhost"
        return is_open(host) and host not in _EVERYWHERE
    return False


def room_urls(settings: Settings) -> list[str]:
    """Where the tablets may find the box, the likeliest first."""
    if settings.public_url:
        return [settings.public_url]
    if not is_open(settings.host):
        return []
    hosts = own_addresses() if settings.host in _EVERYWHERE else [settings.host]
    return [url(host, settings) for host in hosts]


def welcome(settings: Settings, urls: list[str], *news: Text) -> str:
    """What the terminal shows once the server listens."""
    lines: list[Text | str] = [Text("server.running", url=own_url(settings))]
    if urls:
        lines += ["", Text("server.room", url=urls[0]), _qr_code(urls[0])]
        if urls[1:]:
            lines.append(Text("server.other_addresses", urls=urls[1:]))
            lines += [Text("terminal.choose_address", address=urlsplit(urls[1]).hostname), ""]
    if not is_open(settings.host):
        lines += [] if urls else [Text("server.only_here")]
    elif urls:
        lines += [
            Text("server.check"),
            Text("server.check.network"),
            Text("server.check.firewall", port=str(settings.port)),
            Text("server.check.isolation"),
            Text("server.check.http"),
            "",
        ]
    else:
        lines.append(Text("server.no_network"))
    lines += [*news, Text("server.stop")]
    return "\n".join(
        line if isinstance(line, str) else line.say(settings.language) for line in lines
    )


def _qr_code(address: str) -> str:
    drawing = io.StringIO()
    segno.make(address, micro=False).terminal(drawing, compact=True, border=2)
    if not sys.stdout.isatty():
        return drawing.getvalue()
    # White on black whatever the terminal's colours: not every camera reads an inverted code.
    return "".join(f"\x1b[97;40m{row}\x1b[0m\n" for row in drawing.getvalue().splitlines())
