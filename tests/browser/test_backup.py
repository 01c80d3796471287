"""The file with all of a reader's games, progress and settings."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from boxgames_core.table.saved import read_table
from tests.browser.playing import open_board, press, table_in_hand, tap

SAMPLE = (Path(__file__).parents[1] / "site/samples/backup-1.json").read_text(encoding="utf-8")
ENTRIES = json.loads(SAMPLE)["entries"]
SLOT = ENTRIES["current.upturn"]
STATUS = "#backup [role=status]"


@pytest.fixture
def front(page, served):
    page.goto(f"{served}en/")
    return page


def stored(page):
    everything = page.evaluate("({...localStorage})")
    return {key.removeprefix("boxgames."): value for key, value in everything.items()}


def store(page, entries):
    page.evaluate(
        "all => all.forEach(([k, v]) => localStorage.setItem(`boxgames.${k}`, v))",
        [*entries.items()],
    )


def restore(page, content):
    """What the page says to this file."""
    page.locator(STATUS).evaluate("status => status.replaceChildren()")
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Restore a backup").click()
    content = content.encode() if isinstance(content, str) else content
    chooser.value.set_files({"name": "b.json", "mimeType": "application/json", "buffer": content})
    return page.locator(f"{STATUS}:not(:empty)").inner_text()


def save(page):
    with page.expect_download() as download:
        page.get_by_role("button", name="Save a backup").click()
    return download.value.path().read_text(encoding="ascii")


def with_moves(table, change):
    saved = json.loads(table)
    return json.dumps(saved | {"record": change(saved["record"])})


def test_a_game_travels_from_the_boards_menu_to_another_device(new_page, served):
    first, second = new_page(), new_page()
    tap(open_board(first, f"{served}en/play/tictactoe"), "5")
    table = table_in_hand(first, "tictactoe")
    first.evaluate("localStorage.setItem('another.site', 'private')")
    press(first, "menu")
    first.get_by_role("link", name="Back up games and progress").click()
    expect(first.locator("#backup")).to_be_in_viewport()
    backup = save(first)
    assert "private" not in backup
    second.goto(f"{served}en/")
    assert "Games added: 1." in restore(second, backup)
    assert table_in_hand(open_board(second, f"{served}en/play/tictactoe"), "tictactoe") == table


def test_version_1_restores_whole_and_is_what_we_write(front, served):
    assert "Games added: 2. Levels added: 2." in restore(front, SAMPLE)
    assert stored(front) == ENTRIES
    expect(front.locator("[aria-labelledby=solitaire] .progress")).to_contain_text("2 of")
    assert json.loads(save(front)) == json.loads(SAMPLE)
    open_board(front, f"{served}en/play/upturn")
    assert table_in_hand(front, "upturn") == read_table(ENTRIES[SLOT])


def test_a_file_reads_as_editors_save_it(front):
    text = json.dumps(json.loads(SAMPLE), ensure_ascii=False, indent=2).replace("\n", "\r\n")
    for encoding in "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be":
        front.evaluate("localStorage.clear()")
        restore(front, text.encode(encoding))
        assert stored(front) == ENTRIES, encoding


@pytest.mark.parametrize(
    ("change", "stands_beside"),
    [
        (lambda record: record.replace("End", "     1: 68\nEnd"), False),
        (lambda record: record.replace("     1: down\n", ""), True),
        (lambda record: record.replace("1: down", "1: up"), True),
    ],
    ids=["ours went on", "theirs went on", "they differ"],
)
def test_restoring_changes_nothing_that_is_there(front, change, stands_beside):
    ours = {SLOT: with_moves(ENTRIES[SLOT], change), "language": "en", "done.upturn.x": "1"}
    store(front, ours)
    restore(front, SAMPLE)
    merged = ENTRIES | ours | ({SLOT + "0": ENTRIES[SLOT]} if stands_beside else {})
    assert stored(front) == merged
    assert "already has" in restore(front, SAMPLE)
    assert stored(front) == merged


def test_a_game_that_stands_beside_another_opens_from_the_menu(front, served):
    store(front, {SLOT: json.dumps(json.loads(ENTRIES[SLOT]) | {"seed": 1})})
    restore(front, SAMPLE)
    press(open_board(front, f"{served}en/play/upturn"), "menu", "open", f"open {SLOT}0")
    assert table_in_hand(front, "upturn") == read_table(ENTRIES[SLOT])


def test_a_bad_file_is_named_and_changes_nothing(front):
    store(front, {"pace": "slow"})
    sample = json.loads(SAMPLE)
    for content, cause in [
        (SAMPLE[:-200], "damaged or cut off"),
        (json.dumps(sample | {"entries": ENTRIES | {"easy": 1}}), "damaged"),
        (json.dumps(sample | {"entries": ["a"]}), "damaged"),
        (json.dumps(sample | {"version": None}), "damaged"),
        (json.dumps(sample | {"version": 2}), "newer Boxgames"),
        ("Boxgames record 1\n", "not a Boxgames backup"),
        ("null", "not a Boxgames backup"),
        (b"\xff\xd8\xff\xe0\x00", "not a Boxgames backup"),
        (b"", "not a Boxgames backup"),
        (SAMPLE.ljust(20_000_001), "more than 20 MB"),
        (json.dumps(sample | {"entries": ENTRIES | {"last": "x" * 6_000_000}}), "no room"),
    ]:
        assert cause in restore(front, content)
        assert stored(front) == {"pace": "slow"}


def test_with_storage_blocked_the_tabs_game_can_still_be_saved(page, served):
    page.add_init_script('Object.defineProperty(window, "localStorage", {get() { throw Error() }})')
    page.goto(f"{served}en/")
    assert "does not let Boxgames store" in restore(page, SAMPLE)
    table = table_in_hand(open_board(page, f"{served}en/play/solitaire"), "solitaire")
    page.goto(f"{served}en/")
    entries = json.loads(save(page))["entries"]
    assert read_table(entries[entries["current.solitaire"]]) == table


def test_work_in_lessons_travels_too_and_no_box_is_told_of_it(new_page, served):
    first, second = new_page(), new_page()
    work = {"lesson.dice.card.why": json.dumps("x" * 3_100_000), "lesson.dice.board.race": "{}"}
    first.goto(f"{served}en/")
    store(first, work | {"lesson.dice.board.race": "older"})
    first.evaluate("sessionStorage.setItem('boxgames.lesson.dice.board.race', '{}')")
    backup = save(first)
    expect(first.locator(STATUS)).to_contain_text("work in the lessons")
    second.goto(f"{served}en/")
    assert "Work in the lessons was added" in restore(second, backup)
    assert stored(second) == work
    open_board(second, f"{served}en/play/solitaire")
    assert table_in_hand(second, "solitaire"), "more than a Box would take"


def test_an_empty_browser_has_nothing_to_save(front):
    front.get_by_role("button", name="Save a backup").click()
    expect(front.locator(STATUS)).to_contain_text("nothing to save")
