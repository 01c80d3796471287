"""Games as other programs write them down. A game's optional `interchange.py` speaks these."""

import json
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from boxgames_core.core.errors import InvalidText
from boxgames_core.core.position import AnyPosition, Outcome
from boxgames_core.text import Text

MAX_MOVES = 20_000
"""The most moves, those of chance included, that one file may hold."""

MAX_NAME = 200
"""The most characters in a player's name."""

RESIGNED, FORFEITED, SCORED = "resigned", "forfeited", "scored"
"""The `rule` of a result that the position does not show."""


@dataclass(frozen=True)
class Transcript:
    """One game: its moves, and the positions before, between and after them."""

    positions: Sequence[AnyPosition]
    moves: Sequence[Any]
    players: Sequence[str] = ()
    result: Outcome | None = None
    remarks: Sequence[Text] = ()
    damage: InvalidText | None = None
    """What stopped the reading of this game. The moves before it are sound."""
    in_match: bool = False
    """It was played towards a match score, which our advice knows nothing of."""


def quoted(name: str) -> str:
    """As a JSON string, with all that an editor might not show, or might mangle, spelled out."""
    text = json.dumps(name, ensure_ascii=False)
    return "".join(letter if letter.isprintable() else json.dumps(letter)[1:-1] for letter in text)


class Interchange(ABC):
    """The file format that other programs use for a game."""

    label: Text
    suffix: str

    @abstractmethod
    def recognises(self, lines: Sequence[str]) -> bool:
        """Whether a file is meant to be in this format, even if it is damaged."""

    @abstractmethod
    def read(self, lines: Sequence[str]) -> list[Transcript]:
        """The games in a file, damaged ones too. Raises InvalidText, naming the line."""

    @abstractmethod
    def write(self, game: Transcript) -> str:
        """A file of one game. Raises InvalidText if the format cannot hold it."""

    def usual_starts(self) -> Sequence[AnyPosition]:
        """Starts to know again even after somebody has changed their letter case."""
        return ()

    def remarks(self, position_text: str) -> Sequence[Text]:
        """What another program's text for a position says that we leave aside."""
        return ()

    def as_pasted(self, position_text: str) -> str:
        """Our text for what somebody means who brings this position from another program."""
        return position_text

    def switched(self, start: AnyPosition) -> tuple[str, AnyPosition] | None:
        """A switch of the board that such a text leaves open, and the start with it thrown."""
        return None
