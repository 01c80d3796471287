"""The chances of a position, its gammons, its cube decision and its best plays."""

from collections import Counter
from functools import reduce

from boxgames_core.games.backgammon.advice import COACH, explained, rate_plays
from boxgames_core.games.backgammon.engine.doubling import Decision
from boxgames_core.games.backgammon.engine.glance import is_exact
from boxgames_core.games.backgammon.engine.network import chances, networks
from boxgames_core.games.backgammon.engine.search import Search
from boxgames_core.games.backgammon.moves.checkers import BAR, OFF, WHITE, Checkers, count
from boxgames_core.games.backgammon.moves.kinds import CheckerPlay
from boxgames_core.games.backgammon.position.phase import Phase
from boxgames_core.games.backgammon.rules import Backgammon
from boxgames_core.games.backgammon.words.narration import COLOURS
from boxgames_core.games.backgammon.words.reasons import percent
from boxgames_core.scene.editor import BEST_FEW, Assessment, Candidate
from boxgames_core.text import Text


def assess(position: Backgammon) -> Assessment:
    if position.phase is Phase.OPENING:
        return Assessment(Text("setup.bg.even"), [Text("setup.bg.no_dice")])
    return _after_the_roll(position) if position.dice else _before_the_roll(position)


def _after_the_roll(position: Backgammon) -> Assessment:
    rated = rate_plays(position)
    best = [
        Candidate(
            advice.move,
            Text("setup.bg.wins", chance=percent(each.p_win)),
            advice._reasons(),
            _in_short(each.play),
        )
        for each, advice in zip(rated[:BEST_FEW], explained(position, rated), strict=False)
    ]
    exact = all(is_exact(bytes(each.play.result[0] + each.play.result[1])) for each in rated)
    p_win, (me, opp) = rated[0].p_win, rated[0].play.result
    theirs, mine = _gammons(opp, me) if any(me) else (0.0, float(not count(opp, OFF)))
    return Assessment(
        _chances(position, p_win, exact), _gammon_lines(position, p_win, mine, theirs), best
    )


def _before_the_roll(position: Backgammon) -> Assessment:
    me, opp = position._sides
    decision = Decision.of(position, Search(networks(), position.gammons))
    p_win = float(decision.p_win)
    summary = _chances(position, p_win, is_exact(bytes(opp + me)))
    more = _gammon_lines(position, p_win, *_gammons(me, opp))
    if position.phase is Phase.ROLLING:
        return Assessment(summary, [*more, Text("setup.bg.no_dice")])
    advice = COACH.advise(position)
    best = [
        Candidate(
            each.move, Text("setup.bg.points", points=each.value * position.stake), each._reasons()
        )
        for each in advice
    ]
    verdict = advice[0].move if position.phase is Phase.DOUBLED else decision.verdict
    names = {"name": COLOURS[position.on_roll], "other": COLOURS[1 - position.on_roll]}
    return Assessment(summary, [*more, Text(f"setup.bg.cube.{verdict}", **names)], best)


def _in_short(play: CheckerPlay) -> Text | None:
    """Each checker's way, between the names that stand on the board."""
    names = {BAR: Text("bg.bar"), OFF: Text("bg.off")}
    ways = []
    for (source, target), number in Counter(leg[:2] for leg in play._legs()).items():
        way = Text(
            "setup.bg.way", source=names.get(source, source), target=names.get(target, target)
        )
        ways.append(Text("setup.bg.way.times", way=way, number=number) if number > 1 else way)
    return reduce(lambda a, b: Text("setup.bg.way.then", first=a, second=b), ways) if ways else None


def _gammons(to_roll: Checkers, other: Checkers) -> tuple[float, float]:
    """Each one's chance to win a gammon, by the network's first impression."""
    judged = chances(to_roll, other)
    return float(judged.gammon), float(judged.lose_gammon)


def _by_colour(position: Backgammon, mine: float, theirs: float) -> dict[str, Text]:
    white, black = (mine, theirs) if position.on_roll == WHITE else (theirs, mine)
    return {"white": percent(white), "black": percent(black)}


def _chances(position: Backgammon, p_win: float, exact: bool) -> Text:
    key = "setup.bg.exact" if exact else "setup.bg.estimate"
    seat = position.turn if position.phase is Phase.DOUBLED else position.on_roll
    return Text(key, name=COLOURS[seat], **_by_colour(position, p_win, 1 - p_win))


def _gammon_lines(position: Backgammon, p_win: float, mine: float, theirs: float) -> list[Text]:
    """None once both have borne a checker off. A gammon is a win, so it is no likelier."""
    if all(count(side, OFF) for side in position.checkers):
        return []
    shares = _by_colour(position, min(mine, p_win), min(theirs, 1 - p_win))
    return [Text("setup.bg.gammons" if position.gammons else "setup.bg.gammons.off", **shares)]
