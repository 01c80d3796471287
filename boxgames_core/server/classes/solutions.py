"""Which classes have their lesson's notes and solutions.

A pupil can start a class too. So only that of a known teacher runs the lesson's source, and any
other runs the pupils' copy.
"""

from pathlib import Path

from boxgames_core.classroom.classroom import Classroom
from boxgames_core.server.settings import Settings
from boxgames_core.site import notebook_index

PART = "has_solutions"


def are_allowed(room: Classroom, chosen: Settings) -> bool:
    return chosen.solutions or bool(room.parts.get(PART))


def book(room: Classroom, chosen: Settings) -> notebook_index.Notebook | None:
    return notebook_index.find(room.plan.lesson, room.plan.language, chosen.notebooks)


def notebook(room: Classroom, chosen: Settings) -> Path:
    """It is looked up by its name, since the notebooks may have moved since last week."""
    copy = found.path if (found := book(room, chosen)) else Path(room.plan.notebook)
    sources = [copy.parent / "teachers" / copy.name]
    if found and found.is_copy:
        sources.append(copy.with_stem(copy.stem.removesuffix("-pupils")))
    return next((path for path in sources if are_allowed(room, chosen) and path.is_file()), copy)
