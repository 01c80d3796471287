"""Everything round a board, as data: who plays, what to do, messages, buttons, a dialog."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

from boxgames_core.scene.markup import Markup
from boxgames_core.scene.scene import Scene
from boxgames_core.text import Words

Tone: TypeAlias = Literal["plain", "good", "wrong", "hint"]


@dataclass(frozen=True)
class Control:
    """A button or a link. The browser can ask only for actions that are on the page."""

    name: str
    label: Words
    action: Callable[[], object] | None = None
    """A control with neither action nor link is shown as unavailable."""
    icon: Markup | None = None
    style: Literal["plain", "primary", "urgent", "icon", "done"] = "plain"
    chosen: bool | None = None
    """For one of several choices: whether it is the present one."""
    link: str | None = None
    download: str | None = None
    """The file name, if the link is a download."""
    needs: str | None = None
    """Keys of the browser's storage, between spaces, whose values are to come with the press."""
    steps: bool = False
    """It is meant to be pressed in quick succession, so a second press is no impatience."""


@dataclass(frozen=True)
class Player:
    name: Words
    icon: Markup
    details: Sequence[Words]
    to_move: bool
    points: int | None = None
    absent: bool = False
    """At a shared table, nobody is on this seat just now."""


@dataclass(frozen=True)
class Note:
    lines: Sequence[Words]
    tone: Tone = "plain"
    controls: Sequence[Control] = ()
    picture: Markup | None = None
    public: bool = False
    """Even in a game with secrets, everybody may hear it."""


@dataclass(frozen=True)
class Section:
    """A heading with whatever belongs under it."""

    title: Words | None = None
    lines: Sequence[Words] = ()
    controls: Sequence[Control] = ()
    picture: Markup | None = None
    layout: Literal["row", "list", "choice", "tiles", "entry", "grid"] = "row"


@dataclass(frozen=True)
class Dialog:
    title: Words
    sections: Sequence[Section]
    controls: Sequence[Control] = ()


@dataclass(frozen=True)
class Page:
    title: Words
    state: Literal["active", "waiting", "paused", "over"]
    """Whether the board takes a move, waits for the computer, waits for a button, or is done."""
    scene: Scene | None = None
    """Without a scene, the headline and buttons take the board's place, like a curtain."""
    players: Sequence[Player] = ()
    steps: Sequence[Control] = ()
    task: Section | None = None
    headline: Words | None = None
    prompt: Words | None = None
    won: bool = False
    story: Sequence[Words] = ()
    """What has just happened, oldest first."""
    note: Note | None = None
    buttons: Sequence[Control] = ()
    tools: Sequence[Control] = ()
    extras: Sequence[Section] = ()
    bar: Sequence[Control] = ()
    home: Control | None = None
    dialog: Dialog | None = None
    aloud: Sequence[Words] | None = None
    """What to read aloud instead of the whole page, if others must not hear all of it."""

    def controls(self) -> Iterator[Control]:
        """Every control that can be reached now. A dialog covers all the others."""
        if self.dialog:
            sections, groups = self.dialog.sections, [self.dialog.controls]
        else:
            sections = self.extras
            groups = [self.steps, self.buttons, self.tools, self.bar]
            groups += [self.note.controls if self.note else (), [self.home] if self.home else ()]
        for group in (*groups, *(section.controls for section in sections)):
            yield from group
