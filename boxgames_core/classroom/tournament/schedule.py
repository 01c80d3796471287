"""Who has played whom, and how it ended. docs/records.md describes how it is stored."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Final, Literal, Self, TypeAlias

VERSION = 1
HIGHEST_STAKE = 8
"""Or two friends could double each other to the top of the standings."""

Player: TypeAlias = int | str
"""A pupil's number, a bot's ID, or COMPUTER."""
COMPUTER: Final = "computer"
"""Fills an odd seat, and has no place in the standings."""

Ending: TypeAlias = Literal["", "played", "judged", "time", "fault", "void"]
"""Empty while a game runs. A void one does not count."""


@dataclass(frozen=True)
class Pairing:
    number: int
    """Counted from 1 through the whole tournament."""
    round: int
    players: tuple[Player, Player]
    """By seat."""
    ending: Ending = ""
    winner: int | None = None
    """A seat."""
    stake: int = 0
    """What the winner takes from the loser, in a game that has stakes."""
    is_stopped: bool = False
    """The teacher has called time, so the game is judged as it stands."""
    cause: str = ""
    """What a bot did wrong, in the class's language."""

    @property
    def counts(self) -> bool:
        return self.ending not in ("", "void")

    @property
    def is_live(self) -> bool:
        return not (self.ending or self.is_stopped)

    def opponent(self, player: Player) -> Player:
        return self.players[1 - self.players.index(player)]

    def share(self, player: Player) -> float:
        """Of a game that counts: 1 if they have won it, and a half for a draw."""
        return 0.5 if self.winner is None else float(self.players[self.winner] == player)

    def points(self, player: Player) -> float:
        """If a lost game cost nothing, nobody would ever drop a double."""
        return self.stake * (2 * self.share(player) - 1) if self.stake else self.share(player)


@dataclass(frozen=True)
class EnteredBot:
    """No more than a name: its code is in the teacher's Python."""

    id: str
    name: str = ""
    """That of its file."""
    mark: str = ""
    """Changes with the file's text."""
    owner: int | None = None
    """Who has built it from rules: a pupil, or the teacher."""
    bench: str = ""
    """The block at which they have."""
    since: int = 0
    """How many games had been paired when it was last entered. Only later faults count."""
    is_withdrawn: bool = False


def built_by(owner: int) -> str:
    """The ID of their bot from the rule builder."""
    return f"built {owner}"


@dataclass(frozen=True)
class Schedule:
    round: int = 0
    """0 until the teacher starts."""
    is_over: bool = False
    settings: Mapping[str, Any] = field(default_factory=dict)
    """Those of its block that the teacher has changed, and whether the projector has "names"."""
    pairings: tuple[Pairing, ...] = ()
    bots: tuple[EnteredBot, ...] = ()

    def running(self) -> list[Pairing]:
        return [pairing for pairing in self.pairings if not pairing.ending]

    def of(self, player: Player) -> list[Pairing]:
        return [pairing for pairing in self.pairings if player in pairing.players]

    def with_changed(self, *changed: Pairing) -> Self:
        by_number = {pairing.number: pairing for pairing in (*self.pairings, *changed)}
        return replace(self, pairings=tuple(by_number.values()))

    def with_bots(self, *changed: EnteredBot) -> Self:
        return replace(self, bots=tuple({b.id: b for b in (*self.bots, *changed)}.values()))

    def merged(self, newer: int, older: int) -> Self:
        """Two pupils were one all along, and so were the bots that they have built."""
        both = self._as_one(newer, older)._as_one(built_by(newer), built_by(older))
        kept = tuple(bot for bot in self.bots if bot.owner != newer)
        moved = (replace(b, id=built_by(older), owner=older) for b in self.bots if b.owner == newer)
        return replace(both, bots=kept).with_bots(*moved)

    def _as_one(self, newer: Player, older: Player) -> Self:
        """A game between them is void, and so is a second that they would be playing at once."""
        is_playing = any(older in pairing.players for pairing in self.running())

        def moved(pairing: Pairing) -> Pairing:
            if newer not in pairing.players:
                return pairing
            first, second = (older if each == newer else each for each in pairing.players)
            if first == second or (is_playing and not pairing.ending):
                pairing = replace(pairing, ending="void", winner=None)
            return replace(pairing, players=(first, second))

        return replace(self, pairings=tuple(map(moved, self.pairings)))

    def data(self) -> dict[str, Any]:
        pairings, bots = list(map(vars, self.pairings)), list(map(vars, self.bots))
        return {"version": VERSION, **vars(self), "pairings": pairings, "bots": bots}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        pairings = (Pairing(**p | {"players": tuple(p["players"])}) for p in data["pairings"])
        bots = (EnteredBot(**bot) for bot in data["bots"])
        return cls(data["round"], data["is_over"], data["settings"], tuple(pairings), tuple(bots))
