import pickle
from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from boxgames_core import CHANCE, IllegalMove, InvalidText, Upturn
from boxgames_core.games.upturn.position.moves import Move
from boxgames_core.games.upturn.tiles import ACTIONS, NUMBERS, TWINS, full_box, in_order

OTHERS = ["2 17 43", "6 27 51", "8 29 56"]


def table(row, rack, players=2, **house):
    return Upturn.arrange(row, [rack, *OTHERS[: players - 1]], **house)


def after(position, *moves):
    for move in moves:
        position = position.play(move)
    return position


def listed(position):
    return [str(move) for move in position.legal_moves()]


def refused(position, move):
    with pytest.raises(IllegalMove) as error:
        position.play(move)
    assert error.value.explain("en") != error.value.explain("de")
    return error.value.rule


def with_pool(position, *tiles):
    """All the pool's other tiles lie in closed rows."""
    closed = Counter(position.pool) - Counter(tiles)
    return position._with(pool=in_order(tiles), closed=in_order(closed.elements()))


def fitting_numbers(row):
    free = [number for number in range(1, 100) if str(number) not in row.split()]
    position = Upturn.arrange(row, [free, "skip"], numbers=range(1, 100))
    return [move.tiles[0] for move in position.legal_moves() if move.kind == "lay"]


# The manual's four examples


def test_20_then_40_ascends_clockwise():
    position = table("20", "7 40", 4).play("40")
    assert (position.direction, position.turn) == (1, 1)
    assert fitting_numbers("20 40") == list(range(41, 100))


@pytest.mark.parametrize("arrow", ["down", "updown"])
def test_a_reversing_tile_after_32_descends_anticlockwise(arrow):
    position = table("9 24 32", f"4 {arrow}", 4).play(arrow)
    assert (position.direction, position.turn, position.last_number) == (-1, 3, 32)
    assert fitting_numbers(f"9 24 32 {arrow}") == [n for n in range(1, 32) if n not in (9, 24)]


def test_joker_and_20_are_one_turn():
    position = table("81 86", "20 47 joker", 3).play("joker")
    assert position.turn == 0
    position = position.play("20")
    assert (position.row, position.turn) == ((81, 86, "joker", 20), 2)


def test_closing_with_22_lays_five_and_gives_five():
    position = table("54 63 71 updown", "4 22 36 40 48 64", 3).play("close 22")
    assert (position.row[4:], position.racks[0]) == ((64, 48, 40, 36, 22), (4,))
    for seat, tile in zip((1, 1, 2, 1, 2), (1, 3, "up", 7, 99), strict=True):
        assert listed(position) == ["give 1", "give 2"]
        position = after(position, f"give {seat}", f"deal {tile}")
    assert (position.rack_sizes, position.turn) == ((1, 6, 5), CHANCE)
    position = position.play("deal 9")
    assert (position.row, position.direction, position.turn) == ((9,), 0, 2)
    assert len(position.closed) == 9


# Setting up


def test_the_box():
    tiles = Counter(Upturn().pool)
    assert (tiles.total(), len(NUMBERS)) == (106, 80)
    assert [tiles[action] for action in ACTIONS] == [6, 6, 6, 3, 3, 2]
    assert all(tiles[twin] == 1 for twin in range(11, 100, 11))


@pytest.mark.parametrize("players", [2, 3, 4])
def test_seven_each_and_an_ordinary_start_tile(players):
    position = Upturn(players=players)
    for _ in range(7 * players):
        assert position.turn == CHANCE
        position = position.play(position.legal_moves()[0])
    assert position.rack_sizes == (7,) * players
    assert all(move.tiles[0] in set(NUMBERS) - TWINS for move in position.legal_moves())
    assert refused(position, "deal skip") == "up.deal"
    assert refused(position, "deal 99") == "up.start_tile"
    assert refused(position, "deal 1") == "game.no_piece"
    assert position.play("deal 98").turn == 0


@pytest.mark.parametrize(
    "arguments",
    [{"players": n} for n in (1, 5, "2", None, 2.0)]
    + [{"numbers": n} for n in (range(1, 10), range(99), range(1, 10**9), "1-50 7", "x", None)],
)
def test_impossible_boxes(arguments):
    with pytest.raises(InvalidText):
        Upturn(**arguments)


def test_chance_takes_each_tile_equally_often():
    position = table("20 40", "7").play("draw")
    chances, size = dict(position.chances()), len(position.pool)
    picked = Counter(position._chance_move((index + 0.5) / size) for index in range(size))
    assert {move: Fraction(count, size) for move, count in picked.items()} == chances
    assert sum(chances.values()) == 1


def test_saved_seeds_keep_their_tiles():
    assert [str(Upturn()._chance_move(luck)) for luck in (0, 0.5, 0.8, 0.999)] == [
        "deal 1",
        "deal 67",
        "deal up",
        "deal joker",
    ]


# Turns


@pytest.mark.parametrize(
    ("row", "rack", "moves", "rule"),
    [
        ("20", "7 skip", "skip", "up.open"),
        ("20", "7 joker", "joker", "up.open"),
        ("20 40", "7 58", "7", "up.follow"),
        ("40 20", "7 58", "58", "up.follow"),
        ("20 40", "22 58", "close 22", "up.follow"),
        ("20 40", "7 58", "close 58", "up.twin"),
        ("20 40", "7 skip", "close skip", "up.twin"),
        ("20 40", "7 58", "59", "game.no_piece"),
        ("20 40", "7 58", "close 55", "game.no_piece"),
        ("20 40", "7 up", "up", "up.turn_round"),
        ("40 20", "7 down", "down", "up.turn_round"),
        ("20 40", "7 58", "keep", "up.draw"),
        ("20 40", "7 58", "draw,deal 9,draw", "up.draw"),
        ("20 40", "7 58", "draw,58", "game.not_now"),
        ("20 40", "7 58", "deal 9", "game.not_now"),
        ("20 40", "7 58", "give 1", "game.not_now"),
        ("20 40", "7 skip joker", "joker,skip", "up.joker_tile"),
        ("20 40", "7 skip joker", "joker,draw", "up.joker_tile"),
        ("20 40", "58 skip joker", "joker,58", "up.follow"),
        ("20 40", "7 55", "close 55,give 0", "up.gifts"),
        ("20 40", "7 55", "close 55,give 2", "up.gifts"),
        ("20 40", "7 55", "close 55,draw", "game.not_now"),
        ("20 40", "58", "58,draw", "game.over"),
        *(("20 40", action, action, "up.last_number") for action in ACTIONS),
    ],
)
def test_refusals_name_the_rule(row, rack, moves, rule):
    *first, wrong = moves.split(",")
    assert refused(after(table(row, rack), *first), wrong) == rule


@pytest.mark.parametrize("nonsense", [None, "", "100", "give", "give 9", 4.5, [40], Move("lay")])
def test_nonsense_cannot_be_read(nonsense):
    with pytest.raises(InvalidText):
        table("20 40", "7 58").play(nonsense)


def test_closing_from_another_position_is_refused():
    (shorter,) = [move for move in table("20 40", "7 55").legal_moves() if move.kind == "close"]
    assert refused(table("20 40", "7 48 55"), shorter) == "up.twin"


def test_an_opener_who_passes_leaves_the_opening_to_the_next():
    position = after(table("20", "7 40", 3), "draw", "deal 9", "keep")
    assert (position.turn, position.direction) == (1, 0)
    assert position.play("17").turn == 0


def test_after_drawing_any_tile_may_be_laid():
    position = after(table("20 40", "7 58"), "draw", "deal 91")
    assert listed(position) == ["58", "91", "keep"]


@pytest.mark.parametrize(
    ("players", "skip", "double"), [(2, (0, 0), (0, 0)), (3, (2, 1), (0, 0)), (4, (2, 2), (3, 1))]
)
def test_who_follows_a_skip_going_up_and_down(players, skip, double):
    positions = [table(row, "7 skip doubleskip", players) for row in ("20 40", "40 20")]
    assert tuple(position.play("skip").turn for position in positions) == skip
    assert tuple(position.play("doubleskip").turn for position in positions) == double


def test_the_jokers_tile_is_optional_and_may_close():
    position = table("81 86", "4 22 47 91 skip joker").play("joker")
    assert listed(position) == ["4", "22", "close 22", "47", "keep"]
    assert position.play("keep").turn == 1
    assert position.play("close 22").gifts == 2


def test_a_twin_closes_alone_or_as_the_opening_tile():
    assert table("20 40", "7 55").play("close 55").gifts == 1
    opened = table("47", "7 22 33 36 58").play("close 22")
    assert (opened.row, opened.direction) == ((47, 36, 33, 22), -1)


def test_the_row_goes_on_from_the_twin_by_house_rule():
    position = after(table("20 40", "7 55", 3, row_goes_on=True), "close 55", "give 2", "deal 9")
    assert (position.row, position.direction, position.turn) == ((20, 40, 55), 1, 1)


def test_the_twin_starts_the_new_row_for_want_of_an_ordinary_number():
    position = with_pool(table("20 40", "7 55"), 9, 66, "skip")
    position = after(position, "close 55", "give 1", "deal 9")
    assert (position.row, position.direction, position.turn) == ((55,), 0, 1)


@pytest.mark.parametrize(
    ("rack", "moves"), [("58", ["58"]), ("48 55", ["close 55"]), ("7 joker", ["joker", "7"])]
)
def test_an_empty_rack_wins_at_once(rack, moves):
    position = after(table("20 40", rack), *moves)
    assert (position.outcome().winners, position.outcome().rule) == ((0,), "up.win")
    assert not position.legal_moves()


def test_a_lone_action_tile_must_draw():
    position = after(table("20 40", "58 skip"), "58", "draw", "deal 9", "keep")
    assert listed(position) == ["draw"]


# The call


def test_a_missed_call_costs_three_tiles_and_not_the_turn():
    position = table("20 40", "7 41").play("41")
    assert "penalty 0" not in listed(position)
    position = after(position, "penalty 0", "deal 1", "deal 3", "deal 4")
    assert (position.racks[0], position.turn) == ((1, 3, 4, 7), 1)
    assert refused(position, "penalty 0") == "up.call"


def test_the_time_to_call_ends_with_the_next_tile_and_not_before():
    position = after(table("20 40", "7 41", 3), "41", "draw", "deal 9")
    assert listed(after(position, "penalty 0", "deal 1", "deal 3", "deal 4")) == ["43", "keep"]
    assert position.play("keep").play("penalty 0").turn == CHANCE
    assert refused(position.play("43"), "penalty 0") == "up.call"
    assert refused(position, "penalty 2") == refused(position, "penalty 3") == "up.call"


@pytest.mark.parametrize("action", ["skip", "joker"])
def test_no_penalty_when_the_next_tile_is_ones_own(action):
    assert refused(table("20 40", f"7 {action}").play(action), "penalty 0") == "up.call_window"


# Running dry


def test_an_empty_pool_is_refilled_from_the_table():
    before = with_pool(table("20 40 down", "58"))
    position = before.play("draw")
    assert (position.row, position.direction, position.closed) == ((40,), -1, ())
    assert position.pool == in_order((*before.closed, 20, "down"))


def test_passing_in_turn_with_nothing_to_draw_ends_the_game():
    tiles = [tile for tile in full_box(NUMBERS) if tile != 40]
    position = Upturn.arrange("40", [tiles[:30], tiles[30:60], tiles[60:]], direction=1)
    assert refused(position, "draw") == "up.empty_pool"
    assert not after(position, "keep", "keep").outcome()
    outcome = after(position, "keep", "keep", "keep").outcome()
    assert (outcome.winners, outcome.rule) == ((0, 1), "up.stalled")


def test_the_thousandth_turn_is_the_last():
    position = Upturn.from_text("row: 20 40; racks: 7 41 58 / 9 43 61 62; turns played: 998")
    assert not position.play("41").outcome()
    assert after(position, "41", "43").outcome().winners == (0,)


# Whole games


def test_no_tile_is_ever_lost(played):
    for position, _ in played:
        tiles = sum(position.racks, position.row + position.closed + position.pool)
        assert in_order(tiles) == full_box(position.numbers)
        assert bool(position.legal_moves()) != bool(position.outcome())
    assert {move.kind for _, move in played if move} >= {"close", "give", "penalty"}
    assert any(not position.pool for position, _ in played)


def test_views_do_not_depend_on_hidden_tiles(played):
    for position, _ in played[::7]:
        hidden = sum(position.racks[1:], position.pool)[::-1]
        racks, rest = [position.racks[0]], hidden
        for size in position.rack_sizes[1:]:
            racks.append(in_order(rest[-size:]) if size else ())
            rest = rest[: len(rest) - size]
        shuffled = position._with(racks=tuple(racks), pool=in_order(rest))
        view, other = position.view(0), shuffled.view(0)
        assert (view, hash(view), repr(view)) == (other, hash(other), repr(other))
        assert pickle.loads(pickle.dumps(view)).__dict__ == other.__dict__
        assert view.unseen == in_order(hidden)
        assert view.legal_moves() == (position.legal_moves() if position.turn == 0 else ())


def test_a_sample_fits_its_view_and_depends_on_nothing_else(played):
    moments = played[::17] + list({(p.phase, p._owed): (p, m) for p, m in played}.values())
    for seed, (position, _) in enumerate(moments):
        view = position.view(seat := seed % position.players)
        sample = view.sample(Random(seed))
        assert sample.view(seat) == view and Upturn.from_text(sample.to_text()) == sample
        assert vars(sample).keys() == vars(position).keys()
        assert view.sample(Random(-1)).view(seat).sample(Random(seed)) == sample


def test_a_view_holds_only_its_declared_fields():
    view = table("20 40", "7 58").view(0)
    assert set(vars(view)) == set(view.__dataclass_fields__)
    assert not {"racks", "pool"} & set(dir(view))


def test_exactly_the_listed_moves_are_allowed(played):
    words = [*full_box(NUMBERS)[::3], *ACTIONS, "draw", "keep", "give 0", "give 1", "give 3"]
    for position, _ in played[::23]:
        held = position.racks[position.mover]
        for text in (*words, *held, *(f"close {tile}" for tile in held), "deal 1", "deal up"):
            move = position.read_move(str(text))
            assert position._allows(move) == (move in position.legal_moves())


def test_the_number_of_players_may_come_from_numpy():
    import numpy as np

    assert Upturn(players=np.int64(3)).to_text() == Upturn(players=3).to_text()
