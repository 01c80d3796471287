"""The first step of a hint: the best play's idea, and the checkers that carry it out."""

from collections.abc import Callable, Iterable

from boxgames_core.core.advice import Nudge
from boxgames_core.games.backgammon.moves.checkers import (
    BAR,
    HOME_SIZE,
    OFF,
    Checkers,
    Hop,
    Turn,
    count,
    name,
    occupied,
    opposite,
    pips,
)
from boxgames_core.games.backgammon.moves.kinds import CheckerPlay
from boxgames_core.games.backgammon.position.phase import Phase
from boxgames_core.games.backgammon.rules import Backgammon
from boxgames_core.games.backgammon.words.reasons import FRONT, THEIR_HOME, Change, hits
from boxgames_core.text import Text

Journey = list[Hop]


def about_the_cube(position: Backgammon) -> Nudge:
    me, opp = position.checkers[position.turn], position.checkers[1 - position.turn]
    case = "offer"
    if position.phase is Phase.DOUBLED:
        case = "answer_gammons" if position.gammons and not count(me, OFF) else "answer"
    return Nudge(Text(f"bg.nudge.{case}", own=pips(me), other=pips(opp)), ("cube",))


def about_a_play(position: Backgammon, play: CheckerPlay) -> Nudge:
    if play.result == position._sides:
        return Nudge(Text("bg.reason.stuck"))
    change, journeys = Change(*position._sides, *play.result), _journeys(play.hops)
    idea = next(change.deeds()).key.rpartition(".")[2]
    if idea == "enters":
        return Nudge(_entering(position), (name(BAR),))
    serves = _serving(change).get(idea)
    if not (doers := list(filter(serves, journeys)) if serves else []):
        safe = change.in_contact_after() and not change.shots_left()
        idea, doers = "safe" if safe else "onward", journeys
    return Nudge(Text(f"bg.nudge.{idea}"), (name(doers[0][0].source),))


def _journeys(hops: Iterable[Hop]) -> list[Journey]:
    """The hops of each checker that moves."""
    journeys: list[Journey] = []
    for hop in hops:
        if arrived := next((way for way in journeys if way[-1].target == hop.source), None):
            arrived.append(hop)
        else:
            journeys.append([hop])
    return journeys


def _serving(change: Change) -> dict[str, Callable[[Journey], bool]]:
    """For each idea, whether a checker's journey is part of it."""

    def crosses(point: int) -> Callable[[Journey], bool]:
        return lambda way: way[0].source > point >= way[-1].target

    def makes(among: range) -> Callable[[Journey], bool]:
        return lambda way: way[-1].target in among and way[-1].target in change.made()

    return {
        "hits": lambda way: any(hop.hits for hop in way),
        "wall": lambda way: way[-1].target in set(change.made()) & set(change.wall()),
        "point": makes(FRONT),
        "anchor": makes(range(THEIR_HOME, BAR)),
        "rescues": lambda way: way[0].source in set().union(*hits(change.opp, change.me, FRONT)),
        "race": crosses(opposite(occupied(change.opp)[0])),
        "escapes": crosses(THEIR_HOME - 1),
        "off": crosses(OFF),
        "all_home": crosses(HOME_SIZE),
        "home": crosses(HOME_SIZE),
        "splits": lambda way: way[0].source == occupied(change.me)[0],
        "builds": lambda way: way[-1].target in change.helpers(),
    }


def _entering(position: Backgammon) -> Text:
    """There is a choice only for one checker that either die brings in, to different ends."""
    assert position.dice
    me, opp = position._sides
    ends: dict[int, set[tuple[Checkers, Checkers]]] = {}
    for turn in Turn.begin(me, opp, position.dice).legal_endings():
        ends.setdefault(turn.hops[0].die, set()).add(turn.result)
    if count(me, BAR) == 1 and len(ends) == 2 and set.symmetric_difference(*ends.values()):
        return Text("bg.nudge.which_die")
    return Text("bg.nudge.enters")
