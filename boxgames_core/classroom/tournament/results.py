"""A tournament's games and standings as plain data. docs/api.md describes the rows."""

from itertools import chain, count
from typing import Any

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.tournament import tournament
from boxgames_core.classroom.tournament.keeping import OUTCOMES
from boxgames_core.classroom.tournament.schedule import Pairing, Player
from boxgames_core.classroom.tournament.tournament import Tournament
from boxgames_core.core.position import CHANCE
from boxgames_core.text import Text

_COLUMNS = (
    *("tournament", "game", "round", "first", "second", "starter", "winner"),
    *("points", "ending", "stand_ins", "moves", "record", "second_record"),
)


def games(cup: Tournament) -> list[dict[str, Any]]:
    """One row for each game that counts."""
    names = cup.names()
    return [_row(cup, pairing, names) for pairing in cup.schedule.pairings if pairing.counts]


def _row(cup: Tournament, pairing: Pairing, names: dict[Player, str]) -> dict[str, Any]:
    players = [names[who] for who in pairing.players]
    starter, moves, records = _course(cup, pairing.number)
    return {
        "name": players[starter or 0],
        "value": OUTCOMES[pairing.share(pairing.players[starter or 0])],
        "game": pairing.number,
        "round": pairing.round if cup.has_rounds else None,
        "first": players[0],
        "second": players[1],
        "starter": None if starter is None else players[starter],
        "winner": None if pairing.winner is None else players[pairing.winner],
        "points": 0 if pairing.winner is None else pairing.stake or 1,
        "ending": pairing.ending,
        "conceded": cup.contest(pairing.number).conceded,
        "cause": pairing.cause,
        "stand_ins": sum(cup.contest(pairing.number).missed),
        "moves": moves,
        "record": records[0],
        "second_record": records[1] if records[1:] else None,
    }


def _course(cup: Tournament, number: int) -> tuple[int | None, int, list[str]]:
    """Of a game that has ended: who started, how many moves the players made, and its records."""
    known, key = cup.room.companion(_courses), (cup.id, number)
    if key not in known:
        records = cup.contest(number).records
        turns = [p.turn for record in records for p in record.positions[:-1] if p.turn != CHANCE]
        starter = None if cup.is_race else next(iter(turns), max(records[0].position.turn, 0))
        known[key] = starter, len(turns), [record.to_text() for record in records]
    return known[key]


def _courses(_room: Classroom) -> dict[tuple[str, int], tuple[int | None, int, list[str]]]:
    return {}


def standings(cup: Tournament) -> list[dict[str, Any]]:
    names, columns = cup.names(), ("place", "points", "won", "drawn", "lost")
    return [
        {"name": names[each.player], **{column: getattr(each, column) for column in columns}}
        for each in cup.standings()
        if each.games
    ]


def table(room: Classroom, only: str = "") -> list[list[str | float]]:
    """The headings, and a row for each game of the class's tournaments, or of `only` one."""

    def say(key: str) -> str:
        return Text(f"cup.{key}").say(room.plan.language)

    rows: list[list[str | float]] = [[say(f"column.{column}") for column in _COLUMNS]]
    titles: set[str] = set()
    for cup in tournament.all_of(room):
        numbered = (f"{cup.block.title} ({number})" for number in count(2))
        title = next(it for it in chain([cup.block.title], numbered) if it not in titles)
        titles.add(title)
        for game in games(cup) if only in ("", cup.id) else ():
            ending = say(f"ending.{game['conceded'] or game['ending']}")
            game |= {"tournament": title, "ending": ending}
            rows.append(["" if game[column] is None else game[column] for column in _COLUMNS])
    return rows
