"""The teacher's own view: it leads the class, and shows what the projector must not."""

from typing import Any

from boxgames_core.classroom import activities
from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.kernel_line import kernel_state
from boxgames_core.classroom.leading import lead
from boxgames_core.classroom.printout import day, title_of
from boxgames_core.classroom.screens import desk_details, desk_grid, desk_step
from boxgames_core.classroom.screens.context import Context
from boxgames_core.classroom.screens.desk_controls import command, entry_form, switch
from boxgames_core.classroom.screens.phone import pairing
from boxgames_core.classroom.screens.screen import Screen
from boxgames_core.classroom.state import TEACHER
from boxgames_core.classroom.tournament import commands
from boxgames_core.scene.markup import Markup, join, tag


class Desk(Screen):
    """Its page has named parts, which site/classes/desk.py gives their places."""

    def __init__(self, room: Classroom, context: Context) -> None:
        super().__init__(room, context)
        self._looking: int | str | None = None
        """The pupil's number or the task's ID whose details are open."""
        self._success = ""

    def act(self, message: dict[str, Any]) -> None:
        self._success = ""
        match message:
            case {"do": "look", "at": int() | str() | None as at}:
                self._looking = at
            case {"do": "pair", "pin": str(pin)}:
                self.context.pair(pin)
                self._success = self.say("desk.phone.paired")
            case {"do": "tournament"}:
                commands.handle(self.room, TEACHER, message)
            case {"do": "delete"}:
                self.context.delete()
            case _ if not activities.handle(self.room, message):
                lead(self.room, message)
                if message["do"] in ("name", "rename"):
                    self._success = self.say("desk.saved")

    def page(self) -> dict[str, Any]:
        room, language = self.room, self.context.language
        parts = {
            "head": self._head(),
            "trouble": self._trouble(),
            "step": desk_step.present_step(room, self.context),
            "steps": desk_step.step_list(room, language),
            "bar": desk_step.bar(room, language),
            "notes": Markup(room.placed(room.deck.notes)),
            "chooser": activities.chooser(room, language),
            "pace": self._pace(),
            "grid": desk_grid.grid(room, language),
            "details": desk_details.details(room, self._looking, language),
            "homework": self._homework(),
            "keeping": self._keeping(),
            "phone": self._phone(),
        }
        return {
            "answered": self.answered,
            "step": room.plan.step,
            "looking": self._looking,
            "refusal": self.refusal.text.say(language) if self.refusal else "",
            "success": "" if self.refusal else self._success,
            "parts": {name: str(html) for name, html in parts.items()},
        }

    def _head(self) -> Markup:
        room = self.room
        here = sum(room.present[who] > 0 for who in room.pupils)
        code = tag("b", room.plan.code, class_="class-chip", data_class_code=room.plan.code)
        return join(
            tag("h1", title_of(room, self.context.language)),
            tag("p", code, self.say("desk.here", here=here, total=len(room.pupils))),
        )

    def _trouble(self) -> Markup:
        kernel, language = kernel_state(self.room), self.context.language
        stored = self.room.trouble.say(language) if self.room.trouble else ""
        notice = kernel.notice(language)
        summary = tag("summary", self.say("desk.errors", count=len(kernel.errors)))
        errors = tag("details", summary, (tag("p", e) for e in kernel.errors), class_="bad")
        return join(
            stored and tag("p", stored, class_="bad", data_key="store"),
            notice and tag("p", notice, data_key="kernel"),
            errors if kernel.errors else None,
        )

    def _pace(self) -> Markup:
        plan = self.room.plan
        is_own = plan.pace == "own"
        own = {"do": "own", "limit": plan.limit if is_own else desk_step.section_end(self.room)}
        paces = (
            command(
                {"do": "follow"}, self.say("class.bar.follow"), aria_pressed=str(not is_own).lower()
            ),
            command(own, self.say("class.bar.own"), aria_pressed=str(is_own).lower()),
        )
        return join(
            tag("div", paces, class_="either", role="group", aria_label=self.say("desk.pace")),
            desk_step.limit_choice(self.room, self.context.language) if is_own else None,
            switch({"do": "names"}, plan.shows_names, self.say("class.bar.names.on")),
            switch({"do": "lock"}, plan.locked, self.say("desk.lock")),
        )

    def _homework(self) -> Markup:
        plan = self.room.plan
        is_open = plan.pace == "own" and plan.limit is None and not (plan.paused or plan.locked)
        button = command({"do": "homework"}, self.say("desk.homework.open"))
        return join(
            tag("p", self.say("desk.homework.how", link=self.context.join_url)),
            tag("p", self.say("desk.homework.is_open"), class_="good") if is_open else button,
        )

    def _keeping(self) -> Markup:
        label, until = self.say("desk.name"), day(self.context.expires, self.context.language)
        return join(
            entry_form({"do": "name"}, label, self.say("desk.save"), value=self.room.plan.name),
            tag("p", self.say("desk.expires", day=until)),
        )

    def _phone(self) -> Markup:
        digits = {"name": "pin", "inputmode": "numeric"}
        form = entry_form(
            {"do": "pair"}, self.say("desk.phone.pin"), self.say("desk.pair"), **digits
        )
        return pairing(self.room.plan.code, self.context, form)
