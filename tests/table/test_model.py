"""Devices act in a random order, on pages that may be old. A simple model says what is right."""

import json
from pathlib import Path
from random import Random

import pytest

from boxgames_core import TicTacToe
from boxgames_core.core.errors import InvalidText
from boxgames_core.table.shared.stored import StateWriter, read_state
from tests.driving import SHORT
from tests.sharing import Family

SAMPLE = Path(__file__).with_name("shared_table_1.json")


class Model:
    """Tic-tac-toe between seats 0 and 1. Each version is a position that devices may have seen."""

    def __init__(self):
        self.moves, self.version, self.asking, self.points = [], 0, None, [0, 0]
        self.seats = [0, 1, None]
        """Of each device. A rematch swaps the players, with their points."""

    @property
    def outcome(self):
        position = TicTacToe()
        for move in self.moves:
            position = position.play(move)
        return position.outcome()

    def _become(self, moves):
        self.moves, self.version, self.asking = moves, self.version + 1, None

    def tap(self, seat, seen, cell):
        is_turn = seat == len(self.moves) % 2 and not self.outcome
        if is_turn and seen == self.version and cell not in self.moves:
            self._become([*self.moves, cell])

    def press(self, seat, seen, name):
        is_fresh, is_asked = seen == self.version, self.asking not in (None, seat)
        if seat is None:
            return
        if name == "again" and (outcome := self.outcome):
            self.points = [n + (s in outcome.winners) for s, n in enumerate(self.points)][::-1]
            self.seats[:2] = self.seats[1::-1]
            self._become([])
        elif name == "undo" and is_fresh and self.asking is None and not self.outcome:
            self.asking = seat if len(self.moves) > seat else None
        elif name == "undo-agree" and is_fresh and is_asked:
            self._become(self.moves[: -1 if len(self.moves) % 2 != self.asking else -2])
        elif (name == "decline" and is_asked) or (name == "withdraw" and self.asking == seat):
            self.asking = None


@pytest.mark.parametrize("seed", range(4))
def test_the_table_agrees_with_the_model(seed):
    rng, model, family = Random(seed), Model(), Family(TicTacToe(), guests=2)
    seen, most = dict.fromkeys(family, 0), 0
    for _ in range(400):
        device, act = rng.choice(family.devices), rng.random()
        number = family.devices.index(device)
        if act < 0.6:
            model.tap(model.seats[number], seen[device], cell := str(rng.randint(1, 9)))
            device.tap(cell)
        elif act < 0.9:
            name = rng.choice(["undo", "undo-agree", "undo-agree", "decline", "withdraw", "again"])
            model.press(model.seats[number], seen[device], name)
            device.send(do="press", name=name)
        elif act < 0.98:
            device.reload()
        else:
            family.restart()
            seen = dict.fromkeys(family, model.version)
        seen[device], most = model.version, max(most, len(model.moves))
        state = family.state
        assert family.moves == model.moves
        assert (state.request and state.request.seat) == model.asking
        assert [place.points for place in state.places] == model.points
        assert device.seat == model.seats[number]
    assert model.version > 20
    assert most >= 5


@pytest.mark.parametrize("game", SHORT)
def test_whatever_is_pressed_the_table_stays_whole(game, caplog):
    rng, family = Random(game), Family(SHORT[game], guests=3)
    kept = [family.shared.to_text()]
    family.shared._keep = kept.append
    for _ in range(300):
        device, act, before = rng.choice(family.devices), rng.random(), family.state
        away = family.shared.away()
        if act < 0.55:
            ours = set(device.buttons) - {"menu", "language", "easy", "practise", "review"}
            device.send(do="press", name=rng.choice(sorted({*ours, "close"})))
        elif act < 0.65:
            device.box.set_present(rng.random() < 0.6)
        elif act < 0.7:
            device.reload()
        elif act < 0.85:
            family.step(waiting=True)
        elif device.look().page.state == "active" and not device.page.dialog:
            view = device.box.screen.board.view
            device.box.screen.board = device.box.screen.game.board(view)
            device.look().make(rng.choice(view.legal_moves()))
        state = family.state
        members = [state.places[seat].member for seat in state.people]
        assert len(set(members)) == len(members)
        for seat in set(before.people) - set(away):
            old = before.places[seat]
            assert state.places[seat].member == old.member or device.member in (
                old.member,
                old.owner,
            )
        assert kept[-1] == StateWriter().write(state)
    assert StateWriter().write(read_state(kept[-1])) == kept[-1]
    assert len(kept) > 15
    assert not caplog.records


def test_a_table_of_version_1_is_read():
    state = read_state(SAMPLE.read_text("utf-8"))
    assert (state.record().moves, state.record().players) == ((5,), ("Ada", ""))
    assert (state.points, state.request.seat, state.hints) == ((1, 0), 0, True)
    assert [game.table.record.length for game in state.previous] == [5, 5]


@pytest.mark.parametrize(
    ("change", "words"),
    [({"version": 2}, "newer"), ({"places": []}, "damaged"), ({"tables": [3]}, "damaged")],
)
def test_a_table_that_cannot_be_read_says_why(change, words):
    with pytest.raises(InvalidText, match=words):
        read_state(json.dumps(json.loads(SAMPLE.read_text("utf-8")) | change))
