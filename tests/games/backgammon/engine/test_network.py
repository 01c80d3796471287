import random
import subprocess
import sys

import numpy as np
import pytest
from threadpoolctl import threadpool_info, threadpool_limits

from boxgames_core.games.backgammon import shots
from boxgames_core.games.backgammon.engine import cube, features, network, weights
from boxgames_core.games.backgammon.engine.features import Chances
from boxgames_core.games.backgammon.engine.search import MOST_JUDGED, ROLLS, Search, plays
from boxgames_core.games.backgammon.moves.checkers import SETUP


@pytest.fixture(scope="module")
def boards():
    """Every board of two random games."""
    rng, found = random.Random(1), []
    for _ in range(2):
        board = bytes(SETUP + SETUP)
        while any(board[:25]):
            found.append(board)
            board = rng.choice(plays(board, rng.choice(ROLLS)))
    return found


@pytest.fixture(scope="module")
def both():
    return network.load(numpy=True), network.load(numpy=False)


def test_the_networks_stay_under_two_megabytes():
    assert sum((weights.DATA / f"{n}.bin").stat().st_size for n in ("judge", "scout")) < 2e6


@pytest.mark.parametrize("name", ["judge", "scout"])
def test_plain_python_agrees_with_numpy(name, boards, both):
    boards = [*boards, bytes(25) + bytes(SETUP)]  # look-ahead also meets finished games
    fast, plain = (getattr(networks, name) for networks in both)
    assert np.allclose(fast.chances(boards), plain.chances(boards), atol=1e-4)
    assert np.allclose(fast.points(boards, True), plain.points(boards, True), atol=2e-4)


@pytest.mark.parametrize("gammons", [False, True])
def test_both_look_ahead_alike(gammons, boards, both):
    fast, plain = (Search(networks, gammons).before_roll(boards[::40], 1) for networks in both)
    assert np.allclose(fast, plain, atol=5e-4)


def test_both_choose_alike_among_many_plays(both):
    options = plays(bytes(SETUP + SETUP), (1, 1))
    assert len(options) > MOST_JUDGED
    fast, plain = (Search(networks, False).compare(options, 0) for networks in both)
    assert fast.index(max(fast)) == plain.index(max(plain))
    assert max(fast) == pytest.approx(max(plain), abs=5e-4)


def test_counted_shots_match_the_rules(boards):
    """The bit masks leave out that both dice must be played, which rarely forbids a hit."""
    errors = []
    for board in boards:
        hitter, target = board[25:], board[:25]
        counted = features.counts(hitter, target, features.INTEGERS)[20] * 24
        errors.append(round(counted) - len(shots.shots(hitter, target)))
    assert min(errors) == 0
    assert errors.count(0) > 0.97 * len(errors)


def test_advice_leaves_numpy_its_threads():
    with threadpool_limits(2, "blas"):
        before = threadpool_info()
        network.chances(SETUP, SETUP)
        assert threadpool_info() == before


def test_the_start_is_nearly_even():
    start = network.chances(SETUP, SETUP)
    assert 0.5 < start.win < 0.55
    assert 0.12 < start.gammon < 0.17


def test_no_gammon_against_a_side_that_has_borne_off():
    assert network.chances((2,) + (0,) * 24, (0,) * 12 + (14,) + (0,) * 12).gammon == 0


@pytest.mark.parametrize("side", [(1, 2), (0,) * 25, (16,) + (0,) * 24])
def test_a_wrong_side_is_refused(side):
    with pytest.raises(ValueError, match="25 counts"):
        network.chances(side, SETUP)


def test_take_points_of_the_dead_and_the_live_cube():
    assert cube.estimate(Chances(0.75, 0, 0, 0, 0), False, 0).opp_owns == pytest.approx(0.5)
    assert cube.estimate(Chances(0.8, 0, 0, 0, 0), False, 1).opp_owns == pytest.approx(0.5)


def test_advice_needs_no_numpy():
    code = (
        "import sys; sys.modules['numpy'] = None;"
        "from boxgames_core.games.backgammon.advice import COACH, Backgammon;"
        "print(COACH.advise(Backgammon().play('3-1'))[0].move,"
        "      COACH.advise(Backgammon.arrange({5: 1}, {1: 1}))[0].move)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "8/5 6/5 double\n"
