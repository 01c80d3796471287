"""nbgrader's markers, such as `### BEGIN SOLUTION`, and a cell's text without what they enclose."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from boxgames_core.sources.trouble import HandoutError
from boxgames_core.text import Text

_WORDS = r"(BEGIN|END)[ _-]+(SOLUTION|HIDDEN[ _-]+TEST|MARK[ _-]+SCHEME)S?\b"
_IN_CODE = re.compile(rf"\s*(?:#|===)[\s#=*-]*{_WORDS}.*", re.IGNORECASE)
_IN_PROSE = re.compile(rf"[\s#=*<!-]*{_WORDS}\W*", re.IGNORECASE)
_AMID = re.compile(r"""(?<![`"'#])#+ *(BEGIN|END) SOLUTION""")
"""A marker that shares its line, and is not merely quoted."""
_SIGNATURE = re.compile(r"\s*((async )?def |\)).*:\s*")


class Region(NamedTuple):
    kind: str
    first: int
    last: int
    """The lines of the two markers, counted from 0."""

    @property
    def is_solution(self) -> bool:
        return self.kind == "SOLUTION"


def find(text: str, *, is_code: bool) -> tuple[Region, ...]:
    regions, kind, first = [], "", 0
    for index, line in enumerate(text.split("\n")):
        if not (marker := (_IN_CODE if is_code else _IN_PROSE).fullmatch(line)):
            if not kind and _AMID.search(line):
                raise HandoutError(Text("handouts.marker.amid", line=line.strip()))
            continue
        begins, named = marker[1].upper() == "BEGIN", re.sub("[ _-]+", " ", marker[2].upper())
        if begins and not kind:
            kind, first = named, index
        elif not begins and kind == named:
            regions.append(Region(kind, first, index))
            kind = ""
        elif kind:
            break
        else:
            raise HandoutError(Text("handouts.marker.no_begin", marker=line.strip()))
    if kind:
        raise HandoutError(Text("handouts.marker.no_end", marker=text.split("\n")[first].strip()))
    return tuple(regions)


def enclosed(text: str, regions: Sequence[Region]) -> str:
    """A cell that is a solution as a whole, with the markers that say so."""
    magic = re.match(r"%%.*\n|", text := without(text, regions))
    start = magic[0] if magic else ""
    return f"{start}### BEGIN SOLUTION\n{text.removeprefix(start)}\n### END SOLUTION"


def without(text: str, regions: Sequence[Region], gap: str = "") -> str:
    """The text for pupils, in which `gap` stands for each solution."""
    lines = text.split("\n")
    for region in reversed(regions):
        stub = [_stub(lines, region, gap)] if gap and region.is_solution else []
        lines[region.first : region.last + 1] = stub
    return "\n".join(lines).strip("\n") if regions else text


def solved(text: str, regions: Sequence[Region], within: range | None = None) -> str:
    """The text, or some lines of it, with its solutions but without their markers."""
    marked = {index for region in regions for index in (region.first, region.last)}
    lines = enumerate(text.split("\n"))
    return "\n".join(
        line for i, line in lines if i not in marked and (within is None or i in within)
    )


def _stub(lines: Sequence[str], region: Region, gap: str) -> str:
    inside = lines[region.first + 1 : region.last]
    code = (line for line in inside if line.strip() and not line.lstrip().startswith("#"))
    indent = _indent(next(code, lines[region.first]))
    after = next((line for line in lines[region.last + 1 :] if line.strip()), "")
    is_body = (
        gap.startswith("...")
        and _SIGNATURE.fullmatch(lines[region.first - 1])
        and len(_indent(after)) < len(indent)
        and any(line.split()[:1] == ["return"] for line in inside)
    )
    # A formatter would pull a lone `...` up into the function's first line.
    return f"{indent}return {gap}" if is_body else indent + gap


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip())]
