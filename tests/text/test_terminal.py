"""Windows and macOS are imitated here."""

import ctypes
import subprocess
from types import SimpleNamespace

import pytest

from boxgames_core.text import terminal


@pytest.fixture
def system(monkeypatch):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    return lambda name: monkeypatch.setattr(terminal, "sys", SimpleNamespace(platform=name))


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "de_CH.UTF-8"}, "de"),
        ({"LANG": "de_DE@euro"}, "de"),
        ({"LANG": "German_Germany.1252"}, "de"),
        ({"LANG": "de_DE", "LC_ALL": "C.UTF-8"}, "en"),
        ({"LANG": "en_GB", "LC_MESSAGES": "de_AT", "LC_ALL": ""}, "de"),
        ({"LANG": "tlh"}, "en"),
    ],
)
def test_the_environment_comes_first(system, monkeypatch, variables, language):
    system("win32")
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert terminal.language() == language


@pytest.mark.parametrize(
    ("number", "language"), [(0x0407, "de"), (0x0C07, "de"), (0x0809, "en"), (0x1400, "en")]
)
def test_windows_is_asked_for_its_display_language(system, monkeypatch, number, language):
    system("win32")
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: number)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    assert terminal.language() == language


@pytest.mark.parametrize(
    ("answer", "language"),
    [
        ('(\n    "gsw-CH",\n    "de-CH",\n    en\n)\n', "de"),
        ('(\n    "en-DE",\n    "de-DE"\n)\n', "en"),
        ("", "en"),
    ],
)
def test_macos_is_asked_for_its_list_of_languages(system, monkeypatch, answer, language):
    system("darwin")
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(stdout=answer))
    assert terminal.language() == language
