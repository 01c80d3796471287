import copy
import pickle
import re
import subprocess
import sys
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env
from pettingzoo import test as their

from boxgames_core import (
    CHANCE,
    Backgammon,
    Outcome,
    Position,
    Solitaire,
    TicTacToe,
    Upturn,
    arena,
    bots,
)
from boxgames_core.core.encoding import UNFINISHED_MOVE
from boxgames_core.core.playout import gains
from boxgames_core.games import game_of
from boxgames_core.plain import encoding as plain
from boxgames_core.plain import graph
from boxgames_core.players.environments import episode, gymnasium_env, pettingzoo_env
from tests.homemade import Cell, Endless, FourInARow, Menu, Nim, Pig, Ring, Side, Take


@dataclass(frozen=True)
class Guess(Position):
    """Chance shows seat 0 a coin. After a pass, seat 1 guesses it."""

    coin: str | None = None
    guess: str | None = None
    turn: int = CHANCE

    def chances(self):
        return [("heads", 0.5), ("tails", 0.5)]

    def legal_moves(self):
        return ["pass"] if self.turn == 0 else ["heads", "tails"]

    def after(self, move):
        if self.turn == CHANCE:
            return Guess(move, turn=0)
        return replace(self, turn=1) if self.turn == 0 else replace(self, guess=move)

    def view(self, player):
        return self if player == 0 or self.guess else replace(self, coin=None)

    def outcome(self):
        return Outcome((int(self.coin == self.guess),)) if self.guess else None


OURS = [TicTacToe(), Solitaire(), Backgammon(gammons=True), Upturn(), Upturn(players=3)]
THEIRS = [Nim(), Nim(players=3), Pig(), Ring(), FourInARow(), Guess()]
THEIRS.append(Menu((Cell(1, 2), Take(1, Side.LEFT), "a", None, frozenset({1}))))
each_game = pytest.mark.parametrize("start", OURS + THEIRS, ids=lambda start: start.game)


@pytest.fixture(autouse=True)
def short_surveys(monkeypatch):
    monkeypatch.setattr(plain, "SAMPLED_POSITIONS", 600)
    monkeypatch.setattr(graph, "MAX_WIDTH", 300)


def any_action(mask, rng):
    return rng.choice(np.flatnonzero(mask))


@each_game
@pytest.mark.filterwarnings("error::UserWarning")
def test_the_libraries_own_checks_pass_without_a_warning(start):
    their.api_test(pettingzoo_env(start), num_cycles=150)
    their.seed_test(partial(pettingzoo_env, start), num_cycles=20)
    check_env(gymnasium_env(start, seat=None))


@pytest.mark.parametrize("start", [*OURS[:4], Nim()], ids=lambda start: start.game)
def test_a_picture_follows_the_game(start):
    env = pettingzoo_env(start, render_mode="rgb_array")
    env.reset(seed=1)
    before, same = env.render(), env.position
    while env.position == same:
        env.step(np.flatnonzero(env.last()[0]["action_mask"])[0])
    assert before.shape == env.render().shape == (480, 480, 3) and (before != env.render()).any()


def test_every_render_mode_is_what_it_says(capsys):
    their.render_test(partial(pettingzoo_env, TicTacToe()))
    assert "...\n...\n..." in capsys.readouterr().out


@each_game
def test_rewards_are_the_points_of_the_real_outcome(start):
    env, rng = pettingzoo_env(start), Random(1)
    env.reset(seed=1)
    got = {}
    for agent in env.agent_iter():
        seen, reward, over, cut, info = env.last()
        got[agent] = got.get(agent, 0) + reward
        assert not (cut or info["illegal"])
        assert over or agent == f"player_{env.position.turn}"
        if start.game == "upturn" and not over:  # at random, it would take thousands of moves
            seen["action_mask"][env.actions.index("draw")] &= seen["action_mask"].sum() == 1
        env.step(None if over else any_action(seen["action_mask"], rng))
    assert [got[agent] for agent in env.possible_agents] == [
        *gains(env.position.outcome(), start.players)
    ]


def reachable(encoding, view, moves, begun=()):
    for action, move in encoding.choices(view, moves, begun).items():
        if move is UNFINISHED_MOVE:
            yield from reachable(encoding, view, moves, (*begun, action))
        else:
            yield move


@each_game
def test_the_actions_lead_to_exactly_the_legal_moves(start):
    encoding, rng, position, compared = game_of(start).encoding(start), Random(2), start, 0
    for _ in range(450):
        position = start if position.outcome() else position
        moves = position.legal_moves() if position.turn != CHANCE else None
        if moves and len(moves) < 40:
            assert set(reachable(encoding, position.view(position.turn), moves)) == set(moves)
            compared += 1
        chosen = bots.eager(position, moves, rng) if moves else rng.choice(position.chances())[0]
        position = position.play(chosen)
    assert compared > 100


def test_a_checker_may_not_waste_a_die():
    """The six or the five can be played, but not both: it must be the six."""
    env = gymnasium_env(Backgammon.arrange({24: 1}, {12: 2}, dice=(6, 5)))
    _, info = env.reset()
    assert [env.actions[action] for action in np.flatnonzero(info["action_mask"])] == ["24 by 6"]


def test_half_a_move_shows_in_the_observation():
    env = gymnasium_env(Backgammon().play("3-1"))
    env.reset()
    seen, *_ = env.step(env.actions.index("8 by 3"))
    assert (seen[env.parts["mine"]] * 15).round()[[5, 6, 8]].tolist() == [1, 5, 2]
    assert (seen[env.parts["dice"]] * 4).tolist() == [1, 0, 0, 0, 0, 0]


@pytest.mark.parametrize("mode", ["ansi", "rgb_array"])
def test_another_rack_changes_nothing_that_an_agent_gets(mode):
    def got(mine, theirs):
        env = gymnasium_env(Upturn.arrange("40 47", [mine, theirs]), render_mode=mode)
        observation, info = env.reset(seed=1)
        return observation.tolist(), info["action_mask"].tolist(), np.array(env.render()).tobytes()

    assert got("3 52 skip", "9 71") == got("3 52 skip", "joker 88") != got("4 52 skip", "9 71")


def test_a_students_game_keeps_its_secret_too():
    env, seen = pettingzoo_env(Guess()), {"player_0": set(), "player_1": set()}
    for seed in range(10):
        env.reset(seed=seed)
        for agent, observations in seen.items():
            observations.add(env.observe(agent)["observation"].tobytes())
    assert [*map(len, seen.values())] == [2, 1]


@pytest.mark.parametrize("start", [Nim(), Pig(goal=4), THEIRS[-1]], ids=lambda start: start.game)
def test_no_two_positions_of_a_small_game_look_alike(start):
    encoding, positions = game_of(start).encoding(start), graph.explore(start).positions
    assert len({str(encoding.observe(each, 0, ())) for each in positions}) == len(positions)


@dataclass(frozen=True)
class Pairs(Position):
    """Take a pair. `backwards` stands for the order that sets have in another process."""

    taken: frozenset = frozenset()
    last: str | None = None
    turn: int = 0
    backwards = False

    def legal_moves(self):
        way = -1 if self.backwards else 1
        pairs = [frozenset(pair[::way]) for pair in ((0, 8), (8, 16), (16, 24))]
        return [(pair, "take") for pair in pairs[::way] if pair not in self.taken]

    def after(self, move):
        return type(self)(self.taken | {move[0]}, "abc"[min(move[0]) // 8], 1 - self.turn)

    def outcome(self):
        return Outcome((0,)) if len(self.taken) == 3 else None


def test_the_order_of_a_set_changes_no_action_and_no_observation():
    class Backwards(Pairs):
        backwards = True

    def seen(start):
        env = pettingzoo_env(start)
        env.reset()
        env.step(0)
        return env.actions, env.last()[0]["observation"].tolist()

    assert {*map(str, Pairs().legal_moves())} != {*map(str, Backwards().legal_moves())}
    assert seen(Pairs()) == seen(Backwards())
    assert seen(Pairs())[0][0] == "({0, 8}, 'take')"


def test_odd_fields_are_numbers_within_the_space():
    class Heap:
        def __init__(self, size):
            self.size = size

        def __eq__(self, other):
            return self.size == other.size

        def __hash__(self):
            return self.size

    @dataclass(frozen=True)
    class Odd(Nim):
        best: float = float("nan")
        heap: Heap = Heap(7)  # noqa: RUF009

    env = gymnasium_env(Odd())
    observation, _ = env.reset()
    assert observation in env.observation_space
    assert [observation[env.parts[name]].tolist() for name in ("best", "heap")] == [[1], [7]]


def test_a_variant_keeps_its_parents_numbers_while_they_fit():
    class Misere(Backgammon):
        def outcome(self):
            return (end := super().outcome()) and replace(end, winners=(1 - end.winners[0],))

    class Passing(TicTacToe):
        def legal_moves(self):
            return (*super().legal_moves(), "pass")

    env = gymnasium_env(Misere.arrange({1: 1}, {6: 2}, dice=(2, 1)))
    assert env.actions == gymnasium_env(Backgammon()).actions
    assert env.step(env.reset()[1]["action_mask"].argmax())[1:3] == (-1, True)
    assert game_of(Passing()).encoding is plain.PlainEncoding


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize("start", [Backgammon(), Upturn(), Pig()], ids=lambda start: start.game)
def test_a_copy_plays_on_like_the_original(start, clone):
    env = gymnasium_env(start)
    env.reset(seed=1)
    for _ in range(8):
        twin, action = clone(env), env.action_masks().argmax()
        got, expected = twin.step(action), env.step(action)
        assert (got[0].tolist(), twin.position) == (expected[0].tolist(), env.position)
        if expected[2]:
            env.reset()


def test_pettingzoo_asks_for_a_reset_before_the_game_and_after_it():
    env = pettingzoo_env(TicTacToe(), render_mode="ansi")
    for too_early in env.last, env.render:
        with pytest.raises(ResetNeeded):
            too_early()
    env.reset()
    for action in 0, 0, None, None:
        env.step(action)
    with pytest.raises(ResetNeeded):
        env.step(None)


def test_an_agent_without_a_move_is_told_after_one_endless_game(monkeypatch):
    class Selfish(Endless):
        def after(self, move):
            return self

    def counting(view, moves, rng):
        asked.append(view)
        return moves[0]

    asked = []
    monkeypatch.setattr(episode, "MAX_MOVES", 6)
    with pytest.raises(ValueError, match="never had a move"):
        gymnasium_env(Selfish(), counting, seat=1).reset()
    assert len(asked) == 6


def test_a_move_that_the_survey_missed_gets_a_spare_action():
    encoding = plain.PlainEncoding(FourInARow())
    choices = encoding.choices(FourInARow(), [3, "swap"], ())
    assert {encoding.actions[action]: move for action, move in choices.items()} == {
        "3": 3,
        "other 1": "swap",
    }
    with pytest.raises(ValueError, match="spare actions"):
        encoding.choices(FourInARow(), range(10, 20), ())


def test_a_forbidden_action_loses_and_nonsense_is_refused():
    env = gymnasium_env(TicTacToe())
    with pytest.raises(ResetNeeded):
        env.step(0)
    env.reset(seed=1)
    for nonsense in (9, -1, "5", 1.0, None, np.array([1, 2]), np.array(1.0)):
        with pytest.raises(ValueError, match="from 0 to 8"):
            env.step(nonsense)
    env.step(4)
    _, reward, over, _, info = env.step(4)
    assert (reward, over, info["illegal"], env.action_masks().any()) == (-1, True, True, False)
    with pytest.raises(ResetNeeded):
        env.step(0)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seat": 2}, "seat"),
        ({"seat": 1.0}, "seat"),
        ({"opponent": "fair"}, "A bot is"),
        ({"render_mode": "3d"}, "ansi"),
    ],
)
def test_a_wrong_argument_is_named(options, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        gymnasium_env(TicTacToe(), **options)


def test_a_game_without_end_is_truncated(monkeypatch):
    monkeypatch.setattr(episode, "MAX_MOVES", 6)
    env = gymnasium_env(Endless())
    env.reset(seed=1)
    assert [env.step(0)[1:4] for _ in range(3)][1:] == [(0, False, False), (0, False, True)]


def test_the_seed_settles_luck_seat_and_opponent():
    def first(seed):
        env = gymnasium_env(Upturn(), seat=None)
        return env.reset(seed=seed)[1]["seat"], env.position

    firsts = [first(seed) for seed in range(8)]
    assert firsts == [first(seed) for seed in range(8)]
    assert len(set(firsts)) == 8 and {seat for seat, _ in firsts} == {0, 1}


@pytest.mark.parametrize("start", [Backgammon(), Upturn(), Nim()], ids=lambda start: start.game)
def test_a_policy_plays_in_the_arena(start):
    def first_open(observation, mask):
        return mask.argmax()

    report = arena(start, [gymnasium_env(start).bot(first_open), bots.eager], games=2, seed=1)
    assert report.names[0] == "first_open" and report.forfeits == (0, 0)


@pytest.mark.parametrize("start", OURS[:4], ids=lambda start: start.game)
def test_the_manual_lists_every_part_with_its_length(start):
    manual = (Path(__file__).parents[2] / "docs" / "learning.md").read_text("utf-8")
    section = manual.split(f"### {type(start).__name__}\n")[1].split("\n#")[0]
    listed = re.findall(r"^\| `(\w+)` \| (\d+)", section, re.MULTILINE)
    env = gymnasium_env(start)
    assert listed == [(name, str(part.stop - part.start)) for name, part in env.parts.items()]
    assert f"{len(env.actions)} actions" in section


def test_without_the_extra_the_error_says_how_to_get_it():
    code = "import sys; sys.modules['gymnasium'] = None; import boxgames_core.players.environments"
    run = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert "pip install '.[rl]'" in run.stderr.splitlines()[-1]
