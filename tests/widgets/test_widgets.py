import subprocess
import sys
import threading

import pytest

from boxgames_core import Backgammon, Solitaire, TicTacToe, Upturn, learn, play


def tell(board, **message):
    board._receive(board, message, [])


def test_a_board_follows_its_game_and_two_boards_differ_in_language():
    board, other, seen = play(Solitaire(), language="de"), play(Solitaire(), "en"), []
    board.observe(lambda change: seen.append(change.new), "position")
    tell(board, do="touch", spot="d2")
    tell(board, do="touch", spot="d4")
    assert seen == [Solitaire().play("d2-d4")] and len(board.record.moves) == 1
    assert "Du bist dran" in board.page["html"] and "Your turn" in other.page["html"]


def test_a_bot_thinks_on_another_thread_while_the_board_stays_alive():
    thinking, go_on, answered = threading.Event(), threading.Event(), threading.Event()

    def slow(view, moves, rng):
        thinking.set()
        go_on.wait(30)
        return moves[0]

    board = play(TicTacToe(), seats=["person", slow])
    tell(board, do="hello", stored={"pace": "fast"})
    tell(board, do="touch", spot="5")
    assert thinking.wait(30)
    tell(board, do="press", name="language")
    assert board.page["language"] == "de"
    board.observe(lambda _: answered.set(), "position")
    go_on.set()
    assert answered.wait(30) and board.position.to_text() == "O../.X./..."


def test_learn_takes_a_rule_or_a_game():
    assert "bx-step" in learn(" Tic-Tac-Toe ").page["html"]
    assert "bx-step" not in learn("bg.overshoot").page["html"]
    with pytest.raises(ValueError, match=r"Did you mean bg\.overshoot"):
        learn("bg.overshot")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((Solitaire,), "such as Solitaire"),
        ((Solitaire(), "xx"), "Choose from.* de, .*en"),
        ((TicTacToe(), None, ["person"]), "2 seats"),
        ((TicTacToe(), None, ["person", 7]), "1, 2, 3 or a bot"),
    ],
)
def test_play_names_what_is_wrong(arguments, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        play(*arguments)


@pytest.mark.parametrize("position", [TicTacToe(), Solitaire(), Backgammon(), Upturn(players=3)])
def test_a_bare_position_draws_itself_and_a_board_has_a_steady_still(position):
    assert position._repr_svg_().startswith("<svg")
    stills = {play(position)._repr_mimebundle_()[0]["image/svg+xml"] for _ in range(2)}
    assert len(stills) == 1


def test_rules_table_and_courses_need_only_the_standard_library():
    code = """
import sys
before = set(sys.modules)
from boxgames_core.games import GAMES
from boxgames_core.app.box import Box
for game in GAMES:
    for kind in ("play", "learn"):
        box = Box()
        box.handle({"do": "hello", "url": f"/en/{kind}/{game}"})
        assert "data-spot" in box.page()["html"]
print({name.partition(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names)
"""
    output = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert output.stdout.strip() == "{'boxgames_core'}"


def test_a_new_game_in_a_notebook_starts_from_the_cells_position():
    board = play(start := Solitaire.arrange("d2 d3 d5"))
    for step in ("touch", "d2"), ("touch", "d4"), ("press", "new"), ("press", "start"):
        tell(board, do=step[0], spot=step[1], name=step[1])
    assert board.position == start
