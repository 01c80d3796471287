"""What scripts ask of a class. Each request and each answer is JSON; a refusal has "error"."""

import secrets
import time
from dataclasses import replace
from typing import Any

from tornado.web import HTTPError, stream_request_body

from boxgames_core.classroom import hand_ins, seats
from boxgames_core.classroom.activities.sending import send_position
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.codes import read_name
from boxgames_core.classroom.pairing import Pairing
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.trouble import Refused, malformed
from boxgames_core.core.errors import InvalidText
from boxgames_core.games import GAMES
from boxgames_core.server import welcome
from boxgames_core.server.classes import solutions
from boxgames_core.server.classes.audience import Audience
from boxgames_core.server.classes.lines import parsed
from boxgames_core.server.classes.requests import ClassRequest, Forbidden, Unknown
from boxgames_core.server.classes.visitor import Cookie
from boxgames_core.site import notebook_index
from boxgames_core.text import LANGUAGES, Text

LARGEST_HAND_IN = 16 * 1024 * 1024
_RECENT = 12 * 3600
"""For this many seconds, a notebook that is run again goes on with its class."""


class Post(ClassRequest):
    _language: str | None = None

    def prepare(self) -> None:
        # A page from elsewhere cannot send JSON without a permission that we never give.
        kind = self.request.headers.get("Content-Type", "").partition(";")[0].strip().lower()
        if self.request.method == "POST" and kind != "application/json":
            raise HTTPError(415)
        if not self.visitor.is_from_our_page():
            raise Forbidden(Text("class.foreign"))

    def read(self, **kinds: type) -> dict[str, Any]:
        """The body's fields. One that is left out is empty."""
        if not isinstance(body := parsed(self.request.body or b"{}"), dict):
            raise malformed()
        fields = {name: body.get(name) or kind() for name, kind in kinds.items()}
        if not all(isinstance(fields[name], kind) for name, kind in kinds.items()):
            raise malformed()
        return fields

    def speak_as(self, room: Classroom) -> Classroom:
        self._language = room.plan.language
        return room

    def secret(self, kind: Cookie) -> str:
        """Its page has set it. Without it, each try would leave an orphan behind."""
        if not self.visitor.cookie(kind):
            raise Forbidden(Text("class.needs_cookies"))
        return self.visitor.keep(kind)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        error = kwargs.get("exc_info", (None, None))[1]
        other = Text("server.failed" if status_code >= 500 else "class.malformed")
        words = self.refusal(error) if isinstance(error, Refused) else other
        self.finish({"error": words.say(self._language or self.language)})


class Create(Post):
    def post(self) -> None:
        asked = self.read(
            language=str, lesson=str, name=str, code=str, origin=str, recent=bool, open=bool
        )
        self._language = asked["language"] if asked["language"] in LANGUAGES else None
        if self.visitor.has_servers_secret():
            if asked["open"]:
                self.settings["open_to_room"]()
            continued = self._continued(asked)
            room = continued or self._for_a_kernel(asked)
        elif self.visitor.bearer and not self.visitor.cookie("teacher"):
            raise Forbidden(Text("class.no_key"))
        else:
            continued, room = None, self._for_a_browser(asked)
        url, is_open = self.visitor.join_url(room.plan.code)
        self.finish(
            {
                "code": room.plan.code,
                "url": url,
                "is_open_to_room": is_open,
                "is_continued": bool(continued),
                "projector": self.path_of(room),
                "desk": self.path_of(room, "desk"),
            }
        )

    def _continued(self, asked: dict[str, Any]) -> Classroom | None:
        if asked["code"]:
            if not (room := self.office.find(asked["code"])):
                raise Unknown(Text("class.join.unknown", code=asked["code"][:40]))
            return room
        if not (asked["recent"] and asked["origin"]):
            return None
        plans = sorted(self.office.school.plans(), key=lambda plan: -plan.created)
        recent = (p for p in plans if p.used > time.time() - _RECENT and not p.notebook)
        rooms = (self.office.find(p.code) for p in recent if p.language == asked["language"])
        return next((r for r in rooms if r and r.parts.get("origin") == asked["origin"]), None)

    def _for_a_kernel(self, asked: dict[str, Any]) -> Classroom:
        """Nobody has its first key. A browser gets one by a pass."""
        room = self._create(secrets.token_urlsafe(32), asked, "")
        room.save(parts={"origin": asked["origin"], solutions.PART: True})
        return room

    def _for_a_browser(self, asked: dict[str, Any]) -> Classroom:
        key, is_known = self.secret("teacher"), self.visitor.is_known_teacher()
        if self.chosen.password and not is_known:
            raise Forbidden(Text("class.password.needed"))
        book = notebook_index.find(asked["lesson"], self._language or "", self.chosen.notebooks)
        if asked["lesson"] and not book:
            raise Unknown(Text("class.no_lesson", name=asked["lesson"][:80]))
        self.office.limits.classes.check(*self.asker)
        room = self._create(key, asked, str(book.path) if book else "")
        self.office.limits.classes.count(*self.asker)
        if is_known:
            room.save(parts={solutions.PART: True})
        return room

    def _create(self, key: str, asked: dict[str, Any], notebook: str) -> Classroom:
        if not self._language:
            raise malformed()
        name = read_name(asked["name"]) if asked["name"].strip() else ""
        self.office.make_room()
        room = self.office.school.create(key, self._language, asked["lesson"][:200], notebook)
        if name:
            room.save(replace(room.plan, name=name))
        return room


class Join(Post):
    def post(self, code: str) -> None:
        room = self.speak_as(self.guessed(code))
        secret, name = self.secret("pupil"), self.read(name=str)["name"]
        if not (pupil := self.visitor.seat(room)):
            self.office.limits.seats.check(*self.asker)
            pupil = seats.join(room, secret, name)
            self.office.limits.seats.count(*self.asker)
        self.finish({"name": pupil.name})

    def is_teachers(self) -> bool:
        return False


class AskToLead(Post):
    def post(self, code: str) -> None:
        room, key = self.speak_as(self.guessed(code)), self.secret("teacher")
        if self.visitor.leads(room):
            self.finish({"leads": True})
        else:
            self.finish({"leads": False, "number": room.companion(Pairing).number_for(key)})


class Pair(Post):
    def post(self, code: str) -> None:
        room = self.speak_as(self.led(code))
        self.office.pair(room, self.read(number=str)["number"], self.asker)
        self.finish({})


class SendPosition(Post):
    """From the set-up screen, to the class that this browser is leading now."""

    def post(self) -> None:
        asked = self.read(language=str, game=str, position=str, what=str)
        self._language = asked["language"] if asked["language"] in LANGUAGES else None
        if asked["game"] not in GAMES or asked["what"] not in ("position", "question"):
            raise malformed()
        room = self._running_class()
        try:
            position = GAMES[asked["game"]].position.from_text(asked["position"])
        except InvalidText as error:
            raise Refused(error.text) from error
        send_position(room, position, is_question=asked["what"] == "question")
        words = {
            "said": Text("class.send.sent", code=room.plan.code),
            "label": Text("desk.projector"),
        }
        said = {name: text.say(self._language or self.language) for name, text in words.items()}
        self.finish(said | {"link": self.path_of(room)})

    def _running_class(self) -> Classroom:
        """Of today's, one whose projector or desk is open, or else the one used last."""
        key = self.visitor.cookie("teacher")
        plans = self.office.school.led_by(key) if key else []
        found = (self.office.find(p.code) for p in plans if p.used > time.time() - _RECENT)
        if not (rooms := [*filter(None, found)]):
            raise Unknown(Text("class.send.no_class"))
        open_now = (r for r in rooms if any(p.who == TEACHER for p in r.companion(Audience).pages))
        return next(open_now, rooms[0])


class Delete(Post):
    def post(self, code: str) -> None:
        self.office.delete(self.speak_as(self.led(code)), Text("class.gone.deleted"))
        self.finish({})


class IssuePass(Post):
    def post(self, code: str) -> None:
        if not self.visitor.has_servers_secret():
            raise Forbidden(Text("class.no_key"))
        room = self.speak_as(self.guessed(code))
        path = self.path_of(room, "pass", self.office.passes.issue(room.plan.code))
        public = self.chosen.public_url or ""
        box = public if "://" in public else welcome.own_url(self.chosen)
        below = path.removeprefix(self.chosen.base)
        self.finish({"url": f"{box.rstrip('/')}/{below}", "path": path})


@stream_request_body
class HandIn(Post):
    """Only here may a request be large, and only once it has shown the key."""

    def prepare(self) -> None:
        super().prepare()
        self.speak_as(self.led(self.path_args[0]))
        self._chunks: list[bytes] = []
        self._size = 0
        connection: Any = self.request.connection
        connection.set_max_body_size(8 * LARGEST_HAND_IN)  # Cut off, a browser shows no cause.

    def data_received(self, chunk: bytes) -> None:
        self._size += len(chunk)
        if self._size <= LARGEST_HAND_IN:
            self._chunks.append(chunk)

    def post(self, code: str) -> None:
        if self._size > LARGEST_HAND_IN:
            raise Refused(Text("class.too_large", most=LARGEST_HAND_IN // 2**20))
        room = self.led(code)
        if "deck" not in room.parts:
            room.companion(Audience).want_lesson()
            self.office.leaders.wake(room)
        self.finish(hand_ins.load(room, parsed(b"".join(self._chunks))))
