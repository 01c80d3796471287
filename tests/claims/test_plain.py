"""What is said about a game from outside, held against a plain search of small ones."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from random import Random
from statistics import fmean

from pytest import approx

from boxgames_core import CHANCE, Outcome, Position, TicTacToe
from tests.claims import listening
from tests.claims.claims import Claims
from tests.homemade import Endless, FourInARow, Nim


@dataclass(frozen=True)
class Tree(Position):
    """A game given as its tree. A node is an Outcome, or a seat and its moves' nodes."""

    node: object = None
    players: int = 2

    @property
    def turn(self):
        return 0 if self.outcome() else self.node[0]

    def legal_moves(self):
        return [] if self.outcome() else list(range(len(self.node[1])))

    def chances(self):
        weights = [2000**move for move in self.legal_moves()] if self.turn == CHANCE else []
        weights = weights if len(weights) == 2 else [1] * len(weights)
        return [(move, Fraction(weight, sum(weights))) for move, weight in enumerate(weights)]

    def after(self, move):
        return replace(self, node=self.node[1][move])

    def outcome(self):
        return self.node if isinstance(self.node, Outcome) else None


class Hidden(Nim):
    def view(self, player):
        return self


class Noughts(TicTacToe):
    def outcome(self):
        return super().outcome()


def a_tree(rng, players):
    seats = [*range(players), *[CHANCE] * rng.randrange(2)]
    points = rng.choice([(1,), (1,), (1, 2, 3)])

    def node(depth):
        if depth and rng.random() < 0.8:
            return rng.choice(seats), tuple(node(depth - 1) for _ in range(rng.randint(1, 3)))
        winners = rng.sample(
            range(players), rng.choice([0, 1, 1, 1, 1, players // 2 + 1 - (players == 2)])
        )
        return Outcome(tuple(sorted(winners)), rng.choice(points))

    return Tree(node(4), players)


def shares(outcome, players):
    winners = outcome.winners or (range(players) if players > 1 else ())
    return [(seat in winners) / (len(winners) or 1) for seat in range(players)]


@cache
def search(position):
    """Each seat's points, and then each seat's share of the win."""
    players = position.players
    if outcome := position.outcome():
        parts = shares(outcome, players)
        gains = [(players * part - 1) / (players - 1) if players > 1 else part for part in parts]
        return *(gain * outcome.points for gain in gains), *parts
    if position.turn == CHANCE:
        ends = [[p * x for x in search(position.play(move))] for move, p in position.chances()]
        return tuple(map(sum, zip(*ends, strict=True)))
    ends = [search(position.play(move)) for move in position.legal_moves()]
    best = max(end[position.turn] for end in ends)
    ends = [end for end in ends if end[position.turn] == approx(best)]
    return tuple(map(fmean, zip(*ends, strict=True)))


def value(said):
    return search(said.after)[said.position.turn]


def best_moves(position):
    values = [search(position.play(move))[position.turn] for move in position.legal_moves()]
    return sum(each == approx(max(values)) for each in values), len(values)


def wins_at_once(position):
    ends = (position.play(move).outcome() for move in position.legal_moves())
    return any(end and end.winners == (position.turn,) for end in ends)


def ends_with(test):
    return lambda said: test(said.after.outcome().winners, said.position.turn, said.after.players)


def says(said, chance):
    real = search(said.after)[said.position.players + said.position.turn]
    figure = chance.values["chance"]
    return {"under": real < figure, "over": real > figure}.get(
        chance.key.rpartition(".")[2], figure == approx(real, abs=1e-6)
    )


def is_large(said, **_):
    return isinstance(said.position, Endless | FourInARow)


CLAIMS = Claims("plain")
CLAIMS.labels("text.*", "game.*", "invalid.*", "record.*", "arena.*", "plain.seat", "plain.prompt")
CLAIMS.labels("plain.percent*", "plain.nudge.think", "plain.why.draws")
CLAIMS.add(
    {
        "plain.played": lambda s, name, move: (name, move) == (s.position.turn, str(s.move)),
        "plain.chance": lambda s, move: s.position.play(move) == s.after,
        "plain.chance.some": lambda s: s.position.turn == CHANCE,
        "plain.over": lambda s: s.position.outcome(),
        "plain.over.points": lambda s, count: count == s.position.outcome().points,
        "plain.why.ends.win": ends_with(lambda winners, seat, _: winners == (seat,)),
        "plain.why.ends.shared": ends_with(
            lambda winners, seat, _: seat in winners and winners[1:]
        ),
        "plain.why.ends.draw": ends_with(lambda winners, _, players: players > 1 and not winners),
        "plain.why.ends.loss": ends_with(lambda winners, seat, _: seat not in winners),
        "plain.why.reply": lambda s, move: s.after.play(move).outcome().winners == (s.after.turn,),
        "plain.why.win": lambda s: value(s) == 1,
        "plain.why.draw": lambda s: value(s) == 0,
        "plain.why.loss": lambda s: value(s) == -1,
        "plain.why.solvable": lambda s: value(s) == 1,
        "plain.why.unsolvable": lambda s: value(s) == 0,
        "plain.why.chance": says,
        "plain.why.points": lambda s, points: points == approx(value(s), abs=1e-6),
        "plain.why.ties": lambda s: s.position.players > 2,
        "plain.why.exact": lambda s: not is_large(s),
        "plain.why.estimate": is_large,
        "plain.why.tried": lambda s, count, wins: is_large(s) and 0 <= wins <= count,
        "plain.why.unfinished": lambda s, count: isinstance(s.position, Endless),
        "plain.why.hidden": lambda s: isinstance(s.position, Hidden),
        "plain.nudge.win": lambda s: wins_at_once(s.position),
        "plain.nudge.only": lambda s: len(s.position.legal_moves()) == 1,
        "plain.nudge.equal": lambda s: len(set(best_moves(s.position))) == 1,
        "plain.nudge.some": lambda s, count, total: (count, total) == best_moves(s.position),
    }
)


def test_every_sentence_is_true():
    rng = Random(1)
    starts = [a_tree(rng, players) for players in (1, 2, 2, 3) * 150]
    starts += [Nim(), Nim(players=3), Hidden(), Noughts().play(5)] * 5
    for position in (p for start in starts for p in listening.a_game(start, rng)):
        listening.hear_the_coach(CLAIMS, position, rng)
        listening.hear_the_story(CLAIMS, position, rng)
    threat = FourInARow().play(0).play(6).play(0).play(6).play(0)
    for position in threat, Endless():
        listening.hear_the_coach(CLAIMS, position, rng, others=6)
    CLAIMS.check()
