"""The list of addresses, and what stands at each."""

from collections.abc import Callable, Iterator
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import TypeAlias

from boxgames_core.games import GAMES, Game
from boxgames_core.scene import icons
from boxgames_core.scene.markup import Child, Markup, json_script, tag
from boxgames_core.site import emblem, notebook_index
from boxgames_core.site.classes.data import data_page
from boxgames_core.site.frame import Frame
from boxgames_core.site.front import front_page
from boxgames_core.site.settings import Document, Settings
from boxgames_core.site.sheets import guide_page, rule_page
from boxgames_core.site.teachers import handout_page, handouts, teachers_page
from boxgames_core.text import LANGUAGES, Text

_STATIC = Path(__file__).parent / "static"
_THEME = Path(__file__).parents[1] / "browser" / "static" / "theme.css"

_Maker: TypeAlias = Callable[[], Document]


class Site(Settings):
    """Every page and file that needs no kernel."""

    def get(self, path: str) -> Document | None:
        """What stands at a path below the base. Any text is safe here, as it is only looked up."""
        make = self._index().get(path.removesuffix("/"))
        return make() if make else None

    def paths(self) -> list[str]:
        return list(self._index())

    def missing(self, language: str) -> Document:
        """The page for an unknown address."""
        return self.dead_end(language, Text("site.missing"), Text("site.missing.advice"))

    def dead_end(self, language: str, title: Text, advice: Text) -> Document:
        frame = Frame(self, language, "")
        home = frame.button(Text("site.home"), frame.link(), icons.HOME)
        return _notice(frame, title, tag("p", frame.say(advice)), home)

    def invitation(self, language: str, game: Game, table: str) -> Document:
        """Its script leads on to the board in the visitor's language. A preview takes no seat."""
        frame = Frame(self, language, "")
        boards = {
            each: f"{frame.link('play', game.name, language=each)}#table={table}"
            for each in LANGUAGES
        }
        return _notice(
            frame,
            Text("server.invitation", game=game.title),
            frame.button(Text("server.invitation.go"), boards[language]),
            json_script(boards, id="boards"),
            tag("script", Markup((_STATIC / "invitation.js").read_text("utf-8"))),
        )

    def _index(self) -> dict[str, _Maker]:
        """Made anew for each request, so that a notebook which a teacher adds shows at once."""
        index: dict[str, _Maker] = {path: partial(_asset, path) for path in _ASSETS}
        for language in LANGUAGES:
            index.update(self._in(language))
        return index

    def _in(self, language: str) -> Iterator[tuple[str, _Maker]]:
        books = notebook_index.notebooks(language, self.notebooks)
        shelved = tuple((book, book.picture, *handouts(self, book)) for book in books)

        def page(path: str, write: Callable[..., Document], *about: object) -> tuple[str, _Maker]:
            return path, partial(_written, write, Frame(self, language, path), about, shelved)

        if language == "en":
            yield page("", front_page)
        yield page(language, front_page)
        yield page(f"{language}/teachers", teachers_page)
        if self.has_classes:
            yield page(f"{language}/class-data", data_page)
        for game in GAMES.values():
            for kind, write in (("rules", rule_page), ("guide", guide_page)):
                if kind in game.pages:
                    yield page(f"{language}/{kind}/{game.name}", write, game)
        for book in books:
            if picture := book.picture:
                yield f"{language}/pictures/{book.name}.png", partial(_file, picture, "image/png")
            for kind, sheet in handouts(self, book).items():
                frame = Frame(self, language, f"{language}/{kind}/{book.name}")
                yield frame.path, partial(handout_page, frame, book, sheet)


def _notice(frame: Frame, heading: Text, *content: Child) -> Document:
    """A page of a few words. It brings its own style sheet."""
    title = frame.say(heading)
    head = frame.head(
        title,
        tag("meta", name="robots", content="noindex"),
        tag("meta", property="og:title", content=title),
        tag("style", Markup(_styles("base.css"))),
    )
    words = tag("main", emblem.logo(), tag("h1", title), content)
    return frame.document(head, tag("body", words, class_="notice"))


@lru_cache(maxsize=128)
def _written(
    write: Callable[..., Document], frame: Frame, about: tuple[object, ...], _shelved: object
) -> Document:
    """A page is written once, and again only when the notebooks have changed."""
    return write(frame, *about)


def _file(path: Path, media_type: str) -> Document:
    return Document(path.read_bytes(), media_type)


def _styles(*names: str) -> str:
    paths = [_THEME, *(_STATIC / name for name in names)]
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


_ASSETS: dict[str, tuple[str, Callable[[], str]]] = {
    "assets/site.css": ("text/css", partial(_styles, "base.css", "front.css", "sheet.css")),
    "assets/site.js": ("text/javascript", partial((_STATIC / "site.js").read_text, "utf-8")),
    "assets/backup.js": ("text/javascript", partial((_STATIC / "backup.js").read_text, "utf-8")),
    "assets/icon.svg": ("image/svg+xml", emblem.logo),
}


@cache
def _asset(path: str) -> Document:
    media_type, read = _ASSETS[path]
    return Document(read().encode(), f"{media_type}; charset=utf-8")
