"""The rules of Chomp, and the levels that teach them."""

from boxgames_core.authoring import Course, Diagram, Level, Question, Rule
from chomp.rules import Chomp

BITE, MOULDY = "chomp.bite", "chomp.mouldy"


def leaves(*rows):
    return lambda position, moves: position.rows == rows


COURSE = Course(
    rules=[
        Rule(BITE, "sourced", Diagram(Chomp().play("d2"))),
        Rule(MOULDY, "sourced", Diagram(Chomp((1, 0, 0)))),
    ],
    levels=[
        Level("bite", (BITE,), Chomp(), leaves(5, 3, 3)),
        Level("last", (MOULDY,), Chomp((4, 0, 0)), leaves(1, 0, 0)),
        Level("check", (MOULDY,), Chomp((1, 1, 0)), Question.yes_or_no(True), check=True),
    ],
)
