"""Imported once by the process that kernels are forked from, so that all share these modules."""

import gc
from contextlib import suppress
from importlib import import_module

from boxgames_core.core.processes import ignore_ctrl_c
from boxgames_core.games import GAMES
from boxgames_core.server.notebooks.kernel import leave_out_editor_tools
from boxgames_core.text import LANGUAGES
from boxgames_core.text.catalogue import catalogue

_PARTS = ("board", "advice", "levels", "figures")
_MODULES = (
    "ipykernel.kernelapp",
    "ipykernel.debugger",
    f"{__package__}.forked",
    "anywidget",
    "mistune.plugins.table",
    "matplotlib.pyplot",
    "matplotlib.backends.backend_agg",
    "PIL.PngImagePlugin",
    "boxgames_core.lessons",
    "boxgames_core.widgets.board",
    *(f"{game.package}.{part}" for game in GAMES.values() for part in _PARTS),
)

ignore_ctrl_c()  # It is for the server, with which this ends.
leave_out_editor_tools()
for _name in _MODULES:
    with suppress(Exception):  # The notebook that needs the module will report what is wrong.
        import_module(_name)
for _language in LANGUAGES:
    catalogue(_language)
gc.freeze()  # Or each kernel's garbage collector would write to the shared pages and copy them.
