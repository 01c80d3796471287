"""How a notebook or a terminal tells the teacher where the class is."""

import io
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from traitlets import Unicode

from boxgames_core.lessons.card import Showing, Still, card_style
from boxgames_core.lessons.teaching.link import ClassError
from boxgames_core.lessons.teaching.notebook import CLASS
from boxgames_core.scene.markdown import phrase
from boxgames_core.scene.markup import Markup, tag
from boxgames_core.scene.qr import qr_code
from boxgames_core.text import Text

_STATIC = Path(__file__).parent / "static"


class Invitation(Showing, AnyWidget):
    """Its button asks for a pass each time, so that no output and no saved file holds one."""

    _esm = (_STATIC / "invitation.js").read_text(encoding="utf-8")

    _html = Unicode().tag(sync=True)

    def __init__(
        self,
        language: str,
        code: str,
        url: str,
        remarks: Sequence[Text],
        make_pass: Callable[[], dict[str, Any]],
    ) -> None:
        self._css = card_style() + (_STATIC / "invitation.css").read_text(encoding="utf-8")
        self._language, self._code, self._url = language, code, url
        self._remarks, self._make_pass = [each.say(language) for each in remarks], make_pass
        projector = Text("class.invite.projector").say(language)
        button = tag("button", projector, type="button", class_="main", data_projector=True)
        super().__init__(_html=str(self._content(button)))
        self.on_msg(self._receive)

    def _content(self, button: Markup | None) -> Markup:
        waiting = Text("class.invite.waiting").say(self._language)
        words = tag(
            "div",
            tag("div", Text("class.invite.code").say(self._language), class_="bxl-kicker"),
            tag("p", self._code, class_="bxl-code", data_class_code=self._code),
            tag("p", tag("a", self._url, href=self._url, target="_blank")),
            button,
            tag("p", class_="bxl-status", role="status", data_waiting=waiting),
            (tag("p", phrase(remark), class_="bxl-aside") for remark in self._remarks),
        )
        qr = qr_code(self._url, self._url)
        return tag("div", qr, words, class_="bxl bxl-box bxl-invitation", lang=self._language)

    def _receive(self, _widget: object, message: object, _buffers: object) -> None:
        if message != {"do": "pass"}:
            return
        try:
            given = self._make_pass()
        except ClassError as error:
            self.send({"error": str(error)})
            return
        # On a hub, the browser reaches the server through the same proxy as JupyterLab.
        is_proxied = given["path"].startswith(os.environ.get("JUPYTERHUB_SERVICE_PREFIX") or "?")
        self.send({"address": given["path" if is_proxied else "url"]})

    def set_state(self, sync_data: object) -> None:
        """The browser sends messages, and may never set a trait."""

    def _still(self) -> Still:
        plain = printed(self._language, self._code, self._url, [])
        return {"text/html": str(self._content(None)), "text/plain": plain, CLASS: {}}


def printed(language: str, code: str, url: str, remarks: Sequence[Text], qr: str = "") -> str:
    title = Text("class.invite.printed", code=code, url=url)
    return "\n".join(filter(None, [title.say(language), qr, *(it.say(language) for it in remarks)]))


def terminal_qr(url: str) -> str:
    """White on black whatever the terminal's colours: not every camera reads an inverted code."""
    import segno

    segno.make(url, micro=False).terminal(drawing := io.StringIO(), compact=True, border=2)
    return "\n".join(f"\x1b[97;40m{row}\x1b[0m" for row in drawing.getvalue().splitlines())
