"""What the pages of a class are told, over real sockets."""

import json
import re
import sys
from base64 import b64encode

import pytest
from websockets.exceptions import ConnectionClosed

from boxgames_core.classroom.deck import Block, Deck, Step
from boxgames_core.classroom.folder import read_server
from tests.classroom.teaching import GUESS, choose
from tests.pupil import Browser, Gone, Kernel, Pupil, Teacher
from tests.serving import Server


def farewell(page):
    """It only listens: a heartbeat would fail on the closed socket."""
    while "gone" not in (message := json.loads(page.socket.recv(90) or "{}")):
        pass
    return message


def close_code(kernel):
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            kernel.recv(90)
    return closed.value.rcvd.code


def test_tablets_follow_and_the_projector_hears_of_an_answer(box, teacher):
    with teacher.open() as projector, Pupil(box.url, teacher.code).join("Mia").open() as tablet:
        projector.tell(do="step", to=1)
        tablet.until(lambda page: page["step"] == 1)
        before = projector.tell(do="reveal", block="guess", on=True)
        tablet.tell(block="guess", events=[choose(GUESS, 1)])
        projector.until(lambda page: page != before)
        with Pupil(box.url, teacher.code).join("Ben").open() as late:
            before = tablet.tell(do="go", to=1)
            late.tell(block="guess", events=[choose(GUESS, 0)])
            tablet.until(lambda page: page["blocks"] != before["blocks"])


def test_a_code_is_read_as_it_is_typed(box, teacher):
    code, pupil = teacher.code, Pupil(box.url, teacher.code)
    for path in (f"JOIN/{code.lower()}/", f"join?code=+{code[:3].lower()}-{code[3:]}+"):
        assert pupil.get(path).headers["Location"] == f"/box/join/{code}"
    assert b'name="name"' in pupil.get(f"join/{code}").body
    assert b'name="name"' not in pupil.join("Mia").get(f"join/{code}").body
    assert pupil.ask("join", name="Again").data == {"name": "Mia"}
    assert "cookie" in Pupil(box.url, code).ask("join", name="Ben").data["error"]


def test_opening_the_start_page_creates_nothing(box):
    crawler = Browser(box.url)
    assert [crawler.get(f"en/class/{name}").status for name in ("Sevens", "no")] == [200, 404]
    assert not re.search(rb"classes/[A-Z]{6}", crawler.get("en/classes").body)


def test_the_link_for_pupils_is_one_that_they_can_reach(box):
    here = Teacher(box.url).start()
    assert not here.about["is_open_to_room"] and here.about["url"] == f"{box.url}join/{here.code}"
    far = Teacher(box.url, Host="school.example", X_Forwarded_Proto="https").start()
    assert far.about["is_open_to_room"]
    assert far.about["url"] == f"https://school.example/box/join/{far.code}"


def test_a_page_is_told_when_its_seat_or_class_is_gone(box, teacher):
    mia, ben, ida = (Pupil(box.url, teacher.code).join(name) for name in ("Mia", "Ben", "Ida"))
    with teacher.open() as projector, Kernel(box.data, teacher.code).open() as kernel:
        with mia.open() as tablet:
            projector.tell(do="remove", pupil=1)
            assert not farewell(tablet)["reload"]
        with pytest.raises(Gone):
            mia.open()
        with ben.open() as tablet:
            projector.tell(do="free", pupil=2, on=True)
            ben = Pupil(box.url, teacher.code).join("ben")
            assert "no longer on this device" in farewell(tablet)["gone"]
        with ida.open() as tablet:
            tablet.send(do="leave")
            assert farewell(tablet)["reload"]
        with ben.open() as tablet:
            assert tablet.page["seat"] == 2
            teacher.ask("delete")
            assert "deleted" in farewell(tablet)["gone"]
        assert "deleted" in farewell(projector)["gone"]
        assert close_code(kernel) == 4004


def test_the_newest_kernel_has_the_class(box, teacher):
    kernel = Kernel(box.data, teacher.code)
    with kernel.open() as older, kernel.open() as newer:
        assert close_code(older) == 4001
        assert json.loads(newer.recv(90))["url"].endswith(teacher.code)


def test_a_notebook_that_is_run_again_goes_on_with_its_class(box):
    def ask(**more):
        return Kernel(box.data).post("api/classes", language="de", origin="a.ipynb", **more).data

    first, again, fresh = ask(recent=True), ask(recent=True), ask()
    assert first["code"] == again["code"] != fresh["code"]
    assert [each["is_continued"] for each in (first, again, fresh)] == [False, True, False]
    assert ask(code=first["code"].lower())["code"] == first["code"]
    assert "NOCODE" in ask(code="NOCODE")["error"]


def test_a_large_decks_pictures_are_for_its_class_alone(box, teacher, give_deck):
    contents = bytes(range(256)) * 20_000
    html = f'<img src="data:image/png;base64,{b64encode(contents).decode()}">'
    deck = Deck("", (Step("one", "", (Block("picture", "html", {"html": html}),)),))
    give_deck(box, teacher.code, deck.data())
    pupil = Pupil(box.url, teacher.code).join("Mia")
    with teacher.open() as projector:
        path = projector.tell(do="step", to=1)["html"].split('<img src="')[1].split('"')[0]
    assert pupil.get(path).body == contents
    assert Browser(box.url).get(path).status == 404


ONLY_LOOPBACK = """
from boxgames_core import cli
from boxgames_core.server import app, welcome
bind = app.bind_sockets
app.bind_sockets = lambda port, host, **more: bind(port, "127.0.0.1", **more)
welcome.own_addresses = lambda: ["192.0.2.5"]
cli.main()
"""


def test_a_teachers_python_opens_a_running_server_to_the_room():
    with Server(boxgames=(sys.executable, "-c", ONLY_LOOPBACK)) as server:
        teacher, room = Teacher(server.url).start(), f"http://192.0.2.5:{server.port}/"
        with teacher.open() as projector:
            opened = Kernel(server.data).post("api/classes", code=teacher.code, open=True).data
            assert (opened["url"], opened["is_open_to_room"]) == (
                f"{room}join/{teacher.code}",
                True,
            )
            with pytest.raises(ConnectionClosed):
                projector.until(lambda _: False)
            assert "192.0.2.5" in projector.connect()["html"]
        assert read_server(server.data).public_urls == [room]
