"""What the Upturn board says: what to do next, what has happened, and what lies where."""

from collections import Counter
from collections.abc import Sequence

from boxgames_core.games.upturn.position.checks import MAX_TURNS
from boxgames_core.games.upturn.position.moves import DRAW, KEEP, Move
from boxgames_core.games.upturn.position.view import DRAWN, EXTRA, GIFTS, TURN, UpturnView
from boxgames_core.games.upturn.tiles import (
    ASCENDING,
    DESCENDING,
    DOUBLESKIP,
    REVERSING,
    SKIP,
    TWINS,
    UNDECIDED,
    Tile,
    Tiles,
    closing_run,
    tile_name,
)
from boxgames_core.scene.board import Look
from boxgames_core.text import Text, Words

SEATS = (Text("up.fox"), Text("up.owl"), Text("up.frog"), Text("up.bear"))
_COUNTDOWN = 50
"""The last turns that the rules allow are counted down."""


def names(view: UpturnView, look: Look[UpturnView]) -> Sequence[Words]:
    return look.names or SEATS[: view.players]


def both(first: Text, second: Text | None) -> Text:
    return Text("up.both", first=first, second=second) if second else first


def the(tile: Tile) -> Text:
    """A tile as the object of a sentence."""
    return Text("up.the.number" if isinstance(tile, int) else "up.the.action", tile=tile_name(tile))


def new_tiles(view: UpturnView, look: Look[UpturnView]) -> Tiles:
    """The tiles that have come onto the rack since the last move."""
    if not look.last or look.last[0].seat != view.seat:
        return ()
    return tuple((Counter(view.rack) - Counter(look.last[0].rack)).elements())


# For screen readers


def rack_label(tile: Tile, count: int) -> Text:
    if tile in TWINS:
        return Text("up.spot.twin", tile=tile)
    return Text("up.spot.tile", tile=tile_name(tile), count=count)


def summary(view: UpturnView, look: Look[UpturnView]) -> Text:
    if not view.row:
        return Text("up.board.dealing")
    seats = [(view.mover + step * view.order) % view.players for step in range(view.players)]
    return Text(
        "up.board.public" if look.onlooker else "up.board",
        last=view.last_number,
        way=way(view.direction),
        order=[names(view, look)[seat] for seat in seats],
        rack=list(map(tile_name, view.rack)) or Text("up.nothing"),
    )


def way(direction: int) -> Text:
    if direction == UNDECIDED:
        return Text("up.way.open")
    return Text("up.way.up") if direction == ASCENDING else Text("up.way.down")


# What to do next


def prompt(view: UpturnView, look: Look[UpturnView], chosen: Tile | None) -> Text:
    if view.phase == GIFTS:
        return prompt_aloud(view)
    if chosen is not None:
        return _about_chosen(view, chosen)
    moves = view.legal_moves()
    if view.phase == DRAWN and (drawn := new_tiles(view, look)):
        rest = Text("up.prompt.keep") if moves == (KEEP,) else Text("up.prompt.drawn")
        return both(Text("up.prompt.drew", tile=the(drawn[0])), rest)
    if moves == (DRAW,):
        lone_action = len(view.rack) == 1 and isinstance(view.rack[0], str)
        return Text("up.prompt.lone_action") if lone_action else Text("up.prompt.draw")
    if moves == (KEEP,):
        return Text("up.prompt.keep")
    if view.phase == EXTRA:
        return Text("up.prompt.extra", number=_wanted(view))
    return prompt_aloud(view)


def turns_left(view: UpturnView) -> Text | None:
    left = MAX_TURNS - view._turns
    return Text("up.prompt.turns_left", count=left) if left <= _COUNTDOWN else None


def prompt_aloud(view: UpturnView) -> Text:
    """What the rules allow now, whatever the rack holds."""
    if view.phase == GIFTS:
        return Text("up.prompt.gifts", count=view.gifts)
    if view._way_out() == KEEP:
        return Text("up.prompt.drawn")
    if view.direction == UNDECIDED and not _either_way(view):
        return Text("up.prompt.open_any")
    if view.direction == UNDECIDED:
        return Text("up.prompt.open", last=view.last_number)
    if not view._has_room(view.direction):
        return Text("up.prompt.no_number", last=view.last_number)
    return Text("up.prompt.turn", number=_wanted(view))


def _either_way(view: UpturnView) -> bool:
    return view._has_room(ASCENDING) and view._has_room(DESCENDING)


def heading(direction: int) -> Text:
    """The direction, as the sign beside the row names it."""
    keys = {ASCENDING: "up.sign.up", DESCENDING: "up.sign.down", UNDECIDED: "up.sign.open"}
    return Text(keys[direction])


def may_follow(view: UpturnView) -> Text:
    """Which numbers may follow, in the few words that fit on the sign."""
    if view.direction == UNDECIDED:
        return Text("up.sign.either" if _either_way(view) else "up.sign.any")
    if not view._has_room(view.direction):
        return Text("up.sign.none")
    key = "up.sign.higher" if view.direction == ASCENDING else "up.sign.lower"
    return Text(key, last=view.last_number)


def _wanted(view: UpturnView) -> Text:
    key = "up.prompt.higher" if view.direction == ASCENDING else "up.prompt.lower"
    return Text(key, last=view.last_number)


def _about_chosen(view: UpturnView, tile: Tile) -> Text:
    if isinstance(tile, str):
        return both(Text(f"up.does.{tile}"), Text("up.prompt.action"))
    if tile not in TWINS:
        return Text("up.prompt.chosen", tile=tile)
    run = closing_run(view.rack, view.last_number, tile)
    if len(run) == len(view.rack):
        return Text("up.prompt.twin_wins", tile=tile, tiles=run)
    return Text("up.prompt.twin", tile=tile, tiles=run, count=len(run))


# What has happened. It is read aloud, so it names no tile that is a secret.


def narrate(
    before: UpturnView, move: Move | None, after: UpturnView, seats: Sequence[Words]
) -> Text | None:
    if move is None:
        return _new_row(before, after, seats)
    name = seats[before.mover]
    drew = before.phase == DRAWN  # a phone shows only the last line, so that line says it too
    match move:
        case Move("lay", tiles):
            laid = Text(
                "up.said.laid_drawn" if drew else "up.said.laid", name=name, tile=the(tiles[0])
            )
            return both(laid, None if after.outcome() else _effect(before, tiles[0], after, seats))
        case Move("close", tiles):
            return Text("up.said.closed", name=name, tiles=tiles)
        case Move("keep"):
            return Text("up.said.kept_drawn" if drew else "up.said.kept", name=name)
        case Move("give", _, int(seat)):
            said = Text("up.said.gave", name=name, other=seats[seat])
        case Move("penalty", _, int(seat)):
            said = Text("up.said.penalty", name=seats[seat])
        case _:
            said = Text("up.said.drew", name=name)
    return both(said, _refill(before, after))


def _refill(before: UpturnView, after: UpturnView) -> Text | None:
    return Text("up.said.refill") if after.pool_size > before.pool_size else None


def _new_row(before: UpturnView, after: UpturnView, seats: Sequence[Words]) -> Text | None:
    is_new = after.direction == UNDECIDED and after.row != before.row and after.phase == TURN
    if after.row and is_new:
        return Text("up.said.start", tile=after.last_number, name=seats[after.mover])
    return _refill(before, after)


def _effect(
    before: UpturnView, tile: Tile, after: UpturnView, seats: Sequence[Words]
) -> Text | None:
    if tile in REVERSING or before.direction == UNDECIDED:
        return Text("up.said.up") if after.direction == ASCENDING else Text("up.said.down")
    if tile in (SKIP, DOUBLESKIP):
        steps = (1, 2) if tile == DOUBLESKIP and before.players > 2 else (1,)
        skipped = [seats[(before.mover + step * before.order) % before.players] for step in steps]
        return Text("up.said.skipped", names=skipped, count=len(skipped))
    return None


def move_words(move: Move) -> Text:
    match move:
        case Move("lay", tiles):
            return Text("up.move.lay", tile=the(tiles[0]))
        case Move("close", tiles):
            return Text("up.move.close", tile=tiles[-1])
        case Move("deal", tiles):
            return Text("up.move.deal", tile=the(tiles[0]))
        case Move(kind, _, int(seat)):
            return Text(f"up.move.{kind}", name=SEATS[seat])
    return Text(f"up.move.{move.kind}")
