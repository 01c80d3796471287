"""What happens in a game, in sentences."""

from collections import Counter

from boxgames_core.core.position import Outcome
from boxgames_core.games.backgammon.moves.checkers import BAR, OFF, renumbered
from boxgames_core.games.backgammon.moves.kinds import Action, CheckerPlay, Move
from boxgames_core.games.backgammon.position.phase import Phase
from boxgames_core.games.backgammon.rules import Backgammon
from boxgames_core.scene.board import Look
from boxgames_core.text import Text, Words

COLOURS = (Text("bg.white"), Text("bg.black"))


def narrate(
    before: Backgammon, move: Move | None, now: Backgammon, look: Look[Backgammon]
) -> Text | None:
    if move is Action.ROLL:
        return None
    if isinstance(move, Action):
        return Text(f"bg.told.{move}", name=look.names[before.turn], doubled=2 * before.stake)
    if isinstance(move, CheckerPlay):
        return _played(move, before.on_roll, look)
    if not now.dice:
        return None
    name, (high, low) = look.names[now.on_roll], now.dice
    if before.phase is Phase.OPENING:
        return Text("bg.told.opening", name=name, high=high, low=low)
    return Text("bg.told.doubles" if high == low else "bg.told.dice", name=name, high=high, low=low)


def _played(play: CheckerPlay, mover: int, look: Look[Backgammon]) -> Text:
    """Both players' moves are told in the reader's numbers, which are those on the board."""
    legs, name = play._legs(), look.names[mover]
    reader = look.seat if look.reader is None else look.reader
    if not legs:
        return Text("bg.told.stuck", name=name)
    ways = Counter(
        (renumbered(source, mover, reader), renumbered(target, mover, reader))
        for source, target, _ in legs
    )
    told = [_way(source, target, number) for (source, target), number in ways.items()]
    if hits := [renumbered(target, mover, reader) for _, target, hit in legs if hit]:
        return Text("bg.told.hit", name=name, ways=told, points=hits, count=len(hits))
    return Text("bg.told.moved", name=name, ways=told)


def _way(source: int, target: int, number: int) -> Text:
    key = "bg.way.enter" if source == BAR else "bg.way.off" if target == OFF else "bg.way"
    return Text(key, source=source, target=target, count=number)


def move_words(move: Move) -> Words:
    if isinstance(move, Action):
        return Text(f"bg.words.{move}")
    if isinstance(move, CheckerPlay):
        ways = Counter((source, target) for source, target, _ in move._legs())
        told = [_way(*way, number) for way, number in ways.items()]
        return Text("bg.words.play", ways=told) if told else Text("bg.words.none")
    return str(move)


def ending(position: Backgammon, outcome: Outcome, look: Look[Backgammon]) -> Text:
    (winner,) = outcome.winners
    if position.phase is Phase.DROPPED:
        return Text("bg.ending.dropped", name=look.names[1 - winner], count=outcome.points)
    key = {2: "bg.ending.gammon", 3: "bg.ending.backgammon"}.get(outcome.points // position.stake)
    return Text(key or "bg.ending.off", count=outcome.points)
