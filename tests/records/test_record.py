import pickle
from dataclasses import FrozenInstanceError, replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boxgames_core import Backgammon, IllegalMove, Record, Solitaire, TicTacToe, Upturn
from boxgames_core.core.luck import luck
from boxgames_core.core.position import Outcome

GAME = Record(TicTacToe(), ["Ada", "Ben"]).play(5).play("1").play(" 9 ")
RESIGNED = Outcome((1,), 1, "resigned")


def test_a_record_holds_moves_and_positions():
    assert GAME.moves == (5, 1, 9)
    assert GAME.start == TicTacToe()
    assert [position.to_text() for position in GAME.positions[2:]] == ["O../.X./...", "O../.X./..X"]
    assert GAME.players == ("Ada", "Ben")


def test_records_never_change():
    with pytest.raises(FrozenInstanceError):
        GAME.position = TicTacToe()
    with pytest.raises(IllegalMove):
        GAME.play(5)
    assert (GAME.play(2).moves[-1], GAME.play(3).moves[-1], len(GAME.moves)) == (2, 3, 3)


@pytest.mark.parametrize("count", range(-5, 6))
def test_upto_is_like_a_slice(count):
    shorter = GAME.upto(count)
    assert shorter.moves == GAME.moves[:count]
    assert shorter.position == GAME.positions[len(shorter.moves)]


def test_a_result_belongs_to_the_whole_game():
    resigned = replace(GAME, result=RESIGNED)
    assert resigned != GAME and resigned.moves == GAME.moves
    assert Record.from_text(resigned.to_text()).result == resigned.upto(3).result == RESIGNED
    assert resigned.upto(2).result is resigned.play(2).result is None


def test_a_missed_call_is_recorded():
    start = Upturn.arrange(row="20 40", racks=["41 63", "9"])
    record = Record(start).play("penalty 1").play("deal 1").play("deal up").play("deal 2").play(41)
    assert Record.from_text(record.to_text()) == record
    assert record.position.rack_sizes == (1, 4)


def test_a_very_long_record_can_be_compared_pickled_and_read():
    on_the_bar = {"bar": 1} | dict.fromkeys(range(1, 6), 2)
    record = Record(Backgammon.arrange(on_the_bar, on_the_bar, cube=False))
    for _ in range(600):  # deeper than Python recurses
        record = record.play("2-1").play("no move")
    assert pickle.loads(pickle.dumps(record)) == record == Record.from_text(record.to_text())
    assert hash(record) == hash(record.upto(1200))


@given(st.lists(st.text(st.characters(), max_size=12), min_size=2, max_size=2))
def test_any_names_stay_text(names):
    record = Record(Backgammon(gammons=True), names).play("3-1").play("8/5 6/5")
    for format in ("record", "mat"):
        assert Record.from_text(record.to_text(format).encode()) == record


@pytest.mark.parametrize(
    "name",
    [
        "<img src=x onerror=…>",
        'a"\nMoves:\r\n5',
        "End",
        " # ",
        "Wins 2 points",
        "1) 31:",
        "�",
        "Boxgames record 1",
        "Game 2",
        "Ada : 3",
        "\u2028\ufeff",
        "",
        "5 point match",
    ],
)
@pytest.mark.parametrize("file", ["game.txt", "game.MAT"])
def test_awkward_names_survive_a_file(name, file, tmp_path):
    record = Record(Backgammon(), [name, name]).play("1-3")
    record.save(tmp_path / file)
    assert Record.load(str(tmp_path / file)) == record


def test_a_failed_save_keeps_the_older_file(tmp_path, monkeypatch):
    path = tmp_path / "game.txt"
    GAME.save(path)

    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(OSError, match=r"No space.*game\.txt"):
        Record(Solitaire()).save(path)
    assert Record.load(path) == GAME
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "arguments", [(TicTacToe,), (TicTacToe(), "Ada"), (TicTacToe(), (), "1-0")]
)
def test_wrong_arguments_are_named(arguments):
    with pytest.raises(TypeError):
        Record(*arguments)


def test_luck_never_changes():
    assert [luck(1, 0), luck(1, 1), luck(2**48, 500)] == [
        0.5612366636494311,
        0.007972512833501089,
        0.7934349213064048,
    ]
    assert sum(luck(7, count) for count in range(4000)) / 4000 == pytest.approx(0.5, abs=0.02)


def test_a_numpy_number_is_recorded_as_the_move_that_it_names():
    import numpy as np

    record = Record(Upturn.arrange("20", ["40 41", "8 9"])).play(np.int64(40))
    assert record.moves[0].kind == "lay"
    assert Record.from_text(record.to_text()) == record
