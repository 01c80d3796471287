import random
from dataclasses import replace
from statistics import mean

import pytest

from boxgames_core.core.advice import FAIR, GENTLE, STRENGTHS
from boxgames_core.core.position import CHANCE
from boxgames_core.games.backgammon.advice import COACH, rate_plays
from boxgames_core.games.backgammon.moves.checkers import SETUP
from boxgames_core.games.backgammon.rules import Backgammon
from boxgames_core.text import LANGUAGES

arrange = Backgammon.arrange
CLOSED_OUT = {6: 2, 5: 3, 4: 3, 3: 3, 2: 2, 1: 2}, {"bar": 4, 13: 4, 8: 3, 6: 4}


def values(position):
    return {str(advice.move): advice.value for advice in COACH.advise(position)}


def best(position):
    return str(COACH.advise(position)[0].move)


def advice_on(position, text):
    move = position.read_move(text)
    return next(advice for advice in COACH.advise(position) if advice.move == move)


def game(position, strengths, rng):
    """Each position in which a player decides, and at last the finished one."""
    while not position.outcome():
        if position.turn == CHANCE:
            position = position.play(position._chance_move(rng.random()))
            continue
        yield position
        position = position.play(COACH.choose(position, strengths[position.turn], rng))
    yield position


@pytest.mark.parametrize(("cube", "gammons"), [(True, False), (False, True)])
def test_every_legal_move_is_ranked_and_explained(cube, gammons):
    *positions, _ = game(Backgammon(cube, gammons), (GENTLE, GENTLE), random.Random(cube))
    for position in positions[::9] + positions[-5:]:
        ranked = COACH.advise(position)
        assert len(ranked) == len(position.legal_moves())
        assert {advice.move for advice in ranked} == set(position.legal_moves())
        assert [a.value for a in ranked] == sorted((a.value for a in ranked), reverse=True)
        assert not COACH.is_mistake(position, ranked[0], ranked[0])
        assert 0 <= COACH.prospects(position) <= 1
        for language in LANGUAGES:
            assert all(advice.explain(language).endswith(".") for advice in ranked[::4])
            assert COACH.nudge(position, ranked[0]).text.say(language)


@pytest.mark.parametrize(
    ("dice", "play"),
    [("3-1", "8/5 6/5"), ("4-2", "8/4 6/4"), ("6-1", "13/7 8/7"), ("6-5", "24/13")],
)
def test_the_undisputed_openings(dice, play):
    assert best(Backgammon().play(dice)) == play


def test_the_same_question_gets_the_same_answer():
    position = Backgammon().play("4-3")
    assert values(position) == values(position)


@pytest.mark.parametrize("gammons", [False, True])
def test_the_start_is_no_double_and_an_easy_take(gammons):
    position = arrange(SETUP, SETUP, gammons=gammons)
    assert (best(position), best(position.play("double"))) == ("roll", "take")


@pytest.mark.parametrize(
    ("me", "opp", "owner", "offer", "answer"),
    [
        ({5: 1}, {1: 1}, None, "double", "drop"),
        ({3: 1, 2: 1}, {1: 1}, None, "double", "take"),
        ({2: 2}, {2: 2}, None, "double", "take"),
        ({5: 1, 2: 1}, {1: 1}, 0, "double", "take"),
        ({5: 1, 2: 1}, {6: 1}, 0, "roll", "take"),  # Jacoby's paradox
    ],
)
def test_the_cube_in_small_bear_offs(me, opp, owner, offer, answer):
    position = arrange(me, opp, stake=1 if owner is None else 2, owner=owner)
    assert (best(position), best(position.play("double"))) == (offer, answer)


def test_values_are_points_per_unit_of_the_present_stake():
    position = arrange({3: 1, 2: 1}, {1: 1}, stake=8, owner=0)
    assert values(position) == pytest.approx({"double": 7 / 9, "roll": 7 / 18})
    assert values(position.play("double")) == pytest.approx({"take": -7 / 9, "drop": -1})
    assert values(arrange({6: 1}, {1: 1}).play("double")) == {"take": -1, "drop": -1}


def test_the_last_double_leaves_no_redouble_to_take_for():
    assert best(arrange({2: 2}, {2: 2}, stake=2048, owner=0).play("double")) == "drop"


def test_who_may_double_changes_what_a_play_is_worth():
    position = arrange({6: 2, 5: 1}, {4: 1, 3: 1, 2: 1}, dice=(2, 1), stake=2, owner=0)
    mine, theirs = (max(values(replace(position, owner=seat)).values()) for seat in (0, 1))
    assert mine > max(values(replace(position, cube=False)).values()) > theirs
    assert values(replace(position, stake=4096)) == values(replace(position, cube=False))


def test_too_good_to_double_only_with_gammons():
    too_good = COACH.advise(arrange(*CLOSED_OUT, gammons=True))[0]
    assert (too_good.move, too_good.value > 1) == ("roll", True)
    assert too_good.explain("en").startswith("Too good")
    assert best(arrange(*CLOSED_OUT)) == "double"


@pytest.mark.parametrize(("opp", "points"), [({6: 14}, 1), ({6: 15}, 2), ({6: 14, 20: 1}, 3)])
def test_a_winning_play_is_worth_what_it_wins(opp, points):
    assert values(arrange({1: 1}, opp, dice=(2, 1), gammons=True)) == {"1/off": points}
    assert values(arrange({1: 1}, opp, dice=(2, 1))) == {"1/off": 1}


def test_a_decided_race_is_still_played_sensibly():
    assert best(arrange({6: 5, 5: 5, 4: 5}, {1: 1}, dice=(5, 4))) == "5/off 4/off"
    assert best(arrange({12: 5, 11: 5, 6: 5}, {1: 1}, dice=(6, 5))) == "12/6 11/6"


@pytest.mark.parametrize(
    ("position", "play", "english", "german"),
    [
        (Backgammon().play("3-1"), "8/5 6/5", "You make point 5", "blockierst Feld 5"),
        (Backgammon().play("6-5"), "24/13", "escapes", "entkommt"),
        (Backgammon().play("2-1"), "24/23 13/11", "point 11: 2 of 36", "mit 2 von 36"),
        (arrange({8: 1, 6: 2}, {20: 1, 6: 2}, (3, 1)), "8/5* 6/5", "hit the checker", "schlägst"),
        (arrange({13: 2, 5: 1}, {24: 1}, (2, 1)), "5/2", "11 of 36 rolls", "11 von 36"),
        (arrange({9: 1, 6: 2}, {24: 1}, (2, 1)), "9/6", "out of danger", "in Sicherheit"),
        (arrange({6: 2, 5: 1}, {6: 3}, (6, 5)), "6/off 5/off", "bear off 2", "2 Steine raus"),
        (arrange({14: 1}, {13: 1}, (6, 1)), "14/7", "you have 7 steps", "noch 7 Schritte"),
        (arrange({"bar": 1}, {6: 2}, (6, 6)), "no move", "cannot move", "nicht ziehen"),
    ],
)
def test_reasons_name_what_the_play_does(position, play, english, german):
    advice = advice_on(position, play)
    assert english in advice.explain("en")
    assert german in advice.explain("de")


def test_the_tutor_speaks_of_blunders_only():
    position = Backgammon().play("3-1")
    assert COACH.is_mistake(position, COACH.advise(position)[0], advice_on(position, "6/2"))
    position = Backgammon().play("4-3")
    first, *others = COACH.advise(position)
    assert not any(COACH.is_mistake(position, first, other) for other in others[:3])
    # A poor value that a closer look does not bear out is no ground.
    assert not COACH.is_mistake(position, first, replace(others[0], value=-0.5))
    start = arrange(SETUP, SETUP)
    assert COACH.is_mistake(start, *COACH.advise(start))


def test_prospects_are_those_of_seat_zero():
    position = arrange({6: 1}, {1: 1})
    assert COACH.prospects(Backgammon()) == 0.5
    assert COACH.prospects(position) == COACH.prospects(position.play("double")) == 0.75
    assert COACH.prospects(position.play("roll").play("2-1").play("6/3")) == 0


def test_each_strength_plays_a_legal_move():
    start = arrange(SETUP, SETUP)
    for position in start, start.play("double"), Backgammon().play("5-2"):
        for strength in STRENGTHS:
            assert COACH.choose(position, strength, random.Random(1)) in position.legal_moves()


def test_the_middle_strength_beats_the_weakest():
    rng = random.Random(3)
    ends = [[*game(Backgammon(cube=False), (FAIR, GENTLE), rng)][-1] for _ in range(6)]
    assert sum(end.outcome().winners == (0,) for end in ends) >= 5


def test_the_tally_counts_faces():
    tally = COACH.tally([(3, 1), (3, 3), (6, 2)])
    assert (tally.seen, tally.expected) == ([1, 1, 3, 0, 0, 1], [1] * 6)
    assert COACH.tally([]) is None


def test_checker_play_on_reference_positions(reference):
    losses = []
    for row in reference("backgammon/strength.jsonl")[::5]:
        position = arrange(row["me"], row["opp"], row["dice"], cube=False, gammons=True)
        worth = {(tuple(me), tuple(opp)): equity for me, opp, equity, _ in row["plays"]}
        losses.append(max(worth.values()) - worth[rate_plays(position, depth=1)[0].play.result])
    assert mean(losses) < 0.003  # a fifth of the rows, and less look-ahead than advice has


def test_cube_on_reference_positions(reference):
    losses = []
    for row in reference("backgammon/cube.jsonl")[::40]:
        owner = 0 if row["cube"] == "owned" else None
        position = arrange(row["me"], row["opp"], stake=2, owner=owner, gammons=True)
        worth = {"roll": row["nd"], "double": min(row["dt"], row["dp"])}
        losses.append(max(worth.values()) - worth[best(position)])
    assert mean(losses) < 0.008
