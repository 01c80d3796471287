"""What all cards share: their data, their events, and the frame of their page."""

import json
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass
from hashlib import sha256
from typing import Any, ClassVar, TypeAlias

from boxgames_core.app.jobs import Job
from boxgames_core.scene.markdown import phrase
from boxgames_core.scene.markup import Child, Markup, join, tag
from boxgames_core.text import Text

VERSION = 1
MEDIA_TYPE = "application/vnd.boxgames.card+json"
"""Under which a saved notebook holds `Card.described`."""

MOST_EVENTS = 1000
MOST_LETTERS = 4000
"""In one field."""
_MOST_ID_LETTERS = 100

Event: TypeAlias = Mapping[str, Any]
Row: TypeAlias = dict[str, Any]


@dataclass(frozen=True)
class View:
    content: Child
    """After a tap, a screen reader says what has the class `bxl-reply`."""
    classes: str = ""
    summary: Child = None
    """For the printed work, where it follows all content that is marked `data-report`."""


@dataclass(kw_only=True)
class Card:
    """Its fields are its data. Whatever it shows follows from them, `seed` and `events`.

    A subclass passes over any event that it does not understand.
    """

    kind: ClassVar[str]
    is_question: ClassVar[bool] = True
    """Only those carry `data-card` on a page."""
    taps: ClassVar[str | None] = None
    """What a tap does that comes before the last is answered. By default it replaces that one.
    With "each" it counts as well, and with "first" it is dropped."""

    id: str
    language: str

    def __post_init__(self) -> None:
        if not isinstance(self.id, str) or not 0 < len(self.id) <= _MOST_ID_LETTERS:
            raise ValueError(
                f"An id is a text of 1 to {_MOST_ID_LETTERS} letters, not {self.id!r:.120}."
            )
        self.seed = ""
        self.events: list[Event] = []
        self._mark = ""

    def data(self) -> dict[str, Any]:
        return {"version": VERSION, "kind": self.kind, **asdict(self)}

    def described(self, lesson: str | None) -> dict[str, Any]:
        """All that `mountCard` needs in the browser, and `from_data` elsewhere."""
        about = {"lesson": lesson, "card": self.data(), "words": self.words()}
        return {"version": VERSION, **about, "page": self.page()}

    def handle(self, message: object) -> None:
        """Take one more event, or all of them anew, as the browser sends them.

        The page repeats the `mark`, so that the sender knows what it answers.
        """
        match message:
            case {"do": "replay", "seed": str(seed), "events": list(events), "mark": str(mark)}:
                self.seed, self._mark, self.events = seed, mark, []
                for event in events:
                    self._take(event)
            case _:
                self._take(message)

    def _take(self, event: object) -> None:
        """What is being typed gives way to the next event with fields, and always has room."""
        if not isinstance(event, dict) or event.get("do") in (None, "replay"):
            return
        if self.events and self.events[-1]["do"] == "type" and "fields" in event:
            self.events.pop()
        if len(self.events) < MOST_EVENTS + (event["do"] == "type"):
            self.events.append(event)

    def page(self, view: View | None = None) -> dict[str, Any]:
        """A class has views of its own for some cards."""
        view = view or self.view()
        html = tag(
            "div",
            view.content,
            tag("p", class_="bxl-status", role="status"),
            class_=f"bxl bxl-{self.kind} {view.classes}".strip(),
            lang=self.language,
            data_card=self.id if self.is_question else None,
            data_taps=self.taps,
            data_most=MOST_EVENTS,
        )
        return {"html": str(html), "summary": str(join(view.summary)), "mark": self._mark}

    def job(self) -> Job | None:
        return None

    def finish(self, job: Job, result: object) -> None:
        """A card has no jobs."""

    def view(self) -> View:
        raise NotImplementedError

    def still(self) -> str:
        """As Markdown, for those who only read."""
        raise NotImplementedError

    @property
    def results(self) -> list[Row]:
        """Each row has at least a "name" and a "value"."""
        return []

    def words(self) -> dict[str, str]:
        """What the browser may have to say by itself."""
        return {
            "waiting": self._say("card.waiting"),
            "unkept": self._say("card.unkept"),
            "full": self._say("card.full", most=MOST_EVENTS),
            "empty": self._say("card.empty"),
            "long": self._say("card.long", most=MOST_LETTERS),
        }

    def _say(self, key: str, /, **values: object) -> str:
        return Text(key, **values).say(self.language)

    def _row(self, value: object, **more: object) -> Row:
        return {"name": self._say("card.you"), "value": value, **more}

    def _typed(self, name: str) -> str:
        """What stands in a field now."""
        return next((typed(e, name) for e in reversed(self.events) if "fields" in e), "")


def typed(event: Event, name: str) -> str:
    """What stood in a field at the time of this event."""
    fields = event.get("fields")
    text = fields.get(name) if isinstance(fields, dict) else None
    return text[:MOST_LETTERS].encode(errors="replace").decode() if isinstance(text, str) else ""


def button(event: Event, *label: Child, kind: str | None = None, **attributes: object) -> Markup:
    """One of kind "main" sends the card's fields along, and Enter in a field presses it."""
    written = json.dumps(event, ensure_ascii=False, separators=(",", ":"))
    attributes.setdefault("data_key", event["do"])
    return tag("button", *label, type="button", data_event=written, class_=kind, **attributes)


def heading(kicker: str, question: str, *, report: bool = True) -> Markup:
    return join(
        tag("div", kicker, class_="bxl-kicker", data_report=report),
        tag("p", authored(question), class_="bxl-question", data_report=report),
    )


def authored(words: str) -> Markup:
    """An author's words, which may have formulas. Never for what a pupil typed."""
    return phrase(words, formulas=True)


def quoted(*lines: str, items: Iterable[str] = ()) -> str:
    """Markdown for a still."""
    text = "\n".join([*lines, "", *(f"- {item}" for item in items)]).strip()
    return "\n".join(f"> {line}".rstrip() for line in text.splitlines())


def fingerprint(*parts: object) -> str:
    return sha256(json.dumps(parts).encode()).hexdigest()[:8]


def scrambled(value: object) -> str:
    """Safe from a glance at a notebook's file, and no more than that."""
    return urlsafe_b64encode(json.dumps(value).encode()).decode()


def unscrambled(text: str) -> Any:
    return json.loads(urlsafe_b64decode(text))
