"""A page's websocket, against real kernels."""

import base64
import secrets
from types import SimpleNamespace
from unittest.mock import AsyncMock, Mock

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from boxgames_core.server.notebooks.channel import Channel
from boxgames_core.server.notebooks.messages import LARGEST
from tests.serving import awaited, fetch, until
from tests.visitor import Visitor, message, pack


@pytest.fixture
def pupil(school):
    with Visitor(school.url, "en/lesson/slider") as visitor:
        yield visitor


def slide(visitor, to=3):
    """The lesson shares out twelve. Gives whether it did."""
    visitor.change(visitor.find("step"), value=to)
    return share(visitor) == str(12 // to)


def share(visitor):
    return visitor.widgets[visitor.find("placeholder")]["value"]


def test_a_visitor_cannot_run_code(pupil, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')"
    for channel in ("shell", "control"):
        pupil.socket.send(
            pack(message("execute_request", {"code": code, "silent": False}), channel)
        )
    assert slide(pupil)
    assert not (tmp_path / "ran").exists()


def test_malformed_messages_leave_the_kernel_alone(pupil, school):
    for noise in (b"", b"\xff" * 99, "text", "{}", pack(message("comm_msg", {"comm_id": 1}))):
        pupil.socket.send(noise)
    assert slide(pupil)
    assert "Uncaught" not in school.output


def test_the_largest_upload_reaches_the_kernel(pupil):
    upload = base64.b64encode(b"?" * 2_000_000).decode()
    pupil.change(pupil.find("placeholder"), value=upload)
    assert share(pupil.connect()) == upload


@pytest.mark.parametrize("sizes", [[LARGEST + 1], [LARGEST] * 50], ids=["too large", "too many"])
def test_too_much_closes_the_socket_and_keeps_the_kernel(pupil, sizes):
    assert slide(pupil)
    with pytest.raises(ConnectionClosed):
        for size in sizes:
            pupil.socket.send(bytes(size))
        slide(pupil, 2)
    assert share(pupil.connect()) == "4"


def test_pupils_cannot_reach_each_others_kernels(pupil, school):
    assert slide(pupil)
    with Visitor(school.url, pupil.path) as other:
        assert share(other) == "one"
        assert not pupil.widgets.keys() & other.widgets.keys()
        assert pupil.ticket not in other.html + school.output
    stranger = Visitor(school.url, pupil.path)
    stranger.ticket = secrets.token_hex(16)
    with pytest.raises(InvalidStatus, match="404"):
        stranger.connect()


def test_an_error_in_a_callback_reaches_the_terminal_but_no_code_the_page(pupil, school):
    heard = pupil.change(pupil.find("step"), value=0)
    assert "error" in dict(heard)
    assert "change.new" not in str(heard)
    assert "hidden-source" not in pupil.html
    until(lambda: "ZeroDivisionError" in school.output)


def test_an_expired_page_is_turned_away_in_silence(school):
    with Visitor(school.url, "en/lesson/slider") as visitor:
        before = school.output
    with pytest.raises(InvalidStatus, match="404"):
        visitor.connect()
    assert fetch(f"{school.url}api/kernels/{visitor.ticket}").status == 404
    assert school.output == before


def test_answers_are_sent_without_delay():
    channel = Channel.__new__(Channel)
    channel.application = SimpleNamespace(settings={"ws_ping_interval": 0})
    channel.ws_connection, channel.connection = Mock(), AsyncMock()
    channel.request = Mock()
    channel.run, channel.kernel_id = SimpleNamespace(socket=None), "kernel"
    awaited(channel.open("kernel"))
    channel.ws_connection.set_nodelay.assert_called_once_with(True)
