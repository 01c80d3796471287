"""Several devices at shared tables, with no browser, no server and no pauses."""

from itertools import count

from boxgames_core.app.box import Box
from boxgames_core.app.dealer import Dealer
from boxgames_core.app.jobs import attempt
from boxgames_core.app.screens.screen import CALL_TIME
from boxgames_core.core.errors import InvalidText
from boxgames_core.records.links import position_link
from boxgames_core.table.shared.shared_table import SharedTable
from boxgames_core.table.shared.stored import read_state
from boxgames_core.table.shared.tables import new_id
from tests.driving import Visit


class TablesInMemory:
    """Tables that last as long as this object."""

    days = 7.0

    def __init__(self):
        self.limit, self.by_id = 100, {}

    def open(self, state):
        if len(self.by_id) >= self.limit:
            raise InvalidText("shared.full")
        table = SharedTable(new_id(), state)
        self.by_id[table.id] = table
        return table

    def find(self, id):
        return self.by_id.get(id)

    def link(self, id, base):
        return f"{base}table/{id}"

    def warning(self):
        return None


class Device(Visit):
    """Like a browser, it says with each gesture which page it has seen last."""

    def __init__(self, family, address, member, stored=None, **more):
        self.family, self.member, self.state = family, member, {}
        self.path = address.partition("#")[0]
        super().__init__(address, stored, box=Box(tables=family.tables, member=member), **more)

    def send(self, **message):
        return super().send(**{"at": self.state.get("at")} | message)

    def look(self):
        return self.send(do="look")

    def reload(self, **more):
        """The same browser in a new Box."""
        self.box.close()
        address = self.path + self.state["resume"]["link"]
        self.__init__(self.family, address, self.member, self.stored, **more)
        return self

    @property
    def seat(self):
        return self.box.screen.own

    @property
    def words(self):
        return " ".join(self.state["spoken"])


class Family:
    """One table. The first device has invited the others."""

    def __init__(self, position, *seats, guests=1, stored=None, prepare=None):
        self.tables, self.devices, self._numbers = TablesInMemory(), [], count()
        self.game = position.game
        host = self.open(f"en/play/{self.game}{position_link(position)}", stored, settle=False)
        if seats:
            host.table.seats = seats
            host.box.navigator.play(host.table)
            host.send(do="look", settle=False)
        if prepare:
            prepare(host)
        host.press("invite", settle=False)
        self.shared = host.box.shared
        for _ in range(guests):
            self.join(stored=dict(stored or {}))
        if guests and host.page.dialog:
            host.press("close")

    def __iter__(self):
        return iter(self.devices)

    def open(self, address, stored=None, **more):
        member = f"secret-of-device-{next(self._numbers)}"
        self.devices.append(Device(self, address, member, stored, **more))
        return self.devices[-1]

    def join(self, language="en", stored=None):
        device = self.open(f"{language}/play/{self.game}#table={self.shared.id}", stored)
        self.look()
        return device

    def look(self):
        for device in self:
            device.look()
        return self

    def step(self, waiting=False):
        """One job of the dealer's. Only with `waiting` does a time to call run out."""
        dealer = Dealer(self.shared, pace=0)
        if (job := dealer.job()) and (waiting or job.delay < CALL_TIME):
            dealer.finish(job, job.work and attempt(job.work))
            return True
        return False

    def settle(self, waiting=False):
        while self.step(waiting):
            pass
        return self.look()

    def restart(self):
        """A new server, which has only the table's text."""
        self.shared = SharedTable(self.shared.id, read_state(self.shared.to_text()))
        self.tables.by_id[self.shared.id] = self.shared
        for device in self:
            device.reload()
        return self.look()

    def play(self, *moves):
        for move in moves:
            self.mover().make(move)
            self.settle()
        return self

    def mover(self):
        return next(device for device in self if device.page.state == "active")

    def play_a_move(self, rng):
        device = rng.choice([device for device in self if device.page.state == "active"])
        view = device.box.screen.board.view
        device.make(device.box.screen.game.coach.choose(view, 2, rng))

    def play_out(self, rng):
        while not self.settle(waiting=True).state.outcome():
            self.play_a_move(rng)
        return self

    @property
    def state(self):
        return self.shared.state

    @property
    def moves(self):
        return [str(move) for move in self.state.record().moves]
