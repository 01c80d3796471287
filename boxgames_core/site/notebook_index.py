"""What a folder of notebooks holds, read without Jupyter, so that a teacher's own copy works too.

<language>/<name>.ipynb                    a lesson, or a game's rules
<language>/pictures/<name>.png             its picture for the front page
<language>/worksheets/<name>.html          for pupils to fill in
<language>/teachers/<name>-answers.html    the worksheet's answers
<language>/teachers/<name>-notes.html      aims, plan and solutions
"""

import json
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

_PACKAGE = Path(__file__).parents[1]

SHIPPED = _PACKAGE / "notebooks"
"""The notebooks that come with the box: inside the package once installed, else beside it."""
if not SHIPPED.is_dir():
    SHIPPED = _PACKAGE.parent / "notebooks"


class Ages(NamedTuple):
    youngest: int
    oldest: int | None = None


@dataclass(frozen=True)
class Notebook:
    """One notebook in one language. A file that it does not have is None."""

    name: str
    language: str
    path: Path
    title: str
    question: str = ""
    """What it sets out to answer, in a sentence."""
    number: int | None = None
    """Its place among our lessons."""
    game: str | None = None
    is_rules: bool = False
    is_copy: bool = False
    """Whether `boxgames handouts` has made it."""
    ages: Ages | None = None
    subject: str = ""
    topics: str = ""
    needs: str = ""
    """What pupils must know first."""
    after: tuple[str, ...] = ()
    """The names of lessons that lead up to it."""
    common_core: tuple[str, ...] = ()

    def _beside(self, folder: str, ending: str) -> Path | None:
        path = self.path.parent / folder / (self.name + ending)
        return path if path.is_file() else None

    @property
    def picture(self) -> Path | None:
        return self._beside("pictures", ".png")

    @property
    def worksheet(self) -> Path | None:
        return self._beside("worksheets", ".html")

    @property
    def answers(self) -> Path | None:
        return self._beside("teachers", "-answers.html")

    @property
    def notes(self) -> Path | None:
        return self._beside("teachers", "-notes.html")


def notebooks(language: str, folder: Path = SHIPPED) -> list[Notebook]:
    """Our lessons in order, then the others by name. A source gives way to its pupils' copy."""
    paths = (path for path in (folder / language).glob("[!.]*.ipynb") if path.is_file())
    found = [_read(path, path.stat().st_mtime_ns) for path in paths]
    copies = {book.name for book in found if book.is_copy}
    found = [book for book in found if f"{book.name}-pupils" not in copies]
    return sorted(found, key=lambda book: (book.number is None, book.number, book.name))


def lessons(language: str, folder: Path = SHIPPED) -> list[Notebook]:
    return [book for book in notebooks(language, folder) if not book.is_rules]


def rules_of(game: str, language: str, folder: Path = SHIPPED) -> Notebook | None:
    return find(f"{game}-rules", language, folder)


def find(name: str, language: str, folder: Path = SHIPPED) -> Notebook | None:
    """The notebook of this name. Any text is safe here, as it is only compared."""
    return next((book for book in notebooks(language, folder) if book.name == name), None)


@lru_cache(maxsize=256)
def _read(path: Path, _changed: int) -> Notebook:
    """A damaged notebook is listed by its file name: opening it will say what is wrong."""
    name, language = path.stem, path.parent.name
    try:
        content = json.loads(path.read_bytes())
        about = content["metadata"].get("boxgames", {})
        return Notebook(
            name,
            language,
            path,
            title=_heading(content["cells"]) or name,
            question=str(about.get("question", "")),
            number=int(about["number"]) if "number" in about else None,
            game=about.get("game"),
            is_rules=name.endswith("-rules"),
            is_copy="copy" in about,
            ages=_ages(about.get("ages")),
            subject=str(about.get("subject", "")),
            topics=str(about.get("topics", "")),
            needs=str(about.get("needs", "")),
            after=_words(about.get("after")),
            common_core=_words(about.get("common_core")),
        )
    except (OSError, ValueError, KeyError, TypeError, AttributeError):
        return Notebook(name, language, path, title=name)


def _ages(given: object) -> Ages | None:
    """From [12, 14], 16, "12-14" or "16+"."""
    years = sorted(map(int, re.findall(r"[0-9]{1,3}", str(given))[:2]))
    return Ages(*years) if years else None


def _words(given: object) -> tuple[str, ...]:
    """From a list, or from one string with commas."""
    words = given if isinstance(given, list) else str(given or "").split(",")
    return tuple(filter(None, (str(word).strip() for word in words)))


def _heading(cells: list[dict[str, Any]]) -> str | None:
    prose = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "markdown")
    heading = re.search(r"^# +(.+)", prose, re.MULTILINE)
    return heading[1].strip() if heading else None
