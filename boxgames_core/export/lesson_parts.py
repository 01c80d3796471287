"""The cards and boards of one lesson's page, from the data in its notebook's stored outputs."""

from dataclasses import dataclass, field
from typing import Any

from boxgames_core.app.notebook.notebook_box import MIME as BOARD
from boxgames_core.app.notebook.notebook_box import NotebookBox
from boxgames_core.app.notebook.opening import BOT, rebuilt
from boxgames_core.cards import MEDIA_TYPE as CARD
from boxgames_core.export import lesson_driver
from boxgames_core.scene.markup import Child, Markup, join, tag
from boxgames_core.site.frame import Frame
from boxgames_core.text import Text

STAGE = "application/vnd.boxgames.boards+json"
"""A figure or a sentence that follows controls. It lists the boards and cards among them."""
SETTINGS = "application/vnd.boxgames.controls+json"

Described = dict[str, Any]


def is_guess(output: dict[str, Any]) -> bool:
    data = output.get("data", {})
    cards = [data[CARD]] if CARD in data else data.get(STAGE, {}).get("cards", [])
    return any(_works_here(card) and card["card"]["kind"] == "guess" for card in cards)


def _works_here(described: Described) -> bool:
    try:
        lesson_driver.part(described)
    except (LookupError, ValueError):
        return False
    return True


@dataclass
class Parts:
    frame: Frame
    described: list[Described] = field(default_factory=list)
    """What the page's script makes them from. An element's `data-part` is an index into it."""

    def shown(self, data: dict[str, Any], still: Markup | None) -> Markup | None:
        """An output with these MIME types. `still` is how it looks without a script."""
        if CARD in data:
            return self._card(data[CARD]) or still
        if BOARD in data:
            return self._board(data[BOARD], still)
        if STAGE not in data:
            return still
        boards, cards = data[STAGE]["boards"], data[STAGE].get("cards", [])
        settings = " · ".join(data.get(SETTINGS, {}).get("controls", []))
        note = Text("site.lesson.no_following" if boards else "site.lesson.no_controls")
        figure = self._noted([settings and tag("p", settings, class_="aside"), still], note)
        return join(map(self._card, cards), (self._board(each, None) for each in boards), figure)

    def _card(self, described: Described) -> Markup | None:
        if not _works_here(described):
            return None
        html = Markup(described["page"]["html"])
        return tag("div", html, class_="bx-card", data_part=self._number(described))

    def _board(self, described: Described, still: Markup | None) -> Markup:
        if not _works_here(described):
            has_bot = BOT in described.get("seats", ())
            note = Text("site.lesson.own_bot" if has_bot else "site.lesson.own_game")
            return self._noted(still or _picture(described | {"seats": []}), note)
        waiting = tag("p", self.frame.say(Text("site.lesson.board_waits")), class_="aside")
        content = tag("div", _picture(described), waiting, class_="bx-still")
        return tag("div", content, class_="board", data_part=self._number(described))

    def _noted(self, still: Child, note: Text) -> Markup:
        return tag("div", still, tag("p", self.frame.say(note), class_="aside"), class_="still")

    def _number(self, described: Described) -> int:
        is_known = described.get("kept") and described in self.described
        if not is_known:
            self.described.append(described)
        return self.described.index(described) if is_known else len(self.described) - 1


def _picture(described: Described) -> Markup | None:
    try:
        return NotebookBox(rebuilt(described), described["language"]).still()
    except (LookupError, ValueError):
        return None
