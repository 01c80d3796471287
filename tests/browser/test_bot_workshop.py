"""The lesson on bots where no code can be typed: build one, measure it, replay it, play it."""

import re

from playwright.sync_api import expect


def test_a_bot_is_built_read_kept_and_measured(page, served):
    page.goto(f"{served}de/lesson/write-a-bot")
    for guess in "best-rule", "cause":
        page.locator(f"[data-card={guess}] [data-choice]").first.click()
    bench = page.locator("[data-card=my-bot]")
    bench.get_by_role("button", name="Upturn", exact=True).click()
    bench.get_by_role("button", name="Viele Steine zum Sieb machen").click()
    bench.get_by_role("button", name="Weniger Gewicht für Fern").click()
    python = re.compile(r"return -1 \* far\(view, move\).*rules = \[many_tiles, weighed\]", re.S)
    expect(bench.locator("pre").first).to_have_text(python)
    assert "boxgames tournament" not in page.locator("body").inner_text()

    page.reload()
    expect(bench.locator("pre").first).to_have_text(python)
    _, replay, challenge = (page.locator(".bx-page").nth(index) for index in range(3))
    expect(challenge.locator("[data-spot=pool]")).to_be_visible()

    task = page.locator(".bxl-task").first
    task.get_by_role("button", name="Meinen Bot spielen lassen").click()
    expect(task.locator("progress")).to_have_attribute("value", "1.000")
    expect(replay).to_contain_text("Upturn")
    expect(replay).to_contain_text("Dein Bot")
    expect(page.locator(".bxl-wrong")).to_have_count(0)
