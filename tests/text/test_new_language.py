"""A copy of the box with one more language folder, of which very little is translated."""

import shutil

from tests.installing import ROOT, run_python

WORDS = """
msgid "language.name"
msgstr "Esperanto"

msgid "table.your_turn"
msgstr "Via vico"

msgid "table.undo"
msgstr ""

msgid "ttt.place.refusal"
msgstr "{kampo} estas okupita."
"""

SCRIPT = """
from boxgames_core.site import Site
from tests.driving import Visit

site = Site()
assert all(site.get(path).body for path in site.paths() if path.startswith("eo"))
assert b"Come and play!" in site.get("eo").body and b">Esperanto<" in site.get("de").body

visit = Visit("eo/play/tictactoe").tap("5", "5")
assert "Via vico" in visit.state["html"] and ">Undo<" in visit.state["html"]
assert "field 5" in visit.note.lower(), visit.note
assert visit.press("language").state["language"] == "en"
assert visit.press("menu", "language=eo").state["address"].endswith("/eo/play/tictactoe")
assert Visit("eo/learn/upturn").page.state == "active"
"""


def test_what_is_missing_empty_or_spoilt_is_said_in_english(tmp_path):
    shutil.copytree(ROOT / "boxgames_core", tmp_path / "boxgames_core", ignore=lambda *_: ["eo"])
    (folder := tmp_path / "boxgames_core" / "text" / "eo").mkdir()
    (folder / "common.po").write_text(WORDS, encoding="utf-8")
    assert run_python(SCRIPT, tmp_path) == ("", "")
