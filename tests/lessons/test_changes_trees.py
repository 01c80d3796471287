"""A teacher changes a line in a lesson on trees or learning, and all below it follows."""

import pytest

from boxgames_core import Solitaire
from tests.driving import Visit
from tests.lessons.running import Run


def test_tictactoe_follows_other_positions_and_numbers():
    changes = {
        '"..X/OOX/X.O"': '"XOX/XO./..."',
        "length = 3": "length = 6",
        "second = [+1, +1, -1], [0, +1, 0]": "second = [+1, +1], [0, -1]",
        "field = 1": "field = 5",
        "my_order = (2, 4, 6, 8, 1, 3, 7, 9, 5)": "my_order = CENTRE_FIRST",
        '"X../.O./..X"': '"XX./.O./..."',
        '".X./XOO/OX."': '"XOX/OXO/..."',
        '"X../.O./O.X"': '"XO./.X./..O"',
    }
    run = Run("tictactoe-tree", *changes.items())
    assert not run.lacks(
        "| 8 | 0 | 1 | −1 |",
        "has the value −1: without a mistake, Light wins.",
        "paths of length 6",
        "fewer than 9 · 8 · 7 · 6 · 5 · 4 = 60,480",
        "Light can reach +1 and +1.",
        "opened on field 5",
        "hold the draw: 1, 3, 7 and 9",
        "Best: field 7, field 8 and field 9. Dark wins.",
        "No move is better than field 4. It threatens a line on 6 and 7",
        "✓ Right in all 5",
    )
    assert "of the 14 nodes" not in run.words
    assert run.accepted("paths", "504", "60480", "54720") == ["54720"]
    assert run.accepted("two-moves", "−1", "0", "+1") == ["+1"]
    assert run.accepted("safe-replies", "1", "4") == ["4"]
    assert run.accepted("trap", "3", "4", "6") == ["3"]
    assert not run.unlike_the_pupils_copy()


def test_tictactoe_takes_a_finished_example():
    run = Run(
        "tictactoe-tree", ('"..X/OOX/X.O"', '"XXX/OO./..."'), folder="de", until="def draw_search"
    )
    assert not run.lacks("den Wert +1: Ohne Fehler gewinnt Dunkel.")


PUZZLE = 'puzzle = PUZZLES["plus"]'
EMPTY = Solitaire.arrange("")
FEW_GAMES = "GAMES = 500", "GAMES = 1"


def test_solitaire_follows_another_puzzle_and_other_exercises():
    changes = {
        PUZZLE: 'puzzle = PUZZLES["cross"]',
        "SEED = 1": "SEED = 2",
        "left = 7": "left = 1",
        'tiny = Solitaire.arrange("d2 c4 c5 b3")': 'tiny = Solitaire.arrange("d2 e3 f3")',
        'shape = PUZZLES["cross"]': 'shape = PUZZLES["plus"]',
        '"c3 d4 e5"': '"d2 d3"',
        'to_draw = Solitaire.arrange("d2 e3 f3")': 'to_draw = Solitaire.arrange("d1 d2")',
        '"a3 b3 f5 g5 c7 d7"': '"a3 b3 f5 g5"',
    }
    run = Run("solitaire-search", *changes.items(), FEW_GAMES)
    ((lost, stuck),) = run.names["games"]
    assert (lost, stuck) != (10, 24)  # as with the first seed
    assert not run.lacks(
        f"Jump {lost} (",
        f"lost after {lost}.0 jumps, stuck after {stuck}.0",
        "Step 30:",
        "| 33 | 19 | 2 |",
        "turns up at step 15.",
        "of 33 nodes are left",
        "that gives 1.56%",
        "32 − 1 = 31",
        "add up: 1/2 · 1/2.",
        "A is winnable: d2-d4.",
        "| d1-d3 | × | 1 |",
        "1, 2 and 2, or 5 in all. Different positions: 4.",
    )
    assert run.accepted("jumps-made", "25", "31") == ["31"]
    assert run.accepted("tiny-tree", "7", "5") == ["5"]
    assert run.accepted("tiny-chance", "1/8", "1/4") == ["1/4"]
    assert run.accepted("images", "4", "1") == ["1"]
    assert not run.unlike_the_pupils_copy()

    assert [run.figure(run.names["draw_own"], position=p) for p in (Solitaire(), EMPTY)] == [
        "Winnable. Nodes in its tree: more than 1000",
        "Lost. Nodes in its tree: 1",
    ]


@pytest.mark.parametrize(
    ("puzzle", "phrases"),
    [
        ("Solitaire()", ["Baum ist zu groß", "keine Lösung", "Im Anfang des Baums"]),
        ('Solitaire.arrange("")', ["| 1 | 1 | 0 |", "keine Lösung", "nur aus der Wurzel"]),
        ('Solitaire.arrange("d4")', ["| 1 | 0 | 1 |", "in Schritt 1 auf", "das 100,00 %"]),
    ],
    ids=["huge", "impossible", "finished"],
)
def test_solitaire_takes_any_puzzle(puzzle, phrases):
    changes = (PUZZLE, f"puzzle = {puzzle}"), ("ROOM = 20_000", "ROOM = 200"), FEW_GAMES
    assert not Run("solitaire-search", *changes, folder="de", until="once_in =").lacks(*phrases)


def test_the_machine_follows_other_beads_and_rewards():
    changes = {
        "BEADS = 4": "BEADS = 2",
        "{+1: 3, 0: 1, -1: -1}": "{+1: 5, 0: -1, -1: 2}",
        "GAMES = 500": "GAMES = 260",
        "LONG = 10_000": "LONG = 400",
        "= 2, 1, 9": "= 2, 1, 1",
    }
    run = Run("learning-machine", *changes.items())
    results = run.names["results"]
    assert not run.lacks(
        "2 of each to begin with",
        "by +5 if it has won, by −1 for a draw, and by +2 if it has lost",
        "partner for 260 games",
        f"at first {results[:25].count(-1)}, now {results[225:250].count(-1)}",
        f"Of its last 100 games, it lost {results[-100:].count(-1)}.",
        "it has not learned to hold the draw",
        "It has not learned to block.",
        "12 for the corner, 2 for the edge and 6 for the centre",
        "of the last tenth of 400 games",
        "| 4: centre, won | 1 | 4 | 12 | 12/17 |",
        "then 11/15 = 73%",
    )
    assert run.accepted("one-box", "3/4", "1/4") == ["1/4"]
    assert run.accepted("fifth-game", "10/16", "12/20") == ["12/20"]
    assert run.accepted("mean-reward", "0", "2.3") == ["2.3"]
    assert not run.unlike_the_pupils_copy()


def test_the_machine_follows_another_seed():
    runs = [
        Run("learning-machine", ("SEED = 0", f"SEED = {seed}"), folder="de", until="verdict=")
        for seed in (0, 1)
    ]
    assert runs[0].names["results"] != runs[1].names["results"]
    for run in runs:
        lost = run.names["results"][-100:].count(-1)
        assert not run.lacks(f"hat sie {lost} verloren", "sie lernt, das Unentschieden zu halten")


class Player(Visit):
    """Plays on a notebook's own board, and tells the notebook as the widget would."""

    def __init__(self, board, kept=""):
        self.stored, self.board, self.box = {}, board, board._box
        self.send(do="hello", kept=kept)

    def _keep(self):
        super()._keep()
        self.board._show(self.state)

    def finish(self):
        while moves := self.position.legal_moves():
            self.tap(str(moves[0]))
        return self


def test_the_machine_learns_a_game_once_through_review_undo_and_reload():
    def opened(kept=""):
        change = "{+1: 3, 0: 1, -1: -1}", "{+1: 5, 0: 5, -1: 5}"  # whatever the luck
        run = Run("learning-machine", change, until="def draw_first_box", live=True)
        return run, Player(run.shown[-1].children[0].children[0], kept)

    run, player = opened()
    player.finish().press("review", "next", "previous", "resume", "undo").finish()
    assert not run.lacks("The favourite move has 9 of the 17 beads")
    run, player = opened(player.state["kept"]["text"])
    assert not run.lacks("has 9 of the 17 beads")
    player.press("again").finish()
    assert not run.lacks("of the 22 beads")
    assert "Machine" in player.state["html"]
