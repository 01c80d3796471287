"""The pages with a board on them: a still of it at once, and what brings it to life."""

from collections.abc import Iterator

from boxgames_core import browser
from boxgames_core.app.box import first_look
from boxgames_core.export.bundle import LATER, OLDER, START
from boxgames_core.export.files import STATIC, Files, fingerprint
from boxgames_core.games import GAMES, Game
from boxgames_core.scene.markup import Markup, json_script, tag
from boxgames_core.site import Site
from boxgames_core.site.frame import Frame
from boxgames_core.text import LANGUAGES, Text


def pages(site: Site, python: Files) -> Files:
    files = {
        "assets/board.js": browser.module("board.js").encode(),
        "assets/board.css": browser.stylesheet("app.css").encode()
        + (STATIC / "start.css").read_bytes(),
        "assets/start.js": (STATIC / "start.js").read_bytes(),
        "assets/worker.js": (STATIC / "worker.js").read_bytes(),
    }
    versions = {path: fingerprint(content) for path, content in (files | python).items()}
    for game, language, path in _addresses():
        files[f"{path}/index.html"] = _page(Frame(site, language, path), game, python, versions)
    return files


def _addresses() -> Iterator[tuple[Game, str, str]]:
    for game in GAMES.values():
        kinds = [kind for kind in game.pages if kind in ("play", "learn", "referee")]
        for language in LANGUAGES:
            yield from ((game, language, f"{language}/{kind}/{game.name}") for kind in kinds)


def _page(frame: Frame, game: Game, python: Files, versions: dict[str, str]) -> bytes:
    def url(path: str) -> str:
        return f"{frame.file(path)}?v={versions[path]}"

    def within(folder: str) -> dict[str, dict[str, object]]:
        return {
            path.removeprefix(folder): {"url": url(path), "size": len(content)}
            for path, content in python.items()
            if path.startswith(folder)
        }

    setup = {
        "start": within(START),
        "later": within(LATER),
        "older": within(OLDER),
        "module": url("assets/board.js"),
        "worker": url("assets/worker.js"),
        "words": {
            "python": frame.say(Text("site.loading.python")),
            "box": frame.say(Text("site.loading.box")),
            "needsNewer": frame.say(Text("browser.needs_newer")),
            "failed": frame.say(Text("site.loading.failed")),
        },
    }
    head = frame.head(
        frame.say(game.title),
        tag("link", rel="stylesheet", href=url("assets/board.css")),
        json_script(setup, id="setup"),
        tag("script", type="module", src=url("assets/start.js")),
    )
    board = tag("main", first_look(frame.path), id="board")
    return frame.document(head, tag("body", board, _loading(frame))).body


def _loading(frame: Frame) -> Markup:
    words = frame.say(Text("site.loading.download"))
    return tag(
        "aside",
        tag("p", words, role="status"),
        tag("progress", value=0, aria_label=words),
        tag("small"),
        tag("button", frame.say(Text("site.loading.again")), type="button"),
        tag("noscript", frame.say(Text("site.loading.no_script"))),
        id="loading",
    )
