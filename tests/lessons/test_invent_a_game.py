"""The game of invent-a-game: its length, its fairness, and a class's wins."""

from functools import reduce

from boxgames_core import Record
from boxgames_core.plain.chart import chart_of
from boxgames_core.testing import check_game
from tests.lessons.running import Run, code_cells, run

INVENT = "invent-a-game"


def test_the_game_has_fifteen_lines_and_every_board_can_travel():
    for language in "en", "de":
        [cell] = (c for c in code_cells(INVENT, f"{language}/teachers") if "class Nim(" in c)
        assert len(list(filter(None, cell.splitlines()))) == 15
    lesson = run(INVENT)
    assert not lesson.lacks("class Nim(Position):", "return None if self.legal_moves()")
    for name in "Nim", "NimPlus", "Corner":
        check_game(lesson.names[name](), games=2)
        assert chart_of(lesson.names[name]())


def test_it_looks_fair_and_is_not_until_a_rule_changes():
    lesson = run(INVENT)
    nim, value, verdict, corner = map(lesson.names.get, ("Nim", "value", "verdict", "Corner"))
    assert lesson.title("draw_skills") == "Fair between beginners, but not with perfect play"
    assert lesson.names["lost"] == [2, 7, 9, 14]
    assert [value(nim(left)) for left in (13, 14, 15)] == [1, -1, 1]
    assert verdict(nim(14, (2, 3))) == "Fair with perfect play, but not between beginners"
    assert verdict(nim(16, (2, 3))) == "Fair between beginners, and with perfect play"
    assert nim(16, (2, 3)) in lesson.names["both"]
    lost = {(x, y) for x in range(6) for y in range(6) if value(corner(x, y)) == -1}
    assert lost == {(x, y) for x in (0, 2, 4) for y in (0, 2, 4)}
    assert not lesson.refused({"best-move": "2", "pattern": "51"})


def test_the_rules_that_a_pupil_taps_are_those_of_the_game():
    names = run(INVENT).names
    taps = "13", "2 or 3", "The last stick loses"
    game = reduce(Record.play, taps, Record(names["NimPlus"]())).position
    assert (game.left, game.turn, game.legal_moves()) == (13, 0, [2, 3])
    assert names["value"](game) == names["value"](names["Nim"](13, (2, 3), False))


def test_a_classs_wins_are_counted_by_who_started():
    lesson = run(INVENT)
    start = Record(lesson.names["GAME"])
    first, second = (reduce(Record.play, moves, start) for moves in ("44411", "4433"))
    assert lesson.title("draw_played") == "Finish a game, and it appears here"
    assert lesson.drawn("draw_played", [second])[0] == "Wins: 0 for player 1, and 1 for player 2"
    games = [first] * 18 + [second] * 12
    assert lesson.drawn("draw_played", games)[0] == "Wins: 18 for player 1, and 12 for player 2"
    _, ax = lesson.drawn("draw_skills", games)
    assert ax.get_yticklabels()[-1].get_text() == "People (30)"


def test_the_lesson_follows_another_rule():
    lesson = Run(INVENT, ("left: int = 14", "left: int = 13"), until="who_wins.reveal")
    assert lesson.title("draw_strip") and not lesson.lacks("**13 sticks**", "left: int = 13")
    assert "Player 1 always wins" in lesson.verdict("who-wins")
