"""Upturn's rules and the levels that teach them. The words are in upturn-course.po."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from boxgames_core.core.course import Course, Diagram, Goal, Level, Question, Rule
from boxgames_core.games.upturn.position.moves import DEAL, DRAW, KEEP, Move
from boxgames_core.games.upturn.rules import Upturn
from boxgames_core.games.upturn.tiles import (
    ASCENDING,
    DESCENDING,
    JOKER,
    UNDECIDED,
    Tile,
    tile_name,
)
from boxgames_core.games.upturn.words.captions import SEATS
from boxgames_core.games.upturn.words.occasions import rules_that_matter
from boxgames_core.text import Text

Moves: TypeAlias = Sequence[Move]

YOU, OWL, FROG = range(3)
OTHER_RACKS = ("2 17 43 69 92", "6 27 51 73 94", "8 29 56 78 97")


def table(row: str, rack: str, players: int = 2) -> Upturn:
    """The learner's turn, against players whose tiles do not matter."""
    return Upturn.arrange(row, [rack, *OTHER_RACKS[: players - 1]])


def after(position: Upturn, *moves: str) -> Upturn:
    for move in moves:
        position = position.play(move)
    return position


def with_empty_pool(position: Upturn) -> Upturn:
    """As if all the pool's tiles had been laid in earlier rows."""
    return position._with(pool=(), closed=position.pool)


# Goals, and questions whose answers the rules work out


def lays_number(direction: int) -> Goal:
    """The learner's last move lays a number, and leaves the row going that way."""

    def goal(position: Upturn, moves: Moves) -> bool:
        return position.direction == direction and position.last_number in moves[-1].tiles

    return goal


def wins(position: Upturn, moves: Moves) -> bool:
    return not position.racks[YOU]


def has_one_tile(position: Upturn, moves: Moves) -> bool:
    return len(position.racks[YOU]) == 1


def who_is_next(position: Upturn, *moves: str) -> Question:
    answers = [Text("up.answer.me"), *SEATS[1 : position.players]]
    return Question(answers, answers[after(position, *moves).turn])


def may_lay(position: Upturn, tile: Tile) -> Question:
    return Question.yes_or_no(any(move.tiles == (tile,) for move in position.legal_moves()))


def which_tile(tiles: Sequence[Tile], is_right: Callable[[Tile], bool]) -> Question:
    answers = {tile: Text("up.answer.tile", tile=tile_name(tile)) for tile in tiles}
    (right,) = filter(is_right, tiles)
    return Question(list(answers.values()), answers[right])


# The manual's four examples
START_AT_20 = table("20", "7 13 40")
TURN_ROUND = Upturn.arrange("9 24 32", ["4 13 up down updown", "43 69 92"])
JOKER_THEN_20 = table("81 86", "20 47 91 joker")
CLOSE_WITH_22 = table("54 63 71 updown", "4 22 36 40 48 64", players=3)

DEALT = table("47", "7 23 40 66 81 down skip", players=3)
FOLLOW = table("20 40", "7 13 31 58")
NOTHING_FITS = table("52 79", "12 34 61")
FOUR_PLAY = table("47", "12 36 63", players=4)
THREE_PLAY = table("14 41", "9 63 skip doubleskip", players=3)
SKIP_OWL = Upturn.arrange("14 41", ["9 63 82 skip", "91", "6 27 51 73"])
TWO_GIFTS = Upturn.arrange("12 26", ["7 19 37 44 81", "91", "6 27 51 73 94"]).play("close 44")
TWO_LEFT = table("16 34", "21 68")
ONLY_SKIP = table("16 34", "skip")
TO_START = after(TWO_GIFTS, "give 1", "deal 3", "give 1", "deal 58")
"""Chance is about to turn up a start tile."""
EMPTY_POOL = with_empty_pool(table("23 46 72 skip", "12 34 61"))
CHECK_FOLLOW = table("31 59 74 down", "19 67 83")
CHECK_NEXT = table("87 62", "21 74 up skip", players=4)

RULES = (
    Rule("up.tiles", "printed", Diagram(table("47", "66 up down updown skip doubleskip joker"))),
    Rule("up.numbers", "ruling"),
    Rule("up.deal", "printed"),
    Rule("up.start_tile", "ruling"),
    Rule("up.open", "printed", Diagram(START_AT_20, "40")),
    Rule("up.open_draw", "ruling"),
    Rule("up.follow", "printed", Diagram(FOLLOW, "58")),
    Rule("up.draw", "printed", Diagram(NOTHING_FITS, "draw")),
    Rule(
        "up.turn_round", "sourced", Diagram(table("9 24 32 down", "4 13 58 up"), None, ("4", "13"))
    ),
    Rule("up.skip", "sourced", Diagram(SKIP_OWL, "skip", ("seat1",))),
    Rule("up.skip_three", "ruling"),
    Rule("up.joker", "sourced", Diagram(JOKER_THEN_20.play(JOKER), "20")),
    Rule("up.joker_tile", "printed"),
    Rule("up.twin", "sourced", Diagram(CLOSE_WITH_22, None, ("22", "36", "40", "48", "64"))),
    Rule("up.gifts", "sourced", Diagram(CLOSE_WITH_22.play("close 22"), "give 1")),
    Rule("up.close_details", "ruling"),
    Rule("up.new_row", "sourced"),
    Rule("up.win", "printed"),
    Rule("up.last_number", "printed", Diagram(table("16 34", "63 skip"), "skip")),
    Rule("up.lone_action", "ruling"),
    Rule("up.call", "printed"),
    Rule("up.call_window", "ruling"),
    Rule("up.empty_pool", "ruling"),
    Rule("up.stalled", "ruling"),
)

LEVELS = (
    Level("open", ("up.open", "up.tiles"), START_AT_20, lays_number(ASCENDING), marks=("20", "40")),
    Level("follow", ("up.follow",), FOLLOW, lays_number(ASCENDING), marks=("40", "58")),
    Level("win", ("up.win", "up.follow"), table("82 61", "47"), wins, marks=("47",)),
    Level(
        "call",
        ("up.call",),
        TWO_LEFT,
        has_one_tile,
        needs=("up.follow",),
        marks=("68",),
        must_call=True,
    ),
    Level(
        "draw",
        ("up.draw",),
        NOTHING_FITS,
        lays_number(ASCENDING),
        script=("deal 91",),
        moves=2,
        needs=("up.follow",),
        marks=("pool",),
    ),
    Level(
        "keep",
        ("up.draw",),
        table("13 28", "4 21 98"),
        lambda position, moves: tuple(moves) == (DRAW, KEEP),
        script=("deal 9",),
        moves=2,
        needs=("up.follow",),
        marks=("pool",),
    ),
    Level("order", ("up.open",), FOUR_PLAY, who_is_next(FOUR_PLAY, "12"), marks=("seat3",)),
    Level(
        "pass-opening",
        ("up.open_draw",),
        FOUR_PLAY,
        who_is_next(FOUR_PLAY, "draw", "deal 3", "keep"),
        needs=("up.open", "up.draw"),
        marks=("seat1",),
    ),
    Level(
        "turn-round",
        ("up.turn_round",),
        TURN_ROUND,
        lays_number(DESCENDING),
        script=("draw", "deal 76", "keep"),
        moves=2,
        needs=("up.follow",),
        marks=("down", "updown"),
    ),
    Level(
        "skip",
        ("up.skip",),
        SKIP_OWL,
        lambda position, moves: position.turn == FROG,
        needs=("up.open",),
        marks=("skip",),
    ),
    Level(
        "double-skip",
        ("up.skip_three", "up.skip"),
        THREE_PLAY,
        who_is_next(THREE_PLAY, "doubleskip"),
        marks=("seat1", "seat2"),
    ),
    Level(
        "joker",
        ("up.joker", "up.joker_tile"),
        JOKER_THEN_20,
        lambda position, moves: position.row[-2:] == (JOKER, 20),
        moves=2,
        needs=("up.turn_round",),
        marks=("joker", "20"),
    ),
    Level(
        "number-last",
        ("up.last_number", "up.call_window"),
        table("16 34", "63 skip"),
        wins,
        moves=2,
        needs=("up.skip", "up.win", "up.call"),
        marks=("skip",),
    ),
    Level(
        "lone-action",
        ("up.lone_action",),
        ONLY_SKIP,
        may_lay(ONLY_SKIP, "skip"),
        needs=("up.last_number", "up.draw"),
        marks=("pool",),
    ),
    Level(
        "close",
        ("up.twin",),
        CLOSE_WITH_22,
        has_one_tile,
        needs=("up.turn_round", "up.call"),
        marks=("22",),
    ),
    Level(
        "gifts",
        ("up.gifts", "up.new_row"),
        TWO_GIFTS,
        lambda position, moves: position.direction == UNDECIDED and position.rack_sizes[OWL] == 3,
        script=("deal 3", "deal 58", "deal 62"),
        moves=2,
        needs=("up.twin",),
        marks=("seat1",),
    ),
    Level(
        "start-tile",
        ("up.start_tile", "up.deal"),
        TO_START,
        which_tile((33, JOKER, 47), lambda tile: DEAL[tile] in TO_START.legal_moves()),
        needs=("up.twin", "up.joker"),
    ),
    Level(
        "close-to-win",
        ("up.close_details",),
        table("19 32", "41 55 63 77"),
        wins,
        needs=("up.twin", "up.win"),
        marks=("77",),
    ),
    Level(
        "empty-pool",
        ("up.empty_pool",),
        EMPTY_POOL,
        which_tile((23, 72, "skip"), lambda tile: tile in EMPTY_POOL.play("draw").row),
        needs=("up.draw", "up.skip"),
        marks=("72",),
    ),
    Level(
        "check-follow",
        ("up.follow", "up.turn_round"),
        CHECK_FOLLOW,
        may_lay(CHECK_FOLLOW, 83),
        marks=("74", "83"),
        check=True,
    ),
    Level(
        "check-next",
        ("up.turn_round", "up.open"),
        CHECK_NEXT,
        who_is_next(CHECK_NEXT, "up"),
        check=True,
    ),
    Level(
        "check-call",
        ("up.call", "up.last_number"),
        table("76 49", "23 updown"),
        lambda position, moves: position.racks[YOU] == (23,),
        marks=("updown",),
        must_call=True,
        check=True,
    ),
    Level(
        "check-win",
        ("up.twin", "up.joker_tile", "up.win"),
        table("57 84", "33 46 71 joker"),
        wins,
        moves=2,
        marks=("joker", "33"),
        check=True,
    ),
)

COURSE = Course(
    RULES,
    LEVELS,
    guide={
        "setup": Diagram(DEALT),
        "start": None,
        "turn": Diagram(FOLLOW, "58"),
        "actions": Diagram(table("20 40", "up down updown skip doubleskip joker")),
        "twins": Diagram(CLOSE_WITH_22, None, ("22", "36", "40", "48", "64")),
        "end": None,
    },
    guide_rules={"setup": ["up.start_tile"], "twins": ["up.new_row"], "actions": ["up.joker_tile"]},
    short_path=5,
    comes_up=rules_that_matter,
    needs_no_level={
        "up.numbers": "Which numbers are in the box changes nothing that a player does.",
        "up.stalled": "It takes 1,000 turns, or every tile on a rack, and the board then says so.",
    },
)
