"""The server's end of the line to the teacher's Python, which sends the lesson and draws for it."""

from dataclasses import asdict
from typing import Any, Literal

from boxgames_core.classroom import lesson
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.deck import Deck, without_solutions
from boxgames_core.classroom.figures import FigureLine
from boxgames_core.classroom.screens.context import Context
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.tournament import commands
from boxgames_core.classroom.tournament.line import TournamentLine
from boxgames_core.classroom.trouble import NotNow, Refused, malformed
from boxgames_core.text import Text

Phase = Literal["none", "preparing", "ready", "gone"]


class KernelState:
    """For the teacher's pages."""

    def __init__(self, room: Classroom) -> None:
        self._room = room
        self.phase: Phase = "preparing" if room.plan.notebook else "none"
        self.errors: list[str] = []
        """Sentences in the class's language. Each names its cell."""
        self.line: KernelLine | None = None

    def notice(self, language: str) -> str:
        if self.phase == "preparing":
            return Text("class.kernel.preparing").say(language)
        if self.phase == "gone" and self._room.plan.notebook:
            return Text("class.kernel.restarting").say(language)
        is_missed = any(block.kind == "live" for block in self._room.blocks.values())
        if self.phase != "ready" and is_missed:
            return Text("class.kernel.gone").say(language)
        return ""

    def change(self, phase: Phase, errors: list[str]) -> None:
        if (phase, errors) != (self.phase, self.errors):
            self.phase, self.errors = phase, errors
            self._room.tell()


def kernel_state(room: Classroom) -> KernelState:
    return room.companion(KernelState)


class KernelLine:
    """A message with a "number" is answered, once what it asks for is in the file or refused."""

    def __init__(self, room: Classroom, context: Context | None = None) -> None:
        self._room, self._state = room, kernel_state(room)
        self._state.line = self
        self._figures: FigureLine | None = None
        self._tournaments = TournamentLine(room)
        self._due: list[dict[str, Any]] = [{"url": context.join_url if context else ""}]
        self._if_gone: list[str] = []
        self._is_first = "deck" not in room.parts
        self._withholds = bool(room.plan.notebook and context and not context.has_solutions)

    def handle(self, message: object) -> None:
        if not isinstance(message, dict):
            return
        answer: dict[str, Any] = {"answers": message.get("number")}
        try:
            self._do(message)
        except Refused as refusal:
            words = refusal.text.say(self._room.plan.language)
            answer |= {"refused": words, "may_pass": isinstance(refusal, NotNow)}
            if message.get("do") == "deck":
                self._state.change(self._state.phase, [words])
        if "number" in message and "figures" not in message:
            self._due.append(answer)

    def _do(self, message: dict[str, Any]) -> None:
        room = self._room
        match message:
            case {"figures": _}:
                if self._figures:
                    self._figures.handle(message)
            case {"tournament": _}:
                self._tournaments.handle(message)
            case {"do": "tournament"}:
                commands.handle(room, TEACHER, message)
            case {"do": "look"}:
                pass  # Its answer follows all news.
            case {"do": "running", "if_gone": str(words)}:
                self._if_gone = [words]
                self._state.change("preparing", self._state.errors)
                if words in self._state.errors and "deck" not in room.parts:
                    raise Refused(Text("class.kernel.died"))
            case {"do": "ready"}:
                self._listening()
                self._state.change("ready", self._state.errors)
            case {
                "do": "deck",
                "deck": dict(deck),
                "errors": list(errors),
                "is_whole": bool(whole),
            }:
                if whole or self._is_first:
                    lesson.set_deck(room, without_solutions(deck) if self._withholds else deck)
                    self._renew_sent()
                self._listening()
                self._state.change("ready" if whole else "preparing", list(map(str, errors)))
            case {"do": "failed", "error": str(error)}:
                if "deck" not in room.parts:
                    lesson.set_deck(room, Deck().data())
                self._listening()
                self._state.change("ready", [error])
            case {"do": "send", "step": dict(step)}:
                lesson.send(room, step)
            case {"do": "show", "step": str(id)} if id in (ids := [it.id for it in room.steps]):
                lesson.show(room, ids.index(id))
            case _:
                raise malformed()

    def _renew_sent(self) -> None:
        """A card that was sent by itself, and is in the lesson too, follows the lesson."""
        room = self._room
        newest = {block.id: asdict(block) for block in room.deck.blocks()}
        sent = room.parts.get("sent", [])
        renewed = [
            step | {"blocks": [newest.get(block["id"], block) for block in step["blocks"]]}
            for step in sent
        ]
        if renewed != sent:
            room.save(parts={"sent": renewed})

    def _listening(self) -> FigureLine:
        """Results wait until the notebook has run, so that every run gives the same deck."""
        self._figures = self._figures or FigureLine(self._room)
        return self._figures

    def messages(self) -> list[dict[str, Any]]:
        due, self._due = self._due, []
        news = [*self._figures.messages(), *self._tournaments.messages()] if self._figures else []
        return [*news, *due]

    def close(self) -> None:
        if self._figures:
            self._figures.close()
        if self._state.line is self:
            self._state.line = None
            self._tournaments.close()
            was_running = self._state.phase == "preparing" and self._if_gone
            self._state.change("gone", was_running or self._state.errors)
