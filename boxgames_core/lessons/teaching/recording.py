"""Takes down what each cell of a running notebook shows."""

import sys
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cache, wraps
from time import monotonic
from typing import Any

from ipywidgets import Output, widget_serialization

VIEW = "application/vnd.jupyter.widget-view+json"
PRINTED = "application/vnd.boxgames.printed"
_MOST_PRINTED = 20_000


@dataclass
class Shown:
    bundle: dict[str, Any]
    """By media type."""
    thing: object = None
    """What the bundle was made of, where that is known."""
    display_id: str | None = None
    is_sent: bool = False
    """Whether the cell has sent it to the class, and not shown it."""


@dataclass(eq=False)
class Run:
    """One run of a cell."""

    code: str
    shown: list[Shown] = field(default_factory=list)
    error: BaseException | None = None
    names: dict[str, Any] = field(default_factory=dict)
    """The notebook's as they were before it, if it has ended and may have read any results."""


class Recording:
    """Changes nothing in what the shell shows."""

    def __init__(self, shell: Any) -> None:
        self.runs: dict[str, Run] = {}
        """The last of each cell, by its ID or else by its code. The oldest is first."""
        self.count = 0
        self.since = monotonic()
        """When a cell last began or ended."""
        self.fills_outputs = False
        """Whether to do a browser's job of putting into an `Output` widget what it captures."""
        self._shell, self._run, self._key = shell, Run(""), ""
        self._thread: threading.Thread | None = None
        self._depth = 0
        self._names: dict[str, Any] = {}
        self._formatted: tuple[object, object] = None, None
        self._capturing: dict[int, list[Output]] = {}
        self._watch(shell)
        if code := self._request().get("content", {}).get("code"):
            self._begin(code)

    @property
    def is_busy(self) -> bool:
        return self._thread is not None

    def _watch(self, shell: Any) -> None:
        shell.events.register("pre_run_cell", lambda cell: self._begin(cell.raw_cell))
        shell.events.register("post_run_cell", self._end)
        _after(shell.display_formatter, "format", self._note_thing)
        _after(shell.display_pub, "publish", self._take)
        _after(shell.display_pub, "clear_output", self._clear)
        _after(shell.displayhook, "write_format_data", self._take)
        _after(Output, "__enter__", lambda _, output: self._outputs().append(output))
        _after(Output, "__exit__", lambda *_: self._outputs() and self._outputs().pop())

    def _request(self) -> dict[str, Any]:
        request: dict[str, Any] = getattr(self._shell, "get_parent", dict)()
        return request

    def _begin(self, code: str) -> None:
        if self._thread:  # A magic such as %%capture runs a cell within the cell.
            self._depth += 1
            return
        self._key = self._request().get("metadata", {}).get("cellId") or code
        self._run, self._thread, self._depth = Run(code), threading.current_thread(), 0
        self._names = dict(self._shell.user_ns) if ".results" in code else {}
        self.since = monotonic()
        if not self.fills_outputs:
            sys.stdout = Tee(sys.stdout, self.printed)

    def _end(self, result: Any) -> None:
        if not self._thread:
            return
        if self._depth:
            self._depth -= 1
            return
        if isinstance(sys.stdout, Tee) and not self.fills_outputs:
            sys.stdout = sys.stdout.stream
        self._run.error = result and (result.error_before_exec or result.error_in_exec)
        self._run.names = self._names
        others = {key: run for key, run in self.runs.items() if key != self._key}
        self.runs = others | {self._key: self._run}
        self._thread, self.since, self._formatted = None, monotonic(), (None, None)
        self.count += 1

    def add(self, shown: Shown) -> None:
        self._run.shown.append(shown)

    def with_the_running(self) -> dict[str, Run]:
        """`runs`, with what a cell has shown that still runs for the first time."""
        return self.runs if not self._thread else {self._key: self._run} | self.runs

    def _outputs(self) -> list[Output]:
        return self._capturing.setdefault(threading.get_ident(), [])

    def _is_in_cell(self) -> bool:
        return threading.current_thread() is self._thread and not self._outputs()

    def _note_thing(self, result: Any, thing: object, *_: object, **__: object) -> None:
        if self._is_in_cell():
            self._formatted = result[0], thing

    def _take(self, _result: object, data: Mapping[str, Any], *_: object, **more: Any) -> None:
        if self.fills_outputs and self._outputs():
            output = {"output_type": "display_data", "data": dict(data), "metadata": {}}
            self._outputs()[-1].outputs += (output,)
        if not self._is_in_cell():
            return
        thing = self._formatted[1] if data is self._formatted[0] else None
        if VIEW in data:
            thing = widget_serialization["from_json"](f"IPY_MODEL_{data[VIEW]['model_id']}", None)
        shown = Shown(dict(data), thing, (more.get("transient") or {}).get("display_id"))
        if not more.get("update"):
            self._run.shown.append(shown)
            return
        for run in (self._run, *self.runs.values()):
            run.shown = [shown if it.display_id == shown.display_id else it for it in run.shown]

    def _clear(self, *_: object, **__: object) -> None:
        if self.fills_outputs and self._outputs():
            self._outputs()[-1].outputs = ()
        if self._is_in_cell():
            self._run.shown = []

    def printed(self, text: str) -> None:
        if self.fills_outputs and self._outputs():
            self._outputs()[-1].append_stdout(text)
        if not self._is_in_cell():
            return
        shown = self._run.shown
        if not shown or PRINTED not in shown[-1].bundle:
            shown.append(Shown({PRINTED: ""}))
        if len(so_far := shown[-1].bundle[PRINTED]) < _MOST_PRINTED:
            whole = so_far + text
            is_cut = len(whole) >= _MOST_PRINTED
            shown[-1].bundle[PRINTED] = f"{whole[:_MOST_PRINTED]}\n…" if is_cut else whole


@cache
def recording_of(shell: Any) -> Recording:
    """It begins with the first call."""
    return Recording(shell)


class Tee:
    """A stream whose text `hear` gets too."""

    def __init__(self, stream: Any, hear: Callable[[str], None]) -> None:
        self.stream, self._hear = stream, hear

    def write(self, text: str) -> Any:
        written = self.stream.write(text)
        self._hear(text)
        return written

    def __getattr__(self, name: str) -> Any:
        return getattr(self.stream, name)


def _after(owner: object, method: str, hear: Callable[..., object]) -> None:
    """Call `hear` after each call of a method, with its result and its arguments."""
    original = getattr(owner, method)

    @wraps(original)
    def heard(*arguments: Any, **named: Any) -> Any:
        result = original(*arguments, **named)
        hear(result, *arguments, **named)
        return result

    setattr(owner, method, heard)
