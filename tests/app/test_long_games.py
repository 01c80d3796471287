"""What a tap and a review cost must not grow with the game. Counted in calls and bytes."""

import json
import sys
from random import Random
from statistics import median

import pytest

from boxgames_core import Backgammon, Record, Upturn
from boxgames_core.app.screens import reviewing
from boxgames_core.server.boards.changes import changes
from boxgames_core.table import saved
from boxgames_core.table.table import PERSON, Table
from tests.driving import Visit
from tests.player import long_game


def seated(table):
    slot = f"game.{table.game.name}.1"
    stored = {f"current.{table.game.name}": slot, slot: saved.write_table(table)}
    return Visit(f"en/play/{table.game.name}", stored)


def calls_in(action):
    count = 0

    def tick(*_):
        nonlocal count
        count += 1

    sys.setprofile(tick)
    try:
        action()
    finally:
        sys.setprofile(None)
    return count


def test_a_turn_with_its_undo_costs_no_more_late_in_a_game():
    def cost(moves):
        visit = seated(long_game(moves))

        def turn():
            visit.make(visit.position.legal_moves()[-1]).press("undo", "redo")

        return median(calls_in(turn) for _ in range(9))

    assert cost(1000) < 1.5 * cost(20)


@pytest.mark.parametrize("start", [Backgammon(cube=False), Upturn()], ids=lambda p: p.game)
def test_a_table_written_bit_by_bit_is_the_one_written_at_once(start):
    table, writer, rng = (
        Table(Record(start), (PERSON, PERSON), seed=3),
        saved.TableWriter(),
        Random(1),
    )
    for _ in range(60):
        table.let_chance_move()
        if (step := rng.choice([table.undo, table.redo, None, None])) is None:
            table.play(rng.choice(table.position.legal_moves()))
        else:
            step()
        text = writer.write(table)
        assert json.loads(text)["record"] == (*table.undone, table.record)[0].to_text()
    assert saved.read_table(text) == table


def test_a_review_sends_bytes_in_proportion_to_the_game(monkeypatch):
    rng = Random(1)
    monkeypatch.setattr(reviewing, "_judge", lambda turns: [(rng.random(), None) for _ in turns])

    def sent(moves):
        visit, total = seated(long_game(moves)), 0
        visit.box.navigator.review(visit.table.record)
        before = visit.send(do="look", settle=False).state
        while visit.box.job() or visit.can("next"):
            visit.run_job() if visit.box.job() else visit.press("next")
            total += len(json.dumps(changes(before, visit.state)))
            before = visit.state
        return total

    assert sent(400) < 2.3 * sent(200)
