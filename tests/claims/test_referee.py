"""The referee's sentences against the rules, for rows that are tapped in at random."""

from random import Random

import pytest

from boxgames_core import IllegalMove, Upturn
from boxgames_core.games.upturn.board import BOARD
from boxgames_core.scene.board import Look
from tests.claims.claims import Claims
from tests.claims.test_upturn import ACTIONS, named

NUMBERS = range(1, 100)
WAYS = "ascending", "descending", "undecided"
TABLE = Upturn.arrange("1", ["2", "3"], numbers=NUMBERS)


def fits(row, tile, alone=False):
    """What the rules say, for a player who holds the tile."""
    racks = (tile,) if alone else (tile, "joker"), ("skip",)
    position = TABLE._with(row=(row.last,), direction=row.direction, racks=racks)
    return (tile,) in [move.tiles for move in position.legal_moves()]


def numbers_after(row):
    return [number for number in NUMBERS[:: row.direction or 1] if fits(row, number)]


def actions_but(rows, barred):
    never_last = not any(fits(rows[1], action, alone=True) for action in ACTIONS)
    return never_last and [a for a in ACTIONS if not fits(rows[1], a)] == [named(barred)]


CLAIMS = Claims("upturn")
CLAIMS.keys = {key for key in CLAIMS.keys if key.startswith(("up.referee.", "up.way."))}
CLAIMS.labels("up.referee.chosen", "up.referee.ask*", "up.way.open")
SENTENCES = {
    "last": lambda rows, tile: tile == rows[1].last,
    "fits": lambda rows, tile: fits(rows[1], named(tile)),
    "not": lambda rows, tile: (
        not fits(rows[1], named(tile)) or (not rows[1].direction and rows[1].last % 11 == 0)
    ),
    "laid": lambda rows, tile: fits(rows[0], named(tile)),
    "open": lambda rows, last: (
        last % 11 and {last, *numbers_after(rows[1])} == set(NUMBERS) and not fits(rows[1], "skip")
    ),
    "twin": lambda rows, tile: tile % 11 == 0 == rows[1].direction,
    "row": lambda rows, last, way: last == rows[1].last,
    "stretch": lambda rows, first, end: (
        numbers_after(rows[1]) == [*range(first, end, rows[1].direction), end]
    ),
    "one": lambda rows, first, end: numbers_after(rows[1]) == [first],
    "none": lambda rows: not numbers_after(rows[1]),
    "actions": lambda rows, barred: actions_but(rows, barred) and rows[2] != "joker",
    "actions.later": actions_but,
    "follows": lambda rows, tile, last: last == rows[0].last and fits(rows[0], tile),
    "does_not_follow": lambda rows, tile, last: last == rows[0].last and not fits(rows[0], tile),
    "action": lambda rows, tile: fits(rows[0], named(tile)),
    "joker": lambda rows, tile: fits(rows[0], "joker") and rows[1].direction == -rows[0].direction,
}
CLAIMS.add({f"up.referee.{key}": test for key, test in SENTENCES.items()})
CLAIMS.add({"up.way.up": lambda rows: rows[1].direction == 1})
CLAIMS.add({"up.way.down": lambda rows: rows[1].direction == -1})


def test_every_sentence_is_true():
    rng, referee = Random(1), BOARD.referee()
    for _ in range(1000):
        spot = str(rng.choice(rng.choice([NUMBERS, (1, 2, 44, 98, 99), ACTIONS, WAYS])))
        try:
            before, referee = referee, referee.touch(spot)
        except IllegalMove:
            assert not fits(referee.row, spot)
            continue
        labels = [spot.label for spot in referee.scene(Look()).spots]
        said = [referee.prompt(Look()), *labels[-6:], *rng.sample(labels[3:], 5)]
        CLAIMS.hear(said, (before.row, referee.row, spot))
    CLAIMS.check()


@pytest.mark.parametrize(
    ("touches", "answer"),
    [
        ("40 ascending", "41 to 99. Any action tile but Up fits, unless it is your last tile."),
        ("32 down", "Yes, Down may be laid. The last number is 32, and the row is going down."),
        ("32 skip joker updown", "33 to 99"),
        ("32 joker", "one number, but no action tile"),
        ("98", "only 99"),
        ("1 descending", "No number can follow"),
        ("20 undecided", "but no action tile"),
        ("undecided 20 40", "40 may follow 20. The last number is 40, and the row is going up"),
        ("undecided 44", "no start tile"),
        ("undecided 44 20", "The start tile is 20"),
        ("32 12", "No, 12 may not follow 32."),
    ],
)
def test_answers(touches, answer):
    referee = BOARD.referee()
    for spot in touches.split():
        referee = referee.touch(spot)
    assert answer in referee.prompt(Look()).say()
