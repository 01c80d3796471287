"""`view.sample(rng)`: a position that fits the view, with every deal as likely as any other."""

from collections import Counter
from dataclasses import dataclass, replace
from itertools import permutations
from random import Random

import pytest

from boxgames_core import Backgammon, Outcome, Position, Solitaire, TicTacToe, Upturn, playout
from boxgames_core.core.position import View
from boxgames_core.games.upturn.tiles import all_but, in_order

NUMBERS = tuple(range(1, 34))


def with_unseen(racks, pool, more=""):
    """A position in which seat 0 has seen all tiles but these racks and this pool."""
    unseen = [int(word) if word.isdigit() else word for word in " ".join([*racks, pool]).split()]
    closed = " ".join(map(str, all_but(NUMBERS, [*unseen, 20, 22, 30])))
    numbers = " ".join(map(str, NUMBERS))
    racks = " / ".join(["30", *racks])
    return Upturn.from_text(
        f"row: 20 22; racks: {racks}; closed: {closed}; numbers: {numbers}; {more}"
    )


def every_deal(position):
    """The positions that fit seat 0's view, each counted once for each order of the tiles."""
    deals = Counter()
    for order in permutations(position.view(0).unseen):
        tiles = iter(order)
        racks = [in_order(next(tiles) for _ in range(size)) for size in position.rack_sizes[1:]]
        deals[position._with(racks=(position.racks[0], *racks), pool=in_order(tiles))] += 1
    return Counter(
        {
            deal: count
            for deal, count in deals.items()
            if Upturn.from_text(deal.to_text()).view(0) == position.view(0)
        }
    )


@pytest.mark.parametrize(
    ("position", "different"),
    [
        (with_unseen(["1 2"], "3 4 joker"), 10),
        (with_unseen(["1 2", "3"], "4 11"), 30),
        (with_unseen(["1", "2", "3"], "skip"), 24),
        (with_unseen(["1 2"], "up up up"), 4),
        (with_unseen(["11 33"], "1 up", "phase: start"), 3),  # the 1 must be in the pool
    ],
    ids=["two", "three", "four", "equal tiles", "start tile"],
)
def test_every_deal_is_as_likely_as_any_other(position, different):
    deals, rng, samples = every_deal(position), Random(1), 3000
    seen = Counter(position.view(0).sample(rng) for _ in range(samples))
    assert seen.keys() == deals.keys() and len(deals) == different
    expected = {deal: samples * count / deals.total() for deal, count in deals.items()}
    chi_square = sum((seen[deal] - count) ** 2 / count for deal, count in expected.items())
    assert chi_square < (different - 1) + 4 * (2 * (different - 1)) ** 0.5


@pytest.mark.parametrize("start", [TicTacToe(), Solitaire(), Backgammon(), Upturn()], ids=type)
def test_a_whole_position_is_its_own_sample(start):
    assert start.sample(Random(1)) is start
    assert start.view(0).sample(Random(1)) == start
    with pytest.raises(TypeError, match=r"rng is a random\.Random"):
        start.view(0).sample(1)


@dataclass(frozen=True)
class Open(Position):
    coin: str | None = "tails"
    guess: str | None = None
    turn: int = 0

    def legal_moves(self):
        return ["heads", "tails"]

    def after(self, move):
        return replace(self, guess=move)

    def outcome(self):
        return self.guess and Outcome((int(self.guess != self.coin),))


class Hidden(Open):
    def view(self, player):
        return replace(self, coin=None)


def test_a_game_of_ones_own_needs_sample_only_if_it_has_secrets():
    class Guessable(Hidden):
        def sample(self, rng):
            return replace(self, coin=rng.choice(["heads", "tails"]))

    assert Open().view(0).sample(Random(1)) == Open()
    with pytest.raises(TypeError, match=r"Hidden has secrets.*sample\(self, rng\)"):
        Hidden().view(0).sample(Random(1))
    rng, view = Random(1), Guessable().view(0).play("heads")
    assert {playout(view.sample(rng), rng).winners for _ in range(20)} == {(0,), (1,)}


def test_a_class_of_views_needs_sample_and_its_positions_do_not():
    class Blind(View):
        legal_moves = outcome = Open.legal_moves

    class Covered(Open):
        def view(self, player):
            return Blind()

    assert Covered().sample(Random(1)) == Covered()
    with pytest.raises(TypeError, match="Blind has secrets"):
        Covered().view(0).sample(Random(1))
