"""A class that is led from JupyterLab, and a notebook's steps on the projector."""

import shutil

from playwright.sync_api import expect

from benchmarks.steps import measured
from boxgames_core.classroom.folder import read_server
from boxgames_core.site.notebook_index import SHIPPED
from tests.browser.test_lab import command
from tests.pupil import Pupil
from tests.serving import write_notebook

CELLS = (
    "# Coins\n\nWe toss one.",
    "from boxgames_core.lessons import Lesson\nlesson = Lesson('en')\nprint('Printed.')",
    "## Guess",
    "guess = lesson.guess('Which side?', ['Heads', 'Tails'], id='coin')\nguess",
    "lesson.live(lambda rows: f'{len(rows)} have guessed', rows=guess)",
    "room = lesson.classroom()",
    "room.send(guess)",
)
EDIT = """([from, to]) => {
  const notebook = jupyterapp.shell.currentWidget.content;
  notebook.activeCellIndex = 3;
  const cell = notebook.activeCell.model.sharedModel;
  cell.setSource(cell.getSource().replace(from, to));
}"""


def test_a_notebook_in_lab_becomes_the_class_and_follows_an_edit(serve, lab, page):
    server = serve("--pupils=0", env={"BOXGAMES_DATA": str(lab.data)})
    file = write_notebook(lab.folder / "coins.ipynb", *CELLS)
    page.set_viewport_size({"width": 1280, "height": 2000})
    page.goto(lab.address(file.name))
    command(page, "notebook:run-all-cells")
    with page.context.expect_page() as opened:
        page.get_by_role("button", name="Open the projector").click()
    projector, code = opened.value, page.inner_text("[data-class-code]")
    expect(projector.locator('[data-card="coin"]')).to_contain_text("Which side?")
    projector.keyboard.press("ArrowLeft")
    expect(projector.locator("main")).to_contain_text("We toss one.Printed.")
    projector.keyboard.press("ArrowRight")

    with Pupil(server.url, code).join("Mia").open() as tablet:
        choice = {"do": "choose", "choice": 0, "text": "Heads", "language": "en"}
        tablet.tell(block="coin", events=[choice])
    expect(page.locator(".bxl-live")).to_have_text("1 have guessed")

    page.evaluate(EDIT, ["Which side?", "Which face?"])
    command(page, "notebook:run-cell")
    expect(projector.locator('[data-card="coin"]')).to_contain_text("Which face?")

    command(page, "docmanager:save")
    saved = file.read_text(encoding="utf-8")
    assert code in saved and read_server(server.data).secret not in saved
    assert "/pass" not in saved

    command(page, "notebook:run-all-cells")
    expect(page.locator(".bxl-invitation", has_text="new=True")).to_contain_text(code)
    expect(page.locator(".bxl-live")).to_have_text("1 have guessed")
    command(page, "kernelmenu:shutdown")


def test_every_step_of_the_template_fits_the_projector(serve, new_page, tmp_path):
    (tmp_path / "de").mkdir()
    shutil.copy(SHIPPED / "de" / "teachers" / "my-lesson.ipynb", tmp_path / "de")
    server = serve("--pupils=0", "--notebooks", tmp_path)
    page = new_page(viewport={"width": 1280, "height": 720})
    steps = list(measured(page, f"{server.url}de/class/my-lesson"))
    assert len(steps) >= 5
    assert [step for step in steps if step.fit < 0.8 or step.overflow > 2] == []
