"""Drives a Box as a browser would, with no browser and no pauses."""

from boxgames_core.app.box import Box
from boxgames_core.app.jobs import attempt
from boxgames_core.app.screens.screen import CALL_TIME
from boxgames_core.records.record import Record
from boxgames_core.text import say


class Visit:
    """One page load. `stored` stands for the browser's storage, and is kept up to date."""

    def __init__(self, address, stored=None, languages="en", room=(800, 700), **more):
        self.stored = {} if stored is None else stored
        self.box = Box()
        path, _, fragment = address.partition("#")
        self.send(
            do="hello",
            url=f"http://school.test/box/{path}",
            link=f"#{fragment}" if fragment else "",
            languages=languages,
            room=list(room),
            stored=dict(self.stored),
            **more,
        )

    @classmethod
    def to(cls, position):
        """A board with a game from this position, as `play` opens it."""
        visit = cls("lesson.ipynb")
        visit.box.visitor.in_app = False
        visit.box.navigator.open_record(Record(position))
        return visit.send(do="look")

    def send(self, *, settle=True, **message):
        self.box.handle(message)
        while settle and (job := self.box.job()) and job.delay < CALL_TIME:
            self.run_job()
        self._keep()
        return self

    def run_job(self):
        job = self.box.job()
        self.box.finish(job, job.work and attempt(job.work))
        self._keep()

    def _keep(self):
        self.state = self.box.page()
        for key, value in self.state["store"].items():
            self.stored.pop(key, None) if value is None else self.stored.update({key: value})
        if save := self.state["save"]:
            self.stored |= {save["slot"]: save["text"], f"current.{save['game']}": save["slot"]}

    def press(self, *names, **options):
        for name in names:
            assert self.can(name), f"no button {name!r} among {self.buttons}"
            needs = [c.needs for c in self.page.controls() if c.name == name and c.needs]
            stored = {key: self.stored[key] for key in needs}
            self.send(do="press", name=name, stored=stored, **options)
        return self

    def tap(self, *gestures, **options):
        for gesture in gestures:
            if gesture.startswith("!"):
                self.press(gesture, **options)
                if self.page.dialog:
                    self.press("confirm", **options)
            else:
                self.send(do="touch", spot=gesture, **options)
        return self

    def make(self, move, **options):
        screen = self.box.screen
        if isinstance(move, str):
            move = self.position.read_move(move)
        return self.tap(*screen.game.board(screen.board.view).gestures(move), **options)

    def can(self, name):
        return name in self.buttons or (name == "close" and self.page.dialog)

    @property
    def buttons(self):
        return [control.name for control in self.page.controls() if control.action]

    @property
    def page(self):
        return self.box.current()

    @property
    def table(self):
        return self.box.navigator.in_hand()

    @property
    def position(self):
        return self.box.record.position

    @property
    def note(self):
        lines = self.page.note.lines if self.page.note else ()
        return " ".join(say(line, self.state["language"]) for line in lines)

    def marked(self, mark):
        return {spot.name for spot in self.page.scene.spots if mark in spot.marks}
