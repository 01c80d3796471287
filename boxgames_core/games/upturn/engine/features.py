"""What matters in Upturn, as numbers: the makings of a rack, and what a row leaves to others.

Everything here comes from one player's view. judgement.py weighs it.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from math import comb, log
from typing import NamedTuple

from boxgames_core.games.upturn.position.view import UpturnView
from boxgames_core.games.upturn.tiles import (
    DOUBLESKIP,
    DOWN,
    JOKER,
    SKIP,
    TWINS,
    UP,
    UPDOWN,
    Tiles,
)


class Rack(NamedTuple):
    """A rack's makings, whatever the row looks like."""

    numbers: float
    twins: float
    arrows: float
    updowns: float
    skips: float
    jokers: float
    any_twin: float
    any_turner: float  # a tile that turns every row round
    nearly_out: float  # 1 / tiles
    few_numbers: float  # 1 / numbers
    no_number: float  # such a rack cannot win without drawing
    ready_skips: float  # these three count only with a single number left
    ready_joker: float
    ready_turners: float
    reach: float  # the longest run that one of its twins could ever close
    reach_share: float
    left_by_reach: float  # 1 / (1 + the numbers that this run would leave)
    middling: float  # numbers near 50 fit less often
    middling_twins: float
    span: float


class Row(NamedTuple):
    """What a row means for the next player, and for this player's own next turn."""

    room: float  # the share of the unseen tiles that are numbers that fit
    follows: float  # the chance that the next player holds one of them
    goes_out: float  # the same, if that is their last tile
    follows_with_two: float
    goes_out_back: float  # their last tile would fit if the row were turned
    their_run: float  # how many tiles they may be expected to close with
    their_run_share: float
    their_run_back: float
    next_nearly_out: float
    my_run: float
    my_run_back: float
    my_run_turned: float  # the run back, with a tile at hand to turn the row
    my_run_joker: float
    i_follow: float
    i_follow_near_end: float
    i_follow_back_near_end: float
    room_near_end: float


@lru_cache(maxsize=512)
def numbers_and_twins(rack: Tiles) -> tuple[tuple[int, ...], tuple[int, ...]]:
    numbers = tuple(tile for tile in rack if isinstance(tile, int))
    return numbers, tuple(number for number in numbers if number in TWINS)


@lru_cache(maxsize=512)
def rack_features(rack: Tiles) -> Rack:
    numbers, twins = numbers_and_twins(rack)
    count, actions = len(numbers), rack[len(numbers) :]
    arrows = actions.count(UP) + actions.count(DOWN)
    updowns, jokers = actions.count(UPDOWN), actions.count(JOKER)
    skips = actions.count(SKIP) + actions.count(DOUBLESKIP)
    reach = max(numbers.index(twins[-1]) + 1, count - numbers.index(twins[0])) if twins else 0
    ready = count == 1
    return Rack(
        numbers=count,
        twins=len(twins),
        arrows=arrows,
        updowns=updowns,
        skips=skips,
        jokers=jokers,
        any_twin=bool(twins),
        any_turner=bool(updowns or jokers),
        nearly_out=1 / max(len(rack), 1),
        few_numbers=1 / max(count, 1),
        no_number=not count,
        ready_skips=ready and skips > 0,
        ready_joker=ready and jokers > 0,
        ready_turners=ready and arrows + updowns > 0,
        reach=reach,
        reach_share=reach / max(count, 1),
        left_by_reach=1 / (1 + count - reach) if twins else 0,
        middling=sum([1 - abs(number - 50) / 50 for number in numbers]),
        middling_twins=sum([1 - abs(twin - 50) / 50 for twin in twins]),
        span=(numbers[-1] - numbers[0]) / 100 if numbers else 0,
    )


def count_beyond(numbers: Sequence[int], last: int, direction: int) -> int:
    """How many of some sorted numbers may follow the last one."""
    higher = len(numbers) - bisect_right(numbers, last) if direction >= 0 else 0
    return higher + (bisect_left(numbers, last) if direction <= 0 else 0)


def longest_run(rack: Tiles, last: int, direction: int) -> int:
    """The most tiles that a rack could close this row with."""
    numbers, twins = numbers_and_twins(rack)
    up = down = 0
    if twins and direction >= 0 and twins[-1] > last:
        up = bisect_right(numbers, twins[-1]) - bisect_right(numbers, last)
    if twins and direction <= 0 and twins[0] < last:
        down = bisect_left(numbers, last) - bisect_left(numbers, twins[0])
    return max(up, down)


@lru_cache(maxsize=4096)
def chance_of_any(wanted: int, among: int, held: int) -> float:
    """The chance that a rack of `held` tiles out of `among` has one of the `wanted` ones."""
    return 1 - comb(among - wanted, held) / comb(among, held) if held <= among else 1.0


class Unseen:
    """The tiles that a player cannot see, any of which may be on another rack."""

    def __init__(self, view: UpturnView) -> None:
        seen = {*view.rack, *view.row, *view.closed}
        self.numbers = [number for number in view.numbers if number not in seen]
        self.twins = [(n, place) for place, n in enumerate(self.numbers) if n in TWINS]
        self.count = max(view.pool_size + sum(view.rack_sizes) - len(view.rack), 1)

    def expected_run(self, last: int, direction: int, held: int) -> float:
        """How many tiles a rack of that size closes with, on average, by its farthest twin."""
        holds, start = min(held / self.count, 1), bisect_left(self.numbers, last)
        run = 0.0
        for twin, place in self.twins[:: direction or 1]:  # the farthest has the last word
            if (twin - last) * direction >= 0:
                between = place - start if twin > last else start - place - 1
                run += holds * (1 + between * (held - 1) / self.count - run)
        return run

    def row_features(self, rack: Tiles, last: int, direction: int, held: int) -> Row:
        """`held` is the size of the next player's rack."""
        fitting = count_beyond(self.numbers, last, direction)
        room, follows = fitting / self.count, chance_of_any(fitting, self.count, held)
        their_run = self.expected_run(last, direction, held)
        numbers, _ = numbers_and_twins(rack)
        run_back = longest_run(rack, last, -direction)
        i_follow = count_beyond(numbers, last, direction) > 0
        near_end = 1 / max(len(rack), 1)
        return Row(
            room=room,
            follows=follows,
            goes_out=room * (held == 1),
            follows_with_two=follows * (held == 2),
            goes_out_back=(len(self.numbers) - fitting) / self.count * (held == 1),
            their_run=their_run,
            their_run_share=their_run / held,
            their_run_back=self.expected_run(last, -direction, held),
            next_nearly_out=1 / held,
            my_run=longest_run(rack, last, direction),
            my_run_back=run_back,
            my_run_turned=run_back * (UPDOWN in rack or (DOWN if direction > 0 else UP) in rack),
            my_run_joker=run_back * (JOKER in rack),
            i_follow=i_follow,
            i_follow_near_end=i_follow * near_end,
            i_follow_back_near_end=(count_beyond(numbers, last, -direction) > 0) * near_end,
            room_near_end=room * near_end,
        )


def standing(view: UpturnView) -> dict[str, float]:
    """How a game stands for the view's owner, whoever is to move."""
    sizes = list(view.rack_sizes)
    for seat in view._owed:
        sizes[seat] += 1
    for _ in range(view.gifts):
        takers = (seat for seat in range(view.players) if seat != view.mover)
        sizes[min(takers, key=sizes.__getitem__)] += 1
    mine, theirs = sizes.pop(view.seat), min(sizes)
    rack = rack_features(view.rack)
    row = Unseen(view).row_features(view.rack, view.last_number, view.direction, theirs)
    live = not view.gifts and view.phase != "start"
    my_turn = view.mover == view.seat and not view.gifts
    me, them = live and my_turn, live and not my_turn
    return {
        "constant": 1,
        "opponents": log(len(sizes)),
        "my_turn": my_turn,
        "have_drawn": my_turn and view.phase == "drawn",
        "they_have_drawn": not my_turn and view.phase == "drawn",
        "my_tiles": log(mine),
        "their_tiles": log(theirs),
        "all_their_tiles": log(sum(sizes) / len(sizes)),
        "they_are_nearly_out": 1 / theirs,
        "unseen_twins": len(Unseen(view).twins),
        **{name: log(1 + value) for name, value in rack._asdict().items()},
        "my_run_now": me * log(1 + row.my_run),
        "my_run_share_now": me * row.my_run / mine,
        "my_run_turned_now": me * log(1 + max(row.my_run_turned, row.my_run_joker)),
        "i_follow_now": me * row.i_follow_near_end,
        "i_go_out_now": me * (row.i_follow and mine == 1),
        "i_follow_later": them * row.i_follow_near_end,
        "they_follow_now": them * row.follows,
        "they_go_out_now": them * row.goes_out,
        "their_run_now": them * row.their_run_share,
    }
