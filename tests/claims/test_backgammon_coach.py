"""Backgammon's reasons and nudges, in seeded games.

Chances and points come from the engine, which the benchmark holds to GNU Backgammon's.
"""

from functools import lru_cache
from random import Random

from pytest import approx

from boxgames_core import Backgammon, advise
from boxgames_core.core.advice import FAIR
from boxgames_core.games.backgammon.advice import COACH, rate_plays
from boxgames_core.games.backgammon.engine.doubling import Decision
from boxgames_core.games.backgammon.engine.network import networks
from boxgames_core.games.backgammon.engine.search import Search
from tests.claims import listening
from tests.claims.backgammon_model import Model, danger, plays, rolls_that
from tests.claims.claims import Claims

CLAIMS = Claims("backgammon-advice")
CLAIMS.labels("bg.tally")


def boards(said):
    return Model.at(said.position), Model.at(said.after, said.position.on_roll)


def of_the_play(test):
    return lambda said, **values: test(*boards(said), **values)


def hit(before, after):
    return set(before.other) - set(after.other) - {0}


def made(before, after):
    """New points that the opponent has yet to pass."""
    return {point for point in after.points() - before.points() if point > min(after.other)}


def wall(board):
    return max(n for p in range(25) for n in range(8) if board.points() >= {*range(p, p + n)})


def crossed(point):
    return lambda before, after: before.beyond(point) - after.beyond(point)


def splits(before, after):
    rear = max(before.own)
    return 18 < rear < 25 and (before.own.count(rear), after.own.count(rear)) == (2, 1)


def ways_out(board):
    return rolls_that(lambda end: end.beyond(18) < board.beyond(18), board)


def point_makers(board):
    def good(end):
        return len({point for point in end.points() if max(2, min(board.other)) < point < 9})

    return rolls_that(lambda end: good(end) > good(board), board)


def builds(before, after):
    return before.points() <= after.points() and point_makers(after) > point_makers(before)


def rescues(before, after):
    return danger(before, 19)[1] and not danger(after)[1]


def may_choose_a_die(said):
    start = Model.at(said.position)
    first = [plays(after) & plays(start) for after in start.hops().values()]
    return start.beyond(24) == 1 and len(first) == 2 and all(first) and first[0] != first[1]


def nudging(done, doer=lambda before, after, source, stop: True):
    """The best play does that, and so can some play that the ringed checker has a part in."""

    def is_true(said):
        [ring], (before, after) = said.spots, boards(said)
        source = 25 if ring == "bar" else int(ring)
        starts = {before, *before.hops().values()}
        starts |= {second for first in starts for second in first.hops().values()}
        starts |= {third for second in starts for third in second.hops().values()}
        stops = {
            stop
            for start in starts
            for stop, there in start.journeys(source)
            if after[:2] in {end[:2] for end in plays(there)}
        }
        has_part = any(doer(before, after, source, stop) for stop in stops)
        return source in before.own and done(before, after) and has_part

    return is_true


def lands_in(places):
    return lambda before, after, source, stop: stop in places(before, after)


def passes(point):
    return lambda before, after, source, stop: source > point >= stop


# What the engine thinks


@lru_cache(1)
def chances(position):
    return {each.play: each.p_win for each in rate_plays(position)}


@lru_cache(1)
def chance_of_the_mover(position):
    p_win = Decision.of(position, Search(networks(), position.gammons)).p_win
    return p_win if position.turn == position.on_roll else 1 - p_win


def says(percent, chance):
    figure = percent.values["chance"]
    if percent.key == "bg.reason.percent":
        return figure == approx(chance, abs=1e-6)
    return chance < figure if percent.key == "bg.reason.below" else chance > figure


def value(said, move):
    return said.position.stake * next(item.value for item in said.advice if item.move == move)


def cost(said, move=None):
    return value(said, said.advice[0].move) - value(said, move or said.move)


def gain(said):
    return value(said, "double") - value(said, "roll")


def verdict(best, test=lambda said, chance: True):
    def is_true(said, chance):
        real = chance_of_the_mover(said.position)
        return cost(said, best) < 1e-9 and says(chance, real) and test(said, real)

    return is_true


def answer(said):
    return advise(said.position.play("double"))[0].move


def steps_are(said, own, other):
    return Model.at(said.position, said.position.turn).steps() == (own, other)


def can_lose_a_gammon(said, seat):
    return said.position.gammons and len(Model.at(said.position, seat).own) == 15


def anchors(before, after):
    return {point for point in made(before, after) if point > 18}


def blots(below, least=0):
    return lambda b, a, points, count, rolls: (
        (points, rolls) == danger(a, below) and count == len(points) and min(points) > least
    )


PLAYS = {
    "stuck": lambda b, a: not b.hops(),
    "wins": lambda b, a: not a.own,
    "only": lambda b, a: len({end[:2] for end in plays(b)}) == 1,
    "hits": lambda b, a, points, count: set(points) == hit(b, a) and count == len(points),
    "point": lambda b, a, points, count: set(points) <= made(b, a) and count == len(points),
    "wall": lambda b, a, count, first, last: (
        count == last - first + 1 > wall(b) and a.points() >= {*range(first, last + 1)}
    ),
    "anchor": lambda b, a, point: point in anchors(b, a),
    "race": lambda b, a, own, other: not a.in_contact() and a.steps() == (own, other),
    "racing": lambda b, a, own, other: not b.in_contact() and b.steps() == (own, other),
    "escapes": lambda b, a, count: count == crossed(18)(b, a),
    "enters": lambda b, a, count: count == crossed(24)(b, a),
    "off": lambda b, a, count: count == crossed(0)(b, a),
    "home": lambda b, a, count: count == crossed(6)(b, a),
    "all_home": lambda b, a: b.beyond(6) and not a.beyond(6),
    "onward": lambda b, a, count: count == sum(b.own) - sum(a.own),
    "gives_up": lambda b, a, points, count: set(points) <= b.points() - a.points(),
    "blot": blots(19),
    "back_blot": blots(25, least=18),
    "rescues": lambda b, a, rolls: rescues(b, a) and rolls == danger(b, 19)[1],
    "splits": lambda b, a, rolls, before: (
        splits(b, a) and ways_out(a) == rolls > before == ways_out(b)
    ),
    "builds": lambda b, a, rolls, before: (
        builds(b, a) and (point_makers(a), point_makers(b)) == (rolls, before)
    ),
    "safe": lambda b, a: not danger(a)[1],
}
NUDGES = {
    "rescues": nudging(rescues, lambda b, a, source, stop: source in danger(b)[0]),
    "splits": nudging(splits, lambda b, a, source, stop: source == max(b.own)),
    "builds": nudging(builds, lambda b, a, source, stop: 3 <= stop <= 14),
    "hits": nudging(hit, lands_in(hit)),
    "point": nudging(made, lands_in(made)),
    "wall": nudging(lambda b, a: wall(a) > wall(b), lands_in(made)),
    "anchor": nudging(anchors, lands_in(anchors)),
    "race": nudging(
        lambda b, a: not a.in_contact(), lambda b, a, source, stop: source > min(b.other) >= stop
    ),
    "escapes": nudging(crossed(18), passes(18)),
    "enters": nudging(crossed(24), passes(24)),
    "which_die": lambda s: s.spots == ("bar",) and may_choose_a_die(s),
    "off": nudging(crossed(0), lambda b, a, source, stop: stop == 0 or not a.own),
    "all_home": nudging(lambda b, a: not a.beyond(6), passes(6)),
    "home": nudging(crossed(6), passes(6)),
    "safe": nudging(lambda b, a: not danger(a)[1]),
    "onward": nudging(lambda b, a: True),
    "offer": steps_are,
    "answer": lambda s, **steps: (
        steps_are(s, **steps) and not can_lose_a_gammon(s, s.position.turn)
    ),
    "answer_gammons": lambda s, **steps: (
        steps_are(s, **steps) and can_lose_a_gammon(s, s.position.turn)
    ),
}
FIGURES = {
    "percent": lambda s, chance: chance in (0, 1) or 0.005 <= chance < 0.995,
    "below": lambda s, chance: chance == 0.01,
    "above": lambda s, chance: chance == 0.99,
    "chance": lambda s, chance: says(chance, chances(s.position)[s.move]),
    "lower": lambda s, chance, better: (
        says(chance, chances(s.position)[s.move])
        and says(better, chances(s.position)[s.advice[0].move])
        and chance.say() != better.say()
    ),
    "as_good": lambda s: cost(s) < 0.025 * s.position.stake,
    "costs": lambda s, points: points == approx(cost(s)) and points >= 0.005,
    "behind": verdict("roll", lambda s, chance: chance <= 0.5),
    "no_double": verdict("roll"),
    "double_take": verdict("double", lambda s, _: answer(s) == "take"),
    "double_drop": verdict("double", lambda s, _: answer(s) == "drop"),
    "too_good": verdict("roll", lambda s, _: can_lose_a_gammon(s, 1 - s.position.turn)),
    "take": verdict("take"),
    "take_recube": verdict("take", lambda s, chance: chance < 0.25 and s.position.stake < 2048),
    "drop": verdict("drop", lambda s, chance: chance <= 0.25),
    "drop_gammons": verdict("drop", lambda s, _: can_lose_a_gammon(s, s.position.turn)),
    "either": lambda s, chance: abs(value(s, "take") - value(s, "drop")) < 0.005 * s.position.stake,
    "take_costs": lambda s, count, points: (
        [-count, -points] == approx([value(s, "drop"), value(s, "take")])
    ),
    "take_earns": lambda s, count, points: (
        [-count, points] == approx([value(s, "drop"), value(s, "take")])
    ),
    "double_earns": lambda s, points: points == approx(gain(s)),
    "double_costs": lambda s, points: points == approx(-gain(s)),
    "double_equal": lambda s, points: abs(gain(s)) < 0.005,
}
CLAIMS.add({f"bg.reason.{key}": of_the_play(test) for key, test in PLAYS.items()})
CLAIMS.add({f"bg.nudge.{key}": test for key, test in NUDGES.items()})
CLAIMS.add({f"bg.reason.{key}": test for key, test in FIGURES.items()})


def test_every_sentence_is_true():
    rng = Random(1)

    def choose(position):
        return COACH.choose(position, FAIR, rng) if position.dice else "roll"

    starts = [Backgammon(gammons=True), Backgammon()] * 4
    starts += [Backgammon().play(f"{high}-{low}") for high, low in ("21", "41", "43")]
    starts += [Backgammon.arrange({6: 1}, {1: 1}), Backgammon.arrange({5: 1, 2: 1}, {1: 1})]
    for position in (p for start in starts for p in listening.a_game(start, rng, choose)):
        if position.dice:
            listening.hear_the_coach(CLAIMS, position, rng, others=2)
        elif "double" in position.legal_moves() and (position in starts or rng.random() < 0.3):
            listening.hear_the_coach(CLAIMS, position, rng)
            listening.hear_the_coach(CLAIMS, position.play("double"), rng)
        plays.cache_clear()
    CLAIMS.check()


def test_breaking_a_point_brings_up_no_help():
    position = Backgammon().play("6-5")
    [advice] = (item for item in advise(position) if str(item.move) == "8/3 8/2")
    assert "help" not in advice.explain()
