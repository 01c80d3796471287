"""Writes the handouts without losing anybody's work, or tells which are out of date."""

import json
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from boxgames_core.handouts import pupils, sheets
from boxgames_core.handouts.build import Handouts

_RELEASED = Path(__file__).parent / "released.txt"
"""The digests of our pupils' copies from before copies carried their own."""

_PIXELS = re.compile(r'("image/(?:png|jpeg)": "|data:image/(?:png|jpeg);base64,)[\w+/=\\]+')


def stale(handouts: Handouts) -> list[Path]:
    """The files that are missing, different or left over."""
    changed = [path for path, new in handouts.files.items() if not _is_fresh(path, new)]
    return changed + left_over(handouts)


def left_over(handouts: Handouts) -> list[Path]:
    """Our pages for which the source has no cells any more."""
    places = handouts.places
    pages = (places.worksheet, places.answers, places.notes)
    return [p for p in pages if p not in handouts.files and p.is_file() and _is_ours(p)]


def write(handouts: Handouts) -> dict[Path, Path]:
    """Write all files or none. Gives where each file was kept that was not ours to replace."""
    new = {
        path: content
        for path, content in handouts.files.items()
        if not path.is_file() or path.read_bytes() != content
    }
    folder = handouts.places.source.parent / "kept"
    kept = {path: _free(folder, path) for path in new if path.exists() and not _is_ours(path)}
    new = {spare: path.read_bytes() for path, spare in kept.items()} | new
    drafts = {path: path.with_name(f".{path.name}.new") for path in new}
    try:
        for path, draft in drafts.items():
            path.parent.mkdir(exist_ok=True)
            draft.write_bytes(new[path])
        for path, draft in drafts.items():
            draft.replace(path)
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()
    for path in left_over(handouts):
        path.unlink()
    return kept


def _is_fresh(path: Path, new: bytes) -> bool:
    """Another machine's matplotlib may draw other pixels, and git may change the line breaks."""

    def gist(content: bytes) -> str:
        return _PIXELS.sub(r"\1", content.decode(errors="replace").replace("\r\n", "\n"))

    return path.is_file() and (path.suffix == ".png" or gist(path.read_bytes()) == gist(new))


def _is_ours(path: Path) -> bool:
    content = path.read_bytes()
    if path.suffix != ".ipynb":
        return path.suffix == ".png" or sheets.SIGN.encode() in content
    try:
        notebook = json.loads(content)
        stamp = notebook["metadata"].get("boxgames", {}).get("copy", {})
        known = {stamp.get("digest"), *_RELEASED.read_text(encoding="utf-8").split()}
        return pupils.digest(notebook["cells"]) in known
    except (ValueError, KeyError, TypeError, AttributeError):
        return False


def _free(folder: Path, path: Path) -> Path:
    paths = (folder / f"{path.stem}-{number}{path.suffix}" for number in count(1))
    return next(path for path in paths if not path.exists())
