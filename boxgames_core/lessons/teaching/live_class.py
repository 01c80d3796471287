"""What `lesson.classroom()` gives: a class that this Python leads."""

import builtins
import sys
import webbrowser
from collections import Counter
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit
from uuid import uuid4

from IPython.core.getipython import get_ipython
from IPython.display import display

from boxgames_core.cards.card import fingerprint
from boxgames_core.classroom.codes import read_code
from boxgames_core.classroom.tournament import commands
from boxgames_core.core.position import AnyPosition
from boxgames_core.lessons.card import in_voila
from boxgames_core.lessons.naming import notebook_file, running_cell
from boxgames_core.lessons.teaching import invitation
from boxgames_core.lessons.teaching.editing import Follower
from boxgames_core.lessons.teaching.link import ClassError
from boxgames_core.lessons.teaching.local_server import UNUSED, LocalServer
from boxgames_core.lessons.teaching.organiser import Organiser
from boxgames_core.lessons.teaching.outputs import Writer, shown_of
from boxgames_core.lessons.teaching.presenter import PATIENCE, Presenter
from boxgames_core.lessons.teaching.recording import Recording, recording_of
from boxgames_core.lessons.teaching.tournament_widget import Bots, ClassTournament, TournamentStep
from boxgames_core.text import Text


class LiveClass:
    """Pupils join at `url`, or with the `code`. Their answers fill each card's `results`.

    This plain one does nothing. It stands in where a notebook runs for a pupil or for handouts.
    """

    code = ""
    url = ""
    _language = "en"

    def send(self, thing: object, *more: object) -> None:
        """Bring everybody to a card, a board, a figure or words in Markdown.

        It becomes a step after the present one, unless the lesson has it. Several share a step.
        """

    def tournament(
        self,
        game: AnyPosition | None = None,
        *,
        rounds: bool = True,
        seconds: int = commands.SECONDS,
        bots: Bots | None = None,
        id: str | None = None,
    ) -> ClassTournament:
        """Bring everybody to a tournament that is played from this position.

        Without `rounds`, pupils are paired as they come free. Each move may take `seconds`.
        `bots` is a folder of their files. The same call, run again, leads to the same tournament,
        unless it has another `id`. Without a game, this gives the class's newest tournament.
        """
        return ClassTournament(id or "", self._language)

    def open_projector(self) -> None:
        """Open the teacher's page in this computer's browser."""

    def projector_url(self) -> str:
        """An address that makes one browser the teacher's, if it is opened within a minute."""
        return ""

    def __repr__(self) -> str:
        return f"<class {self.code}: {self.url}>" if self.code else "<no class>"

    def _ipython_display_(self) -> None:
        """It has shown itself when it was made."""


class _Led(LiveClass):
    def __init__(self, code: str, presenter: Presenter) -> None:
        self.code, self._presenter = code, presenter
        self._sent, self._language = Counter[object](), presenter.writer.language

    def send(self, thing: object, *more: object) -> None:
        caller = sys._getframe(1)
        line = f"{Path(caller.f_code.co_filename).name}:{caller.f_lineno}"
        self._send([thing, *more], *(running_cell() or (line, "")))

    def _send(self, things: list[object], origin: str, run: str) -> None:
        """A cell that is run again renews the steps that it has sent."""
        self._sent[origin, run] += 1
        self._presenter.send(things, f"sent-{fingerprint(origin, self._sent[origin, run])}")

    def tournament(
        self,
        game: AnyPosition | None = None,
        *,
        rounds: bool = True,
        seconds: int = commands.SECONDS,
        bots: Bots | None = None,
        id: str | None = None,
    ) -> ClassTournament:
        organiser = Organiser(self._presenter, lambda: self._may_lead)
        if game is None:
            return organiser.follow(organiser.newest(), bots)
        caller = sys._getframe(1)
        origin, _ = running_cell() or (f"{caller.f_code.co_filename}:{caller.f_lineno}", "")
        block = organiser.block(id, origin, game, rounds, seconds)
        self._presenter.tournaments.games[block.id] = game.game
        cup = organiser.follow(block.id, bots)
        self._send([TournamentStep(block)], block.id, str(uuid4()))
        organiser.catch_up()
        return cup

    @property
    def _may_lead(self) -> bool:
        return True


class _InTheLeader(_Led):
    """The notebook may run again at any time, so its run must move nobody."""

    def __init__(self, code: str, presenter: Presenter, recording: Recording) -> None:
        super().__init__(code, presenter)
        self._recording = recording

    def _send(self, things: list[object], origin: str, run: str) -> None:
        if not self._recording.is_busy:
            super()._send(things, origin, run)
            return
        for thing in things:
            self._recording.add(shown_of(thing))

    @property
    def _may_lead(self) -> bool:
        return not self._recording.is_busy

    def greeted(self) -> LiveClass:
        try:
            self.url = self._presenter.link.join_url.result(PATIENCE)
        except TimeoutError:
            language = self._presenter.writer.language
            raise ClassError(Text("class.kernel.no_answer").say(language)) from None
        return self


class _Own(_Led):
    """A class of the teacher's own notebook or script."""

    def __init__(self, code: str, language: str, server: LocalServer, file: Path | None) -> None:
        base = urlsplit(server.running().url).path
        writer = Writer(file or Path.cwd() / "script", language, base)
        super().__init__(code, Presenter(writer, lambda: server.socket_of(code)))
        self._server, self._follower = server, None
        if file:
            self._follower = Follower(file, recording_of(get_ipython()), self._presenter)
            self._renew()
            self._presenter.look_after = self._follower.look_after
        self._presenter.wait(self._presenter.link.ask({"do": "ready"}, stands=not file))

    def _renew(self) -> None:
        if self._follower:
            with self._presenter.turn:
                self._follower.renew()

    def _send(self, things: list[object], origin: str, run: str) -> None:
        self._renew()
        super()._send(things, origin, run)

    def make_pass(self) -> dict[str, str]:
        return self._server.post(f"api/classes/{self.code}/pass", {})

    def projector_url(self) -> str:
        return self.make_pass()["url"]

    def open_projector(self) -> None:
        if not webbrowser.open(url := self.projector_url()):
            print(Text("class.invite.no_browser", url=url).say(self._presenter.writer.language))

    @property
    def is_over(self) -> bool:
        return self._presenter.link.end is not None

    def close(self) -> None:
        self._presenter.close()


_leading: list[_InTheLeader] = []
_own: dict[str, _Own] = {}


def led_here(code: str, presenter: Presenter, recording: Recording) -> None:
    """This process is a class's leader."""
    _leading.append(_InTheLeader(code, presenter, recording))


def opened(
    language: str, name: str | None, code: str | None, new: bool, open_to_room: bool
) -> LiveClass:
    if code is not None and not (isinstance(code, str) and read_code(code)):
        raise ValueError(f"A class's code is a text of six letters, not {code!r:.80}.")
    if code and new:
        raise ValueError("Give the code of a class or ask for a new one, but not both.")
    if _leading:
        return _leading[0].greeted()
    if in_voila() or hasattr(builtins, "__backstage__"):
        idle = LiveClass()
        idle._language = language
        return idle
    file, server = notebook_file(), LocalServer(language)
    asked = {"language": language, "lesson": name or "", "code": read_code(code or "")}
    asked |= {"origin": str(file or "")}
    given = server.post("api/classes", asked | {"recent": not new, "open": bool(open_to_room)})
    code = str(given["code"])
    for other in [each for each in _own.values() if each.is_over or (file and each.code != code)]:
        _own.pop(other.code).close()  # A notebook's cards can follow only one class.
    if code not in _own:
        _own[code] = _Own(code, language, server, file)
    room = _own[code]
    room.url = given["url"]
    remarks = (
        [Text("class.invite.continued")] if given["is_continued"] and not asked["code"] else []
    )
    if not given["is_open_to_room"]:
        remarks.append(Text(f"class.invite.{'no_network' if open_to_room else 'only_here'}"))
    if file:
        remarks.append(
            Text(f"class.invite.{'save' if file.is_file() else 'no_file'}", file=file.name)
        )
    if server.started:
        remarks.append(Text("class.invite.started", pid=str(server.started), hours=UNUSED // 3600))
    _announce(room, language, remarks)
    return room


def _announce(room: _Own, language: str, remarks: list[Text]) -> None:
    if getattr(get_ipython(), "kernel", None):
        shown = invitation.Invitation(language, room.code, room.url, remarks, room.make_pass)
        display(shown)  # type: ignore[no-untyped-call]
        return
    remarks = [*remarks, Text("class.invite.from_script")]
    qr = invitation.terminal_qr(room.url) if sys.stdout.isatty() else ""
    with suppress(UnicodeEncodeError):  # Not every terminal can draw a QR code.
        print(invitation.printed(language, room.code, room.url, remarks, qr), flush=True)
        return
    words = invitation.printed(language, room.code, room.url, remarks)
    print(words.encode("ascii", "replace").decode(), flush=True)
