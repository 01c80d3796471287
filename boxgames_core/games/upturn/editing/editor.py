"""Sets up Upturn: the row, the racks and the turn. What is left face down is dealt at random."""

import secrets
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, replace
from typing import Any, Self

from boxgames_core.core.position import CHANCE
from boxgames_core.games.upturn import notation
from boxgames_core.games.upturn.advice import COACH
from boxgames_core.games.upturn.board import NUMBER_SETS
from boxgames_core.games.upturn.drawing import shapes
from boxgames_core.games.upturn.editing import scene
from boxgames_core.games.upturn.editing.draft import RACKS, ROW, WAYS, Draft
from boxgames_core.games.upturn.editing.scene import Shelf
from boxgames_core.games.upturn.engine.judgement import WIN, win_chance
from boxgames_core.games.upturn.position.checks import RACK_SIZE
from boxgames_core.games.upturn.rules import Upturn
from boxgames_core.games.upturn.tiles import (
    ACTIONS,
    EVERY_TILE,
    REVERSING,
    UNDECIDED,
    Tile,
    Tiles,
    in_order,
    tile_name,
    without,
)
from boxgames_core.games.upturn.words import captions
from boxgames_core.games.upturn.words.captions import SEATS
from boxgames_core.scene.board import Look
from boxgames_core.scene.editor import (
    BEST_FEW,
    DETAILS,
    Assessment,
    Candidate,
    Editor,
    Group,
    Panel,
    Pick,
)
from boxgames_core.scene.markup import Markup
from boxgames_core.scene.scene import Scene
from boxgames_core.text import Text, Words

MOST = 125
"""Tiles on one shelf: as many as the largest box has."""
PLAYERS = range(2, len(SEATS) + 1)
_MOMENT = ("phase", "order", "gifts", "deal to", "to call", "passes", "turns played")


@dataclass(frozen=True)
class UpturnEditor(Draft, Editor[Upturn]):
    details = Text("setup.up.details")

    @classmethod
    def of(cls, position: Upturn, hidden: Collection[int] = ()) -> Self:
        editor = cls(
            racks=((),) * position.players,
            hidden=(RACK_SIZE,) * position.players,
            numbers=notation.write_numbers(position.numbers),
            row_goes_on=position.row_goes_on,
            seed=secrets.randbits(32),
        )
        if not position.row:
            return editor
        reversals = sum(tile in REVERSING for tile in position.row)
        is_opened = len(position.row) > 1 and isinstance(position.row[1], int)
        parts = position.to_text().split("; ")
        moment = [part for part in parts if part.partition(":")[0] in _MOMENT]
        return replace(
            editor,
            row=position.row,
            racks=tuple(() if s in hidden else rack for s, rack in enumerate(position.racks)),
            hidden=tuple(size * (s in hidden) for s, size in enumerate(position.rack_sizes)),
            turn=position.mover,
            first_way=UNDECIDED if is_opened else position.direction * (-1) ** reversals,
            closed=position.closed,
            moment="; ".join(moment) or "phase: turn",
        )

    def _edited(self, **changes: Any) -> Self:
        """Any change leads to the beginning of a turn."""
        return self if replace(self, **changes) == self else replace(self, moment="", **changes)

    def emptied(self) -> Self:
        nothing = {"racks": ((),) * len(self.racks), "hidden": (0,) * len(self.racks)}
        return self._edited(row=(), closed=(), first_way=UNDECIDED, **nothing)

    def is_well_formed(self) -> bool:
        shelves = (self.row, self.closed, *self.racks)
        return (
            len(self.racks) == len(self.hidden) in PLAYERS
            and all(isinstance(tiles, tuple) and len(tiles) <= MOST for tiles in shelves)
            and all(type(t) is not bool and t in EVERY_TILE for tiles in shelves for t in tiles)
            and all(hidden in range(MOST + 1) for hidden in self.hidden)
            and self.turn in range(len(self.racks))
            and self.first_way in WAYS
            and self.row_goes_on in (True, False)
            and (type(self.numbers), type(self.seed), type(self.moment)) == (str, int, str)
            and bool(self.box)
        )

    def position(self) -> Upturn:
        return self.dealt()

    def remark(self) -> Text | None:
        return Text("setup.up.random") if any(self.hidden) or not self.row else None

    @classmethod
    def assess(cls, position: Upturn) -> Assessment:
        """From the mover's rack alone, as the others may be meant to stay secret."""
        view, name = position.view(position.mover), SEATS[position.mover]
        advice = () if position.turn == CHANCE else COACH.advise(view)
        best = [
            Candidate(a.move, Text("setup.win") if a.value > WIN / 2 else None, a._reasons())
            for a in advice[:BEST_FEW]
        ]
        if best and best[0].figure:
            return Assessment(Text("setup.up.sure", name=name), best=best)
        chance = min(max(win_chance(view), 0.01), 0.99)
        more = [Text("setup.up.ranked")] if best[1:] else []
        return Assessment(Text("setup.up.estimate", name=name, chance=chance), more, best)

    # Showing

    def _shelf(self, name: str) -> Shelf:
        if name == ROW:
            stairs = shapes.stairs([UNDECIDED, *self.directions()][-1], shapes.GOLD)
            return Shelf(ROW, Text("setup.up.row"), stairs, self.row, int(not self.row))
        seat = RACKS.index(name)
        rack, hidden = self.racks[seat], self.hidden[seat]
        return Shelf(name, SEATS[seat], shapes.EMBLEMS[seat], rack, hidden, seat == self.turn)

    def scene(self, look: Look[Any]) -> Scene:
        return scene.scene([*map(self._shelf, self.shelves())], look.language)

    def prompt(self) -> Text:
        return Text("setup.up.prompt")

    def panel(self, name: str) -> Panel:
        if name == DETAILS:
            return Panel(Text("setup.up.details"), self._details())
        return Panel(scene.contents_of(self._shelf(name)), self._tile_picks(name))

    def _details(self) -> list[Group]:
        def pick(field: str, value: object, label: Words, icon: Markup | None = None) -> Pick:
            result = self._edited(**{field: value})
            return Pick(f"{field}={value}", label, result, icon, result == self)

        seats, sets = range(len(self.racks)), NUMBER_SETS.items()
        players = [
            Pick(f"players={n}", str(n), self._for(n), None, n == len(seats)) for n in PLAYERS
        ]
        turns = [pick("turn", seat, SEATS[seat], shapes.EMBLEMS[seat]) for seat in seats]
        groups = [Group(Text("up.option.players"), players), Group(Text("setup.turn"), turns)]
        if self.row and not any(isinstance(tile, int) for tile in self.row[1:2]):
            ways = [pick("first_way", w, captions.heading(w), shapes.stairs(w)) for w in WAYS]
            groups.append(Group(Text("setup.up.first_way"), ways))
        if self.remark():
            again = replace(self, seed=self.seed + 1)
            deal = Pick("deal", Text("setup.up.deal"), again, shapes.DRAW_ICON)
            groups.append(Group(Text("setup.up.random"), [deal]))
        if self.closed:
            back = Pick("closed", Text("setup.up.to_pool"), self._edited(closed=()))
            groups.append(Group(Text("setup.up.closed", count=len(self.closed)), [back]))
        numbers = [
            replace(
                pick("numbers", notation.write_numbers(numbers), Text(f"up.option.numbers.{key}")),
                name=f"numbers={key}",
            )
            for key, numbers in sets
        ]
        switch = {False: Text("option.off"), True: Text("option.on")}
        goes_on = [pick("row_goes_on", value, label) for value, label in switch.items()]
        return [
            *groups,
            Group(Text("up.option.numbers"), numbers),
            Group(Text("up.option.row_goes_on"), goes_on),
        ]

    def _tile_picks(self, name: str) -> list[Group]:
        """A number is switched on and off; each press on an action tile adds one more."""
        here, box = self.shelves()[name], self.box
        spare = Counter(box) - Counter(sum(self.racks, self.row))

        def pick(tile: Tile) -> Pick:
            is_number = isinstance(tile, int)
            is_here = is_number and tile in here
            result = self._with(name, without(here, tile)) if is_here else self._added(name, tile)
            icon = shapes.tile_front(tile, 0.23, not (spare[tile] or is_here))
            label = Text("setup.up.tile", tile=tile_name(tile))
            chosen = is_here if is_number else None
            return Pick(f"tile={tile}", label, result, icon, chosen, repeats=not is_number)

        tools = [Pick("none", Text("setup.up.none"), self._hiding(name, -MOST)._with(name, ()))]
        if name != ROW:
            more, label = self._hiding(name, 1), Text("setup.up.more_hidden")
            tools.append(Pick("hidden", label, more, shapes.DRAW_ICON, repeats=True))
        numbers = (tile for tile in box if isinstance(tile, int))
        return [
            Group(None, tools),
            Group(None, [*map(pick, ACTIONS)], "grid"),
            Group(None, [*map(pick, numbers)], "grid"),
        ]

    # Touching

    def _for(self, players: int) -> Self:
        racks = (*self.racks, (), ())[:players]
        hidden = (*self.hidden, RACK_SIZE, RACK_SIZE)[:players]
        return self._edited(racks=racks, hidden=hidden, turn=min(self.turn, players - 1))

    def _with(self, name: str, tiles: Tiles) -> Self:
        if name == ROW:
            return self._edited(row=tiles[:MOST], first_way=self.first_way if tiles else UNDECIDED)
        racks = self.shelves() | {name: in_order(tiles[:MOST])}
        return self._edited(racks=tuple(racks.values())[1:])

    def _hiding(self, name: str, change: int) -> Self:
        counts = zip(RACKS, self.hidden, strict=False)
        hidden = (min(max(n + change * (rack == name), 0), MOST) for rack, n in counts)
        return self._edited(hidden=tuple(hidden))

    def _added(self, name: str, tile: Tile) -> Self:
        """It takes the place of a face-down one. If need be, it comes from the closed rows."""
        editor = self._hiding(name, -1)._with(name, (*self.shelves()[name], tile))
        if tile in self.closed:
            used = sum(editor.racks, editor.row + editor.closed).count(tile)
            if used > ACTIONS.get(str(tile), 1):
                return editor._edited(closed=without(self.closed, tile))
        return editor

    def _taken(self, name: str, index: int) -> Self:
        tiles = self.shelves()[name]
        return self._with(name, tiles[:index] + tiles[index + 1 :])

    def touch(self, spot: str) -> Self | str:
        name, _, index = spot.partition(" ")
        if index.isdigit():
            return self._taken(name, int(index))
        return self._hiding(name, -1) if index and name != ROW else name

    def drop(self, source: str, target: str) -> Self:
        """A tile that is dropped on one of the row takes that place."""
        (old, _, index), (new, _, place) = source.partition(" "), target.partition(" ")
        if not index.isdigit():
            return self
        tile, editor = self.shelves()[old][int(index)], self._taken(old, int(index))
        tiles = editor.shelves()[new]
        at = int(place) if place.isdigit() else len(tiles)
        return editor._with(new, (*tiles[:at], tile, *tiles[at:]))


EDITOR = UpturnEditor
