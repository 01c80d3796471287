"""The two ways by which another of the teacher's browsers comes to lead a class."""

import secrets
import time
import unicodedata
from collections.abc import Callable

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.classroom.school import add_key
from boxgames_core.classroom.trouble import NotNow, Refused
from boxgames_core.text import Text

NUMBER_SECONDS = 300
PASS_SECONDS = 60
MOST_WAITING = 50


def _checked(digits: str) -> str:
    """With a fourth digit, so that one slip of the finger never gives a pupil's number."""
    total = sum(weight * int(digit) for weight, digit in zip((3, 7, 9), digits, strict=True))
    return f"{digits}{-total % 10}"


_NUMBERS = [_checked(str(digits)) for digits in range(100, 1000)]


class Pairing:
    """A browser shows a number, and the teacher types it into a page that leads.

    So what can be read off the projector opens nothing.
    """

    def __init__(self, room: Classroom) -> None:
        self._room = room
        self._waiting: dict[str, tuple[str, float]] = {}
        """By key: its number, and when it last asked."""

    def number_for(self, key: str) -> str:
        numbers = self._numbers()
        if key in self._waiting:
            number = self._waiting[key][0]
        elif len(numbers) < MOST_WAITING:
            number = secrets.choice([each for each in _NUMBERS if each not in numbers])
        else:
            raise NotNow(Text("class.pair.crowded"))
        self._waiting[key] = number, self._room.clock()
        return number

    def pair(self, typed: str) -> None:
        """A second time does no harm."""
        number = "".join(str(unicodedata.decimal(c)) for c in typed[:100] if c.isdecimal())
        if not (key := self._numbers().get(number)):
            raise Refused(Text("class.pair.unknown"))
        add_key(self._room, key)

    def _numbers(self) -> dict[str, str]:
        oldest = self._room.clock() - NUMBER_SECONDS
        self._waiting = {key: each for key, each in self._waiting.items() if each[1] > oldest}
        return {number: key for key, (number, _) in self._waiting.items()}


class Passes:
    """A teacher's Python gets one, and the first browser that shows it leads."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._ends: dict[tuple[str, str], float] = {}

    def issue(self, code: str) -> str:
        self._ends = {each: end for each, end in self._ends.items() if end > self._clock()}
        self._ends[code, token := secrets.token_urlsafe(24)] = self._clock() + PASS_SECONDS
        return token

    def redeem(self, code: str, token: str) -> bool:
        return (end := self._ends.pop((code, token), None)) is not None and end > self._clock()
