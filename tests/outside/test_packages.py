"""Games that come through an entry point. Each test has a Python of its own, to find them anew."""

import re
import shutil

import pytest

from tests.homemade import NIM_CELL
from tests.installing import FIFTH_GAME, ROOT, run_python
from tests.webpages import Parsed

OURS = "upturn backgammon solitaire tictactoe"
LIST = "from boxgames_core.games import GAMES; print(*GAMES)"


def install(folder, name, source=NIM_CELL, point=None, **files):
    """Lay a package out as pip would. Its class is called Nim."""
    info = folder / f"{name}-1.dist-info"
    files = {
        info / "METADATA": f"Name: {name}\nVersion: 1\n",
        info / "entry_points.txt": f"[boxgames.games]\n{point or f'{name} = {name}.rules:Nim'}\n",
        folder / name / "rules.py": source.replace(
            "    sticks:", f'    game = "{name}"\n    sticks:'
        ),
        **{folder / name / path: text for path, text in {"__init__.py": "", **files}.items()},
    }
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")
    return folder


def test_the_fifth_game_keeps_the_contract_and_has_its_own_words(fifth_game):
    script = f"""{LIST}
from boxgames_core import IllegalMove, Record
from boxgames_core.testing import check_game
check_game("chomp")
record = Record.from_text("Boxgames record 1\\nGame: chomp\\nStart: Chomp()\\nMoves:\\nD2\\nEnd")
try:
    record.play("e3")
except IllegalMove as refusal:
    print(refusal.rule, refusal.explain("de"))
"""
    said, warned = run_python(script, fifth_game)
    assert said.startswith(f"{OURS} chomp\nchomp.bite e3 ist schon gegessen.") and not warned


def test_checkouts_on_the_path_need_no_installing(tmp_path):
    assert run_python(LIST, tmp_path, FIFTH_GAME, flags=["-S"]) == (f"{OURS} chomp\n", "")


def test_an_installed_games_jobs_run_in_another_process(fifth_game):
    script = """
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from tests.driving import Visit

class Remote(Visit):
    def run_job(self):
        job = self.box.job()
        self.box.finish(job, job.work and pool.submit(job.work).result())

with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
    visit = Remote("de/play/chomp").press("hint", "hint")
    print(visit.note)
    print(len(visit.press("!e3").table.record.moves), visit.press("menu", "review").page.state)
"""
    said, warned = run_python(script, fifth_game)
    assert "exakt" in said and said.endswith("\n2 paused\n") and not warned


def test_the_site_links_only_to_the_pages_that_a_game_has(fifth_game, tmp_path):
    script = """
from boxgames_core.app.box import first_look
from boxgames_core.site import Site
from tests.driving import Visit
site = Site()
for path in site.paths():
    if path == "en" or path.startswith(("en/rules", "en/guide", "en/teachers")):
        print(site.get(path).body.decode())
assert site.get("en/rules/chomp") and not (site.get("en/guide/chomp") or site.get("en/rules/bare"))
assert first_look("en/learn/bare") and Visit("en/learn/bare").press("menu").can("share")
menu = Visit("en/play/bare").press("menu").page
assert not {"learn", "rules"} & {control.name for control in menu.controls()}
"""
    pages = Parsed(run_python(script, install(tmp_path, "bare"), fifth_game)[0].encode())
    links = {link[3:].partition("#")[0] for link in pages.links if re.search("/chomp|/bare", link)}
    assert links == {"/play/bare", "/play/chomp", "/learn/chomp", "/rules/chomp"}
    assert "Leave the mouldy square" in pages.text and "Nim" in pages.text


def test_broken_packages_are_reported_and_take_no_other_game_down(fifth_game, tmp_path):
    course = "from boxgames_core.authoring import *\nCOURSE = Course([Rule('a.b', 'ruling')])"
    broken = {
        "SyntaxError": {"source": "def"},
        "SystemExit": {"source": "raise SystemExit"},
        "No module named 'absent'": {"board.py": "import absent"},
        "frozen=True": {"source": NIM_CELL.replace("(frozen=True)", "")},
        "subclass of Position": {"source": "Nim = 3"},
        "No catalogue has the sentence 'a.b.title'": {"levels.py": course},
        "is not a catalogue": {"text/en/words.po": 'msgid "a"\nmsgstr "say "hi""'},
        "has that name already": {"point": "upturn = anything:Upturn"},
        "only small letters": {"point": "My Game = anything:Game"},
        "cannot be read": {"point": "no sign of equality"},
    }
    for number, flaws in enumerate(broken.values()):
        install(tmp_path, f"broken{number}", **flaws)
    (tmp_path / "pyproject.toml").write_text('[project.entry-points."boxgames.games"')
    script = f"""{LIST}
from boxgames_core.site import Site
from tests.driving import Visit
assert Site().get("en") and Visit("en/play/upturn").page.state == "active"
assert Visit("en/play/chomp").press("!e3").table.record.length == 2  # the reply may end the game
"""
    said, warned = run_python(script, tmp_path, fifth_game)
    assert said == f"{OURS} chomp\n"
    assert [cause for cause in broken if cause not in warned] == []
    assert "pyproject.toml are left out" in warned


def test_the_contract_finds_a_level_without_a_solution(fifth_game, tmp_path):
    compiled = shutil.ignore_patterns("__pycache__")  # it misses a change within its second
    levels = shutil.copytree(fifth_game, tmp_path / "copy", ignore=compiled) / "chomp/levels.py"
    levels.write_text(levels.read_text().replace("leaves(5, 3, 3)", "leaves(5, 3, 2)"))
    with pytest.raises(AssertionError, match="The level 'bite' must have a solution"):
        run_python("from boxgames_core.testing import *; check_game('chomp')", tmp_path / "copy")


def test_the_static_site_takes_the_games_that_need_no_other_package(fifth_game, tmp_path):
    install(tmp_path, "heavy", "import numpy" + NIM_CELL)
    script = f"""
import zipfile, io
from boxgames_core.export import bundle, guests
code, _ = bundle._our_files()
zipfile.ZipFile(io.BytesIO(bundle.zipped(code | guests.files(code)))).extractall("bundle")
{LIST}
"""
    said, warned = run_python(script, tmp_path, fifth_game)
    assert said == f"{OURS} chomp\n" and "heavy" in warned and "'numpy'" in warned
    script = f"{LIST}; print(GAMES['chomp'].title.say('de'))"
    said, _ = run_python(script, tmp_path / "bundle", flags=["-S", "-E"])
    assert said == f"{OURS} chomp\nSchokobiss\n"


def test_only_the_entry_points_say_where_a_game_is():
    """Lessons are about particular games, and type checkers must see our public classes."""
    package = ROOT / "boxgames_core"
    naming = [
        path.relative_to(package).as_posix()
        for path in package.rglob("*.py")
        if path.parent.relative_to(package).parts[:1] != ("lessons",)
        and package / "games" not in path.parent.parents
        and "boxgames_core.games." in path.read_text(encoding="utf-8")
    ]
    assert naming == ["__init__.py"]
