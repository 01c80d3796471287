"""Drives a Box as a browser would, with no browser and no pauses."""

from boxgames_core import CHANCE, Backgammon, Solitaire, TicTacToe, Upturn
from boxgames_core.app.box import Box
from boxgames_core.app.jobs import attempt
from boxgames_core.app.screens.screen import CALL_TIME
from boxgames_core.core.course import Question
from boxgames_core.records.links import position_link
from boxgames_core.records.record import Record
from boxgames_core.text import say

SHORT = {
    "backgammon": Backgammon.arrange({8: 2, 6: 2}, {20: 1, 6: 2}, cube=False),
    "solitaire": Solitaire.arrange("d2 c3 d3 e3 d4 d5"),
    "tictactoe": TicTacToe(),
    "upturn": Upturn.arrange("48", ["4 52 61 up", "7 33 66", "9 57 joker"]),
}
"""Starts from which a game is soon over."""


def choices(record):
    """The moves that somebody chose."""
    steps = zip(record.positions, map(str, record.moves), strict=False)
    return [move for position, move in steps if position.turn != CHANCE and "penalty" not in move]


class Visit:
    """One page load. `stored` stands for the browser's storage, and is kept up to date."""

    def __init__(self, address, stored=None, languages="en", room=(800, 700), box=None, **more):
        self.stored = {} if stored is None else stored
        self.box = box or Box()
        path, _, fragment = address.partition("#")
        self.send(
            do="hello",
            url=f"http://school.test/box/{path}",
            languages=languages,
            room=list(room),
            stored=dict(self.stored),
            **{"link": f"#{fragment}" if fragment else ""} | more,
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
            stored = {key: self.stored[key] for keys in needs for key in keys.split()}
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


def at(position, *seats, stored=None):
    """A visit to a position, with these seats if any are given."""
    visit = Visit(f"en/play/{position.game}{position_link(position)}", stored)
    if seats:
        visit.table.seats = seats
        visit.box.navigator.play(visit.table)
        visit.send(do="look")
    return visit


def solve(visit):
    level = visit.box.screen.level
    if isinstance(level.goal, Question):
        return visit.press(f"answer{list(level.goal.answers).index(level.goal.right)}")
    while visit.page.state == "active":
        visit.make(visit.box.screen.attempt.way_on())
    return visit.press("call") if level.must_call else visit
