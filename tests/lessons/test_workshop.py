"""A bot built from rules and weights: its taps, what is kept of it, and its Python."""

from functools import cache, partial
from math import sqrt
from random import Random
from urllib.parse import unquote

import pytest

from boxgames_core import TicTacToe, Upturn, bots
from boxgames_core.games import GAMES
from boxgames_core.lessons import Lesson
from boxgames_core.lessons.workshop import FollowingBoard, Workshop
from boxgames_core.players.bot_game import play_game
from boxgames_core.players.tournament.entrants import Entrant
from tests.lessons.running import Run

CORNERS = (1, 3, 7, 9)
UNWRITTEN = object()


def sieve(view, moves, rules):
    for rule in rules:
        best = max(rule(view, move) for move in moves)
        moves = [move for move in moves if rule(view, move) == best]
    return moves


def centre(view, move):
    """Take the <b>centre</b>."""
    return move == 5


def corner(view, move):
    return move in CORNERS


def late(view, move):
    return sqrt(move)


def mysterious(view, move):
    return move is UNWRITTEN


RULES = {"Centre": centre, "Corner": corner, "Late": late, "Mysterious": mysterious}
TWO_GAMES = {"One": (TicTacToe(), RULES), "Two": (Upturn(), {"Mysterious": mysterious})}


def built(*taps, games=TWO_GAMES, sieve=sieve):
    """A tap such as "add centre" is for the game that "game 1" has last chosen."""
    workshop, game = Workshop(Lesson(), games, sieve), 0
    for action, what in map(str.split, taps):
        game = int(what) if action == "game" else game
        workshop.handle({"do": action, "game": game, "rule": what})
    return workshop


def html_of(workshop):
    return workshop.card.page()["html"]


def file_of(workshop):
    return unquote(html_of(workshop).partition("charset=utf-8,")[2].partition('"')[0])


@pytest.mark.parametrize(
    ("taps", "name"),
    [
        ([], ""),
        (["add corner", "add centre", "add corner"], "Corner → Centre"),
        (["add corner", "add centre", "up centre", "up centre"], "Centre → Corner"),
        (["add corner", "add centre", "down corner", "down corner"], "Centre → Corner"),
        (["add corner", "add centre", "remove corner", "up late"], "Centre"),
        (["more late", "less centre", "add corner"], "Corner → −1·Centre + 1·Late"),
        (["more late", "less late"], ""),
        (["more late", "add late", "more late"], "Late"),
        (["more centre"] * 20 + ["less corner"], "9·Centre − 1·Corner"),
        (["add corner", "game 1"], ""),
        (["add corner", "game 1", "add centre", "game 0", "game 7"], "Corner"),
    ],
)
def test_taps_add_order_remove_and_weigh_rules(taps, name):
    assert built(*taps).value.name == name


@pytest.mark.parametrize(
    ("taps", "move"),
    [
        (["add corner", "more centre", "more late"], 9),
        (["more corner", "more centre", "more centre"], 5),
        (["more corner", "more corner", "more centre", "less late"], 1),
    ],
)
def test_sieves_come_first_and_weights_outvote_each_other(taps, move):
    start, only = TicTacToe(), type("Only", (), {"choice": staticmethod(list)})
    assert built(*taps).value.bot(start, start.legal_moves(), only) == [move]


def test_kept_events_bring_back_every_games_bot():
    events = [
        {"do": "add", "game": 0, "rule": "centre"},
        {"do": "more", "game": 1, "rule": "mysterious"},
        {"do": "less", "game": 0, "rule": "late"},
        {"do": "game", "game": 1},
    ]
    (workshop := built()).handle({"do": "replay", "seed": "", "events": events, "mark": "m"})
    assert [row["value"] for row in workshop.results] == ["Centre → −1·Late", "1·Mysterious"]
    assert workshop.value.game == "Two"
    assert "rules = [centre, weighed]" in workshop.card.page()["summary"]


@pytest.mark.parametrize("action", ["add", "more", "up", "game", "unknown"])
@pytest.mark.parametrize(
    ("game", "rule"), [(0, "print(1)"), (0, "sieve"), (0, ["late"]), (-1, "late"), ("0", "late")]
)
def test_nothing_but_known_rules_gets_into_the_python(action, game, rule):
    (workshop := built()).handle({"do": action, "game": game, "rule": rule})
    assert html_of(workshop) == html_of(built())


def test_a_rules_description_stays_text():
    assert "Take the &lt;b&gt;centre" in html_of(built())


def test_the_file_brings_its_imports_and_constants_or_says_what_it_cannot():
    file = file_of(built("add corner", "more late"))
    assert "from math import sqrt" in file and "CORNERS = (1, 3, 7, 9)" in file
    assert "centre" not in file
    workshop = built("add mysterious")
    assert not file_of(workshop) and "because UNWRITTEN cannot" in html_of(workshop)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"A": lambda view, move: 1}, "made with def"),
        ({"A": partial(centre)}, "made with def"),
        ({"A": centre, "B": centre}, "centre is taken"),
    ],
)
def test_a_rule_needs_a_name_of_its_own(rules, words):
    with pytest.raises((TypeError, ValueError), match=words):
        built(games={"One": (TicTacToe(), rules)})


@cache
def taught():
    return Run(
        "write-a-bot", ("GAMES = 1000", "GAMES = 10"), folder="de", until="WORKSHOP = "
    ).names


@pytest.mark.parametrize(
    "taps",
    [
        ["add win", "add no_forks", "more centre", "more centre", "less corner"],
        ["game 1", "add many_tiles", "more far", "less near", "more closing"],
        ["game 2", "add play_on", "more safe", "more hit", "more homeward"],
        ["game 3", "add look_2", "more many_jumps"],
    ],
)
def test_the_downloaded_file_plays_a_tournaments_games_as_the_built_bot_does(taps, tmp_path):
    workshop = built(*taps, games=taught()["WORKSHOP"], sieve=taught()["sieve"])
    (path := tmp_path / "ada.py").write_text(file := file_of(workshop), encoding="utf-8")
    game = workshop.value.start.game
    assert f'\nGAME = "{game}"\n' in file and file.endswith(workshop.value.python())
    start = GAMES[game].board.usual_start()

    def played(bot, number):
        score, transcript = play_game(start, [bot, bots.eager], ["a", "b"], 1, number)
        assert not score.fault
        return transcript.moves

    for number in range(2):
        moves = played(Entrant("ada", path).load(), number)
        assert moves == played(workshop.value.bot, number) != played(bots.random, number)


def test_the_board_keeps_its_game_while_the_bot_changes():
    lesson = Lesson()
    workshop = Workshop(lesson, TWO_GAMES, sieve)

    def challenge(design):
        return design.start, ["person", workshop.player(design.game)]

    following = FollowingBoard(lesson, challenge, id="against", design=workshop)
    (board,), player = following.children, workshop.player("One")
    workshop.handle({"do": "add", "game": 0, "rule": "centre"})
    assert following.children == (board,) and player(None, [1, 5, 9], Random(1)) == 5
    workshop.handle({"do": "game", "game": 1})
    assert following.children[0].position.game == "upturn"
