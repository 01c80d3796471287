"""A lesson as data: steps that are made of blocks. Its HTML is the teacher's, and is trusted."""

import re
from base64 import b64decode
from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, field, replace
from hashlib import sha256
from typing import Any, Literal, NamedTuple, Self, get_args

from boxgames_core import cards
from boxgames_core.classroom.trouble import Refused
from boxgames_core.text import Text

VERSION = 1

Kind = Literal["html", "card", "board", "live", "tournament"]

_EMBEDDED = re.compile(r'src="data:(image/[\w.+-]+);base64,([\w+/=]{1000,})"')
_TAKEN_OUT = 'src="picture:'


class Picture(NamedTuple):
    contents: bytes
    media_type: str


@dataclass(frozen=True)
class Block:
    id: str
    """The same in every run of the notebook. Work is kept under it."""
    kind: Kind
    data: Mapping[str, Any]
    """By kind: `{"html": …}`, a card's `data()`, a board's `described()`, a kernel's drawing, or a
    tournament's settings."""
    title: str = ""
    """In plain words. Only a task has one: the teacher's grid and the results list it."""
    solution: str = ""
    """HTML for the teacher alone."""

    def is_card(self, kind: str) -> bool:
        return self.kind == "card" and self.data["kind"] == kind

    @property
    def work_id(self) -> str:
        """A verdict looks at the work on its guess."""
        return str(self.data["guess"]) if self.is_card("verdict") else self.id


@dataclass(frozen=True)
class Step:
    id: str
    heading: str = ""
    """In plain words: that of the section which the step belongs to."""
    blocks: tuple[Block, ...] = ()
    notes: str = ""
    """HTML for the teacher alone."""

    @property
    def tournament(self) -> Block | None:
        """It takes the whole screen."""
        return next((block for block in self.blocks if block.kind == "tournament"), None)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        try:
            blocks = tuple(Block(**block) for block in data["blocks"])
            step = cls(**{**data, "blocks": blocks})
            for block in blocks:
                _check(block)
        except (LookupError, TypeError, ValueError) as error:
            raise Refused(Text("class.deck.unreadable", cause=str(error))) from error
        return step


@dataclass(frozen=True)
class Deck:
    title: str = ""
    steps: tuple[Step, ...] = ()
    notes: str = ""
    """HTML for the teacher alone, on the lesson as a whole."""
    version: int = field(default=VERSION, kw_only=True)

    def data(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> Self:
        try:
            if data["version"] != VERSION:
                raise ValueError(f"version {data['version']!r}")
            return cls(**{**data, "steps": tuple(map(Step.from_data, data["steps"]))})
        except (LookupError, TypeError, ValueError) as error:
            raise Refused(Text("class.deck.unreadable", cause=str(error))) from error

    def blocks(self) -> Iterator[Block]:
        return (block for step in self.steps for block in step.blocks)


def without_pictures(data: Any, pictures: dict[str, Picture]) -> Any:
    """JSON data whose larger pictures have moved into `pictures`, to be fetched one by one."""

    def moved(found: re.Match[str]) -> str:
        contents = b64decode(found[2])
        pictures[name := sha256(contents).hexdigest()[:24]] = Picture(contents, found[1])
        return f'{_TAKEN_OUT}{name}"'

    if isinstance(data, str):
        return _EMBEDDED.sub(moved, data)
    if isinstance(data, Mapping):
        return {key: without_pictures(value, pictures) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [without_pictures(value, pictures) for value in data]
    return data


def without_solutions(data: Mapping[str, Any]) -> dict[str, Any]:
    """A deck that tells no more than the pupils' copy does. There a verdict can be read too."""
    deck = Deck.from_data(data)

    def unsolved(step: Step) -> Step:
        blocks = (b if b.is_card("verdict") else replace(b, solution="") for b in step.blocks)
        return replace(step, blocks=tuple(blocks))

    return replace(deck, steps=tuple(map(unsolved, deck.steps))).data()


def with_pictures_at(folder: str, html: str) -> str:
    """What pupils type is escaped, so it never has the quotation mark that this looks for."""
    return html.replace(_TAKEN_OUT, f'src="{folder}')


def _check(block: Block) -> None:
    if block.kind not in get_args(Kind) or not isinstance(block.data, Mapping):
        raise ValueError(f"a block of the kind {block.kind!r}")
    if block.kind == "card":
        cards.from_data(block.data)
