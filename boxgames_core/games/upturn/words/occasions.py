"""Which rules matter to the player who is about to move, the most pressing first."""

from collections.abc import Iterator

from boxgames_core.games.upturn.position.view import DRAWN, EXTRA, GIFTS, UpturnView
from boxgames_core.games.upturn.tiles import DOUBLESKIP, JOKER, REVERSING, SKIP, UNDECIDED


def rules_that_matter(view: UpturnView) -> Iterator[str]:
    moves = view.legal_moves()
    runs = [move.tiles for move in moves if move.kind == "close"]
    in_play = {*view.row[-view.players :], *(tile for move in moves for tile in move.tiles)}
    actions = [tile for tile in view.rack if isinstance(tile, str)]
    unopened, after_closing = view.direction == UNDECIDED, bool(view.closed) and len(view.row) < 3
    occasions = {
        "up.lone_action": actions and len(view.rack) == 1,
        "up.last_number": actions and len(view.rack) == 2,
        "up.call_window": view.seat in view._callers,
        "up.joker": JOKER in in_play,
        "up.joker_tile": view.phase == EXTRA,
        "up.turn_round": in_play & (set(REVERSING) - {JOKER}),
        "up.skip": in_play & {SKIP, DOUBLESKIP},
        "up.skip_three": DOUBLESKIP in in_play and view.players == 3,
        "up.twin": runs or after_closing,
        "up.gifts": runs or after_closing or view.phase == GIFTS,
        "up.close_details": any(len(run) == len(view.rack) for run in runs),
        "up.new_row": after_closing,
        "up.start_tile": unopened and view.closed,
        "up.open_draw": unopened and view.phase == DRAWN,
        "up.empty_pool": not view.pool_size,
        "up.deal": unopened and not view.closed,
    }
    return (rule for rule, matters in occasions.items() if matters)
