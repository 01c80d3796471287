"""Upturn: how strong the coach is, how fast the arena runs, and whether the coach's words hold.

Run with `python -m benchmarks.upturn`, or name some of the parts. Speeds are per second of CPU.
The weights were tuned on other seeds than these.
"""

import argparse
from collections import defaultdict
from random import Random
from statistics import fmean, median, quantiles
from time import process_time

from boxgames_core import CHANCE, Upturn, advise, arena, bots
from boxgames_core.games.upturn.advice import COACH
from boxgames_core.games.upturn.engine.judgement import WIN
from boxgames_core.games.upturn.tiles import in_order
from boxgames_core.players.bot_game import play_game
from boxgames_core.players.intervals import points_interval

SEED = 2008


def _numbers(moves, kinds):
    return [move for move in moves if move.kind in kinds and isinstance(move.tiles[-1], int)]


def farthest(view, moves, rng):
    """Lays the number farthest from the row's last one, and closes if that is a twin."""
    if not (numbers := _numbers(moves, ("lay", "close"))):
        return bots.eager(view, moves, rng)
    return max(numbers, key=lambda m: (abs(m.tiles[-1] - view.last_number), m.kind == "close"))


def child(view, moves, rng):
    """A model of a beginner: any tile that fits, but overlooks them all one time in ten."""
    return moves[-1] if rng.random() < 0.1 else bots.eager(view, moves, rng)


def _row(seats, games):
    report = arena(Upturn(len(seats)), seats, games, SEED)
    low, high = report.intervals[0]
    rivals = f"{len(seats) - 1} × " * (len(seats) > 2) + seats[1].__name__
    share = report.wins[0] / games
    name = seats[0].__name__
    print(f"{name} against {rivals}: {share:.1%} ({low:.1%} to {high:.1%}) of {games}")


def strength():
    _row([bots.strong, bots.eager], 4000)
    _row([bots.strong, farthest], 4000)


def opponents():
    for seats in [farthest, bots.eager], [bots.fair, bots.eager], [child, bots.gentle]:
        _row(seats, 600)
    for players in (3, 4):
        _row([bots.strong, *[bots.eager] * (players - 1)], 600)


def speed():
    for seats in [bots.eager, bots.eager], [farthest, bots.eager]:
        started = process_time()
        arena(Upturn(), seats, 1000, SEED, progress=False)
        rate = 1000 / (process_time() - started)
        print(f"Arena, {seats[0].__name__} against eager: {rate:.0f} games a second")
    times = []
    for _, game in _games([bots.fair, bots.eager], 30):
        for position in game.positions[:-1]:
            if position.turn != CHANCE:
                started = process_time()
                advise(position)
                times.append(1000 * (process_time() - started))
    print(f"Advice: median {median(times):.2f} ms, 99 % {quantiles(times, n=100)[-1]:.1f} ms")


def _games(seats, count):
    """One game from each round, so that no two share their tiles."""
    for number in range(count):
        yield play_game(Upturn(len(seats)), seats, "abcd", SEED, number * (len(seats) + 1))


def prospects():
    """Of the moments with a given chance, in how many did seat 0 go on to win?"""
    fifths = defaultdict(list)
    for _, game in _games([bots.fair, bots.strong], 500):
        won = 0 in game.positions[-1].outcome().winners
        for position in game.positions[15:-1:5]:
            chance = COACH.prospects(position.view(0))
            fifths[int(5 * chance)].append((chance, won))
    for _, moments in sorted(fifths.items()):
        said, won = map(fmean, zip(*moments, strict=True))
        print(f"Prospects of {said:.0%}: won {won:.0%} of {len(moments)} moments")


def _play_out(position, move, seed):
    """Deal the hidden tiles anew, make the move, and let the strong bots finish."""
    seat, rng = position.turn, Random(seed)
    hidden = list(position.view(seat).unseen)
    rng.shuffle(hidden)
    racks = tuple(
        rack if other == seat else in_order(hidden.pop() for _ in rack)
        for other, rack in enumerate(position.racks)
    )
    after = position._with(racks=racks, pool=in_order(hidden)).play(move)
    _, game = play_game(after, [bots.strong] * 2, "ab", seed, 0)
    return seat in game.positions[-1].outcome().winners


def tutor(cases=40, play_outs=20):
    """What do the moves that the tutor flags cost? Missed sure wins are left out."""
    flagged, choices, missed = [], 0, 0
    for _, game in _games([bots.eager, bots.eager], 100):
        for position, move in zip(game.positions, game.moves, strict=False):
            if len(advice := advise(position)) > 1:
                choices += 1
                played = next(item for item in advice if item.move == move)
                if COACH.is_mistake(position.view(position.turn), advice[0], played):
                    if advice[0].value > WIN / 2:
                        missed += 1
                    else:
                        flagged.append((position, advice[0].move, move))
    print(f"Tutor: flags {(len(flagged) + missed) / choices:.1%} of eager's {choices} choices")
    gains = [
        _play_out(position, best, seed) - _play_out(position, played, seed)
        for case, (position, best, played) in enumerate(Random(SEED).sample(flagged, cases))
        for seed in range(case * play_outs, (case + 1) * play_outs)
    ]
    low, high = points_interval(gains, 2)
    print(f"Tutor: in play-outs its move wins {fmean(gains):+.0%} more ({low:+.0%} to {high:+.0%})")


PARTS = {part.__name__: part for part in (strength, opponents, speed, prospects, tutor)}


def main(argv=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=", ".join(PARTS))
    for name in parser.parse_args(argv).parts or PARTS:
        PARTS[name]()


if __name__ == "__main__":
    main()
