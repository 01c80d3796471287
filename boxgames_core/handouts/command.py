"""The command `boxgames handouts`."""

import argparse
import glob
import sys
from collections.abc import Sequence
from pathlib import Path

from boxgames_core.handouts import files
from boxgames_core.handouts.build import SECONDS, build
from boxgames_core.sources.trouble import HandoutError
from boxgames_core.text import LANGUAGES, Text, terminal


def main(argv: Sequence[str]) -> int:
    options = _parser().parse_args(argv)
    # Windows leaves it to the program to fill in a star.
    found = ([n] if Path(n).exists() else sorted(glob.glob(n)) or [n] for n in options.notebooks)  # noqa: PTH207
    paths = [Path(name) for names in found for name in names]
    try:
        return max([_make(path, options) for path in paths])
    except KeyboardInterrupt:
        return 130


def _make(path: Path, options: argparse.Namespace) -> int:
    def tell(text: Text) -> None:
        print(text.say(options.language), flush=True)

    def warn(text: Text) -> None:
        print(f"{path}: {text.say(options.language)}", file=sys.stderr, flush=True)

    try:
        handouts = build(path, options.timeout)
        for remark in dict.fromkeys(text.say(options.language) for text in handouts.remarks):
            print(f"{path}: {remark}", file=sys.stderr, flush=True)
        if options.check:
            for stale in (outdated := files.stale(handouts)):
                tell(Text("handouts.stale", path=_short(stale)))
            if not outdated:
                tell(Text("handouts.fresh", source=str(path)))
            return 1 if outdated else 0
        removed = files.left_over(handouts)
        kept = files.write(handouts)
    except HandoutError as error:
        warn(error.text)
        if not options.check:
            warn(Text("handouts.nothing_written"))
        return 1
    except OSError as error:
        warn(Text("handouts.cannot_use", path=str(error.filename), cause=error.strerror))
        return 1
    for written in handouts.files:
        tell(Text("handouts.written", path=_short(written)))
    for old in removed:
        tell(Text("handouts.removed", path=_short(old)))
    for old, spare in kept.items():
        tell(Text("handouts.kept", path=_short(old), spare=_short(spare)))
    return 0


def _short(path: Path) -> str:
    here = Path.cwd().resolve()
    return str(path.relative_to(here) if path.is_relative_to(here) else path)


def _seconds(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 86400:
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 1 to 86400")
    return int(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"{terminal.command()} handouts",
        description="Run a lesson's source, and write the pupils' copy, the teacher's notes, "
        "the worksheet and the answer sheet. Cell tags say what goes where: "
        "solution, hidden, notes, worksheet, answer, picture.",
        epilog="From a folder named teachers, the pupils' copy goes one folder up. "
        "Anywhere else, it is written beside the source as NAME-pupils.ipynb.",
    )
    parser.add_argument("notebooks", nargs="+", metavar="NOTEBOOK")
    parser.add_argument(
        "--check", action="store_true", help="write nothing, and fail if a file is out of date"
    )
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=SECONDS,
        metavar="S",
        help="seconds that one cell may run (default: %(default)s)",
    )
    parser.add_argument(
        "--language",
        choices=LANGUAGES,
        default=terminal.language(),
        help="of the terminal's messages",
    )
    return parser
