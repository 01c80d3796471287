"""The pages that run a notebook: a board, or a lesson."""

import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from boxgames_core.app.address import Address
from boxgames_core.app.box import first_look
from boxgames_core.browser import stylesheet
from boxgames_core.games import GAMES
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.server import cells
from boxgames_core.server.settings import Settings
from boxgames_core.site import notebook_index
from boxgames_core.text import LANGUAGES, Text

_LESSON = re.compile(rf"({'|'.join(LANGUAGES)})/lesson/([^/]+)/?", re.IGNORECASE)
_WORDS = {
    "starting": Text("server.starting"),
    "full": Text("server.full"),
    "away": Text("server.away"),
    "failed": Text("server.failed"),
    "resting": Text("server.resting"),
}


@dataclass(frozen=True)
class LivePage:
    path: str
    """Its address after the base."""
    language: str
    title: str
    notebook: Path
    lesson: str | None = None

    @classmethod
    def at(cls, path: str, settings: Settings) -> Self | None:
        if (address := Address.read(path)) and not address.base:
            title = GAMES[address.game].title.say(address.language)
            return cls(str(address), address.language, title, settings.box)
        if found := _LESSON.fullmatch(path):
            language = found[1].lower()
            for name in (found[2], found[2].lower()):
                if lesson := notebook_index.find(name, language, settings.notebooks):
                    return cls(
                        f"{language}/lesson/{name}", language, lesson.title, lesson.path, name
                    )
        return None

    def html(self, settings: Settings, static: str, voila: dict[str, Any]) -> str:
        """The page as it is before it has a kernel. It is the same for everyone."""
        ours = {
            "base": settings.base,
            "path": self.path,
            "beat": min(10, settings.idle / 4),
            "words": {name: text.say(self.language) for name, text in _WORDS.items()},
        }
        head = tag(
            "head",
            tag("meta", charset="utf-8"),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("meta", name="color-scheme", content="light dark"),
            tag("title", f"{self.title} · Boxgames"),
            tag("meta", property="og:title", content=self.title),
            tag("link", rel="icon", href=f"{settings.base}assets/icon.svg"),
            tag("link", rel="stylesheet", href=f"{static}/light/index.css"),
            tag(
                "link",
                rel="stylesheet",
                href=f"{static}/dark/index.css",
                media="screen and (prefers-color-scheme: dark)",
            ),
            tag("style", Markup(stylesheet())),
            tag("link", rel="stylesheet", href=f"{static}/boxgames/page.css"),
        )
        body = tag(
            "body",
            self._lesson(settings) if self.lesson else self._board(settings),
            tag("p", id="bx-status", role="status"),
            tag("noscript", tag("p", Text("server.needs_script").say(self.language))),
            cells.script(ours, id="bx-settings", type="application/json"),
            cells.script(voila, id="jupyter-config-data", type="application/json"),
            tag("script", src=f"{static}/boxgames/page.js"),
            tag("script", src=f"{static}/voila/voila-style.js", defer=True)
            if self.lesson
            else None,
            tag("script", src=f"{static}/voila/voila.js", defer=True),
            class_="bx-lesson-page" if self.lesson else "bx-board-page",
            data_voila="voila",
        )
        return "<!DOCTYPE html>" + tag("html", head, body, lang=self.language)

    def _board(self, settings: Settings) -> Markup:
        return join(
            tag("div", _first_look(settings.base + self.path), id="bx-first-look", inert=True),
            tag("div", id="bx-cells"),
        )

    def _lesson(self, settings: Settings) -> Markup:
        def link(key: str, address: str | None) -> Markup | None:
            return tag("a", Text(key).say(self.language), href=address) if address else None

        translations = [
            tag(
                "a",
                Text("language.name").say(other),
                href=f"{settings.base}{other}/lesson/{self.lesson}",
                lang=other,
                hreflang=other,
            )
            for other in LANGUAGES
            if other != self.language
            and notebook_index.find(str(self.lesson), other, settings.notebooks)
        ]
        home = link("server.home", f"{settings.base}{self.language}/")
        try:
            text = cells.markup(cells.read(self.notebook), self.notebook.parent)
        except Exception:  # Whatever is wrong with the file, asking for a seat reports it.
            text = Markup()
        return join(
            tag("header", tag("nav", home, translations)),
            tag("main", text, id="bx-cells"),
            tag(
                "footer",
                home,
                link("server.imprint", settings.imprint),
                link("server.privacy", settings.privacy),
            ),
        )


@lru_cache(maxsize=64)
def _first_look(address: str) -> Markup:
    return Markup(first_look(address))
