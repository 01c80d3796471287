"""Real sockets send at once, with repeats, cuts and a killed server. A model says what counts."""

from random import Random

from boxgames_core import bots
from boxgames_core.core.position import CHANCE
from boxgames_core.games import GAMES
from boxgames_core.records.record import Record
from boxgames_core.table.table import PERSON, Table
from tests.guests import Guest, leave, seated, stored, table_of_two
from tests.player import gesture, state_of
from tests.serving import until

ROUNDS, KILLED_IN = 10, (2, 6)


class Scramble:
    """Tic-tac-toe, where two tabs of each player and a watcher all tap wherever they like.

    Of the taps that the player on turn has made on a free field of the present position, exactly
    one counts. No other tap does, however late or often it arrives.
    """

    def __init__(self, server, rng):
        self.server, self.rng = server, rng
        self.id, *players = table_of_two(server.url, "tictactoe")
        devices = [*(player.device for player in players), None]
        self.guests = [
            *players,
            *(Guest(server.url, "tictactoe", d).follow(self.id) for d in devices),
        ]
        self.seats = [0, 1, 0, 1, None]
        self.moves, self.stale, self.seen = [], 0, dict.fromkeys(self.guests, 0)

    def plan(self):
        taps, self.valid = [], set()
        is_over = bool(stored(self.server, self.id).outcome())
        for guest, seat in zip(self.guests, self.seats, strict=True):
            if self.rng.random() < 0.6:  # the others tap the page that they saw before
                self.seen[guest] = guest.tell(do="look")["at"]
            field = str(self.rng.randint(1, 9))
            taps.append((guest, [field], self.seen[guest]))
            is_due = seat == len(self.moves) % 2 and field not in self.moves and not is_over
            if is_due and self.seen[guest] == len(self.moves):
                self.valid.add(field)
            else:
                self.stale += is_due
        return taps

    def check(self):
        moves = [str(move) for move in stored(self.server, self.id).record().moves]
        assert moves in ([[*self.moves, field] for field in self.valid] or [self.moves])
        self.moves = moves


class Steady:
    """Whoever may move does so, in several taps, and whoever may not taps the same places.

    The record is then the moves that were meant, each once. The dealer's need no decision.
    """

    def __init__(self, server, rng, game):
        self.server, self.rng, self.board = server, rng, GAMES[game].board
        table = Table(Record(self.board.usual_start()), (PERSON, PERSON), seed=rng.getrandbits(48))
        self.id, self.guests = seated(server, table)
        self.seats = [0, 1]
        self.meant = [[], []]

    def plan(self):
        taps, state = [], until(self._at_rest)
        for seat in state.awaited():
            view = state.table_of(seat).movers_view()
            calm = [move for move in view.legal_moves() if str(move) != "double"]
            self.meant[seat].append(move := bots.eager(view, calm, self.rng))
            names = self.board(view).gestures(move)
            for guest in self.guests[seat : seat + 1] if state.is_race else self.guests:
                taps.append((guest, names, guest.page["at"]))
        return taps

    def _at_rest(self):
        for guest in self.guests:
            if "bx-is-urgent" in guest.tell(do="look")["html"]:
                guest.press("call")
        states = [state_of(guest.tell(do="look")) for guest in self.guests]
        state = stored(self.server, self.id)
        is_current = all(g.page["at"] == state.changes_of(s) for s, g in enumerate(self.guests))
        return is_current and set(states) != {"waiting"} and state

    def check(self):
        state = stored(self.server, self.id)
        for seat, meant in enumerate(self.meant):
            made = [
                move
                for position, move in state.record(seat).backwards()
                if position.turn != CHANCE and (state.is_race or position.turn == seat)
                if self.board(position.view(position.turn)).routine() is None
            ]
            assert made[::-1] == meant


def kill_and_restart(server, tables):
    server.kill()
    for table in tables:
        state = stored(server, table.id)
        for guest, seat in zip(table.guests, table.seats, strict=True):
            assert guest.read_the_rest()["at"] <= state.changes_of(seat or 0)
    server.start()
    for table in tables:
        for guest in table.guests:
            guest.come_back()


def test_every_move_counts_once_and_none_that_was_shown_is_lost(family_server):
    server, rng = family_server, Random(14)
    scrambles = [Scramble(server, rng) for _ in range(3)]
    steady = [Steady(server, rng, game) for game in ("solitaire", "backgammon", "upturn")]
    tables = [*scrambles, *steady]
    guests = [guest for table in tables for guest in table.guests]
    mishaps = [Guest.repeat] * 3 + [Guest.answered] * 2 + [Guest.cut] + [lambda _: None] * 6
    for round in range(ROUNDS):
        rng.choice(guests).reload()
        plans = [plan for table in tables for plan in table.plan()]
        taps = {g: [gesture(name) | {"at": at} for name in names] for g, names, at in plans}
        rng.shuffle(order := [guest for guest in taps for _ in taps[guest]])
        fatal = rng.randrange(len(order)) if round in KILLED_IN else None
        for number, guest in enumerate(order):
            guest.send(**taps[guest].pop(0))
            (mishap := rng.choice(mishaps))(guest)
            if mishap is Guest.cut:
                guest.come_back()
            if number == fatal:
                kill_and_restart(server, tables)
        for guest in guests:
            guest.answered()
        for table in tables:
            table.check()
    assert all(len(table.moves) >= 2 for table in scrambles)
    assert any(table.stale for table in scrambles)
    assert all(len(moves) >= 3 for table in steady for moves in table.meant)
    for table in tables:
        leave(*table.guests)
