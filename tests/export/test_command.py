"""The export with a stand-in for Pyodide. tests/browser/test_static_site.py runs the real one."""

import gzip
import json
import re
from dataclasses import replace
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import pytest

from boxgames_core.export import bundle, main, pyodide
from boxgames_core.export.files import ExportError, fingerprint
from boxgames_core.export.pyodide import CURRENT, OLDER
from boxgames_core.games import GAMES
from boxgames_core.site import notebook_index
from boxgames_core.text import LANGUAGES
from tests.webpages import Parsed


def write_stand_in(folder, release=CURRENT):
    folder.mkdir(parents=True)
    for name in release.needed:
        (folder / name).write_text(json.dumps({"info": release.version}))
    (folder / "python_stdlib.zip").write_bytes(bundle.zipped({"os.py": b""}))
    return str(folder)


@pytest.fixture(scope="module", autouse=True)
def _without_node():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("shutil.which", lambda _: None)
        yield


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    folder = tmp_path_factory.mktemp("export")
    both = (f"--pyodide={write_stand_in(folder / r.version, r)}" for r in (OLDER, CURRENT))
    assert main([str(folder / "site"), *both]) == 0
    paths = (path for path in (folder / "site").rglob("[!.]*") if path.is_file())
    return {path.relative_to(folder / "site").as_posix(): path.read_bytes() for path in paths}


def test_the_short_addresses_are_all_there(files):
    kinds = ("play", "learn", "rules", "guide")
    for language in LANGUAGES:
        pages = [f"{kind}/{game}" for kind in kinds for game in GAMES] + ["referee/upturn"]
        for book in notebook_index.notebooks(language):
            pages.append(f"lesson/{book.name}")
            download = files[f"{language}/lesson/{book.name}/{book.name}.ipynb"]
            assert download == book.path.read_bytes()
        assert {f"{language}/{page}/index.html" for page in pages} <= files.keys()
    assert not [path for path in files if "/answers/" in path or "/notes/" in path]


def test_every_link_works_under_any_path_and_no_other_host_is_asked(files):
    base = "https://host.test/any/path/"
    for path in (path for path in files if path.endswith(".html")):
        for name, attributes in Parsed(files[path]).elements:
            link = attributes.get("href") or attributes.get("src") or "#"
            if link.startswith(("#", "data:")) or (name == "a" and link.startswith("http")):
                continue
            url = urljoin(base + path, link)
            assert url.startswith(base), (path, link)
            target = unquote(urlsplit(url).path).removeprefix("/any/path/")
            assert target in files or f"{target}index.html" in files, (path, link)


def test_the_service_worker_lists_every_file_as_it_is(files):
    listed = json.loads(re.match(rb"const FILES = (.*?);", files["service-worker.js"], re.S)[1])
    others = files.keys() - {"service-worker.js"}
    assert listed == {path: fingerprint(files[path]) for path in others}


def test_tables_stay_out_of_the_first_download(files):
    box = bundle.unzipped(gzip.decompress(files["python/start/box.bin"]))
    assert "boxgames_core/games/solitaire/tables.py" in box
    assert not [name for name in box if name.endswith(".bin")]
    assert "python/later/boxgames_core/games/solitaire/data/winnable.bin" in files


def test_a_games_page_needs_nothing_of_what_is_packed_for_lessons(files):
    box, lessons = (
        bundle.unzipped(gzip.decompress(files[f"python/start/{name}.bin"]))
        for name in ("box", "lessons")
    )
    assert not box.keys() & lessons.keys()
    assert b"/lessons." not in files["en/play/upturn/index.html"]
    words = b"".join(content for name, content in lessons.items() if name.endswith(".po"))
    code = b"".join(content for name, content in box.items() if name.endswith(".py"))
    keys = set(re.findall(rb'msgid "(.+)"', words))
    assert keys and not keys & set(re.findall(rb'Text\(\s*"(.+?)"', code))


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ([], "needs npm"),
        (["--pyodide", "nowhere"], "does not hold Pyodide"),
        (["--pyodide", "old"], f"not version {CURRENT.version}"),
        (["--notebooks", "old"], "no notebooks"),
    ],
)
def test_a_failure_names_its_cause_and_writes_nothing(tmp_path, monkeypatch, capsys, flags, cause):
    monkeypatch.chdir(tmp_path)
    write_stand_in(tmp_path / "old", replace(CURRENT, version="0.29.5"))
    assert main(["site", *flags]) == 1
    assert cause in capsys.readouterr().err
    assert not (tmp_path / "site").exists()


def test_a_foreign_folder_is_refused_before_any_download(tmp_path, capsys):
    (tmp_path / "index.html").write_text("mine")
    assert main([str(tmp_path)]) == 1
    assert "is not empty" in capsys.readouterr().err
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_one_pyodide_is_enough_and_is_found_where_npm_installs_it(tmp_path, capsys):
    write_stand_in(tmp_path / "node_modules" / "pyodide")
    assert list(pyodide.obtain([tmp_path])) == [CURRENT]
    assert "will need Safari 16.4" in capsys.readouterr().out


def test_the_site_carries_the_licences_of_what_it_bundles(files):
    notice = files["python/NOTICE.txt"].decode("utf-8-sig")
    assert (Path(__file__).parents[2] / "LICENSE").read_text(encoding="utf-8") in notice
    for words in (
        "Lars Heuer",
        "Hsiaoming Yang",
        "latex2mathml",
        "The LaTeX Project Public License",
        "tree/0.24.1",
        "Exhibit B - ",  # the end of Pyodide's licence
        "PYTHON SOFTWARE FOUNDATION LICENSE VERSION 2",
        "Emscripten authors",
        "END OF TERMS AND CONDITIONS",
    ):
        assert words in notice
    assert "<<" not in notice
    assert b'href="../python/NOTICE.txt">Lizenzen' in files["de/index.html"]


def test_a_package_with_another_checksum_is_refused(tmp_path):
    (tmp_path / "pyodide.tgz").write_bytes(b"something else")
    with pytest.raises(ExportError, match="checksum"):
        pyodide._unpacked(CURRENT, tmp_path / "pyodide.tgz")
