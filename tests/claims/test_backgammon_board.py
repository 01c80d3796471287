"""Backgammon's refusals, prompts and narration, in seeded games."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from boxgames_core import Backgammon, IllegalMove
from boxgames_core.games.backgammon.position.phase import Phase
from tests.claims import listening
from tests.claims.backgammon_model import Model, plays
from tests.claims.claims import Claims

PLACES = {"bar": 25, "off": 0} | {str(point): point for point in range(1, 25)}
NAMES = {point: name for name, point in PLACES.items()}

CLAIMS = Claims("backgammon")
CLAIMS.labels("bg.invalid.*", "bg.white", "bg.black", "bg.bar", "bg.off", "bg.home", "bg.pips")
CLAIMS.labels("bg.nothing", "bg.times", "bg.board", "bg.pile.*", "bg.spot.*", "bg.option.*")
CLAIMS.labels("bg.help.*", "bg.button.*", "bg.confirm.drop", "bg.words.*", "bg.way*", "bg.remark.*")


def on_the_board(said):
    turn = said.board.steps.now
    return Model.of(turn.me, turn.opp, turn.dice)


def meant(said):
    """Each (board, source, target) that a refusal may speak of. A target may still be open.

    Of a play that is typed, any whole legs may have been played already; but no half ones.
    """
    if said.board:
        board, place = on_the_board(said), PLACES.get(said.touched)
        return [(board, said.board.held, place), (board, place, None)]
    legs = [tuple(PLACES[end] for end in leg.split("/")) for leg in said.move.split()]
    return list(_part_way(Model.at(said.position), legs))


def _part_way(board, legs):
    if not legs:
        yield board, None, None
    for index, (source, target) in enumerate(legs):
        yield board, source, target
        for place, after in board.journeys(source):
            if place == target:
                yield from _part_way(after, legs[:index] + legs[index + 1 :])


def of_a_leg(test):
    return lambda said, **values: any(test(*leg, **values) for leg in meant(said))


def in_phase(*phases):
    return lambda said, **_: said.position.phase in phases


def legal_ends(said):
    return plays(Model.at(said.position))


@CLAIMS.true_when("bg.blocked.refusal")
@of_a_leg
def _(board, source, target, point, count):
    stops = {sum(board.dice[:n]) for n in range(1, 5)} | set(board.dice)
    on_the_way = source and source - point in stops and point >= (target or 0)
    return on_the_way and board.other.count(point) == count > 1


@CLAIMS.true_when("bg.move.refusal")
@of_a_leg
def _(board, start, end, source, target, count, dice):
    sums = {sum(board.dice[:n]) for n in range(1, 5)} | set(board.dice)
    fits = (start, end, count) == (source, target, source - target)
    return fits and set(dice) == set(board.dice) and count not in sums


@CLAIMS.true_when("bg.use_all.refusal.dead_end")
def _(said, die):
    both = not any(end.dice for end in legal_ends(said))
    return both and len(start := Model.at(said.position).dice) == 2 and die in start


@CLAIMS.true_when("bg.larger.refusal")
def _(said, high, low):
    each = {die for _, die in Model.at(said.position).hops()} == {high, low}
    return each and high > low and all(end.dice == (low,) for end in legal_ends(said))


@CLAIMS.true_when("bg.told.moved", "bg.told.hit")
def _(said, name, ways, points=(), count=0):
    before, after = Model.at(said.position), Model.at(said.after, name)
    own = Counter(before.own)
    for way in (way.values for way in ways):
        own.update({way["source"]: -way["count"], way["target"]: way["count"]})
    hit = set(before.other) - set(after.other)
    return sorted(filter(None, own.elements())) == list(after.own) and hit == set(points)


def worth(times):
    def is_true(said, count):
        [loser] = (side for seat in (0, 1) if (side := Model.at(said.position, seat).own))
        gammon = said.position.gammons and len(loser) == 15
        return count == times * said.position.stake and times == 1 + gammon * (1 + (loser[-1] > 18))

    return is_true


def rolled(test):
    def is_true(said, name, high, low):
        dice = sorted(said.move, reverse=True)
        return (name, dice) == (said.after.on_roll, [high, low]) and test(said, name, high, low)

    return is_true


def still_to_play(said, left):
    dice = [left.values["die"]] * left.values["times"] if hasattr(left, "key") else left
    return sorted(dice) == list(on_the_board(said).dice) and on_the_board(said).hops()


def doubled_by(said, name, doubled):
    return (name, doubled) == (said.position.turn, 2 * said.position.stake)


CLAIMS.add(
    {
        "game.no_piece.refusal.point": of_a_leg(
            lambda b, source, _, point: point == source and point not in b.own
        ),
        "game.no_piece.refusal.bar": of_a_leg(
            lambda b, source, _, point: source == 25 and 25 not in b.own
        ),
        "game.no_piece.refusal.off": lambda s: (
            not s.board.held and not on_the_board(s).beyond(6) and s.touched == "off"
        ),
        "game.no_piece.refusal.theirs": lambda s, point: point in on_the_board(s).other,
        "game.not_now.refusal.opening": in_phase(Phase.OPENING),
        "game.not_now.refusal.may_double": lambda s: "double" in s.position.legal_moves(),
        "game.not_now.refusal.doubled": lambda s: "take" in s.position.legal_moves(),
        "game.not_now.refusal.rolling": lambda s: s.position.chances(),
        "game.not_now.refusal.moving": lambda s: s.position.dice,
        "game.not_now.refusal.other_position": lambda s, move: (
            s.move not in s.position.legal_moves()
        ),
        "bg.opening.refusal": lambda s, die: s.move == f"{die}-{die}",
        "bg.move.refusal.backwards": of_a_leg(
            lambda b, source, target: None not in (source, target) and target >= source
        ),
        "bg.move.refusal.no_dice": of_a_leg(lambda b, *_: not b.dice),
        "bg.move.refusal.enter": of_a_leg(
            lambda b, source, target, die, point: (
                source == 25 == die + point and die in b.dice and target not in dict(b.journeys(25))
            )
        ),
        "bg.move.refusal.which_way": lambda s, one, other: (
            on_the_board(s).other.count(one) == on_the_board(s).other.count(other) == 1
        ),
        "bg.enter.refusal": of_a_leg(
            lambda b, source, _, count: source != 25 and count == b.beyond(24) > 0
        ),
        "bg.enter.refusal.all": of_a_leg(
            lambda b, source, _, count: source == 25 and count == b.beyond(24) > 1
        ),
        "bg.use_all.refusal": of_a_leg(
            lambda b, *_, die: any(die == playable for _, playable in b.hops())
        ),
        "bg.all_home.refusal": of_a_leg(lambda b, *_, count: count == b.beyond(6) > 0),
        "bg.bear_off.refusal": of_a_leg(
            lambda b, source, target, point, die: (
                (point, 0) == (source, target) and die == max(b.dice, default=0) < point
            )
        ),
        "bg.overshoot.refusal": of_a_leg(
            lambda b, source, _, die, point, far: (
                point == source and die in b.dice and die > point < far == max(b.own) <= 6
            )
        ),
        "cube.start.refusal": lambda s: not s.position.cube,
        "cube.offer.refusal": in_phase(Phase.ROLLING, Phase.MOVING),
        "cube.owner.refusal": lambda s: s.position.owner == 1 - s.position.on_roll,
        "cube.limits.refusal": lambda s, stake: stake == s.position.stake == 4096,
        "cube.limits.refusal.opening": in_phase(Phase.OPENING),
        "cube.limits.refusal.beaver": in_phase(Phase.DOUBLED),
        "bg.prompt.roll": lambda s: "double" in s.position.legal_moves(),
        "bg.prompt.offer": lambda s, stake, doubled: (
            doubled == 2 * stake == s.position.play("double").play("take").stake
        ),
        "bg.prompt.answer": lambda s, count, doubled: (
            (count, doubled)
            == (s.position.play("drop").outcome().points, s.position.play("take").stake)
        ),
        "bg.prompt.opening": in_phase(Phase.OPENING),
        "bg.prompt.tie": lambda s: s.board.tied,
        "bg.prompt.first_die": lambda s, colour: (
            not s.board.thrown and colour.key == ("bg.white", "bg.black")[s.position.on_roll]
        ),
        "bg.prompt.second_die": lambda s: s.board.thrown,
        "bg.prompt.move": still_to_play,
        "bg.prompt.bear_off": lambda s, left: (
            still_to_play(s, left) and not on_the_board(s).beyond(6)
        ),
        "bg.prompt.enter": lambda s: any(source == 25 for source, _ in on_the_board(s).hops()),
        "bg.prompt.target": lambda s: dict(on_the_board(s).journeys(s.board.held)),
        "bg.prompt.off": lambda s: 0 in dict(on_the_board(s).journeys(s.board.held)),
        "bg.prompt.done": lambda s: on_the_board(s)[:2] in [end[:2] for end in legal_ends(s)],
        "bg.prompt.rest": lambda s: on_the_board(s).dice and on_the_board(s) in legal_ends(s),
        "bg.prompt.stuck": lambda s: not Model.at(s.position).hops(),
        "bg.told.opening": rolled(lambda s, name, high, low: s.move[name] == high),
        "bg.told.dice": rolled(lambda s, name, high, low: high > low),
        "bg.told.doubles": rolled(lambda s, name, high, low: high == low),
        "bg.told.double": lambda s, **told: s.move == "double" and doubled_by(s, **told),
        "bg.told.take": lambda s, **told: s.after.owner == told["name"] and doubled_by(s, **told),
        "bg.told.drop": lambda s, name, doubled: s.after.outcome().winners == (1 - name,),
        "bg.told.stuck": lambda s, name: not Model.at(s.position, name).hops(),
        "bg.ending.off": worth(1),
        "bg.ending.gammon": worth(2),
        "bg.ending.backgammon": worth(3),
        "bg.ending.dropped": lambda s, name, count: (
            (name, count) == (1 - s.position.on_roll, s.position.stake)
        ),
    }
)

STARTS = [
    *[Backgammon(gammons=True), Backgammon(cube=False)] * 10,
    *[Backgammon.arrange({1: 1}, {20: 15}, gammons=True, stake=4096, owner=0)] * 2,
    *[Backgammon.arrange({1: 1}, {12: 15}, gammons=True), Backgammon()] * 3,
    *[Backgammon.arrange({24: 1, 2: 3}, {12: 2}, dice=(6, 5))] * 6,
    *[Backgammon.arrange({13: 1}, {18: 1, 17: 1, 1: 2}, dice=(6, 5))] * 60,
    *[Backgammon.arrange({24: 1, 8: 1}, {12: 2, 7: 2, 23: 2}, dice=(6, 4))] * 10,
]


def typed(position, rng):
    """Plays that are nearly right, and moves of other phases."""
    board = Model.at(position)

    def leg():
        source = rng.choice(board.own) if rng.random() < 0.9 else rng.randint(1, 25)
        distance = rng.choice([*board.dice, sum(board.dice[:2]), rng.randint(-1, 12), 25])
        return f"{NAMES[source]}/{NAMES[min(max(source - distance, 0), 24)]}"

    tries = [" ".join(leg() for _ in range(number)) for number in (1, 1, 1, 2, 2, 2, 3)]
    return [*tries, rng.choice(["roll", "double", "take", "3-3"])] if board.own else []


def aim(board):
    if board.steps and board.held:
        return [NAMES[target] for target in board.steps.targets(board.held)]
    if board.steps:
        return [NAMES[source] for source in board.steps.movable()]
    return ["!die 1", "!die 2"] if board.view.chances() else ["cube"]


def test_every_sentence_is_true():
    rng = Random(1)

    def mostly_playing_on(position):
        return rng.choice(position.legal_moves()[: 1 if rng.random() < 0.9 else None])

    def choose(position):
        return rng.choice(position.legal_moves()) if position.dice else mostly_playing_on(position)

    for position in (p for start in STARTS for p in listening.a_game(start, rng, choose)):
        listening.hear_the_story(CLAIMS, position, rng)
        if position.dice or position.phase in (Phase.OPENING, Phase.DOUBLED) or rng.random() < 0.1:
            listening.hear_refusals(CLAIMS, position, typed(position, rng))
            listening.hear_the_board(CLAIMS, position, rng, touches=9, aim=aim)
    opening = Backgammon().play("3-1")
    other = replace(opening.play("8/5 6/5"), on_roll=0).play("roll").play("3-1")
    listening.hear_refusals(CLAIMS, other, [opening.read_move("24/20")])
    CLAIMS.check()


@pytest.mark.parametrize(
    ("me", "dice", "play", "words"),
    [
        ({6: 2, 5: 2}, (5, 3), "6/off", "A 5 is too small to bear off from point 6"),
        ({6: 2, 5: 2}, (4, 4), "6/off", "A 4 is too small to bear off from point 6"),
        ({9: 1, 8: 1}, (5, 3), "8/off", "2 of your checkers are not home"),
        ({25: 2}, (5, 3), "bar/17", "You have 2 checkers on the bar"),
    ],
)
def test_a_refusal_speaks_of_the_board_as_it_stands(me, dice, play, words):
    with pytest.raises(IllegalMove, match=words):
        Backgammon.arrange(me, {1: 2}, dice=dice).play(play)
