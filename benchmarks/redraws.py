"""How long each lesson takes to run, and each of its controls to redraw, in CPU time.

Beside them stands the usual way to draw a live figure: pyplot, tight_layout and savefig.
"""

import json
import subprocess
import sys
from io import BytesIO
from statistics import median
from time import process_time

from ipywidgets import IntSlider

from boxgames_core.site import notebook_index

MOST_STOPS = 8


def milliseconds(action, *arguments):
    began = process_time()
    action(*arguments)
    return 1000 * (process_time() - began)


def redraws(control):
    """The time for each of some values, spread over the control's range."""
    if control.has_trait("index"):
        trait, values = "index", range(len(control.options))
    elif isinstance(control, IntSlider):
        trait, values = "value", range(control.min, control.max + 1, control.step)
    else:
        return []
    last, start = len(values) - 1, getattr(control, trait)
    stops = {values[round(last * stop / (MOST_STOPS - 1))] for stop in range(MOST_STOPS)} - {start}
    return [milliseconds(setattr, control, trait, value) for value in [*sorted(stops), start]]


def measure(name):
    """Run a lesson as a pupil's kernel would. The time includes all imports."""
    from IPython.core.interactiveshell import InteractiveShell
    from IPython.utils.capture import capture_output

    from boxgames_core.lessons.live import Stage

    shell, stages = InteractiveShell.instance(), []
    for cell in json.loads(notebook_index.find(name, "en").path.read_bytes())["cells"]:
        if cell["cell_type"] == "code":
            with capture_output():
                run = shell.run_cell("".join(cell["source"]))
            run.raise_error()
            stages += [run.result] * isinstance(run.result, Stage)
    seconds = process_time()
    controls = {control for stage in stages for control, _ in stage._live._sources.values()}
    times = [time for control in controls for time in redraws(control)]
    print(f"{name:22} {seconds:5.1f} s {median(times):8.0f} ms {max(times):8.0f} ms")


def compare():
    from matplotlib import pyplot

    from boxgames_core.scene import plot

    def draw(ax):
        ax.plot(range(100))
        ax.set(title="A line", xlabel="x", ylabel="y")

    def usual():
        figure, ax = pyplot.subplots(figsize=plot.SIZE, dpi=140)
        draw(ax)
        figure.tight_layout()
        figure.savefig(BytesIO())
        pyplot.close(figure)

    easel = plot.Easel()
    for name, way in (("ours", lambda: easel.paint(draw).png()), ("pyplot", usual)):
        print(f"One line, {name:7} {median(milliseconds(way) for _ in range(15)):4.0f} ms")


def main():
    if sys.argv[1:]:
        measure(sys.argv[1])
        return
    print(f"{'Lesson':22} {'run':>7} {'median redraw':>11} {'slowest':>9}", flush=True)
    for book in notebook_index.lessons("en"):
        subprocess.run([sys.executable, "-m", "benchmarks.redraws", book.name], check=True)
    compare()


if __name__ == "__main__":
    main()
