"""The question "What would you play?": each pupil enters a move, and the projector shows all."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from boxgames_core.app.box import Box
from boxgames_core.app.jobs import Job
from boxgames_core.app.screens.screen import Screen
from boxgames_core.classroom.activities import votes
from boxgames_core.classroom.activities.vote_marks import vote_marks
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.state import TEACHER
from boxgames_core.core.position import AnyPosition, open_moves
from boxgames_core.core.spelling import written
from boxgames_core.games import game_of
from boxgames_core.records.record import Record
from boxgames_core.scene import icons
from boxgames_core.scene.markup import join
from boxgames_core.scene.page import Control, Note, Page
from boxgames_core.text import Text, say


class QuestionBox(Box):
    def __init__(self, room: Classroom, who: int, block: Block, position: AnyPosition) -> None:
        super().__init__(room.plan.language, in_app=False)
        kind = _Poll if who == TEACHER else _Answering
        self._screen = kind(self, room, block, position, room.state(who, block.id))
        self.navigator.screen, self._greeted = self._screen, True

    def work(self) -> dict[str, Any]:
        return dict(self._screen.state)

    def outside(self) -> Hashable:
        return self._screen.outside()

    def current(self) -> Page:
        return replace(super().current(), bar=())


class _Question(Screen):
    kind = "learn"  # A move costs nothing here, so no button asks twice.

    def __init__(
        self,
        box: Box,
        room: Classroom,
        block: Block,
        position: AnyPosition,
        state: Mapping[str, Any],
    ) -> None:
        game = game_of(position)
        super().__init__(box.navigator, game, game.board(position.view(position.turn)))
        self.room, self.block, self.position, self.state = room, block, position, state
        self._record = Record(position)

    def shown_record(self) -> Record:
        return self._record

    def outside(self) -> Hashable:
        return votes.is_revealed(self.room, self.block), bool(votes.advice(self.room, self.block))

    def _page(self, *, active: bool = False) -> Page:
        look = self.look(self._record, self.position.turn, active)
        return Page(
            Text("class.question"),
            "active" if active else "paused",
            self.scene(look),
            self.players(self.position, look),
            prompt=self.board.prompt(look) if active else None,
            note=self.note,
            buttons=self.buttons(look),
        )


class _Answering(_Question):
    """A move can be changed until the class's are shown, and made until the advice is."""

    is_changing = False

    @property
    def _is_open(self) -> bool:
        if not self.state:
            return not votes.advice(self.room, self.block)
        return self.is_changing and not votes.is_revealed(self.room, self.block)

    def move(self, move: Any) -> None:
        """Two ways to one position, as with two checkers in either order, are one move."""
        after, moves = self.position.play(move), open_moves(self.position)
        same = [each for each in moves if written(each) == written(move)]
        move = (same or [each for each in moves if self.position.play(each) == after])[0]
        self.board, self.is_changing = self.game.board(self.board.view), False
        words = say(self.board.move_words(move), self.visitor.language)
        row = {"value": written(move), "words": words}
        self.state = {"results": [row], "status": "done", "summary": words}

    def page(self) -> Page:
        if self._is_open:
            return self._page(active=True)
        self.board = self.game.board(self.board.view)
        page, advice = self._page(), votes.advice(self.room, self.block)
        assert page.scene
        rows = self.state.get("results", ())
        for row in rows:
            scene, _ = self.pointing_at(self.position.read_move(row["value"]), page.scene)
            page = replace(page, scene=scene, headline=Text("class.question.yours", **row))
        if advice:
            own = rows[0]["value"] if rows else None
            is_sound = own in advice["sound"]
            praise = [Text("class.question.sound")] if is_sound and own != advice["move"] else []
            note = Note([*praise, *advice["lines"]], "good" if is_sound else "hint")
            return replace(page, note=note)
        if votes.is_revealed(self.room, self.block):
            return replace(page, prompt=Text("class.board.look_up"))
        change = partial(setattr, self, "is_changing", True)
        button = Control("change", Text("class.question.change"), change, icons.UNDO)
        return replace(page, prompt=Text("class.question.taken"), buttons=[button])


class _Poll(_Question):
    """The projector's board. The advice is the teacher's work on this block."""

    def outside(self) -> Hashable:
        is_revealed = votes.is_revealed(self.room, self.block)
        return tuple(votes.counted(self.room, self.block)) if is_revealed else None

    def job(self) -> Job | None:
        if not votes.is_awaited(self.state):
            return None
        work = partial(votes.advise_on, self.position, self.visitor.language)
        return Job("advice", self._advised, work)

    def _advised(self, advice: Mapping[str, Any]) -> None:
        self.state = {"advice": advice}

    def page(self) -> Page:
        page = self._page()
        if not (scene := page.scene) or not votes.is_revealed(self.room, self.block):
            return page
        counted, advice = votes.counted(self.room, self.block), self.state.get("advice")
        shown = votes.listed(counted, advice)
        rare = (vote for vote in counted if all(vote.move != each.move for each in shown))
        shown += votes.judged(filter(self._needs_no_line, rare), advice)
        overlay = join(scene.overlay, vote_marks(scene, shown, [*map(self._arrows, shown)]))
        return replace(page, scene=replace(scene, overlay=overlay))

    def _arrows(self, vote: votes.Vote) -> Sequence[tuple[str, str]]:
        return self.board.arrows(self.position.read_move(vote.move))

    def _needs_no_line(self, vote: votes.Vote) -> bool:
        """A mere number crowds no board."""
        return all(source == target for source, target in self._arrows(vote))
