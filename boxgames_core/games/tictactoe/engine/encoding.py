"""Tic-tac-toe as numbers. docs/learning.md describes them."""

from boxgames_core.core.encoding import Begun, Encoding, Parts, one_hot
from boxgames_core.games.tictactoe.rules import FIELDS, FREE, STONES, TicTacToe


class TicTacToeEncoding(Encoding[TicTacToe]):
    actions = tuple(map(str, FIELDS))

    def observe(self, view: TicTacToe, seat: int, begun: Begun) -> Parts:
        return {
            "mine": one_hot(STONES[seat], view.fields),
            "theirs": one_hot(STONES[1 - seat], view.fields),
            "free": one_hot(FREE, view.fields),
        }

    def text(self, view: TicTacToe) -> str:
        return view.to_text().replace("/", "\n")


ENCODING = TicTacToeEncoding
