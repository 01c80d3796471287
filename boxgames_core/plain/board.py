"""A board for any game: a picture of the position, and a button for each move."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any, ClassVar

from boxgames_core.core.position import CHANCE, AnyPosition, Outcome, Position, open_moves, step
from boxgames_core.core.spelling import written
from boxgames_core.core.typed import excerpt
from boxgames_core.plain import drawing
from boxgames_core.scene import materials
from boxgames_core.scene.board import Board, Button, Look, Play, Step, V
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.scene import Scene
from boxgames_core.text import Text, Words

SEAT_COLOURS = ("#0072b2", "#b34700", "#00785a", "#8a4a8f", "#555555")
MAX_LABEL = 80


@dataclass(frozen=True)
class PlainBoard(Board[V]):
    """A game's own board may start from this one, and replace only what it does better."""

    position: ClassVar[type[AnyPosition]]
    """The game's class. Called without arguments, it gives the start."""
    drawn_by: ClassVar[type[Board[Any]] | None] = None
    """For a variant, the board of the game that it changes."""

    @classmethod
    def start(cls, choices: Mapping[str, str]) -> AnyPosition:
        return cls.position()

    @classmethod
    def seat_name(cls, seat: int) -> Text:
        if cls.drawn_by and seat < 2:
            return cls.drawn_by.seat_name(seat)
        return Text("plain.seat", number=seat + 1)

    @classmethod
    def seat_icon(cls, seat: int) -> Markup:
        if cls.drawn_by and seat < 2:
            return cls.drawn_by.seat_icon(seat)
        disc = tag("circle", r=11, fill=SEAT_COLOURS[seat % len(SEAT_COLOURS)])
        return join(disc, materials.lettering(seat + 1, 0, 0, 14, fill="#fff", stroke="none"))

    def scene(self, look: Look[V]) -> Scene:
        shown = drawing.portrait(self.view)
        if shown.picture is None and self.drawn_by:
            shown = shown._replace(picture=self.drawn_by.picture(self.view, look.language))
        return drawing.scene(self.view, shown)

    def prompt(self, look: Look[V]) -> Text:
        return Text("plain.prompt")

    def buttons(self, look: Look[V]) -> Sequence[Button]:
        return [Button(name, self.move_words(move)) for name, move in self._moves().items()]

    def _moves(self) -> dict[str, Any]:
        return {_button(move): move for move in open_moves(self.view)}

    def press(self, button: str) -> Step:
        return Play(self._moves().get(button, button))

    def touch(self, spot: str) -> Step:
        return Play(spot)

    def gestures(self, move: Any) -> Sequence[str]:
        return [f"!{_button(move)}"]

    def arrows(self, move: Any) -> Sequence[tuple[str, str]]:
        spots = self.scene(Look()).spots
        return [(spot.name, spot.name) for spot in spots if spot.name == written(move)]

    def move_words(self, move: Any) -> Words:
        return excerpt(written(move), MAX_LABEL) or repr(move)

    def narrate(self, before: V, move: Any | None, look: Look[V]) -> Text | None:
        if before.turn != CHANCE:
            return Text("plain.played", name=look.names[before.turn], move=self.move_words(move))
        if isinstance(before, Position) and not self.secrets:
            fits = [move for move in open_moves(before) if step(before, move) == self.view]
            if len(set(map(written, fits))) == 1:
                return Text("plain.chance", move=self.move_words(fits[0]))
        return Text("plain.chance.some")

    def ending(self, outcome: Outcome, look: Look[V]) -> Text:
        if outcome.winners and outcome.points != 1:
            return Text("plain.over.points", count=outcome.points)
        return Text("plain.over")


def _button(move: object) -> str:
    """A button's name travels in a message, so it must be short."""
    name = written(move)
    return name if len(name) <= MAX_LABEL else sha256(name.encode()).hexdigest()


def plain_board(position: type, drawn_by: type[Board[Any]] | None = None) -> type[Board[Any]]:
    secrets = getattr(position, "view", None) is not Position.view
    settings = {"position": position, "drawn_by": drawn_by, "secrets": secrets}
    return type(f"{position.__name__}Board", (PlainBoard,), settings)
