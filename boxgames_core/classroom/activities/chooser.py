"""The buttons with which a teacher sends a board to the class."""

import json
from collections.abc import Iterable
from functools import cache

from boxgames_core.classroom.activities import kinds
from boxgames_core.classroom.activities.sending import puzzles
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.games import GAMES, Game
from boxgames_core.scene import materials
from boxgames_core.scene.html import icon
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.text import Text, Words, say


def command_button(label: str, command: dict[str, object], *, is_main: bool = False) -> Markup:
    look = "activity-button is-main" if is_main else "activity-button"
    return tag("button", label, type="button", class_=look, data_command=json.dumps(command))


def position_buttons(block: Block, language: str) -> Markup | None:
    """For a board of the teacher's that has a game on it."""
    if block.kind != "board" or "record" not in block.data or kinds.use(block) == kinds.QUESTION:
        return None
    is_own = kinds.use(block) == kinds.BLACKBOARD
    buttons = (
        command_button(
            Text(label).say(language),
            {"do": "send", "what": what, "block": block.id},
            is_main=is_own and what == "question",
        )
        for what, label in (("question", "class.question"), ("position", "class.send.position"))
    )
    return tag("div", buttons, class_="activity-row")


def chooser(room: Classroom, language: str) -> Markup:
    """One tap opens a game, and the next sends."""
    on_the_projector = room.steps[room.plan.step].blocks
    own = next(filter(None, (position_buttons(b, language) for b in on_the_projector)), None)
    heading = tag("h3", Text("class.send.from_board").say(language))
    return tag(
        "div",
        tag("div", (heading, own) if own else None),
        _games(language),
        class_="activity-chooser",
    )


@cache
def _games(language: str) -> Markup:
    fills = tag("svg", materials.FILLS, class_="activity-fills", aria_hidden=True)
    return join(fills, (_game(game, language) for game in GAMES.values()))


def _tournament(game: Game, language: str) -> Markup:
    command: dict[str, object] = {"do": "tournament", "send": game.name}
    return command_button(Text("cup.send").say(language), command, is_main=True)


def _game(game: Game, language: str) -> Markup:
    def button(label: Words, what: str, **more: str) -> Markup:
        command: dict[str, object] = {"do": "send", "game": game.name, "what": what, **more}
        return command_button(say(label, language), command, is_main=not more)

    def group(title: str, buttons: Iterable[Markup]) -> Markup | None:
        if not (row := list(buttons)):
            return None
        return join(tag("h3", Text(title).say(language)), tag("div", row, class_="activity-row"))

    levels, option = game.course.levels, puzzles(game)
    ways = ["blackboard", *([] if option else ["game"]), *(["course"] if levels else [])]
    ways += ["editor"] if game.editor else []
    titles = (f"{n}. {level.text('title').say(language)}" for n, level in enumerate(levels, 1))
    choices = option.choices.items() if option else ()
    return tag(
        "details",
        tag("summary", icon(game.board.seat_icon(0)), game.title.say(language)),
        tag("div", (button(Text(f"class.send.{way}"), way) for way in ways), class_="activity-row"),
        group("cup.name", [_tournament(game, language)]),
        group("class.send.puzzles", (button(words, "puzzle", name=n) for n, words in choices)),
        group(
            "class.send.levels",
            (button(t, "level", name=level.name) for t, level in zip(titles, levels, strict=True)),
        ),
        data_key=f"send {game.name}",
        data_game=game.name,
    )
