"""The short way to a first game, the rules that come up in it, and the mode for non-readers."""

from random import Random

import pytest

from boxgames_core import CHANCE, Backgammon, Upturn
from boxgames_core.app.screens.screen import CALL_TIME
from boxgames_core.games import GAMES
from boxgames_core.site import Site
from boxgames_core.text import say
from tests.claims.listening import a_game
from tests.driving import Visit, at, solve

LIMITS = {"upturn": (30, 300), "backgammon": (50, 500)}


class Counting(Visit):
    """Counts the taps, and the words of each line and button that is new on the page."""

    taps, words, shown = 0, 0, frozenset()

    def send(self, **message):
        super().send(**message)
        self.taps += message["do"] != "hello"
        page = self.page
        more = [*(control.label for control in page.buttons), page.task and page.task.title]
        shown = {*self.state["spoken"], *(say(w, self.state["language"]) for w in more if w)}
        self.words += sum(len(line.split()) for line in shown - self.shown)
        self.shown = shown
        return self


def short_path(game, language="en"):
    visit = solve(Counting(f"{language}/learn/{game}"))
    while not visit.can("first-game"):
        solve(visit.press("next"))
    return visit


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("game", LIMITS)
def test_the_short_path_is_short(game, language):
    visit, (taps, words) = short_path(game, language), LIMITS[game]
    assert visit.taps + 1 <= taps and visit.words <= words, (visit.taps + 1, visit.words)
    assert visit.can("next") and visit.press("first-game").table


@pytest.mark.parametrize("game", LIMITS)
def test_each_remaining_rule_comes_up_in_games(game):
    course, rng, met = GAMES[game].course, Random(1), set()
    starts = {
        "upturn": [Upturn(3), Upturn(2, numbers=range(1, 51))],
        "backgammon": [Backgammon(gammons=True), Backgammon(cube=False, gammons=True)],
    }[game] * 8
    for position in (p for start in starts for p in a_game(start, rng)):
        if position.turn != CHANCE and not position.outcome():
            met |= set(course.comes_up(position.view(position.turn)))
    met |= {rule for level in course.levels[: course.short_path] for rule in level.teaches}
    assert met | set(course.needs_no_level) == {rule.id for rule in course.rules}


def test_a_learner_is_told_a_rule_once_when_it_first_matters_and_nobody_else_is():
    stored, doubles = short_path("backgammon").stored, Backgammon.arrange({13: 5}, {13: 5}, "3-3")
    assert not at(Backgammon.arrange({13: 5}, {13: 5}, "3-1"), stored=dict(stored)).note
    assert not at(doubles).note
    visit = at(doubles, stored=stored)
    assert "four times" in visit.note and "four times" in Visit("en/play/backgammon", stored).note
    assert not visit.tap("13").note and not Visit("en/play/backgammon", stored).note


def test_a_new_rule_waits_behind_other_news():
    stored, doubles = short_path("backgammon").stored, Backgammon.arrange({13: 5}, {13: 5}, "3-3")
    at(Backgammon.arrange({13: 5}, {13: 5}, "3-1"), stored=stored)
    visit = at(doubles, stored=stored)
    assert visit.note == "Your own game is kept."
    visit.tap("13")
    assert "four times" in Visit("en/play/backgammon", stored).note


def test_several_new_rules_come_one_after_another():
    position = Upturn.arrange("20 40", ["2 3 joker skip", "86 87"])
    visit = at(position, stored=short_path("upturn").stored)
    assert "Joker" in visit.note and "Skip" in visit.press("got-it").note
    assert not visit.press("got-it").note


def test_the_check_counts_first_tries_over_reloads_and_repeats():
    levels = GAMES["tictactoe"].course.levels
    stored = {f"done.tictactoe.{level.name}": "1" for level in levels if not level.check}
    Visit("en/learn/tictactoe#level=check-win", stored).tap("4")
    for _ in range(4):
        visit = solve(Visit("en/learn/tictactoe", stored))
    assert "3 of 4" in visit.press("next").note
    solve(visit.press("level check-win"))
    assert "3 of 4" in solve(visit.press(f"level {levels[-1].name}")).press("next").note


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_our_rulings_are_marked_in_levels_and_in_the_guide(game):
    course = game.course
    for level in course.levels:
        html = Visit(f"en/learn/{game.name}#level={level.name}").state["html"]
        ours = any(rule.ours for rule in course.rules if rule.id in level.teaches)
        assert ("our own ruling" in html) == ours
    guide = Site().get(f"en/guide/{game.name}").body.decode()
    marked = [rule for rules in course.guide_rules.values() for rule in rules]
    assert guide.count("Our ruling") == len(marked) and set(course.guide_rules) <= set(course.guide)


def test_who_cannot_read_is_told_to_call_and_has_longer_for_it():
    visit = at(Upturn.arrange("20 40", ["41 2", "86 87 89"])).press("easy").make("41")
    assert any("yellow button" in line for line in visit.state["spoken"])
    assert visit.box.job().delay == 2 * CALL_TIME
    assert "yellow" not in visit.press("call", settle=False).note
    assert not visit.press("quiet").state["easy"]


@pytest.mark.parametrize(
    ("touches", "held"),
    [([("7", "8")], 8), ([("7", "8,6")], None), ([("7", "")], None), ([("8", "7,9")], 8)],
)
def test_a_near_miss_takes_the_only_point_that_makes_sense(touches, held):
    visit = at(Backgammon().play("3-1"))
    for spot, near in touches:
        visit.send(do="touch", spot=spot, near=near)
    assert visit.box.screen.board.held == held and bool(visit.note) == (held is None)


def test_the_story_has_the_numbers_that_are_drawn_for_whoever_is_to_move():
    visit = at(Backgammon(cube=False).play("3-1"), "person", "person").make("8/5 6/5")
    assert "from 17 to 20" in " ".join(visit.state["spoken"])
    assert "Point 20: 2 white" in visit.state["html"]


def test_after_a_miss_a_tap_on_the_ringed_tile_picks_it_up():
    visit = Visit("en/learn/upturn").make("7")
    assert visit.tap("40", "row").page.note.tone == "good"
