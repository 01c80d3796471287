"""The rules of tic-tac-toe, and the levels that teach them. The learner has the dark stones."""

from collections.abc import Sequence

from boxgames_core.core.course import Course, Diagram, Level, Question, Rule
from boxgames_core.games.tictactoe.advice import threats
from boxgames_core.games.tictactoe.rules import TicTacToe
from boxgames_core.text import Text

board = TicTacToe.from_text

CORNERS = (1, 3, 7, 9)
SEATS = (Text("ttt.dark"), Text("ttt.light"))
PLACE, FIRST, THREE, DRAW = "ttt.place", "ttt.first", "ttt.three", "ttt.draw"


def takes_a_corner(position: TicTacToe, moves: Sequence[int]) -> bool:
    return moves[-1] in CORNERS


def wins(position: TicTacToe, moves: Sequence[int]) -> bool:
    outcome = position.outcome()
    return outcome is not None and outcome.winners == (0,)


def blocks(position: TicTacToe, moves: Sequence[int]) -> bool:
    return not threats(position, seat=1)


def forks(position: TicTacToe, moves: Sequence[int]) -> bool:
    return len(threats(position, seat=0)) > 1 and blocks(position, moves)


def whose_turn(position: TicTacToe) -> Question:
    return Question(SEATS, SEATS[position.turn])


def how_it_ends(position: TicTacToe) -> Question:
    answers = (Text("ttt.answer.dark"), Text("ttt.answer.light"), Text("ttt.answer.draw"))
    outcome = position.outcome()
    assert outcome is not None
    return Question(answers, answers[outcome.winners[0]] if outcome.winners else answers[2])


def ending(
    name: str, rules: tuple[str, ...], before: str, move: str, marks: str = "", check: bool = False
) -> Level:
    """A level that shows a game's last move, and asks for the result."""
    question = how_it_ends(board(before).play(move))
    return Level(
        name, rules, board(before), question, (move,), needs=(THREE,), marks=(*marks,), check=check
    )


RULES = (
    Rule(PLACE, "printed", Diagram(board("X../.O./..."), move="3")),
    Rule(FIRST, "ruling", Diagram(board(".../.X./..."))),
    Rule(THREE, "printed", Diagram(board("O.X/.X./X.O"))),
    Rule(DRAW, "ruling", Diagram(board("XOX/XOO/OXX"))),
)

TWO_AND_ONE, TWO_EACH = board("X../.O./..X"), board(".XO/.X./.O.")

LEVELS = (
    Level("place", (PLACE,), board("O../.X./..."), takes_a_corner, marks=(*"379",)),
    Level("turns", (FIRST, PLACE), TWO_AND_ONE, whose_turn(TWO_AND_ONE), marks=(*"159",)),
    Level("row", (THREE,), board("O../XX./..O"), wins, needs=(PLACE,), marks=(*"45",)),
    Level("column", (THREE,), board("OX./..O/.X."), wins, needs=(PLACE,), marks=(*"28",)),
    Level("diagonal", (THREE,), board(".OX/.XO/..."), wins, needs=(PLACE,), marks=(*"35",)),
    Level("block", (THREE,), board("..X/X../O.O"), blocks, needs=(THREE,), marks=(*"79",)),
    ending("draw", (DRAW,), "XOX/XOO/OX.", "9"),
    ending("ninth", (THREE, DRAW), "XOO/XOX/.XO", "7", marks="147"),
    Level("fork", (THREE,), board("XO./.X./..O"), forks, needs=(THREE,), marks=(*"15",)),
    Level("check-turn", (FIRST, PLACE), TWO_EACH, whose_turn(TWO_EACH), check=True),
    Level("check-win", (THREE,), board("XOO/..X/.OX"), wins, marks=(*"19",), check=True),
    Level("check-block", (THREE,), board("X.O/.OX/..."), blocks, marks=(*"35",), check=True),
    ending("check-end", (DRAW, THREE), "OXO/OXX/.OX", "7", check=True),
)

GUIDE = {
    "setup": Diagram(TicTacToe()),
    "play": Diagram(board("O../.X./..."), move="3"),
    "win": Diagram(board("OOX/.X./X..")),
    "draw": Diagram(board("XOX/XOO/OXX")),
}

COURSE = Course(RULES, LEVELS, GUIDE, guide_rules={"play": [FIRST], "draw": [DRAW]})
