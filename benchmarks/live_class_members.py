"""A teacher and their pupils for live_class.py. What they do gives each one's wait, in seconds."""

import re
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from random import Random
from typing import NamedTuple

from boxgames_core.classroom.deck import Block, Deck
from boxgames_core.classroom.store import Store
from tests.pupil import Pupil, Teacher

LESSON = "doubling-cube"

_ANSWERED = re.compile(r"(\d+) of \d+ ha(?:ve|s) answered")
_PICTURE = re.compile(r'src="(/[^"]+)"')


class Placed(NamedTuple):
    step: int
    block: Block


def listen(page, until):
    """Take in what comes until that time."""
    with suppress(TimeoutError):
        while (left := until - time.monotonic()) > 0:
            page.listen(left)


def figure(page, block):
    return page["blocks"][block.id]["data"]


def fetch_pictures(page, block):
    for address in _PICTURE.findall(figure(page.page, block)["html"]):
        assert page.browser.get(address).status == 200
    page.browser.received.clear()


def choice(block, index):
    labels = block.data.get("choices") or block.data["wager"]["choices"]
    return {"do": "choose", "choice": index, "text": labels[index], "language": "en"}


class LiveClass(ExitStack):
    def __init__(self, server):
        super().__init__()
        self.server, self.teacher = server, Teacher(server.url).start("en", LESSON)
        self.projector, self.tablets = self.enter_context(self.teacher.open()), []
        self.desk = self.enter_context(self.teacher.open("desk"))

    def _all(self, act, pages=None):
        pages = pages or self.tablets
        with ThreadPoolExecutor(len(pages)) as pool:
            return list(pool.map(act, range(len(pages)), pages))

    def fill(self, count, seconds):
        """From the link to the first page of the class, less the time to type a name."""
        began = time.monotonic()

        def join(number, pupil):
            time.sleep(max((due := began + number * seconds / count) - time.monotonic(), 0))
            pupil.join(f"Pupil {number}").get(f"join/{pupil.code}", Accept_Encoding="gzip")
            self.tablets.append(self.enter_context(pupil.open()))
            return time.monotonic() - due

        return self._all(join, [Pupil(self.server.url, self.teacher.code) for _ in range(count)])

    def await_lesson(self):
        self.projector.patience = 600
        self.projector.until(lambda page: not page["preparing"])
        with closing(Store(self.server.data)) as store:
            self.deck = Deck.from_data(store.parts(self.teacher.code)["deck"])

    def _find(self, is_wanted):
        steps = enumerate(self.deck.steps, 1)
        return [Placed(n, each) for n, step in steps for each in step.blocks if is_wanted(each)]

    def widest_slider(self):
        def stops(place):
            return len(place.block.data["controls"][0].get("labels", ()))

        return max(self._find(lambda block: block.data.get("controls")), key=stops)

    def _bet_and_its_figure(self):
        [bet] = self._find(lambda block: block.is_card("bet"))
        return bet, self._find(lambda block: bet.block.id in block.data.get("pooled", ()))[0]

    def show(self, step):
        self.projector.tell(do="step", to=step)
        self._all(lambda _, tablet: tablet.until(lambda page: page["step"] == step))

    def stay(self, seconds):
        until = time.monotonic() + seconds
        self._all(lambda _, page: listen(page, until), [self.projector, self.desk, *self.tablets])

    def guess(self, which, seconds):
        """The n-th guess has shown once the projector counts n."""
        step, block = self._find(lambda block: block.is_card("guess"))[which]
        self.show(step)
        self.stay(1)
        began, shown = time.monotonic() + 0.1, []

        def act(number, page):
            if page is self.projector:
                while len(shown) < len(self.tablets):
                    count = int(_ANSWERED.search(re.sub("<.*?>", "", page.listen()["html"]))[1])
                    shown.extend([time.monotonic()] * (count - len(shown)))
                return None
            listen(page, began + Random(number).random() * seconds)
            sent = time.monotonic()
            page.tell(block=block.id, events=[choice(block, number % 2)])
            return sent

        sent = sorted(self._all(act, [*self.tablets, self.projector])[:-1])
        return [then - before for before, then in zip(sent, shown, strict=True)]

    def _watch_the_bets(self):
        """The tablets stay with the bet, and the projector shows the class's curve."""
        bet, pooled = self._bet_and_its_figure()
        self.projector.tell(do="reveal", block=bet.block.id, on=True)
        self.projector.tell(do="own", limit=None)
        self.projector.tell(do="step", to=pooled.step)
        self._all(lambda _, tablet: tablet.tell(do="go", to=bet.step))
        return bet.block, pooled.block

    def bet_one_by_one(self):
        (bet, pooled), waits = self._watch_the_bets(), []
        for tablet in self.tablets:
            self.stay(1)
            before, began = figure(self.projector.page, pooled)["html"], time.monotonic()
            tablet.send(block=bet.id, events=[choice(bet, 0)])
            self.projector.until(lambda page, old=before: figure(page, pooled)["html"] != old)
            fetch_pictures(self.projector, pooled)
            waits.append(time.monotonic() - began)
        self.projector.tell(do="follow")
        return waits

    def slide(self, shift):
        """Until each has fetched the picture for their own stop, which nobody else is at."""
        step, block = self.widest_slider()
        control = block.data["controls"][0]
        stops = [n for n in range(len(control["labels"])) if n != control["start"]]
        self.show(step)
        began = time.monotonic() + 0.1

        def slide(number, tablet):
            listen(tablet, began)
            stop = stops[(number + shift) % len(self.tablets)]
            tablet.tell(block=block.id, do="set", control=control["id"], value=stop, is_held=False)
            tablet.until(lambda page: not figure(page, block)["is_awaited"])
            assert figure(tablet.page, block)["values"] == {control["id"]: stop}
            fetch_pictures(tablet, block)
            return time.monotonic() - began

        return self._all(slide)

    def keep_betting(self, seconds, every):
        bet, _ = self._watch_the_bets()
        began = time.monotonic()

        def act(number, page):
            events, waits = [], []
            due = began + Random(f"{self.teacher.code} {number}").random() * every
            while page in self.tablets and due < began + seconds:
                listen(page, due)
                events.append(choice(bet, number % 2))
                assert not page.tell(block=bet.id, events=events)["refused"]
                waits.append(time.monotonic() - due)
                due += every
            listen(page, began + seconds)
            return waits

        each = self._all(act, [self.projector, self.desk, *self.tablets])
        return [wait for waits in each for wait in waits]

    def stored_bets(self):
        with closing(Store(self.server.data)) as store:
            work = store.work(self.teacher.code)
        return sum(len(each.state.get("events", ())) for each in work.values())
