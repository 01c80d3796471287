"""What we assume about Voilà and Jupyter. Read this first when you raise their versions.

What we assume about Voilà's front end is in tests/browser/test_notebook_pages.py.
"""

import asyncio
import inspect
import json
import os
import re
import sys
import time
from importlib import import_module
from urllib.parse import urljoin

import pytest
import zmq.asyncio
from ipykernel.ipkernel import IPythonKernel
from ipykernel.kernelapp import IPKernelApp
from jupyter_client.channels import AsyncZMQSocketChannel
from jupyter_client.session import Session

from benchmarks.classroom_hosts import Stock
from boxgames_core.server.notebooks import channel, launch, publisher
from boxgames_core.server.notebooks.publisher import Publisher, configuration
from tests.serving import awaited, fetch, until, write_notebook
from tests.visitor import Visitor, ask_for_run

MODULES = (
    *("voila.app", "jupyter_server.services.kernels.kernelmanager", "jupyter_client"),
    "jupyter_server.services.kernels.connection.channels",
)


def test_each_option_that_we_set_exists():
    """A misspelt or renamed option would be ignored in silence."""
    for owner, options in configuration("short").items():
        kind = next(filter(None, (getattr(import_module(name), owner, None) for name in MODULES)))
        assert set(options) <= set(kind.class_trait_names(config=True)), owner


OVERRIDES = {
    launch.ThisPython: "get_kernel_spec",
    launch.Forker: "launch_kernel has_process poll wait send_signal kill terminate",
    launch.Kernels: "start_watching_activity",
    channel.Anybody: "get_user",
    channel.Connection: "handle_outgoing_message",
    channel.Channel: "get pre_get open on_message",
    publisher._Renderer: "load_notebook",
}


@pytest.mark.parametrize("ours", OVERRIDES)
def test_each_method_that_we_override_exists(ours):
    """One that was renamed would never be called. test_channel.py has what they must do."""
    assert set(OVERRIDES[ours].split()) <= vars(ours).keys() & set(dir(ours.__bases__[-1]))


def test_jupyters_websocket_reads_what_we_set_on_a_kernel():
    source = inspect.getsource(channel.Connection.__base__)
    assert "kernel_manager.traceback_replacement_message" in source
    assert '"execution_state"' in source


# What we rely on


def test_the_front_end_is_the_same_for_all_and_brings_the_widgets(school):
    front_end = json.loads(fetch(school.url + "api/front-end").body)
    config = front_end["config"]
    assert not config.get("kernelId")
    names = {extension["name"] for extension in config["federated_extensions"]}
    assert {"anywidget", "@voila-dashboards/widgets-manager8"} <= names
    scripts = [f"{config['fullStaticUrl']}/{name}.js" for name in ("voila", "voila-style")]
    for path in (*scripts, *front_end["styles"]):
        assert fetch(urljoin(school.url, path)).status == 200, path


def test_what_a_copy_needs_of_ipykernel():
    """test_forked.py shows that it is enough."""
    making = inspect.getsource(IPKernelApp.init_kernel)
    assert "kernel_class.instance" in making
    parts = set(re.findall(r"^ {12}(\w+)=", making, re.MULTILINE))
    assert {"session", "iopub_socket", "user_ns"} <= parts <= set(IPythonKernel.class_trait_names())
    options = {"parent_handle", "capture_fd_output", "kernel_class", "extra_extensions"}
    assert options <= set(IPKernelApp.class_trait_names(config=True))
    assert "self.parent_handle != 1" in inspect.getsource(IPKernelApp.init_poller)


def test_the_renderer_runs_our_python_in_the_notebooks_folder_and_names_the_kernel(
    school, own_notebooks
):
    """By VOILA_KERNEL_ID a lesson knows that it is not in JupyterLab."""
    code = "import json, os, sys; voila = [name for name in os.environ if 'VOILA' in name]\n"
    code += "json.dump([sys.executable, voila, os.getppid()], open('facts.json', 'w'))"
    write_notebook(own_notebooks / "en/facts.ipynb", code)
    with Visitor(school.url, "en/lesson/facts"):
        python, variables, parent = json.loads((own_notebooks / "en/facts.json").read_text())
    assert (python, variables) == (sys.executable, ["VOILA_KERNEL_ID"])
    if sys.platform == "linux" and os.environ.get("BOXGAMES_FORK") != "0":
        assert parent != school.process.pid, "Jupyter uses the provisioner that a kernel has"


def test_a_kernels_client_has_our_shell_channel(tmp_path, monkeypatch):
    monkeypatch.setattr(launch, "FORKS", False)

    async def client():
        kernels = Publisher("/", str(tmp_path)).kernels
        return kernels.kernel_manager_factory(parent=kernels).client()

    assert awaited(client()).shell_channel_class is launch.Shell


def test_the_renderer_stops_at_an_error_and_hands_it_to_the_template(school):
    with Visitor(school.url, "en/lesson/broken") as visitor:
        assert re.findall(r"<pre>(\w+)", visitor.html) == ["before"]
        assert 'class="bx-failed"' in visitor.html
        assert "ZeroDivisionError" not in visitor.html
    assert re.search(r"broken.ipynb, cell 2:.*ZeroDivisionError", school.output, re.DOTALL)


def test_the_renderer_shows_a_dead_kernel_as_an_error_of_that_name(school, own_notebooks):
    write_notebook(own_notebooks / "en/dying.ipynb", "import os; os._exit(1)", "1")
    assert ask_for_run(school.url, "en/lesson/dying").status == 500
    assert "The kernel died in cell 1" in school.output


@pytest.mark.skipif(sys.platform == "win32", reason="counts file descriptors")
def test_a_kernel_that_has_ended_leaves_no_socket_open(school):
    def visit():
        with Visitor(school.url, "en/lesson/slider"):
            pass
        until(lambda: not school.kernels())

    server = school.family()[0]
    visit()
    before = server.num_fds()
    for _ in range(3):
        visit()
    until(lambda: server.num_fds() <= before, 20)


# Why we do some things ourselves. If one of these fails, we may have code to delete.


@pytest.fixture(scope="module")
def stock(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stock")
    write_notebook(folder / "en/today.ipynb", "import ipywidgets; print('first draft')")
    write_notebook(folder / "en/other.ipynb", "# Only text")
    with Stock(1, "en/lesson/today", folder) as server:
        yield server


def test_its_handler_starts_a_kernel_for_a_crawler(stock):
    before = len(stock.kernels())
    fetch(stock.address("en/lesson/other"), User_Agent="Googlebot/2.1")
    assert len(stock.kernels()) == before + 1


def test_its_pool_misses_a_saved_change_and_refills_while_the_class_is_there(stock):
    before = len(stock.kernels())
    write_notebook(stock.folder / "en/today.ipynb", "import ipywidgets; print('second draft')")
    assert "first draft" in stock.visit("en/lesson/today").html
    until(lambda: len(stock.kernels()) == before + 1)


def test_its_allowed_message_types_let_a_page_create_widgets(stock):
    pupil = stock.visit("en/lesson/today").connect()
    model = {"module": "@jupyter-widgets/base", "module_version": "2.0.0"}
    state = {f"_{side}_{key}": model[key] for side in ("model", "view") for key in model}
    state |= {"_model_name": "LayoutModel", "_view_name": "LayoutView"}
    made = {"comm_id": "made", "target_name": "jupyter.widget", "data": {"state": state}}
    pupil.ask("comm_open", made, version="2.1.0")
    pupil.socket.close()
    assert "made" in pupil.connect().widgets
    pupil.leave()


@pytest.mark.parametrize(("kind", "heard"), [(AsyncZMQSocketChannel, False), (launch.Shell, True)])
def test_jupyters_channel_misses_a_reply_that_came_just_before_it_sent(kind, heard):
    async def talk():
        with zmq.asyncio.Context() as context, context.socket(zmq.PAIR) as kernel:
            session, ours = Session(), context.socket(zmq.PAIR)
            kernel.bind("inproc://shell")
            ours.connect("inproc://shell")
            channel = kind(ours, session)
            reply = asyncio.create_task(channel.get_msg())
            await asyncio.sleep(0.1)
            session.send(kernel, "execute_reply")
            time.sleep(0.1)  # The event loop is busy.
            channel.send(session.msg("comm_msg"))
            done, _ = await asyncio.wait([reply], timeout=1)
            channel.close()
            return bool(done)

    assert awaited(talk()) == heard


def test_the_box_works_under_stock_voila():
    with Stock() as server:
        pupil = server.visit("box").connect()
        assert pupil.widgets[pupil.find("page")]["page"]["app"]
        pupil.leave()
