"""The tables in the file, without a server."""

import gc
import json
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from boxgames_core import Record, TicTacToe
from boxgames_core.classroom.limits import Limits
from boxgames_core.classroom.store import Store
from boxgames_core.classroom.trouble import NotStored
from boxgames_core.core.errors import InvalidText
from boxgames_core.server.classes.office import Office
from boxgames_core.server.settings import Settings
from boxgames_core.server.tables.invitations import VisitorsTables
from boxgames_core.server.tables.stored_tables import StoredTables
from boxgames_core.table.shared import opening, seating
from boxgames_core.table.table import Table
from boxgames_core.text import Text

DAY = 86_400
SAMPLES = json.loads((Path(__file__).parent / "samples/shared-tables-1.json").read_text("utf-8"))


def fresh(member="ada"):
    return opening.invited(Table.usual(Record(TicTacToe())), member, 0)


@pytest.fixture
def file(tmp_path):
    """`tables()` is a server's start. `now` is its clock."""
    with closing(Store(tmp_path)) as store:
        file = SimpleNamespace(store=store, now=100.0 * DAY)
        file.tables = lambda most=3: StoredTables(
            lambda: store, most, 30, lambda _: None, lambda: file.now
        )
        yield file


def test_the_samples_of_version_1_open_and_go_on(file):
    for id, text in SAMPLES.items():
        file.store.keep_table(id, id, file.now, json.dumps(text))
    upturn, race = map(file.tables().find, ("upturn", "solitaire"))
    assert [place.name for place in upturn.state.places] == ["Ada", "Ben", ""]
    assert upturn.state.seats == ("person", "person", 2) and upturn.state.hints
    assert upturn.state.previous[0].table.position.outcome()
    assert [len(race.state.record(seat).moves) for seat in (0, 1)] == [2, 1]
    assert race.state.request.seat == 0
    for table in upturn, race:
        before, seat = table.state, table.state.awaited()[0]
        table.play(seat, before.table_of(seat).position.legal_moves()[0])
        assert file.tables().find(table.id).state.changes_of(seat) == before.changes_of(seat) + 1


def test_a_file_that_cannot_be_read_just_now_is_no_table_that_is_gone(file, monkeypatch):
    def fail(*_):
        raise NotStored(Text("shared.unsaved"))

    id, tables = file.tables().open(fresh()).id, file.tables()
    with monkeypatch.context() as patch, pytest.raises(InvalidText, match="just now"):
        patch.setattr(file.store, "table_state", fail)
        tables.find(id)
    assert tables.find(id).id == id


def test_a_table_is_in_memory_once_and_only_while_it_is_held(file):
    id, tables = file.tables().open(fresh()).id, file.tables()
    with ThreadPoolExecutor(8) as threads:
        [table] = set(threads.map(tables.find, [id] * 8))
    table.change(seating.join, "ben")
    in_memory = weakref.ref(table)
    del table
    gc.collect()
    assert in_memory() is None
    assert tables.find(id).state.seat_of("ben") == 1


def test_a_table_expires_so_long_after_its_last_change_and_leaves_no_trace(file, tmp_path):
    tables = file.tables()
    held, used, unheld = (
        tables.open(fresh("Forgotten")),
        tables.open(fresh()),
        tables.open(fresh()).id,
    )
    file.now += 29 * DAY
    used.change(seating.join, "ben")
    tables.sweep()
    assert not held.closed and tables.game_at(unheld).name == "tictactoe"
    file.now += 2 * DAY
    assert not (tables.find(unheld) or tables.game_at(unheld))
    tables.sweep()
    assert held.closed and not tables.find(held.id)
    assert tables.find(used.id) is used and file.store.table_count() == 1
    file.store.settle()
    assert not any(b"Forgotten" in path.read_bytes() for path in tmp_path.iterdir())


def test_a_full_server_refuses_a_table_and_the_others_go_on(file):
    tables = file.tables(most=2)
    first, _ = tables.open(fresh()), tables.open(fresh())
    file.now += 29 * DAY
    with pytest.raises(InvalidText, match="no room"):
        tables.open(fresh())
    first.move("ada", "5")
    file.now += 2 * DAY
    tables.sweep()
    assert tables.open(fresh()) and tables.find(first.id).state.record().length == 1


@pytest.mark.parametrize("text", [None, "", "[]", b"\xff", '{"version": 2}', '{"version": 1}'])
def test_a_damaged_row_counts_as_gone_and_is_kept(file, caplog, text):
    file.store.keep_table("broken", "tictactoe", file.now, text)
    assert file.tables().find("broken") is None and file.store.table_count() == 1
    assert text is None or "cannot be read" in caplog.text


def for_a_page(tables, url="http://127.0.0.1:8866/", office=None, **chosen):
    office = office or Office(Settings(**chosen), None, None)
    return VisitorsTables(tables, office, SimpleNamespace(address="10.0.0.1", box_url=url))


def test_one_who_keeps_inviting_is_stopped_and_their_class_is_not(file):
    office = Office(Settings(), None, None)
    office.limits = Limits(lambda: file.now)
    tables = for_a_page(file.tables(most=1000), office=office)
    with pytest.raises(InvalidText, match="Wait a minute"):
        for _ in range(31):
            tables.open(fresh())
    for pupil in range(300):
        tables.open(fresh(f"pupil {pupil}"))
    file.now += 60
    assert tables.open(fresh()) and file.store.table_count() == 331


@pytest.mark.parametrize(
    ("came_by", "chosen", "link", "warning"),
    [
        ("http://127.0.0.1:8866/", {}, "http://127.0.0.1:8866/", "only on this computer"),
        ("http://localhost:8866/", {"host": "10.1.2.3"}, "http://10.1.2.3:8866/", None),
        ("http://localhost:8866/", {"host": "0.0.0.0"}, "http://localhost:8866/", "no network"),
        ("https://school.example/games/", {}, "https://school.example/games/", None),
        ("http://[::1]:1/", {"public_url": "https://a.example/b"}, "https://a.example/b/", None),
        ("https://hub.example/user/a/", {"base": "/user/a/"}, "https://hub.example/user/a/", "Hub"),
    ],
)
def test_a_link_works_on_another_device_or_says_why_not(
    file, monkeypatch, came_by, chosen, link, warning
):
    monkeypatch.setattr("boxgames_core.server.welcome.own_addresses", list)
    monkeypatch.setenv("JUPYTERHUB_USER", "a")
    tables = for_a_page(file.tables(), came_by, **chosen)
    assert tables.link("abc", came_by) == f"{link}table/abc"
    assert warning in tables.warning().say("en") if warning else tables.warning() is None
