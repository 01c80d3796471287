"""What the pages and the POSTs of a class share: finding the class, within the limits."""

from functools import cached_property

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.limits import Limit, TooOften
from boxgames_core.classroom.trouble import NotNow, NotStored, Refused
from boxgames_core.server.classes.office import Office
from boxgames_core.server.classes.visitor import Visitor
from boxgames_core.server.replies import Reply
from boxgames_core.text import Text


class Forbidden(Refused):
    """They lack the key."""


class Unknown(Refused):
    """There is no such class, or lesson."""


_STATUSES = {Forbidden: 403, Unknown: 404, TooOften: 429, NotNow: 503, Refused: 400}


class ClassRequest(Reply):
    @property
    def office(self) -> Office:
        office: Office = self.settings["office"]
        return office

    @cached_property
    def visitor(self) -> Visitor:
        return Visitor(self, self.office)

    def set_default_headers(self) -> None:
        super().set_default_headers()
        self.set_header("Cache-Control", "no-store")
        self.set_header("X-Robots-Tag", "noindex")

    def compute_etag(self) -> None:
        """Nothing here is asked for again on condition."""

    @property
    def asker(self) -> tuple[str, str]:
        """Their browser and their address, for a `Limit`."""
        return self.visitor.cookie("pupil") or self.visitor.cookie("teacher"), self.visitor.address

    def guessed(self, code: str) -> Classroom:
        """The class with this code. No limit holds for whoever has a seat or the key."""
        room, limit = self.office.find(code), self.office.limits.wrong_codes
        if not room or not (self.visitor.seat(room) or self.visitor.leads(room)):
            limit.check(*self.asker)
        if not room:
            limit.count(*self.asker)
            raise Unknown(Text("class.join.unknown", code=code[:40]))
        return room

    def led(self, code: str) -> Classroom:
        """The refusal does not tell whether the class exists."""
        room = self.office.find(code)
        if not room or not (self.visitor.leads(room) or self.visitor.has_servers_secret()):
            raise Forbidden(Text("class.no_key"))
        return room

    def spend(self, limit: Limit) -> None:
        limit.check(*self.asker)
        limit.count(*self.asker)

    def refusal(self, error: Refused) -> Text:
        """Sets the status. Only a teacher is told the server's folders."""
        self.set_status(next(n for kind, n in _STATUSES.items() if isinstance(error, kind)))
        if isinstance(error, NotStored) and not self.is_teachers():
            return Text("class.cannot_save")
        return error.text

    def is_teachers(self) -> bool:
        return self.visitor.has_servers_secret() or self.visitor.is_known_teacher()

    def log_exception(self, typ: object, value: BaseException | None, tb: object) -> None:
        if not isinstance(value, Refused):
            super().log_exception(typ, value, tb)

    def path_of(self, room: Classroom, *below: str) -> str:
        return "/".join((self.chosen.base + room.plan.language, "classes", room.plan.code, *below))
