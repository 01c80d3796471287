"""An IPython shell that runs a notebook without a kernel's sockets, for a `Recording` to hear."""

import io
import os
import sys
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from boxgames_core.lessons.teaching.recording import Recording, Tee, recording_of


class _QuietHook(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, *_: Any, **__: Any) -> None:
        pass


class _QuietPublisher(DisplayPublisher):
    def publish(self, *_: Any, **__: Any) -> None:
        pass

    def clear_output(self, *_: Any, **__: Any) -> None:
        pass


class _Nowhere(io.TextIOBase):
    encoding = "utf-8"

    def write(self, text: str) -> int:
        return len(text)


class Shell(InteractiveShell):
    parent_header: dict[str, Any] = {}  # noqa: RUF012
    """As in a kernel, where cards and boards tell their cell by it."""

    def get_parent(self) -> dict[str, Any]:
        return self.parent_header

    def run(self, code: str, cell: str) -> None:
        about = {"content": {"code": code}, "metadata": {"cellId": cell}}
        self.parent_header = about | {"header": {"msg_id": cell}}
        self.run_cell(code, store_history=True)  # type: ignore[no-untyped-call]

    def enable_gui(self, gui: object = None) -> None:
        pass

    def enable_matplotlib(self, gui: str | None = None) -> Any:
        """Whatever `%matplotlib` asks for, a tablet gets a picture."""
        return super().enable_matplotlib("inline")  # type: ignore[no-untyped-call]

    def showtraceback(self, *_: Any, **__: Any) -> None:
        pass

    def showsyntaxerror(self, *_: Any, **__: Any) -> None:
        pass

    def ask_exit(self) -> None:
        pass


def started() -> tuple[Shell, Recording]:
    """It takes over the process's `sys.stdout`."""
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    sys.path.insert(0, "")
    config = Config(HistoryManager={"enabled": False}, InlineBackend={"figure_formats": {"retina"}})
    shell = Shell.instance(
        config=config,
        displayhook_class=_QuietHook,
        display_pub_class=_QuietPublisher,
        separate_in="",
    )
    recording = recording_of(shell)
    recording.fills_outputs = True
    sys.stdout = Tee(_Nowhere(), recording.printed)
    return shell, recording
