"""Drives a class's boards as tablets would, with no server and no pauses."""

from dataclasses import asdict

from boxgames_core import Record
from boxgames_core.app.jobs import attempt
from boxgames_core.app.notebook.notebook_box import NotebookBox
from boxgames_core.app.notebook.opening import GameOpening
from boxgames_core.classroom import activities, lesson
from boxgames_core.classroom.activities.copies import Copy
from boxgames_core.classroom.deck import Block, Step
from tests.driving import Visit


def machine(view, moves, rng):
    return moves[0]


def send_board(room, start, *seats, id="board"):
    """As a lesson's `play` would come. Without a table of weights, unless a test stores one."""
    record = start if isinstance(start, Record) else Record(start)
    data = NotebookBox(GameOpening(record, seats), "en").described()
    lesson.send(room, asdict(Step(id, "A game", (Block(id, "board", data, "A game"),))))
    return room.blocks[id]


def choose(room, **command):
    """A tap in the teacher's chooser, and the block that it leads to."""
    assert activities.handle(room, {"do": "send", **command})
    [block] = room.steps[room.plan.step].blocks
    return block


class Seat(Visit):
    """Somebody's page with a board. A new one finds what a restarted server would."""

    def __init__(self, room, who, block, **hello):
        self.copy = Copy(room, who, block.id)
        self.send(do="hello", room=[800, 700], **hello)

    @property
    def box(self):
        return self.copy.box

    def send(self, *, settle=True, **message):
        self.copy.catch_up()
        self.copy.handle(message)
        while settle and (job := self.copy.job()) and job.delay < 3:
            self.run_job()
        self.state = self.copy.page()
        return self

    def run_job(self):
        job = self.copy.job()
        self.copy.finish(job, job.work and attempt(job.work))

    def look(self):
        return self.send(do="look")

    def play_out(self):
        for _ in range(300):
            if self.position.outcome():
                return self
            if self.page.state == "active":
                self.make(self.position.legal_moves()[0])
            else:
                self.run_job()
        raise AssertionError(f"The game does not end: {self.note}")
