"""Every address of a class, below the base."""

import re
from typing import Any

from boxgames_core.server.classes import pages, posts, sockets
from boxgames_core.text import LANGUAGES

_L = f"(?:{'|'.join(LANGUAGES)})"
_CLASS = f"{_L}/classes/([^/]+)"
_API = "api/classes/([^/]+)"

_ROUTES = (
    (f"{_L}/(?i:class)(?:/([^/]+))?/?", pages.Start),
    (f"{_L}/classes/?", pages.Mine),
    (rf"{_CLASS}(?:/(desk|print|notes|answers|(?:results|games)\.csv))?/?", pages.Led),
    (f"{_CLASS}/lead/?", pages.Lead),
    (f"{_CLASS}/pass/([^/]+)", pages.Pass),
    (f"(?:{_L}/)?(?i:join)(?:/([^/]+))?/?", pages.Join),
    ("api/classes", posts.Create),
    ("api/classes/send", posts.SendPosition),
    (f"{_API}/join", posts.Join),
    (f"{_API}/lead", posts.AskToLead),
    (f"{_API}/pair", posts.Pair),
    (f"{_API}/pass", posts.IssuePass),
    (f"{_API}/delete", posts.Delete),
    (f"{_API}/hand-ins", posts.HandIn),
    (f"{_API}/pictures/([^/]+)", pages.ClassPicture),
    (f"{_API}/(tablet|projector|desk)", sockets.PageSocket),
    (f"{_API}/kernel", sockets.KernelSocket),
)


def routes(base: str) -> list[tuple[str, Any]]:
    return [(re.escape(base) + path, handler) for path, handler in _ROUTES]
