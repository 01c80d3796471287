"""A pupil's kernel: IPython's, without what only an editor needs."""

import logging
import os
import sys

ENVIRONMENT = {
    # Kernels and thinkers with a thread for each core would only get in each other's way.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
    "MALLOC_ARENA_MAX": "2",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
}


def leave_out_editor_tools() -> None:
    """IPython works without its debugger and its completer if they fail to import."""
    for name in ("debugpy", "jedi"):
        sys.modules.setdefault(name, None)  # type: ignore[arg-type]


def run(connection_file: str, *options: str) -> None:
    leave_out_editor_tools()
    from ipykernel.kernelapp import IPKernelApp

    logging.getLogger("Comm").setLevel(logging.ERROR)  # It warns each time a page has loaded.
    IPKernelApp.launch_instance(
        [
            f"--IPKernelApp.connection_file={connection_file}",
            "--IPKernelApp.log_level=ERROR",
            "--IPKernelApp.extra_extensions=ipywidgets",
            "--HistoryManager.enabled=False",
            *options,
        ]
    )


def run_forked(connection_file: str, folder: str) -> None:
    """Become a kernel, after a fork from the process that imported `preload`."""
    import multiprocessing
    import threading

    def end_with_server() -> None:
        if server := multiprocessing.parent_process():
            server.join()
        os._exit(0)

    if sys.platform != "win32":
        os.setsid()  # Ctrl-C is for the server, which then ends its kernels.
    os.chdir(folder)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed()  # Or the whole class would draw the same numbers.
    threading.Thread(target=end_with_server, daemon=True).start()
    run(connection_file, f"--IPKernelApp.parent_handle={os.getppid()}")


if __name__ == "__main__":
    run(sys.argv[1])
