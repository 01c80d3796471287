"""Sets up a position by touch, and then shows its chances and its best moves."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import quote

from boxgames_core.app.jobs import Job
from boxgames_core.app.screens import sharing
from boxgames_core.app.screens.screen import Navigation, Screen
from boxgames_core.app.screens.set_up import entry, onward
from boxgames_core.core.errors import InvalidText
from boxgames_core.core.position import AnyPosition
from boxgames_core.games import Game, game_of
from boxgames_core.records import files
from boxgames_core.records.record import Record
from boxgames_core.scene import icons
from boxgames_core.scene.board import Look
from boxgames_core.scene.editor import DETAILS, Assessment, Candidate, Editor, Impossible, Pick
from boxgames_core.scene.page import Control, Dialog, Note, Page, Section
from boxgames_core.scene.svg import marked
from boxgames_core.text import Text

MOST_UNDONE = 200
SETTLING = 0.3
"""Seconds without a touch before a position is worth judging."""


class SettingUp(Screen):
    """Its bookmark holds the whole editor, so `board` never changes and it leaves no trail."""

    def __init__(
        self, navigation: Navigation, game: Game, editor: Editor[Any], *, studying: bool = False
    ) -> None:
        super().__init__(navigation, game, game.board(game.board.usual_start().view(0)))
        self.earlier: list[Editor[Any]] = []
        self._key = f"setup.{game.name}"
        self._last_time: Editor[Any] | None = None
        with suppress(InvalidText):
            self._last_time = editor.from_text(self.visitor.stored.get(self._key, ""))
        self._changes = 0
        self._take(editor)
        self.studying = studying and self._is_playable
        if not self.studying and (last := self._last_time) and last not in (editor, last.emptied()):
            back = Control("go-on", Text("setup.from.back"), partial(self._begin_with, last))
            self.note = Note([Text("setup.from.kept")], controls=[back])

    def _take(self, editor: Editor[Any]) -> None:
        """Forget all that was known of the position before."""
        self.editor = editor
        self.position: AnyPosition | None = None
        self.trouble: InvalidText | None = None
        try:
            self.position = editor.position()
        except InvalidText as error:
            self.trouble = error
        self.assessment: Assessment | None = None
        self.pointed: Candidate | None = None
        self._changes, self._has_settled = self._changes + 1, False

    @property
    def _is_playable(self) -> bool:
        return self.position is not None and not self.position.outcome()

    def bookmark(self) -> str:
        return f"#{'study' if self.studying else 'setup'}={quote(self.editor.to_text())}"

    # What people do

    def _change(self, editor: Editor[Any]) -> None:
        if editor != self.editor:
            self.earlier = [*self.earlier[1 - MOST_UNDONE :], self.editor]
            self._take(editor)
            self._remember()
        self.editor, self.note = editor, None

    def _undo(self) -> None:
        self.note = None
        self._take(self.earlier.pop().holding_as(self.editor))
        self._remember()

    def _remember(self) -> None:
        if self.visitor.in_app:
            self.visitor.store(self._key, self.editor.to_text())

    def meant(self, spot: str, near: Sequence[str]) -> str:
        return spot

    def step(self, touch: Callable[[Any], Any]) -> None:
        """An editor takes the same gestures as a board."""
        if isinstance(result := touch(self.editor), str):
            self._open(result)
        else:
            self._change(result)

    def touched_in_vain(self, spot: str) -> None:
        self.pointed, self.note = None, Note([Text("setup.change_first")])

    def _study(self, studying: bool) -> None:
        self.studying, self.pointed, self.note = studying, None, None

    def _point(self, candidate: Candidate) -> None:
        self.pointed, self.note = None if candidate is self.pointed else candidate, None

    def _begin_with(self, editor: Editor[Any]) -> None:
        self.navigation.ask(None)
        self._study(False)
        self._change(editor)

    def paste(self, text: bytes | str) -> bool:
        """Whether the text was meant for this editor. Another game's is not."""
        try:
            opened = files.read_games(text, self.game)[0]
        except InvalidText as error:
            self.navigation.ask(partial(self._starts, [error.text]))
            return True
        if is_ours := game_of(opened.record.position) == self.game:
            self._begin_with(self.editor.of(opened.record.position))
            self.note = Note(opened.remarks) if opened.remarks else None
        return is_ours

    # What happens by itself

    def job(self) -> Job | None:
        if self.assessment or not self._is_playable:
            return None
        if not (self._has_settled or self.studying):
            settle = partial(setattr, self, "_has_settled", True)
            return Job(("settle", self._changes), lambda _: settle(), delay=SETTLING)
        work = partial(type(self.editor).assess, self.position)
        return Job(("assess", self._changes), partial(setattr, self, "assessment"), work)

    # The pages

    def page(self) -> Page:
        players = self.position.players if self.position else 0
        names = [self.board.seat_name(seat) for seat in range(players)]
        look = replace(self.look(active=not self.studying), names=names)
        if self.studying and self.position:
            return self._study_page(self.position, look)
        is_blank = self.editor == self.editor.emptied()  # no mistake, but a beginning
        is_offer = self.note and self.note.controls
        spots = self.trouble.spots if isinstance(self.trouble, Impossible) and not is_blank else ()
        study = partial(self._study, True) if self._is_playable else None
        buttons = [*map(self._pick, self.editor.palette())]
        if details := self.editor.details:
            buttons.append(Control("details", details, partial(self._open, DETAILS)))
        return Page(
            Text("new.edit"),
            "active",
            marked(self.editor.scene(look), spots, "wrong"),
            prompt=self.trouble.text if self.trouble and is_blank else self.editor.prompt(),
            story=[self._chances()] if study else [],
            note=self.note if is_blank or is_offer else self._objection(look) or self.note,
            buttons=[*buttons, Control("study", Text("setup.study"), study, icons.NEXT, "primary")],
            tools=self._editing_tools(),
        )

    def _chances(self) -> Text:
        return self.assessment.chances if self.assessment else Text("setup.busy")

    def _objection(self, look: Look[Any]) -> Note | None:
        if self.trouble:
            return Note([self.trouble.text], "wrong")
        if self.position and (outcome := self.position.outcome()):
            ending = self.game.board(self.position.view(0)).ending(outcome, look)
            return Note([Text("setup.over", ending=ending)])
        return None

    def _editing_tools(self) -> list[Control]:
        empty = self.editor.emptied().holding_as(self.editor)
        clear = partial(self._change, empty) if empty != self.editor else None
        undo, cancel = self._undo if self.earlier else None, Text("setup.cancel")
        starts = partial(self.navigation.ask, self._starts)
        return [
            Control("undo", Text("table.undo"), undo, icons.UNDO, steps=True),
            Control("clear", Text("setup.clear"), clear, icons.BIN),
            Control("from", Text("setup.from"), starts, icons.AGAIN),
            *(replace(back, label=cancel, icon=icons.CLOSE) for back in self.back_to_game()),
        ]

    def _study_page(self, position: AnyPosition, look: Look[Any]) -> Page:
        seat = max(position.turn, 0) if self.game.board.secrets else 0
        board, found = self.game.board(position.view(seat)), self.assessment
        scene, note = board.scene(replace(look, seat=seat, reader=self.editor.reader)), self.note
        if self.pointed:
            scene = replace(scene, arrows=board.arrows(self.pointed.move))
            note = Note([_run_together(self.pointed.reasons)], "hint")

        def button(rank: int, candidate: Candidate) -> Control:
            words = {"rank": rank, "move": candidate.name or board.move_words(candidate.move)}
            key = "setup.move.named" if candidate.name else "setup.move"
            label = Text(key, **words, figure=candidate.figure or "")
            point = partial(self._point, candidate)
            return Control(f"best{rank}", label, point, chosen=candidate is self.pointed)

        lines = [self._chances(), *(found.more if found else ()), self.editor.remark()]
        return Page(
            Text("setup.study.title"),
            "paused" if found else "waiting",
            scene,
            prompt=_run_together([*filter(None, lines)]),
            note=note,
            buttons=[button(*each) for each in enumerate(found.best if found else (), 1)],
            tools=self._ways_on(position),
        )

    def _ways_on(self, position: AnyPosition) -> list[Control]:
        ask, visitor = self.navigation.ask, self.visitor
        share = partial(sharing.share_dialog, visitor, Record(position), position, with_game=False)
        send = partial(onward.class_dialog, position, visitor.language)
        to_class = Control("to-class", Text("setup.class"), partial(ask, send), icons.PEOPLE)

        def play() -> None:
            ask(onward.Seating(self.navigation, position).dialog)

        return [
            Control("change", Text("setup.change"), partial(self._study, False), icons.PENCIL),
            Control("share", Text("setup.share"), partial(ask, share), icons.SHARE),
            *([to_class] if visitor.address else []),
            Control("play-it", Text("setup.play"), play, icons.PLAY, "primary"),
        ]

    def menu(self) -> Sequence[Control]:
        return self.back_to_game()

    # The dialogs

    def _pick(self, pick: Pick, *, bare: bool = False) -> Control:
        change = partial(self._change, pick.result)
        control = Control(pick.name, pick.label, change, pick.icon, chosen=pick.chosen)
        return replace(control, style="icon" if bare else "plain", steps=pick.repeats)

    def _open(self, name: str) -> None:
        self.navigation.ask(partial(self._panel, name))

    def _panel(self, name: str) -> Dialog:
        panel = self.editor.panel(name)
        sections = [
            Section(
                group.title,
                controls=[self._pick(pick, bare=group.layout == "grid") for pick in group.picks],
                layout=group.layout,
            )
            for group in panel.groups
        ]
        close = partial(self.navigation.ask, None)
        done = Control("done", Text("setup.done"), close, icons.TICK, "primary")
        return Dialog(panel.title, sections, [done])

    def _starts(self, trouble: Sequence[Text] = ()) -> Dialog:
        board, table = self.game.board, self.navigation.in_hand()
        table = table if table and table.game == self.game else None
        basis = self.position or (table.position if table else board.usual_start())
        editors = {
            "start": self.editor.of(board.start(board.choices(basis))),
            "empty": self.editor.emptied(),
            "game": entry.editor_at(table) if table else None,
            "last": self._last_time,
        }
        if board.usual_start().players == 1:  # a puzzle's choice is the position itself
            editors["start"] = self.editor.of(board.usual_start())
        controls = [
            Control(f"from-{name}", Text(f"setup.from.{name}"), partial(self._begin_with, editor))
            for name, editor in editors.items()
            if editor
        ]
        paste = sharing.paste_section(self.game, self.visitor.language, trouble)
        return Dialog(Text("setup.from.title"), [Section(controls=controls, layout="list"), paste])


def _run_together(sentences: Sequence[Text]) -> Text:
    first, *others = sentences
    return Text("text.then", first=first, second=_run_together(others)) if others else first
