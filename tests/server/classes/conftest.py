import json

import pytest

from tests.classroom import teaching
from tests.pupil import Kernel, Teacher
from tests.serving import Server, write_notebook

LESSON = (
    "# Sevens",
    "from boxgames_core.lessons import Lesson\nlesson = Lesson('en')",
    "lesson.ask('6 times 7?', 42, id='sum')",
)


@pytest.fixture(scope="session")
def class_notebooks(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lessons")
    write_notebook(folder / "en/sevens.ipynb", *LESSON)
    write_notebook(folder / "en/marked.ipynb", "# The pupils' copy")
    write_notebook(folder / "en/teachers/marked.ipynb", "# The source")
    for kind in ("notes", "answers"):
        (folder / f"en/teachers/marked-{kind}.html").write_text(f"<body>Secret {kind}</body>")
    return folder


@pytest.fixture(scope="session")
def box(class_notebooks):
    with Server("--notebooks", class_notebooks, base="/box/") as server:
        yield server
        assert "Uncaught" not in server.output


@pytest.fixture
def give_deck():
    def give(server, code, deck=None):
        message = {"do": "deck", "deck": deck or teaching.deck(), "errors": [], "is_whole": True}
        with Kernel(server.data, code).open() as kernel:
            kernel.send(json.dumps(message | {"number": 1}))
            while "answers" not in (answer := json.loads(kernel.recv(90))):
                pass
        assert "refused" not in answer

    return give


@pytest.fixture
def teacher(box, give_deck):
    """Their class has the steps of `teaching.deck`, and no kernel."""
    teacher = Teacher(box.url).start()
    give_deck(box, teacher.code)
    return teacher
