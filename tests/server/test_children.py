"""Everything starts from a Python that ignores the .pth file, which is imitated by having none."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from websockets.sync.client import connect

import run
from boxgames_core.server import children, proxy
from boxgames_core.table.saved import read_table
from tests.player import Player
from tests.serving import Lab, Server, fetch
from tests.visitor import Visitor


@pytest.fixture
def python(tmp_path, monkeypatch):
    """It has all our packages, but no idea where the box is."""
    folder = tmp_path / "environment"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    packages = Path(sysconfig.get_path("purelib", "venv", {"base": str(folder)}))
    (packages / "others.pth").write_text(sysconfig.get_path("purelib"))
    monkeypatch.setenv("JUPYTER_PATH", str(Path(sys.prefix, "share/jupyter")))
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.chdir(tmp_path)
    python = folder / run.PYTHON.relative_to(run.VENV)
    assert subprocess.run([python, "-c", "import boxgames_core"], capture_output=True).returncode
    return python


@pytest.fixture
def boxgames(python):
    """The command, where it has found the package but its children would not."""
    start = f"sys.path.append({str(run.ROOT)!r}); from boxgames_core.cli import main; main()"
    return [python, "-c", f"import sys; {start}"]


@pytest.mark.parametrize("fork", ["0", "1"])
def test_a_lessons_kernel_finds_the_package(boxgames, fork):
    with (
        Server("--pupils=0", boxgames=boxgames, env={"BOXGAMES_FORK": fork}) as server,
        Visitor(server.url, "en/lesson/tictactoe-rules") as visitor,
    ):
        assert visitor.widgets and 'class="bx-failed"' not in visitor.html


def test_the_computer_opponent_finds_the_package(boxgames):
    with (
        Server("--pupils=0", boxgames=boxgames) as server,
        Player(server.url, "en/play/tictactoe") as player,
    ):
        player.hello(pace="fast")
        player.tap("5")
        assert player.settle() == "active"
        assert len(read_table(player.page["save"]["text"]).record.moves) == 2


def test_a_kernel_in_jupyterlab_finds_the_package(boxgames, tmp_path):
    request = {
        "header": {"msg_id": "1", "msg_type": "execute_request", "session": "1", "version": "5.3"},
        "content": {"code": "import boxgames_core", "silent": False},
        **{"parent_header": {}, "metadata": {}, "channel": "shell"},
    }
    with Lab(tmp_path / "mine", boxgames=boxgames) as lab:
        kernel = json.loads(fetch(f"{lab.url}api/kernels?token={lab.TOKEN}", b"{}").body)["id"]
        address = f"ws{lab.url[4:]}api/kernels/{kernel}/channels?token={lab.TOKEN}"
        with connect(address, proxy=None, open_timeout=90) as channels:
            channels.send(json.dumps(request))
            while (reply := json.loads(channels.recv(90)))["msg_type"] != "execute_reply":
                pass
    assert reply["content"]["status"] == "ok", reply


def test_the_proxys_server_finds_the_package(python):
    added = {name: value.format() for name, value in proxy.launcher()["environment"].items()}
    subprocess.run([python, "-m", "boxgames_core", "--version"], env=os.environ | added, check=True)


def test_run_py_and_its_workers_find_the_package_from_another_folder(python, tmp_path):
    start = (
        f"import runpy, sys; run = runpy.run_path({run.__file__!r})['main'].__globals__;"
        "run.update(PYTHON=sys.executable, install=len); run['main'](sys.argv[1:])"
    )
    shutil.copy(run.ROOT / "boxgames_core/players/tournament/starter/en.py.txt", "mine.py")
    command = [python, "-c", start, "tournament", ".", "--games=2", "--jobs=1", "--language=en"]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert "bots.eager" in printed and "mine" in printed


def test_the_users_own_path_is_kept(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(["mine", str(run.ROOT)]))
    assert children.environment()["PYTHONPATH"].split(os.pathsep) == [str(run.ROOT), "mine"]


def test_site_packages_stays_behind_the_standard_library(monkeypatch):
    monkeypatch.setattr(children, "_ROOT", Path(sysconfig.get_path("purelib")).resolve())
    assert children.environment() == {}
