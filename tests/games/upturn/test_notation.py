import pickle
from random import Random

import pytest

from boxgames_core import InvalidText, Upturn

EXAMPLE = "row: 54 63 71 updown; direction: down; racks: 4 22 36 doubleskip / 9 20; turn: 0"


def test_a_position_reads_plainly():
    assert Upturn.arrange("54 63 71 updown", ["doubleskip 36 4 22", [20, 9]]).to_text() == EXAMPLE


def test_every_position_comes_back_from_its_text(played):
    for position, move in played:
        assert Upturn.from_text(position.to_text()) == position
        assert move is None or position.read_move(str(move)) == move
    last = played[-1][0]
    assert eval(repr(last)) == pickle.loads(pickle.dumps(last)) == last


def test_a_position_as_people_type_it():
    typed = "\ufeffRow : 54, 63,71  Up & Down;\r\n RACKS: 04 22 36 Double Skip/9 20;\r\n"
    assert Upturn.from_text(typed) == Upturn.from_text(EXAMPLE)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        (" Close  22\r\n", "close 22"),
        ("close22", "close 22"),
        ("04", "4"),
        (36, "36"),
        ("Double-Skip", "doubleskip"),
        ("DRAW", "draw"),
    ],
)
def test_moves_as_people_type_them(typed, clean):
    position = Upturn.from_text(EXAMPLE)
    assert position.play(typed) == position.play(clean)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "position"),
        ("row: 20; row: 21; racks: 1 / 2", "position"),
        ("row: 20; racks: 1", "players"),
        ("row: 20; racks: 1 / 2 / 3 / 4 / 6", "players"),
        ("row: 20; racks: 1 / 100", "tile"),
        ("row: 20; racks: 1 / 50", "left_out"),
        ("row: 20; racks: 1 / 20", "too_many"),
        ("row: 20; racks: joker joker / joker", "too_many"),
        ("row: skip 20; racks: 1 / 2", "start"),
        ("racks: 1 / 2", "start"),
        ("row: 20 skip; racks: 1 / 2", "row"),
        ("row: 20 40 31; racks: 1 / 2", "row"),
        ("row: 20 40 up; racks: 1 / 2", "row"),
        ("row: 20 40; direction: down; racks: 1 / 2", "row"),
        ("row: 20 40; racks: 1 / -", "empty_rack"),
        ("row: 20 40; racks: 1 / 2; turn: 2", "seat"),
        ("row: 20 40; racks: 1 / 2; turn: -1", "count"),
        ("row: 20 40; racks: 1 / 2; direction: left", "choice"),
        ("row: 20 40; racks: 1 / 2; phase: extra", "part"),
        ("row: 20 40; racks: 1 / 2; phase: over", "part"),
        ("row: 20 44; racks: 1 / 2; phase: gifts", "part"),
        ("row: 20 40; racks: 1 / 2 3; to call: 1", "part"),
        ("row: 20 40; racks: 1 / 2; order: anticlockwise", "part"),
        ("racks: 1 / 2; phase: start", "part"),
    ],
)
def test_impossible_positions_name_the_cause(text, cause):
    with pytest.raises(InvalidText) as error:
        Upturn.from_text(text)
    assert error.value.text.key == f"up.invalid.{cause}"
    assert error.value.explain("de")


def test_spliced_texts_are_refused_or_can_be_played_on(played):
    rng, accepted = Random(2), 0
    for _ in range(1500):
        own, foreign = (rng.choice(played)[0].to_text().split("; ") for _ in range(2))
        own.pop(rng.randrange(len(own)))
        try:
            position = Upturn.from_text("; ".join([*own, rng.choice(foreign)]))
        except InvalidText:
            continue
        accepted += 1
        for _ in range(12):
            if not position.outcome():
                position = position.play(rng.choice(position.legal_moves()))
        assert Upturn.from_text(position.to_text()) == position
    assert accepted > 50
