"""Where a source's handouts go, and how its links must change on the way there."""

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote, unquote

_LINK = re.compile(
    r"""(?P<code>^[ ]*```(?s:.*?)^[ ]*```|`[^`\n]+`)
    |(?P<start>\]\(\s*<?|^[ ]{0,3}\[[^\]^\n]+\]:[ ]*<?|<(?:a|img)\s[^>]*?\b(?:href|src)=["'])
    (?P<address>(?<=<)[^>\n]+|(?<=["'])[^"'\n]+|(?:[^\s()]|\([^\s()]*\))+)""",
    re.MULTILINE | re.VERBOSE,
)
_ELSEWHERE = re.compile(r"[a-z][\w+.-]*:|[/#?]|$", re.IGNORECASE)


@dataclass(frozen=True)
class Places:
    source: Path
    copy: Path
    worksheet: Path
    answers: Path
    notes: Path
    picture: Path

    @classmethod
    def of(cls, source: Path) -> "Places":
        """From `teachers`, what is for pupils goes one folder up. Elsewhere, all stays together."""
        folder, name = source.parent, source.stem
        if folder.name.lower() == "teachers":
            copy = folder.parent / f"{name}.ipynb"
            worksheet = folder.parent / "worksheets" / f"{name}.html"
            picture = folder.parent / "pictures" / f"{name}.png"
        else:
            copy = folder / f"{name}-pupils.ipynb"
            worksheet, picture = folder / f"{name}-worksheet.html", folder / f"{name}-picture.png"
        answers, notes = folder / f"{name}-answers.html", folder / f"{name}-notes.html"
        return cls(source, copy, worksheet, answers, notes, picture)

    def target(self, address: str) -> Path | None:
        """The file that a relative address means: as seen from the source, or else from the copy.

        Another source stands for its pupils' copy.
        """
        if _ELSEWHERE.match(address):
            return None
        path = unquote(re.split("[#?]", address)[0])
        here, there = (Path(os.path.normpath(it.parent / path)) for it in (self.source, self.copy))
        if here != there and here.parent == self.source.parent and here.suffix == ".ipynb":
            return self.copy.with_name(here.name)
        is_ours = here in (self.answers, self.notes) or path.startswith("../")
        return here if is_ours or os.path.exists(here) else there  # noqa: PTH110 (any text is safe)

    def is_teachers(self, path: Path) -> bool:
        """Whether a file lies where pupils do not get."""
        return self.source.parent != self.copy.parent and path.is_relative_to(self.source.parent)

    def link(self, address: str, page: Path) -> str:
        """The address as one of the handouts must write it."""
        if (target := self.target(address)) is None:
            return address
        path, *rest = re.split("([#?])", address, maxsplit=1)
        relative = Path(os.path.relpath(target, page.parent)).as_posix()
        return address if relative == unquote(path) else quote(relative) + "".join(rest)


def relinked(markdown: str, relink: Callable[[str], str]) -> str:
    """With `relink` applied to the address of each link and picture."""
    return _LINK.sub(lambda it: it["code"] or it["start"] + relink(it["address"]), markdown)
