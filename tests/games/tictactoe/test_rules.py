from collections import Counter
from functools import cache
from itertools import product

import pytest

from boxgames_core import IllegalMove, InvalidText, TicTacToe

board = TicTacToe.from_text


@cache
def children(position):
    return [position.play(move) for move in position.legal_moves()]


@cache
def reachable():
    found, row = set(), {TicTacToe()}
    while row:
        found |= row
        row = {child for position in row for child in children(position)}
    return found


@cache
def games(position):
    if outcome := position.outcome():
        return Counter([outcome.winners])
    return sum(map(games, children(position)), Counter())


def has_line(fields, stone):
    """Three fields are in line exactly if their numbers in a magic square add up to 15."""
    mine = [int(n) for n, field in zip("276951438", fields, strict=True) if field == stone]
    return any(a < b < c and a + b + c == 15 for a, b, c in product(mine, repeat=3))


def test_the_published_counts():
    assert len(reachable()) == 5_478
    assert games(TicTacToe()).total() == 255_168
    assert games(TicTacToe()) == {(0,): 131_184, (1,): 77_904, (): 46_080}


def test_positions_by_stones_match_the_reference(reference):
    facts = {fact["id"]: fact["value"] for fact in reference("facts.json")["tic_tac_toe"]}
    stones = Counter(9 - position.fields.count(".") for position in reachable())
    assert [stones[n] for n in range(10)] == facts["positions_by_ply"]


def test_a_line_with_the_ninth_stone_wins():
    outcome = board("XOO/XOX/.XO").play(7).outcome()
    assert (outcome.winners, outcome.rule) == ((0,), "ttt.three")


def test_every_outcome_agrees_with_the_magic_square():
    for position in reachable():
        winners = tuple(seat for seat in (0, 1) if has_line(position.fields, "XO"[seat]))
        is_over = bool(winners) or "." not in position.fields
        outcome = position.outcome()
        assert (outcome.winners if outcome else None) == (winners if is_over else None)
        assert bool(position.legal_moves()) != is_over


def test_a_stone_after_the_win_is_impossible():
    with pytest.raises(InvalidText, match="after the game was won"):
        board("XXX/OO./O..")


def test_exactly_the_reachable_positions_can_be_read():
    def reads(fields):
        try:
            return board(fields)
        except InvalidText:
            return None

    assert {reads("".join(fields)) for fields in product("XO.", repeat=9)} - {None} == reachable()


def test_a_refused_move_keeps_the_turn():
    position = TicTacToe().play(5)
    with pytest.raises(IllegalMove) as refusal:
        position.play(5)
    assert (refusal.value.rule, refusal.value.spots) == ("ttt.place", ("5",))
    assert position.turn == 1
    assert position.play(1).to_text() == "O../.X./..."


def test_no_move_follows_a_win():
    with pytest.raises(IllegalMove) as refusal:
        board("XXX/OO./...").play(6)
    assert refusal.value.rule == "game.over"


@pytest.mark.parametrize("move", [0, 10, -1, "", "five", None, 2.5, True, "５５"])
def test_what_is_no_field_is_unreadable(move):
    with pytest.raises(InvalidText):
        TicTacToe().play(move)


@pytest.mark.parametrize("text", ["xo./.x./...", "\ufeffX0. .X. ...\r\n", "X O -\n- X -\n- - -"])
def test_positions_as_people_type_them(text):
    assert board(text) == TicTacToe().play(1).play(2).play(5)


@pytest.mark.parametrize(
    "text",
    [
        "X|O| \n |X| \n | | ",
        "X|O|\n|X|\n||",
        "X|O| / |X| / | | ",
        " X | O |   \n---+---+---\n   | X |   \n---+---+---\n   |   |   ",
        "X|O| \n---\n |X| \n---\n | | ",
        "x|o|-\n-|-|-\n-|x|-\n-|-|-\n-|-|-",
        "X|O|_\n_|X|_\n | | ",
        "┌─┬─┬─┐\n│X│O│ │\n├─┼─┼─┤\n│ │X│ │\n├─┼─┼─┤\n│ │ │ │\n└─┴─┴─┘",
        "| X | O |   |\n|---|---|---|\n|   | X |   |\n|   |   |   |",
        "X O 3\n4 X 6\n7 8 9",
        "[X][O][ ]\n[ ][X][ ]\n[ ][ ][ ]",
        "[['X', 'O', ' '],\n ['', 'X', ' '],\n [' ', ' ', ' ']]",
        "X,O,\n,X,\n,,",
        "X,O,./\n.,X,./\n.,.,.",
        "X|O|.|/\n.|X|.|/\n.|.|.|/",
        "❌⭕️⬜\n⬜❌⬜\n⬜⬜⬜",
        "O to move:\nXO.\n.X.\n...",
        "Stellung: „XO./.X./...“",
    ],
)
def test_grids_as_people_draw_them(text):
    assert board(text) == board("XO./.X./...")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("XO./.X./..", "has 8"),
        ("XO|.| \n |X| \n | | ", "not a board"),
        ("123456798", "not a board"),
    ],
)
def test_a_grid_that_is_off_is_refused(text, cause):
    with pytest.raises(InvalidText, match=cause):
        board(text)


def test_three_dots_that_a_tablet_has_joined_still_read():
    assert board("XO./.X./…") == board("XO./.X./...")


@pytest.mark.parametrize("text", ["XO./.X./...", "xo..x....", ""])
def test_the_constructor_points_to_from_text(text):
    with pytest.raises(TypeError, match="from_text"):
        TicTacToe(text)
