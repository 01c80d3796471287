"""A game in progress: who sits where, what chance does, undo and redo, the running score."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Any, Final, Literal, Self, TypeAlias

from boxgames_core.core.advice import GENTLE
from boxgames_core.core.errors import BrokenGame
from boxgames_core.core.luck import luck
from boxgames_core.core.position import CHANCE, AnyPosition, AnyView, open_moves
from boxgames_core.core.transcript import MAX_MOVES
from boxgames_core.games import Game, game_of
from boxgames_core.players.bots import Bot
from boxgames_core.records.record import Record

PERSON: Final = "person"
Seat: TypeAlias = Literal["person"] | int | Bot
"""A person, the strength of a computer opponent, or somebody's own bot."""


def _next_to_decide(position: AnyPosition) -> int:
    """The seat that moves next, or seat 0 if chance has yet to settle that."""
    if position.turn == CHANCE and not position.outcome():
        turns = {position.play(move).turn for move in open_moves(position)}
        return max(turns.pop(), 0) if len(turns) == 1 else 0
    return max(position.turn, 0)


def new_seed() -> int:
    return secrets.randbits(48)


def _choose(view: AnyView, strength: int, rng: Random) -> Any:
    return game_of(view).coach.choose(view, strength, rng)


@dataclass
class Table:
    record: Record
    seats: tuple[Seat, ...]
    seed: int = field(default_factory=new_seed)
    earlier_points: tuple[int, ...] = ()
    """Each seat's points from the games before this one."""
    real_dice: bool = False
    open_secrets: bool = False
    called: frozenset[int] = frozenset()
    """The seats that have made the game's out-of-turn call."""
    undone: tuple[Record, ...] = ()
    """What redo can bring back, the nearest last."""
    luck_seen: int = 0
    """How many moves of chance had been made when some were last undone."""
    exposed: bool = False
    """Somebody has had the chance to see the others' secrets."""
    own: int | None = None
    """In a game that is saved from a shared table, the seat of the device that has it."""

    @classmethod
    def usual(cls, record: Record) -> Self:
        """One person, who has the next move, against the gentlest opponents."""
        person, seats = _next_to_decide(record.position), range(record.position.players)
        return cls(record, tuple(PERSON if seat == person else GENTLE for seat in seats))

    @property
    def position(self) -> AnyPosition:
        return self.record.position

    @property
    def game(self) -> Game:
        return game_of(self.position)

    @property
    def people(self) -> list[int]:
        return [seat for seat, who in enumerate(self.seats) if who == PERSON]

    @property
    def points(self) -> tuple[int, ...]:
        """The running score, with this game counted once it is over."""
        points = list(self.earlier_points or [0] * len(self.seats))
        if self.record.length and (outcome := self.position.outcome()):
            for seat in outcome.winners:
                points[seat] += outcome.points
        return tuple(points)

    @property
    def keeps_secrets(self) -> bool:
        """A game is under way in which some seat must not see what another holds."""
        return self.game.board.secrets and not (self.open_secrets or self.position.outcome())

    @property
    def needs_curtain(self) -> bool:
        """Several people share the device, and must not see or hear each other's secrets."""
        return self.keeps_secrets and len(self.people) > 1

    @property
    def is_begun(self) -> bool:
        """Somebody has played or set up something here, so the game is worth keeping."""
        board, start = self.game.board, self.record.start
        if self.undone or start != board.start(board.choices(start)):
            return True
        seats = self.people or range(len(self.seats))
        return any(position.turn in seats for position, _ in self.record.backwards())

    def waits_for_person(self, position: AnyPosition) -> bool:
        if position.outcome():
            return False
        return self.real_dice if position.turn == CHANCE else position.turn in self.people

    # Moving

    def play(self, move: Any) -> list[int]:
        """Make a move, and return the seats that it caught without their call.

        A move against the rules raises, and changes nothing.
        """
        self.position.play(move)
        if isinstance(move, str):
            move = self.position.read_move(move)
        self.called &= self._due()
        caught = [seat for seat in self.silent() if self._penalise(seat, move)]
        self.record = self.record.play(move)
        self.undone = ()
        self.called &= self._due()
        return caught

    def chance_is_due(self) -> bool:
        return self.position.turn == CHANCE and not (self.real_dice or self.position.outcome())

    def let_chance_move(self) -> None:
        """Roll or deal until it is a player's turn. The same game always gets the same luck."""
        before = self.record
        while self.chance_is_due():
            if self.record.length - before.length > MAX_MOVES:
                self.record = before
                raise BrokenGame.at(self.position, "after() never takes the turn from CHANCE.")
            move = self.position._chance_move(luck(self.seed, self.record.chance_moves))
            self.record = self.record.play(move)
        self.called &= self._due()

    def thinking(self) -> Callable[[], Any]:
        """A function that finds the computer's move. It may run on another thread."""
        who, view = self.seats[self.position.turn], self.movers_view()
        rng = Random(f"{self.seed} {self.record.length}")
        if callable(who):
            return partial(who, view, list(open_moves(view)), rng)  # a list, as in the arena
        return partial(_choose, view, int(who), rng)

    def movers_view(self) -> AnyView:
        return self.position.view(self.position.turn)

    def again(self) -> "Table":
        """The next game between the same players, from the same start if that left any play."""
        start = self.record.start if self.record.length else self.game.board.usual_start()
        record = Record(start, players=self.record.players)
        if start.players != len(self.seats):
            return Table.usual(record)
        return Table(record, self.seats, new_seed(), self.points, self.real_dice, self.open_secrets)

    def branch(self, count: int) -> "Table":
        """Another ending for this game: its first moves, new luck, and the score before it."""
        other = replace(self)
        other.go_back(count)
        return replace(other, undone=(), seed=new_seed(), luck_seen=0)

    # The out-of-turn call

    def _due(self) -> frozenset[int]:
        call = self.game.board.call
        return frozenset(call.due(self.position) if call else ())

    def calling(self) -> frozenset[int]:
        """The people whose time to call is running. Computers always make the call."""
        return self._due().intersection(self.people)

    def silent(self) -> list[int]:
        return sorted(self.calling() - self.called)

    def call(self) -> bool:
        """Somebody makes the call. Returns whether anybody had reason to."""
        self.called |= self._due()
        return bool(self.calling())

    def _penalise(self, seat: int, move: Any) -> bool:
        call = self.game.board.call
        if not call or (penalty := call.penalty(self.position, move, seat)) is None:
            return False
        self.record = self.record.play(penalty)
        self.let_chance_move()
        return True

    # Undo and redo

    def undo_point(self) -> int | None:
        """How many moves remain after an undo: it returns to a person's last free decision."""
        steps = self.record.backwards() if self.people or self.real_dice else ()
        by_chance = self.record.chance_moves
        for undone, (position, move) in enumerate(steps, 1):
            if position.turn == CHANCE and self.game.board.secrets:
                break  # what has been seen cannot be unseen
            by_chance -= position.turn == CHANCE
            foregone = self._foregone(position, by_chance)
            if foregone not in (None, move):
                break  # a bet stands once its luck has been seen
            if self.waits_for_person(position) and foregone is None:
                return self.record.length - undone
        return None

    def foregone(self) -> Any | None:
        """The move that stands in for a decision which hindsight has made unfair."""
        return self._foregone(self.position, self.record.chance_moves)

    def _foregone(self, position: AnyPosition, by_chance: int) -> Any | None:
        known = by_chance < max(self.luck_seen, self.record.chance_moves) and not self.real_dice
        return self.game.board.without_betting(position) if known else None

    def undo(self) -> None:
        if (count := self.undo_point()) is not None:
            self.go_back(count)

    def go_back(self, count: int) -> None:
        """Whoever came through their time to call unpunished has called, and need not again."""
        pending = self._due()
        self.undone += (self.record,)
        self.luck_seen = max(self.luck_seen, self.record.chance_moves)
        self.record = self.record.upto(count)
        self.called |= self._due() - pending

    def redo(self) -> None:
        if self.undone:
            self.record, self.undone = self.undone[-1], self.undone[:-1]
