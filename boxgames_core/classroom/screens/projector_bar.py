"""The teacher's controls below the projector's step, and the menu behind them."""

from dataclasses import dataclass
from itertools import groupby

from boxgames_core.classroom import activities
from boxgames_core.classroom.classroom import PREPARING, Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.kernel_line import kernel_state
from boxgames_core.classroom.screens import controls
from boxgames_core.classroom.screens.context import Context
from boxgames_core.classroom.screens.controls import command, dialog, round_button, written
from boxgames_core.classroom.screens.lobby import invitation
from boxgames_core.classroom.screens.phone import pairing
from boxgames_core.classroom.screens.pooled_cards import answered
from boxgames_core.scene import icons
from boxgames_core.scene.html import icon
from boxgames_core.scene.markup import Child, Markup, join, tag
from boxgames_core.text import Text


def is_preparing(room: Classroom) -> bool:
    """Whether more steps may be on their way."""
    return kernel_state(room).phase == "preparing" or any(s is PREPARING for s in room.steps)


@dataclass(frozen=True)
class ProjectorBar:
    room: Classroom
    context: Context
    reply: str = ""
    """To the last command, for a teacher who has the menu open."""

    def html(self) -> Markup:
        plan, last, say = self.room.plan, len(self.room.steps) - 1, self._say
        code = tag(
            "button", plan.code, class_="class-chip", data_open="invite", data_class_code=plan.code
        )
        has_lesson = self.room.deck.steps or is_preparing(self.room)
        is_at_end = plan.step == last and not is_preparing(self.room)
        steps = tag(
            "div",
            round_button(
                icons.PREVIOUS, say("class.screen.back"), data_move=-1, disabled=not plan.step
            ),
            tag(
                "span",
                say(
                    "class.screen.step",
                    step=plan.step,
                    steps="…" if is_preparing(self.room) else last,
                ),
            ),
            round_button(icons.NEXT, say("class.screen.next"), data_move=1, disabled=is_at_end),
            class_="class-stepper",
            data_key="steps",
        )
        pause = self._switch(
            {"do": "pause"},
            plan.paused,
            icon(icons.PLAY if plan.paused else controls.PAUSE),
            say("class.bar.resume") if plan.paused else say("class.bar.pause"),
        )
        bar = tag(
            "nav",
            code if plan.step else None,
            steps if last or is_preparing(self.room) else None,
            self._counts(),
            (self._reveal(task) for task in self._tasks() if task.kind == "card"),
            self._pace() if last else None,
            None if has_lesson else self._opener("send", icons.SHARE, say("class.bar.send")),
            pause,
            self._link("desk", controls.DESK, say("class.bar.desk"), is_round=True),
            self._link("results.csv", icons.DOWNLOAD, say("class.bar.results"), is_round=True),
            round_button(icons.MENU, say("class.bar.menu"), data_open="menu", data_key="menu"),
            class_="class-bar",
        )
        invite = invitation(self.room, self.context, has_hook=False)
        chooser = activities.chooser(self.room, self.context.language)
        return join(
            bar,
            self._dialog("menu", say("class.tablet.title", code=plan.code), self._menu()),
            self._dialog("phone", say("desk.phone"), self._phone()),
            self._dialog("send", say("class.bar.send"), chooser),
            self._dialog("invite", say("class.join.title"), invite) if plan.step else None,
        )

    def _say(self, key: str, /, **values: object) -> str:
        return Text(key, **values).say(self.context.language)

    def _tasks(self) -> list[Block]:
        return [block for block in self.room.steps[self.room.plan.step].blocks if block.title]

    def _counts(self) -> Markup:
        room = self.room
        here = sum(room.present[who] > 0 for who in room.pupils)
        parts = [tag("span", icon(icons.PERSON), self._say("class.bar.here", count=here))]
        for task in [each for each in self._tasks() if each.kind != "tournament"][:1]:
            key = "class.bar.answered" if task.kind == "card" else "class.bar.played"
            words = self._say(key, count=answered(room, task))
            parts.append(tag("span", icon(icons.TICK), words))
        return tag("div", parts, class_="class-counts", data_key="counts")

    def _switch(
        self, message: dict[str, str], is_on: bool, *label: Child, kind: str = ""
    ) -> Markup:
        look = {"class_": f"button {kind}".strip(), "data_on": is_on, "data_do": message["do"]}
        return command({**message, "on": not is_on}, label, data_key=written(message), **look)

    def _reveal(self, task: Block) -> Markup:
        is_on = task.id in self.room.plan.revealed
        label = self._say("class.bar.hide") if is_on else self._say("class.bar.reveal")
        message = {"do": "reveal", "block": task.id}
        return self._switch(message, is_on, icon(icons.EYE), label, kind="" if is_on else "go")

    def _pace(self) -> Markup:
        plan = self.room.plan

        def own(limit: int | None) -> str:
            return written({"do": "own", "limit": limit})

        def up_to(number: int) -> Markup:
            return tag("option", self._say("class.bar.own.limit", step=number), value=own(number))

        follow, numbers = written({"do": "follow"}), range(1, len(self.room.steps))
        sections = groupby(numbers, lambda number: self.room.steps[number].heading)
        return tag(
            "select",
            tag("option", self._say("class.bar.follow"), value=follow),
            tag("option", self._say("class.bar.own"), value=own(None)),
            (tag("optgroup", map(up_to, steps), label=heading) for heading, steps in sections),
            name="pace",
            aria_label=self._say("class.bar.pace"),
            data_commands=follow if plan.pace == "follow" else own(plan.limit),
        )

    def _link(self, page: str, drawing: Markup, label: str, *, is_round: bool = False) -> Markup:
        context, is_file = self.context, page.endswith(".csv")
        href = f"{context.base}{context.language}/classes/{self.room.plan.code}/{page}"
        how = {"download": ""} if is_file else {"target": "_blank"}
        if not is_round:
            return tag("a", icon(drawing), label, href=href, class_="button", **how)
        look = {"class_": "round", "aria_label": label, "title": label, "data_results": is_file}
        return tag("a", icon(drawing), href=href, **look, **how)

    def _opener(self, name: str, drawing: Markup, label: str) -> Markup:
        return tag("button", icon(drawing), label, class_="button", data_open=name, data_key=name)

    def _dialog(self, name: str, title: str, content: Child) -> Markup:
        reply = tag("p", self.reply, class_="class-reply", role="alert")
        return dialog(name, title, self._say("class.screen.close"), content, reply)

    def _menu(self) -> Markup:
        plan, say = self.room.plan, self._say
        names = say("class.bar.names.off") if plan.shows_names else say("class.bar.names.on")
        lock = say("class.bar.unlock") if plan.locked else say("class.bar.lock")
        full = icon(controls.FULL_SCREEN), say("class.bar.full_screen")
        items = tag(
            "div",
            self._opener("send", icons.SHARE, say("class.bar.send")),
            tag("button", full, class_="button", data_do="full-screen"),
            self._switch({"do": "names"}, plan.shows_names, icon(icons.PERSON), names),
            self._switch({"do": "lock"}, plan.locked, icon(controls.LOCK), lock),
            self._link("desk", controls.DESK, say("class.bar.desk")),
            self._link("results.csv", icons.DOWNLOAD, say("class.bar.results")),
            self._opener("phone", icons.CALL, say("desk.phone")),
            class_="class-items",
        )
        return join(items, tag("p", say("class.bar.keys"), class_="class-keys"))

    def _phone(self) -> Markup:
        field = tag("input", name="pin", inputmode="numeric", autocomplete="off", required=True)
        form = tag(
            "form",
            tag("label", self._say("desk.phone.pin"), field),
            tag("button", self._say("desk.pair"), class_="button"),
            data_command=written({"do": "pair"}),
        )
        return pairing(self.room.plan.code, self.context, form)
