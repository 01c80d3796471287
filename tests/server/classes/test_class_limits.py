"""The limits, pairing numbers and passes, on a clock of our own."""

from types import SimpleNamespace

import pytest

from boxgames_core.classroom import pairing
from boxgames_core.classroom.limits import Allowance, Limits, Rate, TooOften
from boxgames_core.classroom.school import leads
from boxgames_core.classroom.trouble import Refused
from tests.classroom.teaching import open_class


@pytest.fixture
def time():
    time = SimpleNamespace(now=1000.0)
    time.clock = lambda: time.now
    return time


@pytest.fixture
def room(tmp_path, time):
    school, room = open_class(tmp_path, clock=time.clock)
    yield room
    school.store.close()


def passes(limit, browser, address="school"):
    try:
        limit.check(browser, address)
    except TooOften:
        return False
    limit.count(browser, address)
    return True


def test_an_allowance_comes_back_with_time(time):
    allowance = Allowance(Rate(at_once=3, a_minute=6), time.clock)
    allowance.spend("Mia", 3)
    assert allowance.wait("Mia") == pytest.approx(10) and not allowance.wait("Ben")
    time.now += 3600
    assert not allowance.wait("Mia", 3) and allowance.wait("Mia", 4)


def test_a_school_behind_one_address_stays_within_the_limits_beside_a_prankster(time):
    limits = Limits(time.clock)
    for limit in (limits.wrong_codes, limits.seats, limits.classes):
        assert sum(passes(limit, "prankster") for _ in range(5000)) <= 40
    for _period in range(8):
        assert all(passes(limits.wrong_codes, f"pupil {n}") for n in range(1000))
        assert all(passes(limits.seats, f"pupil {n}") for n in range(1000))
        assert all(passes(limits.classes, f"teacher {n}") for n in range(40))
        time.now += 45 * 60


def test_new_cookies_do_not_get_a_guesser_round_the_limit(time):
    limit = Limits(time.clock).wrong_codes
    assert sum(passes(limit, f"cookie {n}") for n in range(5000)) == 2000
    assert passes(limit, "somebody", "another school")


def test_one_slip_in_a_number_pairs_nobody(room):
    desk = pairing.Pairing(room)
    numbers = [desk.number_for(f"key {n}") for n in range(pairing.MOST_WAITING)]
    assert desk.number_for("key 0") == numbers[0]
    for one in numbers:
        assert sum(sum(map(str.__ne__, one, other)) < 2 for other in numbers) == 1
    with pytest.raises(Refused, match="Too many devices"):
        desk.number_for("one more")


def test_a_number_ends_when_its_device_no_longer_shows_it(room, time):
    desk = pairing.Pairing(room)
    closed, shown = desk.number_for("closed"), desk.number_for("shown")
    for _ in range(2):
        time.now += 0.6 * pairing.NUMBER_SECONDS
        desk.number_for("shown")
    with pytest.raises(Refused, match="No device"):
        desk.pair(closed)
    desk.pair(shown)
    assert leads(room.plan, "shown") and not leads(room.plan, "closed")


def test_a_pass_holds_once_for_a_minute_and_for_one_class(time):
    issuer = pairing.Passes(time.clock)
    first, second = issuer.issue("A"), issuer.issue("A")
    assert [issuer.redeem(code, first) for code in "BAA"] == [False, True, False]
    time.now += 61
    assert not issuer.redeem("A", second)
