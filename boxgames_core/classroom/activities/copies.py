"""One member's copy of a board. Whatever its page shows is in the class's file."""

import secrets
from collections.abc import Hashable
from typing import Any

from boxgames_core.app.box import GESTURES
from boxgames_core.app.jobs import Job
from boxgames_core.app.notebook.opening import GameOpening
from boxgames_core.app.trail import MAX_EVENTS
from boxgames_core.classroom import figures, pacing
from boxgames_core.classroom.activities import kinds
from boxgames_core.classroom.activities.class_box import ClassBox
from boxgames_core.classroom.activities.question import QuestionBox
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.trouble import NotNow, NotStored, Refused, malformed
from boxgames_core.scene.page import Note
from boxgames_core.text import Text

MOST_GAMES = 200
"""One pupil's, on one board."""
RETRY_AFTER = 3.0
"""Seconds until the computer moves again, after its move could not be stored."""


def visible_block(room: Classroom, who: int, id: str) -> Block:
    """A board that they may look at, which they may in a pause too."""
    if who != TEACHER and who not in room.pupils:
        raise Refused(Text("class.no_pupil"))
    try:
        block = pacing.open_block(room, who, id)
    except NotNow:
        block = room.blocks[id]
    if block.kind != "board":
        raise malformed()
    if who != TEACHER and kinds.use(block) == kinds.BLACKBOARD:
        raise Refused(Text("class.board.look_up"))
    return block


class Copy:
    """A `Runner` drives it, as it does a Box. From a tablet it takes gestures and nothing else."""

    def __init__(self, room: Classroom, who: int, id: str) -> None:
        """Raises `Refused` if they cannot have one."""
        self._room, self._who = room, who
        self._name = secrets.token_hex(4)
        """Tells a browser that the copy which it knew is gone."""
        self._size, self._is_used, self._is_unsaved = [640, 640], False, False
        self._load(visible_block(room, who, id))
        self._keep()

    def _load(self, block: Block) -> None:
        room, who, language = self._room, self._who, self._room.plan.language
        opening = kinds.opening_of(block, language, lambda: figures.weights(room, who, block) or {})
        self._block, self._stored = block, room.work.get((who, block.id))
        self.box: ClassBox | QuestionBox
        if kinds.use(block) == kinds.QUESTION and isinstance(opening, GameOpening):
            self.box = QuestionBox(room, who, block, opening.record.position)
        else:
            state = room.state(who, block.id)
            self.box = ClassBox(opening, language, state, is_teachers=who == TEACHER)
            if block.data.get(kinds.EDITOR):
                self.box.begin_setting_up()
        self.box.handle({"do": "room", "room": self._size})
        self._work = self.box.work() if self._stored else {}
        self._outside = self._look_outside()

    def _look_outside(self) -> Hashable:
        return self._is_paused, self.box.outside()

    @property
    def _is_paused(self) -> bool:
        return self._room.plan.paused and self._who != TEACHER

    def catch_up(self) -> None:
        """Follow what has happened in the class. Raises `Refused` if this copy has to go."""
        block = visible_block(self._room, self._who, self._block.id)
        stored = self._room.work.get((self._who, block.id))
        if stored is not self._stored or block.data != self._block.data:
            self._load(block)
            self._keep()
        elif (outside := self._look_outside()) != self._outside:
            self._outside = outside
            if self.box.screen and not self._is_unsaved:
                self.box.screen.note = self.box.screen.news = None
            self.box.handle({"do": "look"})

    def set_present(self, is_present: bool) -> None:
        """Nobody else is at this board to be told."""

    def close(self) -> None:
        """It holds nothing that is not stored."""

    # Messages in

    def handle(self, message: object) -> None:
        if not isinstance(message, dict):
            return
        match message:
            case {"do": "hello", "room": size}:
                self.handle({"do": "room", "room": size})
                self._take_over(message.get("where"), message.get("events"))
            case {"do": "room"}:
                self.box.handle(message)
                self._size = list(self.box.visitor.room)
            case {"do": str(what)} if what in GESTURES:
                self._act({name: value for name, value in message.items() if name != "stored"})
            case {"do": "file" | "text"} if self._who == TEACHER and isinstance(self.box, ClassBox):
                self._act(message)

    def _take_over(self, where: object, gestures: object) -> None:
        """Repeat what a copy that is gone had not stored, unless anything has happened since."""
        if not self._is_used and where == self._where() and isinstance(gestures, list):
            for gesture in gestures[: 2 * MAX_EVENTS]:
                if isinstance(gesture, dict) and gesture.get("do") in GESTURES:
                    self.handle(gesture)

    def _where(self) -> str:
        return f"{self._stored and self._stored.at} {self.box.page()['resume']['where']}"

    def _act(self, message: object) -> None:
        self._is_used = True
        if self._is_paused:
            self._tell(Text("class.paused"))
        elif self._who != TEACHER and len(self._work.get("results", ())) >= MOST_GAMES:
            self._tell(Text("class.board.full", most=MOST_GAMES))
        else:
            self._is_unsaved = False
            self.box.handle(message)
            self._keep()

    def _keep(self) -> None:
        """Store what has changed, or else go back to what is stored."""
        if (work := self.box.work()) == self._work:
            return
        place = self._who, self._block.id
        try:
            self._room.save(work={place: work})
        except NotStored as error:
            self._load(self._block)
            self._is_unsaved = True
            self._tell(error.text if self._who == TEACHER else Text("class.board.unsaved"))
        else:
            self._work, self._stored = work, self._room.work[place]

    def _tell(self, text: Text) -> None:
        self.box.navigator.tell(Note([text], "wrong", public=True))
        self.box.handle({"do": "look"})

    # Pages out, and work in the background

    def page(self) -> dict[str, Any]:
        page = self.box.page()
        resume = {"where": self._where(), "events": page["resume"]["events"]}
        return page | {"copy": self._name, "resume": resume, "store": {}}

    def job(self) -> Job | None:
        if self._is_paused or not (job := self.box.job()):
            return None
        return Job("retry", self._retry, delay=RETRY_AFTER) if self._is_unsaved else job

    def _retry(self, _result: None) -> None:
        self._is_unsaved = False
        if self.box.screen:
            self.box.screen.news = None

    def finish(self, job: Job, result: object) -> None:
        if not self._is_paused:
            self.box.finish(job, result)
            self._keep()
