"""A lesson's boards: what the notebook hears of them, and what the browser keeps."""

import json
from pathlib import Path

import pytest

from boxgames_core import Backgammon, Record, Solitaire, TicTacToe, learn, play
from boxgames_core.app.notebook import kept
from boxgames_core.app.notebook.notebook_box import MIME, NotebookBox
from boxgames_core.app.notebook.opening import CourseOpening, GameOpening
from boxgames_core.games import GAMES
from boxgames_core.widgets.board import kept_board
from tests.driving import SHORT, Visit, solve
from tests.homemade import Endless, Nim

SAMPLE = (Path(__file__).parent / "samples/board-1.json").read_text(encoding="utf-8")


def machine(view, moves, rng):
    return moves[0]


AGAINST_MACHINE = GameOpening(Record(TicTacToe()), (machine, "person"))


class Reader(Visit):
    """One load of a lesson's page. `kept` stands for the board's place in the browser."""

    def __init__(self, opening=AGAINST_MACHINE, kept="", **options):
        self.stored, self.kept, self.box = {}, kept, NotebookBox(opening, "en")
        self.box.keep("lesson", "board")
        self.send(do="hello", kept=kept, **options)

    def _keep(self):
        super()._keep()
        self.kept = self.state["kept"]["text"] or self.kept

    def reloaded(self, **options):
        return Reader(self.box.opening, self.kept, **options)

    def lose(self):
        """The machine takes 1, 2 and 3."""
        return self.tap("5", "9")

    @property
    def finished(self):
        return [record.moves for record in self.box.finished]


LOST = (1, 5, 2, 9, 3)


@pytest.mark.parametrize("start", [*SHORT.values(), Backgammon(), Nim()], ids=lambda p: p.game)
def test_a_game_comes_back_with_its_luck_and_what_was_undone(start):
    reader = Reader(GameOpening(Record(start)))
    reader.make(reader.position.legal_moves()[0])
    again = reader.reloaded()
    assert again.table == reader.table and again.table.record.length
    if reader.can("undo"):
        assert reader.press("undo").reloaded().press("redo").table.record == again.table.record


def test_a_board_that_is_only_looked_at_stores_nothing():
    assert Reader(GameOpening(Record(Backgammon()))).kept == ""


def test_a_game_counts_once_whatever_is_done_with_it():
    reader = Reader().lose()
    reader.press("review", "next", "next", "next", "next", "next", "previous", "resume")
    reader.press("undo", "redo", "undo").tap("8")
    reader = reader.press("undo").reloaded().tap("7")
    reader.press("review", "next", "next", "next", "play-on").tap("9")
    assert reader.page.state == "over" and reader.finished == [LOST]
    assert reader.reloaded().press("again").lose().reloaded().finished == [LOST, LOST]


def test_the_oldest_finished_games_make_room(monkeypatch):
    reader = Reader().tap("9", "8").press("again").lose()
    monkeypatch.setattr(kept, "MOST_FINISHED", len(reader.table.record.to_text()))
    assert reader.press("again").reloaded().finished == [LOST]


def test_the_notebook_hears_of_kept_games_before_its_bot_is_asked():
    board = kept_board(play(TicTacToe(), seats=[machine, "person"]), "lesson", "board")
    heard = []
    board._runner._start = lambda job: heard.append("job")
    board.observe(lambda change: heard.append(len(change.new)), "finished")
    text = Reader().lose().press("again", settle=False).kept
    board._receive(board, {"do": "hello", "kept": text}, [])
    assert heard == [1, "job"]


@pytest.mark.parametrize(
    "steps",
    [
        ("new", "seat0=2", "seat0=bot", "start"),
        ("new", "seat0=person", "start", "new", "seat0=bot", "play-on"),
        ("review", "play-on"),
        ("menu", "learn", "menu", "play"),
    ],
)
def test_a_notebooks_bot_keeps_its_seat(steps):
    assert Reader().lose().press(*steps).reloaded().table.seats == (machine, "person")


def test_a_notebooks_bot_plays_a_position_that_is_opened_or_set_up():
    reader = Reader().send(do="text", data="X../.O./...")
    assert reader.table.seats[0] is machine and reader.table.record.moves == (2,)
    reader = Reader(GameOpening(Record(SHORT["solitaire"]), (machine,))).press("new", "edit")
    reader.press("clear").tap("d2", "d3").press("study", "play-it", "start")
    assert reader.table.seats == (machine,) and reader.table.record.start.pegs == {"d2", "d3"}


def test_figures_keep_their_position_beside_an_editor_or_another_game():
    board = play(start := Solitaire.arrange("d2 d3 d5"))
    for message in (
        {"do": "press", "name": "new"},
        {"do": "press", "name": "edit"},
        {"do": "text", "data": Record(TicTacToe()).to_text()},
    ):
        board._receive(board, message, [])
        assert board.position == board.record.position == start
    assert board._box.record.position == TicTacToe()


def test_a_review_and_an_editor_come_back():
    assert Reader().lose().press("review", "next").reloaded().box.record.moves == (1,)
    editing = Reader(GameOpening(Record(Solitaire()))).press("new", "edit").tap("d2")
    assert editing.reloaded().box.screen.position == editing.box.screen.position != Solitaire()


@pytest.mark.parametrize("game", GAMES)
def test_a_solved_level_stays_solved(game):
    for level in GAMES[game].course.levels:
        reader = solve(Reader(CourseOpening(GAMES[game], level)))
        again = reader.reloaded()
        assert (again.note, again.position) == (reader.note, reader.position), level.name
        assert again.page.note.tone == "good"


@pytest.mark.parametrize(
    "changed",
    [
        GameOpening(Record(TicTacToe()).play(7), (machine, "person")),
        GameOpening(Record(TicTacToe()), ("person", "person")),
    ],
)
def test_a_kept_game_is_not_put_on_a_board_that_the_teacher_has_changed(changed):
    reader = Reader(changed, Reader().lose().kept)
    assert reader.box.record == changed.record and not reader.finished and not reader.note


def test_a_board_follows_another_tab_and_starts_afresh():
    reader = Reader().send(do="kept", kept=Reader().lose().kept)
    assert reader.finished == [LOST] and reader.page.state == "over"
    reader.send(do="kept", kept="")
    assert reader.table.record.moves == (1,) and not reader.finished
    assert reader.state["kept"]["text"] is None


def test_version_1_opens():
    reader = Reader(kept=SAMPLE)
    assert reader.finished == [LOST] and reader.table.points == (1, 0)
    assert (reader.table.seats, reader.table.record.moves) == ((machine, "person"), (1, 7, 2))


@pytest.mark.parametrize(
    "change",
    [{"version": 2}, {"table": 7}, {"bots": [5]}, {"finished": ["x"]}, {"level": 3}, {"bots": 1}],
)
def test_a_kept_game_that_cannot_be_read_gives_way_to_a_new_one(change):
    reader = Reader(kept=json.dumps(json.loads(SAMPLE) | change))
    assert reader.note.startswith("The game that you had") and not reader.finished
    assert reader.lose().finished == [LOST]


def test_boards_without_an_id_do_not_share_a_place():
    boards = [kept_board(play(Solitaire()), "unnamed", None) for _ in range(2)]
    assert boards[0].page["kept"]["id"] != boards[1].page["kept"]["id"]


def test_a_stored_output_makes_the_board_again_unless_it_needs_its_notebook():
    def again(board):
        described = kept_board(board, "lesson", "board")._repr_mimebundle_()[0][MIME]
        return NotebookBox.from_described(json.loads(json.dumps(described)))

    for board in play(Record(TicTacToe()).play(5), "de", [2, "person"]), learn("bg.hit"):
        assert again(board).page() == board.page
    own = play(Record(Nim()).play(3), "de", [2, "person"])
    assert again(own).page()["html"] == own.page["html"]
    for board in play(TicTacToe(), seats=[machine, 1]), play(Endless()):
        with pytest.raises(LookupError):
            again(board)
