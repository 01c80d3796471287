"""A Jupyter Server extension, so that a saved lesson reopens with its pictures.

A saved widget names a model in a kernel that is gone by then, and JupyterLab would show "model not
found" in place of the still that lies beside it. Installing the package switches this on.
"""

from typing import Any

_VIEW = "application/vnd.jupyter.widget-view+json"


def keep_stills(model: dict[str, Any], **_: object) -> None:
    """Notebooks that do not use the box, or that save their widgets' state, stay as they are."""
    if model.get("type") != "notebook" or not (notebook := model.get("content")):
        return
    cells = [cell for cell in notebook.get("cells", ()) if cell.get("cell_type") == "code"]
    is_ours = any("boxgames_core" in "".join(cell.get("source", "")) for cell in cells)
    if is_ours and "widgets" not in notebook.get("metadata", {}):
        for output in (output for cell in cells for output in cell.get("outputs", ())):
            output.get("data", {}).pop(_VIEW, None)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_stills)
