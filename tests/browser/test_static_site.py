"""The export with the real Pyodide, on a plain file server under a sub-path."""

import shutil
import sys

import pytest
from playwright.sync_api import expect

from boxgames_core import Backgammon, TicTacToe
from boxgames_core.export import offline
from boxgames_core.games import GAMES
from boxgames_core.records.links import position_link
from boxgames_core.site.notebook_index import SHIPPED
from tests.browser import playing
from tests.browser.playing import open_board, press, settle, table_in_hand, tap
from tests.browser.test_outside import learn_and_play_chomp
from tests.export.trial_lesson import write_trial
from tests.floor.safari import lint, without_newer_apis
from tests.installing import run_python
from tests.serving import Process, free_port, program, until

pytestmark = pytest.mark.xdist_group("static-site")  # One worker, so one export.

BELOW = "class/7b"
ENDGAME = Backgammon.arrange({9: 1, 5: 2}, {18: 1, 3: 2})
"""It needs the networks and then the tables, in a tenth of a whole game's time."""


@pytest.fixture(scope="module")
def exported(tmp_path_factory, fifth_game):
    program("npm")
    root = tmp_path_factory.mktemp("web")
    notebooks = shutil.copytree(SHIPPED, tmp_path_factory.mktemp("own") / "notebooks")
    arguments = [str(root / BELOW), "--notebooks", str(write_trial(notebooks))]
    script = f"from boxgames_core.export import main; assert main({arguments!r}) == 0"
    run_python(script, fifth_game)
    return root


def file_server(root):
    port = free_port()
    command = [sys.executable, "-u", "-m", "http.server", port, "-b", "127.0.0.1", "-d", root]
    return Process(command, f"http://127.0.0.1:{port}/{BELOW}/")


@pytest.fixture
def web(exported):
    with file_server(exported) as server:
        yield server


def learn_and_play(page, game, start=None):
    page.locator(f'a[href$="/learn/{game}/"]').click()
    settle(page)
    playing.finish_course(page, game)
    press(page, "first-game")
    if start:
        page.evaluate("link => { location.hash = link }", position_link(start))
        until(lambda: table_in_hand(page, game).record.start == start)
        settle(page)
    press(page, "hint")
    expect(page.locator('[data-tone="hint"]')).to_be_visible()
    playing.play_to_the_end(page, game)
    assert page.locator('[data-tone="wrong"]').count() == 0
    page.locator('a[data-key="home"]').click()
    expect(page.locator(f'[aria-labelledby="{game}"] [data-state="all"]')).to_be_visible()


def device(new_page, **options):
    page = new_page(reduced_motion="reduce", viewport={"width": 820, "height": 600}, **options)
    page.add_init_script('try { localStorage.setItem("boxgames.pace", "fast") } catch {}')
    return page


def answer_the_sum(page):
    card = page.locator('[data-card="sum"]')
    card.get_by_role("textbox").fill("50 %")
    card.get_by_role("textbox").press("Enter")
    expect(card.locator("mfrac")).to_be_visible()


def test_a_lesson_takes_a_guess_while_python_loads_and_keeps_its_work(new_page, web):
    page, held = device(new_page, service_workers="block"), []
    page.route("**/wasm.bin*", lambda route: held.append(route), times=1)
    page.goto(f"{web.url}en/lesson/trial/")
    expect(page.locator("#loading")).to_contain_text("boards and questions")
    expect(page.locator(".bx-still").first).to_contain_text("not loaded yet")
    expect(page.locator('[data-card="sum"]')).to_be_hidden()
    page.get_by_role("button", name="Nobody").click()
    expect(page.locator('[data-card="sum"]')).to_be_visible()
    until(lambda: held)[0].continue_()
    answer_the_sum(page)
    first, second = (page.locator(".board").nth(index) for index in (0, 1))
    first.locator('.bx[data-ready] [data-spot="5"]').click()
    expect(second).to_contain_text("Light put a stone")
    assert len(page.workers) == 1 and "rest.zip" not in web.output

    page.reload()
    expect(first.locator('.bx[data-ready] [data-on="5"]')).to_have_count(1)
    expect(page.locator('[data-card="sum"] mfrac')).to_be_visible()
    with page.expect_download() as download:
        page.locator('[data-work="download"]').click()
    work = download.value.path().read_text("utf-8")
    assert "50 %" in work and "Moves of the latest game: 5, " in work
    page.click('[data-work="afresh"]')
    page.click('[data-work="clear"]')
    expect(first.locator('[data-on="5"]')).to_have_count(0)
    expect(page.locator('[data-card="sum"]')).to_be_hidden()
    assert not [key for key in page.evaluate("Object.keys(localStorage)") if "board." in key]


@pytest.mark.parametrize("game", GAMES)
def test_a_course_and_a_game(new_page, web, game):
    page = device(new_page, service_workers="block")
    page.goto(web.url)
    learn_and_play(page, game)
    fetched = [line for line in web.output.splitlines() if "python/later" in line]
    assert all(f"/games/{game}/" in line for line in fetched), "only this game's tables"
    assert bool(fetched) == (game in ("backgammon", "solitaire"))


def test_an_installed_game_comes_along(new_page, web):
    learn_and_play_chomp(device(new_page, service_workers="block"), f"{web.url}de/")


def test_a_course_and_a_game_of_each_kind_offline(new_page, web):
    page = device(new_page, locale="de-DE")
    page.goto(web.url)
    expect(page.locator(".offline")).to_contain_text("Auf diesem Gerät gespeichert")
    assert "python/older" not in web.output
    web.stop()
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.goto(f"{web.url}de/lesson/doubling-cube")
    with page.expect_download() as download:
        page.locator("a[download]").click()
    assert '"cells"' in download.value.path().read_text("utf-8")
    page.goto(f"{web.url}en/lesson/trial/")
    page.get_by_role("button", name="Nobody").click()
    answer_the_sum(page)
    for game in GAMES:
        page.goto(f"{web.url}de/rules/{game}")
        expect(page.locator("h1")).to_contain_text("die Regeln")
        page.goto(web.url)
        learn_and_play(page, game, ENDGAME if game == "backgammon" else None)


def test_safari_15_4_gets_the_older_pyodide(new_page, web, exported):
    older = exported / BELOW / "python/older"
    assert not [line for line in lint(older) if "syntax" in line or "Parsing" in line]
    page = device(new_page, service_workers="block")
    page.add_init_script(without_newer_apis())
    worker = without_newer_apis() + (exported / BELOW / "assets/worker.js").read_text("utf-8")
    page.route("**/worker.js*", lambda to: to.fulfill(body=worker, content_type="text/javascript"))
    for game in GAMES:
        link = position_link(ENDGAME) if game == "backgammon" else ""
        open_board(page, f"{web.url}en/play/{game}/{link}")
        press(page, "hint")
        expect(page.locator('[data-tone="hint"]')).to_be_visible()
    playing.play_to_the_end(page, game)
    press(page, "menu", "share")
    expect(page.locator(".bx-qr").first).to_be_visible()
    assert {worker.evaluate("typeof DecompressionStream") for worker in page.workers} == {
        "undefined"
    }
    page.goto(f"{web.url}en/lesson/trial/")
    page.get_by_role("button", name="Nobody").click()
    answer_the_sum(page)
    assert "python/older/rest.zip" in web.output
    assert "python/start" not in web.output


def test_a_board_shows_at_once_and_a_failed_download_says_so(new_page, web):
    page, held = device(new_page, service_workers="block"), []
    page.route("**/wasm.bin*", lambda route: held.append(route))
    page.goto(f"{web.url}en/play/tictactoe{position_link(TicTacToe().play(1).play(5))}")
    expect(page.locator(".bx-still .bx-board")).to_be_visible()
    page.wait_for_function("document.querySelector('progress').value > 0.2")
    assert page.evaluate("document.querySelector('progress').value") < 0.6
    held[0].abort()
    expect(page.locator("#loading")).to_contain_text("could not start")
    page.unroute_all()
    page.get_by_role("button", name="Try again").click()
    settle(page)
    expect(page.locator(".bx-still, #loading:visible")).to_have_count(0)
    assert table_in_hand(page, "tictactoe").position == TicTacToe().play(1).play(5)
    assert "rest.zip" not in web.output
    press(page, "menu", "share")
    expect(page.locator(".bx-qr").first).to_be_visible()
    press(page, "close", "invite")
    expect(page.locator("dialog")).to_contain_text("boxgames serve --host 0.0.0.0")
    expect(page.locator("[data-invitation]")).to_have_count(0)
    press(page, "close", "menu", "edit")
    page.wait_for_function("history.state.bookmark.startsWith('#setup=')")
    assert page.url.endswith("/tictactoe/")  # or the redirect of a reload would lose the bookmark


def test_taps_are_answered_while_the_computer_thinks(new_page, web):
    page = open_board(device(new_page, service_workers="block"), f"{web.url}en/play/tictactoe")
    tap(page, "5")
    [thinker] = [worker for worker in page.workers if worker.evaluate("name") == "thinker"]
    thinker.evaluate("onmessage = () => {}")  # from now on it thinks for ever
    page.locator('[data-spot][aria-label*="free"]').first.click()
    page.locator('.bx:not([data-asking]) [data-state="waiting"]').wait_for()
    press(page, "undo")
    assert len(table_in_hand(page, "tictactoe").record.moves) == 2


def test_storing_the_site_waits_for_the_computers_turn(new_page, web):
    page = device(new_page)
    page.add_init_script(
        """addEventListener("boxgames-playable", (event) => {
            if (!window.mayStore) event.stopImmediatePropagation();
        })"""
    )
    open_board(page, f"{web.url}en/play/tictactoe")
    [thinker] = [worker for worker in page.workers if worker.evaluate("name") == "thinker"]
    thinker.evaluate("onmessage = () => {}")
    page.locator('[data-spot="5"]').click()
    page.locator('[data-state="waiting"]').wait_for()
    page.evaluate("mayStore = true; dispatchEvent(new Event('boxgames-playable'))")
    until(lambda: "service-worker.js" in web.output)
    page.wait_for_timeout(4000)
    assert "two-sided.bin" not in web.output
    press(page, "undo")
    until(lambda: "two-sided.bin" in web.output)


def test_a_cleared_cache_is_filled_again(page, web):
    for _ in range(2):
        page.goto(f"{web.url}en/")
        expect(page.locator(".offline")).to_contain_text("Saved on this device")
        assert page.evaluate("async () => caches.delete((await caches.keys())[0])")


def test_a_newer_export_replaces_the_kept_one_and_the_game_stays(new_page, exported, tmp_path):
    shutil.copytree(exported, tmp_path, dirs_exist_ok=True)
    page, site = device(new_page), tmp_path / BELOW
    kept = (
        "caches.keys().then(([name]) => caches.open(name)).then(c => c.keys()).then(k => k.length)"
    )
    with file_server(tmp_path) as web:
        tap(open_board(page, f"{web.url}en/play/tictactoe"), "5")
        before = table_in_hand(page, "tictactoe").record
        page.wait_for_function("navigator.serviceWorker.controller?.state === 'activated'")
        assert not page.context.new_cdp_session(page).send("Page.getAppManifest")["errors"]
        count, log = page.evaluate(kept), web.output

        front = site / "en" / "index.html"
        front.write_bytes(front.read_bytes().replace(b"Come and play!", b"Newer!"))
        paths = (p for p in site.rglob("[!.]*") if p.is_file() and p.name != "service-worker.js")
        files = {path.relative_to(site).as_posix(): path.read_bytes() for path in paths}
        for name, content in offline.service_worker(files).items():
            (site / name).write_bytes(content)

        def front_page_is_newer():
            page.goto(f"{web.url}en/")
            page.wait_for_timeout(2500)  # a browser looks for updates once a page is at rest
            return page.inner_text("h1") == "Newer!"

        until(front_page_is_newer)
        assert "python/" not in web.output.removeprefix(log), "unchanged files are not fetched"
        assert page.evaluate(kept) == count, "the older file is dropped"
    open_board(page.context.new_page(), f"{web.url}en/play/tictactoe")
    assert table_in_hand(page.context.pages[-1], "tictactoe").record == before
