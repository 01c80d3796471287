"""Why a move in Upturn is good or bad, in facts that a child can check on the table."""

from collections.abc import Iterator

from boxgames_core.games.upturn.engine.features import Unseen, count_beyond, numbers_and_twins
from boxgames_core.games.upturn.engine.judgement import Plan, next_seat, rack_after, row_after
from boxgames_core.games.upturn.position.moves import Move
from boxgames_core.games.upturn.position.view import EXTRA, UpturnView
from boxgames_core.games.upturn.tiles import DOUBLESKIP, JOKER, SKIP, TWINS, tile_name
from boxgames_core.text import Text

LONG_RUN = 3
MIDDLE = range(30, 71)


def reasons(view: UpturnView, plan: Plan, best: Plan) -> list[Text]:
    """What the move does, and what it passes up."""
    move = plan.moves[0]
    if plan.wins:
        return [_win(plan)]
    if best.wins:
        return [Text("up.reason.misses_win")]
    if move.kind == "give":
        return [_gift(view, move)]
    found = [*_deed(view, plan, plan is best), *_rack_left(view, plan, best)]
    if (run := _run(best)) >= LONG_RUN and run > _run(plan):
        found.append(Text("up.reason.misses_run", twin=best.moves[-1].tiles[-1], count=run))
    return found[:3]


def _run(plan: Plan) -> int:
    return len(plan.moves[-1].tiles) if plan.moves[-1].kind == "close" else 0


def _win(plan: Plan) -> Text:
    if len(plan.moves) > 1:
        return Text("up.reason.wins_soon")
    return Text("up.reason.wins", count=len(plan.moves[0].tiles))


def _gift(view: UpturnView, move: Move) -> Text:
    assert move.seat is not None
    fewest = min(size for seat, size in enumerate(view.rack_sizes) if seat != view.seat)
    if view.players == 2:
        return Text("up.reason.gift_only")
    if view.rack_sizes[move.seat] == fewest:
        return Text("up.reason.gift_leader", count=fewest)
    return Text("up.reason.gift_other", count=fewest)


def _deed(view: UpturnView, plan: Plan, is_best: bool) -> Iterator[Text]:
    move, then = plan.moves[0], plan.moves[-1]
    if move.kind == "close":
        yield Text("up.reason.closes", count=len(move.tiles))
    elif not move.tiles:
        yield _laying_nothing(view, move, is_best)
    elif len(plan.moves) > 1:
        yield Text("up.reason.joker" if move.tiles == (JOKER,) else "up.reason.again")
        if then.kind == "close" and len(plan.moves) == 2:
            yield Text("up.reason.then_close", twin=then.tiles[-1], count=len(then.tiles))
    elif move.tiles[0] in (SKIP, DOUBLESKIP):
        skipped = (next_seat(view, move) - view.seat) * view.order % view.players - 1
        yield Text("up.reason.skips", count=skipped)
    else:
        if isinstance(move.tiles[0], str):
            yield Text("up.reason.turns", tile=tile_name(move.tiles[0]))
        yield from _room_left(view, move, is_best)


def _laying_nothing(view: UpturnView, move: Move, is_best: bool) -> Text:
    if len(view.legal_moves()) == 1:
        return Text("up.reason.must_draw" if move.kind == "draw" else "up.reason.must_keep")
    twins = numbers_and_twins(view.rack)[1]
    if is_best and twins and sum(isinstance(tile, int) for tile in view.rack) > 1:
        return Text("up.reason.collect")
    if move.kind == "draw":
        return Text("up.reason.draw_wise" if is_best else "up.reason.draw_needless")
    if is_best:
        return Text("up.reason.keep_wise")
    return Text("up.reason.keep_extra" if view.phase == EXTRA else "up.reason.keep_needless")


def _room_left(view: UpturnView, move: Move, is_best: bool) -> Iterator[Text]:
    last, direction = row_after(view, move)
    hidden = Unseen(view).numbers
    fitting = count_beyond(hidden, last, direction)
    if not fitting:
        yield Text("up.reason.room_none", last=last)
    elif 3 * fitting <= len(hidden):
        yield Text("up.reason.room_little", last=last, count=fitting, hidden=len(hidden))
    elif is_best:
        yield Text("up.reason.middle" if move.tiles[0] in MIDDLE else "up.reason.one_fewer")
    else:
        yield Text("up.reason.room_much", last=last, count=fitting, hidden=len(hidden))
    if view.rack_sizes[next_seat(view, move)] == 1 and fitting:
        yield Text("up.reason.last_tile")


def _rack_left(view: UpturnView, plan: Plan, best: Plan) -> Iterator[Text]:
    move = plan.moves[0]
    numbers, twins = numbers_and_twins(rack_after(view, move))
    tile = move.tiles[-1] if move.tiles else None
    if isinstance(tile, int) and not numbers:
        yield Text("up.reason.no_number")
    elif tile in TWINS and plan is not best and _run(plan) < LONG_RUN:
        yield Text("up.reason.spends_twin", twin=tile)
    elif plan is best and not _run(plan) and len(numbers) >= LONG_RUN:
        closing = {other.tiles[-1] for other in view.legal_moves() if other.kind == "close"}
        if saved := [twin for twin in twins if twin in closing]:
            yield Text("up.reason.saves_twin", twin=saved[0])
    elif plan is best and len(numbers) == 1 and isinstance(tile, str):
        yield Text("up.reason.saves_number", number=numbers[0])
