"""What the teacher and the pupils ask of a tournament. A repeat does no harm."""

from collections.abc import Mapping
from dataclasses import asdict, replace
from typing import Any

from boxgames_core.classroom import lesson
from boxgames_core.classroom.activities.sending import puzzles
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block, Step
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.tournament import bots, tournament
from boxgames_core.classroom.tournament.pairing import History, paired
from boxgames_core.classroom.tournament.tournament import Tournament
from boxgames_core.classroom.trouble import Refused, malformed
from boxgames_core.core.position import AnyPosition
from boxgames_core.games import GAMES, Game, game_of
from boxgames_core.records.record import Record
from boxgames_core.text import Text

SECONDS = 60
"""For a move, unless the teacher chooses otherwise."""
LEAST_SECONDS, MOST_SECONDS = 5, 3600


def block_for(
    id: str, start: AnyPosition, language: str, rounds: bool = True, seconds: int = SECONDS
) -> Block:
    if start.game not in GAMES:
        raise Refused(Text("cup.not_installed"))
    if start.players > 2 or start.outcome():
        raise Refused(Text("cup.two_only"))
    if type(seconds) is not int or not LEAST_SECONDS <= seconds <= MOST_SECONDS:
        raise Refused(Text("cup.seconds.range", least=LEAST_SECONDS, most=MOST_SECONDS))
    data = {"record": Record(start).to_text(), "rounds": rounds, "seconds": seconds}
    return Block(id, "tournament", data, Text("cup.title", game=game_of(start).title).say(language))


def handle(room: Classroom, who: int, message: Mapping[str, Any]) -> None:
    """Raises `Refused` if it cannot be done."""
    match message:
        case {"send": str(name)} if who == TEACHER and name in GAMES:
            _send(room, GAMES[name])
        case {"of": str(id)} if cup := tournament.find(room, id):
            if cup.schedule.is_over and message.get("what") not in ("end", "names"):
                raise Refused(Text("cup.is_over"))
            if message.get("what") == "own bot":
                _enter_own(cup, who, is_in=bool(message.get("on")))
            elif who == TEACHER:
                _lead(cup, message)
            else:
                raise malformed()
        case _:
            raise malformed()


def _send(room: Classroom, game: Game) -> None:
    """While this game has a tournament that is not over, the class goes back to that."""
    earlier = [cup for cup in tournament.all_of(room) if cup.start.game == game.name]
    for cup in earlier:
        if not cup.schedule.is_over and cup.id in room.places:
            return lesson.show(room, room.places[cup.id])
    id = f"tournament-{len(room.parts.get('sent', ())) + 1}"
    block = block_for(id, game.board.usual_start(), room.plan.language)
    block = replace(block, title=f"{block.title} ({len(earlier) + 1})") if earlier else block
    return lesson.send(room, asdict(Step(block.id, block.title, (block,))))


def _lead(cup: Tournament, message: Mapping[str, Any]) -> None:
    schedule, option = cup.schedule, puzzles(cup.game)

    def choose(**setting: object) -> None:
        cup.save(replace(schedule, settings={**schedule.settings, **setting}))

    match message:
        case {"what": "round", "round": int(round)}:
            if round == schedule.round + 1:
                _begin_round(cup, round)
        case {"what": "end round", "round": int(round)}:
            cup.stop(pairing for pairing in schedule.running() if pairing.round == round)
        case {"what": "stop", "game": int(number)}:
            cup.stop(pairing for pairing in schedule.running() if pairing.number == number)
        case {"what": "end"}:
            cup.stop(schedule.running(), is_over=True)
        case {"what": "rounds", "on": bool(on)} if not schedule.round:
            choose(rounds=on)
        case {"what": "clock", "seconds": int(s)} if LEAST_SECONDS <= s <= MOST_SECONDS:
            choose(seconds=s)
        case {"what": "puzzle", "name": str(name)} if option and name in option.choices:
            choose(record=Record(cup.game.board.start({option.name: name})).to_text())
        case {"what": "names", "on": bool(on)}:
            if not on and cup.room.plan.shows_names:
                cup.room.save(replace(cup.room.plan, shows_names=False))
            choose(names=on)
        case {"what": "built bots"}:
            cup.enter(cup.bots_on_offer())
        case {"what": "withdraw", "bot": str(id)}:
            _withdraw(cup, id)
        case _:
            raise malformed()


def _begin_round(cup: Tournament, round: int) -> None:
    if cup.room.plan.paused:
        raise Refused(Text("cup.paused"))
    if cup.schedule.running():
        raise Refused(Text("cup.still_running"))
    cup.enter_files()
    if any(count and not cup.is_here(who) for who, count in cup.room.present.items()):
        lesson.show(cup.room, cup.room.places[cup.id])
    if not (free := cup.free()):
        raise Refused(Text("cup.nobody"))
    cup.begin(paired(free, History(cup.schedule.pairings), cup.rng), round)


def _enter_own(cup: Tournament, who: int, *, is_in: bool) -> None:
    if not (bot := bots.built(cup.room, who, cup.start.game)):
        raise Refused(Text("cup.bots.none_built"))
    if is_in:
        cup.enter([bot])
    else:
        _withdraw(cup, bot.id)


def _withdraw(cup: Tournament, id: str) -> None:
    """It finishes the game that it is in."""
    leaving = (replace(bot, is_withdrawn=True) for bot in cup.schedule.bots if bot.id == id)
    cup.save(cup.schedule.with_bots(*leaving))
