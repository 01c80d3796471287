from random import Random

import pytest

from boxgames_core import CHANCE, Upturn


def steps(position, rng, laziness):
    """A whole game as (position, move) pairs, with penalties now and then."""
    while not position.outcome():
        moves = position.legal_moves()
        silent = [seat for seat in range(position.players) if position._may_be_penalised(seat)]
        if position.turn == CHANCE:
            move = position._chance_move(rng.random())
        elif silent and rng.random() < 0.3:
            move = position.read_move(f"penalty {silent[0]}")
        else:
            move = moves[-1] if rng.random() < laziness else rng.choice(moves[:-1] or moves)
        yield position, move
        position = position.play(move)
    yield position, None


@pytest.fixture(scope="session")
def played():
    """Steps from games of every kind. Small boxes and lazy players run the pool dry."""
    rng = Random(1)
    return [
        step
        for players in (2, 3, 4)
        for house, laziness in [
            ({}, 0),
            ({}, 0.1),
            ({"row_goes_on": True}, 0),
            ({"numbers": range(1, 34)}, 0.4),
            ({"numbers": range(1, 34), "row_goes_on": True}, 0.3),
        ]
        for step in steps(Upturn(players, **house), rng, laziness)
    ]
