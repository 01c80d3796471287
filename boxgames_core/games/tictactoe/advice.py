"""Perfect tic-tac-toe: search the whole game, and say what a move does."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from random import Random

from boxgames_core.core.advice import FAIR, GENTLE, Advice, Coach, Nudge
from boxgames_core.games.tictactoe.rules import FREE, LINES, STONES, TicTacToe
from boxgames_core.text import Text

CENTRE = 5


@cache
def _score(position: TicTacToe) -> int:
    """Positive if the mover can force a win, negative if the other can; the sooner, the larger."""
    if outcome := position.outcome():
        return -(1 + position.fields.count(FREE)) if outcome.winners else 0
    return max(_move_score(position, move) for move in position.legal_moves())


def _move_score(position: TicTacToe, move: int) -> int:
    return -_score(position.play(move))


def value(position: TicTacToe) -> int:
    """+1 if the player to move can force a win, -1 if the other can, else 0."""
    score = _score(position)
    return (score > 0) - (score < 0)


def threats(position: TicTacToe, seat: int) -> list[int]:
    """The free fields on which a stone of this seat would complete a line."""
    two_and_a_gap = [FREE, STONES[seat], STONES[seat]]
    lines = [line for line in LINES if sorted(map(position._stone, line)) == two_and_a_gap]
    return sorted({field for line in lines for field in line if position._stone(field) == FREE})


def forks(position: TicTacToe) -> list[int]:
    """The winning moves that threaten to complete a line on two fields at once."""
    return [
        move
        for move in position.legal_moves()
        if len(threats(position.play(move), position.turn)) > 1 and _move_score(position, move) > 0
    ]


def _reasons(position: TicTacToe, move: int) -> Iterator[Text]:
    me, other, after = position.turn, 1 - position.turn, position.play(move)
    if move in threats(position, me):
        yield Text("ttt.why.win")
        return
    if wins := threats(position, me):
        yield Text("ttt.why.missed", field=wins[0])
    elif move in threats(position, other):
        yield Text("ttt.why.block")

    if open_lines := threats(after, other):
        yield Text("ttt.why.open", field=open_lines[0])
    elif move in forks(position):
        yield Text("ttt.why.fork", fields=threats(after, me))
    elif value(after) > 0:
        replies = forks(after)
        yield Text("ttt.why.allows_fork", field=replies[0]) if replies else Text("ttt.why.loses")
    else:
        if not wins and (mine := threats(after, me)):
            yield Text("ttt.why.threat", field=mine[0])
        elif not wins and move == CENTRE:
            yield Text("ttt.why.centre")
        yield Text("ttt.why.wins_later") if value(after) < 0 else Text("ttt.why.draw")


def _explain(position: TicTacToe, move: int) -> list[Text]:
    return list(_reasons(position, move))


def _line_through(position: TicTacToe, field: int, seat: int) -> tuple[str, ...]:
    """The two stones that a stone on this field would join to a line."""
    pairs = ([other for other in line if other != field] for line in LINES if field in line)
    pair = next(pair for pair in pairs if set(map(position._stone, pair)) == {STONES[seat]})
    return tuple(map(str, pair))


class TicTacToeCoach(Coach[TicTacToe]):
    def advise(self, view: TicTacToe) -> Sequence[Advice[int]]:
        blocks = threats(view, 1 - view.turn)

        def merit(move: int) -> tuple[int, bool, int]:
            """Among moves that end alike, prefer a block, then the field on the most lines."""
            return _move_score(view, move), move in blocks, sum(move in line for line in LINES)

        return [
            Advice(move, -value(view.play(move)), partial(_explain, view, move))
            for move in sorted(view.legal_moves(), key=merit, reverse=True)
        ]

    def choose(self, view: TicTacToe, strength: int, rng: Random) -> int:
        """GENTLE sees only some of its own wins. FAIR wins and blocks, but falls for a fork."""
        wins, moves = threats(view, view.turn), view.legal_moves()
        if strength == GENTLE:
            return rng.choice(wins if wins and rng.random() < 0.5 else moves)
        if strength == FAIR:
            return rng.choice(wins or threats(view, 1 - view.turn) or moves)
        blocks = threats(view, 1 - view.turn)
        best = [move for move in moves if _move_score(view, move) == _score(view)]
        return rng.choice([move for move in best if move in blocks] or best)

    def nudge(self, view: TicTacToe, best: Advice[int]) -> Nudge:
        me, other = view.turn, 1 - view.turn
        if best.move in threats(view, me):
            return Nudge(Text("ttt.nudge.win"), _line_through(view, best.move, me))
        if best.move in threats(view, other):
            return Nudge(Text("ttt.nudge.block"), _line_through(view, best.move, other))
        if best.move in forks(view):
            return Nudge(Text("ttt.nudge.fork"))
        if best.value > 0:
            return Nudge(Text("ttt.nudge.plan"))
        if any(_move_score(view, move) < 0 for move in view.legal_moves()):
            return Nudge(Text("ttt.nudge.careful"))
        return Nudge(Text("ttt.nudge.lines"))

    def is_mistake(self, view: TicTacToe, best: Advice[int], played: Advice[int]) -> bool:
        return played.value < best.value

    def prospects(self, view: TicTacToe) -> float:
        return (1 + (-value(view) if view.turn else value(view))) / 2


COACH = TicTacToeCoach()
