"""The invitation to a table: a link and its QR code."""

from collections.abc import Callable, Sequence

from boxgames_core.scene import icons
from boxgames_core.scene.html import icon
from boxgames_core.scene.markup import join, tag
from boxgames_core.scene.page import Control, Dialog, Section
from boxgames_core.scene.qr import qr_code
from boxgames_core.table.shared.state import State
from boxgames_core.table.shared.tables import Tables
from boxgames_core.text import Text

COMMANDS = "python3 run.py --host 0.0.0.0", "boxgames serve --host 0.0.0.0"


def button(action: Callable[[], object]) -> Control:
    return Control("invite", Text("shared.invite"), action, icons.INVITE)


def needs_server() -> Dialog:
    in_folder, installed = (
        tag("code", line, class_="bx-link", data_copy=True) for line in COMMANDS
    )
    sections = [
        Section(lines=[Text("shared.server")]),
        Section(lines=[Text("shared.server.start")], picture=in_folder),
        Section(lines=[Text("shared.server.installed")], picture=installed),
        Section(lines=[Text("shared.server.then")]),
    ]
    return Dialog(Text("shared.invite"), sections)


def dialog(
    state: State, link: str, tables: Tables, language: str, more: Sequence[Section]
) -> Dialog:
    face = icon(icons.COPY), tag("span", Text("shared.invite.copy").say(language))
    picture = tag(
        "div",
        qr_code(link, Text("share.qr").say(language)),
        tag(
            "div",
            tag("p", _offer(state).say(language)),
            tag("code", link, class_="bx-link", data_invitation=link, data_copy=True),
            tag("button", join(face), type="button", class_="bx-button", data_copies=True),
        ),
        class_="bx-invitation",
    )
    days = round(tables.days) if tables.days == round(tables.days) else round(tables.days, 2)
    warning = [Section(lines=[line])] if (line := tables.warning()) else []
    lasts = Section(lines=[Text("shared.invite.lasts", count=days)])
    return Dialog(Text("shared.invite"), [*warning, Section(picture=picture), *more, lasts])


def _offer(state: State) -> Text:
    if state.vacancy() is None:
        return Text("shared.invite.watch")
    return Text("shared.invite.race") if state.is_race else Text("shared.invite.seat")
