"""Every sentence of solitaire, in seeded games and puzzles.

Whether a position can be won comes from the tables, which other tests hold to the references.
"""

from functools import cache
from itertools import product
from random import Random

from boxgames_core import Solitaire
from boxgames_core.games.solitaire import tables
from boxgames_core.games.solitaire.board import SolitaireBoard
from boxgames_core.games.solitaire.puzzles import PUZZLES
from boxgames_core.games.solitaire.tables import winnable
from tests.claims import listening
from tests.claims.claims import Claims
from tests.claims.listening import Said

SQUARE = [column + row for column, row in product("abcdefg", "1234567")]
HOLES = {hole for hole in SQUARE if hole[0] in "cde" or hole[1] in "345"}
EDGE = {hole for hole in HOLES if hole[0] in "ag" or hole[1] in "17"}
MIDDLE = {column + row for column, row in product("cde", "345")}
WAYS = (0, 1), (0, -1), (1, 0), (-1, 0)
SEARCHED = 9
"""Up to so many pegs, every way to go on is tried."""


def beside(hole, way, steps=1):
    return chr(ord(hole[0]) + steps * way[0]) + str(int(hole[1]) + steps * way[1])


def neighbours(position, hole):
    return [way for way in WAYS if beside(hole, way) in position.pegs]


def landings(position, hole):
    return {beside(hole, way, 2) for way in neighbours(position, hole)} & HOLES - position.pegs


def is_stuck(position):
    return not any(landings(position, peg) for peg in position.pegs)


def offset(source, target):
    return sorted([abs(ord(source[0]) - ord(target[0])), abs(int(source[1]) - int(target[1]))])


def ends(said):
    return tuple(str(said.move).split("-")) if said.move else (said.board.held, said.touched)


def good_jumps(position):
    return [move for move in position.legal_moves() if winnable(position.play(move))]


@cache
def ways_to_win(position):
    after = map(position.play, position.legal_moves())
    return position.pegs == {"d4"} or sum(map(ways_to_win, after))


@cache
def ever_used(position):
    """The holes whose pegs jump or are jumped over in some game from here."""
    return frozenset().union(
        *({m.source, m.over} | ever_used(position.play(m)) for m in position.legal_moves())
    )


CLAIMS = Claims("solitaire")
CLAIMS.labels("sol.invalid.*", "sol.player", "sol.pegs", "sol.centre", "sol.spot.*", "sol.summary*")
CLAIMS.labels("sol.move", "sol.option.puzzle", "sol.puzzle.*")


@CLAIMS.true_when("sol.why.stranded")
def _(said, count, holes):
    pegs = said.after.pegs
    if len(pegs) > SEARCHED:
        games = (listening.a_game(said.after, Random(seed)) for seed in range(3))
        return all(set(holes) <= position.pegs for game in games for position in game)
    return count == len(holes) and set(holes) <= pegs - ever_used(said.after)


@CLAIMS.true_when("sol.remark.solutions")
def _(said, count):
    if len(said.position.pegs) <= SEARCHED:
        return count == ways_to_win(said.position)
    return count == sum(tables.solutions(said.position.play(m)) for m in good_jumps(said.position))


def shaped(test):
    return lambda s, source, target: (source, target) == ends(s) and test(*offset(source, target))


CLAIMS.add(
    {
        "sol.board.refusal": lambda s, hole: hole in ends(s) and hole not in HOLES,
        "game.no_piece.refusal.peg": lambda s, hole: (
            hole in ends(s) and hole not in s.position.pegs
        ),
        "sol.jump.refusal.slanted": shaped(lambda short, long: short > 0),
        "sol.jump.refusal.still": shaped(lambda short, long: long == 0),
        "sol.jump.refusal.short": shaped(lambda short, long: (short, long) == (0, 1)),
        "sol.jump.refusal.far": shaped(lambda short, long: short == 0 and long > 2),
        "sol.jump.refusal.taken": lambda s, target: (
            target == ends(s)[1] and target in s.position.pegs
        ),
        "sol.jump.refusal.gap": lambda s, over: (
            over not in s.position.pegs and all(offset(over, end) == [0, 1] for end in ends(s))
        ),
        "sol.jump.refusal.blocked": lambda s, hole: (
            neighbours(s.position, hole) and not landings(s.position, hole)
        ),
        "sol.jump.refusal.alone": lambda s, hole: not neighbours(s.position, hole),
        "sol.board.refusal.edge": lambda s, hole: (
            (ways := neighbours(s.position, hole))
            and not any(beside(hole, way, 2) in HOLES for way in ways)
        ),
        "sol.prompt.pick": lambda s: not is_stuck(s.position),
        "sol.prompt.land": lambda s, hole: landings(s.position, s.board.held),
        "sol.prompt.other": lambda s, hole: not landings(s.position, hole),
        "sol.jumped": lambda s, count, source, over, target: (
            s.position.pegs - s.after.pegs == {source, over}
            and s.after.pegs - s.position.pegs == {target}
            and count == len(s.after.pegs)
        ),
        "sol.ending.won": lambda s: s.position.pegs == {"d4"},
        "sol.ending.off_centre": lambda s, hole: s.position.pegs == {hole} != {"d4"},
        "sol.ending.stuck": lambda s, count: is_stuck(s.position) and count == len(s.position.pegs),
        "sol.option.puzzle.help": lambda s: all(map(winnable, PUZZLES.values())),
        "sol.why.wins": lambda s: s.after.pegs == {"d4"},
        "sol.why.only": lambda s: good_jumps(s.position) == [s.move],
        "sol.why.keeps": lambda s: winnable(s.after),
        "sol.why.fetches": lambda s, hole: (
            hole in s.after.pegs and not neighbours(s.position, hole) and neighbours(s.after, hole)
        ),
        "sol.why.inwards": lambda s, hole: (
            hole == s.move.source and hole in EDGE and s.move.target not in EDGE
        ),
        "sol.why.clears": lambda s, hole: hole == s.move.over and hole in EDGE,
        "sol.why.prepares": lambda s, jump: winnable(s.after.play(jump)),
        "sol.why.loses": lambda s: winnable(s.position) and not winnable(s.after),
        "sol.why.lost": lambda s: not good_jumps(s.position),
        "sol.why.off_centre": lambda s, hole: s.after.pegs == {hole} != {"d4"},
        "sol.why.stuck": lambda s, count: is_stuck(s.after) and count == len(s.after.pegs),
        "sol.why.no_finisher": lambda s: not s.after.pegs & {"d2", "b4", "f4", "d6", "d4"},
        "sol.why.go_back": lambda s: not winnable(s.position),
        "sol.why.lonely": lambda s, hole: (
            hole in s.after.pegs
            and not neighbours(s.after, hole)
            and (hole == s.move.target or neighbours(s.position, hole))
        ),
        "sol.why.outwards": lambda s, hole: (
            hole == s.move.target and hole in EDGE and s.move.source not in EDGE
        ),
        "sol.why.hollow": lambda s, count, hole: (
            hole == s.move.over and hole in MIDDLE and count == len(s.after.pegs & EDGE) > 0
        ),
        "sol.why.no_way": lambda s: not winnable(s.after),
        "sol.nudge": lambda s, count, of, hole: (
            (count, of) == (len(good_jumps(s.position)), len(s.position.legal_moves()))
            and s.spots == (hole,)
            and hole in [jump.source for jump in good_jumps(s.position)]
        ),
        "sol.nudge.any": lambda s, hole: (
            good_jumps(s.position) == list(s.position.legal_moves()) and landings(s.position, hole)
        ),
        "sol.nudge.lost": lambda s: not good_jumps(s.position),
        "sol.remark.winnable": lambda s: good_jumps(s.position),
        "sol.remark.lost": lambda s: not good_jumps(s.position),
    }
)


def test_every_sentence_is_true():
    rng = Random(1)

    def carefully(position):
        return rng.choice((rng.random() < 0.93 and good_jumps(position)) or position.legal_moves())

    starts = [*PUZZLES.values()] * 25 + [Solitaire.arrange("d1 d2"), Solitaire.arrange("c1 d1 g5")]
    for position in (p for start in starts for p in listening.a_game(start, rng, carefully)):
        listening.hear_the_coach(CLAIMS, position, rng)
        listening.hear_the_story(CLAIMS, position, rng)
        listening.hear_the_board(CLAIMS, position, rng, touches=3)
        source = rng.choice(sorted(position.pegs))
        listening.hear_refusals(CLAIMS, position, [f"{source}-{rng.choice(SQUARE)}"])
        look = listening.look_at(position)
        dragging = SolitaireBoard(position).lift(source)
        CLAIMS.hear(dragging.prompt(look), Said(position, board=dragging))
    CLAIMS.hear(SolitaireBoard.options[0].help, None)
    CLAIMS.check()
