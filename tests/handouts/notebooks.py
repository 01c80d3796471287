"""Small sources, written as a teacher's Jupyter would."""

import json
from textwrap import dedent

START = 'from boxgames_core.lessons import Lesson\nlesson = Lesson("en")'


def code(text, *tags, **metadata):
    return markdown(text, *tags, **metadata) | {"cell_type": "code", "outputs": []}


def markdown(text, *tags, **metadata):
    metadata |= {"tags": list(tags)} if tags else {}
    return {"cell_type": "markdown", "source": dedent(text).strip(), "metadata": metadata}


def save(path, *cells, **metadata):
    path.parent.mkdir(parents=True, exist_ok=True)
    content = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 4}
    path.write_text(json.dumps(content), encoding="utf-8")
    return path
