import random
import re
import sys
from random import Random

import numpy as np
import pytest

from boxgames_core import CHANCE, Backgammon, Solitaire, TicTacToe, Upturn, arena, bots
from boxgames_core.players.bot_game import play_game, seating
from boxgames_core.players.intervals import share_interval


def first(view, moves, rng):
    return moves[0]


def test_wins_and_draws_add_up():
    report = arena(TicTacToe(), [bots.strong, bots.random], games=61, seed=1)
    assert report.wins[1] == 0 and report.wins[0] + report.draws == 61
    assert report.points == (report.wins[0] / 61, -report.wins[0] / 61)
    for bot in (0, 1):
        assert report.intervals[bot].low <= report.wins[bot] / 61 <= report.intervals[bot].high
        low, high = report.point_intervals[bot]
        assert low < report.points[bot] < high
    assert "strong wins most often" in str(report)


def test_a_seed_repeats_the_games_even_for_a_bot_that_ignores_rng():
    def careless(view, moves, rng):
        return bots.eager(view, moves, random)

    state = random.getstate()
    one, two, other = (arena(Upturn(), [careless, bots.eager], 6, seed) for seed in (1, 1, 2))
    assert one == two and one.losses != other.losses
    assert random.getstate() == state


@pytest.mark.parametrize("players", [2, 3, 4])
def test_each_round_gives_every_bot_every_seat_and_the_same_luck(players):
    for round_ in range(7):
        seats = [seating(players, round_ * players + game) for game in range(players)]
        assert all(sorted(column) == list(range(players)) for column in zip(*seats, strict=True))
    report = arena(Upturn(players), [first] * players, games=3 * players, seed=5)
    assert report.wins == (3,) * players
    assert sum(report.points) == pytest.approx(0)


def test_the_dice_are_paired_whatever_the_bots_do():
    def dice(number):
        _, game = play_game(Backgammon(), [bots.eager, first], "ab", 1, number)
        return [m for p, m in zip(game.positions, game.moves, strict=False) if p.turn == CHANCE][
            :20
        ]

    assert dice(0) == dice(1) != dice(2)


@pytest.mark.parametrize("shared", [0.0, 1.0, -1.0])
@pytest.mark.parametrize("chance", [0.5, 0.95])
def test_intervals_cover_the_truth_however_a_rounds_games_hang_together(chance, shared):
    rng, covered = Random(1), 0
    for _ in range(400):
        games = []
        for _ in range(50):
            luck = rng.random()
            other = {0: rng.random(), 1: luck, -1: 1 - luck}[shared]
            games += [luck < chance, other < chance]
        low, high = share_interval(games, 2)
        covered += low <= chance <= high
    assert covered / 400 > 0.925


def test_intervals_are_no_wider_than_they_need_be():
    independent = share_interval([1, 1, 1, 0, 0, 1, 0, 0] * 125, 2)
    assert independent == pytest.approx((0.469, 0.531), abs=0.001)
    assert share_interval([1, 0] * 500, 2).high < 0.51


def test_lost_games_are_kept_as_records():
    report = arena(TicTacToe(), [first, bots.strong], games=120, seed=1)
    assert len(report.losses[0]) == 50 and not report.losses[1]
    for record in report.losses[0]:
        assert record.players[record.position.outcome().winners[0]] == "strong"


def test_solitaire_takes_one_bot():
    lost = arena(Solitaire(), [bots.random], games=5, seed=1)
    assert lost.wins == (0,) and len(lost.losses[0]) == 5
    assert arena(Solitaire.arrange("d2 d3"), [lambda *_: "d2-d4"], games=5).points == (1,)


@pytest.mark.parametrize(
    ("bot", "cause"),
    [
        (lambda view, moves, rng: 1 / 0, "line .*ZeroDivisionError"),
        (lambda view, moves, rng: None, "return"),
        (lambda view, moves, rng: moves, "not one of the moves"),
        (lambda view, moves, rng: "penalty 1", "not one of the moves"),
        (lambda view, moves, rng: moves.append("deal 1") or moves[-1], "not one of the moves"),
        (lambda view, moves, rng: view.racks, "AttributeError"),
        (lambda view, moves, rng: sys.exit(), "SystemExit"),
        (lambda view: 0, "TypeError"),
    ],
)
def test_a_faulty_bot_forfeits_with_a_message(bot, cause, capsys):
    report = arena(Upturn(), [bot, bots.eager], games=4, seed=1)
    (fault,) = report.faults
    assert (report.wins, report.forfeits) == ((0, 4), (4, 0))
    assert Upturn.from_text(fault.position) == report.losses[0][0].position
    assert report.losses[0][0].result.rule == "forfeited"
    assert re.search(cause, str(fault))
    assert fault.position in str(report) and capsys.readouterr().err == f"{fault}\n"


def test_a_forfeit_costs_the_whole_stake():
    doubled = Backgammon.arrange({6: 9}, {6: 9}, stake=4, owner=0)
    assert arena(doubled, [lambda *_: None, first], 2, progress=False).points == (-4, 4)


def test_ctrl_c_is_no_fault():
    def interrupted(view, moves, rng):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        arena(TicTacToe(), [interrupted, first])


def test_progress_can_be_a_function():
    told = []
    arena(TicTacToe(), [first, first], 3, progress=lambda *done: told.append(done))
    assert told == [(1, 3), (2, 3), (3, 3)]


def test_the_report_in_a_notebook():
    def bot(view, moves, rng):
        raise ValueError("<script>")

    bot.__name__ = "<img src=x>"
    html = arena(TicTacToe(), [bot, first], 2, language="de", progress=False)._repr_html_()
    assert "Siege" in html and "100,0" in html
    assert "&lt;img" in html and "<img" not in html and "<script" not in html


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((Upturn, [first, first]), "Expected a position"),
        ((Upturn(3), [first, first]), "needs 3"),
        ((Upturn(), [first, "eager"]), "A bot is a function"),
        ((Upturn(), [first, first], 0), "at least 1"),
        ((TicTacToe.from_text("XXX/OO./..."), [first, first]), "over"),
    ],
)
def test_wrong_arguments_are_named(arguments, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        arena(*arguments)


def test_eager_gets_on_with_the_game_unless_it_must_not():
    rng = Random(1)
    assert {bots.eager(None, ["draw", "keep", "double", "drop", "40"], rng) for _ in range(30)} == {
        "40"
    }
    assert bots.eager(None, ["draw"], rng) == "draw"


def test_our_bots_keep_to_the_moves_they_are_given():
    assert bots.strong(TicTacToe.from_text("XX./OO./..."), [9, 6], Random(1)) == 6


def test_an_answer_that_cannot_be_printed_only_forfeits():
    report = arena(TicTacToe(), [lambda *_: 10**5000, first], games=2, seed=1, progress=False)
    assert report.forfeits == (2, 0)


def test_our_opponents_take_a_whole_position_too():
    position = Upturn.arrange("54 63 71 updown", ["4 22 36 40 48 64", "9 20"])
    moves = position.legal_moves()
    seen = bots.strong(position.view(0), moves, Random(1))
    assert bots.strong(position, moves, Random(1)) == seen


def test_a_game_that_is_not_recorded_has_the_same_score():
    game = Upturn(), [bots.eager, bots.eager], "ab", 1
    for number in range(4):
        assert play_game(*game, number, recorded=False)[0] == play_game(*game, number)[0]


def test_every_kept_loss_is_a_whole_game():
    report = arena(TicTacToe(), [bots.random, first], games=400, seed=1, progress=False)
    assert [len(kept) for kept in report.losses] == [50, 50]
    assert all(record.position.outcome() for kept in report.losses for record in kept)


def test_a_fault_inside_numpy_names_the_bots_own_line():
    def numpys(view, moves, rng):
        return np.random.default_rng(1).choice([(1, (2,)), 3])

    report = arena(TicTacToe(), [numpys, bots.random], games=1, seed=1)
    assert f"line {numpys.__code__.co_firstlineno + 1} with" in str(report.faults[0])


def test_forfeits_among_three_get_no_verdict():
    def silent(view, moves, rng):
        pass

    words = arena(Upturn(players=3), [silent, bots.eager, bots.eager], games=6, seed=1).explain()
    assert "counts as a draw" in words and "overlap" not in words


@pytest.mark.parametrize("given", [(bots.eager, bots.random), ({"a": bots.eager, "b": bots.fair},)])
def test_bots_outside_a_list_are_explained(given):
    with pytest.raises(TypeError, match="in one list"):
        arena(TicTacToe(), *given)


def test_playing_on_a_view_leads_to_sample():
    def hasty(view, moves, rng):
        return view.play(moves[0])

    assert "view.sample(rng)" in str(arena(Upturn(), [hasty, hasty], games=1, seed=1).faults[0])
