"""What a page may say to its kernel: widget messages, well formed, and nothing else."""

import json
from itertools import pairwise
from typing import Any

LARGEST = 4 * 1024 * 1024
"""Bytes in one message: room for an upload of 2 MB in base64."""
_MOST_BUFFERS = 64
_PARTS = ("header", "parent_header", "metadata", "content")
_QUESTIONS = ("kernel_info_request", "comm_info_request")


class Refused(ValueError):
    """A message that does not reach the kernel."""


def check(message: str | bytes) -> None:
    """Raise `Refused` unless the message, in either of Jupyter's wire formats, may pass."""
    try:
        parts = json.loads(message) if isinstance(message, str) else _unpack(message)
    except (ValueError, RecursionError) as error:
        raise Refused("unreadable") from error
    if not isinstance(parts, dict) or not all(isinstance(parts.get(p), dict) for p in _PARTS):
        raise Refused("incomplete")
    header, content = parts["header"], parts["content"]
    if parts.get("channel") != "shell" or header.get("subshell_id") is not None:
        raise Refused("not for the shell")
    if not all(isinstance(header.get(key), str) for key in ("msg_id", "msg_type", "version")):
        raise Refused("no proper header")
    if not header["version"].startswith("5."):  # Jupyter would rewrite it after this check.
        raise Refused("another version of the protocol")
    if not _is_for_widgets(header["msg_type"], content):
        raise Refused(f"{header['msg_type']!r:.40} is not allowed")


def _is_for_widgets(kind: str, content: dict[str, Any]) -> bool:
    if kind in _QUESTIONS:
        return True
    if not isinstance(content.get("comm_id"), str) or not isinstance(content.get("data"), dict):
        return False
    if kind == "comm_open":  # Any other target would let a visitor create objects in the kernel.
        return content.get("target_name") == "jupyter.widget.control"
    return kind in ("comm_msg", "comm_close")


def _unpack(message: bytes) -> dict[str, Any]:
    """A count, that many offsets, then the channel, the four parts and any buffers."""
    count = int.from_bytes(message[:8], "little")
    if not len(_PARTS) + 2 <= count <= len(_PARTS) + 2 + _MOST_BUFFERS:
        raise ValueError("impossible number of parts")
    offsets = [int.from_bytes(message[8 * i : 8 * i + 8], "little") for i in range(1, count + 1)]
    if offsets != sorted(offsets):
        raise ValueError("parts overlap")
    channel, *parts = (message[start:end] for start, end in pairwise(offsets))
    named = {name: json.loads(part.decode()) for name, part in zip(_PARTS, parts, strict=False)}
    return {"channel": channel.decode(), **named}
