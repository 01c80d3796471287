"""Installs the wheel, then the git URL, into an empty environment, and uses each from elsewhere."""

import os
import random
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT))

from boxgames_core.games import GAMES  # noqa: E402
from tests.player import Player, taps_for_a_move  # noqa: E402
from tests.serving import Lab, Server, fetch  # noqa: E402
from tests.visitor import Visitor  # noqa: E402

ASK_THE_TABLES = """
import sys, boxgames_core as box
assert box.__file__.startswith(sys.prefix), box.__file__
assert box.advise(box.Solitaire())[0].value == 1
assert box.advise(box.Backgammon.arrange({6: 1}, {1: 1}))
assert box.advise(box.Backgammon().play("3-1"))
"""


def run(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def check_contents(wheel):
    tracked = run("git", "-C", ROOT, "ls-files", "-z", "boxgames_core", "notebooks").split("\0")
    wanted = {f"boxgames_core/{name.removeprefix('boxgames_core/')}" for name in tracked if name}
    with zipfile.ZipFile(wheel) as archive:
        assert not (lacking := wanted - set(archive.namelist())), lacking


def use(programs, folder):
    run(programs / "python", "-c", ASK_THE_TABLES)
    boxgames = [programs / "boxgames"]
    with Server(boxgames=boxgames) as server:
        assert b"/de/play/upturn" in fetch(server.url + "de/").body
        for game in GAMES:
            with Player(server.url, f"de/play/{game}") as player:
                player.hello(pace="fast")
                player.settle()
                before = player.page["save"]["text"]
                player.tap(*taps_for_a_move(before, random.Random(1)))
                assert player.page["save"]["text"] != before
        for notebook in ("box", "de/lesson/tictactoe-tree"):
            with Visitor(server.url, notebook) as visitor:
                assert visitor.widgets and 'class="bx-failed"' not in visitor.html, server.output
    with Lab(folder, boxgames=boxgames) as lab:
        address = f"{lab.url}api/contents/de/tictactoe-tree.ipynb?token={lab.TOKEN}"
        assert fetch(address).status == 200


def main():
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        run(sys.executable, "-m", "build", "--wheel", "--outdir", "dist", ROOT)
        [wheel] = Path("dist").glob("*.whl")
        check_contents(wheel)
        run(sys.executable, "-m", "venv", "environment")
        programs = Path(scratch, "environment", "Scripts" if os.name == "nt" else "bin")
        pip = (programs / "python", "-m", "pip", "--quiet", "--disable-pip-version-check")
        for name, source in (("wheel", wheel), ("git URL", f"git+{ROOT.as_uri()}")):
            run(*pip, "install", "--constraint", ROOT / "requirements/play.txt", source)
            use(programs, Path(scratch, name))
            run(*pip, "uninstall", "--yes", "boxgames")
            print(f"Installed from the {name}: serve and lab work.")
        os.chdir(ROOT)


if __name__ == "__main__":
    main()
