"""Where games are declared: in installed packages, in checkouts, or in the static site's list."""

import json
import logging
import sys
from collections.abc import Iterator
from pathlib import Path

GROUP = "boxgames.games"
BUNDLED = Path(__file__).with_name("entry_points.json")
"""The static site has no installed packages, so the export writes their entry points here."""

log = logging.getLogger("boxgames")


def entry_points() -> list[tuple[str, str]]:
    """Each game's name, and its class as `package.module:Class`. No game is imported."""
    if BUNDLED.exists():
        return list(json.loads(BUNDLED.read_bytes()).items())
    return list(dict.fromkeys([*_of_checkouts(), *_of_installed_packages()]))


def _of_checkouts() -> Iterator[tuple[str, str]]:
    """A project on Python's path needs no installing, and neither does our own."""
    import tomllib

    folders = [Path(__file__).parents[2], *map(Path, sys.path)]
    for path in dict.fromkeys(folder / "pyproject.toml" for folder in folders):
        try:
            if GROUP in (text := path.read_text(encoding="utf-8-sig", errors="replace")):
                groups = tomllib.loads(text).get("project", {}).get("entry-points", {})
                yield from ((name, str(target)) for name, target in groups.get(GROUP, {}).items())
        except OSError:
            continue  # most folders have no such file
        except (ValueError, AttributeError) as error:
            log.warning("The games in %s are left out: %s", path, error)


def _of_installed_packages() -> Iterator[tuple[str, str]]:
    """One by one, as `importlib.metadata.entry_points` fails for all if one is damaged."""
    from importlib.metadata import distributions

    for package in distributions():
        try:
            if GROUP in (package.read_text("entry_points.txt") or ""):
                points = package.entry_points.select(group=GROUP)
                yield from ((point.name, point.value) for point in points)
        except (OSError, TypeError, ValueError) as error:
            log.warning("The entry points of %s cannot be read: %s", package.name, error)
