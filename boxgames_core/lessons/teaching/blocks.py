"""Turns whatever widget a notebook shows into blocks of a class."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import asdict, replace
from functools import partial
from itertools import groupby
from typing import Any

import ipywidgets as stock
from IPython.core.getipython import get_ipython
from ipywidgets import Widget

from boxgames_core import cards
from boxgames_core.cards.card import fingerprint
from boxgames_core.classroom.deck import Block
from boxgames_core.lessons.attendant import Attendant
from boxgames_core.lessons.card_widget import CardWidget
from boxgames_core.lessons.live import Live, LiveFigure, Stage, is_pooled
from boxgames_core.lessons.task import Task
from boxgames_core.lessons.teaching import drawing, stand_ins
from boxgames_core.lessons.teaching.attending import Attendance
from boxgames_core.lessons.teaching.card_blocks import board_block, card_block
from boxgames_core.lessons.teaching.dials import dial
from boxgames_core.lessons.teaching.tournament_widget import ClassTournament, TournamentStep
from boxgames_core.lessons.workshop import FollowingBoard, Workshop
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.text import Text
from boxgames_core.widgets.board import BoardWidget

Data = dict[str, Any]
Sources = Mapping[str, tuple[Widget, str]]
"""By an argument's name: a widget, and the trait that it stands for."""


class Exhibits(Attendance):
    """A widget that is shown twice keeps its ID, so what pupils do with it is shared too."""

    def __init__(self, language: str, send: Callable[[Data], None]) -> None:
        super().__init__(send)
        self._language = language
        self._boards: dict[Widget, Data | None] = {}
        self._controls: dict[Widget, Data | None] = {}
        self._stand_ins: dict[Widget, Live] = {}

    def blocks(self, widget: Widget, place_id: str) -> list[Data]:
        """`place_id` names the output, alike in every run of the notebook."""
        tasks = set(self.tasks)
        try:
            blocks = list(self._blocks(widget, place_id))
        except Exception as error:  # The rest of the lesson is still worth having.
            words = Text("lesson.error", error=f"{error!r:.500}").say(self._language)
            blocks = [_html(place_id, tag("p", words, class_="bxl-wrong"))]
        self.announce(block["id"] for block in blocks)
        self.report_tasks(self.tasks.keys() - tasks)
        return blocks

    def _blocks(self, widget: Any, place: str) -> Iterator[Data]:
        match widget:
            case Attendant() | CardWidget(card=cards.Bar()) | ClassTournament():
                pass
            case TournamentStep():
                yield asdict(widget.block)
            case Workshop():
                yield self._bench(widget)
            case CardWidget():
                if (block := card_block(widget))["title"]:
                    self.pooled[widget.id] = self.holders[widget.id][place] = widget
                yield block
            case BoardWidget() if board := self._board(widget, place):
                yield board
            case Stage():
                yield from self._live(widget._live, place, widget._controls)
            case Live():
                yield from self._live(widget, place, [])
            case FollowingBoard():
                yield from self._following(widget, place)
            case stock.interactive():
                live = self._stand_in(widget, stand_ins.for_interact)
                yield from self._live(live, place, [each for each, _ in live._sources.values()])
            case stock.Box() if not widget.has_trait("value"):
                yield from self._several(widget.children, place)
            case stock.HTML() | stock.HTMLMath():
                yield _html(place, Markup(widget.value))
            case stock.Label():
                yield _html(place, tag("p", widget.value))
            case _ if control := self._control(widget, place):
                yield self._panel([control], place)
            case _:
                yield _html(place, drawing.still(widget, self._language))

    def _several(self, widgets: Iterable[Widget], place: str) -> Iterator[Data]:
        """Controls that follow one another make one block."""
        placed = [(widget, f"{place}.{number}") for number, widget in enumerate(widgets)]
        for are_controls, group in groupby(placed, lambda each: bool(self._control(*each))):
            run = list(group)
            if are_controls:
                yield self._panel([self._control(*each) for each in run], run[0][1])
            else:
                yield from (block for each in run for block in self._blocks(*each))

    def _control(self, widget: Widget, place: str) -> Data | None:
        if widget in self._controls:
            return self._controls[widget]
        data: Data | None = None
        if isinstance(widget, Task):
            data = {"id": place, "kind": "task", "label": str(widget._label), "start": None}
            self.add_task(place, widget)
        elif found := dial(widget, place, self._language):
            data = found.data
            self.dials[data["id"]] = found
        return self._controls.setdefault(widget, data)

    def _panel(self, given: list[Any], place: str) -> Data:
        has_dials = any(control["kind"] != "task" for control in given)
        return _live_block(place, "controls", controls=given, is_teachers=has_dials)

    def _board(self, widget: BoardWidget, place: str) -> Data | None:
        if widget not in self._boards:
            block, opponents = board_block(widget, place, self._language) or (None, None)
            if block and isinstance(self.pooled.get(block["id"]), CardWidget):
                block["id"] += "-board"
            if block:
                self.pooled[block["id"]] = widget
                self.opponents |= {block["id"]: opponents} if opponents else {}
            self._boards[widget] = block
        return self._boards[widget]

    def _bench(self, workshop: Workshop) -> Data:
        id, title = workshop.id, Text("luck.bench.title").say(self._language)
        self.pooled[id], self.drawers[id] = workshop, partial(drawing.bench_page, workshop)
        html = drawing.bench_page(workshop, drawing.START)
        return _live_block(id, "bench", html=html, own=[id]) | {"title": title}

    def benches(self) -> dict[str, Workshop]:
        return {id: each for id, each in list(self.pooled.items()) if isinstance(each, Workshop)}

    def _stand_in(self, widget: Widget, make: Callable[[Any, str], Live]) -> Live:
        if widget not in self._stand_ins:
            self._stand_ins[widget] = make(widget, self._language)
            self._stand_ins[widget]._is_seen = False
        return self._stand_ins[widget]

    def _following(self, widget: FollowingBoard, place: str) -> Iterator[Data]:
        """Each pupil plays their own design. Any other game that changes can only be looked at."""
        given, child = list(widget._controls.values()), widget.children[0]
        is_against_design = len(given) == 1 and isinstance(given[0], Workshop)
        board = is_against_design and isinstance(child, BoardWidget) and self._board(child, place)
        if board and (opponents := self.opponents.get(board["id"])):
            self.opponents[board["id"]] = replace(opponents, workshop=given[0])
            yield board | {"data": board["data"] | {"own": [given[0].id]}}
        else:
            live = self._stand_in(widget, stand_ins.for_following_board)
            yield from self._live(live, place, [])

    def _live(self, live: Live, place: str, shown: list[Widget]) -> Iterator[Data]:
        """First the cards and boards that stand with it. Of its controls, it has those `shown`."""
        here, beside = dict[Widget, Data](), None
        for widget, name in {each: name for name, (each, _) in live._sources.items()}.items():
            spot = f"{place}.{name}"
            if isinstance(widget, BoardWidget) and (board := self._board(widget, spot)):
                beside = board["id"] if widget in shown else beside
            if widget in shown and isinstance(widget, CardWidget | BoardWidget):
                yield from self._blocks(widget, spot)
            elif widget in shown and (control := self._control(widget, spot)):
                here[widget] = control
        exhibit, common = self._exhibit(live, here)
        pooled = []
        for widget, trait in common.values():
            self.follow(widget, trait, place)
            if is_pooled(widget, trait) and (id := self._id_of(widget)):
                self.holders[id][place] = widget
                pooled.append(id)
        self.drawers[place] = exhibit.draw
        yield _live_block(
            place,
            "picture" if isinstance(live, LiveFigure) else "words",
            html=exhibit.first(),
            controls=list(here.values()),
            own=exhibit.own_blocks(),
            pooled=pooled,
            is_restless=bool(common),
            beside=beside,
            remark=self._remark(common),
        )
        live._is_seen &= hasattr(get_ipython(), "kernel")

    def _exhibit(self, live: Live, here: Mapping[Widget, Data]) -> tuple[drawing.Exhibit, Sources]:
        """With the sources that are the same for all viewers."""
        exhibit, common = drawing.Exhibit(live), {}
        for name, (widget, trait) in live._sources.items():
            if widget in here and here[widget]["id"] in self.dials:
                exhibit.dials[name] = self.dials[here[widget]["id"]]
            elif isinstance(widget, Workshop) and trait == "value":
                exhibit.benches[name] = widget
            elif trait in ("position", "record") and (id := self._id_of(widget)):
                opening = getattr(widget._box.opening, "record", widget.record)
                exhibit.boards[name] = id, trait, opening
            else:
                common[name] = widget, trait
        return exhibit, common

    def _id_of(self, widget: Widget) -> str | None:
        """Of a card's, a board's or a tournament's block."""
        if isinstance(widget, CardWidget | ClassTournament):
            return widget.id
        return str(block["id"]) if (block := self._boards.get(widget)) else None

    def _remark(self, common: Sources) -> str:
        names = [
            getattr(widget, "description", "") or name
            for name, (widget, _) in common.items()
            if not (self._id_of(widget) or self._controls.get(widget))
        ]
        words = Text("class.figure.fixed", names=", ".join(names))
        return words.say(self._language) if names else ""


def _live_block(id: str, shape: str, **more: Any) -> Data:
    data = {"shape": shape, "controls": [], "own": [], "pooled": [], "is_restless": False} | more
    return asdict(Block(id, "live", data | {"mark": fingerprint(data)}))


def _html(id: str, html: Markup) -> Data:
    return asdict(Block(id, "html", {"html": str(tag("div", html, class_="bxl"))}))
