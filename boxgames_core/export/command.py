"""The command line, and the order in which the site is put together."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from boxgames_core.export import boards, bundle, folder, offline, pyodide, reading
from boxgames_core.export.files import ExportError, Files
from boxgames_core.site import Site, notebook_index
from boxgames_core.text import LANGUAGES, terminal


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"{terminal.command()} export",
        description="Write a static site that any web space can host.",
    )
    add = parser.add_argument
    add("folder", metavar="FOLDER", type=Path, help="a new or empty folder, or an earlier export")
    add(
        "--pyodide",
        metavar="FOLDER",
        type=Path,
        action="append",
        default=[],
        help=f"an unpacked Pyodide {pyodide.CURRENT.version}; once more for "
        f"{pyodide.OLDER.version}, which older iPads need (default: fetch them with npm)",
    )
    add("--notebooks", metavar="FOLDER", type=Path, help="your own copy of the notebooks")
    add("--solutions", action="store_true", help="also publish teachers' notes and answer sheets")
    add("--imprint", metavar="URL", help="link to an imprint from the pages' footer")
    add("--privacy", metavar="URL", help="link to a privacy notice from the pages' footer")
    return parser


def run(argv: Sequence[str] | None) -> int:
    options = _parser().parse_args(argv)
    target = options.folder.expanduser()
    try:
        site = Site(
            base=None,
            imprint=options.imprint,
            privacy=options.privacy,
            notebooks=_notebooks(options.notebooks),
            teachers=options.solutions,
        )
        folder.earlier_export(target)  # refuse a foreign folder before any long work
        python = bundle.pack(pyodide.obtain([given.expanduser() for given in options.pyodide]))
        files = assemble(site, python)
        folder.write(target, files)
    except (ExportError, OSError) as error:
        print(f"{terminal.command()} export: {error}", file=sys.stderr)
        return 1
    megabytes = sum(map(len, files.values())) / 1e6
    print(f"Wrote {len(files)} files ({megabytes:.0f} MB) to {target}.")
    print(f'Copy them to any web space, or try them: python -m http.server -d "{target}"')
    return 0


def _notebooks(given: Path | None) -> Path:
    chosen = given.expanduser() if given else notebook_index.SHIPPED
    if given and not any(notebook_index.notebooks(language, chosen) for language in LANGUAGES):
        expected = " or ".join(str(chosen / language) for language in LANGUAGES)
        raise ExportError(f"There are no notebooks in {expected}.")
    return chosen


def assemble(site: Site, python: Files) -> Files:
    """Every file of the site, given those of Python. The service worker, listing them, is last."""
    files = _plain_pages(site) | reading.lessons(site, python) | python
    files |= boards.pages(site, python) | offline.home_screen()
    return files | offline.service_worker(files) | {".nojekyll": b""}


def _plain_pages(site: Site) -> Files:
    files: Files = {}
    for path in site.paths():
        if document := site.get(path):
            is_page = document.media_type.startswith("text/html")
            files[f"{path}/index.html".lstrip("/") if is_page else path] = document.body
    return files
