"""The pages with a board on them: a still of it at once, and what brings it to life."""

from collections.abc import Iterator

from boxgames_core import browser
from boxgames_core.app.box import first_look
from boxgames_core.export.files import STATIC, Files
from boxgames_core.export.python_setup import WORKER, Versioned, loading_panel
from boxgames_core.games import GAMES, Game
from boxgames_core.scene.markup import json_script, tag
from boxgames_core.site import Site
from boxgames_core.site.frame import Frame
from boxgames_core.text import LANGUAGES, Text


def pages(site: Site, python: Files) -> Files:
    files = {
        "assets/board.js": browser.module("board.js").encode(),
        "assets/board.css": browser.stylesheet("app.css").encode()
        + (STATIC / "start.css").read_bytes(),
        "assets/start.js": browser.module("exported_board.js").encode(),
    }
    versioned = Versioned(files | python)
    for game, language, path in _addresses():
        files[f"{path}/index.html"] = _page(Frame(site, language, path), game, versioned)
    return files | WORKER


def _addresses() -> Iterator[tuple[Game, str, str]]:
    for game in GAMES.values():
        kinds = [kind for kind in game.pages if kind in ("play", "learn", "referee")]
        for language in LANGUAGES:
            yield from ((game, language, f"{language}/{kind}/{game.name}") for kind in kinds)


def _page(frame: Frame, game: Game, files: Versioned) -> bytes:
    words = {step: Text(f"site.loading.{step}") for step in ("python", "box", "failed")}
    module = {"module": files.url(frame, "assets/board.js")}
    head = frame.head(
        frame.say(game.title),
        tag("link", rel="stylesheet", href=files.url(frame, "assets/board.css")),
        json_script(files.setup(frame, words, lesson=False) | module, id="setup"),
        tag("script", type="module", src=files.url(frame, "assets/start.js")),
    )
    board = tag("main", first_look(frame.path), id="board")
    loading = loading_panel(frame, Text("site.loading.download"), Text("site.loading.no_script"))
    return frame.document(head, tag("body", board, loading)).body
