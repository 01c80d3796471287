"""The dialogs that lead on from a position: to a game, or to the teacher's class."""

import json

from boxgames_core.app.screens.new_game import NewGame
from boxgames_core.app.screens.screen import Navigation
from boxgames_core.core.position import CHANCE, AnyPosition, open_moves
from boxgames_core.games import game_of
from boxgames_core.records.record import Record
from boxgames_core.scene import icons
from boxgames_core.scene.markup import Markup, join, tag
from boxgames_core.scene.page import Control, Dialog, Section
from boxgames_core.table.table import Table
from boxgames_core.text import Text


class Seating(NewGame):
    """Only who plays is left to choose."""

    def __init__(self, navigation: Navigation, position: AnyPosition) -> None:
        super().__init__(navigation, navigation.table_for(Record(position)))

    def dialog(self) -> Dialog:
        players = self.table.position.players
        switches = {"real_dice": self.board.real_dice, "open_secrets": self.board.secrets}
        sections = [self._seat(seat, players) for seat in range(players)]
        sections += [self._switch(name) for name, applies in switches.items() if applies]
        begin = Control("start", Text("new.start"), self._play, icons.PLAY, "primary")
        return Dialog(Text("setup.play.title"), sections, [begin])

    def _play(self) -> None:
        self.navigation.play(self._table(Table(self.table.record, ())), keep=True)


def class_dialog(position: AnyPosition, language: str) -> Dialog:
    """The browser posts these itself (class_sending.js), as only it has the teacher's key."""

    def button(what: str) -> Markup:
        request = {"game": game_of(position).name, "position": position.to_text(), "what": what}
        label = Text(f"setup.class.{what}").say(language)
        look = {"type": "button", "class_": "bx-button bx-is-primary"}
        return tag("button", label, **look, data_to_class=json.dumps(request))

    def line(key: str, **marks: object) -> Markup:
        return tag("p", Text(f"setup.class.{key}").say(language), **marks)

    has_choice = position.turn != CHANCE and len(open_moves(position)) > 1
    buttons = map(button, ("position", "question") if has_choice else ("position",))
    served = tag(
        "div",
        line("help"),
        tag("div", buttons, class_="bx-list"),
        None if has_choice else line("no_choice"),
        tag("p", role="status", data_unreachable=Text("setup.class.unreachable").say(language)),
        class_="bx-sending",
    )
    picture = join(served, line("needs_server", class_="bx-unserved"))
    return Dialog(Text("setup.class.title"), [Section(picture=picture)])
