"""The `boxgames` command."""

import argparse
import io
import os
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from importlib.metadata import version
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path

from boxgames_core.server.settings import CannotServe, Settings
from boxgames_core.text import LANGUAGES, Text, terminal

_HANDED_ON = {
    "handouts": (
        "boxgames_core.handouts.command",
        "make the pupils' copy, notes and worksheet from a lesson's source",
    ),
    "tournament": (
        "boxgames_core.players.tournament.command",
        "play a folder of bots against each other",
    ),
    "export": ("boxgames_core.export", "write the box as a website that needs no server"),
}


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    _prepare_terminal()
    # Jupyter's schemas check no IRIs, yet jsonschema would spend seconds on their grammar.
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
    if arguments and arguments[0] in _HANDED_ON:
        return import_module(_HANDED_ON[arguments[0]][0]).main(arguments[1:]) or 0
    parser = _parser()
    options, others = parser.parse_known_args(arguments)
    try:
        if options.command == "lab":
            return _lab(options, others)
        if options.command == "serve":
            return _serve(parser.parse_args(arguments))
    except CannotServe as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    parser.parse_args(arguments)
    parser.print_help()
    return 0


def _prepare_terminal() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal can draw a QR code.
    if sys.platform == "win32":
        import colorama

        colorama.just_fix_windows_console()  # Or it would print colour codes as they are.


def _serve(options: argparse.Namespace) -> int:
    from boxgames_core.server.app import serve

    limit = options.limit or max(Settings.limit, 2 * options.pupils)
    serve(
        Settings(
            host=options.host,
            port=options.port,
            base=options.base_url,
            pupils=min(options.pupils, limit),
            lessons=tuple(options.lesson),
            limit=limit,
            players=options.players,
            idle=options.idle,
            notebooks=options.notebooks or Settings.notebooks,
            solutions=options.solutions,
            public_url=options.public_url,
            imprint=options.imprint,
            privacy=options.privacy,
            browser=not options.no_browser,
            language=options.language,
            data=options.data,
            keep_days=options.keep_days,
            classes=options.classes,
            tables=options.tables,
            password=os.environ.get("BOXGAMES_PASSWORD", "").strip(),
            proxies=tuple(options.proxy),
            until_unused=options.until_unused,
        )
    )
    return 0


def _lab(options: argparse.Namespace, for_jupyter: list[str]) -> int:
    from boxgames_core.server.lab import copy_notebooks, open_lab

    folder, language = options.folder.expanduser(), terminal.language()
    try:
        kept = copy_notebooks(folder)
    except OSError as error:
        text = Text("server.lab.cannot_copy", folder=folder, cause=error.strerror)
        raise CannotServe(text.say(language)) from error
    print(Text("server.lab.folder", folder=folder.resolve()).say(language))
    if kept:
        print(Text("server.lab.kept", count=len(kept), names=kept).say(language))
    for_jupyter += [] if options.port is None else [f"--port={options.port}"]
    return 0 if options.copy_only else open_lab(folder, for_jupyter)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=terminal.command(), description="Upturn, backgammon, peg solitaire and tic-tac-toe."
    )
    parser.add_argument("--version", action="version", version=version("boxgames"))
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    _add_serve(commands.add_parser("serve", help="play in the browser, alone or with a class"))
    lab = commands.add_parser(
        "lab",
        help="open your own copy of the notebooks in JupyterLab",
        epilog="Other options, such as --no-browser, go to JupyterLab. Write them as --name=value.",
        allow_abbrev=False,
    )
    lab.add_argument(
        "folder",
        nargs="?",
        type=Path,
        default=Path("boxgames-notebooks"),
        metavar="FOLDER",
        help="where the copy lives; your changes are never overwritten (default: %(default)s)",
    )
    lab.add_argument("--port", type=_between(0, 65535), metavar="N")
    lab.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    for name, (_, summary) in _HANDED_ON.items():
        commands.add_parser(name, help=summary)
    return parser


def _add_serve(parser: argparse.ArgumentParser) -> None:
    def add(flag: str, metavar: str, about: str, **more: object) -> None:
        default = " (default: %(default)s)" if more.get("default") else ""
        parser.add_argument(flag, metavar=metavar, help=about + default, **more)  # type: ignore[arg-type]

    add("--port", "N", "0 picks a free one", type=_between(0, 65535), default=Settings.port)
    add("--host", "H", "0.0.0.0 opens the box to the room", default=Settings.host)
    add("--base-url", "P", "the path before every address", type=_base, default=Settings.base)
    add(
        "--pupils",
        "N",
        "kernels to warm for each --lesson",
        type=_between(0, 500),
        default=Settings.pupils,
    )
    add("--lesson", "NAME", "keep it warm, such as de/doubling-cube", action="append", default=[])
    add("--players", "N", "boards at once", type=_between(1, 10_000), default=Settings.players)
    add(
        "--limit", "N", "kernels at once (default: 60, or twice the pupils)", type=_between(1, 1000)
    )
    add("--idle", "S", "seconds a hidden tab keeps its place", type=_between(2, 86400), default=180)
    add("--notebooks", "FOLDER", "serve your own copy, made by the command `lab`", type=_folder)
    add(
        "--data",
        "FOLDER",
        "where classes and tables are kept (default: your data folder)",
        type=_data,
    )
    add(
        "--keep-days",
        "N",
        "days until an unused class or table is deleted",
        type=_between(1, 400),
        default=Settings.keep_days,
    )
    add(
        "--classes",
        "N",
        "classes whose notebooks run at once",
        type=_between(1, 1000),
        default=Settings.classes,
    )
    add("--tables", "N", "shared tables to keep", type=_between(1, 10**6), default=Settings.tables)
    add("--until-unused", "S", "end after so many seconds without a page", type=_between(1, 10**7))
    add("--proxy", "NET", "a proxy on another computer", type=_network, action="append", default=[])
    add("--public-url", "URL", "the address for the QR code, behind a proxy", type=_link)
    add("--imprint", "URL", "link to your imprint", type=_link)
    add("--privacy", "URL", "link to your privacy notice", type=_link)
    add(
        "--language",
        "L",
        "of the terminal's messages",
        choices=LANGUAGES,
        default=terminal.language(),
    )
    parser.add_argument("--solutions", action="store_true", help="serve the answer sheets too")
    parser.add_argument("--no-browser", action="store_true", help="do not open the front page")


def _between(least: int, most: int) -> Callable[[str], int]:
    def number(text: str) -> int:
        if not text.strip().isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return number


def _base(text: str) -> str:
    parts = [part for part in text.strip().split("/") if part]
    if not all(re.fullmatch(r"[\w.~@%+-]+", part, re.ASCII) and part.strip(".") for part in parts):
        raise argparse.ArgumentTypeError(f"{text!r} is not a path such as /games/")
    return "/".join(["", *parts, ""])


def _link(text: str) -> str:
    if not re.fullmatch(r"(https?://|/)\S+", text.strip(), re.IGNORECASE):
        raise argparse.ArgumentTypeError(f"{text!r} does not begin with https://, http:// or /")
    return text.strip()


def _network(text: str) -> IPv4Network | IPv6Network:
    try:
        return ip_network(text.strip(), strict=False)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is neither an address such as 10.0.0.5 nor a network such as 10.0.0.0/24"
        ) from None


def _data(text: str) -> Path:
    folder = Path(text).expanduser().resolve()
    with suppress(OSError):  # The server will say that it may not look there.
        if not text.strip() or folder.is_file():
            raise argparse.ArgumentTypeError(f"{text!r} is not a folder")
    return folder


def _folder(text: str) -> Path:
    folder = Path(text).expanduser().resolve()
    if not any((folder / name).exists() for name in (*LANGUAGES, "box.ipynb")):
        wanted = " or ".join(f"{language}/" for language in LANGUAGES)
        raise argparse.ArgumentTypeError(
            f"{text!r} has no folder {wanted} of notebooks; "
            f"`{terminal.command()} lab FOLDER` makes them"
        )
    return folder
