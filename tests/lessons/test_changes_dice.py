"""A teacher changes one line of a backgammon lesson, and all below follows. Sums are by hand."""

import pytest

from tests.lessons.running import CUBE, DICE, run

STAKES = "+2 if you_win(roll) else -2"
DIE = "DIE = [1, 2, 3, 4, 5, 6]"
THREE = STAKES, "+3 if you_win(roll) else -3"
EIGHT_SIDES = DIE, "DIE = range(1, 9)"
SHORT_RACE = "HOME = (6, 6, 5, 4, 3)", "HOME = (1,)"
LOADED = DIE, "DIE = [1, 2, 3, 4, 5, 6, 6]"


def test_the_bet_as_it_stands():
    lesson = run(CUBE)
    assert "+2 if at least one die shows 1, and otherwise −2" in lesson.words
    assert lesson.title("draw_grid").endswith("−28, and as many drops −36: taking is better")
    assert "**Always take**" in lesson.verdict("better-answer")
    assert "**25%**" in lesson.verdict("border")
    assert "**Reckless**" in lesson.verdict("most-games")
    assert not lesson.refused({"one-die": "-1", "low-total": "-8/9", "higher-rung": "0.8"})
    assert not lesson.refused({"take-point": "40%", "small-race": "Double, drop"})
    assert not lesson.refused({"continuous": "-1/2"})


def test_stakes_of_three():
    lesson = run(CUBE, THREE, SHORT_RACE)
    assert "+3 if at least one die shows 1, and otherwise −3" in lesson.words
    assert sorted(lesson.labels("draw_grid")) == ["+3"] * 11 + ["−3"] * 25
    assert lesson.labels("draw_count") == ["+3"] * 11 + ["−3"] * 25
    assert lesson.title("draw_grid").endswith("−42, and as many drops −36: dropping is better")
    assert "**Always drop**" in lesson.verdict("better-answer")
    assert lesson.figures["draw_averages"].axes[0].lines[5].get_ydata()[0] * 36 == -42
    assert list(lesson.figures["draw_chance"].axes[0].lines[0].get_ydata()) == [-3, 3]
    assert lesson.title("draw_chance") == "Take if your chance is at least 33.3%"
    assert "**33%**" in lesson.verdict("border")
    assert "take 3 times and win 1 of those games, and you have −3" in lesson.verdict("border")
    assert "$= 6p −3$" in lesson.words
    assert "The take point is **33.3%**, and each winning roll changes the sum by 6" in lesson.words
    assert "a win pays +6, a loss −6" in lesson.words
    assert not lesson.refused({"low-total": "-4/3", "take-point": "5/12"})
    assert not lesson.cards["take-point"].accepts("2/5")
    assert not lesson.unlike_the_pupils_copy()


def test_backgammon_keeps_its_own_stakes_and_dice():
    changed, usual = run(CUBE, THREE, EIGHT_SIDES), run(CUBE)
    for draw in "draw_ownership", "draw_model", "draw_results":
        assert changed.title(draw) == usual.title(draw)
    assert not changed.refused({"higher-rung": "0.8", "continuous": "-1/2"})


def test_eight_sides_in_the_bet_and_the_quiz():
    lesson = run(CUBE, THREE, EIGHT_SIDES)
    assert "You win with 15 of the 64 rolls, and lose with 49" in lesson.words
    assert lesson.title("draw_grid").startswith("64 takes give −102")
    assert "Take: −1.50; Drop: −1.00" in lesson.words  # doubles: 2 · (8 − 56) / 64
    assert "+9 if the first die shows 8" in lesson.words
    assert not lesson.refused({"one-die": "-3/2"})


def test_other_winning_rolls_and_uneven_stakes_in_german():
    changes = (
        ("return 1 in roll", "return sum(roll) >= 10"),
        (STAKES, "3 if you_win(roll) else -1.5"),
    )
    lesson = run(CUBE, *changes, folder="de", until="border.reveal")
    assert "+3, wenn die Augensumme mindestens 10 ist, und sonst −1,5" in lesson.words
    assert "Du gewinnst bei 6 der 36 Würfe" in lesson.words
    assert lesson.title("draw_grid").endswith("−27, aufgeben −36: Annehmen ist besser")
    assert "**11 %**" in lesson.verdict("border")  # 1/9, which is none of the usual choices


def test_a_drop_as_dear_as_a_loss():
    change = "def drop(roll):\n    return -1", "def drop(roll):\n    return -2"
    lesson = run(CUBE, change, until='id="take-point"')
    assert "you get −2 for certain" in lesson.words
    assert "**0%** > Even a loss is no worse than a drop" in lesson.verdict("border")
    assert "The lines cross" not in lesson.words
    assert not lesson.refused({"take-point": "3/10"})


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (("return 1 in roll", "return 7 in roll"), "Some rolls must win"),
        ((STAKES, "-2 if you_win(roll) else +2"), "A win must pay more"),
    ],
)
def test_a_bet_without_sense_says_why(change, reason):
    with pytest.raises(AssertionError, match=reason):
        run(CUBE, change)


def test_other_positions_for_the_cube():
    lesson = run(CUBE, SHORT_RACE, ("white, black = (4, 1), (2,)", "white, black = (3, 3), (1,)"))
    assert "wins 50.0% of the games, and averages 0.00" in lesson.title("draw_results")
    assert "White stands on 3 and 3, and Black on 1" in lesson.words
    assert not lesson.refused({"small-race": "No double"})


def test_the_race_as_it_stands():
    lesson = run(DICE)
    assert "**6** > There, the chance of a hit is 17 in 36" in lesson.verdict("danger")
    assert "**30%** > White wins 28.7%" in lesson.verdict("how-often")
    assert "still the outsider" in lesson.words
    assert not lesson.refused({"high-die": "5/9", "two-blots": "23", "one-roll": "26/36"})
    assert not lesson.refused({"average-rolls": "11/6", "even-race": "31/36"})


def test_another_race():
    lesson = run(
        DICE, ("WHITE = (1, 1, 1, 1, 1, 1)", "WHITE = (6,)"), ("BLACK = (6, 4)", "BLACK = (1,)")
    )
    assert "White's pip count is **6**, and Black's is **1**" in lesson.words
    assert "Surely" not in lesson.words and "outsider" not in lesson.words
    assert "White wins 75.0%" in lesson.verdict("how-often")
    assert lesson.title("draw_race") == "With 6 against 1 in pips, White wins 75.0% of the races"


def test_eight_sides():
    lesson = run(DICE, EIGHT_SIDES)
    assert "That makes **64 rolls**" in lesson.words
    assert lesson.title("draw_totals") == "A total of 15: 2 of the 64 rolls, or 3%"
    assert len(lesson.labels("draw_totals")) == 64
    assert "**81/8 ≈ 10.12** pips" in lesson.words
    assert "19 in 64" in lesson.title("draw_hits")  # a 4, or 1-3, 3-1, 2-2, 1-1
    assert "**8** > There, the chance of a hit is 23 in 64" in lesson.verdict("danger")
    assert "off at once with 55 of the 64 rolls" in lesson.words
    assert "at least one die shows 7 or 8" in lesson.words
    assert not lesson.refused({"high-die": "28/64", "average-rolls": "15/8", "even-race": "57/64"})
    assert lesson.title("draw_boards") != run(DICE).title("draw_boards")
    assert lesson.title("draw_waste") == run(DICE).title("draw_waste")
    assert not lesson.unlike_the_pupils_copy()


def test_a_loaded_die_in_german():
    lesson = run(DICE, LOADED, folder="de", until='id="average-rolls"')
    assert lesson.title("draw_totals") == "Augensumme 11: 4 der 49 Würfe, also 8 %"
    assert "mit der Wahrscheinlichkeit 9/49 fällt ein Pasch" in lesson.words
    assert not lesson.refused({"high-die": "33/49", "average-rolls": "89/49"})


def test_doubles_like_any_roll():
    lesson = run(
        DICE,
        ("return roll * 2 if roll[0] == roll[1] else roll", "return roll"),
        until='id="even-race"',
    )
    assert "**7 ≈ 7.00** pips" in lesson.words
    assert "White needs 3.00 rolls" in lesson.words
    assert not lesson.refused({"one-roll": "25/36", "average-rolls": "2", "even-race": "1"})
