"""The teacher's commands that send a board to the class. A repeat leads to the same step."""

import json
from collections.abc import Mapping
from dataclasses import asdict
from hashlib import sha256
from typing import Any

from boxgames_core.app.notebook.notebook_box import NotebookBox
from boxgames_core.app.notebook.opening import CourseOpening, GameOpening, Opening
from boxgames_core.classroom import lesson
from boxgames_core.classroom.activities import kinds, votes
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block, Step
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.trouble import Refused, malformed
from boxgames_core.core.position import CHANCE, AnyPosition, open_moves
from boxgames_core.games import GAMES, Game, game_of
from boxgames_core.records.record import Record
from boxgames_core.scene.board import Option
from boxgames_core.table.table import PERSON, Seat
from boxgames_core.text import Text, Words, say


def puzzles(game: Game) -> Option | None:
    """A game for one has puzzles if its first option chooses the start."""
    is_solo = game.board.usual_start().players == 1
    return game.board.options[0] if is_solo and game.board.options else None


def handle(room: Classroom, message: object) -> bool:
    """Whether the message is one of these commands. Raises `Refused` if it cannot be done."""
    match message:
        case {"do": "send", "game": str(name), **wanted} if name in GAMES:
            _send_of(room, GAMES[name], wanted)
        case {"do": "send", "what": "position" | "question" as what, "block": str(id)}:
            send_position(room, _position_on(room, id), is_question=what == "question")
        case {"do": "advise", "block": str(id)} if id in room.plan.revealed and id in room.blocks:
            if kinds.use(room.blocks[id]) == kinds.QUESTION and not room.state(TEACHER, id):
                room.save(work={(TEACHER, id): votes.AWAITED})
        case {"do": "send" | "advise"}:
            raise malformed()
        case _:
            return False
    return True


def _send_of(room: Classroom, game: Game, wanted: Mapping[Any, object]) -> None:
    def titled(what: Words) -> str:
        return Text("class.send.title", game=game.title, what=what).say(room.plan.language)

    levels, start = {level.name: level for level in game.course.levels}, game.board.usual_start()
    option = puzzles(game)
    match wanted:
        case {"what": "level", "name": str(name)} if name in levels:
            _send(room, CourseOpening(game, levels[name]), titled(levels[name].text("title")))
        case {"what": "course"} if levels:
            _send(room, CourseOpening(game), titled(Text("class.send.course")))
        case {"what": "puzzle", "name": str(name)} if option and name in option.choices:
            puzzle = Record(game.board.start({option.name: name}))
            _send(room, GameOpening(puzzle), titled(option.choices[name]))
        case {"what": "game"}:
            _send(room, GameOpening(Record(start)), titled(Text("class.send.game")))
        case {"what": "blackboard" | "editor" as what}:
            person: Seat = PERSON
            seats = () if game.board.secrets else (person,) * start.players
            title = say(game.title, room.plan.language)
            more = {kinds.EDITOR: True} if what == "editor" else {}
            _send(room, GameOpening(Record(start), seats), title, kinds.BLACKBOARD, **more)
        case _:
            raise malformed()


def _position_on(room: Classroom, id: str) -> AnyPosition:
    if not (block := room.blocks.get(id)) or block.kind != "board":
        raise malformed()
    opening = kinds.opening_of(block, room.plan.language)
    if room.state(TEACHER, id).get("impossible"):
        raise Refused(Text("class.send.impossible"))
    if text := room.state(TEACHER, id).get("record"):
        return Record.from_text(text).position
    if not isinstance(opening, GameOpening):
        raise malformed()
    return opening.record.position


def send_position(room: Classroom, position: AnyPosition, *, is_question: bool) -> None:
    if position.outcome():
        raise Refused(Text("class.send.over"))
    if is_question and (position.turn == CHANCE or len(open_moves(position)) < 2):
        raise Refused(Text("class.send.no_choice"))
    opening, use = GameOpening(Record(position)), kinds.QUESTION if is_question else kinds.POSITION
    number = 1 + sum(kinds.use(block) == use for block in room.tasks)
    title = Text(f"class.send.{use}.title", game=game_of(position).title, number=number)
    _send(room, opening, title.say(room.plan.language), use)


def _send(room: Classroom, opening: Opening, title: str, use: str = "", **more: bool) -> None:
    if not (data := NotebookBox(opening, room.plan.language).described()):
        raise Refused(Text("class.board.needs_notebook"))
    data |= {"use": use, **more}
    id = "sent-" + sha256(json.dumps(data).encode()).hexdigest()[:12]
    if id in room.places:
        lesson.show(room, room.places[id])
    else:
        block = Block(id, "board", data, "" if use == kinds.BLACKBOARD else title)
        heading = Text("class.question").say(room.plan.language) if use == kinds.QUESTION else title
        lesson.send(room, asdict(Step(id, heading, (block,))))
