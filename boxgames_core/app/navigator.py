"""Leads a visitor from screen to screen, and holds on to the game in hand meanwhile."""

import re
import secrets
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from boxgames_core.app.screens import menu, saved_games, sharing
from boxgames_core.app.screens.learning import Learning
from boxgames_core.app.screens.playing import Playing
from boxgames_core.app.screens.reviewing import Reviewing
from boxgames_core.app.screens.screen import Screen
from boxgames_core.app.screens.set_up.screen import SettingUp
from boxgames_core.app.screens.tool import Tool
from boxgames_core.app.sharer import Connection, Sharer
from boxgames_core.app.visitor import Visitor
from boxgames_core.core.course import Level
from boxgames_core.core.errors import InvalidText
from boxgames_core.games import GAMES, Game, game_of
from boxgames_core.records import files, links
from boxgames_core.records.record import Record
from boxgames_core.scene import icons
from boxgames_core.scene.editor import Editor
from boxgames_core.scene.page import Control, Dialog, Note, Page
from boxgames_core.table import saved
from boxgames_core.table.table import Seat, Table
from boxgames_core.text import Text, language_name

_REVIEW = re.compile(r"([0-9]{1,6})\.(.*)")


def _is_over(record: Record) -> bool:
    return bool(record.result or (record.length and record.position.outcome()))


class Navigator:
    def __init__(self, visitor: Visitor, connection: Connection) -> None:
        self.visitor = visitor
        self.sharer = Sharer(self, connection)
        self.screen: Screen | None = None
        self.dialog: Callable[[], Dialog] | None = None
        self.own_seats: dict[str, tuple[Seat, ...]] = {}
        """Who plays on a notebook's board, by the game's name. Its own bots are known only here."""
        self._playing: Playing | None = None
        self._slot = ""
        """The key that the game in hand is stored under."""
        self._writer = saved.TableWriter()
        self._as_opened = "", ""
        """A saved game as we would write it, and as it stands. Looking at it changes no date."""

    def _show(self, screen: Screen) -> None:
        self.screen, self.dialog = screen, None

    def ask(self, dialog: Callable[[], Dialog] | None) -> None:
        self.dialog = dialog

    def tell(self, note: Note) -> None:
        if self.screen:
            self.screen.note = self.screen.news = note
            self.dialog = None

    # The screens

    def play(self, table: Table, *, keep: bool = False) -> None:
        if keep or not self._playing or self._playing.game != table.game:
            self._slot = f"game.{table.game.name}.{int(time.time()):x}{secrets.token_hex(3)}"
        self._playing = Playing(self, table)
        self._show(self._playing)
        self.sharer.step_aside()

    def show_instead(self, screen: Screen) -> None:
        """Put the game in hand among the saved ones, for a table that is shared."""
        self._playing = None
        self._show(screen)

    def table_for(self, record: Record) -> Table:
        seats = self.own_seats.get(game_of(record.position).name, ())
        fits = len(seats) == record.position.players
        return Table(record, seats) if fits else Table.usual(record)

    def learn(self, game: Game, level: Level | None = None, first: str = "") -> None:
        if levels := [level] if level else game.course.levels:
            self._show(Learning(self, game, levels, first))
        else:
            self.open_game(game)

    def review(self, record: Record, seat: int | None = None) -> None:
        self._show(Reviewing(self, record, seat=seat))

    def edit(self, game: Game, editor: Editor[Any]) -> None:
        self._show(SettingUp(self, game, editor))

    def in_hand(self) -> Table | None:
        return self._playing.table if self._playing else None

    def resume(self) -> None:
        if screen := self.sharer.sitting or self._playing:
            self._show(screen)

    # Arriving by an address, a link or a file

    def arrive(self) -> None:
        if not (address := self.visitor.address):
            self.open_game(next(iter(GAMES.values())))
            self._ask_which_game()
        elif address.kind == "learn":
            self.learn(GAMES[address.game])
        elif address.kind == "referee" and (referee := GAMES[address.game].board.referee()):
            self._show(Tool(self, referee))
        else:
            self.open_game(GAMES[address.game])

    def follow(self, fragment: str) -> None:
        """Open what the end of an address holds."""
        kind, text = links.read_link(fragment)
        if kind == "level" and self.visitor.address:
            self.learn(GAMES[self.visitor.address.game], first=text)
        elif kind == "table":
            self.sharer.follow(text, self._likely_game() or next(iter(GAMES.values())))
        elif kind in ("position", "game"):
            self._open_one_of(files.linked_games(text, self._likely_game()))
        elif kind in ("review", "match") and (found := _REVIEW.fullmatch(text)):
            self._review_again(int(found[1]), found[2], in_match=kind == "match")
        elif kind in ("setup", "study", "edit") and (game := self._likely_game()):
            self.open_game(game)
            if game.editor and kind == "edit":
                self.edit(game, game.editor.of(game.position.from_text(text)))
            elif game.editor:
                editor = game.editor.from_text(text)
                self._show(SettingUp(self, game, editor, studying=kind == "study"))

    def _review_again(self, step: int, packed: str, in_match: bool) -> None:
        """Back to a review's bookmark. Without a game in it, that is the visitor's own."""
        if packed:
            record = Record.from_text(links.read_link(f"#game={packed}")[1])
        elif game := self._likely_game():
            self.open_game(game)
            if not (table := self.in_hand()) or table.keeps_secrets or not table.record.length:
                return
            record = table.record
        else:
            return
        show = partial(self._show, Reviewing(self, record, in_match=in_match, step=step))
        if packed:
            self.sharer.reopen_review(record, show)
        else:
            show()

    def upload(self, data: bytes | str) -> None:
        if isinstance(self.screen, SettingUp) and self.screen.paste(data):
            return
        try:
            self._open_one_of(files.read_games(data, self._likely_game()))
        except InvalidText as error:
            if self.screen:
                self.ask(partial(sharing.open_dialog, self, self.screen.game, [error.text]))

    def _likely_game(self) -> Game | None:
        """Two games may write a position alike."""
        if self.screen:
            return self.screen.game
        return GAMES[address.game] if (address := self.visitor.address) else None

    def _open_one_of(self, games: Sequence[files.Opened]) -> None:
        def choose(opened: files.Opened) -> None:
            record = opened.record
            if opened.damaged or _is_over(record):
                self._show(Reviewing(self, record, in_match=opened.in_match))
            else:
                self.open_record(record)
                self.sharer.put_aside(game_of(record.position))
            lines, controls = [*opened.remarks], []
            if own and self.screen is self._playing:
                back = partial(self.open_saved, game, own)
                controls = [Control("own-game", Text("saved.back"), back, icons.UNDO, needs=own)]
                lines.append(Text("saved.aside"))
            if lines:
                self.tell(Note(lines, controls=controls, public=True))

        game = game_of(games[0].record.position)
        own = self._begun_game(game)
        choose(games[0])
        if games[1:]:
            self.ask(partial(sharing.choice_dialog, games, choose))

    def _begun_game(self, game: Game) -> str | None:
        with suppress(InvalidText):
            slot = self.visitor.current_game(game.name)
            return slot if slot and saved.read_table(self.visitor.stored[slot]).is_begun else None
        return None

    def open_record(self, record: Record) -> None:
        """A finished game opens in the review, and any other at the table."""
        if _is_over(record):
            self.review(record)
        else:
            self.play(self.table_for(record), keep=True)

    # Saved games

    def open_game(self, game: Game) -> None:
        """Go to the visitor's game in hand, or else to a new one."""
        if (screen := self.sharer.sitting or self._playing) and screen.game == game:
            self.resume()
        elif not self.sharer.return_to(game):
            self.open_own_game(game)

    def open_own_game(self, game: Game) -> None:
        if slot := self.visitor.current_game(game.name):
            self.open_saved(game, slot)
        else:
            self.open_record(Record(game.board.usual_start()))
        self.sharer.offer_way_back(game)

    def open_saved(self, game: Game, slot: str) -> None:
        """One that cannot be read stays in its slot, and a new game takes another."""
        text = self.visitor.stored[slot]
        try:
            table = saved.read_table(text)
            if table.record.result:  # somebody gave up at a shared table
                self.review(table.record)
                return
            self._as_opened = self._writer.write(table), text
            self.play(table)
            self._slot = slot
        except InvalidText as error:
            self.open_record(Record(game.board.usual_start()))
            self.tell(
                Note([Text("saved.kept"), error.text], "wrong", [saved_games.rescue(slot, text)])
            )

    def catch_up(self, changed: dict[str, str], gone: Collection[str]) -> None:
        """Follow what another tab has stored, in the game in hand too."""
        self.visitor.catch_up(changed, gone)
        if self._playing and self._slot in changed:
            elsewhere = self.screen is not self._playing and (self.screen, self.dialog)
            self.open_saved(self._playing.game, self._slot)
            self.screen, self.dialog = elsewhere or (self.screen, None)

    def save(self) -> dict[str, str] | None:
        """The game in hand, for the browser to store."""
        if not (self.visitor.in_app and self._playing):
            return None
        game, stored = self._playing.game.name, self.visitor.stored
        if (earlier := stored.get(f"current.{game}", "")) != self._slot and earlier in stored:
            stored[earlier] = saved.abridged(stored[earlier])
        stored[f"current.{game}"] = self._slot
        text = self._writer.write(self._playing.table)
        stored[self._slot] = self._as_opened[1] if text == self._as_opened[0] else text
        return {"game": game, "slot": self._slot, "text": stored[self._slot]}

    # The bar above every screen

    def framed(self, page: Page, screen: Screen) -> Page:
        other = "de" if self.visitor.language == "en" else "en"  # the menu has any others
        show_menu = partial(self.ask, partial(menu.menu_dialog, screen, self.open_game))
        listen, quiet = (partial(self.visitor.store, "easy", state) for state in ("on", "off"))
        bar = [
            Control("easy", Text("page.speak"), listen, icons.SPEAK, "icon", self.visitor.easy),
            Control("quiet", Text("page.quiet"), quiet, icons.QUIET, "icon")
            if self.visitor.easy
            else Control("language", language_name(other), partial(self.visitor.speak, other)),
            Control("menu", Text("menu.title"), show_menu, icons.MENU, "icon"),
        ]
        return replace(page, home=self._home(), bar=bar)

    def _home(self) -> Control | None:
        home = Control("home", Text("page.home"), self._ask_which_game, icons.HOME, "icon")
        if address := self.visitor.address:
            return replace(home, action=None, link=f"{address.base}{self.visitor.language}/")
        return home if self.visitor.in_app else None

    def _ask_which_game(self) -> None:
        self.ask(partial(menu.games_dialog, self.open_game, self.learn))
