"""A teacher's first hour in JupyterLab."""

from playwright.sync_api import expect

from tests.serving import Lab, until

SHOWN = ".jp-NotebookPanel:not(.lm-mod-hidden)"


def wait_for_the_kernel(page):
    page.wait_for_function(
        """() => window.jupyterapp?.shell.currentWidget?.sessionContext
            ?.session?.kernel?.status === "idle" """
    )


def command(page, name):
    wait_for_the_kernel(page)
    page.evaluate("name => jupyterapp.commands.execute(name).then(() => {})", name)


def test_from_the_start_notebook_to_the_handouts_of_the_template(page, tmp_path):
    page.set_viewport_size({"width": 1280, "height": 3000})  # Lab draws only the cells in view.
    with Lab(tmp_path) as lab:  # Its own, in which no other notebook has been open.
        page.goto(f"{lab.url}?token={lab.TOKEN}")
        command(page, "notebook:run-all-cells")
        expect(page.get_by_role("heading", name="Boxgames")).to_be_visible()
        until(lambda: list(tmp_path.glob("*/worksheets/my-lesson.html")))
        until(lambda: list(tmp_path.glob("*/my-lesson.ipynb")))
        page.goto("about:blank")


def test_a_lesson_is_usable_after_run_all_and_reopens_with_its_pictures(lab, page):
    page.set_viewport_size({"width": 1280, "height": 4000})
    page.goto(lab.address("de/teachers/my-lesson.ipynb"))
    command(page, "notebook:run-all-cells")
    exercise = page.locator('[data-card="chance"]')
    exercise.get_by_role("textbox").fill("5 von 36")
    exercise.get_by_role("textbox").press("Enter")
    expect(exercise).to_contain_text("Richtig")
    expect(page.locator(".jp-OutputArea:has(.bxl-figure)").first).to_have_css("filter", "none")
    exercise.locator(".bxl-question").evaluate("it => (it.tabIndex = -1, it.focus())")
    with page.expect_response(lambda it: it.request.method == "PUT" and "/contents/" in it.url):
        page.keyboard.press("Control+s")
    command(page, "kernelmenu:shutdown")
    page.goto(lab.address("de/teachers/my-lesson.ipynb"))
    wait_for_the_kernel(page)
    expect(page.locator(f"{SHOWN} .jp-RenderedImage img").first).to_be_visible()
    expect(page.locator(f"{SHOWN} .jp-OutputArea", has_text="Wie wahrscheinlich")).to_be_visible()
    expect(page.get_by_text("model not found")).to_have_count(0)
    expect(page.get_by_text("Loading widget")).to_have_count(0)
