"""Playouts a second of CPU, from the start, beside OpenSpiel where it has the game.

    python -m venv ../peers && ../peers/bin/pip install open_spiel
    ../peers/bin/python -m benchmarks.playouts

The ways to play one game take turns, so that all meet the same load. Each figure is a median.
"""

from collections.abc import Callable
from importlib import import_module
from importlib.metadata import version
from importlib.util import find_spec
from random import Random
from statistics import median
from time import process_time

from boxgames_core import Backgammon, Solitaire, TicTacToe, Upturn, bots, playout

ROUNDS, SECONDS = 5, 0.3

GAMES = [
    ("Tic-tac-toe", TicTacToe(), bots.eager, "tic_tac_toe"),
    ("Solitaire", Solitaire(), bots.eager, None),
    ("Backgammon, eager", Backgammon(), bots.eager, "backgammon"),
    ("Backgammon without the cube, random", Backgammon(cube=False), bots.random, "backgammon"),
    ("Upturn, eager", Upturn(), bots.eager, None),
    ("Upturn, random", Upturn(), bots.random, None),
    ("Upturn for four, eager", Upturn(4), bots.eager, None),
]
COLUMNS = ("playout", "plain path", "OpenSpiel", "all in C++")

NOTES = """
plain path: playout with a bot of one's own that makes the same choices, so every position is built.
OpenSpiel: a loop in Python over legal_actions and apply_action, with the methods bound beforehand
  and the dice thrown without asking for their odds.
all in C++: one call of its evaluate_bots for each game, with its own random bots.

Tic-tac-toe is the same game in both. OpenSpiel's backgammon has no cube; eager is asked about ours,
but never doubles. It plays equal dice in two halves, and chooses among orders of hops where we
choose among the positions that result. Its "solitaire" is the card game, and it has no Upturn."""

Play = Callable[[], object]


def open_spiel(name: str, rng: Random) -> list[Play]:
    pyspiel = import_module("pyspiel")
    new_state, choice = pyspiel.load_game(name).new_initial_state, rng.choice
    players = [pyspiel.make_uniform_random_bot(seat, seat) for seat in (0, 1)]
    chance, over = int(pyspiel.PlayerId.CHANCE), int(pyspiel.PlayerId.TERMINAL)

    def without_dice() -> object:
        state = new_state()
        legal_actions, apply_action = state.legal_actions, state.apply_action
        while actions := legal_actions():
            apply_action(choice(actions))
        return state.returns()

    def with_dice() -> object:
        state = new_state()
        legal_actions, apply_action = state.legal_actions, state.apply_action
        current_player = state.current_player
        apply_action(choice(openings))
        while (player := current_player()) != over:
            apply_action(choice(throws if player == chance else legal_actions()))
        return state.returns()

    def in_cpp() -> object:
        return pyspiel.evaluate_bots(new_state(), players, rng.getrandbits(31))

    if not (state := new_state()).is_chance_node():
        return [without_dice, in_cpp]
    openings = equally_likely(state.chance_outcomes())
    state = state.child(openings[0])
    throws = equally_likely(state.child(state.legal_actions()[0]).chance_outcomes())
    return [with_dice, in_cpp]


def equally_likely(chances: list[tuple[int, float]]) -> list[int]:
    least = min(chance for _, chance in chances)
    return [action for action, chance in chances for _ in range(round(chance / least))]


def rate(play: Play) -> float:
    games, began = 0, process_time()
    while (spent := process_time() - began) < SECONDS:
        for _ in range(batch := 1 + games // 10):
            play()
        games += batch
    return games / spent


def ours(start, bot, rng: Random) -> list[Play]:
    def own_bot(view, moves, rng):
        return bot(view, moves, rng)

    return [lambda: playout(start, rng, bot), lambda: playout(start, rng, own_bot)]


def main() -> None:
    has_peer, rng = bool(find_spec("pyspiel")), Random(1)
    print(f"OpenSpiel {version('open_spiel')}" if has_peer else "OpenSpiel is not installed.")
    print(f"{'Playouts a second':36}", *(f"{column:>11}" for column in COLUMNS))
    for title, start, bot, peer in GAMES:
        ways = ours(start, bot, rng) + (open_spiel(peer, rng) if peer and has_peer else [])
        for play in ways:
            play()  # the imports do not count
        rounds = [[rate(play) for play in ways] for _ in range(ROUNDS)]
        rates = map(median, zip(*rounds, strict=True))
        print(f"{title:36}", *(f"{figure:11,.0f}" for figure in rates), flush=True)
    print(NOTES)


if __name__ == "__main__":
    main()
