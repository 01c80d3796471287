"""The server's end of what a class and its kernel say to each other about tournaments.

The key "tournament" names a message.

| To the kernel | From it |
|---|---|
| hello | has: its bots and rule builders, also whenever it gets more |
| news: the games that have changed, and the standings | |
| ask: for a bot's move | answer |
"""

from collections.abc import Iterator
from random import Random
from typing import Any

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.tournament import bots, results, tournament
from boxgames_core.classroom.tournament.tournament import Tournament
from boxgames_core.core.errors import BrokenGame
from boxgames_core.core.position import AnyPosition
from boxgames_core.records.record import Record

Message = dict[str, Any]


class TournamentLine:
    """One for each connection of a kernel."""

    def __init__(self, room: Classroom) -> None:
        self._room, self._offer = room, bots.offer(room)
        self._has_greeted = False
        self._asked: set[bots.Question] = set()
        self._seen: dict[str, object] = {}
        self._told: dict[str, dict[str, Any]] = {}

    def close(self) -> None:
        if self._offer.files or self._offer.benches:
            self._offer.files, self._offer.benches = {}, {}
            self._room.tell()

    def handle(self, message: object) -> None:
        match message:
            case {"tournament": "has", "files": dict(files), "benches": dict(benches)}:
                if (files, benches) != (self._offer.files, self._offer.benches):
                    self._offer.files, self._offer.benches = files, benches
                    self._room.tell()
            case {"tournament": "answer", "to": [str(id), int(game), int(seat), int(moves)]}:
                assert isinstance(message, dict)
                self._offer.answers[id, game, seat, moves] = message
                self._room.tell(TEACHER, id)

    def messages(self) -> list[Message]:
        greeting = [] if self._has_greeted else [{"tournament": "hello"}]
        self._has_greeted, cups = True, tournament.all_of(self._room)
        return [*greeting, *filter(None, map(self._news, cups)), *self._questions(cups)]

    def _news(self, cup: Tournament) -> Message | None:
        if (seen := (cup.schedule, cup.names())) == self._seen.get(cup.id):
            return None
        told, now = self._told.get(cup.id, {}), {str(r["game"]): r for r in results.games(cup)}
        self._seen[cup.id], self._told[cup.id] = seen, now
        return {
            "tournament": "news",
            "id": cup.id,
            "game": cup.start.game,
            "round": cup.schedule.round,
            "is_judging": any(pairing.is_stopped for pairing in cup.schedule.running()),
            "numbers": list(now),
            "games": {number: row for number, row in now.items() if row != told.get(number)},
            "standings": results.standings(cup),
        }

    def _questions(self, cups: list[Tournament]) -> Iterator[Message]:
        open_ = {question: (cup, bot) for cup in cups for question, bot in cup.bots_to_move()}
        asked, self._asked = self._asked, set(open_)
        self._offer.answers = {q: a for q, a in self._offer.answers.items() if q in open_}
        for question in open_.keys() - asked:
            (cup, bot), (_, number, seat, _) = open_[question], question
            events = self._room.state(bot.owner or TEACHER, bot.bench).get("events", [])
            yield {
                "tournament": "ask",
                "question": question,
                "bot": {"bench": bot.bench, "events": events} if bot.bench else {"file": bot.name},
                "record": Record(
                    _disguised(cup.contest(number).record_of(seat).position)
                ).to_text(),
            }


def _disguised(position: AnyPosition) -> AnyPosition:
    """The same view with other secrets, so that a bot finds nothing by searching its process."""
    try:
        return position.view(position.turn).sample(Random())
    except BrokenGame:  # another package's game that cannot guess its secrets
        return position
