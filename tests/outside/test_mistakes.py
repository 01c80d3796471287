"""A beginner's mistakes in a game's class are named, however the class is used."""

from dataclasses import replace
from random import Random

import pytest

from boxgames_core import CHANCE, Outcome, Record, advise, arena, bots, play, playout
from boxgames_core.testing import check_game
from tests.homemade import Nim, Pig, nim_cell

USES = {
    "advise": advise,
    "arena": lambda start: arena(start, [bots.strong, bots.random], games=2, progress=False),
    "check_game": check_game,
    "playout": lambda start: playout(start, Random(1)),
    "Record": lambda start: Record(start).play(3).play(3).play(3).play(1).play(1),
}
TURN, AFTER = "turn: int = 0", "return Nim(self.sticks - move, 1 - self.turn)"
AT_THE_START = [
    ("(frozen=True)", "", r"put @dataclass\(frozen=True\) above Nim"),
    ("@dataclass(frozen=True)", "", r"put @dataclass\(frozen=True\) above Nim"),
    ("(Position)", "", "such as Solitaire"),
    (TURN, f"{TURN}; log: list = field(default_factory=list)", "log is not .* Use a tuple"),
    (TURN, "player: int = 0", "turn is CHANCE or a seat from 0 to 1"),
    (TURN, "turn: str = 'X'", "turn is CHANCE or a seat from 0 to 1, not 'X'"),
    (TURN, "turn: int = CHANCE", r"chances\(\) must sum to 1"),
    ("return [", "[", r"legal_moves\(\) returns a list of moves, not None"),
    (AFTER, "pass", "must return the next position, not None"),
    (AFTER, "self.sticks -= move", "must not change self"),
    ("def outcome", "def result", "abstract method '?outcome"),
    ("def outcome", "@property\n    def outcome", "take away the @property"),
]
AT_THE_END = [
    ("Outcome(winners=(1 - self.turn,))", "None", "End the game, or add a pass"),
    ("Outcome(winners=(1 - self.turn,))", "1 - self.turn", r"outcome\(\) returns None or"),
    ("(1 - self.turn,)", "(1 - self.turn)", r"a tuple of seats, such as \(0,\)"),
    ("(1 - self.turn,)", "(2,)", "Winners are seats from 0 to 1"),
]


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(("right", "wrong", "message"), AT_THE_START + AT_THE_END)
def test_a_mistake_is_named(use, right, wrong, message):
    with pytest.raises(TypeError, match=message):
        USES[use](nim_cell(right, wrong)())


@pytest.mark.parametrize(("right", "wrong", "message"), AT_THE_START)
def test_no_board_opens_for_a_game_that_cannot_begin(right, wrong, message):
    with pytest.raises(TypeError, match=message):
        play(nim_cell(right, wrong)())


@pytest.mark.parametrize("use", [advise, check_game])
def test_a_die_hidden_in_after_is_found(use):
    rng = Random(1)

    class Lucky(Nim):
        def after(self, move):
            return replace(super().after(move), turn=rng.randrange(2))

    with pytest.raises(TypeError, match="Luck belongs to CHANCE"):
        use(Lucky())


def test_a_board_does_not_roll_for_ever():
    class Stuck(Pig):
        def after(self, move):
            return self

    with pytest.raises(TypeError, match="never takes the turn from CHANCE"):
        play(Stuck(turn=CHANCE))


def test_a_variant_that_turns_into_its_parent_is_found():
    class Misere(nim_cell()):
        def outcome(self):
            return None if self.sticks else Outcome(winners=(self.turn,))

    with pytest.raises(TypeError, match="returns a Nim, and so loses"):
        advise(Misere())


@pytest.mark.parametrize(
    ("method", "message"),
    [
        ("def legal_moves(self): return [1, 1]", "no two may be equal"),
        ("def to_text(self): return 'Nim()'", "must give the same position"),
        ("def play(self, move): return self.after(1)", "also as text"),
        ("def _repr_svg_(self): return '<svg>'", "well-formed SVG"),
        ("def _repr_svg_(self): return '<svg/>'", "needs a viewBox"),
        (
            """def _repr_svg_(self): return '<svg viewBox="0 0 9 9"><g data-move="1"/></svg>'""",
            "data-move belongs on a <rect>",
        ),
    ],
)
def test_the_contract_finds_what_playing_might_not(method, message):
    ending = "(1 - self.turn,))"
    with pytest.raises(TypeError, match=message):
        check_game(nim_cell(ending, f"{ending}\n    {method}")())
