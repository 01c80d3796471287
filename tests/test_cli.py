import re
import shlex
import socket
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from boxgames_core import cli


@pytest.fixture
def settings_of(monkeypatch):
    def parse(*arguments):
        seen = []
        monkeypatch.setattr("boxgames_core.server.app.serve", seen.append)
        assert cli.main(["serve", *arguments]) == 0
        return seen[0]

    return parse


def test_the_server_starts_without_building_a_grammar():
    code = (
        "import sys, boxgames_core.cli as cli; cli.main(['serve', '--lesson', 'none']);"
        "import boxgames_core.server.notebooks.publisher;"
        "assert 'jsonschema' in sys.modules and 'lark' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_it_listens_on_loopback_unless_told_otherwise(settings_of):
    assert settings_of().host == "127.0.0.1"


@pytest.mark.parametrize("typed", ["games", "/games", "games/", " //games// "])
def test_the_base_url_needs_no_slashes(settings_of, typed):
    assert settings_of("--base-url", typed).base == "/games/"


def test_the_limit_grows_with_the_class(settings_of):
    assert settings_of("--pupils", "90").limit == 180


@pytest.mark.parametrize(
    "wrong",
    [
        *("--port=70000", "--pupils=-1", "--pupils=many", "--limit=0", "--base-url=http://a/b"),
        *("--base-url=/../", "--imprint=javascript:alert(1)", "--notebooks=nowhere", "--colour"),
    ],
)
def test_a_wrong_option_is_named(wrong, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["serve", wrong])
    assert wrong.partition("=")[0] in capsys.readouterr().err.splitlines()[-1]


def test_a_busy_port_gets_advice_in_the_users_language(capsys, monkeypatch):
    monkeypatch.setenv("LC_ALL", "de_AT.UTF-8")
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        assert cli.main(["serve", "--port", str(port)]) == 1
    assert f"Port {port} ist belegt" in capsys.readouterr().err


def test_an_unknown_lesson_lists_the_known_ones(capsys):
    assert cli.main(["serve", "--lesson", "chess", "--language", "en"]) == 1
    assert "tictactoe-tree" in capsys.readouterr().err


@pytest.mark.parametrize("command", cli._HANDED_ON)
def test_other_commands_get_their_own_arguments(command, monkeypatch):
    monkeypatch.setattr(f"{cli._HANDED_ON[command][0]}.main", len)
    assert cli.main([command, "folder", "--help", "--port"]) == 3


def test_windows_console_is_told_to_read_colour_codes(monkeypatch):
    told = []
    colorama = SimpleNamespace(just_fix_windows_console=lambda: told.append(True))
    monkeypatch.setitem(sys.modules, "colorama", colorama)
    monkeypatch.setattr(cli, "sys", SimpleNamespace(**vars(sys) | {"platform": "win32"}))
    assert cli.main([]) == 0
    assert told


def test_advice_names_the_command_that_the_user_typed(tmp_path, capsys, monkeypatch):
    monkeypatch.setenv("BOXGAMES_COMMAND", "py run.py")
    assert cli.main(["tournament", str(tmp_path)]) == 1
    assert f"py run.py tournament {tmp_path} --starter" in capsys.readouterr().err
    with pytest.raises(SystemExit):
        cli.main(["serve", "--notebooks", str(tmp_path)])
    assert "`py run.py lab FOLDER`" in capsys.readouterr().err


def test_lab_explains_a_folder_that_it_cannot_use(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert cli.main(["lab", str(tmp_path / "file")]) == 1
    assert str(tmp_path / "file") in capsys.readouterr().err


def test_the_manuals_commands_are_understood(settings_of, tmp_path, monkeypatch):
    manual = (Path(__file__).parents[1] / "docs/hosting.md").read_text(encoding="utf-8")
    commands = re.findall(r"^boxgames serve(.*)", manual, re.MULTILINE)
    monkeypatch.chdir(tmp_path)
    assert cli.main(["lab", "my-lessons", "--copy-only"]) == 0
    assert len([settings_of(*shlex.split(command)) for command in commands]) >= 3
