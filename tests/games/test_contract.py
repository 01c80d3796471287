"""What our four games promise: the contract of every game, and some things beyond it."""

import itertools
import pickle
from collections import Counter
from dataclasses import FrozenInstanceError, fields
from random import Random

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from boxgames_core import (
    CHANCE,
    Backgammon,
    IllegalMove,
    InvalidText,
    Record,
    Solitaire,
    TicTacToe,
    Upturn,
    advise,
    bots,
)
from boxgames_core.games import GAMES
from boxgames_core.games.upturn.tiles import full_box, in_order
from boxgames_core.testing import check_game

STARTS = {
    "tictactoe": [TicTacToe()],
    "solitaire": [Solitaire()],
    "backgammon": [Backgammon(), Backgammon(gammons=True), Backgammon(cube=False)],
    "upturn": [Upturn(2), Upturn(3), Upturn(4), Upturn(2, row_goes_on=True)],
}


def stones(before, after):
    changed = [(a, b) for a, b in zip(before.fields, after.fields, strict=True) if a != b]
    assert changed == [(".", "XO"[before.turn])]


def pegs(before, after):
    assert len(before.pegs - after.pegs) == 2
    assert len(after.pegs - before.pegs) == 1


def checkers(before, after):
    for player in (0, 1):
        borne_off = sum(before.checkers[player]) - sum(after.checkers[player])
        assert min(after.checkers[player]) >= 0
        assert 0 <= borne_off <= (4 if player == before.turn else 0)
        assert not borne_off or not any(after.checkers[player][6:])
    white, black = after.checkers
    assert not any(white[point] and black[23 - point] for point in range(24))


def tiles(before, after):
    everywhere = sum(after.racks, after.pool + after.row + after.closed)
    assert Counter(everywhere) == Counter(full_box(after.numbers))
    assert len(everywhere) == 106


PIECES = {"tictactoe": stones, "solitaire": pegs, "backgammon": checkers, "upturn": tiles}

HOLE = st.from_regex("[a-g][1-7]", fullmatch=True)
HOP = st.tuples(st.integers(1, 25), st.integers(1, 6)).map(
    lambda h: f"{h[0]}/{max(h[0] - h[1], 0)}"
)
TILE = st.integers(1, 99).map(str) | st.sampled_from(
    ["up", "down", "updown", "skip", "doubleskip", "joker"]
)
STRANGERS = {
    "tictactoe": st.integers(0, 10).map(str),
    "solitaire": st.tuples(HOLE, HOLE).map("-".join),
    "backgammon": st.lists(HOP, min_size=1, max_size=4).map(" ".join)
    | st.sampled_from(["roll", "double", "take", "drop", "no move", "3-1", "4-4"]),
    "upturn": TILE
    | st.builds("{} {}".format, st.sampled_from(["close", "deal"]), TILE)
    | st.sampled_from(["draw", "keep", "give 0", "give 1", "give 3"]),
}
"""Well-formed moves, most of them illegal. Upturn's `penalty` is the one exception to the list."""

every_game = pytest.mark.parametrize("game", STARTS)
few = settings(max_examples=12)


def random_game(start, seed, length=250):
    rng, record = Random(seed), Record(start)
    bot = rng.choice([bots.random, bots.eager, bots.eager])
    for _ in range(length):
        if not (moves := record.position.legal_moves()):
            break
        record = record.play(bot(record.position, moves, rng))
    return record


def records(game):
    return st.builds(random_game, st.sampled_from(STARTS[game]), st.integers(0, 2**32))


def some_positions(record, count=6):
    """The first, the last, and some between."""
    return [*record.positions[:: len(record.positions) // count + 1], record.position]


def test_no_game_is_left_out():
    assert STARTS.keys() == PIECES.keys() == STRANGERS.keys()
    assert STARTS.keys() == {game.name for game in GAMES.values() if game.is_ours}


@every_game
def test_the_contract_of_every_game(game):
    for start in (game, *STARTS[game][1:]):
        check_game(start, games=3)


@every_game
@few
@given(st.data())
def test_pieces_are_conserved(game, data):
    positions = data.draw(records(game)).positions
    for before, after in itertools.pairwise(positions):
        PIECES[game](before, after)


@every_game
@few
@given(st.data())
def test_listed_moves_play_as_objects_and_as_notation(game, data):
    for position in some_positions(data.draw(records(game)), 4):
        moves, text = position.legal_moves(), position.to_text()
        assert len(set(moves)) == len({str(move) for move in moves}) == len(moves)
        for move in moves[:: len(moves) // 12 + 1]:
            after = position.play(move)
            PIECES[game](position, after)
            assert after == position.play(str(move)) == position.play(f" {move} ".upper())
            assert Record(position).play(str(move)).moves == (move,)
        assert position.to_text() == text


@every_game
@few
@given(st.data())
def test_unlisted_moves_are_refused_with_a_reason(game, data):
    record = data.draw(records(game))
    strangers = data.draw(st.lists(STRANGERS[game] | st.text(max_size=8), min_size=8, max_size=8))
    for position in some_positions(record, 4):
        listed, text = position.legal_moves(), position.to_text()
        for move in [*strangers, *record.moves[-6:], None, "", 3.5]:
            try:
                after = position.play(move)
            except (IllegalMove, InvalidText) as error:
                assert error.explain("en") != error.explain("de")
                assert position.to_text() == text
            else:
                assert any(after == position.play(legal) for legal in listed)


@every_game
@few
@given(st.data())
def test_a_game_is_over_exactly_when_no_move_is_left(game, data):
    for position in some_positions(data.draw(records(game))):
        outcome = position.outcome()
        assert bool(outcome) != bool(position.legal_moves())
        assert set(outcome.winners if outcome else [position.turn]) <= {
            CHANCE,
            *range(position.players),
        }
        if outcome or position.turn == CHANCE:
            assert not advise(position)


@every_game
@few
@given(st.data())
def test_text_round_trips(game, data):
    record = data.draw(records(game))
    again = Record.from_text(record.to_text())
    assert again == record and again.position == record.position
    for position in some_positions(record, 12):
        text = position.to_text()
        copy = type(position).from_text(text)
        assert "\n" not in text
        assert copy == position == pickle.loads(pickle.dumps(position))
        assert hash(copy) == hash(position)
        assert copy.legal_moves() == position.legal_moves()
        assert Record.from_text(text) == Record(position)


@every_game
@given(st.data())
def test_damaged_text_is_refused_or_is_a_position(game, data):
    position = random_game(STARTS[game][0], 1, data.draw(st.integers(0, 30))).position
    text = position.to_text()
    cut = data.draw(st.integers(0, len(text)))
    text = text[:cut] + data.draw(st.text("oOX.019/:; é", max_size=2)) + text[cut + 1 :]
    try:
        read = type(position).from_text(text)
    except InvalidText as error:
        assert error.explain("en") != error.explain("de")
    else:
        assert type(position).from_text(read.to_text()) == read


@every_game
def test_positions_are_frozen(game):
    position = STARTS[game][0]
    with pytest.raises(FrozenInstanceError):
        setattr(position, fields(position)[0].name, None)


@every_game
@few
@given(st.data())
def test_chances_sum_to_one(game, data):
    for position in some_positions(data.draw(records(game)), 12):
        chances = dict(position.chances())
        if position.turn != CHANCE or position.outcome():
            assert not chances
            continue
        assert sum(chances.values()) == 1 and min(chances.values()) > 0
        assert chances.keys() == set(position.legal_moves())
        reached = 0
        for move, probability in list(chances.items())[:25]:
            assert position._chance_move(float(reached + probability / 2)) == move
            reached += probability
        assert position._chance_move(1 - 2**-53) in chances


def with_other_secrets(position, seat, rng):
    """The same to that player, but with the tiles that they cannot see dealt anew."""
    hidden = list(position.view(seat).unseen)
    rng.shuffle(hidden)
    racks = tuple(
        rack if other == seat else in_order(hidden.pop() for _ in rack)
        for other, rack in enumerate(position.racks)
    )
    return position._with(racks=racks, pool=in_order(hidden))


@every_game
@few
@given(st.data())
def test_views_hide_what_they_must(game, data):
    record = data.draw(records(game))
    assume(record.moves)
    for position in some_positions(record):
        for seat in range(position.players):
            view = position.view(seat)
            if seat == position.turn:
                assert view.legal_moves() == position.legal_moves()
            if game != "upturn":
                assert view == position
                continue
            other = with_other_secrets(position, seat, Random(seat))
            assert view.rack == position.racks[seat]
            assert vars(view) == vars(other.view(seat)) and repr(view) == repr(other.view(seat))
            if seat == position.turn:
                assert advise(position) == advise(other) == advise(view)
