"""What the teacher's cells do with a class's tournaments."""

import time
from collections.abc import Callable

from boxgames_core.cards.card import fingerprint
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.tournament import commands
from boxgames_core.classroom.trouble import Refused
from boxgames_core.core.position import AnyPosition, Position
from boxgames_core.lessons.teaching.presenter import PATIENCE, Presenter
from boxgames_core.lessons.teaching.tournament_widget import Bots, ClassTournament
from boxgames_core.text import Text


class Organiser:
    def __init__(self, presenter: Presenter, may_lead: Callable[[], bool]) -> None:
        self._presenter, self._may_lead = presenter, may_lead
        self._language, self._tournaments = presenter.writer.language, presenter.tournaments

    def block(
        self, id: str | None, origin: str, start: AnyPosition, rounds: bool, seconds: int
    ) -> Block:
        """Another start in the same cell is another tournament."""
        if not isinstance(start, Position):
            raise TypeError(f"Give a position, such as TicTacToe(), and not {start!r:.80}.")
        mark = fingerprint(origin if id is None else id, start.game, start.to_text(), bool(rounds))
        try:
            return commands.block_for(
                f"tournament-{mark}", start, self._language, bool(rounds), seconds
            )
        except Refused as refusal:
            raise ValueError(refusal.text.say(self._language)) from None

    def newest(self) -> str:
        self.catch_up()
        if not self._tournaments.known:
            raise ValueError(Text("cup.none_yet").say(self._language))
        return list(self._tournaments.known)[-1]

    def follow(self, id: str, bots: Bots | None) -> ClassTournament:
        cup = ClassTournament(id, self._language, self)
        if bots is not None:
            cup.enter(bots)
        with self._presenter.turn:
            self._tournaments.follow(cup)
        return cup

    def catch_up(self) -> None:
        if self._may_lead():
            self._ask({"do": "look"})

    def enter(self, id: str, bots: Bots, name: str) -> None:
        for remark in self._tournaments.enter(id, bots, name):
            print(remark.say(self._language))
        self.catch_up()

    def lead(self, id: str, what: str) -> None:
        if self._may_lead():
            self.catch_up()
            round = self._tournaments.known[id]["round"] + (what == "round")
            self._ask({"do": "tournament", "of": id, "what": what, "round": round})
            self._await_verdicts(id)

    def _await_verdicts(self, id: str) -> None:
        """The cell's next line is to find the games that were stopped among the results."""
        deadline = time.monotonic() + 3 * PATIENCE
        while self._tournaments.known[id]["is_judging"] and time.monotonic() < deadline:
            time.sleep(0.05)
        self.catch_up()

    def _ask(self, message: dict[str, object]) -> None:
        self._presenter.wait(self._presenter.link.ask(message))
        with self._presenter.turn:
            self._tournaments.look_after()
