from random import Random

import pytest

from boxgames_core import CHANCE, Upturn, advise, arena, bots
from boxgames_core.games.upturn.advice import COACH
from boxgames_core.games.upturn.engine.features import Unseen, longest_run
from boxgames_core.games.upturn.engine.judgement import next_seat, row_after
from boxgames_core.players.bot_game import play_game


def advice_by_move(row, racks):
    position = Upturn.arrange(row=row, racks=racks)
    return position.view(0), {str(advice.move): advice for advice in advise(position)}


@pytest.fixture(scope="module")
def positions():
    starts = [Upturn(2), Upturn(3), Upturn(4), Upturn(2, row_goes_on=True)]
    games = [
        play_game(start, [bots.fair] * start.players, "abcd", 9, number)[1]
        for start in starts
        for number in (0, 4)
    ]
    return [position for game in games for position in game.positions[:-1]]


def test_every_legal_move_is_ranked_and_explained_in_both_languages(positions):
    for position in positions[::2]:
        if position.turn != CHANCE:
            advice, view = advise(position), position.view(position.turn)
            assert sorted(str(a.move) for a in advice) == sorted(map(str, position.legal_moves()))
            assert [a.value for a in advice] == sorted((a.value for a in advice), reverse=True)
            assert all("" != a.explain("en") != a.explain("de") for a in advice)
            assert COACH.nudge(view, advice[0]).text.say("de")
            assert not advise(position.view((position.turn + 1) % position.players))


def test_the_coach_foresees_what_the_rules_do(positions):
    for position in positions:
        if position.turn == CHANCE or position.gifts:
            continue
        view, moves = position.view(position.turn), position.legal_moves()
        runs = [len(move.tiles) for move in moves if move.kind == "close"]
        assert longest_run(view.rack, view.last_number, view.direction) == max(runs, default=0)
        assert Unseen(view).count == len(view.unseen)
        for move in moves:
            if move.kind in ("lay", "keep") and (after := position.play(move)).phase == "turn":
                assert next_seat(view, move) == after.turn
                assert row_after(view, move) == (after.last_number, after.direction)


def test_prospects_are_chances_at_every_moment(positions):
    assert all(0 < COACH.prospects(position.view(0)) < 1 for position in positions)
    ahead, behind = (
        Upturn.arrange("20 40", ["41 93", "1 2 3 4 6 7 8 9"][::step]) for step in (1, -1)
    )
    assert COACH.prospects(ahead.view(0)) > 0.6 > 0.4 > COACH.prospects(behind.view(0))


@pytest.mark.parametrize(
    ("rack", "wins", "misses"),
    [
        ("41 52 77", "close 77", "77"),
        ("9 joker", "joker", "draw"),
        ("41 skip doubleskip", "skip", "41"),
        ("22 33 skip joker", "skip", "draw"),
    ],
)
def test_a_sure_win_comes_first_and_missing_it_is_a_mistake(rack, wins, misses):
    view, advice = advice_by_move("20 40", [rack, "1 2 3"])
    best = next(iter(advice.values()))
    assert advice[wins].value == best.value and not COACH.is_mistake(view, best, advice[wins])
    assert COACH.is_mistake(view, best, advice[misses])
    assert "could win" in advice[misses].explain()


def test_the_manuals_long_run():
    _, advice = advice_by_move("54 63 71 updown", ["4 22 36 40 48 64", "9 20"])
    assert next(iter(advice)) == "close 22"
    assert "5 tiles" in advice["close 22"].explain() and "5 Steine" in advice["64"].explain("de")


def test_a_number_is_kept_for_last():
    _, advice = advice_by_move("20 40", ["9 updown", "1 2 3 4"])
    assert next(iter(advice)) == "updown" and "keep the 9 for last" in advice["updown"].explain()
    _, advice = advice_by_move("20 40", ["63 updown", "1 2 3 4"])
    assert "must be a number" in advice["63"].explain()


def test_the_count_in_a_reason_is_true():
    _, advice = advice_by_move("20 40", ["41 97", "1"])
    assert next(iter(advice)) == "97"
    assert "only 2 of the 76 hidden numbers" in advice["97"].explain()


def test_like_moves_are_no_mistake():
    view, advice = advice_by_move("20 40", ["3 91 92 93", "1 2 4 6"])
    assert not any(COACH.is_mistake(view, advice["93"], advice[move]) for move in ("91", "92"))


def test_gifts_go_to_the_leader():
    position = Upturn.arrange("20 40", ["3 44", "1 2 4", "6"]).play("close 44")
    assert str(COACH.choose(position.view(0), 3, Random(1))) == "give 2"


def test_the_strengths_are_in_order():
    gentle, fair, strong = (
        arena(Upturn(), [bot, bots.eager], games=100, seed=11, progress=False).wins[0]
        for bot in (bots.gentle, bots.fair, bots.strong)
    )
    assert gentle < 45 < fair < strong
