"""What all screens share: a board that takes touches, refusals, and work in the background."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import Any, Final, Protocol
from urllib.parse import quote

from boxgames_core.app.jobs import Job
from boxgames_core.app.screens.rule_dialog import rule_dialog
from boxgames_core.app.visitor import Visitor
from boxgames_core.core.course import Level
from boxgames_core.core.errors import IllegalMove, InvalidText
from boxgames_core.core.position import CHANCE, AnyPosition, AnyView
from boxgames_core.games import Game
from boxgames_core.records.record import Record
from boxgames_core.scene import icons
from boxgames_core.scene.board import Board, Button, Look, Play, Step
from boxgames_core.scene.editor import Editor
from boxgames_core.scene.page import Control, Dialog, Note, Page, Player, Section
from boxgames_core.scene.scene import Scene
from boxgames_core.scene.svg import marked
from boxgames_core.table.table import Seat, Table
from boxgames_core.text import Text, Words

CALL_TIME = 6.0
"""Seconds that a child has for an out-of-turn call, at any pace."""
STORY_LINES = 5


class Sharing(Protocol):
    """The way to shared tables, as a screen sees it."""

    def invite_button(self, table: Table, seat: int) -> list[Control]: ...

    def is_at_table(self) -> bool: ...

    def other_tables(self, game: Game) -> list[Section]:
        """The ways back to this device's unfinished tables."""

    def reminder_of_others(self, game: Game) -> list[Section]:
        """For an invitation: a word about the tables at which other people have a seat."""


class Navigation(Protocol):
    """The navigator, as its screens see it."""

    visitor: Visitor
    own_seats: dict[str, tuple[Seat, ...]]

    @property
    def sharer(self) -> Sharing: ...

    @property
    def dialog(self) -> Callable[[], Dialog] | None: ...

    def ask(self, dialog: Callable[[], Dialog] | None) -> None:
        """Open a dialog, or close it with None."""

    def tell(self, note: Note) -> None:
        """Show a note until the visitor does something."""

    def play(self, table: Table, *, keep: bool = False) -> None:
        """Go to a table. With `keep`, the game in hand stays among the saved ones."""

    def table_for(self, record: Record) -> Table:
        """With the seats that a notebook has given, or else the usual ones."""

    def open_saved(self, game: Game, slot: str) -> None: ...

    def learn(self, game: Game, level: Level | None = None) -> None:
        """Go to a game's course, or to one level on its own."""

    def review(self, record: Record, seat: int | None = None) -> None:
        """From the side of one seat, if it is given."""

    def edit(self, game: Game, editor: Editor[Any]) -> None: ...

    def in_hand(self) -> Table | None:
        """The game that `resume` returns to."""

    def resume(self) -> None: ...

    def open_game(self, game: Game) -> None:
        """Go to the visitor's game in hand, or else to a new one."""


def download(name: str, label: Text, file_name: str, text: str) -> Control:
    link = "data:text/plain;charset=utf-8," + quote(text, errors="replace")
    return Control(name, label, icon=icons.DOWNLOAD, link=link, download=file_name)


def confirmation(
    navigation: Navigation, lines: Sequence[Words], label: Words, action: Callable[[], object]
) -> Callable[[], Dialog]:
    answers = [
        Control("cancel", Text("page.cancel"), partial(navigation.ask, None), icons.UNDO),
        Control("confirm", label, action, icons.TICK, "primary"),
    ]
    return partial(Dialog, Text("page.sure"), [Section(lines=lines)], answers)


def _happenings(record: Record) -> Iterator[tuple[AnyPosition, Any | None]]:
    """Like `record.backwards()`, but each run of moves by chance counts as the one move None."""
    for by_chance, steps in groupby(record.backwards(), lambda step: step[0].turn == CHANCE):
        yield from [([*steps][-1][0], None)] if by_chance else steps  # noqa: B031 (once in each)


class Screen(ABC):
    kind = "play"
    """The part of the address that names this screen."""

    def __init__(self, navigation: Navigation, game: Game, board: Board[Any]) -> None:
        self.navigation, self.visitor, self.game = navigation, navigation.visitor, game
        self.board = board
        self.note: Note | None = None
        self.news: Note | None = None
        """A note that outlasts the computer's moves, until the visitor does something."""
        self.wrong: tuple[str, ...] = ()

    @abstractmethod
    def page(self) -> Page: ...

    def shown_record(self) -> Record | None:
        return None

    def bookmark(self) -> str:
        """What must follow the address to lead back to this screen."""
        return ""

    def situation(self) -> int | None:
        """Names the position on the page, where other devices can change it."""
        return None

    def admits(self, situation: int) -> bool:
        """Whether a gesture still counts that was made on a page of this situation."""
        return True

    def rename(self, name: str) -> None:
        """The visitor has typed their name."""
        return

    def holder(self) -> int:
        """The seat whose turn it is to tap."""
        return 0

    def job(self) -> Job | None:
        return None

    def menu(self) -> Sequence[Control]:
        """This screen's entries in the menu."""
        return ()

    def move(self, move: Any) -> None:
        """The board has completed a move."""
        raise IllegalMove("game.not_now")

    def touched_in_vain(self, spot: str) -> None:
        """Someone touched the board while it takes no moves."""
        return

    def is_harmless(self, spot: str) -> bool:
        """A touch there is neither refused, nor the end of a move."""
        with suppress(IllegalMove):
            return isinstance(self.board.touch(spot), Board)
        return False

    def meant(self, spot: str, near: Sequence[str]) -> str:
        """For a touch that makes no sense: the only spot under the same finger that does."""
        if not (near and self.board.narrow) or self.is_harmless(spot):
            return spot
        own = {each.name for each in self.scene(self.look()).spots if "selected" in each.marks}
        sensible = [name for name in near if name not in own and self.is_harmless(name)]
        return sensible[0] if len(sensible) == 1 else spot

    def call_time(self) -> float:
        """Who has to be told aloud needs longer."""
        return CALL_TIME * (2 if self.visitor.easy else 1)

    def step(self, touch: Callable[[Board[Any]], Step]) -> None:
        """Pass a touch to the board, and act on what comes of it."""
        self.note, self.wrong = None, ()
        try:
            match touch(self.board):
                case Play(move):
                    self.move(move)
                case board:
                    self.board = board
        except IllegalMove as error:
            self.refuse(error)
        except InvalidText as error:
            self.note = Note([error.text], "wrong")

    def refuse(self, error: IllegalMove) -> None:
        self.wrong = error.spots
        self.note = Note([error.text], "wrong", self.rule_controls(error.rule))

    def rule_controls(self, rule_id: str) -> list[Control]:
        """The ways from a refusal to its rule and to its level."""
        course, controls = self.game.course, []
        if rule := course.rule(rule_id):
            dialog = partial(rule_dialog, self.game, rule, self.visitor)
            show = partial(self.navigation.ask, dialog)
            controls.append(Control("rule", Text("table.rule"), show, icons.BOOK))
        if self.kind == "play" and (level := course.level_for(rule_id)):
            practise = partial(self.navigation.learn, self.game, level)
            controls.append(Control("practise", Text("table.practise"), practise, icons.STAR))
        return controls

    # Parts of a page

    def view_of(self, position: AnyPosition, seat: int) -> AnyView:
        """All that this screen may know of a position."""
        return position.view(seat)

    def names(self, record: Record) -> list[Words]:
        given = [*record.players, *[""] * record.position.players]
        return [
            given[seat] or self.board.seat_name(seat) for seat in range(record.position.players)
        ]

    def look(self, record: Record | None = None, seat: int = 0, active: bool = False) -> Look[Any]:
        visitor = self.visitor
        look = Look[Any](visitor.language, seat, (), active, visitor.room, visitor.easy)
        if record is None:
            return look
        by_players = (step for step in record.backwards() if step[0].turn != CHANCE)
        last = next(((self.view_of(before, seat), move) for before, move in by_players), None)
        return replace(look, names=self.names(record), last=last)

    def scene(self, look: Look[Any]) -> Scene:
        return marked(self.board.scene(look), self.wrong, "wrong")

    def players(self, position: AnyPosition, look: Look[Any]) -> list[Player]:
        def player(seat: int) -> Player:
            note = self.board.seat_note(seat)
            to_move = position.turn == seat and not position.outcome()
            return Player(
                look.names[seat], self.board.seat_icon(seat), [note] if note else [], to_move
            )

        return [player(seat) for seat in range(position.players)]

    def story(self, record: Record, look: Look[Any]) -> list[Text]:
        """What has happened since the onlooker's last move, as far as they may know it."""
        lines, after = list[Text](), self.view_of(record.position, look.seat)
        reader = look.seat if look.reader is None else look.reader
        for position, move in _happenings(record):
            if len(lines) == STORY_LINES or (lines and position.turn == reader):
                break
            before = self.view_of(position, look.seat)
            if line := self.game.board(after).narrate(before, move, look):
                lines.insert(0, line)
            after = before
        return lines

    def buttons(self, look: Look[Any], advised: str | None = None) -> list[Control]:
        """The board's own buttons; the one that is `advised` stands out."""
        if not look.active:
            return []
        controls = [self._control(button) for button in self.board.buttons(look)]
        return [replace(c, style="urgent") if c.name == advised else c for c in controls]

    def _control(self, button: Button) -> Control:
        action = partial(self._press, button) if button.enabled else None
        style: Final = "primary" if button.primary else "plain"
        return Control(f"!{button.name}", button.label, action, button.icon, style)

    def _press(self, button: Button) -> None:
        def press() -> None:
            self.navigation.ask(None)
            self.step(lambda board: board.press(button.name))

        if not (question := button.confirm) or self.kind == "learn":  # a level costs nothing
            return press()
        return self.navigation.ask(confirmation(self.navigation, [question], button.label, press))

    def pointing_at(self, move: Any, scene: Scene) -> tuple[Scene, str | None]:
        """The scene with arrows for a move, and the button that leads to it, if any."""
        fresh = self.game.board(self.board.view)
        gestures, arrows = fresh.gestures(move), fresh.arrows(move)
        button = None if arrows else next((g for g in gestures if g.startswith("!")), None)
        return replace(scene, arrows=arrows), button

    def back_to_game(self) -> list[Control]:
        back: Callable[[], None] = self.navigation.resume
        if not (self.navigation.in_hand() or self.navigation.sharer.is_at_table()):
            if self.kind != "play" or not self.visitor.current_game(self.game.name):
                return []
            back = partial(self.navigation.open_game, self.game)
        return [Control("resume", Text("table.resume"), back, icons.PLAY)]
