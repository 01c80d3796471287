"""A pupil's kernel: IPython's, without what only an editor needs."""

import logging
import sys
from typing import Any

ENVIRONMENT = {
    # Kernels and thinkers with a thread for each core would only get in each other's way.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "2",
    "MALLOC_MMAP_THRESHOLD_": "262144",  # Or a kernel keeps the memory of its last pictures.
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
}


def leave_out_editor_tools() -> None:
    """IPython works without its debugger and its completer if they fail to import."""
    for name in ("debugpy", "jedi"):
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]


def prepared(connection_file: str, *options: str) -> Any:
    """The kernel's application, ready to `start`."""
    leave_out_editor_tools()
    from ipykernel.kernelapp import IPKernelApp

    logging.getLogger("Comm").setLevel(logging.ERROR)  # It warns each time a page has loaded.
    app: Any = IPKernelApp.instance()
    app.initialize(
        [
            f"--IPKernelApp.connection_file={connection_file}",
            "--IPKernelApp.log_level=ERROR",
            "--IPKernelApp.extra_extensions=ipywidgets",
            "--HistoryManager.enabled=False",
            *options,
        ]
    )
    return app


def run_forked(connection_file: str, folder: str, environment: dict[str, str], server: Any) -> None:
    """With a connection to the server, this kernel is an original."""
    from boxgames_core.server.notebooks import forked

    if server:
        forked.run_original(connection_file, folder, environment, server)
    else:
        forked.run(connection_file, folder, environment)


if __name__ == "__main__":
    prepared(sys.argv[1]).start()
