import io
import sys
from itertools import count

import pytest

from boxgames_core import TicTacToe, arena, bots


def games_take(seconds, monkeypatch):
    monkeypatch.setattr("tqdm.std.time", count(0, seconds).__next__)


def play(**options):
    return arena(TicTacToe(), [bots.random, bots.random], 3, **options)


@pytest.mark.parametrize(("language", "words"), [("en", "2 of 3 games"), ("de", "2 von 3 Spielen")])
def test_slow_games_show_a_bar_and_wipe_it(language, words, capsys, monkeypatch):
    games_take(5, monkeypatch)
    play(language=language)
    out, err = capsys.readouterr()
    *_, last, blanks, after = err.split("\r")
    assert words in err and "\n" not in err
    assert (out, blanks, after) == ("", " " * len(last), "")


def test_quick_games_show_nothing(capsys, monkeypatch):
    games_take(0.001, monkeypatch)
    play()
    assert capsys.readouterr() == ("", "")


def test_a_notebook_gets_no_red_text(capsys, monkeypatch):
    games_take(5, monkeypatch)
    cell = type("OutStream", (io.StringIO,), {"__module__": "ipykernel.iostream"})()
    monkeypatch.setattr(sys, "stdout", cell)
    play()
    assert "2 of 3 games" in cell.getvalue() and capsys.readouterr().err == ""


def test_the_games_go_on_without_tqdm(monkeypatch):
    monkeypatch.setitem(sys.modules, "tqdm", None)
    assert play().games == 3


def test_the_games_go_on_without_a_console(monkeypatch):
    games_take(5, monkeypatch)
    monkeypatch.setattr(sys, "stderr", None)
    assert play().games == 3
