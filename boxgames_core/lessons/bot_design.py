"""A bot that is built without typing: rules as sieves in order, then rules with weights."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self, TypeAlias

from boxgames_core.core.position import AnyPosition
from boxgames_core.lessons.bot_source import standing_alone
from boxgames_core.players.bots import Bot

Rule: TypeAlias = Callable[[Any, Any], Any]
"""`rule(view, move)` gives a move its mark: a number, or True or False."""

Sieve: TypeAlias = Callable[..., Any]
"""`sieve(view, moves, rules)` gives the moves that get through each rule in turn."""

HEAVIEST = 9
_OUR_NAMES = ("bot", "weighed", "view", "move", "moves", "rng", "GAME")


@dataclass(frozen=True)
class Design:
    """One game's bot. `rules` are all there are, by label; the rest names their functions."""

    game: str
    start: AnyPosition
    rules: tuple[tuple[str, Rule], ...]
    sieve: Sieve
    sieves: tuple[str, ...] = ()
    weights: tuple[tuple[str, int], ...] = ()

    @classmethod
    def blank(cls, game: str, start: AnyPosition, rules: Mapping[str, Rule], sieve: Sieve) -> Self:
        """A bot that moves at random."""
        taken = set(_OUR_NAMES)
        for function in (sieve, *rules.values()):
            name = getattr(function, "__name__", "")
            if not name.isidentifier():
                raise TypeError(f"A rule is a function made with def, not {function!r:.80}.")
            if name in taken:
                raise ValueError(f"The name {name} is taken. Give that rule's function another.")
            taken.add(name)
        return cls(game, start, tuple(rules.items()), sieve)

    @cached_property
    def labels(self) -> dict[str, str]:
        return {rule.__name__: label for label, rule in self.rules}

    @cached_property
    def functions(self) -> dict[str, Rule]:
        return {rule.__name__: rule for _, rule in self.rules}

    def weight(self, rule: str) -> int:
        return dict(self.weights).get(rule, 0)

    def after(self, action: str, rule: str) -> Self:
        """After a button beside a rule was pressed. One that cannot apply changes nothing."""
        sieves, weights = list(self.sieves), dict(self.weights)
        if rule in sieves and action in ("remove", "up", "down"):
            place = sieves.index(rule)
            del sieves[place]
            if action != "remove":
                sieves.insert(max(place - 1, 0) if action == "up" else place + 1, rule)
        elif rule in sieves or rule not in self.labels:
            return self
        elif action == "add":
            sieves.append(rule)
            weights[rule] = 0
        elif action in ("less", "more"):
            weight = self.weight(rule) + (1 if action == "more" else -1)
            weights[rule] = max(-HEAVIEST, min(weight, HEAVIEST))
        weighed = tuple((each, weights[each]) for each in self.labels if weights.get(each))
        return replace(self, sieves=tuple(sieves), weights=weighed)

    @property
    def name(self) -> str:
        """Such as "Win → 2·Centre − Corner". It is empty without rules."""
        total = self._sum(lambda rule, size: f"{size}·{self.labels[rule]}", minus="−")
        return " → ".join(filter(None, [*(self.labels[rule] for rule in self.sieves), total]))

    def python(self) -> str:
        """The bot's own lines, without the functions that they call."""
        order, weighed = list(self.sieves), ""
        if self.weights:
            order.append("weighed")
            total = self._sum(lambda rule, size: f"{size} * {rule}(view, move)", gap="\n        ")
            total = f"(\n        {total}\n    )" if len(self.weights) > 1 else total
            weighed = f"def weighed(view, move):\n    return {total}\n\n\n"
        return (
            f"{weighed}def bot(view, moves, rng):\n"
            f"    rules = [{', '.join(order)}]\n"
            f"    moves = {self.sieve.__name__}(view, moves, rules)\n"
            "    return rng.choice(moves)\n"
        )

    def _sum(self, term: Callable[[str, int], str], minus: str = "-", gap: str = " ") -> str:
        signed = [f"{'+' if w > 0 else minus} {term(rule, abs(w))}" for rule, w in self.weights]
        total = gap.join(signed).removeprefix("+ ")
        return minus + total[2:] if total.startswith(minus) else total

    @cached_property
    def bot(self) -> Bot:
        """Made by running `python()`, which holds nothing but our names and small integers."""
        names: dict[str, Any] = {**self.functions, self.sieve.__name__: self.sieve}
        exec(compile(self.python(), "<bot>", "exec"), names)
        made: Bot = names["bot"]
        return made

    def file(self, docstring: str) -> str:
        """A file for `boxgames tournament`. Raises NoSource."""
        used = [self.functions[rule] for rule in (*self.sieves, *dict(self.weights))]
        imports, definitions = standing_alone([self.sieve, *used])
        head = filter(None, [f'"""{docstring}"""', imports, f'GAME = "{self.start.game}"'])
        return "\n\n\n".join(["\n\n".join(head), definitions, self.python()])
