"""The dialogs by which games travel: links, QR codes, downloads and files."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from boxgames_core.app.screens import saved_games
from boxgames_core.app.screens.screen import Navigation, download
from boxgames_core.app.visitor import Visitor
from boxgames_core.core.position import AnyPosition
from boxgames_core.games import Game, game_of
from boxgames_core.records import files, links
from boxgames_core.records.record import Record
from boxgames_core.scene import icons
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.page import Control, Dialog, Section
from boxgames_core.scene.qr import qr_code
from boxgames_core.text import Text

_OWN_COMPUTER = re.compile(r"https?://(localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\])[:/]")


def _copyable(name: str, text: str, label: str) -> Markup:
    return tag("input", readonly=True, value=text, aria_label=label, data_copy=name)


def share_dialog(
    visitor: Visitor, record: Record, position: AnyPosition, *, with_game: bool = True
) -> Dialog:
    language, game = visitor.language, game_of(record.position)
    downloads = [download(f"file{n}", *export) for n, export in enumerate(files.exports(record))]
    sections = [Section(Text("share.file"), controls=downloads)]
    if page := visitor.link("play", game.name):
        if own := _OWN_COMPUTER.match(page):
            sections.append(Section(lines=[Text("share.only_here", host=own[1])]))
        # A position's text would show every rack to whoever opens this dialog.
        hidden = game.board.secrets
        here = links.game_link(Record(position)) if hidden else links.position_link(position)
        offered = {"position": page + here}
        if with_game:
            offered["game"] = page + links.game_link(record)
        for name, link in offered.items():
            title = Text(f"share.{name}")
            code = qr_code(link, Text("share.qr").say(language))
            lines = [Text(f"share.{name}.help")] + ([] if code else [Text("share.no_qr")])
            field = _copyable(name, link, title.say(language))
            sections.append(Section(title, lines, picture=join(field, code)))
    if not game.board.secrets:
        text, other = position.to_text(), game.interchange
        lines = [Text("share.text.partial")] if other and other.as_pasted(text) != text else []
        field = _copyable("text", text, Text("share.text").say(language))
        sections.append(Section(Text("share.text"), lines, picture=field))
    return Dialog(Text("share.title"), sections)


def _alert(language: str, trouble: Sequence[Text]) -> Markup | None:
    lines = [line.say(language) for line in trouble]
    return tag("p", lines, class_="bx-trouble", role="alert") if lines else None


def paste_section(game: Game, language: str, trouble: Sequence[Text] = ()) -> Section:
    label = Text("open.text").say(language)
    form = tag(
        "form",
        tag("textarea", rows=2, aria_label=label, spellcheck="false", required=True),
        tag("button", Text("open.go").say(language), class_="bx-button"),
    )
    own_help = Text(f"open.text.help.{game.name}")
    line = own_help if own_help.exists() else Text("open.text.help")
    return Section(Text("open.text"), [line], picture=join(form, _alert(language, trouble)))


def open_dialog(navigation: Navigation, game: Game, trouble: Sequence[Text] = ()) -> Dialog:
    language = navigation.visitor.language
    file_label = Text("open.file").say(language)
    file_field = tag("input", type="file", data_upload=True, aria_label=file_label)
    sections = [
        Section(picture=_alert(language, trouble)),
        Section(Text("open.file"), [Text("open.file.help")], picture=file_field),
        paste_section(game, language),
    ]
    if tables := navigation.sharer.other_tables(game):
        sections[1:1] = [Section(Text("shared.unfinished")), *tables]
    if entries := saved_games.listed(navigation, game, 0):
        sections += [Section(Text("open.saved")), *entries]
    return Dialog(Text("open.title"), sections)


def choice_dialog(games: Sequence[files.Opened], choose: Callable[[files.Opened], None]) -> Dialog:
    """For a file that holds several games."""
    controls = []
    for number, game in enumerate(games, 1):
        count = game.record.length - game.record.chance_moves
        label = Text("open.game", number=number, count=count)
        label = Text("file.label.damaged", game=label) if game.damaged else label
        controls.append(Control(f"game{number}", label, partial(choose, game)))
    return Dialog(Text("open.which"), [Section(controls=controls, layout="list")])


def menu_entries(navigation: Navigation, record: Record, position: AnyPosition) -> list[Control]:
    share = partial(share_dialog, navigation.visitor, record, position)
    open_ = partial(navigation.ask, partial(open_dialog, navigation, game_of(position)))
    needs = saved_games.needs(navigation.visitor, game_of(position), 0)
    return [
        Control("share", Text("share.title"), partial(navigation.ask, share), icons.SHARE),
        Control("open", Text("open.title"), open_, icons.BOOK, needs=needs),
    ]
