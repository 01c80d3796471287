"""Finds the rule that a move breaks. It needs only the mover's view, so it gives nothing away."""

from boxgames_core.core.errors import IllegalMove
from boxgames_core.core.position import CHANCE
from boxgames_core.games.upturn.position.moves import KEEP, Move
from boxgames_core.games.upturn.position.view import DRAWN, EXTRA, GIFTS, OVER, UpturnView
from boxgames_core.games.upturn.tiles import (
    ASCENDING,
    TWINS,
    UNDECIDED,
    Tile,
    is_beyond,
    tile_name,
)

POOL = "pool"


def why_not(view: UpturnView, move: Move) -> IllegalMove:
    """The refusal for a move that the rules do not allow."""
    if view.phase == OVER:
        return IllegalMove("game.over")
    if view.turn == CHANCE and move.kind == "deal":
        return _wrong_deal(view, move.tiles[0])
    if view.turn == CHANCE or move.kind == "deal":
        return IllegalMove("game.not_now")
    if move.kind == "penalty":
        own_turn = move.seat == view.mover and move.seat in view._callers
        return IllegalMove("up.call_window") if own_turn else IllegalMove("up.call")
    if move.kind == "give":
        if view.phase == GIFTS:
            return IllegalMove("up.gifts")
        return IllegalMove("game.not_now", "up_no_gifts")
    if view.phase == GIFTS:
        return IllegalMove("game.not_now", "up_gifts", count=view.gifts)
    if move.kind == "draw":
        return _wrong_draw(view)
    if move.kind == "keep":
        return IllegalMove("up.draw", "first", spots=[POOL])
    return _wrong_tile(view, move)


def _wrong_deal(view: UpturnView, tile: Tile) -> IllegalMove:
    if not view._owed and isinstance(tile, str):
        return IllegalMove("up.deal", tile=tile_name(tile))
    if not view._owed and tile in TWINS:
        return IllegalMove("up.start_tile", tile=tile)
    return IllegalMove("game.no_piece", "up_pool", tile=tile_name(tile))


def _wrong_draw(view: UpturnView) -> IllegalMove:
    if view.phase == EXTRA:
        return IllegalMove("up.joker_tile", "draw", spots=[POOL])
    if view.phase == DRAWN:
        return IllegalMove("up.draw", "again", spots=[POOL])
    return IllegalMove("up.empty_pool", spots=[POOL])


def _wrong_tile(view: UpturnView, move: Move) -> IllegalMove:
    tile, last = move.tiles[-1], view.last_number
    if tile not in view.rack:
        return IllegalMove("game.no_piece", "up_rack", tile=tile_name(tile))
    if move.kind == "close" and tile not in TWINS:
        return IllegalMove("up.twin", spots=[tile], tile=tile_name(tile))
    if isinstance(tile, str):
        return _wrong_action(view, tile)
    if is_beyond(tile, last, view.direction):
        return IllegalMove("up.twin", "all", spots=[tile, last], tile=tile, last=last)
    case = "up" if view.direction == ASCENDING else "down"
    if not view._has_room(view.direction):
        case = f"end_{case}"
    elif view.phase == EXTRA:
        case = f"joker_{case}"
    elif view._way_out() == KEEP:
        case = f"drawn_{case}"
    return IllegalMove("up.follow", case, spots=[tile, last], tile=tile, last=last)


def _wrong_action(view: UpturnView, action: str) -> IllegalMove:
    name = tile_name(action)
    if view.direction == UNDECIDED:
        return IllegalMove("up.open", spots=[action], tile=name)
    if view.phase == EXTRA:
        return IllegalMove("up.joker_tile", spots=[action], tile=name)
    if len(view.rack) == 1:
        return IllegalMove("up.last_number", spots=[action], tile=name)
    return IllegalMove("up.turn_round", action, spots=[action])
