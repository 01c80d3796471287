"""A class's boards as the server hosts them, without its sockets."""

import asyncio
from contextlib import closing

from boxgames_core import TicTacToe
from boxgames_core.classroom.leading import lead
from boxgames_core.server.classes.boards import ClassBoards
from tests.classroom.boards import send_board
from tests.classroom.teaching import open_class
from tests.player import changed
from tests.serving import awaited


class Page:
    def __init__(self, room, who=1):
        self.shown, self.stored_when_shown = None, []
        self._room, self._who = room, who
        self.boards = ClassBoards(room, who, None, self._take)

    def _take(self, message):
        self.shown = changed(self.shown, message["change"])
        self.stored_when_shown.append(self._room.state(self._who, "board").get("record"))

    async def send(self, number, **event):
        await self.boards.receive(
            {"board": "board", "event": event | {"from": "a", "number": number}}
        )


def in_a_class(story, folder):
    """SQLite wants the class to be opened on the loop's own thread."""

    async def run():
        school, room = open_class(folder, "Mia", "Ben")
        with closing(school.store):
            send_board(room, TicTacToe(), "person", "person")
            await story(room)

    awaited(run())


def test_a_tap_that_comes_again_over_a_new_socket_is_made_once(tmp_path):
    async def story(room):
        first, other = Page(room), Page(room, 2)
        await other.send(1, do="hello", room=[600, 600])
        for number, spot in enumerate("15", 1):
            await first.send(number, do="touch", spot=spot)
        assert first.stored_when_shown[-1] == room.state(1, "board")["record"]
        await first.send(3, do="press", name="undo")
        first.boards.close()
        second = Page(room)
        await second.send(3, do="press", name="undo")
        await asyncio.sleep(0)
        assert (second.shown["moves"], second.shown["answered"]) == (1, {"a": 3})
        assert other.shown["moves"] == 0

    in_a_class(story, tmp_path)


def test_a_page_hears_that_its_board_has_changed_or_is_gone(tmp_path):
    async def story(room):
        page = Page(room)
        await page.send(1, do="touch", spot="1")
        send_board(room, TicTacToe.from_text("XX./OO./..."), "person", "person")
        await asyncio.sleep(0)
        assert page.shown["moves"] == 0
        lead(room, {"do": "remove", "pupil": 1})
        await asyncio.sleep(0)
        await page.send(2, do="touch", spot="3")
        assert page.shown == {"closed": "This pupil is no longer in the class."}
        assert not room.work

    in_a_class(story, tmp_path)
