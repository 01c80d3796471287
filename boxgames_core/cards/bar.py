"""The line that offers to print, download or delete a lesson's work. The browser does that."""

from dataclasses import dataclass

from boxgames_core.cards.card import Card, View
from boxgames_core.scene.markup import Markup, tag


@dataclass(kw_only=True)
class Bar(Card):
    kind = "bar"
    is_question = False

    def view(self) -> View:
        def tool(name: str, label: str, kind: str = "quiet") -> Markup:
            return tag("button", label, type="button", data_work=name, class_=kind)

        tools = tag(
            "div",
            tool("print", self._say("work.print")),
            tool("download", self._say("work.download")),
            tool("afresh", self._say("work.afresh")),
        )
        question = tag(
            "div",
            tag("p", self._say("work.afresh.sure")),
            tag(
                "div",
                tool("keep", self._say("work.afresh.keep"), "main"),
                tool("clear", self._say("work.afresh.clear"), "danger"),
                class_="bxl-row",
            ),
            class_="bxl-box bxl-sure",
            role="alertdialog",
            aria_label=self._say("work.afresh.sure"),
            hidden=True,
        )
        return View([tag("p", self._say("work.kept"), class_="bxl-kept"), tools, question])

    def words(self) -> dict[str, str]:
        return {
            "kept": self._say("work.kept"),
            "unkept": self._say("card.unkept"),
            "cleared": self._say("work.cleared"),
            "title": self._say("work.title"),
            "name": self._say("work.name"),
            "open": self._say("work.open"),
        }

    def still(self) -> str:
        return ""
