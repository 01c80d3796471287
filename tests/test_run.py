"""run.py and the pins that it installs."""

import subprocess
import sys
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
    monkeypatch.setenv("BOXGAMES_COMMAND", "")
    monkeypatch.setenv("PATH", "")
    monkeypatch.chdir(run.ROOT)
    with pytest.raises(SystemExit) as end:
        run.main(typed)
    assert (installed, end.value.code) == ([pins], command)


RETRY = "WARNING: Retrying (Retry(total=0)) after connection broken by '{}': /simple/anyio/\n"
NOT_FOUND = (
    "ERROR: Could not find a version that satisfies the requirement {0} (from versions: {1})\n"
    "ERROR: No matching distribution found for {0}\n"
)
OS_ERROR = "ERROR: Could not install packages due to an OSError: "


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (NOT_FOUND.format("pyyaml==6.0.5", "none"), "pyyaml==6.0.5 has no wheel"),
        (RETRY.format("Reset") + NOT_FOUND.format("numpy==9", "2.5"), "numpy==9 has no wheel"),
        (RETRY.format("NewConnectionError") + NOT_FOUND.format("anyio", "none"), "be reached"),
        (NOT_FOUND.format("hatchling>=1.27", "none"), "be reached"),
        (RETRY.format("SSLError([SSL: CERTIFICATE_VERIFY_FAILED])"), "web filter"),
        (OS_ERROR + "[Errno 28] No space left on device", "disk is full"),
        (OS_ERROR + "[WinError 5] Zugriff verweigert", "may not be written"),
        (OS_ERROR + "[Errno 2] HINT: does not have Windows Long Path support", "too long"),
        ("not created successfully because ensurepip is not\navailable.", "python3-venv"),
        ("Something new", "lines above"),
    ],
)
def test_a_failed_install_shows_the_output_and_names_the_cause(output, cause):
    with pytest.raises(SystemExit) as end:
        run.run_or_explain(sys.executable, "-c", "import sys; sys.exit(sys.argv[1])", output)
    assert output in end.value.code
    assert cause in end.value.code.splitlines()[-1]


def test_the_link_to_this_folder_reads_alike_in_every_encoding(tmp_path, monkeypatch):
    root = tmp_path / "Jürgen Łoś"
    (root / "requirements").mkdir(parents=True)
    for name in ("pyproject.toml", "requirements/play.txt", "requirements/test.txt", "marker.py"):
        (root / name).touch()
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", root / ".venv"], check=True)
    [link] = {path.resolve() / "_boxgames.pth" for path in root.glob("**/site-packages")}
    python = root / run.PYTHON.relative_to(run.ROOT)
    for name, value in {"ROOT": root, "VENV": root / ".venv", "PYTHON": python}.items():
        monkeypatch.setattr(run, name, value)
    monkeypatch.setattr(run, "run_or_explain", lambda *_: link.write_text(str(root), "utf-8"))
    run.install("play.txt")
    assert link.read_bytes().isascii()
    subprocess.run([python, "-c", "import marker"], check=True)


def test_on_windows_the_help_says_py(monkeypatch, capsys):
    monkeypatch.setattr(sys, "argv", ["run.py"])
    monkeypatch.setattr(sys, "platform", "win32")
    run.main(["--help"])
    printed = capsys.readouterr().out
    assert "py run.py lab" in printed and "python3" not in printed
