"""Writes a game as a .mat file, in the plain dialect that GNU Backgammon itself writes."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from boxgames_core.core.errors import InvalidText
from boxgames_core.core.transcript import Transcript, quoted
from boxgames_core.games.backgammon.moves.kinds import Action, CheckerPlay
from boxgames_core.games.backgammon.rules import Backgammon

_COLUMN = 33
_COLOURS = ("White", "Black")


def write(game: Transcript) -> str:
    """A session for points with this one game in it."""
    start = game.positions[0]
    assert isinstance(start, Backgammon)
    if start != Backgammon(start.cube, start.gammons):
        raise InvalidText("mat.start")
    names = [*game.players, "", ""][:2]
    tags = {f"Player {seat}": name for seat, name in enumerate(game.players[:2], 1)}
    tags |= {"Variation": "Backgammon", "Jacoby": "Off", "Beaver": "Off"}
    tags |= {"Cube": _switch(start.cube), "Gammons": _switch(start.gammons)}
    lines = [f"; [{tag} {quoted(value)}]" for tag, value in tags.items()]
    left, right = (f"{plain_name(name, seat)} : 0" for seat, name in enumerate(names))
    lines += ["", " 0 point match", "", " Game 1", f" {left:{_COLUMN + 3}} {right}"]
    entries = list(_entries(game))
    cells = [""] * (entries[0][0] if entries else 0) + [entry for _, entry in entries]
    for number, (left, right) in enumerate(zip_longest(cells[::2], cells[1::2], fillvalue=""), 1):
        lines.append(f"{number:3}) {left:{_COLUMN - 1}} {right}".rstrip())
    if (result := game.result or game.positions[-1].outcome()) and result.winners:
        wins = f"Wins {result.points} point{'s' * (result.points != 1)}"
        lines.append(" " * (6 + _COLUMN * result.winners[0]) + wins)
    return "\n".join([*lines, ""])


def plain_name(name: str, seat: int) -> str:
    """A name that no program takes for a score, a rating, a comment or a move."""
    plain = " ".join(re.sub(r"[^\w .'@-]", " ", name).split())
    return plain[:30].strip() or _COLOURS[seat]


def _switch(on: bool) -> str:
    return "On" if on else "Off"


def _entries(game: Transcript) -> Iterator[tuple[int, str]]:
    """Each entry with its player. Dice and their play are one entry."""
    for position, move in zip_longest(game.positions, game.moves):
        assert isinstance(position, Backgammon)
        if position.dice:
            hops = move.hops if isinstance(move, CheckerPlay) else ()
            play = "".join(f" {hop.source}/{hop.target}{'*' * hop.hits}" for hop in hops)
            yield position.on_roll, f"{position.dice.first}{position.dice.second}:{play}"
        elif move == Action.DOUBLE:
            yield position.turn, f" Doubles => {2 * position.stake}"
        elif move in (Action.TAKE, Action.DROP):
            yield position.turn, " Takes" if move == Action.TAKE else " Drops"
