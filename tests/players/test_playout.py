"""A playout is the game that `Position.play` gives, however quickly it is played."""

from collections import Counter
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from random import Random

import pytest

from boxgames_core import (
    CHANCE,
    Backgammon,
    IllegalMove,
    Outcome,
    Solitaire,
    TicTacToe,
    Upturn,
    bots,
    playout,
)
from boxgames_core.games.backgammon.moves.kinds import CheckerPlay
from boxgames_core.games.backgammon.position.phase import Phase
from boxgames_core.games.solitaire.rules import HOLES
from boxgames_core.games.upturn.position.checks import MAX_TURNS
from boxgames_core.games.upturn.position.view import UpturnView
from boxgames_core.games.upturn.tiles import ORDINARY, all_but, in_order

both_bots = pytest.mark.parametrize("bot", [bots.eager, bots.random], ids=["eager", "random"])


def positions_of_a_game(position, rng, bot):
    yield position
    while not position.outcome():
        if position.turn == CHANCE:
            move = position._chance_move(rng.random())
        else:
            move = bot(position.view(position.turn), position.legal_moves(), rng)
        yield (position := position.play(move))


def same_games(starts, bot):
    """Every choice among n moves takes its bits from the generator, so equal generators at the
    end mean games that went alike all the way, and not just to the same result."""
    outcomes = []
    for seed, start in enumerate(starts):
        quick, plain = Random(seed), Random(seed)
        *_, end = positions_of_a_game(start, plain, bot)
        assert playout(start, quick, bot) == end.outcome(), (start, seed)
        assert quick.random() == plain.random(), (start, seed)
        outcomes.append(end.outcome())
    return outcomes


def rules(outcomes):
    return {outcome.rule for outcome in outcomes}


def met(start, games, bot=bots.eager):
    return [p for seed in range(games) for p in positions_of_a_game(start, Random(seed), bot)]


@both_bots
def test_tic_tac_toe_goes_as_by_the_rules(bot):
    outcomes = same_games(met(TicTacToe(), 60), bot)
    assert {outcome.winners for outcome in outcomes} == {(0,), (1,), ()}


@both_bots
def test_solitaire_goes_as_by_the_rules(bot):
    rng = Random(1)
    starts = [Solitaire(frozenset(rng.sample(HOLES, pegs))) for pegs in range(34)]
    starts += [Solitaire.arrange(pegs) for pegs in ("d4", "d2 d3", "c2 d3 e3", "b4 c4 d5 d6")] * 8
    outcomes = same_games(starts + met(Solitaire(), 4), bot)
    assert {(outcome.winners, outcome.rule) for outcome in outcomes} == {
        ((0,), "sol.goal"),
        ((), "sol.goal"),
        ((), "sol.stuck"),
    }


@both_bots
def test_backgammon_goes_as_by_the_rules(bot):
    rng = Random(1)
    starts = [Backgammon(cube, gammons) for cube in (True, False) for gammons in (True, False)] * 3
    for start in starts[:4]:
        game = met(start, 1)
        starts += rng.sample(game, 5) + game[-12:]
    starts += met(Backgammon(gammons=True), 8, bots.random)
    for stake, owner in (1, None), (2, 0), (2, 1), (2048, 0), (4096, 0):
        for behind in {24: 1, 6: 14}, {9: 1, 6: 14}:
            starts += [Backgammon.arrange({2: 4}, behind, None, stake, owner, gammons=True)] * 5
    outcomes = same_games(starts, bot)
    assert {start.phase for start in starts} == set(Phase)
    assert rules(outcomes) == {"bg.win", "bg.gammon", "cube.answer"}
    assert {outcome.points for outcome in outcomes} >= {1, 2, 3, 4, 6, 3 * 4096}


@both_bots
@pytest.mark.parametrize("players", [2, 3, 4])
def test_upturn_goes_as_by_the_rules(players, bot):
    rng, starts = Random(players), []
    for house in {}, {"row_goes_on": True}, {"numbers": range(1, 34)}:
        game = met(Upturn(players, **house), 5)
        game += [
            position.play(f"penalty {seat}")
            for position in game
            for seat in range(players)
            if position._may_be_penalised(seat)
        ]
        moments = {(p.phase, len(p._owed), p.direction): p for p in rng.sample(game, len(game))}
        starts += [game[0], *(p for (_, owed, _), p in moments.items() if owed <= 3)]
    same_games(starts if bot is bots.eager else starts[::3], bot)
    assert {start.phase for start in starts} == {"start", "turn", "drawn", "extra", "gifts", "over"}


@both_bots
def test_upturn_goes_as_by_the_rules_when_tiles_or_turns_run_out(bot):
    rng, starts = Random(1), []
    for number in range(240):
        players, left = 2 + number % 3, number % 4
        start = Upturn.arrange("20", ["1", "2", "3", "4"][:players], numbers=range(1, 34))
        tiles = sorted(sum(start.racks, start.pool), key=lambda _: rng.random())
        if number % 5 == 0:  # no start tile is left
            tiles.sort(key=ORDINARY.__contains__)
        racks = [in_order(tiles[left + seat :: players]) for seat in range(players)]
        start = Upturn.arrange("20", racks, numbers=start.numbers, row_goes_on=number % 7 == 0)
        passes = 0 if left else players - 1
        starts.append(start._with(_turns=MAX_TURNS - rng.randint(1, 20), _passes=passes))
    assert "up.stalled" in rules(same_games(starts, bot))


@pytest.mark.parametrize("waiting", [(1, 2), (31, 32)])
def test_upturn_forgets_the_passes_once_a_tile_is_laid(waiting):
    numbers = tuple(range(1, 34))
    racks = [all_but(numbers, (20, *waiting)), waiting[:1], waiting[1:]]
    start = Upturn.arrange("20", racks, direction=1, numbers=numbers)._with(_passes=2)
    same_games([start] * 90, bots.eager)


def exact_chances(start, bot):
    """Each outcome's probability, from `chances`, `legal_moves` and `play` alone."""

    @cache
    def chances(position):
        if outcome := position.outcome():
            return {outcome: 1.0}
        moves = position.legal_moves()
        if bot is bots.eager:
            moves = [move for move in moves if str(move) not in position.last_resorts] or moves
        total = Counter()
        for move, chance in position.chances() or [(move, 1 / len(moves)) for move in moves]:
            total.update({end: chance * p for end, p in chances(position.play(move)).items()})
        return total

    return chances(start)


@both_bots
@pytest.mark.parametrize(
    "start",
    [
        TicTacToe().play(5),
        Solitaire.arrange("d2 c3 d3 e3 d4 d5"),
        Backgammon.arrange({2: 1, 1: 2}, {19: 1, 1: 14}, gammons=True),
        Backgammon.arrange({4: 1, 1: 2}, {3: 3}, stake=2, owner=0).play("double"),
    ],
    ids=["tictactoe", "solitaire", "gammons", "doubled"],
)
def test_outcomes_come_as_often_as_they_should(start, bot):
    rng, games, expected = Random(1), 3000, exact_chances(start, bot)
    seen = Counter(playout(start, rng, bot) for _ in range(games))
    assert len(seen) > 1 and seen.keys() <= expected.keys()
    for outcome, chance in expected.items():
        assert abs(seen[outcome] - games * chance) < 4 * (games * chance * (1 - chance)) ** 0.5 + 1


@pytest.mark.parametrize("start", [TicTacToe(), Solitaire(), Backgammon(), Upturn(3)], ids=type)
def test_any_other_bot_gets_the_same_game_and_eager_is_the_default(start):
    for seed in range(3):
        by_hand = playout(start, Random(seed), lambda *given: bots.eager(*given))
        assert playout(start, Random(seed)) == by_hand


def test_a_bot_sees_its_own_view_and_may_answer_in_notation():
    seats = set()

    def bot(view, moves, rng):
        assert type(view) is UpturnView and view.seat == view.turn
        assert tuple(moves) == view.legal_moves()
        seats.add(view.seat)
        return str(bots.eager(view, moves, rng))

    assert playout(Upturn(3), Random(1), bot) == playout(Upturn(3), Random(1))
    assert seats == {0, 1, 2}


@both_bots
def test_a_variant_is_played_by_its_own_rules(bot):
    @dataclass(frozen=True, repr=False)
    class Misere(TicTacToe):
        def outcome(self):
            end = super().outcome()
            return end and replace(end, winners=tuple(1 - seat for seat in end.winners))

    class Short(Upturn):
        def outcome(self):
            return Outcome((1,), rule="short") if len(self.row) > 1 else None

    assert playout(Misere("XX.OOXOXO"), Random(1), bot).winners == (1,)
    assert playout(Short(), Random(1), bot).rule == "short"
    assert playout(Short().view(0).sample(Random(1)), Random(1), bot).rule == "short"


def test_a_variant_of_upturn_may_load_the_pool():
    class Stacked(Upturn):
        def chances(self):
            return [(move, Fraction(1)) for move, _ in super().chances()[:1]]

    racks = []
    playout(Stacked(), Random(1), lambda view, moves, rng: racks.append(view.rack) or moves[0])
    assert racks[0] == (1, 2, 3, 4, 6, 7, 8)


def test_mistaken_arguments_are_named():
    with pytest.raises(TypeError, match=r"view\.sample\(rng\)"):
        playout(Upturn().view(0), Random(1))
    with pytest.raises(TypeError, match="Expected a position"):
        playout(TicTacToe, Random(1))
    with pytest.raises(TypeError, match=r"rng is a random\.Random"):
        playout(TicTacToe(), 1)
    with pytest.raises(TypeError, match="bot is a function"):
        playout(TicTacToe(), Random(1), "random")
    with pytest.raises(IllegalMove):
        playout(TicTacToe(), Random(1), lambda view, moves, rng: 5)


def test_eager_chooses_by_notation():
    class NoOpening(Backgammon):
        last_resorts = ("8/5 6/5", "roll")

    positions = [*met(Backgammon(), 3, bots.random), *met(Upturn(), 1), *met(Solitaire(), 1)]
    positions += [NoOpening().play("3-1")] * 60 + [NoOpening().play("3-1").play("8/4")] * 9
    for seed, position in enumerate(positions):
        if moves := position.legal_moves():
            keen = [move for move in moves if str(move) not in position.last_resorts]
            assert bots.eager(position, moves, Random(seed)) == Random(seed).choice(keen or moves)


def test_eager_writes_down_no_play_of_the_checkers(monkeypatch):
    monkeypatch.setattr(CheckerPlay, "_legs", None)
    position = Backgammon().play("3-1")
    assert bots.eager(position, position.legal_moves(), Random(1)) in position.legal_moves()
