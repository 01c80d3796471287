"""The tally and the draw, alone and in a class."""

from collections import Counter
from dataclasses import replace

import pytest

from boxgames_core.cards import Draw, Tally
from boxgames_core.classroom import answering, lesson
from boxgames_core.classroom.results import results
from boxgames_core.classroom.screens.own_cards import own_card
from boxgames_core.classroom.screens.pooled_cards import PooledCard
from tests.cards.tapping import press, text_of
from tests.classroom.teaching import deck, open_class

ROLL = "No die? Let the computer roll"


def tally(total=30, seed="1", labels="abc"):
    card = Tally(id="t", language="en", question="How often?", labels=list(labels), total=total)
    card.seed = seed
    return card


def sent(*typed, card=None):
    return press(card or tally(), "Send in", *typed)


def drawn(taps, seed="1", bag=(4, 7, 9), times=5):
    card = Draw(id="d", language="en", question="Which?", bag=list(bag), times=times)
    card.handle({"do": "replay", "seed": seed, "events": [{"do": "draw"}] * taps, "mark": ""})
    return card


def values(card):
    return [row["value"] for row in card.results]


@pytest.mark.parametrize(
    "twelve",
    [
        *("12", " 12\xa0", "012", "12.", "12,0", "12.0", "１２", "Zwölf", "twelve", "5+5+2"),
        *("12x", "12 ×", "12-mal", "12 Mal", "zwölfmal", "12 times", "2*5 + 2"),
        *("||||| ||||| ||", "IIII/ IIII/ II", "lllll lllll ll"),
    ],
)
def test_a_count_is_read_as_people_type_it(twelve):
    assert sent("10", twelve, "8").results == [{"name": "You", "value": [10, 12, 8], "real": True}]


@pytest.mark.parametrize(("text", "count"), [("", 0), ("–", 0), ("0", 0), ("six", 6), ("11", 11)])
def test_nothing_is_zero_and_ones_are_no_strokes(text, count):
    assert values(sent(text, str(30 - count), "")) == [[count, 30 - count, 0]]


@pytest.mark.parametrize(
    "text", ["many", "-2", "2,5", "20%", "31", "1 2", "9^9^9", "1" * 500, "<b>"]
)
def test_nonsense_is_refused_by_its_field_and_stays_there(text):
    card = sent("10", text, "8")
    assert not card.results and "field “b”" in text_of(card) and card.is_pending
    assert 'value="10"' in card.page()["html"] and "<b>" not in card.page()["html"]


@pytest.mark.parametrize(
    ("last", "advice"),
    [("7", "roll once more"), ("5", "roll 3 more times"), ("10", "leave out your last 2 rolls")],
)
def test_counts_must_add_up(last, advice):
    card = sent("10", "12", last)
    assert not card.results and advice in text_of(card)


def test_counts_stay_until_others_are_taken():
    card = sent("1", "1", "1", card=sent("10", "12", "8"))
    assert values(card) == [[10, 12, 8]] and card.is_pending
    assert values(sent("9", "13", "8", card=card)) == [[9, 13, 8]] and not card.is_pending


def test_the_card_rolls_once_and_never_over_real_counts():
    card = press(tally(), ROLL)
    [row] = card.results
    assert sum(row["value"]) == 30 and not row["real"]
    assert values(press(tally(seed="2"), ROLL)) != values(card) == values(press(tally(), ROLL))
    sent("10", "12", "8", card=card).handle({"do": "roll"})
    assert card.results == sent("10", "12", "8").results


def test_both_cards_are_fair():
    [counts] = values(press(tally(6000, labels="123456"), ROLL))
    assert all(900 < count < 1100 for count in counts)
    tiles = Counter(tile for seed in range(30) for tile in values(drawn(100, str(seed), times=100)))
    assert sorted(tiles) == [4, 7, 9] and all(900 < count < 1100 for count in tiles.values())


def test_each_tap_draws_one_more_up_to_the_limit():
    assert values(drawn(0)) == [] and values(drawn(3)) == values(drawn(5))[:3]
    assert values(drawn(9)) == values(drawn(5)) != values(drawn(5, seed="2"))
    assert "Done" in text_of(drawn(5)) and "Done" not in text_of(drawn(4))


@pytest.mark.parametrize(
    "make",
    [
        lambda: tally(0),
        lambda: tally(labels="a"),
        lambda: drawn(0, bag=()),
        lambda: drawn(0, bag=[0.5]),
        lambda: drawn(0, times=101),
    ],
)
def test_an_authors_slip_is_named(make):
    with pytest.raises(ValueError, match=r"tally|bag|draws"):
        make()


def test_a_class_pools_the_tallies_that_add_up(tmp_path):
    _, room = open_class(tmp_path, "Ada", "Ben", "Cem")
    lesson.set_deck(room, deck(tally()))
    room.save(plan=replace(room.plan, pace="free", revealed=("t",)))
    for who, typed in enumerate([("10", "12", "8"), ("5", "5", "20"), ("1", "2", "3")], 1):
        answering.answer(room, who, "t", sent(*typed).events)
    block = room.blocks["t"]
    assert [row["name"] for row in results(room, block)] == ["Ada", "Ben"]
    assert "<td>15</td><td>17</td><td>28</td>" in PooledCard(room, block, "en").html()
    assert own_card(room, 1, block)["saved"] and not own_card(room, 3, block)["saved"]
