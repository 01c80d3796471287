"""A tournament without a server: time passes when a test says so."""

from collections import Counter
from random import Random

import pytest

from boxgames_core import bots
from boxgames_core.app.jobs import attempt
from boxgames_core.classroom import seats
from boxgames_core.classroom.school import School
from boxgames_core.classroom.screens.desk import Desk
from boxgames_core.classroom.screens.projector import Projector
from boxgames_core.classroom.screens.tablet import Tablet
from boxgames_core.classroom.store import Store
from boxgames_core.classroom.tournament import tournament
from boxgames_core.classroom.tournament.referee import Referee
from tests.classroom.screening import CONTEXT
from tests.classroom.teaching import KEY

NAMES = ("Ada", "Ben", "Cem", "Dana", "Emil", "Fina", "Gero", "Hana")


@pytest.fixture
def same_luck(monkeypatch):
    monkeypatch.setattr("secrets.randbits", Random(1).getrandbits)


class Hall:
    def __init__(self, folder, game="tictactoe", names=NAMES, seed=0, language="en"):
        self.folder, self.now, self.rng = folder, 1000.0, Random(seed)
        self.school = School(Store(folder), clock=lambda: self.now)
        self.room = self.school.create(KEY, language)
        for name in names:
            self.join(name)
        Projector(self.room, CONTEXT).act({"do": "tournament", "send": game})
        self._find()

    def _find(self):
        self.cup = tournament.all_of(self.room)[-1]
        self.referee, self.cup.rng = Referee(self.cup), self.rng
        self.projector, self.desk = Projector(self.room, CONTEXT), Desk(self.room, CONTEXT)

    def restart(self):
        """Only the file is left, and everybody connects again."""
        self.school.store.close()
        self.school, old = School(Store(self.folder), clock=lambda: self.now), self.room
        self.room = self.school.find(old.plan.code)
        self.room.present = Counter(old.present)
        self._find()

    def join(self, name):
        who = seats.join(self.room, f"tablet {self.room.plan.joined}", name).number
        self.room.present[who] = 1
        return who

    def lead(self, what, **more):
        self.projector.act({"do": "tournament", "of": self.cup.id, "what": what, **more})
        self.wait()

    def next_round(self):
        self.lead("round", round=self.cup.schedule.round + 1)

    def wait(self, seconds=0):
        """Then all jobs are done, without their pauses."""
        self.now += seconds
        self.referee.look_after()
        while jobs := self.referee.jobs():
            jobs[0].then(attempt(jobs[0].work) if jobs[0].work else None)
            self.referee.look_after()

    def awaited(self):
        """The games and seats in which a pupil who is here can move."""
        return [
            (pairing.number, seat)
            for pairing in self.cup.live()
            for seat in self.cup.contest(pairing.number).awaited()
            if self.room.present[pairing.players[seat]]
        ]

    def move(self, number, seat, move=None):
        contest = self.cup.contest(number)
        view = contest.state.table_of(seat).movers_view()
        contest.table.play(seat, move or bots.eager(view, view.legal_moves(), self.rng))
        self.wait()

    def play_out(self):
        while places := self.awaited():
            self.move(*self.rng.choice(places))

    def tablet(self, who):
        return Tablet(self.room, who, CONTEXT).page()
