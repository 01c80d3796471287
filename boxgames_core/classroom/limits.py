"""How much one browser, or one address, may ask of the classes and shared tables.

A school of 1,000 may sit behind one address. So a browser has a small allowance, and what it asks
beyond that takes nothing from its address's large one: a prankster stops only themselves.
"""

import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass

from boxgames_core.classroom.trouble import NotNow
from boxgames_core.text import Text

_MOST_REMEMBERED = 20_000


@dataclass(frozen=True)
class Rate:
    at_once: float
    a_minute: float


MESSAGES = Rate(200, 1800)
"""Of one pupil, or one of the teacher's pages. One that is long or slow counts for several."""
LETTERS_A_MESSAGE = 5000
SECONDS_A_MESSAGE = 0.01


class TooOften(NotNow):
    def __init__(self) -> None:
        super().__init__(Text("class.too_often"))


class Allowance:
    """A token bucket for each of many askers."""

    def __init__(self, rate: Rate, clock: Callable[[], float] = time.monotonic) -> None:
        self._rate, self._clock = rate, clock
        self._repaid_at: dict[Hashable, float] = {}

    def wait(self, who: Hashable, cost: float = 1) -> float:
        """Seconds until they can afford this."""
        owed = max(self._repaid_at.get(who, 0) - self._clock(), 0)
        return max(owed + (cost - self._rate.at_once) * 60 / self._rate.a_minute - 1e-6, 0)

    def spend(self, who: Hashable, cost: float = 1) -> None:
        since = max(self._repaid_at.pop(who, 0), self._clock())
        self._repaid_at[who] = since + cost * 60 / self._rate.a_minute
        if len(self._repaid_at) > _MOST_REMEMBERED:
            del self._repaid_at[next(iter(self._repaid_at))]


class Limit:
    def __init__(self, browser: Rate, address: Rate, clock: Callable[[], float]) -> None:
        self._browsers, self._addresses = Allowance(browser, clock), Allowance(address, clock)

    def check(self, browser: str, address: str) -> None:
        """Those who show no cookie count as one browser at their address."""
        if self._browsers.wait((browser, address)) or self._addresses.wait(address):
            raise TooOften

    def count(self, browser: str, address: str) -> None:
        self._browsers.spend((browser, address))
        self._addresses.spend(address)


class Limits:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self.wrong_codes = Limit(Rate(30, 6), Rate(2000, 60), clock)
        self.wrong_passwords = Limit(Rate(10, 2), Rate(100, 6), clock)
        self.wrong_numbers = Limit(Rate(10, 2), Rate(500, 30), clock)
        self.classes = Limit(Rate(40, 1), Rate(300, 1), clock)
        self.tables = Limit(Rate(30, 2), Rate(2000, 3), clock)
        self.seats = Limit(Rate(30, 2), Rate(3000, 120), clock)
