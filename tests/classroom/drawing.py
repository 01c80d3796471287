"""A class and its kernel in one process, with JSON between them and no socket."""

import json
from queue import Empty, SimpleQueue

from boxgames_core.classroom import figures, leading, lesson
from boxgames_core.classroom.deck import Deck
from boxgames_core.classroom.state import TEACHER
from boxgames_core.lessons.teaching.blocks import Exhibits
from tests.classroom.teaching import open_class


class Taught:
    """Each widget is a step, from 1. The class is on the first, and all pupils are here."""

    def __init__(self, folder, *widgets, pupils=("Ada", "Ben", "Cem"), language="en"):
        self.school, self.room = open_class(folder, *pupils)
        self.from_kernel, self.asked, self.line = SimpleQueue(), [], None
        self.kernel = Exhibits(language, lambda message: self.from_kernel.put(_carried(message)))
        steps = [
            {"id": f"step-{number}", "blocks": self.kernel.blocks(widget, f"at-{number}")}
            for number, widget in enumerate(widgets, 1)
        ]
        lesson.set_deck(self.room, _carried(Deck().data() | {"steps": steps}))
        self.room.clock = lambda: self.room.plan.used  # Nobody has waited longer than another.
        self.room.present.update(self.room.pupils.keys())
        self.go(1)
        self.connect()

    def go(self, step):
        leading.lead(self.room, {"do": "step", "to": step})

    def connect(self):
        self.from_kernel, self.line, self._owed = SimpleQueue(), figures.FigureLine(self.room), 0
        self.turn()

    def turn(self):
        """What the server sends now, and the kernel's answers. Gives the former."""
        messages = _carried(self.line.messages())
        self.asked += messages
        for message in messages:
            self._owed += message["figures"] == "results"
            self.kernel.handle(message)
        while self.kernel.idle():
            pass
        self._hear()
        return messages

    def _hear(self):
        while True:
            try:
                message = self.from_kernel.get(block=self._owed > 0, timeout=30)
            except Empty:
                assert not self._owed
                return
            self._owed -= message["figures"] == "taken"
            self.line.handle(message)

    def settle(self):
        while self.turn():
            pass

    @property
    def block(self):
        return self.room.steps[self.room.plan.step].blocks[-1]

    def page(self, who=TEACHER, narrow=False):
        return figures.shown(self.room, who, self.block, narrow)

    def send(self, who, **message):
        figures.handle(self.room, who, self.block, message)

    def set(self, who, value, control=0, is_held=False):
        id = self.block.data["controls"][control]["id"]
        self.send(who, do="set", control=id, value=value, is_held=is_held)

    def drawn(self):
        """The settings that the kernel has been asked for since the last call."""
        asked, self.asked = self.asked, []
        return [list(each["values"].values()) for each in asked if each["figures"] == "draw"]


def _carried(message):
    return json.loads(json.dumps(message, allow_nan=False))
