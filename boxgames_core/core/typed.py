"""Positions and moves as people really type them."""

import re
import unicodedata

from boxgames_core.core.errors import InvalidText

MAX_LENGTH = 5_000
"""No position or move needs a tenth of this many characters."""

_JOINERS = "\u200c\u200d"  # Persian names and some emoji need them.
_LOOK_ALIKES = str.maketrans("‐‑–—−", "-----", "\ufeff\u200b")


def tidy(text: str) -> str:
    """The text with plain dashes and single spaces, and without a byte order mark."""
    if not isinstance(text, str):
        raise InvalidText("invalid.not_text", found=excerpt(repr(text)))
    if len(text) > MAX_LENGTH:
        raise InvalidText("invalid.too_long", limit=MAX_LENGTH)
    return " ".join(text.translate(_LOOK_ALIKES).split())


def drawing(text: str) -> list[str]:
    """The lines of a board drawn with x and o, spaces and all, in small letters and uncaptioned."""
    tidy(text)
    plain = re.sub("[\"'`„“”‘’]", "", text.translate(_LOOK_ALIKES).lower().replace("…", "..."))
    lines = [line.rpartition(":")[2] for line in plain.replace("\xa0", " ").splitlines()]
    drawn = [line for line in lines if line and not re.search("[a-np-wyzäöüß]{2}", line)]
    return drawn if "".join(drawn).strip() else plain.splitlines()


def excerpt(text: str, length: int = 40) -> str:
    """Enough of some input to quote it in an error."""
    return text if len(text) <= length else text[:length] + "…"


def tidy_name(typed: str) -> str:
    """A name without what cannot be seen. It is empty if nothing else is left.

    >>> tidy_name("\\ufeff Zoe\\u0308 \\t B. ")
    'Zoë B.'
    """
    seen = (c for c in typed if c.isspace() or c in _JOINERS or not _is_invisible(c))
    name = unicodedata.normalize("NFC", " ".join("".join(seen).split()))
    return name if name.strip(_JOINERS + " ") else ""


def _is_invisible(letter: str) -> bool:
    return unicodedata.category(letter) in ("Cc", "Cf", "Cs")
