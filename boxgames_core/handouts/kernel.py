"""Runs cells in a fresh kernel of this Python, whatever kernels Jupyter knows."""

import json
import os
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory
from time import monotonic
from typing import Any

from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbclient.exceptions import CellTimeoutError, DeadKernelError
from nbclient.util import run_sync
from nbformat import from_dict

from boxgames_core.handouts.asked import Asked
from boxgames_core.sources.source import Cell
from boxgames_core.sources.trouble import HandoutError
from boxgames_core.text import Text

Output = dict[str, Any]

_BACKSTAGE = "__import__('boxgames_core.handouts.backstage').handouts.backstage.Backstage"
_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_OWN_LINE = re.compile(r"Cell In\[(?s:.*?)\n-*> *\d+ +(.*)")
_WATCH = re.compile(r"__backstage__\.watch\(\d+, ([^()]*)\)")
_PATIENCE = 300
_OF_A_SESSION = ("VOILA_", "JPY_", "BOXGAMES_SHARED", "MPLBACKEND")
"""Variables that would make the kernel behave as the one that has started us."""


@dataclass(frozen=True)
class Ran:
    outputs: list[Output]
    seconds: float = 0
    error: str = ""
    """Such as `NameError: name 'x' is not defined`."""
    lines: Sequence[str] = ()
    """The notebook's lines that led to the error."""
    timed_out: bool = False


@dataclass(frozen=True)
class Report:
    languages: list[str]
    lessons: list[str]
    """The names that stand for a `Lesson` in the end."""
    asked: list[Asked]
    """Here, `cell` is the cell's number."""


class Kernel:
    def __init__(self, client: NotebookClient, *, for_sheets: bool) -> None:
        self._client = client
        self._numbers: list[int] = []
        self._backstage(f"{_BACKSTAGE}(get_ipython(), for_sheets={for_sheets});")

    def run(self, cell: Cell, code: str, seconds: int) -> Ran:
        if not code.strip() or "skip-execution" in cell.tags:
            return Ran([])
        self._numbers.append(cell.number)
        start = monotonic()
        try:
            outputs = self._execute(code, seconds, is_cell=True)
        except DeadKernelError:
            raise HandoutError(cell.remark(Text("handouts.kernel.died"))) from None
        except CellTimeoutError:
            self._interrupt(cell, seconds)
            return Ran([], seconds, timed_out=True)
        ran = Ran(outputs, monotonic() - start)
        errors = [output for output in outputs if output["output_type"] == "error"]
        if not errors or "raises-exception" in cell.tags:
            return ran
        error = errors[-1]
        frames = (_COLOUR.sub("", frame) for frame in error["traceback"])
        lines = [_WATCH.sub(r"\1", line[1]) for it in frames if (line := _OWN_LINE.match(it))]
        words = f"{error['ename']}: {error['evalue']}".removesuffix(": ")
        return replace(ran, error=re.sub(r"\(\d+\.py, ", "(", words), lines=lines[-3:])

    def _interrupt(self, cell: Cell, seconds: int) -> None:
        assert isinstance(self._client.km, AsyncKernelManager)
        run_sync(self._client.km.interrupt_kernel)()
        try:
            self._execute("pass", 20)
        except (CellTimeoutError, DeadKernelError):
            text = Text("handouts.kernel.slow", seconds=seconds)
            raise HandoutError(cell.remark(text)) from None

    def _execute(self, code: str, seconds: int = _PATIENCE, is_cell: bool = False) -> list[Output]:
        cell = from_dict({"cell_type": "code", "source": code, "metadata": {}, "outputs": []})  # type: ignore[no-untyped-call]
        self._client.nb.cells.append(cell)
        self._client.timeout = seconds
        self._client.execute_cell(cell, len(self._client.nb.cells) - 1, store_history=is_cell)
        outputs: list[Output] = cell.outputs
        return outputs

    def _backstage(self, code: str) -> list[Output]:
        outputs = self._execute(code)
        for error in (output for output in outputs if output["output_type"] == "error"):
            cause = f"{error['ename']}: {error['evalue']}"
            raise HandoutError(Text("handouts.kernel.broken", cause=cause))
        return outputs

    def report(self) -> Report:
        shown = [each for each in self._backstage("__backstage__.report()") if "data" in each]
        languages, lessons, asked = json.loads(shown[-1]["data"]["text/plain"])
        numbered = [Asked(**each | {"cell": self._numbers[each["cell"]]}) for each in asked]
        return Report(languages, lessons, numbered)


@contextmanager
def started(folder: Path, *, for_sheets: bool) -> Iterator[Kernel]:
    specs = KernelSpecManager(kernel_dirs=[])
    manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=specs)
    client = NotebookClient(
        from_dict({"cells": [], "metadata": {}}),  # type: ignore[no-untyped-call]
        manager,
        allow_errors=True,
        store_widget_state=False,
        record_timing=False,
        shutdown_kernel="immediate",
        startup_timeout=_PATIENCE,
        iopub_timeout=60,
    )
    environment = {
        name: it for name, it in os.environ.items() if not name.startswith(_OF_A_SESSION)
    }
    environment |= {"PYTHONHASHSEED": "0"}
    options = {"cwd": str(folder), "env": environment, "stdout": DEVNULL, "stderr": DEVNULL}
    with TemporaryDirectory() as sockets, ExitStack() as stack:
        # Another kernel may take a free port first. A socket's path has room for 104 bytes.
        if sys.platform != "win32" and len(os.fsencode(sockets)) < 90:
            manager.transport, manager.ip = "ipc", f"{sockets}/kernel"
        try:
            stack.enter_context(client.setup_kernel(cleanup_kc=True, **options))
        except RuntimeError as error:
            raise HandoutError(Text("handouts.kernel.broken", cause=str(error))) from error
        yield Kernel(client, for_sheets=for_sheets)
