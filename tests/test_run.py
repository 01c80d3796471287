"""run.py and the pins that it installs."""

import tomllib

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import run

PROJECT = tomllib.loads((run.ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]


@pytest.mark.parametrize(
    ("file", "extras"), [("play", []), ("test", ["dev"]), ("ci", ["dev", "hub"])]
)
def test_the_pins_cover_pyproject_and_name_no_host(file, extras):
    """If this fails, run requirements/update."""
    text = (run.ROOT / f"requirements/{file}.txt").read_text(encoding="utf-8")
    assert "://" not in text
    pins = [Requirement(line) for line in text.splitlines()]
    more = [line for extra in extras for line in PROJECT["optional-dependencies"][extra]]
    for wanted in map(Requirement, PROJECT["dependencies"] + more):
        found = [pin for pin in pins if pin.name == canonicalize_name(wanted.name)]
        assert any(str(pin.specifier)[2:] in wanted.specifier for pin in found), wanted


@pytest.mark.parametrize(
    ("typed", "pins", "command"),
    [
        ([], "play.txt", ("boxgames_core", "serve")),
        (["--port", "1"], "play.txt", ("boxgames_core", "serve", "--port", "1")),
        (["lab", "mine"], "play.txt", ("boxgames_core", "lab", "mine")),
        (["test", "-x"], "test.txt", ("pytest", "-x")),
    ],
)
def test_each_command_installs_only_what_it_needs(typed, pins, command, monkeypatch):
    def become(*arguments):
        raise SystemExit(arguments)

    installed = []
    monkeypatch.setattr(run, "install", installed.append)
    monkeypatch.setattr(run, "become", become)
    monkeypatch.setenv("BOXGAMES_CHROMIUM", "any")
    monkeypatch.setenv("PATH", "")
    monkeypatch.chdir(run.ROOT)
    with pytest.raises(SystemExit) as end:
        run.main(typed)
    assert (installed, end.value.code) == ([pins], command)
