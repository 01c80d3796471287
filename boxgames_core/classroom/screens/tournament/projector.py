"""A tournament for the whole room: all boards small or one large, and the standings."""

from math import ceil

from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.screens.controls import command
from boxgames_core.classroom.screens.stage import Stage
from boxgames_core.classroom.screens.tournament import pictures
from boxgames_core.classroom.screens.tournament.controls import Controls
from boxgames_core.classroom.screens.tournament.parts import in_halves
from boxgames_core.classroom.tournament import tournament
from boxgames_core.classroom.tournament.schedule import Pairing
from boxgames_core.core.position import AnyPosition
from boxgames_core.scene.html import icon
from boxgames_core.scene.markup import Child, Markup, join, tag
from boxgames_core.text import say

_ROWS_BESIDE, _ROWS_AT_THE_END = 16, 36
_ROWS_A_COLUMN = 12
_COLUMNS = {1: 1, 2: 2, 4: 2, 6: 3, 9: 3, 12: 4, 20: 5, 24: 6, 35: 7}
_RACE_COLUMNS = {2: 1, 6: 2, 12: 3, 20: 4, 30: 5}
"""For up to so many games."""


class Overview:
    def __init__(self, stage: Stage, block: Block, base: str) -> None:
        self._cup = cup = tournament.of(stage.room, block)
        self._parts = Controls(cup, cup.names(are_hidden=not cup.shows_names))
        self._stage, self._base = stage, base

    def html(self, watched: int | None) -> Markup:
        """`watched` is the number of the game that is shown large."""
        cup, parts, schedule = self._cup, self._parts, self._cup.schedule
        large = cup.pairing(watched) if watched else None
        large = large if large and large.round == schedule.round else None
        if schedule.is_over:
            body = self._final()
        elif not schedule.round:
            body = join(
                tag("div", parts.rules(), parts.settings(), class_="cup-lobby"), self._side()
            )
        else:
            body = join(self._large(large) if large else self._boards(), self._side())
        has_settings = schedule.round and not schedule.is_over
        head = tag(
            "header",
            tag("div", tag("h1", cup.block.title), tag("p", parts.stage(), role="status")),
            parts.names_switch(),
            parts.folded("settings", parts.say("settings"), parts.settings())
            if has_settings
            else None,
            parts.leading(self._base),
        )
        return tag("div", head, tag("div", body, class_="cup-body"), class_="cup cup-projected")

    def _side(self) -> Markup:
        title = self._parts.say("standings" if self._cup.schedule.round else "players")
        return tag("aside", tag("h2", title), self._standings(_ROWS_BESIDE))

    def _standings(self, most: int) -> Markup:
        names = self._parts.names  # The order of joining would tell who a number is.
        rows = sorted(self._cup.standings(), key=lambda row: (row.place, names[row.player]))
        shown = rows if len(rows) <= most else rows[: most - 1]
        more = self._parts.say("more", count=len(rows) - len(shown))
        return join(self._parts.standings(shown), tag("p", more) if shown != rows else None)

    def _final(self) -> Markup:
        count = min(len(self._cup.standings()), _ROWS_AT_THE_END)
        columns = ceil(count / _ROWS_A_COLUMN) or 1
        shape = f"--rows:{ceil(count / columns) or 1};--columns:{columns}"
        rows = self._standings(_ROWS_AT_THE_END) if count else self._parts.say("no_games")
        table = tag("div", rows, class_="cup-final", style=shape)
        return join(table, self._parts.luck())

    def _boards(self) -> Markup:
        games = self._parts.on_show()
        fitting = _RACE_COLUMNS if self._cup.is_race else _COLUMNS
        columns = next((c for most, c in fitting.items() if len(games) <= most), 10)
        tiles = (
            command(
                {"do": "watch", "game": pairing.number},
                self._game(pairing, f"tile {place}", pictures.SMALL),
                class_="cup-game",
                data_game_number=pairing.number,
                data_ended=bool(pairing.ending),
            )
            for place, pairing in enumerate(games)
        )
        shape = f"--columns:{columns};--rows:{ceil(len(games) / columns) or 1}"
        look = {"data_few": columns < 3, "data_races": self._cup.is_race and len(games)}
        return tag("div", tiles, class_="cup-boards", style=shape, data_key="boards", **look)

    def _large(self, pairing: Pairing) -> Markup:
        parts, game = self._parts, self._game(pairing, "large", pictures.LARGE)
        back = command({"do": "watch", "game": None}, parts.say("all_boards"), class_="button")
        stop = parts.asking("stop", "judging.how", game=pairing.number) if pairing.is_live else None
        board = tag("div", game, class_="cup-game", data_game_number=pairing.number)
        return tag("div", board, tag("nav", back, stop), class_="cup-large", data_key="large")

    def _game(self, pairing: Pairing, place: str, room: tuple[int, int]) -> Child:
        """The picture has a slot, so that one move sends and redraws only one board."""
        names = [self._parts.names[who] for who in pairing.players]
        drawn = pictures.picture(self._cup, pairing.number, names, room)
        ending = self._parts.ending(pairing)
        return (
            tag("span", (self._player(pairing, seat) for seat in (0, 1)), class_="cup-players"),
            self._stage.picture(f"{self._cup.id} {place}", drawn),
            tag("small", ending) if ending else None,
        )

    def _player(self, pairing: Pairing, seat: int) -> Markup:
        state, who = self._cup.contest(pairing.number).state, pairing.players[seat]
        score = tag("b", in_halves(pairing.points(who))) if pairing.counts else None
        return tag(
            "span",
            None if state.is_race else icon(state.game.board.seat_icon(seat)),
            tag("span", self._parts.names[who]),
            score or self._parts.clock(pairing, seat),
            self._progress(state.table_of(seat).position) if state.is_race else None,
            data_to_move=pairing.is_live and not state.is_race and seat in state.awaited(),
            data_won=pairing.counts and pairing.winner == seat,
        )

    def _progress(self, position: AnyPosition) -> Markup:
        """Of a racer: what is left, and whether they can go on."""
        note, outcome = self._cup.game.board(position.view(0)).seat_note(0), position.outcome()
        left = say(note, self._cup.room.plan.language) if note else None
        stuck = tag("mark", self._parts.say("stuck")) if outcome and not outcome.winners else None
        return tag("small", left, " ", stuck)
