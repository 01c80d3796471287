import json
import re
from unittest.mock import Mock

from nbformat import v4, writes

from boxgames_core.server import cells
from tests.serving import awaited, write_notebook


def shown(folder, *made):
    return cells.markup(v4.new_notebook(cells=list(made)), folder)


def test_outputs_stay_text(tmp_path):
    hostile = "</script><img src=x onerror=alert(1)>"
    outputs = [
        v4.new_output("stream", text=hostile),
        v4.new_output("display_data", {"text/plain": hostile}),
    ]
    html = shown(tmp_path, v4.new_code_cell("source", outputs=outputs))
    assert "<img" not in html
    assert "source" not in html
    assert json.loads(re.search(r'json">(.*)</script>', html)[1])["data"]["text/plain"] == hostile


def test_pictures_are_inlined_and_links_lead_to_lessons(tmp_path):
    (tmp_path / "my board.png").write_bytes(b"PNG")
    (tmp_path / "marks.txt").write_bytes(b"marks")
    text = (
        "# Top\n![](my%20board.png) ![](marks.txt) "
        "[a](next.ipynb#top) [b](../de/next.ipynb) $a_1 * b_1$"
    )
    html = shown(tmp_path, v4.new_markdown_cell(text))
    assert re.findall(r'(?:src|href)="(.*?)"', html) == [
        *("data:image/png;base64,UE5H", "marks.txt", "next#top", "../../de/lesson/next"),
    ]
    assert "<msub>" in html


def test_saved_outputs_and_cells_for_jupyterlab_are_left_out(tmp_path):
    old = v4.new_code_cell("1", outputs=[v4.new_output("stream", text="stale")])
    exercise = v4.new_markdown_cell("Write a function", metadata={"tags": ["lab-only"]})
    path = tmp_path / "a.ipynb"
    path.write_text(writes(v4.new_notebook(cells=[old, exercise])), "utf-8-sig", newline="\r\n")
    assert cells.markup(cells.read(path), tmp_path) == ""


def test_a_busy_machine_has_a_minute_to_deliver_a_cells_output(tmp_path, monkeypatch):
    async def client(executor):
        patience.append(executor.iopub_timeout)
        executor.kc = Mock()
        return executor.kc

    patience = []
    monkeypatch.setattr(cells.VoilaExecutor, "async_start_new_kernel_client", client)
    awaited(cells.run(write_notebook(tmp_path / "a.ipynb", "# Text"), None))
    assert patience == [60]
