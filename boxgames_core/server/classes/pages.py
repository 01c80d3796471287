"""The addresses of a class that a browser opens. None of them creates anything."""

from typing import Any
from urllib.parse import quote

from tornado.web import HTTPError

from boxgames_core.classroom import figures, spreadsheet
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.codes import read_code
from boxgames_core.classroom.school import add_key
from boxgames_core.classroom.tournament import results
from boxgames_core.classroom.trouble import Refused
from boxgames_core.server.classes import notices, solutions
from boxgames_core.server.classes.judging import judge_all
from boxgames_core.server.classes.requests import ClassRequest, Forbidden, Unknown
from boxgames_core.site import Document, notebook_index
from boxgames_core.site.classes.desk import desk_page
from boxgames_core.site.classes.join import code_page, name_page
from boxgames_core.site.classes.lead import lead_page
from boxgames_core.site.classes.mine import classes_page
from boxgames_core.site.classes.printed import print_page
from boxgames_core.site.classes.projector import projector_page
from boxgames_core.site.classes.start import start_page
from boxgames_core.site.classes.tablet import tablet_page
from boxgames_core.site.frame import Frame
from boxgames_core.site.teachers import handout_page
from boxgames_core.text import Text


class ClassPage(ClassRequest):
    def frame(self, language: str | None = None) -> Frame:
        path = self.request.path.removeprefix(self.chosen.base).rstrip("/")
        return Frame(self.site, language or self.language, path)

    def show(self, document: Document) -> None:
        self.send(document.body, document.media_type, once=True)

    def head(self, *parts: str) -> Any:
        return self.get(*parts)

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        if isinstance(error := kwargs.get("exc_info", (None, None))[1], Refused):
            self.refuse(error)
        else:
            super().write_error(status_code, **kwargs)

    def refuse(self, error: Refused) -> None:
        self.show(notices.notice(self.frame(), self.refusal(error)))


class Guarded(ClassPage):
    """Where the host has set a password, it asks for that first."""

    def lacks_password(self) -> bool:
        if lacks := bool(self.chosen.password) and not self.visitor.is_known_teacher():
            self.show(notices.password_page(self.frame()))
        return lacks

    def post(self, *_: str) -> None:
        if not self.visitor.is_from_our_page():
            raise HTTPError(403)
        limit = self.office.limits.wrong_passwords
        limit.check(*self.asker)
        if self.visitor.admit(self.get_body_argument("password", "")):
            self.redirect(self.request.path, status=303)
        else:
            limit.count(*self.asker)
            self.set_status(403)
            self.show(notices.password_page(self.frame(), Text("class.password.wrong")))


class Start(Guarded):
    def get(self, typed: str | None) -> None:
        names = (typed, typed.lower()) if typed else ()
        books = (notebook_index.find(name, self.language, self.chosen.notebooks) for name in names)
        if (book := next(filter(None, books), None)) is None and typed:
            raise HTTPError(404)
        self.visitor.keep("teacher")
        if not self.lacks_password():
            self.show(start_page(self.frame(), book.name if book else ""))


class Mine(Guarded):
    def get(self) -> None:
        school = self.office.school
        plans = school.led_by(self.visitor.keep("teacher"))
        if plans or not self.lacks_password():
            self.show(classes_page(self.frame(), [(p, school.expires(p)) for p in plans]))


class Join(ClassPage):
    def get(self, typed: str | None) -> None:
        self.visitor.keep("pupil")
        self._typed = typed = typed or self.get_query_argument("code", "")
        if not typed:
            self.show(code_page(self.frame()))
            return
        room = self.guessed(typed)
        code, frame = room.plan.code, self.frame(room.plan.language)
        if self.request.path != (path := f"{self.chosen.base}join/{code}"):
            self.redirect(path)
        elif self.visitor.seat(room):
            self.show(tablet_page(frame, code))
        else:
            self.show(name_page(frame, code, room.deck.title, room.plan.locked))

    def refuse(self, error: Refused) -> None:
        self.visitor.keep("pupil")
        self.show(code_page(self.frame(), self._typed, self.refusal(error)))


class Lead(ClassPage):
    def get(self, code: str) -> None:
        room = self.guessed(code)
        self.visitor.keep("teacher")
        if self.visitor.leads(room):
            self.redirect(self.path_of(room, "desk"))
        else:
            self.show(lead_page(self.frame(), room.plan.code))


class Pass(ClassPage):
    def get(self, code: str, token: str) -> None:
        room = self.office.find(code)
        if room and self.request.method == "GET" and self.office.passes.redeem(code, token):
            add_key(room, self.visitor.keep("teacher"))
        elif not room or not self.visitor.leads(room):
            raise Forbidden(Text("class.pass.used"))
        self.redirect(self.path_of(room))


class Led(Guarded):
    """All that only the teacher may see."""

    async def get(self, code: str, kind: str | None) -> None:
        try:
            room = self.led(code)
        except Forbidden:
            if kind not in (None, "desk"):
                raise
            self.redirect(
                f"{self.chosen.base}{self.language}/classes/{quote(read_code(code))}/lead"
            )
            return
        self.visitor.keep("teacher")
        if kind in ("print", "results.csv"):
            await judge_all(room)
        match kind:
            case None:
                self.show(projector_page(self.frame(), room.plan.code))
            case "desk":
                self.show(desk_page(self.frame(), room.plan))
            case "print":
                self.show(print_page(self.frame(), room))
            case "results.csv":
                self._results(room, spreadsheet.table(room), spreadsheet.file_name(room))
            case "games.csv":
                rows = results.table(room, self.get_query_argument("tournament", ""))
                self._results(room, rows, f"games-{spreadsheet.file_name(room)}")
            case _:
                self._sheet(room, kind)

    def _results(self, room: Classroom, rows: spreadsheet.Rows, name: str) -> None:
        self.set_header("Content-Disposition", f'attachment; filename="{name}"')
        if "plain" in self.request.query_arguments:
            self.show(Document(spreadsheet.plain(room, rows), "text/csv; charset=utf-8"))
        else:
            self.show(Document(spreadsheet.for_excel(room, rows), "text/csv; charset=utf-16"))

    def _sheet(self, room: Classroom, kind: str) -> None:
        book = solutions.book(room, self.chosen)
        if not book or not (sheet := book.notes if kind == "notes" else book.answers):
            raise Unknown(Text("class.no_sheet"))
        if solutions.are_allowed(room, self.chosen) or self.visitor.is_known_teacher():
            self.show(handout_page(self.frame(), book, sheet))
        elif not self.lacks_password():
            raise Forbidden(Text("class.no_solutions"))


class ClassPicture(ClassRequest):
    """Its name comes from its contents, so only who has been shown it can ask for it."""

    def get(self, code: str, name: str) -> None:
        room = self.office.find(code)
        if not room or not (self.visitor.seat(room) or self.visitor.leads(room)):
            raise HTTPError(404)
        if not (picture := figures.picture(room, name) or room.picture(name)):
            raise HTTPError(404)
        self.set_header("Cache-Control", "private, max-age=31536000, immutable")
        self.set_header("Content-Security-Policy", "sandbox")  # An SVG may hold a script.
        self.send(picture.contents, picture.media_type, once=True)

    head = get
