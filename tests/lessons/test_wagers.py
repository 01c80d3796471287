from fractions import Fraction

import pytest

from boxgames_core.lessons import Lesson
from boxgames_core.lessons.home_board import HomeBoard
from boxgames_core.lessons.wagers import Bet, Quiz, Wager
from tests.cards.tapping import choose, text_of

A_ONE = Wager("A 1?", {"Take": lambda roll: 2 if 1 in roll else -2, "Drop": lambda roll: -1})


def test_a_wager_knows_its_expected_values():
    assert (A_ONE.expected("Drop"), A_ONE.best()) == (-1, Fraction(-7, 9))
    assert "gives away 0.22" in text_of(choose(Quiz("en", [A_ONE]), "Drop"))


def test_a_wager_may_have_other_dice_and_pay_fractions():
    wager = Wager("?", {"Go": lambda roll: Fraction(roll[0], 6)}, [(9, 1)])
    bet = choose(Lesson().bet(wager), "Go")
    assert wager.best() == 1.5 and "show 9 and 1. Your points: +1.5." in text_of(bet)
    assert bet.results == [{"name": "You", "value": 1.5, "choice": "Go", "roll": [9, 1]}]


def test_a_seed_gives_every_reader_the_same_rolls():
    def rolls(seed, readers):
        bet = Bet("en", A_ONE, seed)
        events = choose(bet, "Take").card.events * 9
        bet.handle({"do": "replay", "seed": readers, "events": events, "mark": ""})
        return bet.results

    assert rolls(1, "Ada") == rolls(1, "Bo") and rolls(None, "Ada") != rolls(None, "Bo")


def test_an_empty_wager_or_quiz_is_refused():
    with pytest.raises(ValueError, match="needs choices"):
        Lesson().bet(Wager("?", {}))
    with pytest.raises(ValueError, match="at least one"):
        Lesson().quiz([])


def test_a_home_board_stays_within_its_limits():
    def press(*actions):
        for action in actions:
            board._receive(board, {"action": action, "fields": {}}, [])
        return board.position

    board = HomeBoard("en", "White", (2,), most=2)
    assert press("−2", "−5", "+7", "+6", "+1") == (6, 2)
    assert press("−2") == (6,)
    with pytest.raises(ValueError, match="points 1 to 6"):
        HomeBoard("en", "White", (7,))
