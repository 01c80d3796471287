"""Renders a page to HTML. The browser's module only swaps this in and reports what is touched."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from boxgames_core.scene import icons, materials
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.page import Control, Dialog, Note, Page, Player, Section
from boxgames_core.scene.svg import render
from boxgames_core.text import Text, Words, say

_TONES = {"good": icons.TICK, "wrong": icons.CLOSE, "hint": icons.HINT}


@lru_cache(maxsize=256)
def icon(drawing: Markup | None) -> Markup | None:
    return drawing and tag(
        "svg", drawing, viewBox="-12 -12 24 24", aria_hidden=True, class_="bx-icon"
    )


def _part(name: str, *children: Markup | Iterable[Markup | None] | None, **marks: bool) -> Markup:
    """A part of the page, known to the style sheet and kept apart from others when it changes."""
    return tag("div", children, class_=f"bx-{name}", data_key=name, **marks)


@lru_cache(maxsize=512)
def _button(look: Control, available: bool, language: str) -> Markup:
    """`look` is a control without its action, so that every page can use the same markup."""
    return tag(
        "button",
        _face(look, language),
        type="button",
        data_do=look.name,
        data_needs=look.needs,
        data_steps=look.steps,
        aria_disabled=not available,
        aria_pressed=None if look.chosen is None else str(look.chosen).lower(),
        **_attributes(look, language),
    )


def _face(control: Control, language: str) -> Markup:
    label = None if control.style == "icon" else tag("span", say(control.label, language))
    return join(icon(control.icon), label)


def _attributes(control: Control, language: str) -> dict[str, str | None]:
    label = say(control.label, language) if control.style == "icon" else None
    style = f"bx-button bx-is-{control.style}"
    return {"class_": style, "data_key": control.name, "aria_label": label, "title": label}


@cache
def _speaker(language: str) -> Markup:
    label = Text("page.speak").say(language)
    look = {"class_": "bx-button bx-is-icon bx-speak", "aria_label": label, "title": label}
    return tag("button", icon(icons.SPEAK), type="button", data_speak=True, **look)


@dataclass(frozen=True)
class Writer:
    language: str
    heading: int = 1
    """The level of the title: 1 for a whole page, deeper inside a notebook."""

    def page(self, page: Page) -> Markup:
        return tag(
            "div",
            tag("svg", materials.FILLS, class_="bx-fills", aria_hidden=True),
            self._bar(page),
            _part("lead", self._players(page.players), self._steps(page), self._task(page.task)),
            self._stage(page),
            _part(
                "panel",
                self._status(page) if page.scene else None,
                _part("buttons", map(self.control, page.buttons)) if page.scene else None,
                _part("tools", map(self.control, page.tools)),
                _part("story", self._lines(page.story) if page.scene else None),
                _part("extras", map(self.section, page.extras)),
            ),
            self._dialog(page.dialog) if page.dialog else None,
            class_="bx-page",
            data_state=page.state,
            data_won=page.won,
            data_task=bool(page.task),
            data_noted=bool(page.note),
            data_leafing=any(button.steps for button in page.buttons),
            lang=self.language,
        )

    def _say(self, words: Words) -> str:
        return say(words, self.language)

    def _lines(self, lines: Sequence[Words]) -> Markup:
        return join(tag("p", self._say(line)) for line in lines)

    def _title(self, words: Words, depth: int = 1) -> Markup:
        return tag(f"h{self.heading + depth}", self._say(words), class_="bx-title")

    def control(self, control: Control) -> Markup:
        language = self.language
        if control.link is None:
            return _button(replace(control, action=None), control.action is not None, language)
        where = {"href": control.link, "download": control.download}
        return tag("a", _face(control, language), **where, **_attributes(control, language))

    def _bar(self, page: Page) -> Markup:
        return _part(
            "bar",
            self.control(page.home) if page.home else None,
            self._title(page.title, depth=0),
            map(self.control, page.bar),
        )

    def _players(self, players: Sequence[Player]) -> Markup | None:
        def card(player: Player) -> Markup:
            details = " · ".join(map(self._say, player.details))
            score = self._say(Text("table.points", count=player.points or 0))
            return tag(
                "li",
                icon(player.icon),
                tag("span", tag("b", self._say(player.name)), " ", tag("small", details)),
                None
                if player.points is None
                else tag("i", player.points, role="img", aria_label=score, title=score),
                aria_current=player.to_move,
                data_absent=player.absent,
            )

        many = len(players) > 2
        return (
            tag("ul", map(card, players), class_="bx-players", data_many=many) if players else None
        )

    def _steps(self, page: Page) -> Markup | None:
        def step(number: int, control: Control) -> Markup:
            label = self._say(control.label)
            return tag(
                "button",
                icon(control.icon) or number,
                type="button",
                class_=f"bx-step bx-is-{control.style}",
                data_do=control.name,
                data_key=control.name,
                aria_label=label,
                title=label,
                aria_current="step" if control.chosen else None,
            )

        return _part("steps", (step(*s) for s in enumerate(page.steps, 1))) if page.steps else None

    def _task(self, task: Section | None) -> Markup | None:
        return _part("task", self.section(task)) if task else None

    def _stage(self, page: Page) -> Markup:
        if not page.scene:
            buttons = _part("buttons", map(self.control, page.buttons))
            return _part("stage", _part("curtain", self._status(page), buttons), data_veiled=True)
        width, height = page.scene.size
        board = _part("board", render(page.scene, self.language, live=True))
        shape = f"--aspect:{width / height:.4f}"
        return tag("div", board, class_="bx-stage", data_key="stage", style=shape)

    def _status(self, page: Page) -> Markup:
        said = [
            self._title(page.headline) if page.headline else None,
            tag("p", self._say(page.prompt)) if page.prompt else None,
        ]
        return _part(
            "status",
            _part("prompt", (tag("div", said),) if any(said) else None),
            self._note(page.note) if page.note else None,
        )

    def _note(self, note: Note) -> Markup:
        return tag(
            "div",
            icon(_TONES.get(note.tone)),
            tag(
                "div",
                self._lines(note.lines),
                note.picture and _part("picture", note.picture),
                _part("row", map(self.control, note.controls)),
            ),
            class_="bx-note",
            data_key="note",
            data_tone=note.tone,
        )

    def section(self, section: Section) -> Markup:
        title = self._say(section.title) if section.title else None
        controls = tag(
            "div",
            map(self.control, section.controls),
            class_=f"bx-{section.layout}",
            role="group" if title else None,
            aria_label=title,
        )
        return tag(
            "div",
            self._title(title) if title else None,
            self._lines(section.lines),
            section.picture and _part("picture", section.picture),
            controls if section.controls else None,
            class_="bx-section",
            data_entry=section.layout == "entry",
            data_explains=bool(title and (section.controls or section.picture)),
        )

    def _dialog(self, dialog: Dialog) -> Markup:
        close = Control("close", Text("page.close"), lambda: None, icons.CLOSE, "icon")
        return tag(
            "dialog",
            _part("bar", self._title(dialog.title), _speaker(self.language), self.control(close)),
            _part("body", map(self.section, dialog.sections)),
            _part("buttons", map(self.control, dialog.controls)),
            class_="bx-dialog",
            data_key=f"dialog {getattr(dialog.title, 'key', '')}",
            aria_label=self._say(dialog.title),
        )

    def title(self, page: Page) -> str:
        return self._say(Text("page.title", title=page.title))

    def aloud(self, page: Page) -> list[str] | None:
        """What a loudspeaker may say, if that is less than a screen reader tells its owner."""
        return None if page.dialog or page.aloud is None else [*map(self._say, page.aloud)]

    def spoken(self, page: Page) -> list[str]:
        """What there is to hear on a page, in order."""
        words: list[Words | None]
        if page.dialog:
            words = [page.dialog.title]
            words += [w for s in page.dialog.sections for w in (s.title, *s.lines)]
            words += [control.label for control in page.dialog.controls]
        else:
            words = [*(page.task.lines if page.task else ()), *page.story]
            words += [*(page.note.lines if page.note else ()), page.headline, page.prompt]
            if page.state == "paused":  # nothing goes on without one of the buttons
                words += [control.label for control in page.buttons]
        return [self._say(line) for line in words if line]
