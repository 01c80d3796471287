"""What the box knows of the person in front of it, and what their browser stores for it."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from boxgames_core.app.address import Address
from boxgames_core.core.errors import InvalidText
from boxgames_core.text import known_language

PACES = {"normal": 1.0, "slow": 2.0, "fast": 0.0}
"""How long the computer's pauses are."""
MAX_HELD = 5_000_000
"""Characters: about as many as a browser stores for a site."""


@dataclass
class Visitor:
    language: str = "en"
    language_is_given: bool = False
    """A notebook has named the language, so the browser's does not count."""
    in_app: bool = True
    """Whether this is the pupils' app, which keeps games, or one board among a notebook's cells."""
    room: tuple[int, int] = (640, 640)
    address: Address | None = None
    """Where the page is, if it is one of the box's own and not a notebook."""
    stored: dict[str, str] = field(default_factory=dict)
    """The browser's storage, with the keys' common prefix left out."""
    written: dict[str, str | None] = field(default_factory=dict)
    """What the browser is to change in it."""
    may_invite: bool = True
    """On a class's board, the teacher says who plays whom."""

    def arrive(self, url: str, wishes: Sequence[str], stored: dict[str, str]) -> None:
        """Take in what the browser says: its address, its languages and its storage."""
        self.stored = stored
        self.address = Address.read(url) if self.in_app else None
        if self.address:
            self.language = self.address.language
        elif not self.language_is_given:
            for wish in reversed([stored.get("language", ""), *wishes]):
                with suppress(ValueError):
                    self.language = known_language(wish)

    def complete(self, stored: dict[str, str]) -> None:
        """Take saved games in full, which the browser had only abridged so far."""
        whole = self.stored | {key: text for key, text in stored.items() if key in self.stored}
        if stored and sum(map(len, whole.values())) > MAX_HELD:
            raise InvalidText("event.too_large")
        self.stored = whole

    def catch_up(self, changed: dict[str, str], gone: Collection[str]) -> None:
        """Take in what another page has done to the storage. It outranks what this one wrote."""
        whole = {key: text for key, text in self.stored.items() if key not in gone} | changed
        if sum(map(len, (*whole, *whole.values()))) > MAX_HELD:
            raise InvalidText("event.too_large")
        self.stored = whole
        self.written = {k: v for k, v in self.written.items() if k not in changed and k not in gone}

    def speak(self, language: str) -> None:
        self.language = language
        if not self.language_is_given:
            self.store("language", language)

    def saved_games(self, game: str) -> list[str]:
        """The keys of a game's saved tables, the newest first."""
        slots = (key for key in self.stored if key.startswith(f"game.{game}."))
        return sorted(slots, reverse=True) if self.in_app else []

    def current_game(self, game: str) -> str | None:
        """The key of the saved table that was played last."""
        slot = self.stored.get(f"current.{game}", "")
        is_there = slot.startswith(f"game.{game}.") and slot in self.stored
        return slot if self.in_app and is_there else None

    def has(self, *parts: str) -> bool:
        """Whether the key of these parts is stored, such as that of a level that is done."""
        return ".".join(parts) in self.stored

    def store(self, key: str, value: str | None) -> None:
        self.written[key] = value
        if value is None:
            self.stored.pop(key, None)
        else:
            self.stored[key] = value

    @property
    def easy(self) -> bool:
        """The mode for those who cannot read yet."""
        return self.stored.get("easy") == "on"

    @property
    def tutor(self) -> bool:
        return self.stored.get("tutor") == "on"

    def pause(self, seconds: float) -> float:
        """A pause at this visitor's pace. Listening takes longer than reading."""
        return seconds * PACES.get(self.stored.get("pace", ""), 1.0) * (2.5 if self.easy else 1)

    def link(self, kind: str, game: str) -> str | None:
        return f"{self.address.base}{self.language}/{kind}/{game}" if self.address else None
