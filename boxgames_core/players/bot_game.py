"""One game between bots: who sits where, what chance does, and what a faulty bot costs."""

import re
import reprlib
import sys
import traceback
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import permutations
from pathlib import Path
from random import Random
from typing import Any

from boxgames_core.core.errors import BrokenGame
from boxgames_core.core.luck import luck
from boxgames_core.core.playout import UNFINISHED, gains
from boxgames_core.core.position import CHANCE, AnyPosition, Outcome, ending, open_moves, step
from boxgames_core.core.transcript import FORFEITED, MAX_MOVES, Transcript
from boxgames_core.core.typed import excerpt
from boxgames_core.players.bots import Bot, fair, gentle, strong
from boxgames_core.text import Text

_PACKAGE = Path(__file__).parents[1]


@dataclass(frozen=True)
class Fault:
    """Why a bot forfeited a game. `position` is text, for the game's `from_text`."""

    bot: str
    cause: Text
    position: str

    def explain(self, language: str = "en") -> str:
        """What went wrong and where, for whoever wrote the bot."""
        text = Text("arena.fault", bot=self.bot, cause=self.cause, position=self.position)
        return text.say(language)

    def __str__(self) -> str:
        return self.explain()


@dataclass(frozen=True)
class Score:
    """What one game brought each bot, in the order of the bots and not of their seats."""

    won: tuple[bool, ...]
    lost: tuple[bool, ...]
    points: tuple[float, ...]
    culprit: int | None = None
    fault: Fault | None = None
    unfinished: bool = False
    starter: int | None = None
    """The bot that had the first move."""
    moves: int = 0
    """How many the bots made together."""


class Forfeit(Exception):
    """A bot has failed. The argument is a Text that says how."""


@cache
def _seatings(players: int) -> list[tuple[int, ...]]:
    circles = [(0, *others) for others in permutations(range(1, players))]
    return [circle[i:] + circle[:i] for circle in circles for i in range(players)]


def seating(players: int, number: int) -> tuple[int, ...]:
    """Which bot has each seat in a game.

    Within a round of `players` games everybody moves up by one seat. From round to round the
    neighbours change too, because it matters in whose wake one plays.
    """
    seatings = _seatings(players)
    return seatings[number % len(seatings)]


def play_game(
    start: AnyPosition,
    bots: Sequence[Bot],
    names: Sequence[str],
    seed: int,
    number: int,
    before_move: Callable[[int, AnyPosition], None] | None = None,
    *,
    recorded: bool = True,
) -> tuple[Score, Transcript]:
    """Game `number` of a series. All games of a round have the same luck.

    Unless it is `recorded`, its transcript stays at the start, and the game takes less time.
    """
    order = seating(start.players, number)
    players = [names[bot] for bot in order]
    round_seed = int(luck(seed, number // start.players) * 2**53)
    rngs = [Random(f"{seed} {number} {bot}") for bot in order]
    position, positions, moves, chance_moves = start, [start], list[Any](), 0
    starter, made = None, 0
    for _ in range(MAX_MOVES):
        if ending(position):
            break
        seat = position.turn
        if seat == CHANCE:
            move = position._chance_move(luck(round_seed, chance_moves))
            chance_moves += 1
        else:
            starter = starter if made else order[seat]
            if before_move:
                before_move(order[seat], position)
            try:
                move = ask(bots[order[seat]], position, rngs[seat])
            except Forfeit as forfeit:
                fault = Fault(players[seat], forfeit.args[0], position.to_text())
                result = forfeited(position, seat)
                score = replace(
                    _score(result, order, order[seat], fault), starter=starter, moves=made
                )
                return score, Transcript(positions, moves, players, result)
            made += 1
        position = step(position, move)
        if recorded:
            positions.append(position)
            moves.append(move)
    score = _score(ending(position) or UNFINISHED, order)
    return replace(score, starter=starter, moves=made), Transcript(positions, moves, players)


def forfeit_score(position: AnyPosition, number: int, culprit: int, fault: Fault) -> Score:
    """The score of a game that had to be stopped from outside."""
    order = seating(position.players, number)
    return _score(forfeited(position, order.index(culprit)), order, culprit, fault)


def forfeited(position: AnyPosition, seat: int) -> Outcome:
    """It costs the whole stake, or failing on purpose would be a way out of a doubled game."""
    others = tuple(other for other in range(position.players) if other != seat)
    return Outcome(others, getattr(position, "stake", 1), FORFEITED)


def _score(
    outcome: Outcome, order: Sequence[int], culprit: int | None = None, fault: Fault | None = None
) -> Score:
    bots, points = range(len(order)), gains(outcome, len(order))
    winners = {order[seat] for seat in outcome.winners}
    won = tuple(winners == {bot} for bot in bots)
    lost = tuple(bot not in winners and (bool(winners) or len(order) == 1) for bot in bots)
    by_bot = tuple(points[order.index(bot)] for bot in bots)
    return Score(won, lost, by_bot, culprit, fault, outcome is UNFINISHED)


def ask(bot: Bot, position: AnyPosition, rng: Random) -> Any:
    """A bot's move. It gets a list of its own, so whatever it does to that changes nothing."""
    moves = open_moves(position)
    try:
        answer = bot(position.view(position.turn), list(moves), rng)
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # sys.exit() too
        if isinstance(error, BrokenGame) and bot in (fair, gentle, strong):
            raise  # our bot has looked ahead, and met a mistake in the game
        raise Forfeit(raised(error)) from None
    for move in moves:
        if move is answer:
            return move
    try:
        return moves[moves.index(position.read_move(str(answer)))]
    except Exception:
        examples = ", ".join(map(str, moves[:8])) + (", …" if len(moves) > 8 else "")
        if answer is None:
            raise Forfeit(Text("arena.fault.nothing", moves=examples)) from None
        raise Forfeit(Text("arena.fault.nonsense", answer=_shown(answer), moves=examples)) from None


def _shown(answer: object) -> str:
    try:
        return reprlib.repr(answer)
    except Exception:  # such as a number with too many digits to print
        return f"<{type(answer).__name__}>"


def raised(error: BaseException) -> Text:
    """An exception, with the last line of the pupil's own code that it passed through."""
    message = excerpt(traceback.format_exception_only(error)[-1].strip(), 300)
    places = [
        (frame.f_code.co_filename, line)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if _is_pupils(frame.f_code.co_filename, frame.f_globals.get("__name__", ""))
    ]
    if isinstance(error, SyntaxError) and error.lineno:
        places.append((error.filename or "", error.lineno))
    if not places:
        return Text("arena.fault.raised", error=message)
    file, line = places[-1]
    name = Path(file).name
    if file != places[0][0] and re.fullmatch(r"[^\W\d]\w*\.py(\.txt)?", name):  # no notebook's cell
        return Text("arena.fault.raised_in", error=message, line=str(line), file=name)
    return Text("arena.fault.raised_at", error=message, line=str(line))


def _is_pupils(file: str, module: str) -> bool:
    library = module.partition(".")[0] in sys.stdlib_module_names or "site-packages" in file
    is_compiled = file.endswith((".pyx", ".pxd", ".pxi"))  # Their paths say nothing of their home.
    return not (library or is_compiled or Path(file).is_relative_to(_PACKAGE))
