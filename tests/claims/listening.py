"""Makes a game say all that it can about a position, and hands each sentence to its judge."""

from dataclasses import dataclass, replace
from functools import cached_property

from boxgames_core import CHANCE, IllegalMove, InvalidText, advise
from boxgames_core.games import game_of
from boxgames_core.scene.board import Board, Look, Play


@dataclass(frozen=True)
class Said:
    """The situation in which a sentence was said. A player's name is the number of their seat."""

    position: object
    move: object = None
    """The move that is explained, hinted at or refused."""
    spots: tuple = ()
    """The places that are marked with the sentence."""
    advice: tuple = ()
    board: object = None
    touched: str | None = None

    @cached_property
    def after(self):
        return self.position.play(self.move)

    @property
    def is_best(self):
        return self.move == self.advice[0].move

    def __repr__(self):
        shown = (self.position, self.move, self.spots, self.touched)
        return " ".join(repr(part) for part in shown if part)


def a_game(position, rng, choose=None):
    """Each position of a game. Unless `choose` knows better, the moves are random."""
    while not position.outcome():
        yield position
        if position.turn == CHANCE:
            [move] = rng.choices(*zip(*position.chances(), strict=True))
        else:
            move = choose(position) if choose else rng.choice(position.legal_moves())
        position = position.play(move)
    yield position


def look_at(position):
    return Look(seat=max(position.turn, 0), names=range(position.players), active=True)


def hear_the_coach(claims, position, rng, others=4):
    """The nudge, the remark, and the reasons for the best move and some others."""
    if position.outcome() or position.turn == CHANCE:
        return
    view, coach = position.view(position.turn), game_of(position).coach
    advice = tuple(advise(view))
    best = Said(position, advice[0].move, advice=advice)
    nudge = coach.nudge(view, advice[0])
    claims.hear(nudge.text, replace(best, spots=nudge.spots))
    claims.hear(coach.remark(view), best)
    for item in advice[0], *rng.sample(advice[1:], min(others, len(advice) - 1)):
        claims.hear(item._reasons(), replace(best, move=item.move))


def hear_the_story(claims, position, rng):
    """How a random move is told, or else the ending."""
    board, look = game_of(position).board, look_at(position)
    before = position.view(look.seat)
    if outcome := position.outcome():
        return claims.hear(board(before).ending(outcome, look), Said(position))
    said = Said(position, rng.choice(position.legal_moves()))
    move = None if position.turn == CHANCE else said.move
    return claims.hear(board(said.after.view(look.seat)).narrate(before, move, look), said)


def hear_refusals(claims, position, attempts):
    for attempt in attempts:
        try:
            position.play(attempt)
        except IllegalMove as refusal:
            claims.hear(refusal.text, Said(position, attempt, refusal.spots))
        except InvalidText:
            continue


def hear_the_board(claims, position, rng, touches=6, aim=None):
    """The prompts and refusals that come of tapping about, half of the time with some sense."""
    if position.outcome():
        return
    look = look_at(position)
    board = game_of(position).board(position.view(look.seat))
    names = [spot.name for spot in board.scene(replace(look, names="ABCD")).spots]
    for _ in range(touches):
        claims.hear(board.prompt(look), Said(position, board=board))
        sensible = aim(board) if aim and rng.random() < 0.6 else None
        spot, step = rng.choice(sensible or names), None
        try:
            step = board.press(spot[1:]) if spot[0] == "!" else board.touch(spot)
            if isinstance(step, Play):
                position.play(step.move)
        except IllegalMove as refusal:
            move = step.move if step else None
            claims.hear(refusal.text, Said(position, move, refusal.spots, (), board, spot))
        board = step if isinstance(step, Board) else board
