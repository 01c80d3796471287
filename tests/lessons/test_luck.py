"""The mathematics of the lessons on luck and on bots, checked by other means than their own."""

import ast
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations
from math import comb, sqrt
from statistics import fmean

import pytest
from matplotlib.figure import Figure

from boxgames_core import TicTacToe, Upturn, bots
from boxgames_core.games.upturn import figures
from boxgames_core.games.upturn.tiles import NUMBERS, all_but
from boxgames_core.lessons import Lesson, arena_figures
from boxgames_core.lessons.duels import duels
from boxgames_core.lessons.workshop import FollowingBoard, RuleMenus
from tests.lessons.running import code_cells


@cache
def taught(name):
    """The functions that stand in a notebook, without running its experiments."""
    tree = ast.parse("\n".join(code_cells(name)))
    tree.body = [node for node in tree.body if isinstance(node, ast.ImportFrom | ast.FunctionDef)]
    names = {"MANY_GAMES": 0}  # the default of an argument
    exec(compile(tree, name, "exec"), names)
    return names


@pytest.fixture
def ax():
    return Figure().subplots()


@pytest.mark.parametrize("last", [2, 81, 99])
def test_the_chance_to_follow_is_the_share_of_all_racks_that_can(last):
    racks = list(combinations(all_but(NUMBERS, [last]), 2))
    can = sum(any(isinstance(tile, int) and tile > last for tile in rack) for rack in racks)
    assert taught("upturn-luck")["follow"](last, 2) == Fraction(can, len(racks))


def test_the_runs_of_a_twin_are_those_that_the_rules_lay():
    view = Upturn.arrange(row="20 32", racks=["66", "1 2"]).view(0)
    others = list(combinations(all_but(NUMBERS, [32, 66]), 2))
    racks = (tuple(sorted(t for t in (66, *pair) if isinstance(t, int))) for pair in others)
    runs = Counter(
        len(move.tiles)
        for rack in racks
        for move in view._moves_with(rack)
        if str(move) == "close 66"
    )
    chances = {laid: Fraction(count, len(others)) for laid, count in runs.items()}
    assert taught("upturn-luck")["run_chances"](32, 66, others=2) == chances


def test_the_funnel_holds_about_19_results_in_20():
    lesson = taught("upturn-luck")
    assert lesson["needed"](100) == 61
    assert lesson["shows"](100, 50) == pytest.approx(0.0176, abs=5e-5)  # as in printed tables
    assert all(0.94 < 1 - 2 * lesson["shows"](n, 50) < 0.99 for n in range(16, 300, 7))


def test_nearest_only_ever_closes_with_the_twin_alone():
    nearest = taught("upturn-luck")["player"](lambda numbers, rng: numbers[0])
    games = list(duels(Upturn(), nearest, bots.eager, 30))
    assert {len(m.tiles) for game in games for m in game.moves if m.kind == "close"} == {1}
    assert max(len(m.tiles) for game in games for m in game.opponents_moves) > 1


@pytest.mark.parametrize("games", [10, 30, 100])
@pytest.mark.parametrize("p", [0.5, 0.8, 0.97])
def test_the_bot_lessons_interval_covers_the_truth(games, p):
    estimate = taught("write-a-bot")["estimate"]
    runs = {k: estimate([1] * k + [0] * (games - k)) for k in range(games + 1)}
    hits = (k for k, (_, low, high) in runs.items() if low <= p <= high)
    assert sum(comb(games, k) * p**k * (1 - p) ** (games - k) for k in hits) > 0.94


def test_the_exact_score_agrees_with_the_known_one_and_with_the_arena():
    lesson = taught("write-a-bot")
    assert lesson["true_score"]() == pytest.approx(1 / 2)
    assert lesson["true_score"](lesson["centre"]) == pytest.approx(centre_first())
    score = fmean(lesson["against_chance"](lesson["block"], 500))
    assert abs(score - lesson["true_score"](lesson["block"])) < 3 * 0.5 / sqrt(500)


def centre_first():
    """The score of taking the centre if it is free, and otherwise moving at random."""

    @cache
    def dark_gets(position):
        if outcome := position.outcome():
            return Fraction(0 in outcome.winners) if outcome.winners else Fraction(1, 2)
        moves = position.legal_moves()
        return sum(dark_gets(position.play(move)) for move in moves) / len(moves)

    start = TicTacToe()
    assert dark_gets(start) == Fraction(737, 1260) + Fraction(8, 63) / 2  # as published
    seconds = [
        start.play(first) if first == 5 else start.play(first).play(5) for first in range(1, 10)
    ]
    return float(dark_gets(start.play(5)) + 1 - sum(map(dark_gets, seconds)) / 9) / 2


def test_duels_swap_seats_and_never_repeat_a_deal():
    def lowest(view, moves, rng):
        return moves[0]

    assert [game.won for game in duels(TicTacToe(), lowest, lowest, 4)] == [True, False] * 2
    assert all(game.won for game in duels(TicTacToe(), lowest, lowest, 4, swap=False))
    games = list(duels(Upturn(), lowest, lowest, 4))
    assert len({moves for game in games for moves in (game.moves, game.opponents_moves)}) == 8


def test_a_faulty_bot_stops_a_duel_with_the_cause():
    with pytest.raises(ValueError, match="ZeroDivisionError"):
        next(duels(TicTacToe(), lambda *_: 1 / 0, bots.random, 1))


@pytest.mark.parametrize(("row", "count"), [("20 32", 3), ("20 61 down", 2), ("3", 4)])
def test_the_zigzag_counts_the_numbers_that_fit(ax, row, count):
    position = Upturn.arrange(row=row, racks=["9 36 62 77 skip", "1 2"])
    assert figures.zigzag(ax, position).get_title().startswith(f"{count} of your numbers")


def test_the_zigzag_waits_for_the_deal(ax):
    assert "dealt" in figures.zigzag(ax, Upturn()).get_title()


def test_a_near_certainty_is_not_rounded_to_one(ax):
    assert "over 99.9%" in figures.following(ax, taught("upturn-luck")["follow"], 2, 15).get_title()


@pytest.mark.parametrize(("wins", "words"), [(60, "all be luck"), (61, "1 result"), (39, "1 res")])
def test_the_funnels_title_follows_its_edge(ax, wins, words):
    results = {"A": [True] * wins + [False] * (100 - wins)}
    assert words in arena_figures.luck_funnel(ax, results, 100).get_title()


@pytest.mark.parametrize(("high", "words"), [(0.59, "Clearly ahead: A"), (0.61, "No clear")])
def test_a_leader_is_clear_only_beyond_every_other_interval(ax, high, words):
    rows = {"B": (0.5, 0.45, 0.55), "A": (0.7, 0.6, 0.8), "C": (0.4, 0.2, high)}
    assert arena_figures.standings(ax, rows, "").get_title().startswith(words)


def test_the_workshops_board_follows_the_menus_and_never_sees_another_games_rule():
    lesson, seen = Lesson(), []
    menus = RuleMenus(lesson, {"one": {"a": 1, "b": 2}, "two": {"c": 3}})

    def set_up(design):
        seen.append(design)
        return (TicTacToe(), ["person", "person"]) if design[0] == "one" else "No game"

    board = FollowingBoard(lesson, set_up, design=menus)
    game, _, second, third, _ = menus.children
    second.value, third.value = "b", "a"
    assert board.children[0].position == TicTacToe()
    game.value = "two"
    assert seen == [("one", ("a",)), ("one", ("a", "b")), ("two", ("c",))]
    assert board._still() == {"text/markdown": "No game"}
