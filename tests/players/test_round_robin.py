import csv
import io
from collections import Counter

import pytest
from matplotlib.figure import Figure

from boxgames_core import Backgammon, Solitaire, TicTacToe, arena, bots, round_robin
from boxgames_core.players.cross_table import cross_table
from tests.homemade import Nim


def one(view, moves, rng):
    return 1


def most(view, moves, rng):
    return moves[-1]


def broken(view, moves, rng):
    return "<b>"


def test_a_row_tells_what_happened_in_its_game():
    usual = {"forfeit": None, "unfinished": False, "winner": "most", "points_0": 1, "points_1": -1}
    assert arena(Nim(3), [most, one], games=2).rows() == [
        {**usual, "game": 0, "bot_0": "most", "bot_1": "one", "starter": "most", "moves": 1},
        {**usual, "game": 1, "bot_0": "one", "bot_1": "most", "starter": "one", "moves": 2}
        | {"points_0": -1, "points_1": 1},
    ]


@pytest.mark.parametrize("start", [TicTacToe(), Backgammon(), Nim(players=3), Solitaire()], ids=str)
def test_the_rows_add_up_to_the_report_and_fit_a_csv_file(start):
    report = arena(start, [bots.random] * start.players, games=12, seed=1)
    rows = report.rows()
    winners = Counter(row["winner"] for row in rows)
    assert [winners[name] for name in (*report.names, None)] == [*report.wins, report.draws]
    for name, points in zip(report.names, report.points, strict=True):
        seats = [(row, seat) for row in rows for seat in range(start.players)]
        total = sum(row[f"points_{seat}"] for row, seat in seats if row[f"bot_{seat}"] == name)
        assert total / 12 == pytest.approx(points)
    csv.DictWriter(io.StringIO(), rows[0]).writerows(rows)


def test_in_backgammon_the_dice_choose_the_starter():
    rows = arena(Backgammon(), [bots.random, bots.random], games=12, seed=1).rows()
    assert {row["starter"] == row["bot_0"] for row in rows} == {True, False}


def test_every_pair_meets_and_a_latecomer_changes_no_other_match():
    two, told = {"a": bots.random, "b": bots.gentle}, []
    result = round_robin(
        TicTacToe(), two | {"c": bots.strong}, 10, 3, progress=lambda *a: told.append(a)
    )
    assert [report.names for report in result.reports] == [("a", "b"), ("a", "c"), ("b", "c")]
    assert result.rows()[:10] == round_robin(TicTacToe(), two, 10, 3).rows()
    assert told == [(done, 30) for done in range(1, 31)]
    assert next(iter(result.scores)) == "c" and sum(result.scores.values()) == pytest.approx(1.5)


def test_three_seats_take_every_three_and_one_seat_each_bot():
    assert len(round_robin(Nim(players=3), [one, most, one, most], games=3).rows()) == 4 * 3
    alone = round_robin(Solitaire(), [bots.random, bots.eager], games=2, seed=1)
    assert alone.scores == {"random": 0, "eager": 0}
    with pytest.raises(ValueError, match="no cross table"):
        alone.cross_table()


def test_among_three_a_forfeit_counts_against_the_culprit_alone():
    result = round_robin(Nim(players=3), [broken, one, most], games=3, progress=False)
    pairs = ("broken", "one"), ("most", "broken"), ("one", "most")
    assert [result.against(*pair) for pair in pairs] == [0, 1, 0.5]


def test_the_cross_table_has_each_rows_share_against_each_column():
    result = round_robin(Nim(3), {"one": one, "$\\most$": most, "again": one}, games=2)
    ax = result.cross_table(Figure().subplots())
    ax.figure.savefig(io.BytesIO())  # as a formula, that name would be an error
    assert [label.get_text() for label in ax.get_yticklabels()][1:] == ["one", "again"]
    assert {text.get_position(): text.get_text() for text in ax.texts} == {
        **{(1, 0): "100%", (2, 0): "100%", (0, 1): "0%", (0, 2): "0%"},
        **{(2, 1): "50%", (1, 2): "50%"},
    }


def test_a_broken_bot_is_named_once_and_its_words_stay_text(capsys):
    result = round_robin(Nim(), {"<i>": broken, "one": one, "most": most}, games=2, language="de")
    assert capsys.readouterr().err.count("<i>") == 1
    assert Counter(row["forfeit"] for row in result.rows()) == {"<i>": 4, None: 2}
    html = result._repr_html_()
    assert "&lt;b&gt;" in html and "<b>" not in html and "<i>" not in html and "Platz" in html


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((Nim(), [one]), "at least 2"),
        ((Nim(), [one, most, 3]), "A bot is a function"),
        ((Nim(), [one, most], 0), "at least 1"),
        ((Nim, [one, most]), "Expected a position"),
    ],
)
def test_a_wrong_argument_is_named(arguments, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        round_robin(*arguments)


def test_the_cross_table_tells_long_names_apart_and_a_pair_adds_up():
    names = [f"monte_carlo_{n}_playouts_for_each_move" for n in (10, 100)]
    shares = {names[0]: 0.575, names[1]: 0.425}
    ax = cross_table(Figure().subplots(), names, lambda bot, _: shares[bot], "en")
    labels = {label.get_text() for label in ax.get_yticklabels()}
    assert len(labels) == 2 and all("…" in label for label in labels)
    assert sum(int(text.get_text().strip("%")) for text in ax.texts) == 100
