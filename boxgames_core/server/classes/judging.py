"""Judges a reopened class's answers a few at a time. All at once would stop every other class."""

import asyncio
import time

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.progress import standing

_TURN = 0.01
"""Seconds of work, after which others' taps are answered."""


async def judge_all(room: Classroom) -> None:
    """The grid, the table and the printed sheets then find each standing ready."""
    began = time.monotonic()
    for task in room.tasks:
        for who in list(room.pupils):
            standing(room, who, task)
            if time.monotonic() - began >= _TURN:
                await asyncio.sleep(0)
                began = time.monotonic()
