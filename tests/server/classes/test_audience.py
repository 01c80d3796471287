"""Which pages are made anew, and when. No socket is real here."""

import asyncio
import json

import pytest

from boxgames_core.classroom.leading import lead
from boxgames_core.server.classes import judging
from boxgames_core.server.classes.audience import MOST_PAGES, SILENCE, Audience
from boxgames_core.server.classes.lines import PageLine
from tests.classroom.teaching import open_class
from tests.serving import awaited


class Page:
    """Both the screen, which counts how often it is made, and its socket."""

    def __init__(self, room, who):
        self.made, self.sent, self.is_closed, self.choke = 0, [], False, None
        seat = room.pupils.get(who)
        self.line = PageLine(self, 0, None, seat=seat, screen=self, drawn=lambda: None)
        room.companion(Audience).add(self.line)

    def page(self):
        self.made += 1
        return {"made": self.made}

    def handle(self, message):
        raise ValueError(message)

    def transmit(self, text):
        self.sent.append(json.loads(text))
        return self.choke or asyncio.sleep(0)

    def close(self):
        self.is_closed = True

    def dismiss(self, why, reload=False):
        self.close()


async def calm():
    for _ in range(50):
        await asyncio.sleep(0)


@pytest.fixture
def in_class(tmp_path, monkeypatch):
    """Runs a coroutine with a class and the pages of its teacher and its two pupils."""
    monkeypatch.setattr("boxgames_core.server.classes.audience.OTHERS_NEWS", 0)
    monkeypatch.setattr("boxgames_core.server.classes.lines._REST", 0)

    async def run(test):
        school, room = open_class(tmp_path, "Mia", "Ben")
        pages = [Page(room, who) for who in range(3)]
        await calm()
        try:
            await test(room, pages)
        finally:
            school.store.close()

    return lambda test: awaited(run(test))


async def remade(pages, change):
    await calm()
    before = [page.made for page in pages]
    change()
    await calm()
    return [page.made - made for page, made in zip(pages, before, strict=True)]


def test_only_the_pages_concerned_are_made_anew_and_once(in_class):
    async def test(room, pages):
        lead(room, {"do": "step", "to": 1})
        assert await remade(pages, lambda: [room.tell(1, "guess") for _ in range(9)]) == [1, 1, 0]
        assert await remade(pages, room.tell) == [1, 1, 1]
        lead(room, {"do": "reveal", "block": "guess", "on": True})
        assert await remade(pages, lambda: room.tell(1, "guess")) == [1, 1, 1]
        lead(room, {"do": "step", "to": 4})
        assert await remade(pages, lambda: room.tell(1, "guess")) == [1, 1, 0]

    in_class(test)


def test_a_choked_line_gets_only_the_newest_page(in_class):
    async def test(room, pages):
        pages[1].choke = asyncio.Future()
        made = [await remade(pages, room.tell) for _ in range(4)]
        assert made == [[1, 1, 1], *3 * [[1, 0, 1]]]
        assert await remade(pages, lambda: pages[1].choke.set_result(None)) == [0, 1, 0]

    in_class(test)


def test_a_message_is_answered_at_once_even_if_it_meets_a_fault(in_class, caplog):
    async def test(room, pages):
        before = len(pages[1].sent)
        pages[1].line.receive("a fault")
        assert len(pages[1].sent) == before + 1 and "a fault" in caplog.text

    in_class(test)


def test_a_silent_page_is_first_absent_and_then_closed(in_class):
    async def test(room, pages):
        audience = room.companion(Audience)
        assert room.present == {1: 1, 2: 1}
        pages[1].line.heard -= SILENCE + 1
        assert (await remade(pages, lambda: audience.look_after(180)))[0] == 1
        assert room.present == {2: 1} and not pages[1].is_closed
        pages[1].line.heard -= 180
        audience.look_after(180)
        assert [page.is_closed for page in pages] == [False, True, False]

    in_class(test)


def test_others_get_their_turn_while_a_class_is_judged(in_class, monkeypatch):
    judged = []
    monkeypatch.setattr(judging, "_TURN", 0)
    monkeypatch.setattr(judging, "standing", lambda _, who, task: judged.append((who, task.id)))

    async def test(room, pages):
        work = asyncio.create_task(judging.judge_all(room))
        await asyncio.sleep(0)
        assert judged == [(1, "guess")]
        await work
        assert len(judged) == len(room.pupils) * len(room.tasks)

    in_class(test)


def test_one_pupil_has_only_so_many_pages(in_class):
    async def test(room, pages):
        more = [Page(room, 1) for _ in range(MOST_PAGES)]
        assert [page for page in pages + more if page.is_closed] == [pages[1]]

    in_class(test)
