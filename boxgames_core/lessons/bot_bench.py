"""The card at which a pupil builds a bot for each game, with buttons alone."""

import inspect
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Self
from urllib.parse import quote

from boxgames_core.cards.card import VERSION, Card, Event, Row, View, button, quoted
from boxgames_core.lessons.bot_design import HEAVIEST, Design
from boxgames_core.lessons.bot_source import NoSource
from boxgames_core.scene.markup import Child, Markup, tag


@dataclass(kw_only=True)
class Bench(Card):
    """An event names a game by its place in `blanks`, and a rule by its function's name.

    So the work is the same in every language.
    """

    kind = "bench"
    taps = "each"

    blanks: Sequence[Design]

    def data(self) -> dict[str, Any]:
        """Its rules are code, so no copy can be made from this."""
        return {"version": VERSION, "kind": self.kind, "id": self.id, "language": self.language}

    @property
    def games(self) -> list[str]:
        """By the names that they have in every language."""
        return [blank.start.game for blank in self.blanks]

    def built(self) -> tuple[list[Design], int]:
        """Each game's bot, and the place of the one in hand."""
        designs, chosen = list(self.blanks), 0
        for event in self.events:
            match event:
                case {"do": str(action), "game": int(game)} if 0 <= game < len(designs):
                    chosen = game
                    designs[game] = designs[game].after(action, str(event.get("rule")))
        return designs, chosen

    @property
    def results(self) -> list[Row]:
        """One row for each game whose bot has a rule. Rules go by their labels."""
        return [
            self._row(
                each.name,
                game=each.game,
                sieves=[each.labels[rule] for rule in each.sieves],
                weights={each.labels[rule]: weight for rule, weight in each.weights},
            )
            for each in self.built()[0]
            if each.name
        ]

    def after(self, events: Sequence[Event]) -> Self:
        """Somebody else's copy, with their events."""
        copy = replace(self)
        copy.handle({"do": "replay", "seed": "", "events": list(events), "mark": ""})
        return copy

    def still(self) -> str:
        first = self.blanks[0]
        rules = [f"**{label}:** {_about(first, rule)}" for rule, label in first.labels.items()]
        return quoted(f"**{self._say('luck.bench.title')}:** {first.game}", items=rules)

    def view(self) -> View:
        designs, chosen = self.built()
        design = designs[chosen]
        games = [
            button(
                {"do": "game", "game": place}, each.game, aria_pressed=place == chosen or "false"
            )
            for place, each in enumerate(designs)
        ]
        sieves = [self._sieve(design, chosen, rule) for rule in design.sieves]
        others = [self._weight(design, chosen, r) for r in design.labels if r not in design.sieves]
        content = (
            tag("div", self._say("luck.bench.title"), class_="bxl-kicker", data_report=True),
            tag("div", games, class_="bxl-row bxl-choices") if len(designs) > 1 else None,
            self._heading("luck.bench.sieves", "luck.bench.sieves.how"),
            tag("ol", sieves) if sieves else self._aside("luck.bench.no_sieves"),
            self._heading("luck.bench.weights", "luck.bench.weights.how"),
            tag("ul", others) if others else self._aside("luck.bench.no_weights"),
            tag("p", design.name or self._say("luck.bench.random"), class_="bxl-reply bxl-voice"),
            self._heading("luck.bench.python", "luck.bench.python.how"),
            tag("pre", design.python(), tabindex=0),
            self._file(design),
        )
        printed = [
            (tag("p", f"{each.game}: {each.name}"), tag("pre", each.python()))
            for each in designs
            if each.name
        ]
        return View(content, "bxl-box", summary=printed)

    def _sieve(self, design: Design, game: int, rule: str) -> Markup:
        tool = partial(self._tool, design, game, rule)
        return _line(
            design,
            rule,
            tool("up", "↑", "luck.bench.up", spent=rule == design.sieves[0]),
            tool("down", "↓", "luck.bench.down", spent=rule == design.sieves[-1]),
            tool("remove", "✕", "luck.bench.remove"),
        )

    def _weight(self, design: Design, game: int, rule: str) -> Markup:
        tool, weight = partial(self._tool, design, game, rule), design.weight(rule)
        return _line(
            design,
            rule,
            tool("less", "−", "luck.bench.less", spent=weight == -HEAVIEST),
            tag("b", str(weight).replace("-", "−"), class_="bxl-weight"),
            tool("more", "+", "luck.bench.more", spent=weight == HEAVIEST),
            tool("add", self._say("luck.bench.as_sieve"), "luck.bench.add"),
        )

    def _tool(
        self,
        design: Design,
        game: int,
        rule: str,
        do: str,
        sign: str,
        key: str,
        spent: bool = False,
    ) -> Markup:
        label = self._say(key, rule=design.labels[rule])
        event = {"do": do, "game": game, "rule": rule}
        return button(event, sign, aria_label=label, aria_disabled=spent)

    def _file(self, design: Design) -> Child:
        try:
            file = design.file(self._say("luck.bench.docstring"))
        except NoSource as error:
            return self._aside("luck.bench.no_file", name=error.args[0])
        whole = tag("summary", self._say("luck.bench.whole")), tag("pre", file, tabindex=0)
        link = tag(
            "a",
            self._say("luck.bench.download"),
            href=f"data:text/x-python;charset=utf-8,{quote(file)}",
            download=self._say("luck.bench.file_name"),
        )
        return tag("details", whole), link

    def _heading(self, key: str, how: str) -> Markup:
        words = tag("strong", self._say(key)), " ", self._say(how)
        return tag("p", words, class_="bxl-step", data_key=key)

    def _aside(self, key: str, **values: object) -> Markup:
        return tag("p", self._say(key, **values), class_="bxl-empty", data_key=key)


def _about(design: Design, rule: str) -> str:
    return " ".join((inspect.getdoc(design.functions[rule]) or "").partition("\n\n")[0].split())


def _line(design: Design, rule: str, *tools: Child) -> Markup:
    words = tag("b", design.labels[rule]), " ", tag("span", _about(design, rule))
    return tag(
        "li",
        tag("div", words, class_="bxl-rule"),
        tag("div", tools, class_="bxl-tools"),
        data_key=rule,
        class_="bxl-used" if rule in design.sieves or design.weight(rule) else None,
    )
