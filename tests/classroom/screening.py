"""What the tests of the tablet and the projector share."""

import re

from boxgames_core.classroom.screens.context import Context

CONTEXT = Context("/", "http://school.test/join/BCDFGH", True, "en", 0, print, print)


def votes_in(html):
    return [int(count) for count in re.findall(r"</div><strong>(\d+)</strong>", html)]


def make_read_only(room):
    room._store._database.execute("PRAGMA query_only = 1")
