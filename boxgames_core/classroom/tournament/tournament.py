"""One tournament of a class. Whatever changes it is written to the class's file first."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache, partial
from random import Random
from typing import Any

from boxgames_core.classroom import pacing, seats
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.state import TEACHER, Work
from boxgames_core.classroom.tournament import bots, keeping
from boxgames_core.classroom.tournament.clocks import Clocks
from boxgames_core.classroom.tournament.contest import Contest, Data, laid_out
from boxgames_core.classroom.tournament.pairing import Pair
from boxgames_core.classroom.tournament.schedule import (
    COMPUTER,
    HIGHEST_STAKE,
    Ending,
    EnteredBot,
    Pairing,
    Player,
    Schedule,
)
from boxgames_core.classroom.tournament.standings import Standing, standings
from boxgames_core.classroom.trouble import NotStored, Refused
from boxgames_core.core.position import AnyPosition
from boxgames_core.games import Game, game_of
from boxgames_core.records.record import Record
from boxgames_core.text import Text

MOST_GAMES = 1000

_read_record = lru_cache(maxsize=64)(Record.from_text)


@lru_cache(maxsize=64)
def _shuffled(seed: str) -> list[int]:
    return Random(seed).sample(range(10, 100), 90)


class Tournament:
    def __init__(self, room: Classroom, block: Block) -> None:
        self.room, self.block, self.id = room, block, block.id
        self.clocks, self.rng = Clocks(), Random()
        self._read: tuple[Work | None, Schedule] = None, Schedule()
        self._contests: dict[int, Contest] = {}

    @property
    def schedule(self) -> Schedule:
        if (work := self.room.work.get((TEACHER, self.id))) is not self._read[0]:
            self._read = work, keeping.stored(self.room, self.id)
        return self._read[1]

    def setting(self, name: str) -> Any:
        return self.schedule.settings.get(name, self.block.data[name])

    @property
    def start(self) -> AnyPosition:
        return _read_record(self.setting("record")).position

    @property
    def game(self) -> Game:
        return game_of(self.start)

    @property
    def is_race(self) -> bool:
        return self.start.players == 1

    @property
    def has_stakes(self) -> bool:
        return hasattr(self.start, "stake")

    @property
    def has_rounds(self) -> bool:
        return bool(self.setting("rounds"))

    # Who takes part

    @property
    def shows_names(self) -> bool:
        """On the projector. The tournament's own switch puts no names to a lesson's answers."""
        return bool(self.room.plan.shows_names or self.schedule.settings.get("names"))

    def number_of(self, pupil: int) -> int:
        """In place of their name. It does not tell who joined when, which the lobby has shown."""
        numbers = _shuffled(f"{self.room.plan.created} {self.id}")
        laps, place = divmod(pupil - 1, len(numbers))
        return numbers[place] + laps * len(numbers)

    def names(self, *, are_hidden: bool = False) -> dict[Player, str]:
        """Of all who may play, or have. A removed pupil's name is stored nowhere."""

        def say(key: str, **values: object) -> str:
            return Text(f"cup.{key}", **values).say(self.room.plan.language)

        pupils, gone = seats.labels(self.room), say("gone")
        if are_hidden:
            pupils = {who: say("number", number=self.number_of(who)) for who in pupils}
        names: dict[Player, str] = {who: gone for p in self.schedule.pairings for who in p.players}
        names.update(pupils.items())
        labels = {COMPUTER: say("computer")}
        for number, bot in enumerate(self.schedule.bots, 1):
            if bot.owner == TEACHER:
                labels[bot.id] = say("bot.teachers")
            elif bot.owner:
                labels[bot.id] = say("bot.of", name=pupils.get(bot.owner, gone))
            else:
                labels[bot.id] = say("bot.file", name=number if are_hidden else bot.name)
        for id, label in labels.items():
            names.pop(id, None)
            names[id] = next(
                it for n in range(MOST_GAMES) if (it := label + "′" * n) not in names.values()
            )
        return names

    def bot(self, id: Player) -> EnteredBot | None:
        return next((bot for bot in self.schedule.bots if bot.id == id), None)

    def members(self) -> list[Player]:
        """Everybody who belongs to the class, here or not."""
        owned = (bot.id for bot in self.schedule.bots if bots.has_owner(self.room, bot))
        return [*self.room.pupils, *owned]

    def is_here(self, who: Player) -> bool:
        """A pupil is while their tablet shows the tournament, and a bot while a kernel has it."""
        room = self.room
        if isinstance(who, str):
            return not (bot := self.bot(who)) or bots.offer(room).has(self.id, bot)
        is_present = who in room.pupils and room.present[who] > 0
        return is_present and self.block in room.steps[pacing.step_of(room, who)].blocks

    def available(self) -> list[Player]:
        out = {bot.id for bot in self.schedule.bots if bots.is_out(self.schedule, bot)}
        return [who for who in self.members() if who not in out and self.is_here(who)]

    def free(self) -> list[Player]:
        playing = {who for pairing in self.schedule.running() for who in pairing.players}
        return [who for who in self.available() if who not in playing]

    def standings(self) -> list[Standing]:
        schedule = self.schedule
        taking_part = {who for p in schedule.pairings if p.ending != "void" for who in p.players}
        taking_part.update(() if schedule.is_over else self.available())
        return standings((who for who in self.members() if who in taking_part), schedule.pairings)

    def bots_on_offer(self) -> list[EnteredBot]:
        """Those from the rule builder that have never been entered."""
        built = (
            bots.built(self.room, who, self.start.game) for who in (TEACHER, *self.room.pupils)
        )
        return [bot for bot in built if bot and not self.bot(bot.id)]

    # Its games

    def pairing(self, number: int) -> Pairing | None:
        pairings = self.schedule.pairings
        return pairings[number - 1] if 1 <= number <= len(pairings) else None

    def live(self) -> list[Pairing]:
        """The games in which a move can be made now."""
        return [] if self.room.plan.paused else [p for p in self.schedule.pairings if p.is_live]

    def contest(self, number: int) -> Contest:
        if number not in self._contests:
            part = keeping.part(self.id, number)
            opened = Contest(part, self.room.state(TEACHER, part), partial(self._keep, part))
            opened.table.observe(partial(self._follow, number))
            self._contests[number] = opened
        return self._contests[number]

    def bots_to_move(self) -> Iterator[tuple[bots.Question, EnteredBot]]:
        for pairing in self.live():
            game = self.contest(pairing.number)
            for seat in game.awaited():
                if (bot := self.bot(pairing.players[seat])) and self.is_here(bot.id):
                    yield (self.id, pairing.number, seat, game.record_of(seat).length), bot

    # Changes

    def _keep(self, part: str, data: Data) -> None:
        self.room.save(work={(TEACHER, part): data})

    def _follow(self, number: int) -> None:
        self.tell(self.schedule.pairings[number - 1])
        with suppress(NotStored):  # The last move is stored, so the referee can make up for it.
            self.score(number)

    def score(self, number: int) -> None:
        """Enter a game's result, if it has been played to its end."""
        if outcome := self.contest(number).state.outcome():
            self.settle(number, "played", outcome.winners[0] if len(outcome.winners) == 1 else None)

    def tell(self, pairing: Pairing) -> None:
        for who in (TEACHER, *self._pupils_of([pairing])):
            self.room.tell(who, keeping.part(self.id, pairing.number))

    def save(self, schedule: Schedule, more: keeping.Works | None = None) -> None:
        """Keep all of this, or raise `NotStored` and keep none."""
        pupils = self._pupils_of(set(schedule.pairings) - set(self.schedule.pairings))
        self.room.save(work=keeping.work(self.room, self.id, schedule, pupils) | (more or {}))
        self._read = self.room.work[TEACHER, self.id], schedule
        self.room.tell()

    def _pupils_of(self, pairings: Iterable[Pairing]) -> list[int]:
        players = {who for pairing in pairings for who in pairing.players}
        return [who for who in self.room.pupils if who in players]

    def begin(self, pairs: Iterable[Pair], round: int) -> None:
        first = len(self.schedule.pairings) + 1
        new = [Pairing(number, round, pair) for number, pair in enumerate(pairs, first)]
        if new and new[-1].number > MOST_GAMES:
            raise Refused(Text("cup.full", most=MOST_GAMES))
        tables: keeping.Works = {
            (TEACHER, keeping.part(self.id, p.number)): laid_out(self.start, p.players) for p in new
        }
        self.save(replace(self.schedule.with_changed(*new), round=round), tables)

    def stop(self, pairings: Iterable[Pairing], *, is_over: bool = False) -> None:
        stopped = (replace(pairing, is_stopped=True) for pairing in pairings)
        self.save(replace(self.schedule.with_changed(*stopped), is_over=is_over))

    def settle(self, number: int, ending: Ending, winner: int | None, cause: str = "") -> None:
        """A game that has ended meanwhile keeps its result."""
        if (pairing := self.pairing(number)) and not pairing.ending:
            stake = min(self.contest(number).stake, HIGHEST_STAKE)
            ended = replace(pairing, ending=ending, winner=winner, stake=stake, cause=cause)
            self.save(self.schedule.with_changed(ended))

    def enter(self, entering: list[EnteredBot]) -> None:
        if entering:
            self.save(bots.with_entered(self.schedule, entering))

    def enter_files(self) -> None:
        """Those of the kernel's that are new, or have changed."""
        if not self.schedule.is_over:
            self.enter(bots.new_files(self.room, self.id, self.schedule))


def of(room: Classroom, block: Block) -> Tournament:
    known = room.companion(_tournaments)
    if block.id not in known:
        known[block.id] = Tournament(room, block)
    known[block.id].block = block
    return known[block.id]


def find(room: Classroom, id: str) -> Tournament | None:
    block = room.blocks.get(id)
    return of(room, block) if block and block.kind == "tournament" else None


def all_of(room: Classroom) -> list[Tournament]:
    return [of(room, block) for block in keeping.blocks(room)]


def _tournaments(_room: Classroom) -> dict[str, Tournament]:
    return {}
