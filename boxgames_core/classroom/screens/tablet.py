"""A pupil's screen: the step that they are on, with their own copies of its cards."""

from typing import Any

from boxgames_core.classroom import answering, figures, pacing, seats
from boxgames_core.classroom.classroom import LOBBY, PREPARING, Classroom
from boxgames_core.classroom.deck import Block
from boxgames_core.classroom.screens.context import Context
from boxgames_core.classroom.screens.controls import PAUSE, command, dialog, round_button
from boxgames_core.classroom.screens.own_cards import own_card, own_verdict
from boxgames_core.classroom.screens.screen import Screen
from boxgames_core.classroom.screens.stage import Stage, has_figure_and_words, has_pair, section
from boxgames_core.classroom.screens.tournament.tablet import own_part
from boxgames_core.classroom.tournament import commands
from boxgames_core.classroom.trouble import NotNow, NotStored, Refused, malformed
from boxgames_core.scene import icons
from boxgames_core.scene.html import icon
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.text import Text

_LONGEST_ID, _MOST_REFUSALS = 200, 100


class Tablet(Screen):
    def __init__(self, room: Classroom, who: int, context: Context) -> None:
        super().__init__(room, context)
        self.who = who
        self._is_narrow = False
        self._refused: dict[str, dict[str, Any]] = {}
        """By block, the last answer if it was not taken. One page may answer several."""
        is_new = who in room.pupils and all(number != who for number, _ in room.work)
        self._arrived_at = pacing.step_of(room, who) if is_new else None

    def act(self, message: dict[str, Any]) -> None:
        room, who = self.room, self.who
        if who not in room.pupils:
            raise Refused(Text("class.no_pupil"))
        match message:
            case {"block": str(id), "events": events} if "do" not in message:
                self._answer(id, events)
            case {"block": id} if (block := pacing.open_block(room, who, id)).kind == "live":
                figures.handle(room, who, block, message)
            case {"do": "go", "to": int(step)}:
                pacing.go(room, who, step)
            case {"do": "size", "narrow": bool(is_narrow)}:
                self._is_narrow = is_narrow
            case {"do": "tournament"}:
                commands.handle(room, who, message)
            case {"do": "leave"}:
                seats.leave(room, who)
            case _:
                raise malformed()

    def _answer(self, id: str, events: object) -> None:
        if len(id) > _LONGEST_ID:
            raise malformed()
        others = [each for each in self._refused.items() if each[0] != id]
        self._refused = dict(others[-_MOST_REFUSALS:])
        try:
            answering.answer(self.room, self.who, id, events)
        except Refused as refusal:
            self._refused[id] = {"why": self._why(refusal), "keep": isinstance(refusal, NotNow)}

    def _why(self, refusal: Refused) -> str:
        """What is wrong with the server's disk is for the teacher."""
        text = Text("class.tablet.not_stored") if isinstance(refusal, NotStored) else refusal.text
        return text.say(self.context.language)

    def page(self) -> dict[str, Any]:
        room, stage = self.room, Stage(self.room, self.who, self._is_narrow)
        is_seated = self.who in room.pupils
        number = pacing.step_of(room, self.who) if is_seated else 0
        return {
            "answered": self.answered,
            "seat": self.who,
            "step": number,
            "first": min(1, pacing.last_open(room)),
            "last": pacing.last_open(room),
            "paused": room.plan.paused,
            "narrow": self._is_narrow,
            "refused": dict(self._refused),
            "html": str(self._html(number, stage)) if is_seated else "",
            "blocks": stage.blocks,
        }

    def _html(self, number: int, stage: Stage) -> Markup:
        step, name = self.room.steps[number], seats.labels(self.room)[self.who]
        if step is LOBBY or step is PREPARING:
            content = self._waiting(self.room.pupils[self.who].name, is_preparing=step is PREPARING)
        elif step.tournament:
            content = own_part(stage, step.tournament)
        else:
            content = join(section(step), (self._block(block, stage) for block in step.blocks))
        is_paused = self.room.plan.paused
        refusal = self.refusal and not is_paused and self._why(self.refusal)
        return join(
            tag(
                "div",
                self._header(name),
                tag(
                    "main",
                    self._namesake(name) if number == self._arrived_at else None,
                    content,
                    data_key=f"step {step.id}",
                    data_step=number,
                    data_pair=has_pair(step),
                    data_figured=has_figure_and_words(step),
                ),
                self._footer(number) if number else None,
                class_="class-desktop",
                data_covered=is_paused,
            ),
            tag(
                "p",
                refusal or None,
                class_="class-notice class-passing",
                role="alert",
                data_key=refusal and self.answered,
            ),
            self._pause() if is_paused else None,
        )

    def _block(self, block: Block, stage: Stage) -> Markup:
        if block.is_card("verdict"):
            return own_verdict(self.room, self.who, block)
        if block.kind == "card":
            return stage.slot(block, own_card(self.room, self.who, block))
        return stage.show(block)

    def _namesake(self, label: str) -> Markup | None:
        """It may be the same pupil on another device, who would miss their work."""
        if (name := self.room.pupils[self.who].name) == label:
            return None
        words = self.say("class.tablet.namesake", name=name, label=label)
        return tag("p", words, class_="class-namesake", data_key="namesake")

    def _header(self, name: str) -> Markup:
        leave = command({"do": "leave"}, self.say("class.tablet.leave"), class_="button gold")
        stay = tag("button", self.say("class.tablet.stay"), class_="button", data_close=True)
        question = dialog(
            "leave",
            self.say("class.tablet.not_you", name=name),
            self.say("class.screen.close"),
            tag("p", self.say("class.tablet.leave.about", name=name)),
            tag("div", stay, leave, class_="row"),
        )
        me = tag(
            "button",
            icon(icons.PERSON),
            tag("strong", name),
            tag("span", self.say("class.tablet.me")),
            type="button",
            class_="class-me",
            data_open="leave",
        )
        title = self.room.deck.title or self.say("class.tablet.title", code=self.room.plan.code)
        return tag("header", tag("p", title), me, question)

    def _waiting(self, name: str, *, is_preparing: bool) -> Markup:
        what = Text("class.screen.preparing") if is_preparing else Text("class.tablet.wait")
        return tag(
            "div",
            tag("div", icon(icons.TICK), class_="class-badge"),
            tag("h1", self.say("class.tablet.hello", name=name)),
            tag("p", what.say(self.context.language)),
            class_="class-waiting",
        )

    def _footer(self, number: int) -> Markup:
        room, last = self.room, pacing.last_open(self.room)
        back = round_button(
            icons.PREVIOUS, self.say("class.screen.back"), data_move=-1, disabled=number <= 1
        )
        place = tag("span", self.say("class.screen.step", step=number, steps=len(room.steps) - 1))
        if number < last:
            label = self.say("class.screen.next")
            on = tag("button", label, icon(icons.NEXT), class_="button go", data_move=1)
        elif room.plan.pace == "follow":
            on = tag("em", self.say("class.tablet.following"))
        elif last < len(room.steps) - 1:
            on = tag("em", self.say("class.tablet.limit"))
        else:
            on = tag("em", self.say("class.tablet.end"))
        is_behind = room.plan.pace == "follow" and number < last - 1
        label = self.say("class.tablet.catch_up")
        catch_up = command({"do": "go", "to": last}, label, class_="button", data_key="catch up")
        return tag("nav", back, place, catch_up if is_behind else None, on)

    def _pause(self) -> Markup:
        return tag(
            "div",
            tag("div", icon(PAUSE), class_="class-badge"),
            tag("h1", self.say("class.tablet.pause")),
            tag("p", self.say("class.paused")),
            class_="class-waiting class-pause",
            data_key="pause",
            role="alert",
        )
