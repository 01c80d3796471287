import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boxgames_core.server.notebooks.messages import Refused, check
from tests.visitor import message, pack

TAP = {"comm_id": "a", "data": {"method": "custom"}}


def in_both_formats(parts, channel="shell"):
    return pack(parts, channel), json.dumps(parts | {"channel": channel})


@pytest.mark.parametrize(
    ("parts", "channel"),
    [
        (message("execute_request", {"code": "1", **TAP}), "shell"),
        (message("inspect_request", {"code": "os"}), "shell"),
        (message("history_request", {}), "shell"),
        (message("shutdown_request", {"restart": True}), "shell"),
        (message("debug_request", {}), "control"),
        (message("comm_msg", TAP), "control"),
        (message("comm_msg", TAP, version="4.1"), "shell"),
        (message("comm_msg", TAP, subshell_id="other"), "shell"),
        (message("comm_msg", {"comm_id": [], "data": {}}), "shell"),
        (message("comm_open", TAP | {"target_name": "jupyter.widget"}), "shell"),
        (message(["comm_msg"], TAP), "shell"),
    ],
)
def test_only_widget_messages_pass(parts, channel):
    for fine in in_both_formats(message("comm_msg", TAP)):
        check(fine)
    for wire in in_both_formats(parts, channel):
        with pytest.raises(Refused):
            check(wire)


@given(st.binary() | st.text() | st.sampled_from([b"\xff" * 64, "[" * 100_000]))
def test_noise_is_refused(noise):
    with pytest.raises(Refused):
        check(noise)


@given(st.data())
def test_a_damaged_message_raises_nothing_else(data):
    wire = bytearray(pack(message("comm_msg", TAP)))
    wire[data.draw(st.integers(0, len(wire) - 1))] = data.draw(st.integers(0, 255))
    with suppress(Refused):
        assert check(bytes(wire)) is None
