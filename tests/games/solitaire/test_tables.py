import subprocess
import sys
from itertools import combinations, islice

import numpy as np
import pytest

from boxgames_core.core.data_files import Blocks
from boxgames_core.games.solitaire import keys, tables
from boxgames_core.games.solitaire.puzzles import PUZZLES
from boxgames_core.games.solitaire.rebuild import files, search
from boxgames_core.games.solitaire.rules import HOLES, JUMPS, Solitaire


def key(position):
    return keys.key_of(keys.code_of(position.pegs))


def test_no_jump_changes_the_class():
    assert {keys.class_of(keys.JUMP_CODES[jump]) for jump in JUMPS} == {0}


def test_the_class_determines_the_holes_left_out():
    subsets = [holes for size in range(5) for holes in combinations(keys.LEFT_OUT, size)]
    assert len({keys.class_of(keys.code_of(holes)) for holes in subsets}) == 16


def test_only_five_holes_are_in_the_winning_class():
    last = [hole for hole in HOLES if keys.class_of(keys.code_of([hole])) == keys.WINNING_CLASS]
    assert last == ["d1", "a4", "d4", "g4", "d7"]


@pytest.mark.parametrize("name", ["positions", "free_positions"])
def test_reference_rows(reference, name):
    for row in reference(f"solitaire/{name}.jsonl"):
        position = Solitaire.from_text(row["position"])
        assert tables.winnable(position) == row["winnable"]
        assert tables.reachable(position) == row.get("reachable_from_start", True)
        assert sorted(map(str, tables.winning_jumps(position))) == sorted(row["winning_jumps"])


def test_small_positions_agree_with_a_search(small_puzzles, met_in_play, count_by_search):
    positions = small_puzzles + [p for p in met_in_play if len(p.pegs) <= 11]
    positions += [Solitaire(frozenset(pegs)) for n in (0, 1, 2) for pegs in combinations(HOLES, n)]
    for position in positions:
        assert tables.solutions(position) == count_by_search(position)
        assert tables.winnable(position) == (count_by_search(position) > 0)


def test_solutions_from_the_start():
    assert tables.solutions(Solitaire()) == 40_861_647_040_079_968
    assert tables.solutions(Solitaire().play("d2-d4")) == 40_861_647_040_079_968 // 4


def test_a_position_has_as_many_solutions_as_its_children(met_in_play):
    for position in met_in_play[-62:]:
        children = map(position.play, position.legal_moves())
        assert tables.solutions(position) == sum(map(tables.solutions, children)) > 0


def test_every_classic_puzzle_can_be_played_out():
    for position in PUZZLES.values():
        while position.legal_moves():
            position = position.play(tables.winning_jumps(position)[0])
        assert position.outcome().winners == (0,)


def test_a_big_free_puzzle_is_not_counted():
    assert tables.solutions(PUZZLES["pyramid"]) is None


def test_the_census_has_the_published_totals():
    census = tables.census()
    assert sum(census.positions) == 23_475_688
    assert sum(census.winnable) == 1_679_072
    assert census.sequences[-1] == 2 * tables.solutions(Solitaire())
    assert sum(census.random_stuck) == pytest.approx(1)


def test_the_census_agrees_with_the_reference(facts):
    census = tables.census()
    assert list(census.positions) == facts["reachable_by_jumps"]
    assert list(census.winnable) == facts["winning_by_jumps"]
    assert list(census.sequences) == facts["sequences_by_jumps"]
    close = {"rel": 1e-9, "abs": 0}
    assert census.random_stuck == pytest.approx(facts["random_play_ends_by_jumps"], **close)
    assert census.random_winnable == pytest.approx(facts["random_play_winnable_by_jumps"], **close)


def test_the_fast_search_agrees_with_the_rules(monkeypatch):
    monkeypatch.setattr(search, "CHUNK", 64)
    monkeypatch.setattr(search, "BATCH", 150)
    plain = {Solitaire()}
    for level in islice(search.reachable_levels(), 8):
        distinct = {key(position): position for position in plain}
        assert level.tolist() == sorted(distinct)
        plain = {p.play(jump) for p in distinct.values() for jump in p.legal_moves()}


@pytest.fixture(scope="module")
def levels():
    reachable = list(search.reachable_levels())
    return reachable, search.winning_levels(reachable)


def test_the_shipped_tables_are_what_a_rebuild_gives(levels):
    reachable, winning = levels
    assert tuple(map(len, reachable)) == tables.census().positions
    assert tuple(map(len, winning)) == tables.census().winnable
    for name, blocks in (
        (tables.WINNABLE, files.winnable_blocks(reachable)),
        (tables.SOLUTIONS, files.solutions_blocks(winning)),
    ):
        shipped = Blocks(tables.DATA / name)
        assert all(shipped.block(number) == block for number, block in enumerate(blocks))


def test_the_census_of_the_first_jumps_is_what_a_rebuild_gives(levels):
    fresh, shipped = files.take_census(*(part[:13] for part in levels)), tables.census()
    assert tuple(fresh.sequences) == shipped.sequences[:13]
    assert np.allclose(fresh.random_winnable, shipped.random_winnable[:13])
    assert np.allclose(fresh.random_stuck[:12], shipped.random_stuck[:12])


def test_advice_needs_no_numpy():
    code = """
import sys
from boxgames_core.games.solitaire import advice, board, levels, rules
advice.COACH.advise(rules.Solitaire())[0].explain()
advice.COACH.remark(rules.Solitaire())
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)
