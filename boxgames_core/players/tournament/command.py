"""`boxgames tournament FOLDER`: every pupil's bot against every other's, and the ranking."""

import argparse
import io
import re
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations
from pathlib import Path

from boxgames_core.core.position import AnyPosition
from boxgames_core.core.processes import cores
from boxgames_core.core.typed import excerpt
from boxgames_core.games import GAMES, Game
from boxgames_core.players.progress import ProgressBar
from boxgames_core.players.ranking import match_seed, ranked, ranking_table
from boxgames_core.players.report import aligned
from boxgames_core.players.tournament.entrants import Entrant, entrants_in, left_out
from boxgames_core.players.tournament.workers import Match, play_matches
from boxgames_core.text import LANGUAGES, Text, terminal

STARTERS = Path(__file__).with_name("starter")
OUR_BOTS = ("random", "eager", "gentle", "fair", "strong")


def main(argv: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # any name, on any console
    try:
        if options.folder.exists() and not options.folder.is_dir():
            return _fail(Text("tournament.no_folder", path=options.folder), options.language)
        return _write_starter(options) if options.starter else _run(options)
    except OSError as error:
        print(error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("\n" + Text("tournament.stopped").say(options.language), file=sys.stderr)
        return 130


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog=f"{terminal.command()} tournament",
        description="Play the bots in a folder, one Python file a pupil, against each other. "
        "The files run unsandboxed, with all your rights: read them first.",
    )
    add = parser.add_argument
    add("folder", type=Path, metavar="FOLDER", help="each NAME.py defines bot(view, moves, rng)")
    add("--starter", action="store_true", help="only write a starter file into FOLDER")
    add("--game", type=str.lower, choices=GAMES, help="default: the files' GAME, or else upturn")
    add("--games", type=_count, default=100, metavar="N", help="for each pair (default: 100)")
    add("--seconds", type=_seconds, default=2.0, metavar="S", help="for a move (default: 2)")
    add("--against", nargs="+", choices=OUR_BOTS, default=[], help="let our own bots take part")
    add("--seed", type=int, default=1, metavar="N", help="for dice and tiles (default: 1)")
    add("--jobs", type=_count, default=cores(), metavar="N", help="processes (default: all cores)")
    add("--language", type=str.lower, choices=LANGUAGES, default=terminal.language())
    return parser


def _count(text: str) -> int:
    if not re.fullmatch("[0-9]{1,7}", text.strip()) or not 1 <= int(text) <= 1_000_000:
        raise argparse.ArgumentTypeError(f"expected a number from 1 to 1000000, not {text!r}")
    return int(text)


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if 0.01 <= (seconds := float(text.replace(",", "."))) <= 3600:
            return seconds
    raise argparse.ArgumentTypeError(f"expected seconds from 0.01 to 3600, not {text!r}")


def _fail(text: Text, language: str) -> int:
    print(text.say(language), file=sys.stderr)
    return 1


def _write_starter(options: argparse.Namespace) -> int:
    path = options.folder / "starter.py"
    if path.exists():
        return _fail(Text("tournament.starter_exists", path=path), options.language)
    starter = STARTERS / f"{options.language}.py.txt"
    source = (starter if starter.exists() else STARTERS / "en.py.txt").read_text(encoding="utf-8")
    options.folder.mkdir(parents=True, exist_ok=True)
    path.write_text(source, encoding="utf-8")
    print(Text("tournament.starter", path=path).say(options.language))
    return 0


def _run(options: argparse.Namespace) -> int:
    language = options.language
    where = {"folder": options.folder, "command": terminal.command()}
    if not options.folder.is_dir():
        return _fail(Text("tournament.missing", **where), language)
    if not (entrants := entrants_in(options.folder)):
        _print_all(left_out(options.folder), language)
        return _fail(Text("tournament.no_files", **where), language)
    game, outvoted = (GAMES[options.game], []) if options.game else _declared_game(entrants)
    start = game.board.usual_start()
    print(Text("tournament.unsandboxed").say(language), flush=True)

    trials = [Match((entrant,), 0, options.seed) for entrant in entrants]
    play_matches(start, trials, options.seconds, options.jobs, tick=lambda: None)
    absent = [
        Text("tournament.absent", bot=trial.entrants[0].name, cause=trial.unloadable)
        for trial in trials
        if trial.unloadable
    ]
    entrants = [trial.entrants[0] for trial in trials if not trial.unloadable]
    if entrants:
        ours = options.against or (["eager"] if len(entrants) < start.players else [])
        entrants += [Entrant(f"bots.{name}") for name in dict.fromkeys(ours)]
        matches = _matches(entrants, start, options)
        plan = Text("tournament.plan", game=game.title, count=len(entrants), games=_total(matches))
        print(plan.say(language), end="\n\n", flush=True)
        _play(start, matches, options)
        _print_ranking(matches, start.players, language)
    _print_all([*outvoted, *absent, *left_out(options.folder)], language)
    return 0 if entrants else 1


def _print_all(texts: Sequence[Text], language: str) -> None:
    if texts:
        print("", *(_printable(text.say(language)) for text in texts), sep="\n")


def _declared_game(entrants: Sequence[Entrant]) -> tuple[Game, list[Text]]:
    """What most files say in a line such as GAME = "upturn", and a remark on each other one."""
    named = {}
    for entrant in entrants:
        with suppress(OSError):  # reported when the file is loaded
            if line := re.search(r"""^GAME *= *["'](.*?)["']""", entrant.source(), re.MULTILINE):
                named[entrant.name] = excerpt(line[1], 40)
    known = {_letters(name): name for name in GAMES}
    meant = {bot: known.get(_letters(words)) for bot, words in named.items()}
    game = GAMES[max(GAMES, key=[*meant.values()].count)]
    facts = {"game": game.title, "games": ", ".join(GAMES)}
    others = (bot for bot in named if meant[bot] != game.name)
    return game, [Text("tournament.other_game", bot=b, named=named[b], **facts) for b in others]


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())


def _matches(
    entrants: Sequence[Entrant], start: AnyPosition, options: argparse.Namespace
) -> list[Match]:
    """Whole rounds only."""
    games = options.games + -options.games % start.players
    return [
        Match(group, games, match_seed(options.seed, _names(group)))
        for group in combinations(entrants, start.players)
    ]


def _names(entrants: Sequence[Entrant]) -> list[str]:
    return [entrant.name for entrant in entrants]


def _total(matches: Sequence[Match]) -> int:
    return sum(match.games for match in matches)


def _play(start: AnyPosition, matches: Sequence[Match], options: argparse.Namespace) -> None:
    bar, total = ProgressBar(options.language), _total(matches)

    def tick() -> None:
        bar(sum(len(match.scores) for match in matches), total)

    try:
        play_matches(start, matches, options.seconds, options.jobs, tick)
    finally:
        bar.clear()


def _print_ranking(matches: Sequence[Match], players: int, language: str) -> None:
    standings = ranked((_names(match.entrants), match.scores) for match in matches)
    rows = [[*map(_printable, row)] for row in ranking_table(standings, players, language)]
    print(aligned(rows, left=1), Text("tournament.key").say(language), sep="\n\n")
    for standing in standings:
        if standing.faults:
            print("\n" + _printable(standing.faults[0].explain(language)))


def _printable(text: str) -> str:
    """A pupil's name or message must not steer the terminal."""
    return "".join(c if c.isprintable() or c in "\n\xa0" else "?" for c in text)


if __name__ == "__main__":
    sys.exit(main())
