"""What must hold for every game's course."""

import re
from itertools import islice
from random import Random

import pytest

from boxgames_core import CHANCE, IllegalMove
from boxgames_core.app.screens.rule_dialog import picture
from boxgames_core.games import GAMES
from boxgames_core.scene.board import Board, Look, Play
from boxgames_core.table.attempt import Attempt
from tests.driving import Visit, solve

LANGUAGES = ("en", "de")  # `is_finished` knows no other punctuation
GENERAL = {"game.over", "game.not_now", "game.no_piece"}
every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
every_level = pytest.mark.parametrize(
    ("game", "level"),
    [
        pytest.param(game, level, id=f"{game.name}-{level.name}")
        for game in GAMES.values()
        for level in game.course.levels
    ],
)


def is_finished(sentence):
    ends_well = re.search(r"[.!?…][”“)]?$", sentence)
    return ends_well and not re.search(r"[{}<>]|None|  | [.,]|^[a-zäöü]", sentence)


def fail(visit, rng):
    """Tap about until the level says no; a lucky success starts it again."""
    screen = visit.box.screen
    for _ in range(300):
        if screen.stage == "solved":
            screen._open(screen.index)
            visit.send(do="look")
        elif screen.stage == "calling":
            visit.run_job()
        elif choices := [b for b in visit.buttons if b.startswith("answer")]:
            visit.press(rng.choice(choices))
        else:
            buttons = [name for name in visit.buttons if name.startswith("!")]
            visit.tap(rng.choice([*(spot.name for spot in visit.page.scene.spots), *buttons * 5]))
        if screen.misses:
            return visit
    raise AssertionError("this level cannot be failed")


@every_level
def test_a_level_can_be_failed_and_then_solved(game, level):
    visit = fail(Visit(f"en/learn/{game.name}#level={level.name}"), Random(1))
    assert visit.page.note.tone == "wrong" and is_finished(visit.note)
    stored = {}
    visit = solve(Visit(f"de/learn/{game.name}#level={level.name}", stored))
    assert visit.page.note.tone == "good"
    kinds = ("done", "first") if level.check else ("done",)
    assert stored == {f"{kind}.{game.name}.{level.name}": "1" for kind in kinds}
    for language in LANGUAGES:
        assert level.text("title").say(language)
        assert all(is_finished(level.text(part).say(language)) for part in ("task", "done", "miss"))


@every_level
def test_after_two_tries_a_level_points_the_way(game, level):
    visit = Visit(f"en/learn/{game.name}#level={level.name}")

    def points():
        return bool(visit.page.scene.arrows) or any(b.style == "urgent" for b in visit.page.buttons)

    assert not points()
    visit.box.screen.misses = 2
    visit.send(do="look")
    assert points()


@every_game
def test_every_rule_has_a_level_or_a_reason_for_none(game):
    course = game.course
    taught = {rule for level in course.levels if not level.check for rule in level.teaches}
    assert taught - GENERAL | set(course.needs_no_level) == {rule.id for rule in course.rules}
    assert not taught & set(course.needs_no_level)
    assert len({level.name for level in course.levels}) == len(course.levels)


def test_the_courses_hold_every_rule_of_the_rule_list(shared):
    source = shared / "RULES.md"
    rows = re.findall(r"^\| `(\w+\.\w+)` \|.*\| (.*) \|$", source.read_text("utf-8"), re.MULTILINE)
    rules = {rule.id: rule for game in GAMES.values() for rule in game.course.rules}
    assert rules.keys() == dict(rows).keys()
    assert {id for id, rule in rules.items() if rule.ours} == {
        id for id, s in rows if "ruling" in s
    }


@every_game
def test_no_level_needs_a_rule_not_yet_met_and_a_fresh_check_comes_last(game):
    met, levels = set(), game.course.levels
    for level in levels:
        assert set(level.needs) | set(level.teaches if level.check else ()) <= met, level.name
        met |= set(level.teaches)
    checks = [level for level in levels if level.check]
    assert len(checks) >= 3 and list(levels[-len(checks) :]) == checks
    seen = {Attempt.begin(level).record.position for level in levels if not level.check}
    assert not seen & {Attempt.begin(level).record.position for level in checks}


@every_game
def test_every_rule_is_worded_and_its_diagram_draws(game):
    for rule in game.course.rules:
        for language in LANGUAGES:
            assert rule.title.say(language) and is_finished(rule.statement.say(language))
            assert not rule.diagram or picture(rule.diagram, language).startswith("<svg")


def random_positions(game, rng):
    while True:
        choices = {option.name: rng.choice([*option.choices]) for option in game.board.options}
        starts = [game.board.start(choices), rng.choice(game.course.levels).position]
        position = rng.choice(starts)
        for _ in range(120):
            if position.outcome():
                break
            if position.turn != CHANCE:
                yield position
            position = position.play(rng.choice(position.legal_moves()))
        yield position


@every_game
def test_every_refusal_that_wrong_moves_provoke_is_a_finished_sentence(game):
    rng, refusals, met = Random(2), [], []
    for position in islice(random_positions(game, rng), 500):
        met += position.legal_moves()[:3]
        for move in rng.choices(met, k=6) if met else ():
            try:
                position.play(move)
            except IllegalMove as refusal:
                refusals.append(refusal)
        if position.outcome() or position.turn == CHANCE:
            continue
        board = game.board(position.view(position.turn))
        names = [board.seat_name(seat) for seat in range(position.players)]
        spots = board.scene(Look(seat=position.turn, names=names, active=True)).spots
        for spot in rng.choices(spots, k=8):
            try:
                step = board.touch(spot.name)
                if isinstance(step, Play):
                    position.play(step.move)
                board = step if isinstance(step, Board) else board
            except IllegalMove as refusal:
                refusals.append(refusal)
    assert len(refusals) > 200
    assert {r.rule for r in refusals} <= GENERAL | {rule.id for rule in game.course.rules}
    sentences = {refusal.explain(language) for refusal in refusals for language in LANGUAGES}
    assert [sentence for sentence in sentences if not is_finished(sentence)] == []


@every_game
def test_a_course_resumes_and_ends_in_a_first_game_against_the_gentlest(game):
    stored, levels = {}, game.course.levels
    solve(Visit(f"en/learn/{game.name}", stored))
    visit = Visit(f"en/learn/{game.name}", stored)
    for level in levels[1:]:
        assert visit.box.screen.level is level
        solve(visit).press("next")
    checks = sum(level.check for level in levels)
    assert f"{checks} of {checks}" in visit.note
    visit.press("first-game")
    assert visit.table.seats[0] == "person" and set(visit.table.seats[1:]) <= {1}
    assert visit.state["address"] == f"http://school.test/box/en/play/{game.name}"
