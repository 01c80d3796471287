"""Runs inside a notebook's kernel, and takes down what its lessons are asked."""

import builtins
import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from functools import wraps
from inspect import signature
from typing import Any

from IPython.display import publish_display_data

from boxgames_core.core.course import Diagram
from boxgames_core.core.position import Position
from boxgames_core.handouts.asked import Asked
from boxgames_core.lessons import Lesson, checking, sealing
from boxgames_core.lessons.stills import Boards


class Backstage:
    def __init__(self, shell: Any, *, for_sheets: bool) -> None:
        self._shell, self._cell = shell, -1
        self._call: int | None = None
        self._languages: list[str] = []
        self._asked: list[Asked] = []
        shell.events.register("pre_run_cell", self._count)
        self._note_languages()
        for method in ("ask", "check"):
            setattr(Lesson, method, self._taking_down(getattr(Lesson, method)))
        for kind in (Boards, Position, Diagram) if for_sheets else ():
            shell.display_formatter.mimebundle_formatter.for_type(kind, self._printable)
        vars(builtins)["__backstage__"] = self

    def _count(self, cell: Any) -> None:
        self._cell += bool(cell.store_history)

    def _note_languages(self) -> None:
        original = Lesson.__init__

        @wraps(original)
        def noting(lesson: Lesson, *arguments: Any, **named: Any) -> None:
            original(lesson, *arguments, **named)
            self._languages.append(lesson.language)

        Lesson.__init__ = noting  # type: ignore[method-assign, assignment]

    def _printable(self, shown: Any) -> dict[str, str]:
        """Each board as a picture of its own, so that a row of them can wrap."""
        language = next(iter(self._languages), "en")
        boards = shown if isinstance(shown, Boards) else Boards(language, [shown])
        return {"text/html": str(boards.html())}

    def watch(self, call: int, function: Any) -> Any:
        if not isinstance(getattr(function, "__self__", None), Lesson):
            return function

        def watched(*arguments: Any, **named: Any) -> Any:
            self._call = call
            return function(*arguments, **named)

        return watched

    def _taking_down(self, method: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(method)
        def taking_down(*arguments: Any, **named: Any) -> Any:
            call, self._call = self._call, None
            if call is None and sys._getframe(1).f_globals is not self._shell.user_ns:
                return method(*arguments, **named)
            given = signature(method).bind(*arguments, **named).arguments
            for name in {"cases", "expected"} & given.keys():
                if hasattr(given[name], "__next__"):  # It can be read only once.
                    given[name] = list(given[name])
            self._take_down(call, given, result := method(**given))
            return result

        return taking_down

    def _take_down(self, call: int | None, given: dict[str, Any], result: Any) -> None:
        is_check = "cases" in given
        answer, why = given["expected" if is_check else "answer"], given.get("why", "")
        question = checking.question(given["cases"]) if is_check else given["question"]
        right = sealing.solution(
            answer, why, question, checking.exact_results if is_check else None
        )
        asked = Asked(
            self._cell,
            call,
            list(sealing.marks(question)),
            *right,
            came_sealed=sealing.is_sealed(answer) or isinstance(answer, sealing.Computed),
            is_passed=is_check and result.startswith("✓"),
            solution="" if is_check else result.solution(),
        )
        self._asked.append(asked)

    def report(self) -> None:
        lessons = [name for name, it in self._shell.user_ns.items() if isinstance(it, Lesson)]
        report = [self._languages, lessons, [asdict(asked) for asked in self._asked]]
        publish_display_data({"text/plain": json.dumps(report)})  # type: ignore[no-untyped-call]
