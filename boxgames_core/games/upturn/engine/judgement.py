"""Scores a move by what it leaves at the end of the turn: a weighted sum of features.

The weights come from play, by `python -m training.upturn`. There is one set for two players
and one for more.
"""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from math import exp
from operator import mul
from pathlib import Path
from typing import NamedTuple

from boxgames_core.games.upturn.engine.features import Rack, Row, Unseen, rack_features, standing
from boxgames_core.games.upturn.position.moves import Move
from boxgames_core.games.upturn.position.view import EXTRA, TURN, Phase, UpturnView
from boxgames_core.games.upturn.tiles import DOUBLESKIP, JOKER, REVERSING, SKIP, Tiles, without

WEIGHTS = Path(__file__).with_name("weights.json")
WIN = 10_000.0
"""The score of a move that wins at once. Each further move that a sure win needs takes off 1."""


class Deed(NamedTuple):
    """The features of the move itself, and those that set the rack against the leader's."""

    closes: float
    gifts: float
    leader_nearly_out: float
    draws: float
    draws_for_twin: float
    draws_late: float
    keeps: float
    twins_late: float
    reach_late: float
    tiles_late: float


FEATURES = (*Rack._fields, *Row._fields, *Deed._fields)
_NEW_ROW = (0.0,) * len(Row._fields)


class Plan(NamedTuple):
    """A move, and the best moves after it for as long as the turn stays with the player."""

    score: float
    moves: tuple[Move, ...]
    features: tuple[float, ...] = ()

    @property
    def wins(self) -> bool:
        return self.score > WIN / 2


@cache
def _shipped(kind: str, players: int) -> dict[str, float]:
    weights: dict[str, float] = json.loads(WEIGHTS.read_bytes())[kind][table_size(players)]
    return weights


def table_size(players: int) -> str:
    return "two" if players == 2 else "more"


def plans(view: UpturnView, weights: Sequence[float] = ()) -> list[Plan]:
    """One plan for each legal move, best first."""
    weights = weights or [_shipped("moves", view.players)[name] for name in FEATURES]
    return sorted(_Planner(view, weights).plans(view), key=lambda plan: -plan.score)


def win_chance(view: UpturnView) -> float:
    """The chance that the view's owner wins, among players who know what they are doing."""
    weights = _shipped("standing", view.players)
    odds = sum(weights[name] * value for name, value in standing(view).items())
    return 1 / (1 + exp(-odds))


def next_seat(view: UpturnView, move: Move) -> int:
    """Who plays after a move that ends the turn."""
    tile = move.tiles[-1] if move.tiles else None
    skipped = 2 if tile == DOUBLESKIP and view.players > 2 else int(tile in (SKIP, DOUBLESKIP))
    return (view.seat + (row_after(view, move)[1] or view.order) * (1 + skipped)) % view.players


def row_after(view: UpturnView, move: Move) -> tuple[int, int]:
    """The last number and the direction."""
    last, tile = view.last_number, move.tiles[-1] if move.tiles else None
    if isinstance(tile, int):
        return tile, view.direction or (1 if tile > last else -1)
    return last, -view.direction if tile in REVERSING else view.direction


def rack_after(view: UpturnView, move: Move) -> Tiles:
    rack = view.rack
    for tile in move.tiles:
        rack = without(rack, tile)
    return rack


class _Planner:
    def __init__(self, view: UpturnView, weights: Sequence[float]) -> None:
        self.weights = weights
        self.unseen = Unseen(view)
        self.leader = min(size for seat, size in enumerate(view.rack_sizes) if seat != view.seat)
        self.best: dict[tuple[object, ...], Plan] = {}

    def plans(self, view: UpturnView) -> list[Plan]:
        return [self._plan(view, move) for move in view.legal_moves()]

    def _plan(self, view: UpturnView, move: Move) -> Plan:
        if move.kind == "give":
            return Plan(self._gift(view, move), (move,))
        if not (rack := rack_after(view, move)):
            return Plan(WIN, (move,))
        follower = next_seat(view, move)
        if move.tiles == (JOKER,) or follower == view.seat:
            then = self._going_on(view, move, rack)
            return Plan(then.score - then.wins, (move, *then.moves), then.features)
        features = self._features(view, move, rack, view.rack_sizes[follower])
        return Plan(sum(map(mul, self.weights, features)), (move,), features)

    def _gift(self, view: UpturnView, move: Move) -> float:
        """To whoever has the fewest tiles; among equals, to the one who plays soonest."""
        assert move.seat is not None
        wait = (move.seat - view.seat) * view.order % view.players
        return -view.rack_sizes[move.seat] - wait / 10

    def _going_on(self, view: UpturnView, move: Move, rack: Tiles) -> Plan:
        """After a Joker, or a skip that comes round to the player again."""
        direction = row_after(view, move)[1]
        phase: Phase = EXTRA if move.tiles == (JOKER,) else TURN
        if (key := (rack, direction, phase)) not in self.best:
            sizes = tuple(n - (seat == view.seat) for seat, n in enumerate(view.rack_sizes))
            after = replace(
                view,
                rack=rack,
                rack_sizes=sizes,
                row=view.row + move.tiles,
                direction=direction,
                order=direction,
                phase=phase,
            )
            self.best[key] = max(self.plans(after), key=lambda plan: plan.score)
        return self.best[key]

    def _features(self, view: UpturnView, move: Move, rack: Tiles, held: int) -> tuple[float, ...]:
        own, closes, draws = rack_features(rack), move.kind == "close", move.kind == "draw"
        gifts = len(move.tiles) * closes
        share = gifts / (view.players - 1)
        row: tuple[float, ...] = _NEW_ROW
        if view.row_goes_on or not closes:
            row = self.unseen.row_features(rack, *row_after(view, move), held + int(share))
        late = 1 / self.leader
        deed = Deed(
            closes=closes,
            gifts=gifts,
            leader_nearly_out=1 / (self.leader + share),
            draws=draws,
            draws_for_twin=draws * len(self.unseen.twins) / self.unseen.count * 10,
            draws_late=draws * late,
            keeps=move.kind == "keep",
            twins_late=own.any_twin * late,
            reach_late=own.reach * late,
            tiles_late=len(rack) * late,
        )
        return (*own, *row, *deed)
