import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boxgames_core.games import GAMES
from boxgames_core.server.boards.changes import changes
from tests.driving import Visit
from tests.player import changed, taps_for_a_move

TAGS = ["<g>", "</g>", '<rect x="1" y="2" width="3"/>', "<p>ein längerer Satz hier", "<", "a"]
MARKUP = st.lists(st.sampled_from(TAGS), max_size=80).map("".join)
VALUES = st.recursive(
    MARKUP | st.none() | st.integers() | st.lists(st.integers(), max_size=2),
    lambda inner: st.dictionaries(st.sampled_from("ab"), inner),
)


@given(VALUES, VALUES)
def test_a_change_leads_from_any_value_to_any_other(old, new):
    assert changed(old, json.loads(json.dumps(changes(old, new)))) == new


@given(st.lists(MARKUP, min_size=4, max_size=4))
def test_long_texts_are_put_together_from_slices(parts):
    old, new = (f"{20 * TAGS[2]}{parts[0]}{parts[i]}{parts[3]}" for i in (1, 2))
    change = changes(old, new)
    assert isinstance(change[0], list) and changed(old, change) == new


def test_no_slice_is_taken_from_a_text_that_javascript_counts_otherwise():
    old = "🎲" + 300 * "a"
    assert changes(old, old + "b") == [old + "b"]


@pytest.mark.parametrize("game", GAMES)
def test_a_tap_costs_a_fraction_of_the_page(game):
    visit = Visit(f"de/play/{game}")
    for name in taps_for_a_move(visit.state["save"]["text"], Random(1)):
        before = visit.state
        change = changes(before, visit.tap(name, settle=False).state)
        assert changed(before, change) == visit.state
        assert len(json.dumps(change)) < len(json.dumps(visit.state)) / 2
