"""Voilà, configured for a class. It takes seconds to import, so the server starts without it.

Its file tree, file server and contents API get no address. Nor does its page handler, which starts
a kernel for every GET: the pool calls the renderer behind that handler instead.
"""

import logging
import sys
from pathlib import Path
from typing import Any

import nbformat
import zmq
from jupyterlab_server.config import get_federated_extensions
from traitlets.config import Config
from voila.app import Voila
from voila.configuration import VoilaConfiguration
from voila.notebook_renderer import NotebookRenderer
from voila.utils import get_page_config

from boxgames_core.server.notebooks import channel, launch, stills
from boxgames_core.server.notebooks.assets import Assets
from boxgames_core.server.notebooks.page import TEMPLATE, Page
from boxgames_core.server.replies import TICKET

log = logging.getLogger("boxgames")


def configuration(folder: str) -> Config:
    config = Config()
    config.VoilaConfiguration.template = "base"  # Ours, in TEMPLATE, builds on it.
    config.VoilaConfiguration.show_tracebacks = True  # To our template, which only reports them.
    config.VoilaConfiguration.kernel_spec_manager_class = launch.ThisPython
    config.VoilaConfiguration.multi_kernel_manager_class = launch.Kernels
    config.VoilaExporter.default_preprocessors = []  # We use none, and each validates all cells.
    config.VoilaExecutor.timeout = 600
    config.VoilaExecutor.iopub_timeout = 60  # With the usual four, a busy machine drops outputs.
    config.Voila.identity_provider_class = channel.Anybody
    config.Voila.kernel_websocket_connection_class = channel.Connection
    config.MultiKernelManager.kernel_manager_class = f"{launch.__name__}.Kernel"
    config.AsyncKernelManager.client_factory = launch.Client
    config.MappingKernelManager.allow_tracebacks = False
    config.ZMQChannelsWebsocketConnection.limit_rate = False
    if sys.platform != "win32" and len(folder) < 45:  # A socket's path must be short.
        config.KernelManager.transport = "ipc"  # Private, and no two can race for a port.
    return config


class Publisher:
    def __init__(self, base: str, folder: str) -> None:
        """The kernels' connection files go into `folder`."""
        logging.getLogger("traitlets").setLevel(logging.CRITICAL)  # See `_report`.
        self._voila = voila = Voila(
            config=configuration(folder),
            log_level=logging.ERROR,
            base_url=base,
            connection_dir=folder,
        )
        extras = voila.voila_configuration = VoilaConfiguration(parent=voila)
        extensions = get_federated_extensions(voila.labextensions_path)
        extras.extension_allowlist = [  # Pupils need not download JupyterLab's other extensions.
            name
            for name, about in extensions.items()
            if "widget" in name or "@jupyter-widgets/base" in about.get("dependencies", ())
        ]
        voila.setup_template_dirs()
        self.settings: dict[str, Any] = voila.init_settings()
        self.kernels = voila.kernel_manager
        self.kernels.context.set(zmq.MAX_SOCKETS, 16384)

        config = get_page_config(base, self.settings, voila.log, extras)
        names = [extension["name"] for extension in config["federated_extensions"]]
        self.assets = Assets(
            voila=next(path for path in voila.static_paths if Path(path, "voila.js").exists()),
            light=f"{voila.themes_dir}/@jupyterlab/theme-light-extension",
            dark=f"{voila.themes_dir}/@jupyterlab/theme-dark-extension",
            **{f"lab/{name}": extensions[name]["ext_path"] for name in names},
        )
        static = f"{base}static/{self.assets.edition}"
        addresses = {"fullStaticUrl": f"{static}/voila", "fullLabextensionsUrl": f"{static}/lab"}
        self.front_end: dict[str, Any] = {
            "config": config | addresses | {"jupyterLabTheme": extras.theme},
            "styles": {
                f"{static}/light/index.css": "all",
                f"{static}/dark/index.css": "screen and (prefers-color-scheme: dark)",
            },
        }
        self.routes = [(f"api/kernels/{TICKET}/channels", channel.Channel)]

    def original(self) -> launch.Original | None:
        """None on a system where kernels cannot be copied."""
        return launch.Original() if launch.FORKS else None

    async def render(self, page: Page, kernel_id: str) -> tuple[str, bool]:
        """Run the notebook in this kernel. Gives its HTML, and whether it stopped at an error."""
        errors = []

        def report(cell: int, error: Any) -> None:
            errors.append(error)
            _report(page, cell, error)

        renderer = _Renderer(
            notebook_path=str(page.file),
            template_paths=[str(TEMPLATE), *self._voila.template_paths],
            voila_configuration=self._voila.voila_configuration,
            traitlet_config=self._voila.config,
            base_url=self._voila.base_url,
            page_config=self.front_end["config"],
        )
        renderer.page = page
        await renderer.initialize()
        renderer.resources |= {"page": page, "report": report}
        renderer.resources |= {"is_guess": stills.is_guess, "plain": stills.plain}
        try:
            kernel = self.kernels.get_kernel(kernel_id)
            return str(await renderer.generate_content_str(kernel_id, kernel)), bool(errors)
        finally:  # Voilà closes them only if it gets to the end.
            if hasattr(renderer, "executor") and renderer.executor.kc:
                renderer.executor.kc.stop_channels()


class _Renderer(NotebookRenderer):  # type: ignore[misc]
    page: Page

    async def load_notebook(self, path: str) -> Any:
        """Of the file, only the cells count: it can choose neither its kernel nor its template."""
        about = {"kernelspec": {"name": "python3", "language": "python"}}
        notebook = {"nbformat": 4, "nbformat_minor": 4, "metadata": about}
        return nbformat.from_dict(notebook | {"cells": self.page.cells()})  # type: ignore[no-untyped-call]


def _report(page: Page, cell: int, error: Any) -> None:
    """The template calls this for each error. Voilà's own report would not name the notebook."""
    if error["ename"] == "DeadKernelError":  # Or the run was cancelled. Voilà would go on.
        raise RuntimeError(f"The kernel died in cell {cell}.")
    log.error("%s, cell %d: %s", page.file, cell, channel.plain(error["traceback"]))
