"""Controls for building a bot without typing, and a board that follows them."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from ipywidgets import Dropdown, VBox, Widget
from traitlets import Any as AnyTrait

import boxgames_core
from boxgames_core.cards.card import Event, Row
from boxgames_core.core.position import AnyPosition
from boxgames_core.lessons.bot_bench import Bench
from boxgames_core.lessons.bot_design import Design, Rule, Sieve
from boxgames_core.lessons.card import Showing, Still, in_voila
from boxgames_core.lessons.card_widget import CardWidget
from boxgames_core.lessons.lesson import Lesson
from boxgames_core.players.bots import Bot
from boxgames_core.text import Text

_STYLE = Path(__file__).parent / "static" / "workshop.css"
_MENUS = 4


def style() -> str:
    return _STYLE.read_text("utf-8")


class Workshop(CardWidget):
    """Buttons that build a bot from rules and weights.

    `games` has a start and its rules for each game, all by their labels. A rule's docstring
    describes it. `value` is the `Design` in hand, with its `game`, `start`, `name` and `bot`.
    """

    value: Any = AnyTrait(read_only=True)

    def __init__(
        self,
        lesson: Lesson,
        games: Mapping[str, tuple[AnyPosition, Mapping[str, Rule]]],
        sieve: Sieve,
        *,
        id: str = "workshop",
    ) -> None:
        if not games:
            raise ValueError("A workshop needs at least one game.")
        blanks = [Design.blank(game, *games[game], sieve) for game in games]
        self._bench = Bench(id=id, language=lesson.language, blanks=blanks)
        self._visitor = threading.local()
        self._players = {game: self._player(game) for game in games}
        self._css = style()
        super().__init__(self._bench, lesson.name)
        if not in_voila():  # There the card has put its own style in the place of ours.
            self._css += style()

    def design(self, game: str) -> Design:
        """This game's bot as it stands, whichever game is in hand."""
        designs: Mapping[str, Design] = getattr(self._visitor, "designs", self._designs)
        return designs[game]

    def design_of(self, row: Row) -> Design:
        """The bot that one of the `results` describes: in a class, any pupil's."""
        blank = next(each for each in self._bench.blanks if each.game == row["game"])
        names = {label: rule for rule, label in blank.labels.items()}
        sieves = tuple(names[label] for label in row["sieves"])
        weights = tuple((names[label], weight) for label, weight in row["weights"].items())
        return replace(blank, sieves=sieves, weights=weights)

    @contextmanager
    def _as_built(self, events: Sequence[Event]) -> Iterator[Design]:
        """Meanwhile, this thread sees a pupil's designs. Gives the one in hand."""
        designs, chosen = self._bench.after(events).built()
        self._visitor.designs = {design.game: design for design in designs}
        try:
            yield designs[chosen]
        finally:
            vars(self._visitor).clear()

    def player(self, game: str) -> Bot:
        """A bot that plays by this game's newest design, even if that changes between moves."""
        return self._players[game]

    def _player(self, game: str) -> Bot:
        def bot(view: Any, moves: Any, rng: Any) -> Any:
            return self.design(game).bot(view, moves, rng)

        return bot

    def _follow(self) -> None:
        designs, chosen = self._bench.built()
        self._designs = {design.game: design for design in designs}
        self.set_trait("results", self._bench.results if self._pooled is None else self._pooled)
        self.set_trait("value", designs[chosen])

    def _still(self) -> Still:
        """Only a kernel has the rules, so no other host is offered the card."""
        return {"text/markdown": self._bench.still()}


class RuleMenus(Showing, VBox):  # type: ignore[misc]
    """A choice of game, and below it menus of that game's rules.

    `value` is the game's name and a tuple of the chosen rules' names, the most important first.
    """

    value: Any = AnyTrait()

    def __init__(self, lesson: Lesson, rules: Mapping[str, Mapping[str, object]]) -> None:
        self._language, self._rules = lesson.language, rules
        self._game = lesson.choice(self._say("luck.menus.game"), list(rules))
        self._menus = [self._menu(place) for place in range(1, _MENUS + 1)]
        super().__init__([self._game, *self._menus])
        self.add_class("bxl-stage")
        self._filling = False
        self._fill()
        self._game.observe(self._fill, "value")
        for menu in self._menus:
            menu.observe(self._read, "value")

    def _say(self, key: str, **values: object) -> str:
        return Text(key, **values).say(self._language)

    def _menu(self, place: int) -> Widget:
        menu = Dropdown(description=self._say("luck.menus.rule", place=place))
        return menu.add_class("bxl-control")

    def _fill(self, _change: object = None) -> None:
        """Observers hear of a new game only once all the menus hold its rules."""
        names = list(self._rules[self._game.value])
        self._filling = True
        for menu in self._menus:
            menu.options = [(self._say("luck.menus.none"), ""), *((name, name) for name in names)]
            menu.value = names[0] if menu is self._menus[0] else ""
        self._filling = False
        self._read()

    def _read(self, _change: object = None) -> None:
        if not self._filling:
            chosen = dict.fromkeys(menu.value for menu in self._menus if menu.value)
            self.value = self._game.value, tuple(chosen)

    def _still(self) -> Still:
        return {"text/markdown": "\n".join(f"- {c.description}: {c.label}" for c in self.children)}


class FollowingBoard(Showing, VBox):  # type: ignore[misc]
    """A live board that is set up anew when its controls call for another game.

    `set_up(**values)` returns a position or record and its seats, or words if there is no game.
    The controls are shown elsewhere. With an `id`, the browser keeps one board for each game.
    """

    children: Any

    def __init__(
        self, lesson: Lesson, set_up: Callable[..., Any], *, id: str = "", **controls: Widget
    ) -> None:
        super().__init__()
        self._id = id
        self._lesson, self._set_up, self._controls = lesson, set_up, controls
        self._shown: object = None
        self._follow()
        for control in controls.values():
            control.observe(self._follow, "value")

    def _follow(self, _change: object = None) -> None:
        wanted = self._set_up(**{name: control.value for name, control in self._controls.items()})
        if wanted == self._shown:
            return
        self._shown, before = wanted, self.children
        if isinstance(wanted, str):
            self.children = [self._lesson.live(lambda: wanted)]
        else:
            self.children = [self._board(*wanted)]
        for widget in before:
            widget.close()

    def _board(self, game: Any, seats: Any = None) -> Widget:
        if not self._id:
            return boxgames_core.play(game, self._lesson.language, seats)
        name = getattr(game, "position", game).game
        return self._lesson.play(game, seats, id=f"{self._id}-{name}")

    def _still(self) -> Still:
        bundle = self.children[0]._repr_mimebundle_()
        data = bundle[0] if isinstance(bundle, tuple) else bundle
        return {kind: data[kind] for kind in ("image/svg+xml", "text/markdown") if kind in data}
