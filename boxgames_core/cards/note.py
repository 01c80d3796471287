"""An answer in the pupil's own words."""

from dataclasses import dataclass

from boxgames_core.cards.card import MOST_LETTERS, Card, Row, View, heading, quoted
from boxgames_core.scene.markup import tag


@dataclass(kw_only=True)
class Note(Card):
    kind = "note"

    question: str

    @property
    def results(self) -> list[Row]:
        return [self._row(text)] if (text := self._typed("note")).strip() else []

    def view(self) -> View:
        text, name = self._typed("note"), self._say("lesson.note.write")
        entry = tag(
            "textarea",
            text,
            name="note",
            rows=3,
            maxlength=MOST_LETTERS,
            aria_label=name,
            placeholder=name,
        )
        content = heading(self._say("lesson.note"), self.question), entry
        return View(content, "bxl-box", summary=tag("p", text) if text.strip() else None)

    def words(self) -> dict[str, str]:
        return super().words() | {"kept": self._say("lesson.note.kept")}

    def still(self) -> str:
        return quoted(f"**{self._say('lesson.note')}:** {self.question}")
