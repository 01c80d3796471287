"""What the release left behind. frozen/README.md describes it."""

import json
import shutil
from pathlib import Path

FROZEN = Path(__file__).with_name("frozen")
LANGUAGES = ("en", "de")
GAMES = ("upturn", "backgammon", "solitaire", "tictactoe")


def text(name):
    return (FROZEN / name).read_text(encoding="utf-8")


def copy_notebooks(folder):
    return shutil.copytree(FROZEN / "notebooks", folder, dirs_exist_ok=True)


TABLES = json.loads(text("tables.json"))
BROWSER = json.loads(text("browser.json"))
