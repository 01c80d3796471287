"""Who is asking: their secrets, their address, and the page that they ask from."""

import hmac
import re
import secrets
from contextlib import suppress
from functools import cached_property
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from typing import Any, Literal
from urllib.parse import SplitResult, urlsplit

from tornado.httputil import split_host_and_port
from tornado.web import RequestHandler

from boxgames_core.classroom import seats
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.codes import digest
from boxgames_core.classroom.school import leads
from boxgames_core.classroom.state import Pupil
from boxgames_core.server import welcome
from boxgames_core.server.classes.office import Office

Cookie = Literal["teacher", "pupil", "password"]

COOKIE_DAYS = 400
"""The most that browsers allow. Each visit renews it."""
_SECRET = re.compile(r"[\w-]{32,64}", re.ASCII)


class Visitor:
    def __init__(self, handler: RequestHandler, office: Office) -> None:
        self._handler, self._office = handler, office
        self._request, self._headers = handler.request, handler.request.headers

    def cookie(self, kind: Cookie) -> str:
        value = self._handler.get_cookie(self._name(kind)) or ""
        return value if _SECRET.fullmatch(value) else ""

    def keep(self, kind: Cookie, value: str = "") -> str:
        """Renew the cookie, or make one."""
        value = value or self.cookie(kind) or secrets.token_urlsafe(32)
        secure: dict[str, Any] = {"secure": True} if self._origin.startswith("https:") else {}
        self._handler.set_cookie(
            self._name(kind),
            value,
            path=self._office.chosen.base,
            max_age=COOKIE_DAYS * 86_400,
            httponly=True,
            samesite="Lax",
            **secure,
        )
        return value

    def _name(self, kind: Cookie) -> str:
        """A box at `/` and one below it must not take each other's cookies for their own."""
        return f"boxgames-{kind}-{digest(self._office.chosen.base)[:6]}"

    @property
    def bearer(self) -> str:
        scheme, _, secret = self._headers.get("Authorization", "").partition(" ")
        return secret.strip() if scheme.lower() == "bearer" else ""

    def has_servers_secret(self) -> bool:
        return _same(self.bearer, self._office.secret)

    def leads(self, room: Classroom) -> bool:
        return leads(room.plan, self.cookie("teacher"))

    def seat(self, room: Classroom) -> Pupil | None:
        return seats.seat_of(room, secret) if (secret := self.cookie("pupil")) else None

    def is_known_teacher(self) -> bool:
        """They have given the host's password or, where there is none, sit at this computer."""
        if self._office.chosen.password:
            return _same(self.cookie("password"), self._proof(self.cookie("teacher")))
        if "X-Forwarded-For" not in self._headers and self._is_proxied:
            return False  # The proxy does not say for whom it asks.
        return self._client is not None and (self._client.is_loopback or self._client == self._own)

    @property
    def _is_proxied(self) -> bool:
        """The browser has asked at the public address, or at a port that is not this server's."""
        host = self._request.host
        is_our_port = (split_host_and_port(host)[1] or 80) == self._office.chosen.port
        is_reachable = welcome.is_reachable(self._origin)
        return host == self._public.netloc or (is_reachable and not is_our_port)

    def admit(self, password: str) -> bool:
        if is_right := _same(password.strip(), self._office.chosen.password):
            self.keep("password", self._proof(self.keep("teacher")))
        return is_right

    def _proof(self, key: str) -> str:
        password = self._office.chosen.password.encode(errors="replace")
        return hmac.new(password, key.encode(), "sha256").hexdigest()

    @property
    def address(self) -> str:
        """For the limits alone. With IPv6, one subscriber has a whole network."""
        if isinstance(self._client, IPv6Address):
            return str(ip_network((int(self._client), 64), strict=False))
        return str(self._client)

    @cached_property
    def _client(self) -> IPv4Address | IPv6Address | None:
        """Only a proxy on this computer, or one that the host has named, is believed."""
        hops = [*self._headers.get("X-Forwarded-For", "").split(","), self._request.remote_ip or ""]
        client = None
        for hop in filter(str.strip, reversed(hops)):
            client = _address(hop)
            proxies = self._office.chosen.proxies
            if not client or not (client.is_loopback or any(client in each for each in proxies)):
                break
        return client

    @property
    def _own(self) -> IPv4Address | IPv6Address | None:
        connection: Any = self._request.connection
        with suppress(AttributeError, OSError):
            return _address(connection.stream.socket.getsockname()[0])
        return None

    def is_from_our_page(self) -> bool:
        """A browser always says which site sends a POST, or opens a socket."""
        if (origin := self._headers.get("Origin")) is None:
            return True
        host = origin.partition("://")[2].lower()
        return bool(host) and host in (self._request.host.lower(), self._public.netloc.lower())

    @property
    def _public(self) -> SplitResult:
        return urlsplit(self._office.chosen.public_url or "")

    @property
    def _origin(self) -> str:
        """The scheme and host as the browser has them."""
        host = self._request.host
        is_secure = (
            self._headers.get("X-Forwarded-Proto", "").lower().startswith("https")
            or self._headers.get("Origin", "").startswith("https:")
            or (self._public.scheme.lower(), self._public.netloc.lower()) == ("https", host.lower())
        )
        return f"{'https' if is_secure else 'http'}://{host}"

    @property
    def box_url(self) -> str:
        return self._origin + self._office.chosen.base

    def join_url(self, code: str) -> tuple[str, bool]:
        """The link for pupils, and whether other devices can reach it."""
        box = self._office.url_for_others(self.box_url)
        return f"{box}join/{code}", welcome.is_reachable(box)


def _address(text: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        address = ip_address(text.strip())
        return getattr(address, "ipv4_mapped", None) or address
    return None


def _same(one: str, other: str) -> bool:
    return bool(one) and hmac.compare_digest(digest(one), digest(other))
