"""What the sockets bring to Upturn's players and watchers. Each frame is a change to a page."""

import json
import re
from itertools import dropwhile
from random import Random

from boxgames_core import Record, Upturn, bots
from boxgames_core.table.table import PERSON, Table
from tests.guests import Guest, leave, seated, stored, table_of_two
from tests.player import state_of
from tests.serving import until

DIALOGS = "menu", "table", "invite"


def look_around(guest):
    """Open every dialog, and press whatever might show more, be it on offer or not."""
    for dialog in DIALOGS:
        for name in "share", "review":
            guest.press(dialog, name, "close")


def seen_of_a_short_game(server, racks, seed):
    """Every page of the first player's, a watcher's and the middle's, while others lay and draw."""
    start = Upturn.arrange("31 41", ["46 61 71 12", *racks])
    id, players = seated(server, Table(Record(start), (PERSON,) * 3, seed=seed))
    others = [Guest(server.url, "upturn").follow(id + role) for role in ("", ".middle")]
    viewers = [players[0], *others]
    for viewer in viewers:
        viewer.tell(do="look")
    for seat, move in (0, "46"), (1, "51"), (2, "draw"), (2, "keep"), (0, "61"), (1, "draw"):
        before = stored(server, id).tables[0]
        players[seat].tell(do="look")
        players[seat].tap(*before.game.board(before.movers_view()).gestures(move))
        assert stored(server, id).record().length > before.record.length
        for viewer in viewers:
            viewer.tell(do="look")
    for viewer in viewers:
        look_around(viewer)
    leave(*players, *others)

    def plain(page):
        text = json.dumps(page | {"serial": 0, "answered": 0}).replace(id, "ID")
        return re.sub(r'<div class=\\"bx-invitation\\">.*?</svg>', "", text)  # the ID's QR code

    def is_full(page):
        """While people arrive, it is chance which pages are skipped."""
        return page["html"] and "away" not in page["html"]

    pages = [{plain(page) for page in viewer.pages if is_full(page)} for viewer in viewers]
    return pages, stored(server, id).tables[0].position


def test_with_other_racks_another_stock_and_another_seed_the_same_is_sent(family_server):
    one, end = seen_of_a_short_game(family_server, ["51 3 88 joker", "9 21 77"], seed=1)
    other, other_end = seen_of_a_short_game(family_server, ["51 64 down 6", "skip 91 2"], seed=2)
    assert not set(end.racks[2]) & set(other_end.racks[2]) and end.pool != other_end.pool
    assert [len(pages) > 6 for pages in one] == [True] * 3
    assert one == other


def test_no_secret_is_sent_from_the_invitation_until_the_end(family_server):
    server, rng = family_server, Random(2)
    id, *players = table_of_two(server.url, "upturn")
    viewers = [*players, Guest(server.url, "upturn").follow(id)]
    # Before that, the inviter had a game of their own, whose tiles were dealt anew.
    players[0].pages = [*dropwhile(lambda page: page.get("at") is None, players[0].pages)]
    secrets = [str(stored(server, id).tables[0].seed), "Boxgames record", "racks:", "pool:"]
    secrets += [secret for viewer in viewers for secret in (viewer.device, viewer.member)]
    for viewer in viewers:
        look_around(viewer)

    def mover():
        for player in players:
            if "bx-is-urgent" in player.tell(do="look")["html"]:
                player.press("call")
        return next((p for p in players if state_of(p.tell(do="look")) != "waiting"), None)

    while state_of((player := until(mover)).page) != "over":
        table = stored(server, id).tables[0]
        view = table.movers_view()
        move = bots.strong(view, view.legal_moves(), rng)
        player.tap(*table.game.board(view).gestures(move))
    positions = stored(server, id).record().positions
    for seat, viewer in enumerate(viewers):
        assert state_of(viewer.tell(do="look")) == "over"
        for page in viewer.pages:
            if page["html"] and page["moves"] < len(positions) - 1:
                position = positions[page["moves"]]
                own = position.racks[seat] if seat < 2 else ()
                shown = re.findall(r'data-kind="tile ([^"]+)"', page["html"])
                assert shown and {*shown} <= {*map(str, (*own, *position.row, *position.closed))}
                text = json.dumps(page)
                assert [secret for secret in secrets if secret in text] == []
        assert not any(secret in json.dumps(viewer.pages) for secret in secrets[4:])
    assert all("Boxgames record" in json.dumps(player.page["store"]) for player in players)
    leave(*viewers)
