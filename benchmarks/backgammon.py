"""Backgammon beside its peers: `python -m benchmarks.backgammon [PART ...]`.

Peers run where they are installed: gnubg (Debian), gnubg-nn and open-spiel (PyPI).
All times are CPU time on one thread.
"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from statistics import mean, median
from typing import Any

from benchmarks import backgammon_gnubg as gnubg
from boxgames_core import playout
from boxgames_core.core.advice import FAIR, GENTLE, STRONG
from boxgames_core.core.position import CHANCE
from boxgames_core.games.backgammon.advice import COACH, rate_plays
from boxgames_core.games.backgammon.engine import bearoff, cube, glance
from boxgames_core.games.backgammon.engine.features import Chances
from boxgames_core.games.backgammon.moves.checkers import pips
from boxgames_core.games.backgammon.position.phase import Phase
from boxgames_core.games.backgammon.rules import Backgammon

ROOT = Path(__file__).parents[1]
REFERENCE = Path(os.environ.get("BOXGAMES_REFERENCE", ROOT.parent / "shared" / "reference"))
OWN_POSITIONS = 400


class Unavailable(Exception):
    """A part needs a file or a program that is not here."""


def show(what: str, ours: str, beside: str = "") -> None:
    print(f"{what:<54}{ours:<28}{beside}", flush=True)


def reference(name: str) -> list[dict[str, Any]]:
    path = REFERENCE / "backgammon" / f"{name}.jsonl"
    if not path.exists():
        raise Unavailable(f"no {path.name}; BOXGAMES_REFERENCE names the reference folder")
    return [json.loads(line) for line in path.read_text().splitlines()]


def loss(losses: list[float]) -> str:
    """The mean and its standard error."""
    spread = (mean(x * x for x in losses) - mean(losses) ** 2) ** 0.5
    return f"{mean(losses):.4f} ± {spread / len(losses) ** 0.5:.4f} (n={len(losses)})"


def cpu(work: Callable[[], object]) -> float:
    """Seconds of CPU, with those of any program that the work runs."""

    def used() -> float:
        return time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    start = used()
    work()
    return used() - start


def own_games(seed: int) -> Iterator[Backgammon]:
    """Every decision in endless games of the middle strength, which never uses its cube."""
    rng = random.Random(seed)
    while True:
        position = Backgammon()
        while not position.outcome():
            if position.turn == CHANCE:
                position = position.play(position._chance_move(rng.random()))
                continue
            yield position
            moving = position.phase is Phase.MOVING
            position = position.play(COACH.choose(position, FAIR, rng) if moving else "roll")


def sample(seed: int, size: int, keep: Callable[[Backgammon], bool]) -> list[Backgammon]:
    rng = random.Random(seed)
    found = (position for position in own_games(seed) if rng.random() < 0.25 and keep(position))
    return [next(found) for _ in range(size)]


# Bearing off and legal plays


def tables() -> None:
    from training import tables

    with tempfile.TemporaryDirectory() as folder:
        for kind, build, option in (
            ("One", tables.write_one_sided, "--one-sided=6"),
            ("Two", tables.write_two_sided, "--two-sided=6x6"),
        ):
            ours = cpu(lambda build=build: build(Path(folder), quiet=True))
            beside = "makebearoff is not installed"
            if program := gnubg.find("makebearoff"):
                command = [program, option, "--outfile", f"{folder}/peer.bd"]
                theirs = cpu(lambda c=command: subprocess.run(c, capture_output=True, check=True))
                beside = f"makebearoff {theirs:.1f} s: {theirs / ours:.1f} times ours"
            show(f"{kind}-sided bear-off table, built and written", f"{ours:.2f} s", beside)

    def right(row: dict[str, Any]) -> bool:
        if row["kind"] == "one_sided":
            return abs(bearoff.mean_rolls(row["me"]) - row["mean_rolls"]) <= 0.001
        values = bearoff.two_sided(row["me"], row["opp"])._asdict()
        return all(abs(value - row[name]) <= 0.0002 for name, value in values.items())

    rows = reference("bearoff")
    show("Bear-off reference rows right", f"{sum(map(right, rows))} of {len(rows)}")


def _spiel_turns(size: int) -> list[Any]:
    """OpenSpiel's states at the start of each turn, in random games."""
    game, rng, states = import_module("pyspiel").load_game("backgammon"), random.Random(1), []
    while len(states) < size:
        state, rolled = game.new_initial_state(), False
        while not state.is_terminal():
            if rolled and "Extra turn: 0" in str(state):
                states.append(state.clone())
            rolled = state.is_chance_node()
            state.apply_action(rng.choice(state.legal_actions()))
    return states[:size]


def _from_spiel(state: Any) -> Backgammon:
    player = state.current_player()
    own_bar, _, _, other_bar, _, _, *dice = map(int, state.observation_tensor(player)[192:])
    sides = [[state.board(seat, place) for place in range(24)] for seat in (0, 1)]
    sides[0].reverse()
    return Backgammon.arrange([*sides[player], own_bar], [*sides[1 - player], other_bar], dice)


def plays() -> None:
    if find_spec("pyspiel"):
        states = _spiel_turns(4000)
        positions = [_from_spiel(state) for state in states]
    else:
        states, positions = [], sample(1, 1000, lambda position: position.dice is not None)

    def ours() -> None:
        for position in positions:
            position.legal_moves()

    def theirs(finish: Callable[[Any], object]) -> None:
        for state, position in zip(states, positions, strict=True):
            halves = [state]
            if len(set(position.dice or ())) == 1:  # it plays equal dice in two halves
                halves = [state.child(action) for action in state.legal_actions()]
            finish(halves)

    def results(halves: list[Any]) -> list[Any]:
        """The positions that the turn can end in. Unlike ours, they may repeat."""
        return [h.child(a) for h in halves if h.current_player() >= 0 for a in h.legal_actions()]

    def actions(halves: list[Any]) -> list[Any]:
        return [half.legal_actions() for half in halves]

    rate = len(positions) / min(cpu(ours) for _ in range(3))
    show("Legal plays, whole turns a second", f"{rate:,.0f}", "" if states else "no open-spiel")
    for what, finish in ("resulting positions, as ours", results), ("bare action numbers", actions):
        if states:
            peer = len(states) / cpu(lambda finish=finish: theirs(finish))
            show(f"  OpenSpiel, {what}", f"{peer:,.0f}", f"ours is {rate / peer:.1f} times that")


# Strength


def checkers() -> None:
    ours, bare, peer = [], [], []
    for row in reference("strength"):
        position = Backgammon.arrange(row["me"], row["opp"], row["dice"], cube=False, gammons=True)
        costs = {(tuple(me), tuple(opp)): row["plays"][0][2] - v for me, opp, v, _ in row["plays"]}
        ours.append(costs[COACH.advise(position)[0].move.result])
        bare.append(costs[rate_plays(position, depth=0)[0].play.result])
        if find_spec("gnubg_nn"):
            peer.append(costs[min(costs, key=_gnubg_nn_points)])
    beside = f"gnubg-nn's bare network {loss(peer)}" if peer else "gnubg-nn is not installed"
    show("Checker play, loss on strength.jsonl", loss(ours), beside)
    show("  our network without look-ahead", loss(bare))


def _gnubg_nn_points(result: tuple[tuple[int, ...], ...]) -> float:
    """For the player who rolls next."""
    chances = import_module("gnubg_nn").probabilities([list(side) for side in result], 0)
    return float(Chances(*chances).points(gammons=True))


def _cube_losses(position: Backgammon, held: float, taken: float) -> tuple[float, float]:
    offers = {"roll": held, "double": min(taken, 1)}
    answers = {"take": -taken, "drop": -1}
    offer, answer = (COACH.advise(asked)[0].move for asked in (position, position.play("double")))
    return max(offers.values()) - offers[offer], max(answers.values()) - answers[answer]


def doubling() -> None:
    losses = []
    for row in reference("cube"):
        owner = 0 if row["cube"] == "owned" else None
        stake = 1 if owner is None else 2
        position = Backgammon.arrange(row["me"], row["opp"], None, stake, owner, gammons=True)
        losses.append(_cube_losses(position, row["nd"], row["dt"]))
    show("Doubling, loss on cube.jsonl", loss([offer for offer, _ in losses]))
    show("Taking, loss on cube.jsonl", loss([answer for _, answer in losses]))


def _gnubg_wins(boards: list[Any], plies: int) -> list[float]:
    if not gnubg.find("gnubg"):
        raise Unavailable("gnubg is not installed")
    return [win for win, _ in gnubg.evaluate(boards, plies)]


@cache
def _judged_turns() -> list[tuple[Backgammon, list[Any], dict[Any, float]]]:
    """Positions, our advice, and what gnubg thinks each play costs with gammons off.

    gnubg looks two plies ahead at its own best five and at our best three.
    """
    positions = sample(12, OWN_POSITIONS, lambda p: bool(p.dice) and len(p.legal_moves()) > 1)
    positions = [replace(position, cube=False) for position in positions]
    advice = [list(COACH.advise(position)) for position in positions]

    def wins(keys: list[tuple[int, Any]], plies: int) -> dict[tuple[int, Any], float]:
        theirs = _gnubg_wins([play.result[::-1] for _, play in keys], plies)
        return {key: 1 - win for key, win in zip(keys, theirs, strict=True)}

    win = wins([(n, each.move) for n, ranked in enumerate(advice) for each in ranked], 0)
    closer = []
    for n, ranked in enumerate(advice):
        keys = [(n, each.move) for each in ranked]
        closer.append(list(dict.fromkeys(keys[:3] + sorted(keys, key=win.__getitem__)[-5:])))
    win |= wins([key for keys in closer for key in keys], 2)
    best = [max(win[key] for key in keys) for keys in closer]
    return [
        (position, advice[n], {play: 2 * (best[n] - win[n, play]) for _, play in closer[n]})
        for n, position in enumerate(positions)
    ]


def no_gammons() -> None:
    """gnubg has no switch for gammons, so its winning chances go through Janowski's formula."""
    losses = [costs[ranked[0].move] for _, ranked, costs in _judged_turns()]
    show("Gammons off: checker play, loss against gnubg", loss(losses))

    def tempting(position: Backgammon) -> bool:
        me, opp = position._sides
        if position.dice or glance.is_bearoff(bytes(opp + me)):  # too short for the formula
            return False
        chance = COACH.prospects(position)
        return 0.6 < (1 - chance if position.on_roll else chance) < 0.88

    positions, pairs = sample(13, OWN_POSITIONS, tempting), []
    wins = _gnubg_wins([position._sides for position in positions], 2)
    for n, (position, win) in enumerate(zip(positions, wins, strict=True)):
        me, opp = position._sides
        race = glance.is_race(bytes(opp + me))
        efficiency = cube.race_efficiency(pips(me)) if race else cube.CONTACT_EFFICIENCY
        values = cube.estimate(Chances(win, 0, 0, 0, 0), False, efficiency)
        asked = replace(position, stake=2, owner=position.on_roll) if n % 2 else position
        pairs.append(
            _cube_losses(asked, values.owned if n % 2 else values.centred, 2 * values.opp_owns)
        )
    show("Gammons off: doubling", loss([offer for offer, _ in pairs]))
    show("Gammons off: taking", loss([answer for _, answer in pairs]))


def tutor() -> None:
    """Among good-looking plays, where it is hardest, does gnubg agree with the tutor's warnings?"""
    flagged, errors = [], []
    for position, ranked, costs in _judged_turns():
        for each in ranked[1:]:
            if each.move in costs:
                cost = costs[each.move] - costs[ranked[0].move]
                errors.append(abs(ranked[0].value - each.value - cost))
                if COACH.is_mistake(position, ranked[0], each):
                    flagged.append(cost)
    spread = f"99 % under {sorted(errors)[len(errors) * 99 // 100]:.3f}"
    show("What a play costs: our figure against gnubg's", f"{mean(errors):.3f} apart", spread)
    doubtful = f"{sum(cost < 0.02 for cost in flagged)} of {len(flagged)}"
    show("Warnings where gnubg sees a cost under 0.02", doubtful, f"least {min(flagged):.3f}")


def opponents() -> None:
    def share(first: int, second: int, games: int) -> str:
        def bot(view: Backgammon, moves: Any, rng: random.Random) -> Any:
            return COACH.choose(view, (first, second)[view.turn], rng)

        rng = random.Random(4)
        won = sum(playout(Backgammon(cube=False), rng, bot).winners == (0,) for _ in range(games))
        return f"{won} of {games} games"

    show("The middle strength beats the weakest in", share(FAIR, GENTLE, 100))
    show("The strongest beats the middle one in", share(STRONG, FAIR, 200))


# Speed and memory, in a process of its own


def _peak_megabytes() -> float:
    status = Path("/proc/self/status")
    if status.exists():  # on Linux, getrusage would count the parent's memory too
        return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**20


def timed_advice() -> None:
    """Reads positions, and prints the milliseconds for each and the megabytes for all."""
    positions = [Backgammon.from_text(line) for line in sys.stdin]
    before = _peak_megabytes()
    times = [1000 * cpu(lambda p=p: COACH.advise(p)[0].explain("en")) for p in positions]
    print(json.dumps([times, _peak_megabytes() - before]))


def speed() -> None:
    positions = sample(5, 1000, lambda position: len(position.legal_moves()) > 1)
    positions = [replace(p, gammons=n % 2 == 1) for n, p in enumerate(positions)]
    for name, prelude, asked in (
        ("with numpy", "import numpy", positions),
        ("without numpy", "import sys; sys.modules['numpy'] = None", positions[:200]),
    ):
        code = f"{prelude}; from benchmarks.backgammon import timed_advice; timed_advice()"
        lines = "\n".join(position.to_text() for position in asked)
        output = subprocess.check_output(
            [sys.executable, "-c", code], input=lines, text=True, cwd=ROOT
        )
        times, megabytes = json.loads(output)
        for kind, moving in ("play", True), ("cube", False):
            some = sorted(t for t, p in zip(times, asked, strict=True) if bool(p.dice) == moving)
            tail = f"99 % under {some[len(some) * 99 // 100]:.0f} ms, slowest {some[-1]:.0f} ms"
            show(f"Advice on a {kind}, {name}", f"median {median(some):.0f} ms", tail)
        show(f"Peak memory added, {name}", f"{megabytes:.1f} MB")


PARTS = {
    part.__name__: part
    for part in (tables, plays, checkers, doubling, no_gammons, tutor, speed, opponents)
}
SLOW = {"opponents"}


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"{', '.join(PARTS)} (default: all but the last)")
    names = parser.parse_args(arguments).parts or [name for name in PARTS if name not in SLOW]
    if unknown := set(names) - set(PARTS):
        parser.error(f"no part {', '.join(sorted(unknown))}; choose from {', '.join(PARTS)}")
    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    for name in names:
        try:
            PARTS[name]()
        except Unavailable as reason:
            show(name, "skipped", str(reason))


if __name__ == "__main__":
    main()
