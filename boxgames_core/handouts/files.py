"""Writes the handouts without losing anybody's work, or tells which are out of date."""

from contextlib import suppress
from itertools import count
from pathlib import Path

from boxgames_core.handouts import stamps
from boxgames_core.handouts.build import Handouts


def stale(handouts: Handouts) -> list[Path]:
    """The files that are missing, different or left over."""
    changed = [path for path, new in handouts.files.items() if not _is_fresh(path, new)]
    return changed + left_over(handouts)


def left_over(handouts: Handouts) -> list[Path]:
    """Our pages for which the source has no cells any more."""
    places = handouts.places
    pages = (places.worksheet, places.answers, places.notes)
    return [p for p in pages if p not in handouts.files and p.is_file() and stamps.is_as_made(p)]


def write(handouts: Handouts) -> dict[Path, Path]:
    """Write all files or none. Gives where each file was kept that was not ours to replace."""
    new = {
        path: content
        for path, content in handouts.files.items()
        if not path.is_file() or path.read_bytes() != content
    }
    folder = handouts.places.source.parent / "kept"
    kept = {
        path: _free(folder, path) for path in new if path.exists() and not stamps.is_as_made(path)
    }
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
    return path.is_file() and (
        path.suffix == ".png" or stamps.gist(path.read_bytes()) == stamps.gist(new)
    )


def _free(folder: Path, path: Path) -> Path:
    paths = (folder / f"{path.stem}-{number}{path.suffix}" for number in count(1))
    return next(path for path in paths if not path.exists())
