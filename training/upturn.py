"""Finds the weights of Upturn's coach by play: `python -m training.upturn`.

The coach plays itself and two simple bots, choosing its moves by a softmax of their scores.
After each batch the weights take a step of natural policy gradient: a least-squares fit of how
much better than expected the game went, on how the chosen move differed from the usual one.
Then a logistic regression over fresh games gives the weights for the chance to win.
All seeds are strings that begin with "training", so no benchmark meets these games.
"""

import argparse
import json
from math import exp
from random import Random

import numpy as np
from tqdm import trange

from boxgames_core.core.position import CHANCE
from boxgames_core.games.upturn.engine.features import standing
from boxgames_core.games.upturn.engine.judgement import FEATURES, WEIGHTS, plans
from boxgames_core.games.upturn.rules import Upturn
from boxgames_core.players import bots

RULE_OF_THUMB = {
    **{"numbers": -2.0, "arrows": -1.5, "updowns": -1.0, "skips": -1.0, "jokers": -0.5},
    **{"twins": 1.5, "reach": 0.3, "no_number": -4.0, "gifts": 0.3, "closes": -4.0},
    **{"follows": -1.5, "room": -2.5, "goes_out": -8.0, "their_run": -0.3},
    **{"draws": -4.0, "keeps": -3.0},
}
PATIENCE = 400  # moves; a longer game counts as lost for all, as nobody likes a stalling opponent
HURRY = 0.997  # for the same reason, each choice on the way makes a win worth a little less
TRACE = 0.8  # how far an advantage looks ahead, as lambda in TD(lambda)
STEP = 0.04  # the most that one batch may change the choices, as a Kullback-Leibler divergence


def farthest(view, moves, rng):
    """Lays the number farthest from the row's last one, and closes if that is a twin."""
    numbers = [move for move in moves if move.tiles and isinstance(move.tiles[-1], int)]
    if not numbers:
        return bots.eager(view, moves, rng)
    return max(numbers, key=lambda m: (abs(m.tiles[-1] - view.last_number), m.kind == "close"))


def game(seats, rng, watch=None, patience=PATIENCE):
    """Play one game and return its winners."""
    position = Upturn(len(seats))
    for _ in range(patience):
        if outcome := position.outcome():
            return outcome.winners
        if watch:
            watch(position)
        if (seat := position.turn) == CHANCE:
            move = position._chance_move(rng.random())
        else:
            move = seats[seat](position.view(seat), position.legal_moves(), rng)
        position = position.play(move)
    return ()


class Learner:
    """A bot that notes how the game stood at each choice, and how that choice was unusual."""

    def __init__(self, weights, opponent):
        self.weights, self.opponent = weights, opponent
        self.standings, self.surprises = [], []

    def __call__(self, view, moves, rng):
        if len(moves) == 1:
            return moves[0]
        ranked = plans(view, self.weights)
        if not ranked[0].features:  # a gift or a sure win
            return ranked[0].moves[0]
        odds = [exp(plan.score - ranked[0].score) for plan in ranked]
        (chosen,) = rng.choices(ranked, odds)
        usual = np.dot(odds, [plan.features for plan in ranked]) / sum(odds)
        self.standings.append([*standing(view).values(), *self.opponent])
        self.surprises.append(chosen.features - usual)
        return chosen.moves[0]


def logistic(rows, won):
    rows, won = np.array(rows, float), np.array(won, float)
    weights, ridge = np.zeros(rows.shape[1]), 3 * np.eye(rows.shape[1])
    for _ in range(7):  # Newton's method
        chance = 1 / (1 + np.exp(-rows @ weights))
        curvature = (rows.T * chance * (1 - chance)) @ rows + ridge
        weights += np.linalg.solve(curvature, rows.T @ (won - chance) - ridge @ weights)
    return weights


def batch(weights, sizes, games, rng):
    for _ in range(games):
        players, rival = rng.choice(sizes), rng.choice([None, None, bots.eager, farthest])
        opponent = (rival is bots.eager, rival is farthest)
        seats = [Learner(weights, opponent)]
        seats += [rival or Learner(weights, opponent) for _ in range(players - 1)]
        rng.shuffle(seats)
        winners = game(seats, rng)
        for seat, bot in enumerate(seats):
            if isinstance(bot, Learner) and bot.standings:
                yield bot, seat in winners


def step(weights, played, size):
    critic = logistic(
        [row for bot, _ in played for row in bot.standings],
        [won for bot, won in played for _ in bot.standings],
    )
    advantages = []
    for bot, won in played:
        target, backwards = float(won), []
        for chance in reversed(1 / (1 + np.exp(-np.array(bot.standings) @ critic))):
            backwards.append(target - chance)
            target = HURRY * (TRACE * target + (1 - TRACE) * chance)
        advantages += reversed(backwards)
    surprises = np.array([row for bot, _ in played for row in bot.surprises])
    fisher = surprises.T @ surprises / len(surprises)
    gradient = surprises.T @ advantages / len(surprises)
    direction = np.linalg.solve(fisher + 2e-4 * np.eye(len(weights)), gradient)
    return (weights + direction * np.sqrt(2 * size / (direction @ fisher @ direction))).tolist()


def tune(weights, sizes, batches, games):
    rng = Random(f"training moves {sizes}")
    for number in trange(batches, desc=f"moves, {sizes} players"):
        size = STEP * (1 - number / batches) ** 2
        weights = step(weights, list(batch(weights, sizes, games, rng)), size)
    return weights


def calibrate(sizes, games):
    """From games between the fair and the strong opponent, at any moment and from any seat."""
    rng, rows, won = Random(f"training standing {sizes}"), [], []
    for _ in trange(games, desc=f"chances, {sizes} players"):
        seats = [rng.choice([bots.fair, bots.strong]) for _ in range(rng.choice(sizes))]
        positions = []
        winners = game(seats, rng, positions.append, patience=100_000)
        for position in positions:
            if position.row and rng.random() < 0.25:
                seat = rng.randrange(len(seats))
                rows.append(standing(position.view(seat)))
                won.append(seat in winners)
    return dict(zip(rows[0], logistic([list(row.values()) for row in rows], won), strict=True))


def store(kind, size, weights):
    stored = json.loads(WEIGHTS.read_bytes()) if WEIGHTS.exists() else {}
    stored.setdefault(kind, {})[size] = {name: round(w, 3) for name, w in weights.items()}
    draft = WEIGHTS.with_suffix(".tmp")
    draft.write_text(json.dumps(stored, indent=1) + "\n")
    draft.replace(WEIGHTS)


def two():
    weights = tune([RULE_OF_THUMB.get(name, 0.0) for name in FEATURES], [2], 36, 400)
    store("moves", "two", dict(zip(FEATURES, weights, strict=True)))


def more():
    """Three and four players, starting from the weights for two."""
    start = json.loads(WEIGHTS.read_bytes())["moves"]["two"]
    weights = tune([start[name] for name in FEATURES], [3, 4], 10, 300)
    store("moves", "more", dict(zip(FEATURES, weights, strict=True)))


def chances():
    store("standing", "two", calibrate([2], 1500))
    store("standing", "more", calibrate([3, 4], 800))


def main():
    stages = {stage.__name__: stage for stage in (two, more, chances)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", choices=stages, help="run just one stage")
    only = parser.parse_args().only
    for name in [only] if only else stages:
        stages[name]()


if __name__ == "__main__":
    main()
