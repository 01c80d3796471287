"""Every sentence of tic-tac-toe, in every position that a game can reach."""

from functools import cache
from random import Random

from boxgames_core import TicTacToe
from tests.claims import listening
from tests.claims.claims import Claims

LINES = [set(map(int, line)) for line in ("123", "456", "789", "147", "258", "369", "159", "357")]


def held(position, sign):
    return {field for field, there in enumerate(position.fields, 1) if there == sign}


def wins(position, seat):
    """The fields on which that seat's stone would complete a line."""
    own = held(position, "XO"[seat])
    return {f for f in held(position, ".") if any(line <= own | {f} for line in LINES)}


def own_wins(said, position=None):
    return wins(position or said.position, said.position.turn)


def their_wins(said, position=None):
    return wins(position or said.position, 1 - said.position.turn)


@cache
def result(position):
    """For the player to move, if nobody slips."""
    if outcome := position.outcome():
        return -bool(outcome.winners)
    return max(-result(position.play(move)) for move in position.legal_moves())


def is_fork(position, move):
    after = position.play(move)
    return len(wins(after, position.turn)) > 1 and not wins(after, after.turn)


def comes_to_a_fork(position):
    """The player to move can force a win, though not with this move."""
    return result(position) > 0 and not wins(position, position.turn)


def pair_beside(said, seat):
    marked = set(map(int, said.spots))
    return marked <= held(said.position, "XO"[seat]) and marked | {said.move} in LINES


def lines_through(field):
    return sum(field in line for line in LINES)


CLAIMS = Claims("tictactoe", "tictactoe-advice")
CLAIMS.labels("ttt.invalid.*", "ttt.dark", "ttt.light", "ttt.free", "ttt.supply", "ttt.move")
CLAIMS.labels("ttt.field", "ttt.board")
CLAIMS.add(
    {
        "ttt.place.refusal": lambda s, field: (
            field == int(s.move) and field not in held(s.position, ".")
        ),
        "ttt.prompt": lambda s: held(s.position, "."),
        "ttt.placed": lambda s, name, field: (name, field) == (s.position.turn, s.move),
        "ttt.ending.three": lambda s: any(
            line <= held(s.position, sign) for line in LINES for sign in "XO"
        ),
        "ttt.ending.draw": lambda s: not held(s.position, ".") and not result(s.position),
        "ttt.why.win": lambda s: s.move in own_wins(s),
        "ttt.why.missed": lambda s, field: field in own_wins(s) and s.move not in own_wins(s),
        "ttt.why.block": lambda s: s.move in their_wins(s),
        "ttt.why.open": lambda s, field: field in their_wins(s, s.after) and not s.after.outcome(),
        "ttt.why.fork": lambda s, fields: (
            is_fork(s.position, s.move) and set(fields) == own_wins(s, s.after)
        ),
        "ttt.why.allows_fork": lambda s, field: is_fork(s.after, field),
        "ttt.why.loses": lambda s: comes_to_a_fork(s.after),
        "ttt.why.threat": lambda s, field: field in own_wins(s, s.after),
        "ttt.why.centre": lambda s: lines_through(s.move) == 4,
        "ttt.why.wins_later": lambda s: result(s.after) < 0,
        "ttt.why.draw": lambda s: result(s.after) == 0,
        "ttt.nudge.win": lambda s: pair_beside(s, s.position.turn),
        "ttt.nudge.block": lambda s: pair_beside(s, 1 - s.position.turn),
        "ttt.nudge.fork": lambda s: is_fork(s.position, s.move),
        "ttt.nudge.plan": lambda s: comes_to_a_fork(s.position) and result(s.after) < 0,
        "ttt.nudge.careful": lambda s: any(
            comes_to_a_fork(s.position.play(move)) for move in s.position.legal_moves()
        ),
        "ttt.nudge.lines": lambda s: (
            lines_through(s.move) == max(map(lines_through, held(s.position, ".")))
        ),
    }
)


def test_every_sentence_is_true():
    rng, positions = Random(1), [TicTacToe()]
    for _ in range(10):
        for position in positions:
            listening.hear_the_coach(CLAIMS, position, rng, others=8)
            listening.hear_the_story(CLAIMS, position, rng)
            listening.hear_the_board(CLAIMS, position, rng, touches=1)
        positions = list(dict.fromkeys(p.play(m) for p in positions for m in p.legal_moves()))
    CLAIMS.check()
