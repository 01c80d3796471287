"""The box's addresses, such as /de/learn/upturn, under whatever path it is hosted."""

import re
from dataclasses import dataclass
from typing import Self

from boxgames_core.games import GAMES
from boxgames_core.text import LANGUAGES

_PAGE = re.compile(
    rf"(|.*/)({'|'.join(LANGUAGES)})/(play|learn|referee)/(\w+)(?:/|/index\.html)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Address:
    base: str
    """Everything before the language, ending in a slash."""
    language: str
    kind: str
    game: str

    @classmethod
    def read(cls, url: str) -> Self | None:
        """The address in a URL or path without query and fragment, if it is one of a board."""
        match = _PAGE.fullmatch(url)
        if match and match[4].lower() in GAMES:
            return cls(match[1], *map(str.lower, match.groups()[1:]))
        return None

    def __str__(self) -> str:
        return f"{self.base}{self.language}/{self.kind}/{self.game}"
