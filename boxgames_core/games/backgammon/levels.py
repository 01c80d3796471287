"""Backgammon's rules, and the levels that teach them. The learner plays White."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from boxgames_core.core.course import Course, Diagram, Goal, Level, Question, Rule
from boxgames_core.games.backgammon.moves.checkers import (
    BAR,
    BLACK,
    OFF,
    WHITE,
    count,
    may_bear_off,
)
from boxgames_core.games.backgammon.rules import Backgammon
from boxgames_core.games.backgammon.words.narration import COLOURS
from boxgames_core.games.backgammon.words.occasions import rules_that_matter
from boxgames_core.text import Text

Side = Mapping[int, int]


def rolled(dice: str | None, white: Side, black: Side) -> Backgammon:
    """White has rolled. The cube stays in the box until its own levels."""
    return Backgammon.arrange(white, black, dice, cube=False)


def black_to_roll(position: Backgammon) -> Backgammon:
    return position._turn_of(BLACK)


# Goals


def white_has(number: int, point: int) -> Goal:
    return lambda position, _: count(position.checkers[WHITE], point) == number


def has_hit(position: Backgammon, _: Any) -> bool:
    return count(position.checkers[BLACK], BAR) > 0


def has_moved(position: Backgammon, _: Any) -> bool:
    """For the rules that leave just one play. Any other attempt is refused, with the reason."""
    return position.on_roll == BLACK


def stake_is(stake: int) -> Goal:
    return lambda position, _: position.stake == stake


def has_given_up(position: Backgammon, _: Any) -> bool:
    return position.outcome() is not None


# Questions, answered by the rules


def may_white_bear_off(position: Backgammon) -> Question:
    return Question.yes_or_no(may_bear_off(position.checkers[WHITE]))


def which_number(right: int, *numbers: int) -> Question:
    return Question([str(number) for number in numbers], str(right))


def points_won(position: Backgammon) -> int:
    outcome = position.outcome()
    assert outcome
    return outcome.points


def who_may_double(position: Backgammon) -> Question:
    answers = [*COLOURS, Text("bg.answer.both")]
    seats = [seat for seat in (WHITE, BLACK) if position._may_double(seat)]
    return Question(answers, answers[seats[0] if len(seats) == 1 else -1])


# Positions, each side in its own numbers

START = {24: 2, 13: 5, 8: 3, 6: 5}
BLACK_HOME = {6: 4, 5: 4, 4: 3, 3: 2, 2: 2}

OPENING = Backgammon(cube=False)
FIRST_MOVE = rolled("3-1", START, START)
BEHIND_A_WALL = rolled("6-3", START, {24: 2, 13: 3, 6: 4, 5: 2, 4: 2, 3: 2})
LONE_CHECKER = rolled("4-1", START, {24: 1, 16: 1, 13: 5, 8: 3, 6: 5})
ON_THE_BAR = rolled("4-2", {BAR: 1, 13: 5, 8: 4, 6: 5}, {24: 2, 13: 4, 8: 3, 6: 5, 4: 1})
DOUBLES = rolled("3-3", START, START)
ONE_WAY = rolled("6-2", {24: 1, 8: 1, 6: 13}, {21: 2, 9: 3, 7: 3, 6: 4, 5: 3})
ONE_DIE = rolled("5-3", {24: 1, 3: 4, 2: 5, 1: 5}, {13: 4, 9: 4, 8: 4, 5: 3})
NEARLY_HOME = rolled("4-3", {9: 1, 6: 4, 5: 4, 4: 3, 2: 3}, BLACK_HOME)
ALL_HOME = rolled("5-3", {6: 4, 5: 4, 4: 3, 3: 2, 2: 2}, BLACK_HOME)
SMALL_DICE = rolled("4-1", {6: 4, 5: 3}, {5: 3, 4: 3, 2: 2})
LARGE_DIE = rolled("6-2", {4: 1, 2: 2, 1: 2}, {5: 2, 4: 2, 2: 2})
SENT_BACK = rolled("4-2", {22: 1, 4: 3, 3: 3, 2: 3}, {15: 1, 8: 2, 6: 4, 5: 4, 4: 4})
LAST_TWO = rolled("5-2", {5: 1, 2: 1}, {2: 1, 1: 1})
GAMMON = Backgammon.arrange({1: 1}, {9: 2, 6: 5, 5: 4, 4: 4}, "2-1", gammons=True).play("1/off")

NEW_CUBE = Backgammon.arrange(START, START)
AHEAD = Backgammon.arrange({3: 1, 2: 1}, {1: 1})
BEHIND = black_to_roll(Backgammon.arrange({1: 1}, {3: 1, 2: 1}))
HOPELESS = black_to_roll(Backgammon.arrange({6: 4, 5: 3}, {2: 1, 1: 2}))
OWNING = Backgammon.arrange({5: 1, 2: 1}, {1: 1}, stake=2, owner=WHITE)

CHECK_HIT = rolled("6-2", {BAR: 1, 13: 4, 8: 3, 6: 5, 5: 2}, {24: 2, 13: 4, 8: 1, 6: 4, 5: 2, 4: 2})
CHECK_HOME = rolled("6-1", {6: 1, 5: 5, 3: 4, 1: 5}, {21: 2, 9: 3, 6: 5, 5: 5})
CHECK_RACE = rolled("5-2", {7: 1, 5: 2, 3: 3}, {4: 3, 3: 3})
CHECK_CUBE = Backgammon.arrange({6: 2, 4: 3}, {5: 3, 3: 2}, stake=2, owner=BLACK)
CHECK_OFFER = black_to_roll(Backgammon.arrange({6: 3, 5: 2}, {3: 2, 2: 2}, stake=2, owner=BLACK))

RULES = (
    Rule("bg.setup", "sourced", Diagram(OPENING)),
    Rule("bg.opening", "sourced"),
    Rule("bg.move", "sourced", Diagram(rolled("5-4", START, START), "24/20 13/8")),
    Rule("bg.doubles", "sourced", Diagram(DOUBLES, "24/21(2) 13/10(2)")),
    Rule("bg.blocked", "sourced", Diagram(BEHIND_A_WALL, "24/15", ("22", "21", "20", "19"))),
    Rule("bg.hit", "sourced", Diagram(LONE_CHECKER, "24/23 13/9*")),
    Rule("bg.enter", "sourced", Diagram(ON_THE_BAR, "bar/23 13/9")),
    Rule("bg.use_all", "sourced", Diagram(ONE_WAY, "24/22 8/2")),
    Rule("bg.larger", "sourced", Diagram(ONE_DIE, "24/19")),
    Rule("bg.all_home", "printed", Diagram(NEARLY_HOME, marks=("9",))),
    Rule("bg.bear_off", "printed", Diagram(ALL_HOME, "5/off 3/off")),
    Rule("bg.overshoot", "printed", Diagram(rolled("6-1", {4: 1, 2: 1}, {2: 3}), "4/off 2/1")),
    Rule("bg.win", "printed"),
    Rule("bg.gammon", "sourced", Diagram(GAMMON)),
    Rule("cube.start", "printed", Diagram(NEW_CUBE, marks=("cube",))),
    Rule("cube.offer", "printed", Diagram(AHEAD.play("double"))),
    Rule("cube.answer", "printed"),
    Rule("cube.owner", "printed", Diagram(OWNING, marks=("cube",))),
    Rule("cube.limits", "ruling"),
)

_MOVE, _HOME, _CUBE = ("bg.move",), ("bg.all_home", "bg.bear_off"), ("cube.start", "cube.offer")

SHORT_PATH = (
    Level("move", ("bg.move", "bg.setup"), FIRST_MOVE, white_has(2, 5), marks=("8", "6", "5")),
    Level("blocked", ("bg.blocked",), BEHIND_A_WALL, white_has(1, 24), needs=_MOVE, marks=("18",)),
    Level("hit", ("bg.hit",), LONE_CHECKER, has_hit, needs=_MOVE, marks=("9",)),
    Level("enter", ("bg.enter",), ON_THE_BAR, has_hit, needs=("bg.hit",), marks=("21",)),
    Level("all-home", ("bg.all_home",), NEARLY_HOME, may_white_bear_off(NEARLY_HOME), marks=("9",)),
    Level(
        "bear-off",
        ("bg.bear_off",),
        ALL_HOME,
        white_has(2, OFF),
        needs=("bg.all_home",),
        marks=("5", "3"),
    ),
)

MOVING = (
    Level("both-dice", _MOVE, rolled("6-4", START, START), white_has(1, 14), marks=("24", "14")),
    Level("doubles", ("bg.doubles",), DOUBLES, white_has(2, 7), needs=_MOVE, marks=("13", "7")),
    Level("use-all", ("bg.use_all",), ONE_WAY, has_moved, needs=("bg.blocked",), marks=("8", "24")),
    Level("larger", ("bg.larger",), ONE_DIE, has_moved, needs=("bg.use_all",), marks=("19",)),
    Level(
        "opening",
        ("bg.opening",),
        OPENING,
        Question(COLOURS, COLOURS[OPENING.play("2-5").on_roll]),
    ),
)

BEARING_OFF = (
    Level("small-dice", ("bg.bear_off",), SMALL_DICE, white_has(9, OFF), needs=_HOME, marks=("5",)),
    Level("overshoot", ("bg.overshoot",), LARGE_DIE, white_has(12, OFF), needs=_HOME, marks=("4",)),
    Level(
        "sent-back",
        ("bg.all_home",),
        SENT_BACK,
        may_white_bear_off(SENT_BACK),
        needs=("bg.enter", *_HOME),
        marks=("22",),
    ),
    Level("win", ("bg.win",), LAST_TWO, white_has(15, OFF), needs=_HOME, marks=("5", "2")),
)

DOUBLING = (
    Level("stake", ("cube.start",), NEW_CUBE, which_number(NEW_CUBE.stake, 1, 2, 64)),
    Level("double", ("cube.offer",), AHEAD, stake_is(2), ("take",), needs=("cube.start",)),
    Level("take", ("cube.answer",), BEHIND, stake_is(2), ("double",), needs=_CUBE),
    Level("give-up", ("cube.answer",), HOPELESS, has_given_up, ("double",), needs=_CUBE),
    Level("redouble", ("cube.owner",), OWNING, stake_is(4), ("take",), needs=("cube.answer",)),
    Level(
        "gammon",
        ("bg.gammon",),
        GAMMON,
        which_number(points_won(GAMMON), 1, 2, 3),
        needs=("bg.win", "cube.start"),
    ),
)

CHECKS = (
    Level("check-hit", ("bg.enter", "bg.hit", "bg.blocked"), CHECK_HIT, has_hit, marks=("17",)),
    Level(
        "check-home",
        ("bg.all_home",),
        CHECK_HOME,
        may_white_bear_off(CHECK_HOME),
        marks=("6", "5", "3", "1"),
    ),
    Level("check-off", _HOME, CHECK_RACE, white_has(10, OFF), marks=("7",)),
    Level("check-owner", ("cube.owner",), CHECK_CUBE, who_may_double(CHECK_CUBE), marks=("cube",)),
    Level(
        "check-stake",
        ("cube.answer",),
        CHECK_OFFER,
        which_number(points_won(CHECK_OFFER.play("double").play("drop")), 1, 2, 4),
        script=("double",),
    ),
)

COURSE = Course(
    RULES,
    (
        *SHORT_PATH,
        *MOVING,
        *BEARING_OFF,
        *DOUBLING,
        *(replace(level, check=True) for level in CHECKS),
    ),
    guide={
        "box": None,
        "setup": Diagram(Backgammon()),
        "way": Diagram(rolled("6-5", START, START), "24/18 8/3"),
        "start": None,
        "turn": Diagram(LONE_CHECKER, "24/23 13/9*"),
        "finish": Diagram(ALL_HOME, "5/off 3/off"),
        "cube": Diagram(OWNING, marks=("cube",)),
    },
    short_path=len(SHORT_PATH),
    comes_up=rules_that_matter,
    needs_no_level={
        "cube.limits": "The board offers no double before the opening roll, in answer to a double "
        "or past 4096, and says why to a player who touches the cube."
    },
)
