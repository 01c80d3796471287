"""The course for peg solitaire. Its words are in the catalogue `solitaire-course`."""

from collections.abc import Sequence

from boxgames_core.core.course import Course, Diagram, Goal, Level, Question, Rule
from boxgames_core.games.solitaire.puzzles import PUZZLES
from boxgames_core.games.solitaire.rules import CENTRE, Jump, Solitaire

pegs = Solitaire.arrange


def won(position: Solitaire, jumps: Sequence[Jump] = ()) -> bool:
    return position.pegs == {CENTRE}


def lands_on(hole: str) -> Goal:
    return lambda position, jumps: hole in position.pegs


def empties(hole: str) -> Goal:
    return lambda position, jumps: hole not in position.pegs


def removes(hole: str) -> Goal:
    return lambda position, jumps: jumps[-1].over == hole


def centre_is_free_again(position: Solitaire, jumps: Sequence[Jump]) -> bool:
    return len(jumps) == 2 and CENTRE not in position.pegs


def can_jump(position: Solitaire, hole: str) -> Question:
    return Question.yes_or_no(any(jump.source == hole for jump in position.legal_moves()))


def is_over(position: Solitaire) -> Question:
    return Question.yes_or_no(position.outcome() is not None)


def how_many(right: int, choices: Sequence[int]) -> Question:
    return Question([str(choice) for choice in choices], str(right))


START = Solitaire()
SLANTED = pegs("c3 d4")
IN_A_ROW = pegs("a4 b4 c4")
OFF_CENTRE = pegs("d1")
STUCK = pegs("c1 e1 a4 d4 f5 d6")
NOT_STUCK = pegs("c1 d2 e3 a4 c4 g4 d5 c7 d7")
FEW_JUMPS = pegs("c3 d3 e4 f5 g5")

RULES = (
    Rule("sol.board", "sourced", Diagram(pegs(""))),
    Rule("sol.setup", "printed", Diagram(START)),
    Rule("sol.jump", "printed", Diagram(pegs("b4 c4"), "b4-d4")),
    Rule("sol.remove", "printed", Diagram(pegs("b4 c4").play("b4-d4"), marks=("c4",))),
    Rule("sol.goal", "printed", Diagram(pegs(CENTRE))),
    Rule("sol.stuck", "ruling", Diagram(STUCK)),
)

JUMP, BOTH = ("sol.jump",), ("sol.jump", "sol.remove")
ALL = tuple(rule.id for rule in RULES)

LEVELS = (
    Level("jump", JUMP, pegs("b4 c4 e5 e6"), lands_on(CENTRE), marks=("b4", CENTRE)),
    Level(
        "remove", ("sol.remove",), pegs("d4 d5 e4 e3"), removes(CENTRE), needs=JUMP, marks=(CENTRE,)
    ),
    Level("straight", JUMP, SLANTED, can_jump(SLANTED, "c3"), marks=("c3", "d4")),
    Level("just-one", JUMP, IN_A_ROW, can_jump(IN_A_ROW, "a4"), marks=("c4",)),
    Level("edge", ("sol.board",), pegs("f3 g3 c5 d5"), empties("g3"), needs=JUMP, marks=("g3",)),
    Level("centre", ("sol.goal",), pegs("d2 e3 f3"), won, moves=2, needs=BOTH),
    Level(
        "off-centre", ("sol.goal",), OFF_CENTRE, Question.yes_or_no(won(OFF_CENTRE)), marks=("d4",)
    ),
    Level("stuck", ("sol.stuck",), STUCK, is_over(STUCK), needs=JUMP),
    Level(
        "plan",
        ("sol.stuck", "sol.goal"),
        pegs("d2 c4 c5 b3"),
        won,
        moves=3,
        needs=(*BOTH, "sol.goal"),
    ),
    Level("setup", ("sol.setup",), START, how_many(len(START.pegs), (31, 32, 33)), marks=("d4",)),
    Level("opening", ("sol.setup", "sol.jump"), START, centre_is_free_again, moves=2, needs=BOTH),
    Level(
        "check-jumps",
        ("sol.jump", "sol.board"),
        FEW_JUMPS,
        how_many(len(FEW_JUMPS.legal_moves()), (2, 3, 4, 5)),
        needs=("sol.jump", "sol.board"),
        marks=tuple(jump.source for jump in FEW_JUMPS.legal_moves()),
        check=True,
    ),
    Level(
        "check-over",
        ("sol.stuck",),
        NOT_STUCK,
        is_over(NOT_STUCK),
        needs=("sol.jump", "sol.stuck"),
        marks=("c7", "e7"),
        check=True,
    ),
    Level(
        "check-win",
        ("sol.goal", "sol.remove"),
        PUZZLES["cross"],
        won,
        moves=len(PUZZLES["cross"].pegs) - 1,
        needs=ALL,
        check=True,
    ),
)

COURSE = Course(
    RULES,
    LEVELS,
    guide={
        "pieces": Diagram(pegs(""), marks=(CENTRE,)),
        "setup": Diagram(START),
        "play": Diagram(START, "d2-d4"),
        "end": Diagram(pegs(CENTRE)),
        "easier": Diagram(PUZZLES["cross"]),
    },
    guide_rules={"end": ["sol.stuck"]},
)
