"""A notebook with every kind of part, stored as if it had been run."""

import json

from boxgames_core import TicTacToe
from boxgames_core.lessons import Lesson
from tests.homemade import Endless
from tests.webpages import code, markdown


def write_trial(folder):
    lesson = Lesson("en", "trial")
    board = lesson.play(TicTacToe(), ["person", 1], id="game")
    guess = lesson.guess("Who wins?", ["Dark", "Nobody"], id="who")
    parts = [
        lesson,
        board,
        guess,
        lesson.live(
            lambda position: f"Dark has {len(position.legal_moves())} moves.", position=board
        ),
        guess.reveal("Nobody"),
        lesson.ask("What is $1/3 + 1/6$?", 0.5, id="sum", why=r"It is $\frac{3}{6}$."),
        lesson.note("Why?", id="why"),
        lesson.learn("sol.jump", id="level"),
        lesson.live(lambda n: f"Twice that is {2 * n}.", n=lesson.slider("Stones", range(3, 9))),
        lesson.play(TicTacToe(), ["person", lambda view, moves, rng: moves[0]], id="bot"),
        lesson.play(Endless(), id="endless"),
    ]
    prose = code("lesson.say(secret_source)", shows={"text/markdown": "There are 9 fields."})
    prose["metadata"]["jupyter"] = {"source_hidden": True}
    cells = [markdown("# Trial"), prose]
    cells += [code("part", shows=part._repr_mimebundle_()[0]) for part in parts]
    (folder / "en").mkdir(exist_ok=True)
    (folder / "en/trial.ipynb").write_text(json.dumps({"cells": cells, "metadata": {}}), "utf-8")
    return folder
