"""Starts the process that kernels are forked from. It can load while Voilà does."""

import os
import sys

from boxgames_core.core.processes import holding_back_ctrl_c

FORKS = sys.platform == "linux" and os.environ.get("BOXGAMES_FORK") != "0"


def prepare() -> None:
    if FORKS:
        from multiprocessing import forkserver

        forkserver.set_forkserver_preload([f"{__package__}.preload"])
        with holding_back_ctrl_c():
            forkserver.ensure_running()
