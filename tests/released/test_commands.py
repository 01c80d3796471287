"""The release's commands take all their flags, and its addresses still answer."""

import json
import os
import subprocess
from hashlib import sha256

import pytest

from tests.export.test_command import write_stand_in
from tests.released.samples import LANGUAGES, copy_notebooks, text
from tests.serving import BOXGAMES, Server, fetch

BELOW_A_LANGUAGE = text("addresses.txt").split()
ADDRESSES = ["", *LANGUAGES, *(f"{one}/{path}" for one in LANGUAGES for path in BELOW_A_LANGUAGE)]
LEGAL = ["--imprint", "https://school.test/imprint", "--privacy", "https://school.test/privacy"]
PUBLIC = "https://school.test/games/"

pytestmark = pytest.mark.xdist_group("released")


def boxgames(*arguments, **env):
    command = [*BOXGAMES, *map(str, arguments)]
    env = os.environ | {"PYTHONUTF8": "1"} | env
    done = subprocess.run(command, capture_output=True, encoding="utf-8", env=env)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def server():
    """`Server` adds --port, --base-url and --no-browser."""
    flags = ["--host", "127.0.0.1", "--pupils", 0, "--limit", 4, "--idle", 60, "--language", "de"]
    flags += ["--lesson", "de/doubling-cube", "--lesson", "upturn-luck", "--solutions"]
    with Server(*flags, *LEGAL, "--public-url", PUBLIC, base="/games/") as running:
        yield running


def test_every_address_is_served(server):
    spellings = ["de/", "de/rules/upturn/", "en/play/upturn/", "DE/Play/Upturn", "assets/icon.svg"]
    spellings += ["en/learn/upturn/index.html", "en/lesson/Upturn-Luck/", "de/referee/solitaire"]
    replies = {path: fetch(server.url + path) for path in ADDRESSES + spellings}
    assert [path for path, reply in replies.items() if reply.status != 200] == []
    for path in ADDRESSES[1:]:
        start = b"\x89PNG" if path.endswith(".png") else f'lang="{path[:2]}"'.encode()
        assert start in replies[path].body[:200], path
    assert fetch(server.url + "en/play/upturn", method="HEAD").status == 200
    assert fetch(server.url + "en/play/chess").status == 404


def test_what_a_host_relies_on(server):
    root = server.url.removesuffix("games/")
    assert fetch(root).url == fetch(root + "games").url == server.url
    for place in (root, server.url):
        assert b"Disallow: /games/api/" in fetch(place + "robots.txt").body
    health = server.warmed().health()
    assert (health["seated"], health["limit"], health["ready"]) == (0, 4, True)
    assert type(health["warm"]) is int
    assert fetch(server.url + "api/health", method="HEAD").status == 200
    front = fetch(server.url).body.decode()
    assert all(link in front for link in (*LEGAL[1::2], "school.test/games"))


def test_lab_renews_a_copy_of_the_release_and_keeps_a_changed_file(tmp_path):
    (mine := tmp_path / "en" / "upturn-luck.ipynb").parent.mkdir()
    mine.write_text("changed")
    (untouched := tmp_path / "box.ipynb").write_text("as released")
    ledger = dict.fromkeys(
        ["box.ipynb", "en/upturn-luck.ipynb"], sha256(b"as released").hexdigest()
    )
    (tmp_path / ".boxgames-copies.json").write_text(json.dumps(ledger))
    boxgames("lab", tmp_path, "--port", 8899, "--copy-only", "--no-browser")
    assert mine.read_text() == "changed" and "cells" in json.loads(untouched.read_bytes())
    files = {
        "lesson": "{}.ipynb",
        "worksheet": "worksheets/{}.html",
        "notes": "teachers/{}-notes.html",
        "answers": "teachers/{}-answers.html",
    }
    for kind, _, name in (path.partition("/") for path in BELOW_A_LANGUAGE):
        for language in LANGUAGES if kind in files else ():
            assert (tmp_path / language / files[kind].format(name)).is_file()


def test_tournament(tmp_path):
    boxgames("tournament", tmp_path, "--starter", "--game", "upturn")
    (tmp_path / "ben.py").write_text(text("starter.py.txt"), encoding="utf-8")
    (tmp_path / "ada.py").write_text("def my_bot(view, moves, rng):\n    return moves[0]\n")
    flags = ["--games", 2, "--seconds", 30, "--seed", 3, "--jobs", 1, "--language", "de"]
    said = boxgames("tournament", tmp_path, *flags, "--against", "random", "eager")
    assert all(
        word in said for word in ("Platz", "ada", "ben", "starter", "bots.random", "bots.eager")
    )


def export(folder, *flags):
    """With a stand-in for Pyodide, and no Node.js on the path to compile with it."""
    boxgames("export", folder / "site", "--pyodide", write_stand_in(folder / "py"), *flags, PATH="")
    return folder / "site"


def test_export_renews_a_site_of_the_release_at_the_same_addresses(tmp_path):
    before = {".boxgames-export": "assets/gone.js\n", "assets/gone.js": "", "CNAME": "school.test"}
    for name, content in before.items():
        (tmp_path / "site" / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / "site" / name).write_text(content)
    site = export(tmp_path, "--solutions", *LEGAL)
    files = [path if path.endswith(".png") else f"./{path}/index.html" for path in ADDRESSES]
    files += [f"{path}/{path.split('/')[2]}.ipynb" for path in ADDRESSES if "/lesson/" in path]
    files += ["service-worker.js", "manifest.json", ".nojekyll", "CNAME"]
    assert [path for path in files if not (site / path).is_file()] == []
    assert not (site / "assets/gone.js").exists()
    assert LEGAL[1] in (site / "index.html").read_text(encoding="utf-8")


def test_export_publishes_a_copy_of_the_releases_notebooks(tmp_path):
    notebooks = copy_notebooks(tmp_path / "mine")
    published = export(tmp_path, "--notebooks", notebooks) / "de/lesson/tictactoe-tree"
    original = (notebooks / "de/tictactoe-tree.ipynb").read_bytes()
    assert (published / "tictactoe-tree.ipynb").read_bytes() == original


def test_version():
    assert boxgames("--version")[0].isdigit()
