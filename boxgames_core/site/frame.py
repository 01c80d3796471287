"""What all plain pages share: the head, the bar, the footer, and links between them."""

from dataclasses import dataclass
from urllib.parse import quote

from boxgames_core.browser.older import too_old_notice
from boxgames_core.scene import icons, materials
from boxgames_core.scene.html import icon
from boxgames_core.scene.markup import Child, Markup, join, tag
from boxgames_core.site import emblem, notebook_index
from boxgames_core.site.settings import Document, Settings
from boxgames_core.text import LANGUAGES, Text, Words, language_name, say

NAME = "Boxgames"
LICENCES = "python/NOTICE.txt"
"""Only the static site has this file."""

_FILLS = tag("svg", materials.FILLS, class_="fills", aria_hidden=True)
"""Drawings use the page's first fill of a name, which must not be in a hidden one."""


@dataclass(frozen=True)
class Frame:
    """The surroundings of one page."""

    settings: Settings
    language: str
    path: str
    """The page's address below the base, such as `en/rules/upturn`."""

    def say(self, words: Words) -> str:
        return say(words, self.language)

    def file(self, path: str) -> str:
        """The link to a file below the base."""
        if self.settings.base is not None:
            return f"{self.settings.base.rstrip('/')}/{quote(path)}"
        return ("../" * len(self.path.split("/")) if self.path else "./") + quote(path)

    def link(self, *parts: str, language: str | None = None) -> str:
        """The link to a page: `link("play", "upturn")`, or `link()` for the front page."""
        folder = not parts or self.settings.base is None
        return self.file("/".join((language or self.language, *parts)) + "/" * folder)

    def button(
        self, label: Words, href: str, drawing: Markup | None = None, kind: str = ""
    ) -> Markup:
        return tag("a", icon(drawing), self.say(label), href=href, class_=f"button {kind}".strip())

    def speaker(self) -> Markup:
        """Reads aloud what is marked `data-say` in its section. Hidden where no voice is."""
        label = self.say(Text("site.speak"))
        look = {"class_": "round speak", "aria_label": label, "title": label}
        return tag("button", icon(icons.SPEAK), type="button", hidden=True, **look)

    def head(self, title: str, *more: Child) -> Markup:
        installable = self.settings.base is None
        return tag(
            "head",
            tag("meta", charset="utf-8"),
            tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
            tag("title", title if title.startswith(NAME) else f"{title} · {NAME}"),
            tag("meta", name="description", content=self.say(Text("site.lead"))),
            tag("link", rel="icon", href=self.file("assets/icon.svg"), type="image/svg+xml"),
            too_old_notice(self.language),
            self._home_screen() if installable else None,
            more,
        )

    def _home_screen(self) -> Markup:
        return join(
            tag("meta", name="theme-color", content=emblem.GREEN),
            tag("link", rel="manifest", href=self.file("manifest.json")),
            tag("link", rel="apple-touch-icon", href=self.file("assets/icon-180.png")),
            tag("script", src=self.file("assets/offline.js"), defer=True),
        )

    def page(self, title: Words, kind: str, *content: Child, head: Child = None) -> Document:
        """A whole page, with the bar above its content and the footer below."""
        return self.document(
            self.head(
                self.say(title),
                tag("link", rel="stylesheet", href=self.file("assets/site.css")),
                self._script(),
                head,
            ),
            tag("body", _FILLS, self._bar(), tag("main", content), self._footer(), class_=kind),
        )

    def document(self, head: Markup, body: Markup) -> Document:
        return Document(f"<!doctype html>\n{tag('html', head, body, lang=self.language)}".encode())

    def _script(self) -> Markup:
        """The bare address leads on to the visitor's language before anything is painted."""
        choices = None if self.path else " ".join(LANGUAGES)
        return tag("script", src=self.file("assets/site.js"), data_languages=choices)

    def _bar(self) -> Markup:
        home = tag("a", emblem.logo(), NAME, href=self.link(), class_="brand")
        label = self.say(Text("site.language"))
        return tag("header", home, tag("nav", map(self._switch, LANGUAGES), aria_label=label))

    def _switch(self, language: str) -> Markup:
        parts = self.path.split("/")[1:]
        if parts[:1] == ["lesson"] and not notebook_index.find(
            parts[1], language, self.settings.notebooks
        ):
            parts = []
        return tag(
            "a",
            language_name(language),
            href=self.link(*parts, language=language),
            lang=language,
            hreflang=language,
            aria_current=language == self.language,
        )

    def _footer(self) -> Markup:
        links = {
            Text("site.teachers"): self.link("teachers"),
            Text("class.data.link"): self.settings.has_classes and self.link("class-data"),
            Text("site.imprint"): self.settings.imprint,
            Text("site.privacy"): self.settings.privacy,
            Text("browser.licences"): self.settings.base is None and self.file(LICENCES),
        }
        offline = tag(
            "p",
            role="status",
            class_="offline",
            data_working=self.say(Text("site.offline.working")),
            data_ready=self.say(Text("site.offline.ready")),
        )
        return tag(
            "footer",
            tag(
                "p",
                (tag("a", self.say(w), href=to) for w, to in links.items() if to),
                class_="links",
            ),
            offline if self.settings.base is None else None,
            tag("p", self.say(Text("site.trademark"))),
        )
