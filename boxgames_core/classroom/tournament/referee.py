"""What happens in a tournament without anybody's tap: new games, clocks, judging, bots' moves."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from boxgames_core.app.dealer import RACING
from boxgames_core.app.jobs import Job
from boxgames_core.classroom.tournament import bots, judging, matchmaking
from boxgames_core.classroom.tournament.clocks import MOST_MISSED, Place, Turn
from boxgames_core.classroom.tournament.schedule import COMPUTER, Pairing, Player
from boxgames_core.classroom.tournament.tournament import Tournament
from boxgames_core.classroom.trouble import Refused
from boxgames_core.core.errors import IllegalMove, InvalidText

BOT_DELAY = 0.7
"""Seconds that a bot's move takes at least, so that people can follow it."""
KERNELS_SECONDS = 120
"""For a bot's move, which may have to wait for all others'. The kernel keeps the bot's own time."""
_VOID: judging.Verdict = "void", None


class Referee:
    def __init__(self, cup: Tournament) -> None:
        self._cup = cup
        self._free_since: dict[Player, float] = {}

    def look_after(self) -> None:
        """Call this after changes, and once a second. What cannot be stored is tried again then."""
        cup = self._cup
        with suppress(Refused):
            cup.enter_files()
            self._close_games()
            self._pair()
        for number in {game for game, _ in cup.clocks.wind(dict(self._turns()), cup.room.clock())}:
            cup.tell(cup.schedule.pairings[number - 1])

    def _close_games(self) -> None:
        """Those that are over, and those of a pupil who has been removed."""
        members = {COMPUTER, *self._cup.members()}
        for pairing in self._cup.schedule.running():
            self._cup.score(pairing.number)
            if not members.issuperset(pairing.players):
                self._cup.settle(pairing.number, "void", None)

    def _turns(self) -> Iterator[tuple[Place, Turn]]:
        """If no pupil at all is here, the network has failed or the lesson has moved on."""
        cup = self._cup
        is_attended = any(map(cup.is_here, cup.room.pupils))
        for pairing in cup.live():
            contest = cup.contest(pairing.number)
            for seat in contest.awaited():
                is_bot = isinstance(who := pairing.players[seat], str)
                if is_bot or is_attended:
                    seconds = KERNELS_SECONDS if is_bot else cup.setting("seconds")
                    turn = Turn(contest.record_of(seat).length, seconds, cup.is_here(who))
                    yield (pairing.number, seat), turn

    # New games

    def _pair(self) -> None:
        cup, now, before = self._cup, self._cup.room.clock(), self._free_since
        self._free_since = {who: before.get(who, now) for who in self._wanting()}
        waited = {who: now - since for who, since in self._free_since.items()}
        if pairs := matchmaking.due(cup.schedule, waited, cup.rng):
            cup.begin(pairs, cup.schedule.round)
            self._free_since = {w: t for w, t in self._free_since.items() if w in cup.free()}

    def _wanting(self) -> list[Player]:
        """A round takes latecomers while it runs. Without rounds, a bot gets no more games than
        the busiest pupil, or than it has rivals."""
        cup, schedule = self._cup, self._cup.schedule
        if cup.room.plan.paused or schedule.is_over or not schedule.round:
            return []
        if cup.has_rounds:
            free = cup.free() if cup.live() else []
            return [who for who in free if not matchmaking.in_this_round(schedule, who)]
        most = max([len(schedule.of(who)) for who in cup.room.pupils], default=0)
        most = most or len(schedule.bots) - 1
        return [who for who in cup.free() if isinstance(who, int) or len(schedule.of(who)) < most]

    # Work in the background. A job's `then` may raise `NotStored`, and is then wanted again.

    def jobs(self) -> list[Job]:
        cup, now = self._cup, self._cup.room.clock()
        found = [self._judging(p.number) for p in cup.schedule.running() if p.is_stopped]
        for pairing in cup.live():
            number, contest = pairing.number, cup.contest(pairing.number)
            if job := contest.dealer.job():
                then = partial(contest.dealer.finish, job)
                found.append(replace(job, key=(number, job.key), then=then))
            for seat in contest.awaited():
                if cup.clocks.is_up((number, seat), contest.record_of(seat).length, now):
                    found.append(self._out_of_time(pairing, seat))
        answers = bots.offer(cup.room).answers
        return found + [self._bots_move(q) for q, _ in cup.bots_to_move() if q in answers]

    def _judging(self, number: int) -> Job:
        def then(verdict: judging.Verdict | Exception) -> None:
            ending, winner = _VOID if isinstance(verdict, Exception) else verdict
            self._cup.settle(number, ending, winner)

        key, records = ("judging", number), self._cup.contest(number).records
        if not judging.is_under_way(records):
            return Job(key, lambda _: then(_VOID))
        if records[1:]:
            return Job(key, lambda _: then(judging.of_race(records)))
        return Job(key, then, partial(judging.of_position, records[0].position))

    def _out_of_time(self, pairing: Pairing, seat: int) -> Job:
        cup, number, contest = self._cup, pairing.number, self._cup.contest(pairing.number)
        key = "late", number, seat, contest.record_of(seat).length

        def forfeit(_result: None) -> None:
            is_won = cup.is_here(pairing.players[1 - seat])
            cup.settle(number, *(("time", 1 - seat) if is_won else _VOID))

        def stand_in(move: object) -> None:
            if isinstance(move, Exception):
                raise move
            with suppress(InvalidText):  # It could not be stored.
                contest.stand_in(seat, move)

        if contest.missed[seat] >= MOST_MISSED:
            return Job(key, forfeit)
        return Job(key, stand_in, partial(judging.stand_ins_move, contest.record_of(seat).position))

    def _bots_move(self, question: bots.Question) -> Job:
        """In a race a bot keeps the computer's pace, or no pupil would have a chance."""
        cup, (_, number, seat, _) = self._cup, question
        answer = bots.offer(cup.room).answers[question]

        def then(_result: None) -> None:
            if "move" not in answer:
                cup.settle(number, "fault", 1 - seat, str(answer.get("fault"))[:500])
                return
            with suppress(InvalidText, IllegalMove):  # Its clock runs on.
                cup.contest(number).table.play(seat, answer["move"])

        return Job(question, then, delay=RACING if cup.is_race else BOT_DELAY)
